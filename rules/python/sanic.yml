library: Sanic
packages: [sanic]

names:
  PassedRequest: sanic{,.request}.{Request,request}
  JsonResponse: sanic{,.response}.{json,text,raw}
  PageResponse: sanic{,.response}.html
  Redirect: sanic{,.response}.redirect

remedies:
  xss: Pass the value through `html.escape`, or answer with `json(…)`.
  path-traversal: Refuse the path unless `path.resolve().is_relative_to(folder)`, or serve the folder with `app.static`.

sources:
  - read: <PassedRequest>.json

parameters:
  - functionAnnotation: sanic.*.{<Verb>,websocket}
    name: /^(?!(request|req|_|ws)$)/
    exceptType: [<Converted>, <PassedRequest>]
    safeFor: <Text>

sinks:
  - weakness: xss
    call: sanic{,.response}.html
    operand: 0|body
  - weakness: path-traversal
    call: sanic{,.response}.{file,file_stream}
    operand: 0|location

models:
  - call: sanic{,.response}.{html,file,file_stream}
    sanitizes: all

routing:
  handler: { parameters: [sanic.Request] }
  middleware: { parameters: [sanic.Request], continues: by-nothing }
  parameters: [{ gives: path }]
  leadingVersion: { version: version, prefix: version_prefix, usualPrefix: /v }
  routers:
    - { name: sanic.App, call: "sanic{,.app}.Sanic", type: sanic.Sanic, root: true }
    - { name: sanic.App, call: "sanic{,.blueprints}.Blueprint", prefix: 1|url_prefix }
    - { name: sanic.App, call: "sanic{,.blueprints}.Blueprint.group", prefix: url_prefix, mounts: 0+ }
  routes:
    - {
        call: sanic.App.route,
        path: 0|uri,
        method: GET,
        methods: 1|methods,
        handlers: handler,
        decorates: true,
      }
    - { call: sanic.App.<AnyVerb>, path: 0|uri, handlers: handler, decorates: true }
    - {
        call: sanic.App.add_route,
        path: 1|uri,
        method: GET,
        methods: 2|methods,
        handlers: 0|handler,
        view: verbs,
      }
    - { call: sanic.App.websocket, path: 0|uri, kind: socket, handlers: handler, decorates: true }
    - { call: sanic.App.add_websocket_route, path: 1|uri, kind: socket, handlers: 0|handler }
  uses:
    - { call: sanic.App.blueprint, mounts: 0, path: url_prefix, replacesPrefix: true }
    - {
        call: "sanic.App.{on_request,middleware,register_middleware}",
        when: [{ on: 0, isFunction: true }, { matches: /^response$/, not: true }],
        guards: 0,
      }
    - {
        call: "sanic.App.{on_request,middleware}",
        when: [{ matches: /^response$/, not: true }],
        decorates: true,
      }
  views: [{ name: verbs, actions: [{ name: <AnyVerb> }] }]
  classes: [{ attribute: decorators, calling: { parameters: [sanic.Request], wraps: true } }]

guards:
  - { call: "sanic_jwt{,.decorators}.protected", grants: authenticated }
  - { call: "sanic_jwt{,.decorators}.scoped", grants: role, roles: 0 }

context:
  - { read: "sanic*Request.{token,credentials}", gives: credential }

examples:
  server.py: |
    import os
    from sanic import Request, Sanic, response
    app = Sanic('shop')
    @app.route('/page')
    async def page(request):
        os.system(request.json['run'])  # ! command-injection
        response.html(request.args.get('name'))  # ! xss
        return response.text(request.args.get('name'))  # ok
    async def download(req: Request):
        return await response.file(req.form.get('file'))  # ! path-traversal
  shop.py: |
    from sanic import Blueprint, Sanic, text
    app = Sanic('shop')
    notes = Blueprint('notes', url_prefix='/notes')
    @notes.on_request
    async def needs_token(request):
        if not request.token:
            return text('no', 401)
    @notes.put('/<id:int>')  # route PUT /api/notes/<id:int> authenticated
    async def change(request, id): pass
    @app.route('/about')  # route GET /about public
    async def about(request): pass
    app.blueprint(Blueprint.group(notes, url_prefix='/api'))
    pets = Blueprint('pets', url_prefix='/pets', version=2)
    toys = Blueprint('toys', url_prefix='/toys')
    @pets.get('/all')  # route GET /v2/zoo/pets/all public
    async def all_pets(request): pass
    @pets.get('/new', version='v2.5', version_prefix='/api/v')  # route GET /api/v2.5/zoo/pets/new public
    async def new_pets(request): pass
    @toys.get('/all')  # route GET /v1/zoo/toys/all public
    async def all_toys(request): pass
    app.blueprint(Blueprint.group(pets, toys, url_prefix='/zoo', version=1))
