library: Echo
packages: [github.com/labstack/echo]

names:
  # An import path has lost its `/v4`.
  Echo: github.com/labstack/echo.Context
  Request: <Echo>.Request()
  Response: <Echo>.Response(){,.Writer}
  CorsOptions: github.com/labstack/echo*/middleware.CORSConfig
  Binds: <Echo>.Bind
  GivesUpload: <Echo>.FormFile
  SendsBody: <Echo>.{String,JSON,JSONPretty,XML,HTML,Blob,Render}

remedies:
  xss: Send it with `c.JSON`, or through `c.Render` and a template that escapes.
  open-redirect: Give `c.Redirect` only a path of your own, or check the host against a list.
  path-traversal: Check the name with `filepath.IsLocal` before you join it to the folder.
  insecure-cookie: "Set `Secure: true` in the `http.Cookie`."
  script-readable-cookie: "Set `HttpOnly: true` in the `http.Cookie`."
  csrf-disabled: Let the `Skipper` pass only routes that no cookie signs in to.

sources:
  - call: <Echo>.Param
    when: [{ on: 0, matches: <StepName> }]
    safeFor: <Text>
    oneStep: true
  - call:
      - <Echo>.{Param,ParamValues,QueryParam,QueryParams,QueryString}
      - <Echo>.{FormValue,FormParams,MultipartForm,Cookie,Cookies}
    safeFor: <Text>

sinks:
  - weakness: xss
    call: <Echo>.{HTML,HTMLBlob}
    operand: 1
  - weakness: xss
    call: <Echo>.{Blob,Stream}
    when: [{ on: 1, matches: /html|svg/i }]
    operand: 2
  # It sends plain text, unless a type was set before.
  - weakness: xss
    call: <Echo>.String
    when: [{ on: this, labelled: may-be-html }]
    operand: 1+
  - weakness: open-redirect
    call: <Echo>.Redirect
    operand: 1
  - weakness: path-traversal
    call: <Echo>.{File,Attachment,Inline}
    operand: 0

misuses:
  - rule: insecure-cookie
    call: <Echo>.SetCookie
    when:
      - { on: 0.Secure, off: true }
      - &kept { on: 0.MaxAge, matches: <Negative>, not: true }
      - &filled { on: 0.Value, matches: /./ }
  - rule: script-readable-cookie
    call: <Echo>.SetCookie
    when: [{ on: 0.HttpOnly, off: true }, { on: 0.Name, matches: <SessionCookie> }, *kept, *filled]
  - rule: csrf-disabled
    call: github.com/labstack/echo*/middleware.CSRFConfig
    when: [{ on: Skipper, acceptsAll: /^/ }]
  - rule: cors-credentials
    target: /^UnsafeWildcardOriginWithAllowCredentials$/
    is: true
  - rule: debug-mode
    assign: github.com/labstack/echo.{Echo,New()}.Debug
    is: true

models:
  - call: github.com/labstack/echo.Bind{Body,QueryParams,PathValues,Headers}
    writes: { into: 1 }
    sanitizes: all
  - call: github.com/labstack/echo.NewHTTPError
    neverNull: true

channels:
  - { name: context, call: <Echo>.Set, key: 0, sends: 1 }
  - { name: context, call: <Echo>.Get, key: 0, receives: result }

fixes:
  insecure-cookie: { title: Set the Secure flag, set: 0.Secure, to: "true" }
  script-readable-cookie: { title: Set the HttpOnly flag, set: 0.HttpOnly, to: "true" }
  debug-mode: { title: Turn debug mode off, replace: /\btrue$/, with: "false" }

routing:
  nests: true
  keepsSlash: true
  handler: { parameters: [<Echo>] }
  middleware: { parameters: [<Echo>], wraps: true }
  routers:
    - {
        name: echo.App,
        call: "github.com/labstack/echo.{New,NewWithConfig}",
        type: github.com/labstack/echo.Echo,
        root: true,
      }
    - { name: echo.Group, type: github.com/labstack/echo.Group, order: before }
  routes:
    - {
        call: "echo.{App,Group}.{GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS,Any}",
        path: 0,
        handlers: 1,
        guards: 2+,
      }
    - { call: "echo.{App,Group}.{Add,Match}", methods: 0, path: 1, handlers: 2, guards: 3+ }
  uses:
    - { call: "echo.{App,Group}.{Use,Pre}", guards: 0+ }
  groups:
    - { call: "echo.{App,Group}.Group", path: 0, guards: 1+, gives: echo.Group }
  wrappers:
    - { call: "github.com/labstack/echo.{HandlerFunc,MiddlewareFunc}", handler: 0 }

guards:
  - call:
      - github.com/labstack/echo*/middleware.{BasicAuth,KeyAuth,JWT}{,WithConfig}
      - github.com/labstack/echo-jwt.{JWT,WithConfig}
    # Either lets some requests pass unchecked.
    when: [{ on: 0.Skipper|0.ContinueOnIgnoredError, not: true }]
    grants: authenticated
  - call:
      - github.com/labstack/echo*/middleware.{Logger,RequestLogger,Recover,CORS,CSRF,Gzip,Decompress,Secure,RequestID}{,WithConfig}
      - github.com/labstack/echo*/middleware.{BodyLimit,RateLimiter,Timeout,ContextTimeout,Static,AddTrailingSlash,RemoveTrailingSlash}{,WithConfig}
      - github.com/labstack/echo{.WrapHandler,.HandlerFunc,-contrib/session.Middleware}
      - go.opentelemetry.io/contrib/*/otelecho.Middleware
    grants: nothing

context:
  - { call: <Echo>.Get, when: [{ on: 0, matches: <UserKey> }], gives: user }
  - { call: <Echo>.Get, when: [{ on: 0, written: <UserKey> }], gives: user }
  - { call: <Echo>.Path, gives: path }

examples:
  handlers/main.go: |
    package main
    import (
      "os"
      "github.com/labstack/echo/v4"
    )
    type login struct{ Name string }
    func handle(c echo.Context) error {
      os.Open(c.QueryParam("a")) // ! path-traversal
      os.Open(c.Request().Header.Get("a")) // ! path-traversal
      os.Open(c.Path()) // ok
      body := new(login)
      if err := c.Bind(body); err != nil { return err }
      c.Attachment(body.Name, "report") // ! path-traversal
      c.Attachment("report.pdf", body.Name) // ok
      c.Redirect(302, c.FormValue("to")) // ! open-redirect
      c.String(200, body.Name)
      c.JSON(200, body)
      return c.HTML(200, "<b>"+c.Param("name")) // ! xss
    }
  main.go: |
    package main
    import (
      "os"
      "github.com/labstack/echo/v4"
    )
    func main() {
      e := echo.New()
      e.Debug = true // ! debug-mode
      e.Debug = os.Getenv("DEBUG") != "" // ok
    }
  shop/main.go: |
    package main
    import (
      echojwt "github.com/labstack/echo-jwt/v4"
      "github.com/labstack/echo/v4"
      "github.com/labstack/echo/v4/middleware"
    )
    func start() {
      e := echo.New()
      e.Use(middleware.Recover())
      e.GET("/", show) // route GET / public
      e.GET("/some", show, echojwt.WithConfig(echojwt.Config{Skipper: skips})) // route GET /some unknown
      api := e.Group("/api")
      api.GET("/early", show) // route GET /api/early public
      api.Use(echojwt.JWT(nil))
      api.PUT("/notes/:id", show) // route PUT /api/notes/:id authenticated
      api.Group("/staff", staff).Add("DELETE", "/:id", show) // route DELETE /api/staff/:id role
    }
    func show(c echo.Context) error { return c.NoContent(204) }
    func staff(next echo.HandlerFunc) echo.HandlerFunc {
      return func(c echo.Context) error {
        if !c.Get("user").(*User).IsAdmin { return echo.ErrForbidden }
        return next(c)
      }
    }
