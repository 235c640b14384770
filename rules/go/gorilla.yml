library: Gorilla
packages: [github.com/gorilla]

remedies:
  literal-key: Read the key from the environment. `securecookie.GenerateRandomKey(32)` makes one.
  insecure-cookie: "Set `Secure: true` in the options."

sources:
  - call: github.com/gorilla/mux.Vars
    safeFor: <Text>

sinks:
  - weakness: trust-boundary
    assign: ["github.com/gorilla/sessions*.Values[]", "?session.Values[]"]
  - weakness: weak-randomness
    assign: github.com/gorilla/sessions*.Values[]

misuses:
  - rule: insecure-cookie
    call: github.com/gorilla/sessions.Options
    when: [{ on: Secure, off: true }, { on: MaxAge, matches: <Negative>, not: true }]
  - rule: insecure-cookie
    call: github.com/gorilla/csrf.Secure
    when: [{ on: 0, is: false }]
  - rule: literal-key
    call:
      - github.com/gorilla/{sessions.NewCookieStore,securecookie.New,csrf.Protect}
      - github.com/gin-contrib/sessions/{cookie,memstore}.NewStore
    when: [{ on: 0, matches: <Literal> }]

models:
  - call: github.com/gorilla/schema*.Decode
    writes: { into: 0, from: 1 }
    sanitizes: all

channels:
  - { name: session, holder: github.com/gorilla/sessions*.Values }

fixes:
  insecure-cookie:
    - { title: Set the Secure flag, set: Secure, to: "true", callee: /Options$/ }
    - { title: Set the Secure flag, set: 0, to: "true", callee: /\.Secure$/ }

routing:
  name: Gorilla
  mentions: [github.com/gorilla/mux]
  nests: true
  keepsSlash: true
  handler: { parameters: &request [net/http.ResponseWriter, net/http.Request], method: ServeHTTP }
  middleware: { parameters: *request, method: [Middleware, ServeHTTP], wraps: true }
  routers:
    - {
        name: mux.Router,
        call: github.com/gorilla/mux.NewRouter,
        type: github.com/gorilla/mux.Router,
        root: true,
      }
    - { name: mux.Route }
  routes:
    - { call: "mux.Router.{Handle,HandleFunc}", path: 0, handlers: 1, gives: mux.Route }
    - { call: "mux.Route.{Handler,HandlerFunc}", handlers: 0 }
  uses:
    - { call: mux.Router.Use, guards: 0+ }
  groups:
    - { call: "mux.Router.{Path,PathPrefix}", path: 0, gives: mux.Route }
    - { call: mux.Router.Methods, methods: 0+, gives: mux.Route }
    - { call: "mux.Router.{NewRoute,Name,Host,Schemes,Headers,Queries,MatcherFunc}", gives: mux.Route }
    - { call: "mux.Router.{StrictSlash,SkipClean,UseEncodedPath}", amends: true }
    - { call: "mux.Route.{Path,PathPrefix}", path: 0, amends: true }
    - { call: mux.Route.Methods, methods: 0+, amends: true }
    - { call: "mux.Route.{Name,Host,Schemes,Headers,HeadersRegexp,Queries,MatcherFunc}", amends: true }
    - { call: mux.Route.Subrouter, gives: mux.Router }
  wrappers:
    - { call: github.com/gorilla/mux.MiddlewareFunc, handler: 0 }

guards:
  - call:
      - github.com/gorilla/handlers.{CORS,LoggingHandler,CombinedLoggingHandler,CompressHandler,RecoveryHandler,ProxyHeaders}
      - github.com/gorilla/{mux.CORSMethodMiddleware,csrf.Protect}
    grants: nothing

context:
  - { of: ["github.com/gorilla/sessions*.Values", "?session.Values"], key: <UserKey>, gives: user }

examples:
  login/main.go: |
    package main
    import (
      "net/http"
      "github.com/gorilla/sessions"
    )
    var store = sessions.NewCookieStore(nil)
    var open = sessions.NewCookieStore([]byte("change me")) // ! literal-key
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      session, _ := store.Get(r, "s")
      session.Values["user"] = in // ! trust-boundary
      session.Values["role"] = "guest" // ok
    }
  main.go: |
    package main
    import (
      "net/http"
      "os"
      "github.com/gorilla/mux"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      os.Open(mux.Vars(r)["name"]) // ! path-traversal
      os.Open(mux.CurrentRoute(r).GetName()) // ok
    }
  shop/main.go: |
    package main
    import (
      "net/http"
      "github.com/gorilla/mux"
    )
    func start() {
      r := mux.NewRouter()
      r.HandleFunc("/notes", show).Methods("GET", http.MethodPost) // route GET /notes public, POST /notes public
      r.PathPrefix("/files/").Handler(signedIn(http.HandlerFunc(show))) // route ANY /files/ authenticated
      api := r.PathPrefix("/api").Subrouter()
      api.Path("/{id}").Methods("PUT").HandlerFunc(show) // route PUT /api/{id} authenticated
      api.Use(signedIn)
    }
    func show(w http.ResponseWriter, r *http.Request) {}
    func signedIn(next http.Handler) http.Handler {
      return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
        if r.Header.Get("X-Api-Key") != "" { next.ServeHTTP(w, r); return }
        w.WriteHeader(http.StatusUnauthorized)
      })
    }
