library: Spark
packages: [spark]

names:
  SparkApp: spark.{Spark,Service,Service.*()}

sources:
  - call: spark.Request.{params,queryParams,queryParamOrDefault,queryParamsValues,queryMap,queryString,splat,body,bodyAsBytes,headers,cookie,cookies}

sinks:
  # What a route returns is sent as HTML, unless it sets another type.
  - weakness: xss
    returnedBy: { functionName: /^(handle)?$/ }
    when:
      - { on: 0, matches: /<\w/ }
      - { near: /^(queryParams|queryParamOrDefault|params|splat)$/ }
  - weakness: xss
    call: spark.Response.body
    when: [{ on: 0, matches: /<\w/ }]
    operand: 0
  - weakness: open-redirect
    call: spark.Response.redirect
    operand: 0

models:
  - call: spark.{Spark,Service*}.{get,post,put,patch,delete,before,after}
    callback: [spark.Request, spark.Response]

routing:
  mentions: [spark.Spark, spark.Service]
  handler: { method: handle, parameters: [spark.Request, spark.Response] }
  middleware: { method: handle, parameters: [spark.Request, spark.Response], continues: unless-stopped }
  routers:
    - { name: spark.Service, shared: true, root: true }
  routes:
    # The type that it accepts may come before the handler, and a transformer after it.
    - call: &verbs <SparkApp>.{get,post,put,patch,delete,head,options}
      on: spark.Service
      when: [{ on: 1, matches: /\// }]
      path: 0
      handlers: 2
    - { call: *verbs, on: spark.Service, path: 0, handlers: 1 }
  groups:
    - { call: <SparkApp>.path, on: spark.Service, path: 0, callback: 1 }
  registrations:
    - { call: <SparkApp>.before, when: [{ on: 1 }], paths: 0, runs: last, syntax: star, ownRoutes: true }
    - { call: <SparkApp>.before, runs: 0, ownRoutes: true }

context:
  - {
      call: "spark.Request{,.session()}.attribute",
      when: [{ on: 0, matches: <NamesUser> }, { on: 1, not: true }],
      gives: user,
    }
  - { call: "spark.Request.{pathInfo,uri}", gives: path }

refusals:
  - { name: /(^|\.)halt$/, when: [{ on: 0, matches: "/^40[13]$/" }], denies: true }
  - { name: /(^|\.)halt$/, throws: true }

examples:
  Server.java: |
    import static spark.Spark.*;
    class Server {
      static void start() {
        get("/a/:name", (request, response) -> "<b>" + request.params(":name")); // ! xss
        get("/b", (request, response) -> "<b>" + request.ip()); // ok
        post("/c", (request, response) -> Runtime.getRuntime().exec(request.body())); // ! command-injection
      }
    }
  Tree.java: |
    import static spark.Spark.*;
    class Tree {
      static void start() {
        path("/my", () -> {
          before("/*", (request, response) -> { if (request.session().attribute("user") == null) halt(401); });
          post("/notes", "application/json", (request, response) -> ""); // route POST /my/notes authenticated
        });
        get("/ping", (request, response) -> ""); // route GET /ping public
      }
    }
