library: Starlette
packages: [starlette]

routing:
  keepsSlash: true
  handler: { parameters: [starlette.requests.Request] }
  middleware: { parameters: [starlette.requests.Request, next], method: dispatch }
  routers:
    - {
        name: starlette.App,
        call: starlette.applications.Starlette,
        mounts: 1|routes,
        guards: middleware,
        root: true,
      }
    - { name: starlette.App, call: starlette.routing.Router, mounts: 0|routes, guards: middleware }
  routes:
    - call: starlette.routing.Route
      on: starlette.App
      path: 0|path
      method: GET
      methods: methods
      guards: middleware
      handlers: 1|endpoint
      view: verbs
    - {
        call: starlette.routing.WebSocketRoute,
        on: starlette.App,
        path: 0|path,
        kind: socket,
        handlers: 1|endpoint,
        view: socket,
      }
    - call: "{starlette.App,fastapi.Router}.{route,add_route}"
      path: 0|path
      method: GET
      methods: methods
      handlers: 1|route|endpoint
      view: verbs
      decorates: true
    - call: "{starlette.App,fastapi.Router}.{websocket_route,add_websocket_route}"
      path: 0|path
      kind: socket
      handlers: 1|route
      view: socket
      decorates: true
  uses:
    - {
        call: starlette.routing.Mount,
        on: starlette.App,
        path: 0|path,
        mounts: 1|app|routes,
        guards: middleware,
      }
    - { call: starlette.App.mount, path: 0|path, mounts: 1|app }
    - { call: starlette.App.add_middleware, guards: 0 }
    - { call: starlette.App.middleware, decorates: true }
  views:
    - { name: verbs, actions: [{ name: <AnyVerb> }] }
    - { name: socket, actions: [{ name: on_receive }] }

guards:
  - { call: "{starlette,fastapi}.middleware.Middleware", attaches: 0 }
  - {
      call: starlette.authentication.requires,
      when: [{ on: 0.1, not: true }, { on: 0, matches: /^authenticated$/ }],
      grants: authenticated,
    }
  - { call: starlette.authentication.requires, grants: role, roles: 0 }
  - call:
      # It finds the user, and turns nobody away for having no credential.
      - starlette.middleware.authentication.AuthenticationMiddleware
      - "*.{ProxyHeaders,SentryAsgi,CorrelationId,SlowAPI,Prometheus,Brotli,RawContext,DBSession,CSRF,OpenTelemetry}Middleware"
    grants: nothing

examples:
  main.py: |
    from starlette.applications import Starlette
    from starlette.authentication import requires
    from starlette.endpoints import HTTPEndpoint
    from starlette.middleware import Middleware
    from starlette.middleware.cors import CORSMiddleware
    from starlette.routing import Mount, Route, WebSocketRoute
    def home(request): pass
    class Note(HTTPEndpoint):
        @requires('authenticated')
        def get(self, request): pass
        @requires(['authenticated', 'admin'])
        def delete(self, request): pass
    app = Starlette(middleware=[Middleware(CORSMiddleware)], routes=[
        Route('/', home),  # route GET / public
        WebSocketRoute('/live', home),  # route ANY /live public
        Mount('/notes', routes=[Route('/{id}', Note)]),  # route GET /notes/{id} authenticated, DELETE /notes/{id} role
    ])
