library: Gorilla
packages:
  [
    github.com/gorilla/mux,
    github.com/gorilla/websocket,
    github.com/gorilla/sessions,
    github.com/gorilla/schema,
  ]

sources:
  - call: github.com/gorilla/mux.Vars
    safeFor: <Text>
  - call: github.com/gorilla/websocket.Conn.ReadMessage

sinks:
  - weakness: trust-boundary
    assign: ["github.com/gorilla/sessions*.Values[]", "?session.Values[]"]
  - weakness: weak-randomness
    assign: github.com/gorilla/sessions*.Values[]

misuses:
  - rule: insecure-cookie
    call: github.com/gorilla/sessions.Options
    when: [{ on: Secure, off: true }, { on: MaxAge, matches: <Negative>, not: true }]

models:
  - call: github.com/gorilla/websocket.Conn.ReadJSON
    writes: { into: 0 }
    sanitizes: all
  - call: github.com/gorilla/schema*.Decode
    writes: { into: 0, from: 1 }
    sanitizes: all

channels:
  - { name: session, holder: github.com/gorilla/sessions*.Values }

examples:
  login/main.go: |
    package main
    import (
      "net/http"
      "github.com/gorilla/sessions"
    )
    var store = sessions.NewCookieStore(nil)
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
