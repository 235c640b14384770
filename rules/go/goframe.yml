library: GoFrame
packages: [github.com/gogf/gf]

names:
  GoFrame: github.com/gogf/gf*/ghttp.{Request,RequestFromCtx()}
  Binds: <GoFrame>.{Parse,ParseQuery,ParseForm,GetStruct}

remedies:
  xss: Answer with `WriteJson`, or escape the value with `ghtml.SpecialChars`.

sources:
  - call: <GoFrame>.Get{,Query,Form,Router,Header,Map,QueryMap,FormMap,Json,Body,BodyString}

sinks:
  - weakness: xss
    call: <GoFrame>.Response.Write{,f,ln,fln,Exit}
    operand: 0+
    shallow: true
  - weakness: open-redirect
    call: <GoFrame>.Response.RedirectTo
    operand: 0
  - weakness: path-traversal
    call:
      - <GoFrame>.Response.{ServeFile,ServeFileDownload}
      - github.com/gogf/gf*/gfile.{GetContents,GetBytes,PutContents,PutBytes,Open,Create,Remove}
    operand: 0
  - weakness: command-injection
    call: github.com/gogf/gf*/gproc.{Shell,ShellRun,ShellExec}
    operand: 0|1

routing:
  unreadGuards: [BindMiddleware, BindHookHandler]
  handler: { parameters: &request [github.com/gogf/gf/net/ghttp.Request] }
  middleware: { parameters: *request }
  routers:
    - {
        name: gf.Server,
        call: "github.com/gogf/gf*/{g.Server,ghttp.GetServer}",
        type: github.com/gogf/gf*/ghttp.Server,
        root: true,
      }
    - { name: gf.Group, type: github.com/gogf/gf*/ghttp.RouterGroup, order: before }
  routes:
    - {
        call: [gf.Server.BindHandler, "gf.Group.{GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS,ALL}"],
        path: 0,
        handlers: 1,
      }
    - call: [gf.Server.BindObjectRest, gf.Group.REST]
      path: 0
      handlers: 1
      each: { name: /^(Get|Head|Post|Put|Patch|Delete|Options)$/, as: method }
  uses:
    - { call: ["gf.Server.{Use,BindMiddlewareDefault}", gf.Group.Middleware], guards: 0+ }
  groups:
    - { call: "gf.{Server,Group}.Group", path: 0, callback: 1+, gives: gf.Group }

guards:
  - { call: "github.com/gogf/gf*/ghttp.Middleware{CORS,HandlerResponse,JsonBody}", grants: nothing }

context:
  - { call: <GoFrame>.Middleware.Next, gives: next }

examples:
  main.go: |
    package main
    import "github.com/gogf/gf/v2/net/ghttp"
    func handle(r *ghttp.Request) {
      r.Response.ServeFileDownload(r.Get("name").String()) // ! path-traversal
      r.Response.WriteJson(r.Get("name")) // ok
    }
  shop/main.go: |
    package main
    import (
      "github.com/gogf/gf/v2/frame/g"
      "github.com/gogf/gf/v2/net/ghttp"
    )
    func start() {
      s := g.Server()
      s.BindHandler("POST:/hello", show) // route POST /hello public
      s.Group("/api", func(group *ghttp.RouterGroup) {
        group.Middleware(ghttp.MiddlewareCORS, signedIn)
        group.GET("/notes", show) // route GET /api/notes authenticated
      })
    }
    func show(r *ghttp.Request) {}
    func signedIn(r *ghttp.Request) {
      if r.GetHeader("Authorization") != "" { r.Middleware.Next() }
    }
