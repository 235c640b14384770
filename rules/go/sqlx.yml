library: sqlx
packages: [github.com/jmoiron/sqlx]

names:
  Sqlx: github.com/jmoiron/sqlx.{DB,Tx,Conn}
  SqlHandle: <Sqlx>

sinks:
  - weakness: sql-injection
    call: <Sqlx>.{Get,Select}
    operand: 1
    shallow: true
  - weakness: sql-injection
    call: ['<Sqlx>.{Get,Select}Context', 'github.com/jmoiron/sqlx.{Get,Select}']
    operand: 2
    shallow: true

behaviours:
  - call: github.com/jmoiron/sqlx{,.DB}.{Open,MustOpen,Connect,ConnectContext,MustConnect,NewDb,Beginx,BeginTxx,MustBegin}
    type: github.com/jmoiron/sqlx.DB
