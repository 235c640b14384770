library: aiohttp's server
packages: [aiohttp.web]

names:
  PassedRequest: [aiohttp.web*Request, aiohttp.web.View.request]
  JsonResponse: aiohttp.web.json_response
  PageResponse: aiohttp.web*.Response
  Redirect: aiohttp.web*.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect,PermanentRedirect}

remedies:
  xss: Pass the value through `html.escape`, or render it with `aiohttp_jinja2`.
  path-traversal: Refuse the path unless `path.resolve().is_relative_to(folder)`, or serve the folder with `web.static`.

sources:
  - read: [<PassedRequest>.match_info, "<PassedRequest>{,.rel_url}.query"]
    safeFor: <Text>
  - call: <PassedRequest>.{post,text,multipart}
    safeFor: <Text>
  - read: aiohttp.web.WebSocketResponse()[]
  - call: aiohttp.web.WebSocketResponse().receive{,_str,_json,_bytes}

sinks:
  - weakness: xss
    call: aiohttp.web*.Response
    when: [{ on: content_type|headers.Content-Type, matches: /html/i }]
    operand: text|body
  - weakness: path-traversal
    call: aiohttp.web.FileResponse
    operand: 0|path

models:
  - call: [aiohttp.web*.Response, aiohttp_jinja2.render_template]
    sanitizes: all

routing:
  name: aiohttp
  mentions: [aiohttp]
  keepsSlash: true
  handler: { parameters: [aiohttp.web.Request] }
  middleware: { parameters: [aiohttp.web.Request, next] }
  routers:
    - name: aiohttp.App
      call: aiohttp.web.Application
      type: aiohttp.web.Application
      guards: middlewares
      aliases: [router, middlewares]
      root: true
    - { name: aiohttp.Table, call: aiohttp.web.RouteTableDef }
  routes:
    - { call: aiohttp.App.add_get, path: 0|path, method: GET, handlers: 1|handler, view: verbs }
    - { call: aiohttp.App.add_post, path: 0|path, method: POST, handlers: 1|handler, view: verbs }
    - { call: aiohttp.App.add_put, path: 0|path, method: PUT, handlers: 1|handler, view: verbs }
    - { call: aiohttp.App.add_patch, path: 0|path, method: PATCH, handlers: 1|handler, view: verbs }
    - { call: aiohttp.App.add_delete, path: 0|path, method: DELETE, handlers: 1|handler, view: verbs }
    - { call: aiohttp.App.add_view, path: 0|path, handlers: 1|handler, view: verbs }
    - { call: aiohttp.App.add_route, path: 1|path, methods: 0|method, handlers: 2|handler, view: verbs }
    - {
        call: "aiohttp.web.{<AnyVerb>,view}",
        on: aiohttp.Table,
        path: 0|path,
        handlers: 1|handler,
        view: verbs,
      }
    - {
        call: aiohttp.web.route,
        on: aiohttp.Table,
        path: 1|path,
        methods: 0|method,
        handlers: 2|handler,
        view: verbs,
      }
    - {
        call: "aiohttp.Table.{<AnyVerb>,view}",
        path: 0|path,
        handlers: handler,
        view: verbs,
        decorates: true,
      }
    - {
        call: aiohttp.Table.route,
        path: 1|path,
        methods: 0|method,
        handlers: handler,
        view: verbs,
        decorates: true,
      }
  uses:
    - { call: aiohttp.App.add_routes, mounts: 0 }
    - { call: aiohttp.App.add_subapp, path: 0|prefix, mounts: 1|subapp }
    - { call: "aiohttp.App.{append,extend}", guards: 0 }
  views: [{ name: verbs, actions: [{ name: <AnyVerb> }] }]

guards:
  - { call: "aiohttp_security.{check_authorized,login_required}", grants: authenticated }
  - { call: "aiohttp_security.{check_permission,has_permission}", grants: role, roles: 1|permission }
  - {
      call:
        [aiohttp.web.normalize_path_middleware, aiohttp_session.session_middleware, aiohttp_jinja2.template],
      grants: nothing,
    }

context:
  - { call: aiohttp_security.authorized_userid, gives: user }
  - { of: aiohttp_session.get_session(), key: <UserKey>, gives: user }
  - {
      call: "{aiohttp_session.get_session(),aiohttp.web.Request}.get",
      when: [{ on: 0, matches: <UserKey> }],
      gives: user,
    }

refusals:
  - { name: /HTTP(Unauthorized|Forbidden)$/, denies: true }

examples:
  server.py: |
    import os
    from aiohttp import web
    async def page(request):
        name = request.match_info['name']
        os.system((await request.post())['run'])  # ! command-injection
        web.FileResponse(request.query['file'])  # ! path-traversal
        web.Response(text=name)  # ok
        web.Response(text=name, content_type='text/html')  # ! xss
        raise web.HTTPFound(request.rel_url.query.get('next'))  # ! open-redirect
    async def talk(incoming: web.Request):
        os.system(incoming.query['run'])  # ! command-injection
        socket = web.WebSocketResponse()
        async for message in socket:
            os.system(message.data)  # ! command-injection
  shop.py: |
    from aiohttp import web
    from aiohttp_security import check_permission
    @web.middleware
    async def needs_token(request, handler):
        if not request.headers.get('Authorization'):
            raise web.HTTPUnauthorized()
        return await handler(request)
    async def wipe(request):
        await check_permission(request, 'admin')
    routes = web.RouteTableDef()
    @routes.view('/notes')  # route PUT /api/notes authenticated
    class Notes(web.View):
        async def put(self): pass
    api = web.Application(middlewares=[needs_token])
    api.add_routes(routes)
    app = web.Application()
    app.router.add_post('/wipe', wipe)  # route POST /wipe role
    app.add_routes([web.get('/', lambda request: 1)])  # route GET / public
    app.add_subapp('/api', api)
