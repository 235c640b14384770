library: Ktor server
packages:
  [
    io.ktor.server,
    io.ktor.http,
    io.ktor.resources,
    io.ktor.websocket,
    io.ktor.util,
    io.ktor.utils,
    io.ktor.serialization,
  ]

names:
  # Before version 2, the packages had no `server`.
  Ktor: io.ktor{.server,}
  Call:
    [
      "<Ktor>.{application.ApplicationCall,application.PipelineCall,routing.RoutingCall}",
      "io.ktor.*.{getCall(),call}",
      "?call",
    ]
  KtorRequest: ["<Call>.getRequest()", "<Ktor>.{request.ApplicationRequest,routing.RoutingRequest}"]
  KtorRoute: <Ktor>.routing.{Route,Routing,RoutingRoot,RoutingNode}
  # Where a bare name is sought: in a route, or in a package that the file imports.
  InRoute: ["<KtorRoute>", "io.ktor.*.callback()", "<Ktor>.{routing,resources}"]
  InApplication: ["<Ktor>.application{,.Application}", "<Ktor>.engine.embeddedServer.callback()"]
  KtorVerb: "{get,post,put,patch,delete,head,options}"
  HtmlType: "*ContentType.Text.Html{,.withCharset()}"
  KtorTemplate: <Ktor>.*.{FreeMarker,Thymeleaf,Velocity,Pebble,Mustache}Content
  KtorCors: "{io.ktor.*.callback(),<Ktor>.plugins.cors{,.routing,.CORSConfig}}"

remedies:
  xss: Build the page with `respondHtml` or a template, or escape the value with `escapeHTML()`.
  path-traversal: Use `call.respondFile(folder, name)`, which refuses a name that leaves the folder, or serve it with `staticFiles`.
  open-redirect: Redirect only to a path of your own, or compare the host with a list of allowed hosts.

sources:
  - call:
      - <Call>.{getParameters,getQueryParameters,getPathParameters,require{Cookie,Header,QueryParameter,PathParameter}}
      - <Call>.receive{,Nullable,OrNull,Text,Parameters,Multipart,Stream,Channel}
      - <KtorRequest>.{getQueryParameters,getRawQueryParameters,getPathVariables,getHeaders,getCookies}
      - <KtorRequest>.{header,queryString,userAgent,authorization,receiveChannel}
      - "{<KtorRoute>,<Ktor>.application.Application,io.ktor.*Session}.{getIncoming,receiveDeserialized}"
  - call: <KtorRequest>.{getUri,path,document}
    safeFor: [open-redirect, ssrf]

sinks:
  - weakness: xss
    call: "*.respond{Text,Bytes}"
    when: [{ on: 1|contentType, named: <HtmlType> }]
    operand: 0|text|bytes
  - weakness: xss
    call: <Ktor>.*.TextContent
    when: [{ on: 1|contentType, named: <HtmlType> }]
    operand: 0|text
  - weakness: open-redirect
    call: "*.respondRedirect"
    operand: 0|url
    shallow: true
  - weakness: open-redirect
    call: <Call>.getResponse().{header,getHeaders().append}
    when: [{ on: 0, matches: /^location$/i }]
    operand: 1
  - weakness: open-redirect
    call: <Call>.getResponse().{header,getHeaders().append}
    when: [{ on: 0, named: "*HttpHeaders.Location" }]
    operand: 1
  # With a second argument, the first is a folder that the name cannot leave.
  - weakness: path-traversal
    call: ["*.respond{File,Path}", "<Ktor>.*.Local{File,Path}Content"]
    operand: 0|file|path|baseDir
  - weakness: path-traversal
    call: <FileOrPath>.{readChannel,writeChannel}
    operand: this
  - weakness: secret-in-response
    call: ["<Call>.respond", "*.respondText"]
    operand: 0+
  - weakness: stack-trace-exposure
    call: ["<Call>.respond", "*.respondText"]
    operand: 0+

models:
  - { call: "io.ktor.*.{getCall,onCall,on}", neverNull: true }
  # The lambda is given the body or the resource, whose type stands after the method's name.
  - call: <InRoute>.{<KtorVerb>,handle}
    when: [{ on: reified, off: true, not: true }]
    callback: [input]
  - call: ["io.ktor.*.{href,hex}", "?application.href"]
    sanitizes: all
  - call: "*.escapeHTML"
    sanitizes: [xss]
  - call: "*.encodeURL{Parameter,PathPart,QueryComponent}"
    sanitizes: [xss, ssrf, open-redirect]
  - call: "*.decodeURL{Part,QueryComponent}"
    decodes: true
  - call: "*.combineSafe"
    sanitizes: [path-traversal]
  - call: "*.getOrFail"
    carries: this
  # Its variables are kept apart.
  - call: <KtorTemplate>
    sanitizes: all

misuses:
  - rule: cors-credentials
    call: <KtorCors>.anyHost
    when: [{ near: /^allowCredentials$/ }]
    confidence: medium
    remedy: List the origins with `allowHost`.
  - rule: insecure-cookie
    call: "*.getCookie().setSecure"
    when: [{ on: 0, is: false }]

channels:
  - { name: view, call: <KtorTemplate>, key: 0|template, sends: 1|model }
  - { name: view, call: "*.respondTemplate", key: 0|template, sends: 1|model }
  - { name: attribute, call: "<Call>.getAttributes().put", key: 0, sends: 1 }
  - { name: attribute, call: "<Call>.getAttributes().{get,getOrNull,take}", key: 0, receives: result }

routing:
  name: Ktor
  mentions:
    [
      io.ktor.server.routing,
      io.ktor.routing,
      io.ktor.server.resources,
      io.ktor.server.application,
      io.ktor.application,
    ]
  keepsSlash: true
  resources: { annotation: io.ktor.resources.Resource, path: 0|path }
  # A lambda's receiver comes after its parameter, if it has one.
  handler: { parameters: [io.ktor.server.routing.RoutingContext, io.ktor.server.routing.RoutingContext] }
  middleware: { parameters: [io.ktor.server.routing.RoutingContext], continues: unless-stopped }
  routers:
    - { name: ktor.Application, shared: true, root: true }
    - { name: ktor.Route, type: <KtorRoute>, order: any }
  routes:
    - { call: ktor.Route.<KtorVerb>, when: [{ on: 1, isFunction: true }], path: 0, handlers: 1 }
    - {
        call: "ktor.Route.{<KtorVerb>,handle}",
        when: &runs [{ on: last, isFunction: true }],
        path: path|reified,
        handlers: last,
      }
    - {
        call: "ktor.Route.webSocket{,Raw}",
        when: [{ on: 1 }],
        path: 0,
        handlers: last,
        kind: socket,
        method: GET,
      }
    - { call: "ktor.Route.webSocket{,Raw}", path: path, handlers: last, kind: socket, method: GET }
    - { call: ktor.Route.sse, when: [{ on: 1 }], path: 0, handlers: last, method: GET }
    - { call: ktor.Route.sse, path: path, handlers: last, method: GET }
  groups:
    - {
        call: ["<Ktor>.routing.routing", "<Ktor>.*.routing"],
        on: ktor.Application,
        gives: ktor.Route,
        callback: 0,
      }
    - { call: ktor.Route.route, when: [{ on: 2 }], path: 0, methods: 1, callback: 2 }
    - { call: ktor.Route.route, when: [{ on: 1 }], path: 0, methods: method, callback: 1 }
    - { call: ktor.Route.route, path: path, methods: method, callback: last }
    - { call: ktor.Route.method, methods: 0, callback: last }
    - { call: ktor.Route.resource, when: [{ on: reified }], path: reified, callback: last }
    - call: ktor.Route.{authenticate,rateLimit,accept,contentType,header,host,port,localPort,param,optionalParam}
      when: *runs
      callback: last
    - { call: ktor.Route.createChild }
    - { call: ktor.Route.createRouteFromPath, path: 0 }
  uses:
    - { call: ktor.Route.intercept, guards: last }
    - { call: ktor.Route.install, guards: 0 }
  registrations:
    - call: [<InApplication>.intercept, intercept]
      when: [{ on: 0, matches: /^(Setup|Monitoring|Plugins|Features|Call)$/ }]
      runs: last
      ownRoutes: true
    - call: <InApplication>.install
      when: [{ on: 0, named: "<Ktor>.application.create{RouteScoped,Application}Plugin()" }]
      runs: 0
      ownRoutes: true
    # A class of the project's.
    - { call: <InApplication>.install, when: [{ on: 0, named: "*.*", not: true }], runs: 0, ownRoutes: true }
    # Ktor's own plugin for signing in guards only the routes that ask for it.
    - call: <InApplication>.install
      when:
        [
          { on: 0, named: io.ktor.*, not: true },
          { on: 0, matches: /auth|guard|secur|keycloak|api_?key|permi/i },
        ]
      runs: 0
      ownRoutes: true

guards:
  - { call: ktor.Route.authenticate, when: [{ on: optional, is: true }], grants: nothing }
  - { call: ktor.Route.authenticate, when: [{ on: strategy, matches: /Optional$/ }], grants: nothing }
  - { call: ktor.Route.authenticate, grants: authenticated }
  - { call: "<Ktor>.application.create{RouteScoped,Application}Plugin", attaches: last }
  - call: io.ktor.*.{ContentNegotiation,CORS,Compression,CachingHeaders,ConditionalHeaders,DefaultHeaders,DoubleReceive,PartialContent,RequestValidation,RequestBodyLimit,Sessions,CSRF,HSTS,CallId}
    grants: nothing

context:
  - { call: ["<Call>.principal", "<Call>.getAuthentication().principal"], gives: user }
  - { call: <Call>.getSessions().get, gives: user }
  - { call: <KtorRequest>.authorization, gives: credential }
  - { call: "<KtorRequest>.{path,getUri}", gives: path }
  - { call: "<Call>.receive{,Nullable,OrNull,Text,Parameters,Multipart,Stream,Channel}", input: body }

refusals:
  - name: /respond\w*$/
    when: [{ on: 0+, matches: /^(Unauthorized|Forbidden)$/ }]
    denies: true
    stops: true
  - name: /respond\w*$/
    when:
      [
        {
          on: 0+,
          matches: /^(BadRequest|NotFound|Conflict|Unprocessable|TooMany|InternalServer|MethodNot|ServiceUnav)/,
        },
      ]
    stops: true
  - { name: /(^|\.)finish$/, stops: true }

examples:
  Pages.kt: |
    import io.ktor.http.*
    import io.ktor.server.application.*
    import io.ktor.server.freemarker.*
    import io.ktor.server.plugins.cors.routing.*
    import io.ktor.server.request.*
    import io.ktor.server.response.*
    import io.ktor.server.routing.*
    import java.io.File
    data class Note(val id: Int, val text: String)
    val ApplicationCall.sort: String get() = request.queryParameters["sort"] ?: "id"
    fun Application.pages(db: java.sql.Statement) {
      install(CORS) {
        anyHost() // ! cors-credentials
        allowCredentials = true
      }
      routing {
        get("/a") {
          val name = call.parameters["name"] ?: return@get call.respond(HttpStatusCode.BadRequest)
          call.respondText("<b>$name</b>", ContentType.Text.Html) // ! xss
          call.respondText(text = name, contentType = ContentType.Text.Html) // ! xss
          call.respondText("<b>${name.escapeHTML()}</b>", ContentType.Text.Html) // ok
          call.respondText(name) // ok
          call.respondRedirect(name) // ! open-redirect
          call.respondRedirect("/users/$name") // ok
          call.respondFile(File("/data/$name")) // ! path-traversal
          call.respondFile(File("/data"), name) // ok
          call.respond(FreeMarkerContent("page.ftl", mapOf("name" to name, "title" to "Notes")))
        }
        post("/b") {
          val note = call.receive<Note>()
          db.execute("a ${note.text}") // ! sql-injection
          db.execute("a ${note.id} ${call.parameters.getOrFail<Int>("id")}") // ok
          db.execute("order by " + call.sort) // ! sql-injection
          db.execute(call.request.headers["X-Name"]) // ! sql-injection
          call.receiveMultipart().forEachPart { part ->
            if (part is PartData.FileItem) File("up/${part.originalFileName}").writeBytes(bytes) // ! path-traversal
          }
        }
        put<Note>("/c") { db.execute(it.text) } // ! sql-injection
        webSocket("/d") { for (frame in incoming) db.execute(frame.readText()) } // ! sql-injection
      }
    }
  templates/page.ftl: |
    <h1>${title}</h1>
    <b>${name}</b> // ! xss
  Main.kt: |
    import io.ktor.server.engine.embeddedServer
    import io.ktor.server.routing.get
    import io.ktor.server.routing.routing
    fun main() {
      embeddedServer(Netty) {
        routing { get("/run") { Runtime.getRuntime().exec(call.receiveText()) } } // ! command-injection
      }.start()
    }
  shop/Routes.kt: |
    package shop
    import io.ktor.http.*
    import io.ktor.resources.*
    import io.ktor.server.application.*
    import io.ktor.server.auth.*
    import io.ktor.server.routing.*
    @Resource("/items") class Items {
      @Resource("{id}") class One(val parent: Items, val id: Long)
    }
    val AdminsOnly = createRouteScopedPlugin("AdminsOnly") {
      onCall { call -> if (call.principal<User>()?.isAdmin != true) call.respond(HttpStatusCode.Forbidden) }
    }
    fun Application.module() = routing {
      route("/api") {
        authenticate("jwt") { orders() }
        authenticate(optional = true) { get("/news") { } } // route GET /api/news public
        admins { delete("/cache") { } } // route DELETE /api/cache role
      }
      get<Items.One> { } // route GET /items/{id} public
      route("/old", HttpMethod.Put) { handle { } } // route PUT /old public
      get("/me") { call.sessions.get<User>() ?: return@get call.respond(HttpStatusCode.Unauthorized) } // route GET /me authenticated
    }
    fun Route.admins(build: Route.() -> Unit) = authenticate {
      install(AdminsOnly)
      build()
    }
    fun Route.orders() {
      val limit = 10
      get("/orders") { } // route GET /api/orders authenticated
      route("/orders/{id}") { post { } } // route POST /api/orders/{id} authenticated
    }
