library: Gin
packages: [github.com/gin-gonic/gin, github.com/gin-contrib/sessions, github.com/gin-contrib/cors]

names:
  Gin: github.com/gin-gonic/gin.Context
  Request: <Gin>.Request
  Response: <Gin>.Writer
  SetsHeader: <Gin>.Header
  Context: <Gin>
  CorsOptions: github.com/gin-contrib/cors.Config
  Binds:
    - <Gin>.{,Should}Bind{,JSON,XML,YAML,TOML,Query,Uri,Header,With}
    - <Gin>.{MustBindWith,ShouldBindBodyWith,ShouldBindBodyWithJSON}
  GivesUpload: <Gin>.FormFile
  SavesUpload: <Gin>.SaveUploadedFile
  SendsBody: <Gin>.{String,JSON,IndentedJSON,PureJSON,XML,YAML,HTML,Data,AbortWithStatusJSON}

remedies:
  xss: Send it with `c.JSON`, or through `c.HTML` and a template that escapes.
  open-redirect: Give `c.Redirect` only a path of your own, or check the host against a list.
  path-traversal: Check the name with `filepath.IsLocal`, or serve it with `c.FileFromFS`.
  insecure-cookie: Give `true` as `secure`.
  script-readable-cookie: Give `true` as `httpOnly`, the last argument of `c.SetCookie`.
  debug-mode: Leave the mode to the variable `GIN_MODE`, and set that to `release`.

sources:
  - call: <Gin>.Param
    when: [{ on: 0, matches: <StepName> }]
    safeFor: <Text>
    oneStep: true
  - call:
      - <Gin>.{Param,Query,DefaultQuery,GetQuery,QueryArray,GetQueryArray,QueryMap,GetQueryMap}
      - <Gin>.{PostForm,DefaultPostForm,GetPostForm,PostFormArray,GetPostFormArray,PostFormMap,GetPostFormMap}
      - <Gin>.{GetHeader,Cookie,MultipartForm}
    safeFor: <Text>
  - read: <Gin>.Params
    safeFor: <Text>
  - call: <Gin>.GetRawData

sinks:
  - weakness: xss
    call: <Gin>.Data
    when: [{ on: 1, matches: /html|svg/i }]
    operand: 2
  # It sends plain text, unless a type was set before.
  - weakness: xss
    call: <Gin>.String
    when: [{ on: this, labelled: may-be-html }]
    operand: 1+
  - weakness: open-redirect
    call: <Gin>.Redirect
    operand: 1
  - weakness: path-traversal
    call: <Gin>.{File,FileAttachment}
    operand: 0
  - weakness: trust-boundary
    call: github.com/gin-contrib/sessions*.Set
    operand: 0+
  - weakness: weak-randomness
    call: [<Gin>.SetCookie, github.com/gin-contrib/sessions*.Set]
    operand: 1

misuses:
  - rule: insecure-cookie
    call: <Gin>.SetCookie
    when:
      - { on: 5, off: true }
      - &kept { on: 2, matches: <Negative>, not: true }
      - &filled { on: 1, matches: /./ }
  - rule: script-readable-cookie
    call: <Gin>.SetCookie
    when: [{ on: 6, off: true }, { on: 0, matches: <SessionCookie> }, *kept, *filled]
  - rule: insecure-cookie
    call: github.com/gin-contrib/sessions.Options
    when: [{ on: Secure, off: true }, { on: MaxAge, matches: <Negative>, not: true }]
  - rule: debug-mode
    call: github.com/gin-gonic/gin.SetMode
    when: [{ on: 0, named: "*.DebugMode" }]
  - rule: debug-mode
    call: github.com/gin-gonic/gin.SetMode
    when: [{ on: 0, is: debug }, { on: 0, written: /./, not: true }]

channels:
  - { name: context, call: <Gin>.Set, key: 0, sends: 1 }
  - { name: context, call: "<Gin>.{Get,GetString,MustGet}", key: 0, receives: result }
  - { name: session, call: github.com/gin-contrib/sessions*.Set, key: 0, sends: 1 }
  - { name: session, call: github.com/gin-contrib/sessions*.Get, key: 0, receives: result }

fixes:
  insecure-cookie:
    - { title: Set the Secure flag, set: 5, to: "true", callee: /SetCookie$/ }
    - { title: Set the Secure flag, set: Secure, to: "true", callee: /Options$/ }
  script-readable-cookie: { title: Set the HttpOnly flag, set: 6, to: "true" }
  debug-mode: { title: Turn debug mode off, replace: /\bDebugMode\b/, with: ReleaseMode }

routing:
  mentions: [github.com/gin-gonic/gin]
  keepsSlash: true
  nests: true
  handler: { parameters: [<Gin>] }
  middleware: { parameters: [<Gin>], continues: unless-stopped }
  routers:
    - name: gin.Router
      call: github.com/gin-gonic/gin.{New,Default}
      type: github.com/gin-gonic/gin.{Engine,RouterGroup,IRouter,IRoutes}
      order: before
      root: true
  routes:
    - { call: "gin.Router.{GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS,Any}", path: 0, handlers: 1+ }
    - { call: "gin.Router.{Handle,Match}", methods: 0, path: 1, handlers: 2+ }
  uses:
    - { call: gin.Router.Use, guards: 0+ }
  groups:
    - { call: gin.Router.Group, path: 0, guards: 1+ }

guards:
  - { call: "github.com/gin-gonic/gin.BasicAuth{,ForRealm}", grants: authenticated }
  - { call: github.com/appleboy/gin-jwt*.MiddlewareFunc, grants: authenticated }
  - call:
      - github.com/gin-gonic/gin.{Logger,LoggerWithConfig,LoggerWithFormatter,Recovery,CustomRecovery,RecoveryWithWriter,LoggerWithWriter,HandlerFunc,WrapH,WrapF}
      - github.com/gin-contrib/{cors.Default,cors.New,gzip.Gzip,sessions.Sessions,requestid.New,secure.New,zap.Ginzap,zap.RecoveryWithZap,static.Serve}
      - go.opentelemetry.io/contrib/*/otelgin.Middleware
      - github.com/swaggo/gin-swagger.WrapHandler
    grants: nothing

context:
  - call: ["<Gin>.{Get,MustGet,GetString,GetInt,GetInt64,GetUint}", github.com/gin-contrib/sessions*.Get]
    when: [{ on: 0, matches: <UserKey> }]
    gives: user
  - {
      call: "<Gin>.{Get,MustGet,GetString,GetInt,GetInt64,GetUint}",
      when: [{ on: 0, written: <UserKey> }],
      gives: user,
    }
  - { call: <Gin>.Next, gives: next }
  - { call: <Gin>.FullPath, gives: path }

refusals:
  - { name: /\.Abort(With\w+)?$/, stops: true }

examples:
  handlers/main.go: |
    package main
    import (
      "fmt"
      "os"
      "github.com/gin-gonic/gin"
    )
    type login struct { Name string; Age int }
    func handle(c *gin.Context) {
      os.Open(c.Query("a")) // ! path-traversal
      os.Open(c.DefaultPostForm("a", "b")) // ! path-traversal
      os.Open(c.Request.URL.Query().Get("a")) // ! path-traversal
      os.Open(c.GetString("user") + c.FullPath()) // ok
      var body login
      if err := c.ShouldBindJSON(&body); err != nil { return }
      c.File(body.Name) // ! path-traversal
      c.File(fmt.Sprint(body.Age)) // ok
      c.Redirect(302, c.Param("to")) // ! open-redirect
      c.JSON(200, gin.H{"name": body.Name})
      c.HTML(200, "page.html", gin.H{"name": body.Name})
      c.String(200, body.Name) // ok
      c.Data(200, "text/plain", []byte(body.Name)) // ok
      c.Data(200, "text/html", []byte(body.Name)) // ! xss
      c.Writer.WriteString(body.Name) // ! xss
      c.Header("Content-Type", "text/html")
      c.String(200, "<b>%s</b>", body.Name) // ! xss
      file, _ := c.FormFile("f")
      c.SaveUploadedFile(file, "/srv/"+c.PostForm("name")) // ! path-traversal
      c.SaveUploadedFile(file, "/srv/upload") // ok
    }
  main.go: |
    package main
    import (
      "github.com/gin-gonic/gin"
    )
    func configure(c *gin.Context) {
      gin.SetMode(gin.DebugMode) // ! debug-mode
      gin.SetMode(gin.ReleaseMode) // ok
      c.SetCookie("a", "b", 60, "/", "", false, true) // ! insecure-cookie
      c.SetCookie("a", "b", 60, "/", "", true, true) // ok
      c.SetCookie("token", "b", 60, "/", "", true, false) // ! script-readable-cookie
      c.SetCookie("token", "", 0, "/", "", false, false) // ok
    }
  shop/main.go: |
    package main
    import "github.com/gin-gonic/gin"
    func start() {
      r := gin.Default()
      early := r.Group("/early")
      r.Use(signedIn(true))
      early.GET("/a", show) // route GET /early/a public
      early.GET("/b", signedIn(false), show) // route GET /early/b unknown
      register(r.Group("/v1"))
    }
    func register(g *gin.RouterGroup) {
      g.POST("/notes/:id", show) // route POST /v1/notes/:id authenticated
    }
    func unused(g *gin.RouterGroup) {
      g.GET("/loose", show) // route GET /loose unknown
    }
    func show(c *gin.Context) {}
    func signedIn(aborts bool) gin.HandlerFunc {
      return func(c *gin.Context) {
        if c.GetHeader("Authorization") == "" {
          c.JSON(401, nil)
          if aborts { c.Abort() }
          return
        }
        c.Next()
      }
    }
