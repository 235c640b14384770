library: database/sql
packages: [database/sql, github.com/lib/pq]

names:
  # Where a connection is made out of sight, what holds it says what it is.
  SqlHandle: ['database/sql.{DB,Tx,Conn}', '?{db,DB,tx}', '*.{db,DB}']
  RunsSql: '{Query,QueryRow,Exec,Prepare,Queryx,QueryRowx,MustExec,Preparex,NamedExec,NamedQuery,PrepareNamed}'
  Context: [context.*, '?ctx', '*.Context()']
  SqlText: /^\s*(select\s.*\sfrom|insert\s+into|update\s.*\sset|delete\s+from|(drop|create|alter)\s+table)\s/is

sinks:
  - weakness: sql-injection
    call: <SqlHandle>.<RunsSql>
    when: [{ on: 0, named: <Context>, not: true }]
    operand: 0
    shallow: true
  - weakness: sql-injection
    call: <SqlHandle>.<RunsSql>
    when: [{ on: 0, named: <Context> }]
    operand: 1
    shallow: true
  - weakness: sql-injection
    call: <SqlHandle>.<RunsSql>Context
    operand: 1
    shallow: true
  # Whatever the receiver is, the text shows what it is for.
  - weakness: sql-injection
    call: '*.{<RunsSql>,Raw}'
    when: [{ on: 0, matches: <SqlText> }]
    operand: 0
    shallow: true
  - weakness: sql-injection
    call: '*.{<RunsSql>Context,Get,Select}'
    when: [{ on: 1, matches: <SqlText> }]
    operand: 1
    shallow: true
  - weakness: sql-injection
    call: '*.<RunsSql>'
    when: [{ on: 0, named: <Context> }, { on: 1, matches: <SqlText> }]
    operand: 1
    shallow: true

behaviours:
  - call: database/sql.{Open,OpenDB}
    type: database/sql.DB
  - call: database/sql.{DB,Conn}.{Begin,BeginTx,Conn}
    type: database/sql.Tx
  - call: github.com/lib/pq.{QuoteIdentifier,QuoteLiteral}
    sanitizes: [sql-injection]
