library: SCS sessions
packages: [github.com/alexedwards/scs]

sinks:
  - weakness: trust-boundary
    call: github.com/alexedwards/scs*.Put
    operand: 1+

examples:
  main.go: |
    package main
    import (
      "net/http"
      "github.com/alexedwards/scs/v2"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      manager := scs.New()
      manager.Put(r.Context(), "role", in) // ! trust-boundary
      manager.Put(r.Context(), "role", "guest") // ok
    }
