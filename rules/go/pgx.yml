library: pgx
packages: [github.com/jackc/pgx]

names:
  Pgx: github.com/jackc/pgx*.{Conn,Pool,Tx}
  SqlHandle: <Pgx>

remedies:
  sql-injection: Write `$1` and give the value as a further argument. Quote a name with `pgx.Identifier{name}.Sanitize()`.

sinks:
  - weakness: sql-injection
    call: <Pgx>.Prepare
    operand: 2
    shallow: true
  - weakness: sql-injection
    call: github.com/jackc/pgx.Batch.Queue
    operand: 0
    shallow: true

models:
  - call: github.com/jackc/pgx*.{Connect,ConnectConfig,New,NewWithConfig,Acquire,Begin,BeginTx}
    type: github.com/jackc/pgx.Conn
  - call: github.com/jackc/pgx.Identifier.Sanitize
    sanitizes: [sql-injection]

tables:
  - { call: github.com/jackc/pgx.Batch.Queue, sql: 0+ }

examples:
  main.go: |
    package main
    import (
      "context"
      "net/http"
      "github.com/jackc/pgx/v5"
      "github.com/jackc/pgx/v5/pgxpool"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      pool, _ := pgxpool.New(context.Background(), "")
      pool.Query(r.Context(), in) // ! sql-injection
      pool.Query(r.Context(), "SELECT a FROM t WHERE b = $1", in) // ok
      pool.Exec(context.TODO(), "DROP TABLE "+pgx.Identifier{in}.Sanitize())
    }
