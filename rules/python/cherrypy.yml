library: CherryPy
packages: [cherrypy]

names:
  Redirect: cherrypy.HTTPRedirect

remedies:
  xss: Pass the value through `html.escape`, or answer with `cherrypy.tools.json_out`.
  path-traversal: Refuse the path unless `path.resolve().is_relative_to(folder)`, or use `tools.staticdir`.

sources:
  - read: cherrypy.request.{params,headers,cookie,query_string}
    safeFor: <Text>
  - read: cherrypy.request.{json,body}

parameters:
  - { functionAnnotation: cherrypy.expose, safeFor: <Text> }

sinks:
  - weakness: xss
    returnedBy: { functionAnnotation: cherrypy.expose }
    unless: /json_out/
    when: [{ near: /^content-type$/i, not: true }]
    shallow: true
  - weakness: path-traversal
    call: cherrypy.lib.static.{serve_file,serve_download}
    operand: 0|path

routing:
  # Tools are switched on by path, in a configuration.
  unreadGuards: [tools.auth_basic, tools.auth_digest, cherrypy.Tool, _cp_config]
  parameters: [{ gives: query }]
  routers: [{ name: cherrypy.Tree, shared: true, root: true }]
  routes:
    - {
        call: "cherrypy.{quickstart,tree.mount}",
        on: cherrypy.Tree,
        path: 1|script_name,
        handlers: 0|root,
        view: exposed,
      }
  views:
    - name: exposed
      nests: true
      actions:
        - { annotation: cherrypy.expose, matches: /^index$/, path: / }
        - { annotation: cherrypy.expose, path: "${name}" }
        # With the dispatcher by method.
        - { name: "{GET,POST,PUT,PATCH,DELETE}" }

guards:
  - { call: "cherrypy.tools.{auth_basic,auth_digest}", grants: authenticated }

context:
  - { read: cherrypy.request.login, gives: user }
  - { call: cherrypy.session.get, when: [{ on: 0, matches: <UserKey> }], gives: user }

examples:
  server.py: |
    import os, cherrypy
    class Site:
        @cherrypy.expose
        def hello(self, name):
            return 'Hello ' + name  # ! xss
        @cherrypy.expose
        @cherrypy.tools.json_out()
        def run(self, name):
            os.system(cherrypy.request.json['run'])  # ! command-injection
            return name  # ok
  shop.py: |
    import cherrypy
    class Desk:
        @cherrypy.expose  # route ANY /shop/desk/orders authenticated
        def orders(self):
            if not cherrypy.session.get('user'):
                raise cherrypy.HTTPError(401)
    class Root:
        def __init__(self):
            self.desk = Desk()
        @cherrypy.expose  # route ANY /shop/ public
        def index(self): pass
        def helper(self): pass
    cherrypy.quickstart(Root(), '/shop')
