library: Javalin
packages: [io.javalin]

names:
  JavalinApp:
    ["io.javalin.{Javalin,Javalin.*(),apibuilder.ApiBuilder,config.JavalinConfig.routes}", "?config.routes"]
  JavalinContext: io.javalin.http.Context

sources:
  - call:
      - <JavalinContext>.{queryParam,queryParams,queryParamMap,queryString,formParam,formParams,formParamMap}
      - <JavalinContext>.{pathParam,pathParamMap,headerMap,cookieMap,uploadedFile,uploadedFiles}
      - <JavalinContext>.{body,bodyAsBytes,bodyAsClass,bodyInputStream,bodyValidator}
      - io.javalin.websocket.WsMessageContext.{message,messageAsClass}
  - call: <JavalinContext>.{header,cookie}
    when: [{ on: 1, not: true }]

sinks:
  - weakness: xss
    call: <JavalinContext>{,.status()}.html
    operand: 0
  - weakness: open-redirect
    call: <JavalinContext>.redirect
    operand: 0

models:
  - call: io.javalin.{Javalin*,apibuilder.ApiBuilder}.{get,post,put,patch,delete,before,after}
    callback: [io.javalin.http.Context]

routing:
  unreadGuards: [accessManager]
  handler: { method: handle, parameters: [io.javalin.http.Context] }
  middleware: { method: handle, parameters: [io.javalin.http.Context], continues: unless-stopped }
  routers:
    - { name: io.javalin.Javalin, shared: true, root: true }
  routes:
    - call: &verbs <JavalinApp>.{get,post,put,patch,delete,head,options}
      on: io.javalin.Javalin
      when: [{ on: 1 }, { on: 0, isFunction: true, not: true }]
      path: 0
      handlers: 1
      guards: 2+
    - { call: *verbs, on: io.javalin.Javalin, handlers: 0, guards: 1+ }
    - { call: <JavalinApp>.sse, on: io.javalin.Javalin, path: 0, handlers: 1, guards: 2+, method: GET }
    - { call: <JavalinApp>.ws, on: io.javalin.Javalin, path: 0, handlers: 1, guards: 2+, kind: socket }
  groups:
    - { call: <JavalinApp>.path, on: io.javalin.Javalin, path: 0, callback: 1 }
  registrations:
    - {
        call: "<JavalinApp>.before{,Matched}",
        when: [{ on: 1 }],
        paths: 0,
        runs: 1,
        syntax: star,
        ownRoutes: true,
      }
    - { call: "<JavalinApp>.before{,Matched}", runs: 0, syntax: star, ownRoutes: true }

context:
  - {
      call: "<JavalinContext>.{sessionAttribute,attribute}",
      when: [{ on: 0, matches: <NamesUser> }, { on: 1, not: true }],
      gives: user,
    }
  - { call: <JavalinContext>.basicAuthCredentials, gives: credential }
  - { call: <JavalinContext>.path, gives: path }

refusals:
  - { name: /skipRemainingHandlers$/, stops: true }

examples:
  Server.java: |
    import io.javalin.Javalin;
    class Server {
      static void start() {
        var app = Javalin.create().start(7070);
        app.get("/a", ctx -> ctx.html("<b>" + ctx.queryParam("name"))); // ! xss
        app.get("/b", ctx -> ctx.result(ctx.queryParam("name"))); // ok
        app.post("/c", ctx -> ctx.redirect(ctx.header("Referer"))); // ! open-redirect
      }
    }
  Tree.java: |
    import static io.javalin.apibuilder.ApiBuilder.*;
    import io.javalin.Javalin;
    import io.javalin.http.*;
    class Tree {
      static void start() {
        Javalin app = Javalin.create(config -> config.router.apiBuilder(() -> path("notes", () -> {
          get(context -> {}); // route GET /notes public
          delete("{id}", context -> {}); // route DELETE /notes/{id} authenticated
        })));
        app.post("/login", context -> {}); // route POST /login public
        app.before("/notes/*", context -> { if (context.header("Authorization") == null) throw new UnauthorizedResponse(); });
      }
    }
