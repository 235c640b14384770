library: The JDK's HTTP server, and Undertow
packages: [com.sun.net.httpserver, io.undertow]

names:
  Exchange: com.sun.net.httpserver.HttpExchange
  UndertowExchange: io.undertow.server.HttpServerExchange

sources:
  - call:
      - <Exchange>.{getRequestBody,getRequestHeaders}
      - <Exchange>.getRequestURI().{getQuery,getRawQuery}
      - <UndertowExchange>.{getQueryParameters,getPathParameters,getQueryString,getRequestHeaders,getInputStream}
  - call: [<Exchange>.getRequestURI, "<UndertowExchange>.{getRequestPath,getRelativePath}"]
    safeFor: [open-redirect, ssrf]

sinks:
  - weakness: xss
    call: [<Exchange>.getResponseBody().write, <UndertowExchange>.getResponseSender().send]
    when: [{ on: 0, matches: /<\w/ }]
    operand: 0
  - weakness: open-redirect
    call: <Exchange>.getResponseHeaders().{add,set}
    when: [{ on: 0, matches: /^location$/i }]
    operand: 1

models:
  - call: com.sun.net.httpserver.Http{,s}Server*.createContext
    callback: [com.sun.net.httpserver.HttpExchange]

routing:
  unreadGuards: [setAuthenticator, getFilters, io.undertow.security]
  handler: { method: "handle{,Request}" }
  routers:
    - { name: jdk.Server, shared: true, root: true }
    - {
        name: undertow.Routing,
        call: "io.undertow.{Handlers.routing,server.RoutingHandler}",
        type: io.undertow.server.RoutingHandler,
      }
  routes:
    - { call: "com.sun.net.httpserver.Http{,s}Server*.createContext", on: jdk.Server, path: 0, handlers: 1 }
    - { call: "undertow.Routing.{get,post,put,delete}", path: 0, handlers: last }
    - { call: undertow.Routing.add, methods: 0, path: 1, handlers: last }

examples:
  Server.java: |
    import com.sun.net.httpserver.*;
    import java.nio.file.*;
    class Server {
      void start(HttpServer server) {
        server.createContext("/", exchange -> {
          String path = exchange.getRequestURI().getPath();
          byte[] content = Files.readAllBytes(Path.of("site", path)); // ! path-traversal
          exchange.getResponseBody().write(content); // ok
          exchange.getResponseBody().write(("<p>No " + path).getBytes()); // ! xss
        });
      }
    }
  Tree.java: |
    class Tree {
      void start(com.sun.net.httpserver.HttpServer server) {
        server.createContext("/notes", exchange -> {}); // route ANY /notes public
        io.undertow.Handlers.routing().get("/a/{id}", exchange -> {}); // route GET /a/{id} unknown
      }
    }
