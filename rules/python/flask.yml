# Quart has the same interface, and both are built on Werkzeug.
library: Flask
packages:
  [
    flask,
    quart,
    werkzeug,
    flask_restful,
    flask_restx,
    flask_cors,
    flask_smorest,
    webargs,
    connexion,
    wtforms,
    flask_wtf,
  ]

names:
  FlaskRequest: "{flask,quart,flask.globals,connexion}.request"
  PassedRequest: "{werkzeug,werkzeug.wrappers,flask}.Request{,()}"
  PageResponse: [<FlaskResponse>, <MakeResponse>, "{flask,quart}.abort"]
  # Only Flask and its kin call it `route`, so that one counts whatever the application is.
  FlaskRoute: ["*.route", "?route", "{flask,quart}.*.<Verb>"]
  FlaskView: "{flask,quart}.views.*"
  FlaskViewMethod: /^(get|post|put|patch|delete|dispatch_request)$/
  FlaskResponse: "{flask,quart,werkzeug,werkzeug.wrappers,flask.wrappers}.Response"
  MakeResponse: "{flask,quart,flask.helpers,flask.Flask(),flask.current_app}.make_response"
  Restful: "{flask_restful,flask_restx,flask_restplus}"
  HttpAuth: flask_httpauth.{HTTPBasicAuth,HTTPTokenAuth,HTTPDigestAuth,MultiAuth}()
  FlaskCors: flask_cors.{CORS,cross_origin}
  JsonResponse: "{flask,quart,flask.json}.jsonify"
  Redirect: "{flask,quart,werkzeug.utils}.redirect"
  Session: "{flask,quart}.session"
  SavesUpload: ["*request.files*.save", "*FileField().data.save", werkzeug.*FileStorage.save]

remedies:
  xss: Return `render_template(…)` or `jsonify(…)`, or pass the value through `markupsafe.escape`.
  template-injection: Keep the template constant, and give the value as a keyword of `render_template_string`.
  path-traversal: Use `send_from_directory(folder, name)` with a fixed folder, and `secure_filename` for an upload's name.
  unrestricted-upload: Compare the extension with a set of allowed ones before `save`. `secure_filename` keeps any extension.
  cors-credentials: Give `CORS` a list of `origins`.
  debug-mode: Leave `debug` out, and use `flask run --debug` while you develop.
  csrf-disabled: Keep `CSRFProtect` on, and send `csrf_token()` with the form or in the `X-CSRFToken` header.

sources:
  - read: <FlaskRequest>.{args,form,values,cookies,headers,files,query_string,view_args,referrer,user_agent,authorization,origin,content_type}
    safeFor: <Text>
  - read: <FlaskRequest>.{json,data,stream}
  - call: <FlaskRequest>.{get_json,get_data}
  - read: <FlaskRequest>.{url,full_path}
    safeFor: <OwnAddress>
  - read: <FlaskRequest>.{path,base_url}
    safeFor: <OwnAddress>
    # A route without variables answers to one path only.
    unless: /^(?!.*<).*\.(route|get|post|put|patch|delete)\(\s*['"]/s
  - call: "{flask_restful,flask_restx}.*.parse_args"
    safeFor: mass-assignment
  - read: ["flask_restx.*.payload", "?{api,ns}.payload"]
  - read: <PassedRequest>.{args,form,files}
    safeFor: <Text>
  - read:
      - wtforms.*{String,TextArea,URL,Search,Hidden,Password,Email,Tel,File}Field().data
      - flask_wtf.*FileField().data
      # Until the form's class has been read.
      - "?form.*.data"
    safeFor: <Declared>

parameters:
  - functionAnnotation: <FlaskRoute>
    name: <NotInjected>
    exceptType: <Converted>
    safeFor: <Declared>
    stepWhen: ["<…>", "<string:…>"]
  - base: [<FlaskView>, "{flask_restful,flask_restx}.Resource"]
    functionName: <FlaskViewMethod>
    name: <LikelyRouteText>
    safeFor: <Text>

sinks:
  - weakness: xss
    returnedBy: { functionAnnotation: [<FlaskRoute>, "*.errorhandler"] }
    when: [{ on: 0, named: ["*{.json,.get_json(),.to_dict(),.getlist(),.loads()}", os.listdir()], not: true }]
    shallow: true
  - weakness: xss
    returnedBy: { base: <FlaskView>, functionName: <FlaskViewMethod> }
    shallow: true
  - weakness: xss
    call: <MakeResponse>
    when:
      - { on: last.Content-Type, matches: '/^(?!text\/html)\w+\//i', not: true }
      - &typed-later {
          beside: '/^… (mimetype|content_type|headers( set)? content-type) (?!.*(html|svg|xml))\w+\//i',
          not: true,
        }
    operand: 0|0.0
    shallow: true
  - weakness: xss
    call: <FlaskResponse>
    when:
      [{ on: mimetype|content_type|headers.Content-Type, matches: <OtherThanHtml>, not: true }, *typed-later]
    operand: 0|response
  - weakness: template-injection
    call: "{flask,quart}.{render_template_string,stream_template_string}"
    operand: 0|source
  # What was read or uploaded may be sent on; only a name chooses a file.
  - weakness: path-traversal
    call: "{flask,quart,werkzeug.utils}.send_file"
    when: [{ on: 0, named: io.*, not: true }]
    operand: 0|path_or_file
  - weakness: path-traversal
    # These trust the folder, and keep the rest inside it.
    call: ["{flask,quart}.send_from_directory", "{werkzeug.*,flask}.safe_join"]
    operand: 0|directory
  - weakness: path-traversal
    call: <SavesUpload>
    operand: 0|dst
  - weakness: unrestricted-upload
    call: <SavesUpload>
    when: [{ near: <MakesName> }, { near: <ChecksType>, not: true }, { on: 0|dst, unchecked: true }]
    operand: 0|dst
    confidence: medium
  - weakness: stack-trace-exposure
    returnedBy: { functionAnnotation: [<FlaskRoute>, "*.errorhandler"] }
  - weakness: secret-in-response
    call: [<FlaskResponse>, <MakeResponse>]
    operand: 0+
  - weakness: secret-in-response
    returnedBy: { functionAnnotation: <FlaskRoute> }

misuses:
  # Flask-CORS allows every origin unless it is told otherwise.
  - rule: cors-credentials
    call: <FlaskCors>
    when:
      - { on: supports_credentials, is: true }
      - { on: origins|resources, not: true }
  - rule: cors-credentials
    call: <FlaskCors>
    when:
      - { on: supports_credentials, is: true }
      - { on: origins|resources./*.origins|resources./api/*.origins, matches: <AnyOrigin> }
  - rule: debug-mode
    call: "{flask.Flask(),quart.Quart(),flask_socketio.SocketIO(),?app,?application}.run"
    when: [{ on: debug, is: true }]
  - rule: debug-mode
    call: werkzeug.*.run_simple
    when: [{ on: use_debugger, is: true }]
  - rule: debug-mode
    assign: "{flask.Flask(),?app}.{debug,config.DEBUG}"
    is: true
  - rule: csrf-disabled
    target: /^WTF_CSRF_ENABLED$/
    is: false
    exceptIn: <NotProduction>
  - rule: csrf-disabled
    call: ["flask_wtf.*.exempt", "?csrf.exempt"]
    when: [{ near: <SignedInByCookie> }, { near: <SignedInOtherwise>, not: true }]
    confidence: medium

models:
  - call: "*.add_url_rule"
    when: [{ on: 0, matches: <FreeVariable> }]
    callback: [input, input, input]
  # What comes back is a response, or a page whose values have been escaped.
  - call:
      - "{flask,quart}.{render_template,render_template_string,stream_template}"
      - "{flask,quart}.{Response,send_file,send_from_directory}"
      - <MakeResponse>
    sanitizes: all
  - call: "*request.*.{get,getlist}"
    when: [{ on: type, named: "{int,float,bool}" }]
    sanitizes: all
  - call: "{werkzeug.*,flask}.safe_join"
    sanitizes: [path-traversal]
  - call: "{werkzeug,werkzeug.utils}.secure_filename"
    sanitizes: [path-traversal, xss, command-injection]
  - call: "{flask,quart,*request}.url_for"
    sanitizes: [xss, open-redirect, ssrf]
  - call: "{flask,quart,flask_restful,werkzeug.exceptions}.abort"
    exits: true

channels:
  - { name: g, holder: "{flask,quart}.g" }

fixes:
  debug-mode:
    - { title: Turn debug mode off, replace: '/\b((?:debug|use_debugger)\s*=\s*)True\b/', with: $1False }
    - { title: Turn debug mode off, replace: /\bTrue$/, with: "False" }

routing:
  mentions:
    [flask, quart, flask_restful, flask_restx, flask_restplus, flask_smorest, apiflask, flask_openapi3]
  # These can guard every route from a configuration.
  unreadGuards: [BASIC_AUTH_FORCE, flask_appbuilder]
  keepsSlash: true
  middleware: { wraps: true }
  parameters: [{ gives: path }]
  routers:
    - name: flask.App
      call: ["{flask,flask.app}.Flask", quart.Quart, apiflask.APIFlask, flask_openapi3.OpenAPI]
      type: [flask.Flask, quart.Quart]
      root: true
    - name: flask.App
      call:
        ["{flask,flask.blueprints,quart,flask_smorest}.Blueprint", "{apiflask,flask_openapi3}.APIBlueprint"]
      type: "{flask,quart}.Blueprint"
      prefix: url_prefix
    - { name: flask.App, call: flask_smorest.Api, root: true }
    - { name: flask.Api, call: <Restful>.Namespace, when: [{ on: path }], prefix: path, guards: decorators }
    - { name: flask.Api, call: <Restful>.Namespace, prefix: 0|name, guards: decorators }
    - {
        name: flask.Api,
        call: <Restful>.Api,
        type: <Restful>.Api,
        prefix: prefix,
        guards: decorators,
        within: 0|app,
        root: true,
      }
  routes:
    - call: flask.App.{route,<Verb>}
      path: 0|rule
      when: [{ on: methods }]
      methods: methods
      handlers: view_func
      view: verbs
      decorates: true
    - { call: flask.App.route, path: 0|rule, method: GET, handlers: view_func, view: verbs, decorates: true }
    - { call: flask.App.<Verb>, path: 0|rule, handlers: view_func, decorates: true }
    - {
        call: flask.App.add_url_rule,
        path: 0|rule,
        method: GET,
        methods: methods,
        handlers: 2|view_func,
        view: verbs,
      }
    - { call: flask.App.websocket, path: 0|rule, kind: socket, handlers: view_func, decorates: true }
    - { call: flask.Api.add_resource, path: 1+, methods: methods, handlers: 0|resource, view: verbs }
    - {
        call: "flask.Api.{route,resource}",
        path: 0+,
        methods: methods,
        handlers: resource,
        view: verbs,
        decorates: true,
      }
  uses:
    - { call: flask.App.register_blueprint, mounts: 0|blueprint, path: url_prefix, replacesPrefix: true }
    - { call: flask.Api.add_namespace, mounts: 0|ns, path: 1|path, replacesPrefix: true }
    - { call: flask.App.before_request, guards: 0, calling: { continues: by-nothing } }
    - { call: flask.App.before_app_request, guards: 0, everywhere: true, calling: { continues: by-nothing } }
  groups:
    - { call: flask.Api.namespace, when: [{ on: path }], path: path, guards: decorators }
    - { call: flask.Api.namespace, path: 0|name, guards: decorators }
    - { call: flask.Api.init_app, amends: true, within: 0|app }
  views:
    - name: verbs
      actions: [{ name: <AnyVerb> }, { name: dispatch_request, methods: methods }]
  classes: [{ attribute: decorators }, { attribute: method_decorators }]

guards:
  - call: "{flask_jwt_extended,quart_jwt_extended}{,.view_decorators}.{jwt_required,verify_jwt_in_request}"
    when: [{ on: 0|optional, is: true }]
    grants: nothing
  - call:
      - "{flask_login,flask_login.utils,flask_security,flask_user,quart_auth}.{login_required,fresh_login_required}"
      - "{flask_jwt_extended,quart_jwt_extended}{,.view_decorators}.{jwt_required,verify_jwt_in_request,fresh_jwt_required,jwt_refresh_token_required}"
      - flask_jwt.jwt_required
      - flask_security{,.decorators}.{auth_required,auth_token_required,http_auth_required,login_required}
      - flask_praetorian.auth_required
      - flask_oidc.OpenIDConnect().{require_login,accept_token}
      - flask_basicauth.BasicAuth().required
      - quart_auth.basic_auth_required
    grants: authenticated
  - { call: <HttpAuth>.login_required, when: [{ on: optional, is: true }], grants: nothing }
  - { call: <HttpAuth>.login_required, when: [{ on: role }], grants: role, roles: role }
  - { call: <HttpAuth>.login_required, grants: authenticated }
  - call: "{flask_security,flask_security.decorators,flask_user,flask_praetorian}.{roles,permissions}_{required,accepted}"
    grants: role
    roles: 0+
  - { call: flask_principal.Permission().require, grants: role, roles: this.0.0 }
  - call:
      - flask_cors.cross_origin
      - flask_limiter.Limiter().{limit,shared_limit,exempt}
      - flask_caching.Cache().{cached,memoize}
      - flask_wtf{,.csrf}.CSRFProtect().{exempt,protect}
      - flask_jwt_extended.{jwt_optional,create_access_token,create_refresh_token}
      - flask_login.{login_user,logout_user}
      - webargs.flaskparser.{use_args,use_kwargs}
      - <Restful>.marshal_with
    grants: nothing

context:
  - {
      read: "{flask_login,flask_security,flask_user,flask_jwt_extended,quart_auth}.current_user",
      gives: user,
    }
  - { call: "flask_jwt_extended.{get_jwt_identity,get_jwt,get_current_user,get_jwt_claims}", gives: user }
  - { call: <HttpAuth>.current_user, gives: user }
  - { read: <FlaskRequest>.authorization, gives: credential }
  - { of: "{flask,quart}.g", key: <UserKey>, gives: user }
  - { call: "{flask,quart}.g.get", when: [{ on: 0, matches: <UserKey> }], gives: user }

examples:
  requests_and_routes.py: |
    import os
    from flask import Flask, request
    from flask.views import MethodView
    app = Flask(__name__)
    @app.route('/run/<name>/<int:count>')
    def run(current_user, name, count):
        os.system(name)  # ! command-injection
        os.system(f'head -{count} {current_user}')  # ok
        os.system(request.form['a'])  # ! command-injection
        os.system(request.cookies.get('a'))  # ! command-injection
        os.system(request.get_json()['a'])  # ! command-injection
        os.system(request.files['a'].filename)  # ! command-injection
        os.system(request.path)  # ! command-injection
        os.system(f"head -{request.args.get('n', type=int)}")  # ok
        os.system(request.method)  # ok
    class Tool(MethodView):
        def get(self, name):
            os.system(name)  # ! command-injection
    def registered(name):
        os.system(name)  # ! command-injection
    app.add_url_rule('/tools/<name>', view_func=registered)
  paths.py: |
    from flask import Flask, request
    app = Flask(__name__)
    @app.route('/about')
    def about():
        return 'This is ' + request.path  # ok
    @app.errorhandler(404)
    def missing(error):
        return 'No page at ' + request.path, 404  # ! xss
  pages.py: |
    from flask import Flask, request
    import flask, jinja2
    from markupsafe import Markup, escape
    app = Flask(__name__)
    @app.get('/page')
    def page():
        name = request.args['name']
        match request.args['kind']:
            case 1: return f'<b>{name}</b>'  # ! xss
            case 2: return f'<b>{escape(name)}</b>'  # ok
            case 3: return {'name': name}  # ok
            case 4: return flask.jsonify(name=name), 201  # ok
            case 5: return flask.render_template('page.html', name=name)  # ok
            case 6: return flask.render_template('page.html', name=Markup(name))  # ! xss
            case 7: return flask.Response(name)  # ! xss
            case 8: return flask.Response(name, mimetype='text/plain')  # ok
            case 9: return flask.make_response((name, 200))  # ! xss
            case 10: return flask.make_response(('ok', {'X-Name': name}))  # ok
            case 11: return Markup('<b>{}</b>').format(name)  # ok
            case 12: return jinja2.Template('{{ name }}').render(name=name)  # ! xss
            case 13: return jinja2.Environment(autoescape=True).from_string('{{ name }}').render(name=name)  # ok
            case 14: return flask.render_template_string('{{ name }}', name=name)  # ok
            case 15: return flask.render_template_string(name)  # ! template-injection
            case 16: return User.query.get(name).email  # ok
            case 17: return name, 200, {'Content-Type': 'text/plain'}  # ok
            case 18: return [name]  # ok
            case 19: return name, 200, {'Content-Type': 'text/html'}  # ! xss
            case 20: return flask.make_response(name, 200, {'Content-Type': 'text/plain'})  # ok
  typed.py: |
    from flask import Flask, Response, make_response, request
    app = Flask(__name__)
    @app.route('/plain')
    def plain():
        answer = make_response(request.args['q'])  # ok
        answer.mimetype = 'text/plain'
        return answer
    @app.route('/table')
    def table():
        answer = Response(request.args['q'])  # ok
        answer.headers['Content-Type'] = 'text/csv'
        return answer
    @app.route('/page')
    def page():
        answer = make_response(request.args['q'])  # ! xss
        other.mimetype = 'text/plain'
        answer.content_type = 'text/html'
        return answer
  shop/__init__.py: |
    from flask import Blueprint
    pages = Blueprint('pages', __name__)
  shop/config.py: |
    class Production:
        DEBUG = True  # ! debug-mode
  shop/store.py: |
    import sqlite3
    from flask import g
    def get_db():
        if 'db' not in g:
            g.db = sqlite3.connect('shop.db')
        return g.db  # ok
    class Store:
        def find(self, name):
            return get_db().execute(f"SELECT * FROM item WHERE name = '{name}'").fetchall()  # ! sql-injection
        def find_safely(self, name):
            return get_db().execute('SELECT * FROM item WHERE name = ?', [name]).fetchone()  # ok
    store = Store()
  shop/views.py: |
    import os
    from . import pages
    from .store import store
    @pages.get('/items/<name>')
    def item(name):
        store.find(name)
        return store.find_safely(name)['title']  # ok
    @pages.get('/hello/<name>')
    def hello(name):
        return 'Hello ' + name  # ! xss
    @pages.get('/settings')
    def settings():
        return {'key': os.environ['API_KEY']}  # ! secret-in-response
  login.py: |
    from flask import Flask, request
    from urllib.parse import urlparse
    from flask import abort, redirect, session, url_for
    app = Flask(__name__)
    @app.post('/login')
    def login():
        target = request.args['next']
        session['next'] = target  # ! trust-boundary
        session['page'] = int(request.args['page'])
        redirect(target)  # ! open-redirect
        redirect('/search?q=' + target)  # ok
        redirect(url_for('search', q=target))  # ok
        redirect(request.url)  # ok
        if urlparse(target).netloc != 'example.com':
            abort(400)
        return redirect(target)  # ok
  options.py: |
    from flask import Flask
    from flask_cors import CORS
    app = Flask(__name__)
    def start(flag):
        CORS(app, supports_credentials=True)  # ! cors-credentials
        CORS(app, supports_credentials=True, origins=['https://example.com'])  # ok
        CORS(app)  # ok
        app.run(debug=True)  # ! debug-mode
        app.run(debug=flag)  # ok
        app.config['DEBUG'] = True  # ! debug-mode
  uploads.py: |
    import os
    from flask import Flask, request
    from flask_wtf import FlaskForm
    from flask_wtf.csrf import CSRFProtect
    from werkzeug.utils import secure_filename
    from wtforms import IntegerField, StringField
    app = Flask(__name__)
    csrf = CSRFProtect(app)
    app.config['WTF_CSRF_ENABLED'] = False  # ! csrf-disabled
    class Ping(FlaskForm):
        host = StringField()
        count = IntegerField()
    def any_type():
        upload = request.files['file']
        upload.save('static/' + secure_filename(upload.filename))  # ! unrestricted-upload
    def pictures():
        upload = request.files['file']
        if upload.filename.endswith('.png'):
            upload.save('static/' + secure_filename(upload.filename))  # ok
    @app.post('/ping')
    @csrf.exempt  # ! csrf-disabled
    @login_required
    def ping():
        form = Ping()
        os.system(form.host.data)  # ! command-injection
        os.system(f'ping -c {form.count.data}')  # ok
        return request.get_json()  # ok
  openapi.yml: |
    paths:
      /tools/{toolName}:
        get:
          operationId: api.tools.run
          parameters:
            - { name: toolName, in: path, schema: { type: string } }
            - { name: count, in: query, schema: { type: integer } }
        post:
          x-openapi-router-controller: api.tools
          operationId: add
  api/tools.py: |
    import os
    def run(tool_name, count, user):
        os.system(tool_name)  # ! command-injection
        os.system(f'head -{count} {user}')  # ok
    def add(body):
        os.system(body['name'])  # ! command-injection
    def helper(body):
        os.system(body)  # ok
  wrapped.py: |
    import os
    from flask import Flask
    def with_prefix(route):
        return lambda rule: route('/shop' + rule)
    app = Flask(__name__)
    app.route = with_prefix(app.route)
    @app.route('/run/<name>')
    def run(name):
        os.system(name)  # ! command-injection
  folders.py: |
    from flask import request
    from werkzeug.utils import safe_join
    def handle():
        open(safe_join('files', request.args['a']))  # ok
        open(safe_join('files/' + request.args['b'], 'a.txt'))  # ! path-traversal
  desk/app.py: |
    from flask import Blueprint, Flask, abort, g, redirect, request, session, url_for
    from flask.views import MethodView
    from flask_jwt_extended import jwt_required
    from flask_login import current_user, login_required
    from flask_restx import Api, Resource
    from functools import wraps
    app = Flask(__name__)
    staff = Blueprint('staff', __name__, url_prefix='/old')
    @staff.before_request
    def only_members():
        if 'user_id' not in session:
            return redirect(url_for('welcome'))
    def admin_only(view):
        @wraps(view)
        @login_required
        def checked(*args, **kwargs):
            if not current_user.is_admin:
                abort(403)
            return view(*args, **kwargs)
        return checked
    @staff.route('/', methods=('GET', 'POST'))  # route GET /staff/ authenticated, POST /staff/ authenticated
    def desk(): pass
    @login_required
    @app.route('/too-late')  # route GET /too-late public
    def late(): pass
    @app.delete('/<int:id>')  # route DELETE /<int:id> role
    @admin_only
    def remove(id): pass
    @app.get('/maybe')  # route GET /maybe public
    @jwt_required(optional=True)
    def maybe(): pass
    @app.get('/inline')  # route GET /inline authenticated
    def inline():
        if current_user.is_anonymous:
            abort(401)
    class Notes(MethodView):
        decorators = [jwt_required()]
        def put(self): pass
    app.add_url_rule('/notes', view_func=Notes.as_view('notes'))  # route PUT /notes authenticated
    second = Blueprint('second', __name__, url_prefix='/v2')
    pets = Api(second).namespace('pets')
    @pets.route('/<id>')  # route GET /v2/pets/<id> public, POST /v2/pets/<id> authenticated
    class Pet(Resource):
        method_decorators = {'post': [login_required]}
        def get(self, id): pass
        def post(self, id): pass
    app.register_blueprint(staff, url_prefix='/staff')
    app.register_blueprint(second)
