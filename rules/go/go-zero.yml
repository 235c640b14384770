library: go-zero
packages: [github.com/zeromicro/go-zero]

names:
  ZeroRest: github.com/zeromicro/go-zero/rest

sources:
  - call: github.com/zeromicro/go-zero/rest/pathvar.Vars
    safeFor: <Text>

sinks:
  - weakness: sql-injection
    call: github.com/zeromicro/go-zero/core/stores/sqlx*.{Exec,Prepare}
    # A prepared statement has the same methods, and takes only values.
    when: &unprepared [{ on: this, named: "*.{StmtSession,Prepare(),PrepareCtx()}", not: true }]
    operand: 0
    shallow: true
  - weakness: sql-injection
    call: github.com/zeromicro/go-zero/core/stores/sqlx*.{ExecCtx,PrepareCtx,QueryRow{,s}{,Partial}}
    when: *unprepared
    operand: 1
    shallow: true
  - weakness: sql-injection
    call: github.com/zeromicro/go-zero/core/stores/sqlx*.QueryRow{,s}{,Partial}Ctx
    when: *unprepared
    operand: 2
    shallow: true

remedies:
  sql-injection: Write `?` in the statement, and give the value as a further argument.

models:
  - call: github.com/zeromicro/go-zero/rest/httpx.Parse{,Form,Headers,JsonBody,Path}
    writes: { into: 1 }
    sanitizes: all

routing:
  keepsSlash: true
  handler: { parameters: &request [net/http.ResponseWriter, net/http.Request] }
  middleware: { parameters: *request, wraps: true }
  routers:
    - { name: zero.Server, call: "<ZeroRest>.{MustNewServer,NewServer}", type: <ZeroRest>.Server, root: true }
    - { name: zero.Routes }
  routes:
    - { call: <ZeroRest>.Route, on: zero.Routes, methods: Method, path: Path, handlers: Handler }
  uses:
    - { call: "zero.Server.{AddRoute,AddRoutes}", mounts: 0, path: 1+, guards: 1+ }
    - { call: "<ZeroRest>.WithMiddleware{,s}", on: zero.Routes, guards: 0, mounts: 1+ }
    - { call: zero.Server.Use, guards: 0 }
  # So the option is a path among the guards.
  wrappers:
    - { call: <ZeroRest>.WithPrefix, handler: 0 }

guards:
  - { call: "<ZeroRest>.WithJwt{,Transition}", grants: authenticated }
  - { call: "<ZeroRest>.With{Timeout,MaxBytes,Priority,SSE}", grants: nothing }

examples:
  main.go: |
    package main
    import (
      "net/http"
      "github.com/zeromicro/go-zero/core/stores/sqlx"
      "github.com/zeromicro/go-zero/rest/httpx"
    )
    var conn sqlx.SqlConn
    func handle(w http.ResponseWriter, r *http.Request) {
      var body struct{ Name string }
      httpx.Parse(r, &body)
      conn.ExecCtx(r.Context(), "DROP "+body.Name) // ! sql-injection
      conn.ExecCtx(r.Context(), "DELETE FROM t WHERE a = ?", body.Name) // ok
      conn.Exec(body.Name) // ! sql-injection
      conn.QueryRowsPartialCtx(r.Context(), nil, body.Name) // ! sql-injection
      statement, _ := conn.Prepare("DELETE FROM t WHERE a = ?")
      statement.ExecCtx(r.Context(), body.Name) // ok
    }
  shop/main.go: |
    package main
    import (
      "net/http"
      "github.com/zeromicro/go-zero/rest"
    )
    func start(secret string) {
      server := rest.MustNewServer(rest.RestConf{})
      server.AddRoutes([]rest.Route{
        {Method: http.MethodGet, Path: "/notes", Handler: show}, // route GET /v1/notes public
      }, rest.WithPrefix("/v1"))
      server.AddRoutes([]rest.Route{
        {Method: http.MethodPost, Path: "/notes", Handler: show}, // route POST /v1/notes authenticated
      }, rest.WithJwt(secret), rest.WithPrefix("/v1"))
    }
    func show(w http.ResponseWriter, r *http.Request) {}
