library: chi
packages: [github.com/go-chi/chi, github.com/go-chi/render, github.com/go-chi/cors]

names:
  CorsOptions: github.com/go-chi/cors.Options

sources:
  - call: github.com/go-chi/chi.{URLParam,URLParamFromCtx}
    safeFor: <Text>

models:
  - call: github.com/go-chi/render.DecodeJSON
    writes: { into: 1, from: 0 }
    sanitizes: all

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
