library: chi
packages: [github.com/go-chi/chi, github.com/go-chi/render, github.com/go-chi/cors]

names:
  CorsOptions: github.com/go-chi/cors.Options

sources:
  - call: github.com/go-chi/chi.{URLParam,URLParamFromCtx}
    safeFor: <Text>

behaviours:
  - call: github.com/go-chi/render.DecodeJSON
    writes: { into: 1, from: 0 }
    sanitizes: all
