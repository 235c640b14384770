library: pgx
packages: [github.com/jackc/pgx]

names:
  Pgx: github.com/jackc/pgx*.{Conn,Pool,Tx}
  SqlHandle: <Pgx>

sinks:
  - weakness: sql-injection
    call: <Pgx>.Prepare
    operand: 2
    shallow: true
  - weakness: sql-injection
    call: github.com/jackc/pgx.Batch.Queue
    operand: 0
    shallow: true

behaviours:
  - call: github.com/jackc/pgx*.{Connect,ConnectConfig,New,NewWithConfig,Acquire,Begin,BeginTx}
    type: github.com/jackc/pgx.Conn
  - call: github.com/jackc/pgx.Identifier.Sanitize
    sanitizes: [sql-injection]
