library: Litestar
packages: [litestar]

names:
  LitestarRoute: litestar{,.handlers}.{<Verb>,route,websocket_listener}
  PassedRequest: litestar*.{Request,WebSocket}
  Redirect: litestar.response.Redirect

remedies:
  xss: Return a `Template`, or pass the value through `html.escape`.
  path-traversal: Refuse the path unless `path.resolve().is_relative_to(folder)`, or use `create_static_files_router`.

parameters:
  - { functionAnnotation: <LitestarRoute>, name: /^(data|body|query|headers|cookies)$/, safeFor: <Declared> }
  # Any other type may be a dependency, which is given by its name.
  - functionAnnotation: <LitestarRoute>
    type: "?{str,list}"
    safeFor: <Declared>
    stepWhen: ["{…:str}"]

sinks:
  - weakness: xss
    returnedBy: { functionAnnotation: <LitestarRoute> }
    unless: /^(?![\s\S]*html)/i
    shallow: true
  - weakness: path-traversal
    call: litestar.response.File
    operand: 0|path

models:
  - call: litestar.response.Template
    sanitizes: all

routing:
  middleware: { parameters: [litestar.Request], continues: by-return }
  # Its middleware for signing in exempts routes by patterns and options.
  unreadGuards:
    [JWTAuth, JWTCookieAuth, OAuth2PasswordBearerAuth, SessionAuth, AbstractAuthenticationMiddleware]
  parameters:
    - { type: "?{Request,WebSocket,State}", gives: nothing }
    - { gives: path }
    - { type: "?{str,int,float,bool}", gives: query }
  routers:
    - {
        name: litestar.Router,
        call: "litestar{,.app}.Litestar",
        prefix: path,
        mounts: 0|route_handlers,
        guards: guards,
        root: true,
      }
    - {
        name: litestar.Router,
        call: "litestar{,.router}.Router",
        prefix: 0|path,
        mounts: route_handlers,
        guards: guards,
      }
    - { name: litestar.Handler, ofHandler: true, prefix: path }
  routes:
    - call: litestar{,.handlers}.{<Verb>,head,route}
      on: litestar.Handler
      path: 0|path
      methods: http_method
      guards: guards
      handlers: fn
      decorates: true
    - call: litestar{,.handlers}.{websocket,websocket_listener}
      on: litestar.Handler
      path: 0|path
      kind: socket
      guards: guards
      handlers: fn
      decorates: true
  uses:
    - { call: litestar.Router.register, mounts: 0 }
  classes: [{ base: "litestar*.Controller", attribute: guards }]

examples:
  server.py: |
    import os
    from litestar import MediaType, get, post
    @get('/page', media_type=MediaType.HTML)
    async def page(name: str, count: int, store: Store) -> str:
        os.system(f'{count} {store}')  # ok
        return name  # ! xss
    @post('/run')
    async def run(data: dict) -> str:
        os.system(data['run'])  # ! command-injection
        return data['run']  # ok
  shop.py: |
    from litestar import Controller, Litestar, Router, delete, get
    from litestar.exceptions import NotAuthorizedException
    def member(connection, handler):
        if not connection.user:
            raise NotAuthorizedException()
    class Notes(Controller):
        path = '/notes'
        guards = [member]
        @delete('/{id:int}')  # route DELETE /v1/notes/{id:int} authenticated
        async def remove(self, id: int) -> None: pass
    @get('/about')  # route GET /about public
    async def about() -> str: pass
    app = Litestar([about, Router('/v1', route_handlers=[Notes])])
