# Quart has the same interface, and both are built on Werkzeug.
library: Flask
packages: [flask, quart, werkzeug, flask_restful, flask_restx, flask_cors]

names:
  FlaskRequest: '{flask,quart,flask.globals}.request'
  # Only Flask and its kin call it `route`, so that one counts whatever the application is.
  FlaskRoute: ['*.route', '{flask,quart}.*.<Verb>']
  FlaskView: '{flask,quart}.views.*'
  FlaskViewMethod: /^(get|post|put|patch|delete|dispatch_request)$/
  FlaskResponse: '{flask,quart,werkzeug,werkzeug.wrappers,flask.wrappers}.Response'
  MakeResponse: '{flask,quart,flask.helpers,flask.Flask(),flask.current_app}.make_response'
  FlaskCors: flask_cors.{CORS,cross_origin}
  JsonResponse: '{flask,quart,flask.json}.jsonify'
  Redirect: '{flask,quart,werkzeug.utils}.redirect'
  Session: '{flask,quart}.session'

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
  - call: '{flask_restful,flask_restx}.*.parse_args'

parameters:
  - functionAnnotation: <FlaskRoute>
    name: <NotInjected>
    exceptType: <Converted>
    safeFor: <Text>
  - base: [<FlaskView>, '{flask_restful,flask_restx}.Resource']
    functionName: <FlaskViewMethod>
    name: <LikelyRouteText>
    safeFor: <Text>

sinks:
  - weakness: xss
    returnedBy: { functionAnnotation: [<FlaskRoute>, '*.errorhandler'] }
    shallow: true
  - weakness: xss
    returnedBy: { base: <FlaskView>, functionName: <FlaskViewMethod> }
    shallow: true
  - weakness: xss
    call: <MakeResponse>
    when: [{ on: last.Content-Type, matches: '/^(?!text\/html)\w+\//i', not: true }]
    operand: 0|0.0
    shallow: true
  - weakness: xss
    call: <FlaskResponse>
    when: [{ on: mimetype|content_type|headers.Content-Type, matches: <OtherThanHtml>, not: true }]
    operand: 0|response
  - weakness: template-injection
    call: '{flask,quart}.{render_template_string,stream_template_string}'
    operand: 0|source
  # What was read or uploaded may be sent on; only a name chooses a file.
  - weakness: path-traversal
    call: '{flask,quart,werkzeug.utils}.send_file'
    when: [{ on: 0, named: io.*, not: true }]
    operand: 0|path_or_file
  - weakness: path-traversal
    call: '{flask,quart}.send_from_directory'
    operand: 0|directory
  - weakness: path-traversal
    call: '*request.files*.save'
    operand: 0|dst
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
    call: '{flask.Flask(),quart.Quart(),flask_socketio.SocketIO(),?app,?application}.run'
    when: [{ on: debug, is: true }]
  - rule: debug-mode
    call: werkzeug.*.run_simple
    when: [{ on: use_debugger, is: true }]
  - rule: debug-mode
    assign: '{flask.Flask(),?app}.{debug,config.DEBUG}'
    is: true

behaviours:
  - call: '*.add_url_rule'
    when: [{ on: 0, matches: <FreeVariable> }]
    callback: [input, input, input]
  # What comes back is a response, or a page whose values have been escaped.
  - call:
      - '{flask,quart}.{render_template,render_template_string,stream_template}'
      - '{flask,quart}.{Response,send_file,send_from_directory}'
      - <MakeResponse>
      - werkzeug.security.generate_password_hash
    sanitizes: all
  - call: '*request.*.{get,getlist}'
    when: [{ on: type, named: '{int,float,bool}' }]
    sanitizes: all
  - call: '{werkzeug.*,flask}.safe_join'
    sanitizes: [path-traversal]
  - call: '{werkzeug,werkzeug.utils}.secure_filename'
    sanitizes: [path-traversal, xss, command-injection]
  - call: '{flask,quart,*request}.url_for'
    sanitizes: [xss, open-redirect, ssrf]
  - call: '{flask,quart,flask_restful,werkzeug.exceptions}.abort'
    exits: true
