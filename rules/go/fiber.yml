library: Fiber
packages: [github.com/gofiber]

names:
  Fiber: github.com/gofiber/fiber.Ctx
  SetsHeader: <Fiber>.Set
  CorsOptions: github.com/gofiber/fiber*/middleware/cors.Config
  Binds:
    - <Fiber>.{Body,Query,Params,ReqHeader,Cookie}Parser
    - <Fiber>.Bind().{All,Body,JSON,XML,Form,Query,URI,Header,Cookie}
  GivesUpload: <Fiber>.FormFile
  SavesUpload: <Fiber>.SaveFile
  SendsBody: <Fiber>.{Send,SendString,JSON,XML,Render}

remedies:
  xss: Send it with `c.JSON`, or through `c.Render` and a template that escapes.
  open-redirect: Give `c.Redirect` only a path of your own, or check the host against a list.
  path-traversal: Check the name with `filepath.IsLocal` before you join it to the folder.

sources:
  - call: <Fiber>.Params
    when: [{ on: 0, matches: <StepName> }]
    safeFor: <Text>
    oneStep: true
  - call:
      - <Fiber>.{Params,AllParams,Query,Queries,FormValue,MultipartForm,Get,GetReqHeaders,Cookies}
    safeFor: <Text>
  - call: <Fiber>.{OriginalURL,Path}
    safeFor: [<Text>, open-redirect, ssrf]
  - call: <Fiber>.{Body,BodyRaw}
  - call: <Fiber>.{QueryInt,ParamsInt}
    when: [{ near: /^(make|Repeat|Grow)$/ }]
    safeFor: <Number>

sinks:
  # It sends plain text, unless a type was set before.
  - weakness: xss
    call: <Fiber>{,.Status(),.Type()}.{Send,SendString,Write,WriteString,Writef}
    when: [{ on: this, labelled: may-be-html }]
    operand: 0+
  - weakness: open-redirect
    call: [<Fiber>.Redirect, <Fiber>.Location, <Fiber>.Redirect().To]
    operand: 0
  - weakness: path-traversal
    call: <Fiber>.{SendFile,Download}
    operand: 0
  - weakness: ssrf
    call: github.com/gofiber/fiber{,*/client}.{Get,Head,Post,Put,Patch,Delete}
    operand: 0
  - weakness: ssrf
    call: github.com/gofiber/fiber*/middleware/proxy.{Do,DoRedirects,DoTimeout}
    operand: 1

misuses:
  - rule: insecure-cookie
    call: <Fiber>.Cookie
    when:
      - { on: 0.Secure, off: true }
      - { on: 0.MaxAge, matches: <Negative>, not: true }
      - { on: 0.Value, matches: /./ }
    remedy: "Set `Secure: true` in the `fiber.Cookie`."
  - rule: script-readable-cookie
    call: <Fiber>.Cookie
    when:
      - { on: 0.HTTPOnly, off: true }
      - { on: 0.Name, matches: <SessionCookie> }
      - { on: 0.Value, matches: /./ }
    remedy: "Set `HTTPOnly: true` in the `fiber.Cookie`."

models:
  - call: <Fiber>{,.Status()}.Type
    when: [{ on: 0, matches: /html|svg/i }]
    label: { on: this, as: may-be-html }

channels:
  - { name: context, call: <Fiber>.Locals, key: 0, sends: 1 }
  - { name: context, call: <Fiber>.Locals, key: 0, receives: result }

fixes:
  insecure-cookie: { title: Set the Secure flag, set: 0.Secure, to: "true" }
  script-readable-cookie: { title: Set the HttpOnly flag, set: 0.HTTPOnly, to: "true" }

routing:
  inlineGroups: true
  handler: { parameters: [<Fiber>] }
  middleware: { parameters: [<Fiber>] }
  routers:
    - {
        name: fiber.App,
        call: github.com/gofiber/fiber.New,
        type: "github.com/gofiber/fiber.{App,Router,Group}",
        order: sequence,
        root: true,
      }
  routes:
    - { call: "fiber.App.{Get,Head,Post,Put,Patch,Delete,Options,All}", path: 0, handlers: 1+ }
    - { call: fiber.App.Add, methods: 0, path: 1, handlers: 2+ }
  uses:
    - { call: fiber.App.Use, path: 0, guards: 0+ }
    - { call: fiber.App.Mount, path: 0, mounts: 1 }
  groups:
    - { call: fiber.App.Group, path: 0, guards: 1+ }
    - { call: fiber.App.Route, path: 0, callback: 1 }

guards:
  - call:
      [
        "github.com/gofiber/{contrib*/jwt,jwt,contrib*/paseto,keyauth}.New",
        "github.com/gofiber/fiber*/middleware/{basicauth,keyauth}.New",
      ]
    when: [{ on: 0.Next|0.Filter, not: true }]
    grants: authenticated
  - call: github.com/gofiber/fiber*/middleware/{logger,recover,cors,csrf,compress,etag,helmet,limiter,requestid,cache,favicon,healthcheck,encryptcookie,idempotency,session}.New
    grants: nothing

context:
  - { call: <Fiber>.Locals, when: [{ on: 0, matches: <UserKey> }, { on: 1, not: true }], gives: user }
  - { call: <Fiber>.Next, gives: next }
  - { call: <Fiber>.Path, gives: path }

examples:
  main.go: |
    package main
    import (
      "os"
      "github.com/gofiber/fiber/v2"
    )
    type note struct { Name string; Age int }
    func handle(c *fiber.Ctx) error {
      os.Open(c.Params("name")) // ! path-traversal
      os.Open(c.IP()) // ok
      var body note
      if err := c.BodyParser(&body); err != nil { return err }
      c.SendFile(body.Name) // ! path-traversal
      c.Redirect(c.Query("to")) // ! open-redirect
      c.SendString(body.Name) // ok
      c.Cookie(&fiber.Cookie{Name: "session", Value: "a", Secure: true}) // ! script-readable-cookie
      return c.Type("html").SendString("<b>" + body.Name) // ! xss
    }
    func page(c *fiber.Ctx) error {
      c.Set("Content-Type", "text/html")
      return c.SendString(c.Get("Referer")) // ! xss
    }
  origins/main.go: |
    package main
    import "github.com/gofiber/fiber/v2/middleware/cors"
    func open() {
      cors.New(cors.Config{AllowOriginsFunc: func(string) bool { return true }, AllowCredentials: true}) // ! cors-credentials
    }
  shop/main.go: |
    package main
    import (
      "github.com/gofiber/fiber/v2"
      "github.com/gofiber/fiber/v2/middleware/logger"
    )
    func start() {
      app := fiber.New()
      app.Use(logger.New())
      app.Get("/", show) // route GET / public
      api := app.Group("/api")
      api.Post("/notes", signedIn, show) // route POST /api/notes authenticated
      app.Use("/api/files", signedIn)
      api.Route("/files", func(files fiber.Router) {
        files.Delete("/:id", show) // route DELETE /api/files/:id authenticated
      })
    }
    func show(c *fiber.Ctx) error { return nil }
    func signedIn(c *fiber.Ctx) error {
      if c.Get("Authorization") == "" { return c.SendStatus(fiber.StatusUnauthorized) }
      return c.Next()
    }
