library: Vert.x
packages: [io.vertx]

names:
  VertxHandlers: <Vertx>.ext.web.{handler,sstore}
  Vertx: io.vertx{,.mutiny,.rxjava3}
  Routing: <Vertx>.ext.web.RoutingContext
  VertxRequest: [<Vertx>.core.http.HttpServerRequest, <Routing>.request()]
  VertxResponse: [<Vertx>.core.http.HttpServerResponse, <Routing>.response(), <VertxRequest>.response()]

remedies:
  sql-injection: Use `preparedQuery` with placeholders, and give the values in a `Tuple`.

sources:
  - call:
      - <Routing>.{pathParam,pathParams,queryParam,queryParams,body,getBodyAsString,getBodyAsJson}
      - <Routing>.fileUploads().*.fileName
      - <Vertx>.ext.web.FileUpload.fileName
      - <VertxRequest>.{getParam,params,getHeader,headers,getFormAttribute,formAttributes,getCookie,query,body}
  - call: <VertxRequest>.{path,uri}
    safeFor: [open-redirect, ssrf]

sinks:
  - weakness: xss
    call: <VertxResponse>{,.*()}.{end,write,send}
    when: [{ on: 0, matches: /<\w/ }]
    operand: 0
  - weakness: open-redirect
    call: <Routing>.redirect
    operand: 0
  - weakness: open-redirect
    call: <VertxResponse>{,.*()}.putHeader
    when: [{ on: 0, matches: /^location$/i }]
    operand: 1
  - weakness: path-traversal
    call:
      - <VertxResponse>{,.*()}.sendFile
      - io.vertx.*{.FileSystem,.fileSystem()}.{readFile,writeFile,delete,deleteRecursive,open,readDir}{,Blocking}
    operand: 0
  - weakness: sql-injection
    call: <Vertx>.{sqlclient,pgclient,mysqlclient,jdbcclient,ext.sql,ext.jdbc}.*.{query,preparedQuery,prepare}
    operand: 0
  - weakness: ssrf
    call: <Vertx>.ext.web.client.WebClient*.{get,post,put,patch,delete,head}Abs
    operand: 0

misuses:
  - rule: tls-unverified
    call: io.vertx.*Options*.setTrustAll
    when: [{ on: 0, is: true }]

models:
  - call: <Vertx>.ext.web.Rout*.{handler,blockingHandler,respond}
    callback: [io.vertx.ext.web.RoutingContext]
  - call: "{io.vertx.*HttpServer*,*.createHttpServer()}.requestHandler"
    callback: [io.vertx.core.http.HttpServerRequest]
  - call: [<VertxRequest>.bodyHandler, io.vertx.*WebSocket.textMessageHandler]
    callback: [input]

fixes:
  tls-unverified: { title: Check the certificate, set: 0, to: "false", callee: /\.setTrustAll$/ }

routing:
  mentions: [io.vertx.ext.web, io.vertx.mutiny.ext.web, io.vertx.rxjava3.ext.web]
  handler: { method: handle, parameters: [io.vertx.ext.web.RoutingContext] }
  middleware: { method: handle, parameters: [io.vertx.ext.web.RoutingContext] }
  routers:
    - {
        name: vertx.Router,
        call: <Vertx>.ext.web.Router.router,
        type: <Vertx>.ext.web.Router,
        order: sequence,
        root: true,
      }
  groups:
    - { call: vertx.Router.route, when: [{ on: 1 }], methods: 0, path: 1, gives: vertx.Route }
    - {
        call: "vertx.Router.{route,get,post,put,patch,delete,head,options}{,WithRegex}",
        path: 0,
        gives: vertx.Route,
      }
    - { call: vertx.Route.path, path: 0, amends: true }
    - { call: vertx.Route.method, methods: 0, amends: true }
  uses:
    # With no path, it stands before all that follow.
    - {
        call: "vertx.Route.{handler,blockingHandler}",
        when: [{ on: this, matches: /^route$/ }, { on: this.0, not: true }],
        guards: 0,
      }
    - { call: vertx.Route.subRouter, mounts: 0 }
    - { call: vertx.Router.mountSubRouter, path: 0, mounts: 1 }
    - { call: "vertx.Route.{produces,consumes,failureHandler,setName}" }
  routes:
    - {
        call: &handles "vertx.Route.{handler,blockingHandler,respond}",
        when: [{ on: this.0 }],
        methods: this,
        handlers: 0,
      }
    - { call: *handles, when: [{ on: this, matches: /^route$/, not: true }], methods: this, handlers: 0 }

guards:
  - { call: <VertxHandlers>.AuthorizationHandler.create, grants: role, roles: "0.0" }
  - call: <VertxHandlers>.{{JWT,Basic,Digest,OAuth2,Redirect,Chain}Auth,APIKey,SimpleAuthentication}Handler.create
    grants: authenticated
  - call: <VertxHandlers>.{Body,Cors,Logger,Session,Static,Timeout,ResponseTime,ResponseContentType,Favicon,CSRF,CSP,HSTS,XFrame}Handler{,.*()}.{create,setBodyLimit,addOrigin,allowedMethod,allowedMethods,allowedHeader,allowedHeaders,allowCredentials}
    grants: nothing

context:
  - { call: <Routing>.next, gives: next }
  - { call: <Routing>.user, gives: user }

examples:
  Server.java: |
    import io.vertx.ext.web.Router;
    class Server {
      io.vertx.sqlclient.Pool pool;
      void start(io.vertx.core.Vertx vertx) {
        Router router = Router.router(vertx);
        router.get("/a/:name").handler(context -> {
          String name = context.pathParam("name");
          pool.query("select " + name); // ! sql-injection
          pool.preparedQuery("select $1").execute(Tuple.of(name)); // ok
          context.response().putHeader("a", "b").end("<b>" + name); // ! xss
          context.response().sendFile("files/" + context.request().getParam("file")); // ! path-traversal
        });
      }
    }
  Tree.java: |
    import io.vertx.ext.web.*;
    import io.vertx.ext.web.handler.*;
    class Tree {
      void start(io.vertx.core.Vertx vertx, Object provider) {
        Router router = Router.router(vertx), api = Router.router(vertx);
        router.route().handler(BodyHandler.create());
        router.get("/api/ping").handler(this::show); // route GET /api/ping public
        router.route("/api/*").handler(JWTAuthHandler.create(provider));
        api.post("/notes/:id").produces("text/plain").handler(this::show); // route POST /api/notes/:id authenticated
        router.route("/api/*").subRouter(api);
      }
      void show(RoutingContext context) { context.end(); }
    }
