library: chi
packages: [github.com/go-chi/chi, github.com/go-chi/render, github.com/go-chi/cors]

names:
  CorsOptions: github.com/go-chi/cors.Options
  SendsBody: github.com/go-chi/render.{JSON,XML,PlainText,HTML}

sources:
  - call: github.com/go-chi/chi.URLParam
    when: [{ on: 1, matches: <StepName> }]
    safeFor: <Text>
    oneStep: true
  - call: github.com/go-chi/chi.{URLParam,URLParamFromCtx,RouteContext().URLParam}
    safeFor: <Text>

sinks:
  - weakness: xss
    call: github.com/go-chi/render.HTML
    operand: 2
    remedy: Escape the value with `html.EscapeString`, or answer with `render.JSON`.

models:
  - call: github.com/go-chi/render.Decode{JSON,XML,Form}
    writes: { into: 1, from: 0 }
    sanitizes: all
  - call: github.com/go-chi/render.{Bind,Decode}
    writes: { into: 1 }
    label: { on: 1, as: bound }
    sanitizes: all

routing:
  mentions: [github.com/go-chi/chi]
  nests: true
  handler: { parameters: [net/http.ResponseWriter, net/http.Request], method: ServeHTTP }
  middleware: { parameters: [net/http.ResponseWriter, net/http.Request], method: ServeHTTP, wraps: true }
  routers:
    - name: chi.Router
      call: github.com/go-chi/chi.{NewRouter,NewMux}
      type: github.com/go-chi/chi.{Router,Mux}
      order: before
      root: true
  routes:
    - { call: "chi.Router.{Get,Head,Post,Put,Patch,Delete,Options,Handle,HandleFunc}", path: 0, handlers: 1 }
    - { call: "chi.Router.{Method,MethodFunc}", methods: 0, path: 1, handlers: 2 }
  uses:
    - { call: chi.Router.Use, guards: 0+ }
    - { call: chi.Router.Mount, path: 0, mounts: 1 }
  groups:
    - { call: chi.Router.Route, path: 0, callback: 1 }
    - { call: chi.Router.Group, callback: 0 }
    - { call: chi.Router.With, guards: 0+ }

guards:
  - {
      call: [github.com/go-chi/jwtauth.Authenticator, "github.com/go-chi/chi*/middleware.BasicAuth"],
      grants: authenticated,
    }
  - call:
      - github.com/go-chi/chi*/middleware.{Logger,Recoverer,RequestID,RealIP,Timeout,Compress,Heartbeat,NoCache,StripSlashes,CleanPath,URLFormat,Throttle,ThrottleBacklog,AllowContentType,SetHeader,RedirectSlashes,GetHead,RequestSize,RequestLogger,WithValue}
      - github.com/go-chi/{cors.Handler,cors.New().Handler,jwtauth.Verifier,render.SetContentType,httplog.RequestLogger}
      - github.com/go-chi/httprate.{Limit,LimitAll,LimitByIP,LimitByRealIP}
    grants: nothing

context:
  - { call: github.com/go-chi/jwtauth.FromContext, gives: user }

examples:
  main.go: |
    package main
    import (
      "net/http"
      "os"
      "github.com/go-chi/chi/v5"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      os.Open(chi.URLParam(r, "name")) // ! path-traversal
      os.Open(chi.RouteContext(r.Context()).RoutePattern()) // ok
    }
  shop/main.go: |
    package main
    import (
      "net/http"
      "github.com/go-chi/chi/v5"
      "github.com/go-chi/chi/v5/middleware"
    )
    type server struct { router chi.Router }
    func (s *server) routes() {
      s.router.Get("/open", show) // route GET /open public
      s.router.Route("/notes", func(r chi.Router) {
        r.Use(signedIn)
        r.Get("/{id}", show) // route GET /notes/{id} authenticated
        r.With(staff).Delete("/{id}", show) // route DELETE /notes/{id} role
      })
      s.router.Mount("/more", more())
    }
    func more() http.Handler {
      r := chi.NewRouter()
      r.Method(http.MethodPost, "/x", signedIn(http.HandlerFunc(show))) // route POST /more/x authenticated
      return r
    }
    func start() {
      s := &server{router: chi.NewRouter()}
      s.router.Use(middleware.Logger)
      s.routes()
    }
    func show(w http.ResponseWriter, r *http.Request) {}
    func signedIn(next http.Handler) http.Handler {
      return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
        if _, err := check(r.Header.Get("Authorization")); err != nil && r.Method != http.MethodOptions {
          http.Error(w, "no", http.StatusUnauthorized)
          return
        }
        next.ServeHTTP(w, r)
      })
    }
    func staff(next http.Handler) http.Handler {
      return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
        if r.Context().Value("user").(*User).Role == "staff" {
          next.ServeHTTP(w, r)
        }
      })
    }
