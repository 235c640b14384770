library: httprouter
packages: [github.com/julienschmidt/httprouter]

sources:
  - call: github.com/julienschmidt/httprouter.{Params,ParamsFromContext()}.ByName
    safeFor: <Text>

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
