# What the frameworks have in common. Each adds its own to PassedRequest, JsonResponse, PageResponse, Redirect and Session.
library: Requests and responses

names:
  PassedRequest: maybe.Request
  Session: "*request.session"
  Verb: "{get,post,put,patch,delete}"
  AnyVerb: "{get,post,put,patch,delete,head,options}"
  UserKey: /^_?(current_?)?(user(_?(id|name))?|uid|logged_?in|authenticated|account(_id)?|identity)$/i
  # Unlike parsed JSON, text cannot be a query operator.
  Text: [nosql-operator]
  # Only the fields that the code declares get through.
  Declared: [nosql-operator, mass-assignment]
  # The address that was asked for leads back to this server.
  OwnAddress: [nosql-operator, open-redirect, ssrf]
  OtherThanHtml: /^(?!text\/html|image\/svg|application\/xhtml)[\w…]+/i
  Markup: /<(?:[a-z][a-z\d]*[ >\n]|\/[a-z]|!doctype)/i
  AnyOrigin: /(^| )\.?\*( |$)/
  FreeVariable: /<(?!int:|float:|uuid:|slug:)/
  # Not what a decorator usually passes in.
  NotInjected: /^(?!(self|cls|request|current_\w+|db|session|conn|connection|cursor)$)/
  # Without the route it cannot be told whether a key was converted, or whether the function is only a helper.
  LikelyRouteText: /^(?!(request|pk|id|\w+_(id|pk)|year|month|day|format|form|user|obj|queryset|context|exception|template\w*|args)$)/
  NotProduction: /(^|_)(test|dev|local)|Test|Dev(?!ice)|Local(?!e)|Debug/
  Settings: /(^|\/)(settings|config)(\.py|\/(?!dev|local|test)[^/]*)$/

remedies:
  open-redirect: Redirect only to a path that starts with one `/`, or compare `urlparse(target).netloc` with your own hosts.
  insecure-cookie: Pass `secure=True`, or set the framework's `…_COOKIE_SECURE` to `True`.
  script-readable-cookie: Pass `httponly=True`, or leave the framework's `…_COOKIE_HTTPONLY` on.
  stack-trace-exposure: Call `logger.exception(…)`, and answer with a fixed message.

sources:
  - read: <PassedRequest>.{headers,cookies,path_params,query_string}
    safeFor: <Text>
  - read: <PassedRequest>.{body,data}
  # A view's own base class may be in another file, and until that is read the view has no name.
  - read: "?.request.{body,data}"
  - read: <PassedRequest>.{path,path_info,url}
    safeFor: <OwnAddress>
  - call: <PassedRequest>.{body,json,read,stream,{receive,iter}_{text,json,bytes}}
  - call: <PassedRequest>.form
    safeFor: <Text>
  - kind: trace
    call: traceback.{format_exc,format_exception,format_tb,format_stack}

parameters:
  - name: /^request$/
    position: 0
    bare: true
    exceptType: "?*"
    gives: maybe.Request

sinks:
  - weakness: open-redirect
    call: <Redirect>
    operand: 0|location|to|url|redirect_to
  - weakness: open-redirect
    assign: "*.headers.Location"
  - weakness: secret-in-response
    call: <JsonResponse>
    operand: 0+
  - weakness: trust-boundary
    assign: <Session>[]
  - weakness: trust-boundary
    call: <Session>.{update,setdefault}
    operand: 0+
  - weakness: weak-randomness
    call: "*.{set_cookie,set_signed_cookie}"
    operand: 1|value
  - weakness: stack-trace-exposure
    call: [<JsonResponse>, <PageResponse>]
    operand: 0+

misuses:
  - rule: insecure-cookie
    call: "*.{set_cookie,set_signed_cookie}"
    when:
      - { on: secure, off: true }
      # Falcon sets both flags unless it is told otherwise.
      - &bare { on: this, named: "falcon{,.asgi}.Response", not: true }
      - { on: 0|key }
      - { on: 1|value }
      - &kept { on: 1|value, is: "", not: true }
      - &lasting { on: max_age|expires, matches: "/^(0|-\\d+)$/", not: true }
  - rule: script-readable-cookie
    call: "*.{set_cookie,set_signed_cookie}"
    when:
      - { on: httponly, off: true }
      - *bare
      - { on: 0|key, matches: "/^(?!.*[cx]srf).*(session|token|auth|jwt|^sid$)/i" }
      - *kept
      - *lasting
  - rule: script-readable-cookie
    target: /^(SESSION|REMEMBER)_COOKIE_HTTPONLY$/
    is: false
    exceptIn: <NotProduction>
  - rule: insecure-cookie
    target: /^(SESSION|CSRF|REMEMBER)_COOKIE_SECURE$/
    is: false
    exceptIn: <NotProduction>

models:
  # What comes back is a response, not the input that went in.
  - call: [<JsonResponse>, <Redirect>]
    sanitizes: all

channels:
  - { name: session, holder: <Session> }

fixes:
  insecure-cookie:
    - { title: Set the Secure flag, set: secure, to: "True", callee: /_cookie$/ }
    - { title: Set the Secure flag, replace: /\bFalse$/, with: "True" }
  script-readable-cookie:
    - { title: Set the HttpOnly flag, set: httponly, to: "True", callee: /_cookie$/ }
    - { title: Set the HttpOnly flag, replace: /\bFalse$/, with: "True" }

guards:
  # Where one of these wraps a view in a call, it changes nothing about who may call it.
  - { call: "functools.{wraps,partial,update_wrapper,lru_cache,cache}", grants: nothing }
  - { call: "inspect.{signature,iscoroutinefunction,getfullargspec,unwrap}", grants: nothing }
  - { call: [asyncio.iscoroutinefunction, getattr, hasattr, callable], grants: nothing }
  - { call: "asgiref.sync.{sync_to_async,async_to_sync}", grants: nothing }

context:
  - { read: "*{request,Request,req}.user", gives: user }
  - { read: "*{request,Request,req}.method", gives: method }
  - { read: "*{request,Request,req}.{path,path_info}", gives: path }
  - {
      of: [<Session>, "*Request.session", "*{request,Request,req}.{ctx,context,state}"],
      key: <UserKey>,
      gives: user,
    }
  - call: ["<Session>.get", "*Request.session.get", "*{Request,req}.{ctx,context}.get"]
    when: [{ on: 0, matches: <UserKey> }]
    gives: user

refusals:
  - { name: /(^|\.)abort$/, throws: true }

examples:
  views.py: |
    from flask import jsonify, make_response, session
    from flask import request
    def handle(flag):
        value = request.args['q']
        response = make_response('')
        response.headers['Location'] = value  # ! open-redirect
        response.headers['X-Echo'] = value  # ok
        response.set_cookie('id', 'a')  # ! insecure-cookie
        response.set_cookie('id', 'a', secure=True)  # ok
        response.set_cookie('id', 'a', secure=flag)  # ok
        app.config['SESSION_COOKIE_SECURE'] = False  # ! insecure-cookie
        session.update(role=value)  # ! trust-boundary
  cookies.py: |
    def sign_in(response, token):
        response.set_cookie('session', token, secure=True)  # ! script-readable-cookie
        response.set_cookie('session', token, secure=True, httponly=True)  # ok
        response.set_cookie('csrf_token', token, secure=True)  # ok
        response.set_cookie('session', '')  # ok
        response.set_cookie('session', 'gone', max_age=0)  # ok
    class TestConfig:
        SESSION_COOKIE_SECURE = False  # ok
    class Config:
        SESSION_COOKIE_HTTPONLY = False  # ! script-readable-cookie
  errors.py: |
    import logging, traceback
    from flask import jsonify
    def failed():
        logging.error(traceback.format_exc())  # ok
        return jsonify(error=traceback.format_exc())  # ! stack-trace-exposure
