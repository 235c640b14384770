library: go-restful
packages: [github.com/emicklei/go-restful]

names:
  Restful: github.com/emicklei/go-restful
  Request: <Restful>.Request.Request
  Response: <Restful>.Response{,.ResponseWriter}
  SetsHeader: <Restful>.Response.AddHeader
  Binds: <Restful>.Request.ReadEntity

sources:
  - call: <Restful>.Request.{PathParameter,PathParameters,QueryParameter,QueryParameters,BodyParameter,HeaderParameter}
    safeFor: <Text>

routing:
  handler: { parameters: [<Restful>.Request, <Restful>.Response] }
  middleware: { parameters: [<Restful>.Request, <Restful>.Response, next] }
  routers:
    - { name: restful.Container, call: <Restful>.NewContainer, type: <Restful>.Container, root: true }
    - { name: restful.Default, type: <Restful>.DefaultContainer, shared: true, root: true }
    - { name: restful.Service, call: <Restful>.WebService, type: <Restful>.WebService }
    - { name: restful.Route }
  routes:
    - { call: restful.Route.To, handlers: 0 }
  uses:
    - { call: "restful.{Container,Default}.Add", mounts: 0 }
    - { call: <Restful>.Add, on: restful.Default, mounts: 0 }
    - { call: "restful.{Container,Default,Service,Route}.Filter", guards: 0 }
    - { call: <Restful>.Filter, on: restful.Default, guards: 0 }
  groups:
    - { call: restful.Service.GET, method: GET, path: 0, gives: restful.Route }
    - { call: restful.Service.HEAD, method: HEAD, path: 0, gives: restful.Route }
    - { call: restful.Service.POST, method: POST, path: 0, gives: restful.Route }
    - { call: restful.Service.PUT, method: PUT, path: 0, gives: restful.Route }
    - { call: restful.Service.PATCH, method: PATCH, path: 0, gives: restful.Route }
    - { call: restful.Service.DELETE, method: DELETE, path: 0, gives: restful.Route }
    - { call: restful.Service.Method, methods: 0, gives: restful.Route }
    - { call: "restful.{Service,Route}.Path", path: 0, amends: true }
    - call: restful.{Service,Route}.{Consumes,Produces,Doc,Notes,Param,Reads,Writes,Returns,Operation,Metadata,ApiVersion}
      amends: true

examples:
  main.go: |
    package main
    import (
      "io"
      "os"
      "github.com/emicklei/go-restful/v3"
    )
    func handle(request *restful.Request, response *restful.Response) {
      os.Open(request.PathParameter("name")) // ! path-traversal
      io.WriteString(response, request.QueryParameter("name")) // ! xss
      response.WriteEntity(request.QueryParameter("name")) // ok
    }
  shop/main.go: |
    package main
    import "github.com/emicklei/go-restful/v3"
    func start() {
      ws := new(restful.WebService)
      ws.Path("/notes").Produces(restful.MIME_JSON)
      ws.Route(ws.GET("/{id}").Doc("one").To(show)) // route GET /notes/{id} public
      ws.Route(ws.DELETE("/{id}").To(show).Filter(signedIn)) // route DELETE /notes/{id} authenticated
      restful.Add(ws)
    }
    func show(request *restful.Request, response *restful.Response) {}
    func signedIn(request *restful.Request, response *restful.Response, chain *restful.FilterChain) {
      if request.HeaderParameter("Authorization") != "" { chain.ProcessFilter(request, response) }
    }
