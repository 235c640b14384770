library: net/http
packages: [net/http]

names:
  # Frameworks add the ways in which they hand these out.
  Request: net/http.Request
  Response: net/http.ResponseWriter
  SetsHeader: <Response>.Header().{Set,Add}
  # Unlike parsed JSON, text cannot be a query operator.
  Text: [nosql-operator]
  # A content type that a browser may run script from, or one that is not known.
  ActiveContent: /html|svg|\bxml|^…$/i
  # The age of a cookie that is being deleted, and so holds nothing to protect.
  Negative: /^-\d/
  CorsOptions: github.com/rs/cors.Options
  # A route's variable is one step of the path, unless it is a wildcard. Only its name hints at which.
  StepName: /^(?!.*(path|[*+…])|(any|all|rest|file|dir|key|url|action)$)/i
  SessionCookie: /^(?!.*[cx]srf).*(session|token|auth|jwt|sid$)/i
  SendsBody: ["<Response>.{Write,WriteString}", response-encoder.Encode, net/http.Error]

remedies:
  xss: Escape the value with `html.EscapeString`, or render an `html/template`. If it is no page, set its `Content-Type`.
  open-redirect: Parse it with `url.Parse`, and redirect only if its host is empty or on a list, and it has no backslash.
  path-traversal: Check the name with `filepath.IsLocal`, or serve it with `http.ServeFileFS` from an `os.Root`.
  insecure-cookie: "Set `Secure: true` in the `http.Cookie`."
  script-readable-cookie: "Set `HttpOnly: true` in the `http.Cookie`."
  stack-trace-exposure: Write `debug.Stack()` to the log, and answer with `http.StatusText`.
  cors-credentials: Name the origins in `AllowedOrigins`, or compare the `Origin` header with a list before you send it back.

sources:
  - read: <Request>.Body
  - read:
      - <Request>.{Form,PostForm,MultipartForm}
      - <Request>.URL.Fragment
    safeFor: <Text>
  # The server lets no line break into these.
  - read: ["<Request>.{Header,Trailer}", <Request>.URL.RawQuery]
    safeFor: [<Text>, log-injection, header-injection]
  # Sending a visitor to the path that they asked for keeps them on the site.
  - read: <Request>.URL.{Path,RawPath}
    safeFor: [<Text>, open-redirect]
  - read: <Request>.RequestURI
    safeFor: [<Text>, open-redirect, ssrf, log-injection]
  - call: <Request>.URL.{String,RequestURI,EscapedPath}
    safeFor: [<Text>, open-redirect, ssrf, log-injection]
  - call:
      - <Request>.URL.Query
      - <Request>.{FormValue,PostFormValue,PathValue,MultipartReader}
      - <Request>.BasicAuth
    safeFor: <Text>
  - call: <Request>.{Cookie,Cookies,CookiesNamed,UserAgent}
    safeFor: [<Text>, log-injection, header-injection]
  # Going back to where the visitor came from lends nobody the site's name.
  - call: <Request>.Referer
    safeFor: [<Text>, log-injection, header-injection, open-redirect]
  - kind: trace
    call: runtime/debug.Stack

sinks:
  # Raw output is a page, unless the response was given another type.
  - weakness: xss
    call: <Response>.{Write,WriteString}
    when: [{ on: this, labelled: not-html, not: true }]
    operand: 0
  - weakness: xss
    call: <WritesTo>
    when: [{ on: 0, named: <Response> }, { on: 0, labelled: not-html, not: true }]
    operand: 1+
  - weakness: secret-in-response
    call: <SendsBody>
    operand: 0+
  - weakness: stack-trace-exposure
    call: <SendsBody>
    operand: 0+
  - weakness: stack-trace-exposure
    call: <WritesTo>
    when: [{ on: 0, named: <Response> }]
    operand: 1+
  - weakness: secret-in-response
    call: <WritesTo>
    when: [{ on: 0, named: <Response> }]
    operand: 1+
  - weakness: open-redirect
    call: net/http.Redirect
    operand: 2
  - weakness: open-redirect
    call: <SetsHeader>
    when: [{ on: 0, matches: /^location$/i }]
    operand: 1
  - weakness: path-traversal
    call: net/http.Dir
    operand: 0
  - weakness: path-traversal
    call: net/http.ServeFile
    # It refuses a request whose own path holds `..`. Without a folder before it, that path still names any file.
    when: [{ on: 2, named: below-url-path, not: true }]
    operand: 2
  - weakness: weak-randomness
    call: net/http.Cookie
    operand: Value

models:
  - call: <Binds>
    writes: { into: 0 }
    label: { on: 0, as: bound }
    sanitizes: all
  - call: runtime.Stack
    writes: { into: 0, kind: trace }
  # The path starts with a slash, so cleaning it removes every `..`.
  - call: "{path,path/filepath}.Clean"
    when: [{ on: 0, named: <Request>.URL.Path }]
    sanitizes: [path-traversal]
  - call: "{path,path/filepath}.Join"
    when: [{ on: 1, named: <Request>.URL.Path }, { on: 2, not: true }]
    type: below-url-path
  - call: net/http.{DetectContentType,StatusText}
    sanitizes: all
  - call: encoding/{json,xml}.NewEncoder
    when: [{ on: 0, named: <Response> }]
    type: response-encoder
  - call: <SetsHeader>
    when: [{ on: 0, matches: /^content-type$/i }, { on: 1, matches: <ActiveContent>, not: true }]
    label: { on: this, as: not-html }
  - call: <SetsHeader>
    when: [{ on: 0, matches: /^content-type$/i }, { on: 1, matches: <ActiveContent> }]
    label: { on: this, as: may-be-html }
  # Any origin is allowed by a wildcard, or by sending back whichever asks. Either header of the two may come first.
  - call: <SetsHeader>
    when:
      - &origin { on: 0, matches: /^access-control-allow-origin$/i }
      - { on: 1, is: "*" }
    label: { on: this, as: wildcard }
  - call: <SetsHeader>
    when: [*origin, { on: 1, unchecked: true }]
    label: { on: this, as: any-origin }
  - call: <SetsHeader>
    when:
      - &credentials { on: 0, matches: /^access-control-allow-credentials$/i }
      - { on: 1, is: "true" }
    label: { on: this, as: with-credentials }

misuses:
  - rule: cors-credentials
    call: <SetsHeader>
    when: [*credentials, { on: 1, is: "true" }, { on: this, labelled: any-origin }]
  - rule: cors-credentials
    call: <SetsHeader>
    when: [*credentials, { on: 1, is: "true" }, { on: this, labelled: wildcard }]
    severity: low
    note: &refused Browsers refuse credentials together with `*`, so this fails until someone sends the origin back instead.
  - rule: cors-credentials
    call: <SetsHeader>
    when: [*origin, { on: 1, is: "*" }, { on: this, labelled: with-credentials }]
    severity: low
    note: *refused
  - rule: cors-credentials
    call: <SetsHeader>
    when: [*origin, { on: 1, unchecked: true }, { on: this, labelled: with-credentials }]
  - rule: cors-credentials
    call: <CorsOptions>
    when:
      - { on: AllowCredentials, is: true }
      - { on: AllowedOrigins|AllowOrigins, matches: '/(^| )https?:\/\/\*( |$)/' }
  - rule: cors-credentials
    call: <CorsOptions>
    when: [{ on: AllowCredentials, is: true }, { on: AllowedOrigins|AllowOrigins, matches: '/(^| )\*( |$)/' }]
    severity: low
    note: *refused
  - rule: cors-credentials
    call: <CorsOptions>
    when: [{ on: AllowCredentials, is: true }, { on: AllowAllOrigins, is: true }]
    severity: low
    note: *refused
  - rule: cors-credentials
    call: <CorsOptions>
    when: [{ on: AllowCredentials, is: true }, { on: AllowOriginFunc|AllowOriginsFunc, acceptsAll: /^/ }]
  - rule: insecure-cookie
    call: net/http.SetCookie
    when:
      - { on: 1.Secure, off: true }
      - &kept { on: 1.MaxAge, matches: <Negative>, not: true }
      - &filled { on: 1.Value, matches: /./ }
  - rule: script-readable-cookie
    call: net/http.SetCookie
    when: [{ on: 1.HttpOnly, off: true }, { on: 1.Name, matches: <SessionCookie> }, *kept, *filled]

fixes:
  insecure-cookie: { title: Set the Secure flag, set: 1.Secure, to: "true" }
  script-readable-cookie: { title: Set the HttpOnly flag, set: 1.HttpOnly, to: "true" }

routing:
  nests: true
  keepsSlash: true
  handler: { parameters: &request [net/http.ResponseWriter, net/http.Request], method: ServeHTTP }
  middleware: { parameters: *request, method: ServeHTTP, wraps: true }
  routers:
    - { name: http.Mux, call: "net/http.{NewServeMux,ServeMux}", type: net/http.ServeMux, root: true }
    - { name: http.Default, type: net/http.DefaultServeMux, shared: true, root: true }
    - { name: http.Served, root: true }
  routes:
    - { call: "http.{Mux,Default}.{Handle,HandleFunc}", path: 0, handlers: 1 }
    - { call: "net/http.{Handle,HandleFunc}", on: http.Default, path: 0, handlers: 1 }
  uses:
    - { call: "net/http.{ListenAndServe,Serve,ServeTLS}", on: http.Served, mounts: 1 }
    - { call: net/http.ListenAndServeTLS, on: http.Served, mounts: 3 }
    - { call: net/http.Server, on: http.Served, mounts: Handler }
  wrappers:
    - { call: "net/http.{HandlerFunc,Handler}", handler: 0 }
    - { call: net/http.StripPrefix, strips: 0, handler: 1 }
    - { call: "github.com/justinas/alice*.{Then,ThenFunc}", guards: this, handler: 0 }

guards:
  - { call: github.com/justinas/alice.New, attaches: 0+ }
  - { call: "github.com/justinas/alice*.{Append,Extend}", attaches: this|0+ }
  - { call: "github.com/auth0/go-jwt-middleware*.CheckJWT", grants: authenticated }
  - call:
      - net/http.{HandlerFunc,StripPrefix,TimeoutHandler,MaxBytesHandler,AllowQuerySemicolons,NewCrossOriginProtection().Handler}
      - net/http.{FileServer,FileServerFS,RedirectHandler,NotFoundHandler}
      - net/http/pprof.{Index,Cmdline,Profile,Symbol,Trace,Handler}
      - github.com/{rs/cors*.Handler,justinas/nosurf.New,NYTimes/gziphandler.GzipHandler,unrolled/secure*.Handler}
      - github.com/prometheus/client_golang/prometheus/promhttp.{Handler,HandlerFor,InstrumentHandlerCounter,InstrumentHandlerDuration}
      - go.opentelemetry.io/contrib/*/otelhttp.{NewHandler,NewMiddleware,WithRouteTag}
      - golang.org/x/net/http2/h2c.NewHandler
    grants: nothing

context:
  - { read: "<Request>.{URL.Path,RequestURI}", gives: path }
  - { call: <Request>.BasicAuth, gives: credential }

examples:
  requests/main.go: |
    package main
    import (
      "bufio"
      "fmt"
      "net/http"
      "os"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      os.Open(r.URL.Query().Get("a")) // ! path-traversal
      os.Open(r.URL.Query()["a"][0]) // ! path-traversal
      os.Open(r.PostFormValue("a")) // ! path-traversal
      os.Open(r.Form.Get("a")) // ! path-traversal
      os.Open(r.PathValue("a")) // ! path-traversal
      os.Open(r.Header.Get("a")) // ! path-traversal
      cookie, _ := r.Cookie("a")
      os.Open(cookie.Value) // ! path-traversal
      _, header, _ := r.FormFile("a")
      fmt.Fprint(w, header.Filename) // ! xss
      scanner := bufio.NewScanner(r.Body)
      os.Open(scanner.Text()) // ! path-traversal
      os.Open(r.Method + r.RemoteAddr) // ok
      os.Open(r.Context().Value("user").(string)) // ok
    }
  responses/main.go: |
    package main
    import (
      "encoding/json"
      "fmt"
      "io"
      "net/http"
      "os"
      "path/filepath"
      "runtime/debug"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      w.Write([]byte(in)) // ! xss
      fmt.Fprintf(w, "<b>%s</b>", in) // ! xss
      io.WriteString(w, in) // ! xss
      fmt.Fprint(os.Stdout, in)
      http.Error(w, in, 400)
      json.NewEncoder(w).Encode(in)
      data, _ := json.Marshal(in)
      w.Write(data) // ok
      http.ServeFile(w, r, in) // ! path-traversal
      http.Redirect(w, r, in, 302) // ! open-redirect
      w.Header().Set("Location", in) // ! open-redirect
      http.ServeFile(w, r, filepath.Join("static", r.URL.Path)) // ok
      http.ServeFile(w, r, r.URL.Path) // ! path-traversal
      http.Error(w, string(debug.Stack()), 500) // ! stack-trace-exposure
      w.Header().Set("X-Echo", in) // ok
      http.Redirect(w, r, "/search?q="+in, 302) // ok
      http.Redirect(w, r, "https://"+r.Host+r.URL.RequestURI(), 301) // ok
    }
  types/main.go: |
    package main
    import (
      "fmt"
      "io"
      "net/http"
    )
    func text(w http.ResponseWriter, r *http.Request) {
      w.Header().Set("Content-Type", "text/plain")
      fmt.Fprint(w, r.FormValue("q")) // ok
      w.Write([]byte(r.FormValue("q")))
    }
    func page(w http.ResponseWriter, r *http.Request) {
      w.Header().Set("Content-Type", "text/html; charset=utf-8")
      send(w, r.FormValue("q")) // ok
    }
    func send(out io.Writer, s string) { fmt.Fprint(out, s) } // ! xss
  cookies/main.go: |
    package main
    import (
      "net/http"
    )
    func set(w http.ResponseWriter, secure bool) {
      http.SetCookie(w, &http.Cookie{Name: "a", Value: "b"}) // ! insecure-cookie
      http.SetCookie(w, &http.Cookie{Name: "a", Secure: true}) // ok
      http.SetCookie(w, &http.Cookie{Name: "a", Secure: secure}) // ok
      http.SetCookie(w, &http.Cookie{Name: "a", MaxAge: -1}) // ok
      http.SetCookie(w, &http.Cookie{Name: "session", Value: ""}) // ok
      http.SetCookie(w, &http.Cookie{Name: "session", Value: "b", Secure: true}) // ! script-readable-cookie
      http.SetCookie(w, &http.Cookie{Name: "csrf_token", Value: "b", Secure: true}) // ok
      later := http.Cookie{Name: "a"}
      later.Secure = true
      http.SetCookie(w, &later) // ok
    }
  origins/main.go: |
    package main
    import (
      "net/http"
      "github.com/rs/cors"
    )
    func open(w http.ResponseWriter) {
      cors.New(cors.Options{AllowedOrigins: []string{"*"}, AllowCredentials: true}) // ! cors-credentials
      cors.New(cors.Options{AllowedOrigins: []string{"*"}}) // ok
      cors.New(cors.Options{AllowedOrigins: []string{"https://*.example.com"}, AllowCredentials: true}) // ok
      w.Header().Set("Access-Control-Allow-Origin", "*") // ok
      w.Header().Set("Access-Control-Allow-Credentials", "true") // ! cors-credentials
    }
    func mirrored(w http.ResponseWriter, r *http.Request) {
      cors.New(cors.Options{AllowOriginFunc: func(string) bool { return true }, AllowCredentials: true}) // ! cors-credentials
      w.Header().Set("Access-Control-Allow-Credentials", "true") // ok
      origin := r.Header.Get("Origin")
      if origin == "https://example.com" { w.Header().Set("Access-Control-Allow-Origin", origin) } // ok
      w.Header().Set("Access-Control-Allow-Origin", origin) // ! cors-credentials
    }
    func closed(w http.ResponseWriter) {
      w.Header().Set("Access-Control-Allow-Origin", "https://example.com") // ok
      w.Header().Set("Access-Control-Allow-Credentials", "true") // ok
    }
  shop/main.go: |
    package main
    import (
      "context"
      "net/http"
      "example.com/gate"
      "github.com/justinas/alice"
      "github.com/rs/cors"
    )
    type key int
    const userKey key = iota
    type files struct{}
    func (files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
      if _, _, ok := r.BasicAuth(); !ok { w.WriteHeader(401); return }
    }
    func start() {
      api, site, other := http.NewServeMux(), http.NewServeMux(), http.NewServeMux()
      api.HandleFunc("GET /notes/{id}", show) // route GET /api/notes/{id} authenticated
      other.HandleFunc("/other/a", show) // route ANY /other/a unknown
      site.Handle("/api/", http.StripPrefix("/api", cors.Default().Handler(signedIn(api))))
      site.Handle("/other/", gate.Wrap(other))
      site.HandleFunc("/", show) // route ANY / public
      site.Handle("POST /a", logged(signedIn(http.HandlerFunc(show)))) // route POST /a authenticated
      site.Handle("GET /b", alice.New(logged).Append(signedIn).ThenFunc(show)) // route GET /b authenticated
      site.Handle("GET /c", gate.Wrap(http.HandlerFunc(show))) // route GET /c unknown
      site.Handle("GET /files/", files{}) // route GET /files/ authenticated
      site.HandleFunc("GET /me", me) // route GET /me authenticated
      http.ListenAndServe(":80", logged(site))
    }
    func inside() {
      mux := http.NewServeMux()
      mux.HandleFunc("/health", show) // route ANY /health public
      mux.HandleFunc("/jobs", show) // route ANY /jobs authenticated
      server := &http.Server{Handler: logged(signedIn(mux))}
      server.ListenAndServe()
    }
    func init() { http.HandleFunc("/plain", show) } // route ANY /plain public
    func show(w http.ResponseWriter, r *http.Request) {}
    func me(w http.ResponseWriter, r *http.Request) {
      if _, ok := r.Context().Value(userKey).(string); !ok { http.Error(w, "", http.StatusForbidden) }
    }
    func logged(next http.Handler) http.Handler {
      return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
    }
    func signedIn(next http.Handler) http.Handler {
      return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
        cookie, err := r.Cookie("session")
        if err != nil && r.URL.Path != "/health" {
          http.Redirect(w, r, "/login", http.StatusFound)
          return
        }
        next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), userKey, cookie.Value)))
      })
    }
