library: Spring's router DSL

names:
  InRouter: "{<Functional>,<Functional>.*{Dsl,callback()}}"
  KotlinResponse: "{<Functional>.ServerResponse.*,<InRouter>.{ok,status,badRequest}(){,.*}}"

sources:
  - call: <Functional>.ServerRequest.{{queryP,p}aramOrNull,await{Body,BodyOrNull,FormData,MultipartData},bodyToFlow}

parameters:
  # Its mappings are in an interface, which is often generated.
  - classAnnotation: <Bind>.RestController
    functionAnnotation: "?override"
    functionName: /^(?!set[A-Z]|on[A-Z])/
    bare: true
    exceptType: <Supplied>

sinks:
  - weakness: xss
    call: <KotlinResponse>.{body,bodyValue,bodyValueAndAwait}
    when: [{ on: this, labelled: html }]
    operand: 0
    remedy: Escape the value with `HtmlUtils.htmlEscape`, or render a template.
  - weakness: open-redirect
    call: <InRouter>.{seeOther,temporaryRedirect,permanentRedirect}
    operand: 0

models:
  - call: <InRouter>.<FluxVerb>
    callback: [org.springframework.web.reactive.function.server.ServerRequest]
  - call: <KotlinResponse>.html
    label: { on: this, as: html }
  - call: <KotlinResponse>.contentType
    when: [{ on: 0, named: "*.TEXT_HTML" }]
    label: { on: this, as: html }

routing:
  name: Spring functional endpoints
  mentions: [org.springframework.web.reactive.function.server, org.springframework.web.servlet.function]
  container: java
  contextPaths: [server.servlet.context-path, spring.webflux.base-path]
  handler: { parameters: [org.springframework.web.reactive.function.server.ServerRequest] }
  middleware: { parameters: [org.springframework.web.reactive.function.server.ServerRequest, next] }
  routers:
    - { name: spring.RouterDsl, shared: true, root: true, type: "<Functional>.{Co,}RouterFunctionDsl" }
  routes:
    - {
        call: spring.RouterDsl.<FluxVerb>,
        when: [{ on: 1 }, { on: 0, named: "*()", not: true }],
        path: 0,
        handlers: last,
      }
    - { call: spring.RouterDsl.<FluxVerb>, when: [{ on: last, isFunction: true }], handlers: last }
  # `nest` is a method of a path or a predicate, such as `"/a"`, `path("/a")` or `"/a" and accept(JSON)`.
  groups:
    - { call: "<Functional>.{router,coRouter}", on: spring.RouterDsl, callback: 0 }
    - {
        call: "*.nest",
        on: spring.RouterDsl,
        when: [&alone { on: 1, not: true }, { on: this, matches: &path /^\// }],
        path: this,
        callback: 0,
      }
    - {
        call: "*.nest",
        on: spring.RouterDsl,
        when: [*alone, { on: this.0, matches: *path }],
        path: this.0,
        callback: 0,
      }
    - {
        call: "*.nest",
        on: spring.RouterDsl,
        when: [*alone, { on: this.this, matches: *path }],
        path: this.this,
        callback: 0,
      }
    - { call: "*.nest", on: spring.RouterDsl, when: [*alone], callback: 0 }
  uses:
    - { call: spring.RouterDsl.filter, guards: 0 }

examples:
  Routes.kt: |
    import org.springframework.web.reactive.function.server.*
    class Notes(val db: java.sql.Statement) {
      suspend fun one(request: ServerRequest): ServerResponse {
        db.execute(request.awaitBody<String>()) // ! sql-injection
        return ServerResponse.ok().html().bodyValueAndAwait("<b>${request.queryParamOrNull("a")}") // ! xss
      }
    }
    fun pages(db: java.sql.Statement) = router {
      GET("/a") { db.execute(it.pathVariable("a")) } // ! sql-injection
      GET("/b") { request -> ok().bodyValue(request.pathVariable("a")) } // ok
    }
  Tree.kt: |
    import org.springframework.web.reactive.function.server.coRouter
    fun tree(notes: Notes) = coRouter {
      "/notes".nest {
        accept(JSON).nest { GET("/{id}", notes::one) } // route GET /notes/{id} authenticated
        POST(notes::one) // route POST /notes authenticated
        filter { request, next -> if (request.headers().firstHeader("Authorization") == null) status(401).build() else next(request) }
      }
      ("/v2" and accept(JSON)).nest { PUT("/a") { ok().build() } } // route PUT /v2/a public
    }
