library: Iris
packages: [github.com/kataras/iris]

names:
  Iris: github.com/kataras/iris{,*/context}.Context
  Request: <Iris>.Request()
  Response: <Iris>.ResponseWriter()
  SetsHeader: <Iris>.Header
  Binds: <Iris>.Read{JSON,XML,YAML,Form,Query,Params,Headers,Body,URL}
  GivesUpload: <Iris>.FormFile
  SavesUpload: <Iris>.SaveFormFile
  SendsBody: <Iris>.{JSON,XML,Text,HTML,WriteString,Writef}

remedies:
  xss: Send it with `ctx.JSON` or `ctx.Text`, or through `ctx.View` and a template that escapes.

sources:
  - call:
      - <Iris>.URLParam{,Default,Trim,Slice,s}
      - <Iris>.{FormValue,FormValueDefault,FormValues,PostValue,PostValueDefault,PostValueTrim,PostValues}
      - <Iris>.{GetHeader,GetCookie}
      - <Iris>.Params().{Get,GetString,GetStringDefault,GetTrim,GetDecoded}
    safeFor: <Text>
  - call: <Iris>.GetBody

sinks:
  - weakness: xss
    call: <Iris>.HTML
    operand: 0+
  - weakness: open-redirect
    call: <Iris>.Redirect
    operand: 0
  - weakness: path-traversal
    call: <Iris>.{ServeFile,SendFile}
    operand: 0

routing:
  unreadGuards: [UseGlobal]
  handler: { parameters: [github.com/kataras/iris.Context] }
  middleware: { parameters: [github.com/kataras/iris.Context] }
  routers:
    - {
        name: iris.Party,
        call: "github.com/kataras/iris.{New,Default}",
        type: "github.com/kataras/iris.{Application,Party}",
        order: before,
        root: true,
      }
  routes:
    - { call: "iris.Party.{Get,Head,Post,Put,Patch,Delete,Options,Any}", path: 0, handlers: 1+ }
    - { call: iris.Party.Handle, methods: 0, path: 1, handlers: 2+ }
  uses:
    - { call: "iris.Party.{Use,UseRouter,UseGlobal}", guards: 0+ }
  groups:
    - { call: iris.Party.Party, path: 0, guards: 1+ }
    - { call: iris.Party.PartyFunc, path: 0, callback: 1 }

guards:
  - {
      call: "github.com/kataras/iris*/middleware/{basicauth.New,basicauth.Default,basicauth.Load,jwt*.Verify}",
      grants: authenticated,
    }
  - {
      call:
        [
          "github.com/kataras/iris*/middleware/{logger,recover,requestid}.New",
          github.com/kataras/iris.Compression,
        ],
      grants: nothing,
    }

context:
  - { call: <Iris>.Next, gives: next }
  - { call: <Iris>.Path, gives: path }
  - { call: <Iris>.User, gives: user }
  - { call: "<Iris>.Values().{Get,GetString}", when: [{ on: 0, matches: <UserKey> }], gives: user }

examples:
  main.go: |
    package main
    import "github.com/kataras/iris/v12"
    func handle(ctx iris.Context) {
      ctx.HTML("<b>%s</b>", ctx.URLParam("name")) // ! xss
      ctx.Text(ctx.URLParam("name")) // ok
      ctx.SendFile(ctx.Params().Get("name"), "report") // ! path-traversal
    }
  shop/main.go: |
    package main
    import "github.com/kataras/iris/v12"
    func start() {
      app := iris.New()
      app.Get("/", show) // route GET / public
      app.Party("/notes", signedIn).Delete("/{id:uint64}", show) // route DELETE /notes/{id:uint64} authenticated
    }
    func show(ctx iris.Context) {}
    func signedIn(ctx iris.Context) {
      if ctx.GetHeader("Authorization") == "" { ctx.StopWithStatus(iris.StatusUnauthorized); return }
      ctx.Next()
    }
