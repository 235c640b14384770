library: Spring WebFlux and functional endpoints
packages: [org.springframework.web.reactive, org.springframework.web.server, reactor.core]

names:
  FluxVerb: "{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}"
  Functional: <Spring>.web.{reactive.function.server,servlet.function}
  ReactiveRequest:
    - <Spring>.http.server.{reactive.ServerHttpRequest,ServerHttpRequest}
    - <Spring>.web.server.ServerWebExchange.getRequest()

sources:
  - call:
      - <Functional>.ServerRequest.{queryParam,queryParams,param,params,pathVariable,pathVariables,cookies}
      - <Functional>.ServerRequest.{body,bodyToMono,bodyToFlux,formData,multipartData,bind}
      - <Functional>.ServerRequest.headers().{header,firstHeader}
      - <ReactiveRequest>.{getQueryParams,getHeaders,getCookies,getBody}
      - <Spring>.web.server.ServerWebExchange.{getFormData,getMultipartData}
  - call: ["<Functional>.ServerRequest.{path,uri}", <ReactiveRequest>.getPath]
    safeFor: [open-redirect, ssrf]

sinks:
  - weakness: xss
    call: <Functional>.ServerResponse.*.{body,bodyValue}
    when: [{ on: this, labelled: html }]
    operand: 0
    remedy: Escape the value with `HtmlUtils.htmlEscape`, or render a template.
  - weakness: open-redirect
    call: <Functional>.ServerResponse.{seeOther,temporaryRedirect,permanentRedirect,*.location}
    operand: 0
  - weakness: path-traversal
    call: <Spring>.http.codec.multipart.FilePart.transferTo
    operand: 0

models:
  - call: <Functional>.{RouterFunctions.route,RouterFunctions.*.{GET,POST,PUT,PATCH,DELETE,andRoute}}
    callback: [org.springframework.web.reactive.function.server.ServerRequest]
  - call: <Functional>.ServerResponse.*.contentType
    when: [{ on: 0, named: "*.TEXT_HTML" }]
    label: { on: this, as: html }

routing:
  name: Spring functional endpoints
  mentions: [RouterFunction, RouterFunctions, org.springframework.web.server]
  container: java
  contextPaths: [server.servlet.context-path, spring.webflux.base-path]
  handler: { method: handle, parameters: [org.springframework.web.reactive.function.server.ServerRequest] }
  middleware:
    { method: filter, parameters: [org.springframework.web.reactive.function.server.ServerRequest, next] }
  routers:
    - {
        name: flux.Builder,
        call: <Functional>.RouterFunctions.route,
        when: [{ on: 0, not: true }],
        type: <Functional>.RouterFunctions.Builder,
        root: true,
      }
    - { name: flux.Function, root: true }
  # A predicate is a call such as `GET("/a")`, or `GET("/a").and(…)`.
  routes:
    - {
        call: flux.Builder.<FluxVerb>,
        when: [{ on: 1 }, { on: 0, named: "*()", not: true }],
        path: 0,
        handlers: last,
      }
    - { call: flux.Builder.<FluxVerb>, handlers: last }
    - call: <Functional>.RouterFunctions.route
      on: flux.Function
      when: &joined [{ on: 0, named: "*.and()" }]
      path: 0.this.0
      methods: 0.this
      handlers: 1
    - { call: <Functional>.RouterFunctions.route, on: flux.Function, path: "0.0", methods: 0, handlers: 1 }
    - {
        call: "flux.{Function.andRoute,Builder.route}",
        when: *joined,
        path: 0.this.0,
        methods: 0.this,
        handlers: 1,
      }
    - { call: "flux.{Function.andRoute,Builder.route}", path: "0.0", methods: 0, handlers: 1 }
  groups:
    - {
        call: flux.Builder.path,
        when: &builds [{ on: 1, isFunction: true }],
        path: 0,
        callback: 1,
        chains: true,
      }
    - {
        call: flux.Builder.nest,
        when: &by-path [{ on: 0, matches: /^path$/ }],
        path: "0.0",
        callback: 1,
        chains: true,
      }
    - { call: flux.Builder.nest, when: *joined, path: 0.this.0, callback: 1, chains: true }
    - { call: flux.Builder.nest, when: *builds, callback: 1, chains: true }
  uses:
    - { call: flux.Builder.filter, guards: 0 }
    - { call: flux.Builder.add, mounts: 0 }
    - { call: "flux.Builder.{after,before,onError,withAttribute}" }
    - { call: "flux.{Builder.build,Function.and,Function.andOther}", on: flux.Function, mounts: this|0 }
    - { call: flux.Function.filter, on: flux.Function, mounts: this, guards: 0 }
    - { call: flux.Function.andNest, when: *by-path, path: "0.0", mounts: 1 }
    - { call: flux.Function.andNest, mounts: 1 }
    - { call: <Functional>.RouterFunctions.nest, on: flux.Function, when: *by-path, path: "0.0", mounts: 1 }
    - { call: <Functional>.RouterFunctions.nest, on: flux.Function, when: *joined, path: 0.this.0, mounts: 1 }
    - { call: <Functional>.RouterFunctions.nest, on: flux.Function, mounts: 1 }
  registrations:
    - base: <Spring>.web.server.WebFilter
      annotation: <Spring>.stereotype.Component
      calling:
        &filtering { method: filter, parameters: [org.springframework.web.server.ServerWebExchange, next] }
    - { base: <Spring>.web.server.WebFilter, calling: *filtering }

context:
  - { call: "<Functional>.ServerRequest.principal", gives: user }
  - {
      call: "*.{firstHeader,getFirst}",
      when: [{ on: 0, matches: /^authorization$|api.?key/i }],
      gives: credential,
    }

examples:
  Routes.java: |
    import org.springframework.http.MediaType;
    import org.springframework.web.reactive.function.server.*;
    class Routes {
      java.sql.Statement db;
      void all() {
        RouterFunctions.route().GET("/a", request -> db.execute(request.pathVariable("a"))); // ! sql-injection
      }
      void handle(ServerRequest request) {
        String name = request.queryParam("name").orElse("");
        request.bodyToMono(String.class).flatMap(body -> db.execute(body)); // ! sql-injection
        ServerResponse.ok().contentType(MediaType.TEXT_HTML).bodyValue("<b>" + name); // ! xss
        ServerResponse.ok().bodyValue(name); // ok
      }
    }
  Tree.java: |
    import static org.springframework.web.reactive.function.server.RequestPredicates.*;
    import static org.springframework.web.reactive.function.server.RouterFunctions.*;
    import org.springframework.web.reactive.function.server.*;
    class Tree {
      RouterFunction<ServerResponse> built(Notes notes) {
        return route()
          .path("/notes", group -> group
            .GET("/{id}", accept(JSON), notes::one) // route GET /notes/{id} authenticated
            .POST(notes::one) // route POST /notes authenticated
            .filter((request, next) -> request.headers().firstHeader("Authorization") == null ? ServerResponse.status(401).build() : next.handle(request)))
          .GET("/ping", request -> null) // route GET /ping public
          .build();
      }
      RouterFunction<ServerResponse> composed(Notes notes) {
        return nest(path("/v2"), route(GET("/a").and(accept(JSON)), notes::one) // route GET /v2/a public
          .andRoute(PUT("/b"), notes::one)); // route PUT /v2/b public
      }
    }
    class Notes { Object one(ServerRequest request) { return null; } }
