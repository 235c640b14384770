library: Tornado
packages: [tornado]

names:
  TornadoHandler: ["tornado.{web,websocket}.*Handler", "?"]
  Redirect: tornado.web.*Handler.redirect
  PageResponse: tornado.web.*Handler.{write,finish}

remedies:
  xss: Use `self.render`, write a dict to answer with JSON, or pass the value through `tornado.escape.xhtml_escape`.

sources:
  - call: <TornadoHandler>.get_{,query_,body_}argument{,s}
    safeFor: <Text>
  - call: tornado.web.*Handler.get_cookie
    safeFor: <Text>
  - read: <TornadoHandler>.request.{arguments,query_arguments,body_arguments,files}
    safeFor: <Text>
  - read: tornado.web.*Handler.request.body
  - read: tornado.web.*Handler.request.{headers,query}
    safeFor: <Text>
  - read: tornado.web.*Handler.request.{uri,path}
    safeFor: <OwnAddress>

parameters:
  - base: tornado.web.*Handler
    functionName: /^(get|post|put|patch|delete)$/
    name: <LikelyRouteText>
    safeFor: <Text>
  - { base: tornado.websocket.WebSocketHandler, functionName: /^on_message$/ }

sinks:
  - weakness: xss
    call: tornado.web.*Handler.{write,finish}
    when: [{ on: this, labelled: no-page, not: true }]
    operand: 0
    shallow: true
    textOnly: true

misuses:
  - rule: debug-mode
    call: tornado.web.Application
    when: [{ on: debug|serve_traceback, is: true }]
    remedy: Read `debug` from the options, and default to `False`.
  - rule: csrf-disabled
    call: tornado.web.Application
    when: [{ on: xsrf_cookies, is: false }, { on: cookie_secret }]
    remedy: Set `xsrf_cookies=True`, and put `xsrf_form_html()` in each form.
  - rule: literal-key
    call: tornado.web.Application
    when: [{ on: cookie_secret, matches: <Literal> }, { on: cookie_secret, matches: /…/, not: true }]

models:
  - call: tornado.web.*Handler.set_header
    when: [{ on: 0, matches: /^content-type$/i }, { on: 1, matches: <OtherThanHtml> }]
    label: { on: this, as: no-page }
  # `json_encode` breaks only closing tags, so it is not among them.
  - call: tornado.escape.{xhtml_escape,url_escape,linkify}
    sanitizes: [xss]
  - call: tornado.web.*Handler.render_string
    sanitizes: all

fixes:
  debug-mode:
    { title: Turn debug mode off, replace: '/\b((?:debug|serve_traceback)\s*=\s*)True\b/', with: $1False }

routing:
  parameters: [{ gives: path }]
  routers:
    [{ name: tornado.App, call: tornado.web.Application, when: [{ on: 0|handlers, not: true }], root: true }]
  routes:
    - {
        call: tornado.web.Application,
        on: tornado.App,
        rows: 0|handlers,
        path: 0|pattern,
        handlers: 1|handler,
        view: verbs,
      }
    - {
        call: tornado.web.Application.__init__,
        on: tornado.App,
        rows: 1|handlers,
        path: 0|pattern,
        handlers: 1|handler,
        view: verbs,
      }
    - { call: tornado.App.add_handlers, rows: 1, path: 0|pattern, handlers: 1|handler, view: verbs }
  views:
    - { name: verbs, isResponse: true, actions: [{ name: <AnyVerb> }, { name: on_message, kind: socket }] }
  classes: [{ method: prepare, calling: { continues: by-return } }]

guards:
  - { call: tornado.web.authenticated, grants: authenticated }
  - { call: "tornado.web.{StaticFile,Redirect}Handler", grants: nothing }

context:
  - { read: tornado.*Handler.current_user, gives: user }
  - { call: "tornado.*Handler.get_{secure,signed}_cookie", gives: credential }

examples:
  server.py: |
    import os
    import tornado.web, tornado.websocket
    class Page(tornado.web.RequestHandler):
        def get(self, name):
            os.system(name)  # ! command-injection
            self.write('<b>' + self.get_argument('q'))  # ! xss
            self.write({'q': self.get_argument('q')})  # ok
            self.redirect(self.get_query_argument('next', '/'))  # ! open-redirect
        def post(self):
            os.system(self.request.body)  # ! command-injection
            self.set_header('Content-Type', 'text/plain')
            self.write(self.get_argument('q'))  # ok
    class Talk(tornado.websocket.WebSocketHandler):
        def on_message(self, message):
            os.system(message)  # ! command-injection
    tornado.web.Application([], debug=True)  # ! debug-mode
  tools.py: |
    import os
    from server import Page
    class Tools(Page):
        def put(self):
            os.system(self.request.body)  # ! command-injection
        def patch(self):
            self.redirect(self.get_argument('next'))  # ! open-redirect
  escapes.py: |
    import tornado.web
    from tornado.escape import json_encode, xhtml_escape
    class Echo(tornado.web.RequestHandler):
        def get(self):
            self.write('<pre>' + json_encode(self.get_argument('q')))  # ! xss
            self.write('<pre>' + xhtml_escape(self.get_argument('q')))  # ok
  shop.py: |
    import tornado.web
    class Notes(tornado.web.RequestHandler):
        def get(self, id): pass
        @tornado.web.authenticated
        def post(self, id): pass
    class Private(tornado.web.RequestHandler):
        def prepare(self):
            if not self.current_user:
                raise tornado.web.HTTPError(403)
    class Desk(Private):
        def get(self): pass
    def make_app():
        return tornado.web.Application([
            (r'/notes/([0-9]+)', Notes),  # route GET /notes/([0-9]+) public, POST /notes/([0-9]+) authenticated
            tornado.web.url(r'/desk', Desk),  # route GET /desk authenticated
        ])
