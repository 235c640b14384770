library: Hertz
packages: [github.com/cloudwego/hertz]

names:
  Hertz: github.com/cloudwego/hertz/pkg/app.RequestContext
  SetsHeader: <Hertz>.Header
  Binds: <Hertz>.Bind{,AndValidate,JSON,Query,Form,Path,Header}
  GivesUpload: <Hertz>.FormFile
  SavesUpload: <Hertz>.SaveUploadedFile
  SendsBody: <Hertz>.{JSON,String,Data,HTML}

remedies:
  xss: Send it with `c.JSON`, or through `c.HTML` and a template that escapes.

sources:
  - call: <Hertz>.Param
    when: [{ on: 0, matches: <StepName> }]
    safeFor: <Text>
    oneStep: true
  - call:
      - <Hertz>.{Param,Query,DefaultQuery,GetQuery,QueryArgs,PostForm,DefaultPostForm,GetPostForm,PostArgs}
      - <Hertz>.{FormValue,MultipartForm,GetHeader,Cookie}
    safeFor: <Text>
  - call: ["<Hertz>.{Body,GetRawData}", <Hertz>.Request.Body]

sinks:
  - weakness: xss
    call: <Hertz>.Data
    when: [{ on: 1, matches: /html|svg/i }]
    operand: 2
  - weakness: open-redirect
    call: <Hertz>.Redirect
    operand: 1
  - weakness: path-traversal
    call: <Hertz>.{File,FileAttachment}
    operand: 0

routing:
  keepsSlash: true
  handler: { parameters: [context.Context, <Hertz>] }
  middleware: { parameters: [context.Context, <Hertz>], continues: unless-stopped }
  routers:
    - name: hertz.Router
      call: github.com/cloudwego/hertz/pkg/app/server.{New,Default}
      type: github.com/cloudwego/hertz/pkg/{app/server.Hertz,route.Engine,route.RouterGroup,route.IRoutes}
      order: before
      root: true
  routes:
    - { call: "hertz.Router.{GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS,Any}", path: 0, handlers: 1+ }
    - { call: hertz.Router.Handle, methods: 0, path: 1, handlers: 2+ }
  uses:
    - { call: hertz.Router.Use, guards: 0+ }
  groups:
    - { call: hertz.Router.Group, path: 0, guards: 1+ }

guards:
  - call:
      [
        "github.com/cloudwego/hertz/*/basic_auth.BasicAuth{,ForRealm}",
        github.com/hertz-contrib/jwt*.MiddlewareFunc,
      ]
    grants: authenticated
  - call:
      [
        github.com/cloudwego/hertz/*/recovery.Recovery,
        "github.com/hertz-contrib/{cors.New,cors.Default,gzip.Gzip,requestid.New,logger/accesslog.New}",
      ]
    grants: nothing

context:
  - { call: "<Hertz>.{Get,MustGet,GetString}", when: [{ on: 0, matches: <UserKey> }], gives: user }
  - { call: <Hertz>.Next, gives: next }
  - { call: <Hertz>.FullPath, gives: path }

examples:
  main.go: |
    package main
    import (
      "context"
      "github.com/cloudwego/hertz/pkg/app"
    )
    func handle(ctx context.Context, c *app.RequestContext) {
      var body struct{ Name string }
      c.BindAndValidate(&body)
      c.File(body.Name) // ! path-traversal
      c.Redirect(302, []byte(c.Query("to"))) // ! open-redirect
      c.String(200, body.Name) // ok
    }
  shop/main.go: |
    package main
    import (
      "context"
      "github.com/cloudwego/hertz/pkg/app"
      "github.com/cloudwego/hertz/pkg/app/server"
    )
    func start() {
      h := server.Default()
      h.GET("/ping", show) // route GET /ping public
      h.Group("/v1", signedIn).POST("/notes", show) // route POST /v1/notes authenticated
    }
    func show(ctx context.Context, c *app.RequestContext) {}
    func signedIn(ctx context.Context, c *app.RequestContext) {
      if len(c.GetHeader("Authorization")) == 0 { c.AbortWithStatus(401) }
    }
