library: Pyramid and WebOb
packages: [pyramid, webob]

names:
  PassedRequest: "{pyramid.request,webob}.Request{,()}"
  Configurator: "{pyramid.config.Configurator{,()},pyramid.App,?config}"
  PageResponse: "{pyramid.response,webob}.Response"
  Redirect: "{pyramid.httpexceptions,webob.exc}.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect}"

remedies:
  xss: Return the values to a renderer, or pass them through `html.escape`.
  path-traversal: Refuse the path unless `path.resolve().is_relative_to(folder)`, or serve the folder with `add_static_view`.

sources:
  - read: ["<PassedRequest>.{params,matchdict}", "?.request.{params,matchdict}"]
    safeFor: <Text>
  - read: "{<PassedRequest>,?.request}.json_body"

parameters:
  - { name: /^request$/, position: 1, previous: /^context$/, gives: pyramid.request.Request }

sinks:
  - weakness: xss
    call: "{pyramid.response,webob}.Response"
    when: [{ on: content_type, matches: <OtherThanHtml>, not: true }]
    operand: 0|body|text
  - weakness: path-traversal
    call: pyramid.response.FileResponse
    operand: 0|path

misuses:
  - rule: csrf-disabled
    call: pyramid.*.set_default_csrf_options
    when: [{ on: require_csrf, is: false }]
    remedy: Set `require_csrf=True`, and send `get_csrf_token()` with each form.
  - rule: literal-key
    call: pyramid.*.{SignedCookieSessionFactory,AuthTktCookieHelper,AuthTktAuthenticationPolicy}
    when: [{ on: 0|secret, matches: <Literal> }, { on: 0|secret, matches: /…/, not: true }]

routing:
  name: Pyramid
  mentions: [pyramid, includeme]
  unreadGuards: [set_default_permission, default_permission, view_defaults]
  keepsSlash: true
  handler: { parameters: [pyramid.request.Request] }
  routers:
    - { name: pyramid.App, shared: true, root: true }
    - { name: pyramid.Route, ofHandler: true }
  routes:
    - call: pyramid.view.view_config
      when: [{ on: route_name }]
      on: pyramid.Route
      key: route_name
      methods: request_method
      handlers: view
      decorates: true
    - call: <Configurator>.add_view
      when: [{ on: route_name }]
      on: pyramid.Route
      key: route_name
      methods: request_method
      handlers: 0|view
  groups:
    - call: pyramid.config.Configurator
      when: [{ on: route_prefix }]
      on: pyramid.App
      path: route_prefix
      amends: true
      replacesPrefix: true
    - {
        call: <Configurator>.include,
        on: pyramid.App,
        path: 1|route_prefix,
        callback: 0|callable,
        exported: includeme,
      }
    - { call: <Configurator>.route_prefix_context, on: pyramid.App, path: 0|route_prefix, endedBy: __exit__ }
  uses:
    - { call: <Configurator>.add_route, on: pyramid.App, key: 0|name, path: 1|pattern }

guards:
  - call: [pyramid.view.view_config, <Configurator>.add_view]
    when: [{ on: permission, matches: /NO_PERMISSION_REQUIRED/i }]
    grants: public
  # An access list often gives these to everyone.
  - call: [pyramid.view.view_config, <Configurator>.add_view]
    when: [{ on: permission, matches: /^(view|read|public)$/ }]
    grants: unknown
  - call: [pyramid.view.view_config, <Configurator>.add_view]
    when: [{ on: permission, matches: /admin|manage|moderat|super/i }]
    grants: role
    roles: permission
  # Any other may be given to all who are signed in.
  - call: [pyramid.view.view_config, <Configurator>.add_view]
    when: [{ on: permission }]
    grants: authenticated

context:
  - { read: "pyramid.request.Request.{authenticated_userid,identity,is_authenticated}", gives: user }

examples:
  views.py: |
    import os
    from pyramid.httpexceptions import HTTPFound
    from pyramid.response import Response
    def page(request):
        os.system(request.json_body['run'])  # ! command-injection
        Response(request.matchdict['name'])  # ! xss
        Response(request.matchdict['name'], content_type='text/plain')  # ok
        return HTTPFound(location=request.params['next'])  # ! open-redirect
  shop/routes.py: |
    def includeme(config):
        config.add_route('note', '/notes/{id}')
  shop/__init__.py: |
    from pyramid.config import Configurator
    def main(settings):
        with Configurator(settings=settings) as config:
            config.include('pyramid_jinja2')
            config.include('.routes')
            config.include('shop.api', route_prefix='/api')
  shop/api.py: |
    def pets(settings):
        settings.add_route('pet', '/{id}')
    def includeme(config):
        with config.route_prefix_context('v1'):
            config.include(pets, route_prefix='pets')
        config.add_route('ping', '/ping')
  shop/views.py: |
    from pyramid.view import view_config
    @view_config(route_name='pet')  # route ANY /api/v1/pets/{id} public
    def pet(request): pass
    @view_config(route_name='ping')  # route ANY /api/ping public
    def ping(request): pass
    @view_config(route_name='note', request_method='GET')  # route GET /notes/{id} public
    def show(request): pass
    @view_config(route_name='note', request_method='PUT', permission='edit')  # route PUT /notes/{id} authenticated
    def change(request): pass
    @view_config(route_name='note', request_method='DELETE', permission='admin')  # route DELETE /notes/{id} role
    def remove(request): pass
    @view_config(route_name='note', request_method='HEAD', permission='view')  # route HEAD /notes/{id} unknown
    def peek(request): pass
