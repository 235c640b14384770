library: sqlx
packages: [github.com/jmoiron/sqlx]

names:
  Sqlx: github.com/jmoiron/sqlx.{DB,Tx,Conn}
  SqlHandle: <Sqlx>

remedies:
  sql-injection: Write `?` or `:name` for each value, and expand a list with `sqlx.In`.

sinks:
  - weakness: sql-injection
    call: <Sqlx>.{Get,Select}
    operand: 1
    shallow: true
  - weakness: sql-injection
    call: ["<Sqlx>.{Get,Select}Context", "github.com/jmoiron/sqlx.{Get,Select}"]
    operand: 2
    shallow: true
  - weakness: sql-injection
    call: github.com/jmoiron/sqlx.{Get,Select}Context
    operand: 3
    shallow: true

models:
  - call: ["github.com/jmoiron/sqlx.{In,Named}", "<Sqlx>.{Rebind,BindNamed}"]
    wraps: 0
  - call: github.com/jmoiron/sqlx{,.DB}.{Open,MustOpen,Connect,ConnectContext,MustConnect,NewDb,Beginx,BeginTxx,MustBegin}
    type: github.com/jmoiron/sqlx.DB

tables:
  - { call: "*.{NamedExec,NamedQuery}{,Context}", sql: 0+ }

examples:
  main.go: |
    package main
    import (
      "net/http"
      "github.com/jmoiron/sqlx"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      x := sqlx.MustConnect("postgres", "")
      var names []string
      x.Select(&names, in) // ! sql-injection
      x.Get(&names, "SELECT a FROM t WHERE b = $1", in) // ok
      x.GetContext(r.Context(), &names, in) // ! sql-injection
      sqlx.SelectContext(r.Context(), x, &names, in) // ! sql-injection
      text, args, _ := sqlx.In("SELECT a FROM t WHERE b IN (?)", []string{in})
      x.Select(&names, x.Rebind(text), args...) // ok
      x.NamedExec("UPDATE t SET a = :a", map[string]any{"a": in}) // ok
    }
