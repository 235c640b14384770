library: httprouter
packages: [github.com/julienschmidt/httprouter]

sources:
  - call: github.com/julienschmidt/httprouter.{Params,ParamsFromContext()}.ByName
    safeFor: <Text>

routing:
  nests: true
  keepsSlash: true
  handler:
    {
      parameters: [net/http.ResponseWriter, net/http.Request, github.com/julienschmidt/httprouter.Params],
      method: ServeHTTP,
    }
  routers:
    - {
        name: httprouter.Router,
        call: github.com/julienschmidt/httprouter.New,
        type: github.com/julienschmidt/httprouter.Router,
        root: true,
      }
  routes:
    - { call: "httprouter.Router.{GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS}", path: 0, handlers: 1 }
    - { call: "httprouter.Router.{Handle,Handler,HandlerFunc}", methods: 0, path: 1, handlers: 2 }
  wrappers:
    - { call: github.com/julienschmidt/httprouter.Handle, handler: 0 }

examples:
  main.go: |
    package main
    import (
      "net/http"
      "os"
      "github.com/julienschmidt/httprouter"
    )
    func show(w http.ResponseWriter, r *http.Request, params httprouter.Params) {
      os.Open(params.ByName("name")) // ! path-traversal
      os.Open(params.MatchedRoutePath()) // ok
    }
  shop/main.go: |
    package main
    import (
      "net/http"
      "github.com/julienschmidt/httprouter"
    )
    func start() {
      router := httprouter.New()
      router.GET("/notes/:id", func(w http.ResponseWriter, r *http.Request, _ httprouter.Params) {}) // route GET /notes/:id public
      router.Handler(http.MethodPut, "/notes/:id", signedIn(http.HandlerFunc(show))) // route PUT /notes/:id authenticated
    }
    func show(w http.ResponseWriter, r *http.Request) {}
    func signedIn(next http.Handler) http.Handler {
      return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
        if r.Header.Get("X-Api-Key") != "" { next.ServeHTTP(w, r); return }
        w.WriteHeader(http.StatusUnauthorized)
      })
    }
