library: Bottle
packages: [bottle]

names:
  BottleRoute: bottle{,.Bottle()}.{<Verb>,route}
  Redirect: bottle.redirect

remedies:
  xss: Render the value with `template('{{name}}', name=name)`, or return a dict to answer with JSON.
  template-injection: Keep the template constant, and give the value as a keyword.
  path-traversal: Give `static_file` a fixed `root`, and the input only as its file name.

sources:
  - read: bottle.request.{query,forms,params,GET,POST,files,cookies,headers,query_string,url_args}
    safeFor: <Text>
  - read: bottle.request.{json,body}
  - call: bottle.request.{get_header,get_cookie}
    when: [{ on: secret, not: true }]
    safeFor: <Text>

parameters:
  - { functionAnnotation: <BottleRoute>, name: <NotInjected>, exceptType: <Converted>, safeFor: <Text> }

sinks:
  - weakness: xss
    returnedBy: { functionAnnotation: <BottleRoute> }
    shallow: true
  - weakness: template-injection
    call: bottle.{template,SimpleTemplate}
    operand: 0
  - weakness: path-traversal
    call: bottle.static_file
    operand: 1|root

misuses:
  - rule: debug-mode
    call: bottle{,.Bottle()}.run
    when: [{ on: debug, is: true }]
    remedy: Read `debug` from the environment, and default to `False`.

models:
  - call: bottle.{template,static_file}
    sanitizes: all
  - call: bottle.{abort,redirect}
    exits: true

fixes:
  debug-mode: { title: Turn debug mode off, set: debug, to: "False" }

routing:
  keepsSlash: true
  middleware: { wraps: true }
  parameters: [{ gives: path }]
  routers:
    - { name: bottle.App, call: bottle.Bottle, root: true }
    - { name: bottle.Default, call: "bottle.{default_app,app}", shared: true, root: true }
  routes:
    - {
        call: "bottle.{App,Default}.route",
        path: 0|path,
        method: GET,
        methods: 1|method,
        guards: apply,
        handlers: 2|callback,
        decorates: true,
      }
    - {
        call: "bottle.{App,Default}.<Verb>",
        path: 0|path,
        guards: apply,
        handlers: callback,
        decorates: true,
      }
    - {
        call: bottle.route,
        on: bottle.Default,
        path: 0|path,
        method: GET,
        methods: 1|method,
        guards: apply,
        handlers: 2|callback,
        decorates: true,
      }
    - {
        call: bottle.<Verb>,
        on: bottle.Default,
        path: 0|path,
        guards: apply,
        handlers: callback,
        decorates: true,
      }
  uses:
    - { call: "bottle.{App,Default}.mount", path: 0|prefix, mounts: 1|app }
    - { call: bottle.mount, on: bottle.Default, path: 0|prefix, mounts: 1|app }
    - { call: "bottle.{App,Default}.merge", mounts: 0 }
    - call: bottle.{App,Default}.{hook,add_hook}
      when: &before [{ on: 0, is: before_request }]
      guards: 1
      decorates: true
      calling: { continues: by-return }
    - {
        call: bottle.hook,
        on: bottle.Default,
        when: *before,
        decorates: true,
        calling: { continues: by-return },
      }

guards:
  - { call: bottle.auth_basic, grants: authenticated }

context:
  - { read: bottle.request.auth, gives: credential }

examples:
  server.py: |
    import os
    from bottle import request, route, static_file, template
    @route('/hello/<name>/<count:int>')
    def hello(name, count):
        os.system(request.forms.get('run'))  # ! command-injection
        os.system(f'head -{count}')  # ok
        template('Hello ' + name)  # ! template-injection
        static_file(name, root='/srv')  # ok
        if request.query.safe:
            return template('Hello {{name}}', name=name)  # ok
        return 'Hello ' + name  # ! xss
  shop.py: |
    from bottle import Bottle, auth_basic, mount, route
    notes = Bottle()
    @notes.post('/<id:int>')  # route POST /notes/<id:int> authenticated
    @auth_basic(check)
    def change(id): pass
    @route('/about', method=['GET', 'PUT'])  # route GET /about public, PUT /about public
    def about(): pass
    mount('/notes', notes)
