library: SCS sessions
packages: [github.com/alexedwards/scs]

sinks:
  - weakness: trust-boundary
    call: github.com/alexedwards/scs*.Put
    operand: 1+

channels:
  - { name: session, call: github.com/alexedwards/scs*.Put, key: 1, sends: 2 }
  - name: session
    call: github.com/alexedwards/scs*.{Get,GetString,GetBytes,Pop,PopString,PopBytes}
    key: 1
    receives: result

guards:
  - { call: github.com/alexedwards/scs*.LoadAndSave, grants: nothing }

context:
  - call: github.com/alexedwards/scs*.{Get,GetString,GetInt,GetInt64,GetBool,Exists}
    when: [{ on: 1, matches: <UserKey> }]
    gives: user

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
