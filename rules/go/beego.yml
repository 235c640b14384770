library: Beego
packages: [github.com/beego/beego, github.com/astaxie/beego]

names:
  Beego: github.com/{beego,astaxie}/beego*.Controller
  BeegoWeb: github.com/{astaxie/beego,beego/beego,beego/beego*/server/web}
  # A controller's base is often in another file.
  BeegoContext: ["github.com/{beego,astaxie}/beego*/context.Context", "?*.Ctx", <Beego>.Ctx]
  Request: <BeegoContext>.Request
  Response: <BeegoContext>.ResponseWriter
  SetsHeader: <BeegoContext>.Output.Header
  Binds: <Beego>.{ParseForm,Bind,BindJSON,BindXML,BindYAML,BindForm}
  GivesUpload: <Beego>.{GetFile,GetFiles}
  SavesUpload: <Beego>.SaveToFile

remedies:
  xss: Put the value in `c.Data` and let a template escape it, or answer with `c.ServeJSON`.
  sql-injection: Write `?` in the statement, and give the value to `Raw` as a further argument.
  csrf-disabled: Leave `EnableXSRF` on, and put `XSRFFormHTML` in your forms.

sources:
  - call:
      - <Beego>.{GetString,GetStrings,Input}
      - <BeegoContext>.Input.{Query,Param,Params,Header,Cookie,Refer,Referer,UserAgent}
    safeFor: <Text>
  - read: <BeegoContext>.Input.RequestBody

sinks:
  - weakness: xss
    call: [<BeegoContext>.WriteString, <BeegoContext>.Output.Body]
    when: [{ on: this, labelled: not-html, not: true }]
    operand: 0
  - weakness: open-redirect
    call: <Beego>.Redirect
    operand: 0
  - weakness: open-redirect
    call: <BeegoContext>.Redirect
    operand: 1
  - weakness: path-traversal
    call: <BeegoContext>.Output.Download
    operand: 0
  - weakness: sql-injection
    call: github.com/{beego,astaxie}/beego*/orm*.Raw
    operand: 0
    shallow: true
  - weakness: sql-injection
    call: github.com/{beego,astaxie}/beego*/orm*.FilterRaw
    operand: 1

misuses:
  - rule: csrf-disabled
    target: /^EnableXSRF$/
    is: false

routing:
  unreadGuards:
    [
      Prepare,
      InsertFilter,
      InsertFilterChain,
      NSBefore,
      NSCond,
      RunWithMiddleWares,
      'Filter("before"',
      Cond(func,
    ]
  handler: { parameters: [github.com/beego/beego/context.Context] }
  routers:
    - { name: beego.App, shared: true, root: true }
    - { name: beego.Namespace, call: "<BeegoWeb>.{NewNamespace,NSNamespace}", prefix: 0, mounts: 1+ }
  routes:
    - call: <BeegoWeb>.Router
      on: beego.App
      path: 0
      handlers: 1
      each: &methods { name: /^(Get|Head|Post|Put|Patch|Delete|Options)$/, as: method, mapping: 2 }
    - { call: <BeegoWeb>.NSRouter, on: beego.Namespace, path: 0, handlers: 1, each: *methods }
    - { call: "<BeegoWeb>.{Get,Head,Post,Put,Patch,Delete,Options,Any}", on: beego.App, path: 0, handlers: 1 }
    - { call: <BeegoWeb>.NSGet, on: beego.Namespace, method: GET, path: 0, handlers: 1 }
    - { call: <BeegoWeb>.NSPost, on: beego.Namespace, method: POST, path: 0, handlers: 1 }
    - { call: <BeegoWeb>.NSPut, on: beego.Namespace, method: PUT, path: 0, handlers: 1 }
    - { call: <BeegoWeb>.NSPatch, on: beego.Namespace, method: PATCH, path: 0, handlers: 1 }
    - { call: <BeegoWeb>.NSDelete, on: beego.Namespace, method: DELETE, path: 0, handlers: 1 }
    - { call: <BeegoWeb>.NSAny, on: beego.Namespace, method: ANY, path: 0, handlers: 1 }
  uses:
    - { call: <BeegoWeb>.AddNamespace, on: beego.App, mounts: 0+ }

context:
  - {
      call: [<Beego>.GetSession, <BeegoContext>.Input.Session],
      when: [{ on: 0, matches: <UserKey> }],
      gives: user,
    }

examples:
  main.go: |
    package main
    import (
      "github.com/beego/beego/v2/client/orm"
      "github.com/beego/beego/v2/server/web"
    )
    type Files struct{ web.Controller }
    func (c *Files) Prepare() { c.EnableXSRF = false } // ! csrf-disabled
    func (c *Files) Get() {
      c.Ctx.Output.Download(c.Ctx.Input.Param(":name")) // ! path-traversal
      c.Ctx.WriteString(c.GetString("name")) // ! xss
      orm.NewOrm().Raw("name = " + c.GetString("name")) // ! sql-injection
      orm.NewOrm().Raw("name = ?", c.GetString("name")) // ok
    }
  login.go: |
    package main
    type Login struct{ Files }
    func (c *Login) Post() { c.Redirect(c.GetString("next"), 302) } // ! open-redirect
  routes.go: |
    package main
    import "github.com/beego/beego/v2/server/web"
    func init() {
      web.Router("/files/:name", &Files{}) // route GET /files/:name unknown
      web.AddNamespace(web.NewNamespace("/v1",
        web.NSRouter("/login", &Login{}, "put,patch:Post"), // route PUT /v1/login unknown, PATCH /v1/login unknown
      ))
    }
