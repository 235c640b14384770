library: Huma
packages: [github.com/danielgtaylor/huma]

names:
  Huma: github.com/danielgtaylor/huma

models:
  - call: github.com/danielgtaylor/huma.{Register,Get,Post,Put,Patch,Delete}
    callback: ["", input]

routing:
  keepsSlash: true
  handler: { parameters: [context.Context, input] }
  middleware: { parameters: [<Huma>.Context, next] }
  routers:
    - { name: huma.API, type: "<Huma>.{API,Group}", order: before }
  routes:
    - { call: "<Huma>.{Get,Post,Put,Patch,Delete}", router: 0, path: 1, handlers: 2 }
    - {
        call: <Huma>.Register,
        router: 0,
        methods: 1.Method,
        path: 1.Path,
        guards: 1.Middlewares,
        handlers: 2,
      }
  uses:
    - { call: huma.API.UseMiddleware, guards: 0+ }
  groups:
    - { call: "<Huma>*/adapters/huma*.New", router: 0, gives: huma.API }
    - { call: "<Huma>*/adapters/huma*.NewWithGroup", router: 1, gives: huma.API }
    - { call: <Huma>.NewGroup, router: 0, path: 1+ }

guards:
  - { call: <Huma>.Middlewares, attaches: 0+ }

context:
  - {
      call: <Huma>.Context.Header,
      when: [{ on: 0, matches: /authorization|token|api.?key/i }],
      gives: credential,
    }

refusals:
  - { name: "/Error40[13](Unauthorized|Forbidden)$/", denies: true }
  - { name: '/\.Error[45]\d\d[A-Z]\w+$/' }
  - {
      name: /\.WriteErr$/,
      when: [{ on: 2, matches: "/^(40[13]|StatusUnauthorized|StatusForbidden)$/" }],
      denies: true,
    }

examples:
  main.go: |
    package main
    import (
      "context"
      "fmt"
      "os"
      "github.com/danielgtaylor/huma/v2"
    )
    type file struct { Name string `query:"name"`; Version int `query:"version"` }
    func routes(api huma.API) {
      huma.Get(api, "/file", func(ctx context.Context, input *file) (*file, error) {
        os.Open(fmt.Sprint(input.Version)) // ok
        return nil, os.Remove(input.Name) // ! path-traversal
      })
    }
  shop/main.go: |
    package main
    import (
      "context"
      "net/http"
      "github.com/danielgtaylor/huma/v2"
      "github.com/danielgtaylor/huma/v2/adapters/humago"
    )
    func start() {
      api := humago.New(http.NewServeMux(), huma.DefaultConfig("Notes", "1"))
      huma.Get(api, "/notes", show) // route GET /notes public
      group := huma.NewGroup(api, "/v1")
      group.UseMiddleware(func(ctx huma.Context, next func(huma.Context)) {
        if ctx.Header("Authorization") != "" { next(ctx) }
      })
      huma.Register(group, huma.Operation{Method: http.MethodPut, Path: "/{id}"}, show) // route PUT /v1/{id} authenticated
    }
    func show(ctx context.Context, input *struct{}) (*struct{}, error) { return nil, nil }
