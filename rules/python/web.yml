# What the frameworks have in common. Each adds its own to PassedRequest, JsonResponse, Redirect and Session.
library: Requests and responses

names:
  Session: "*request.session"
  Verb: "{get,post,put,patch,delete}"
  # Unlike parsed JSON, text cannot be a query operator.
  Text: [nosql-operator]
  # The address that was asked for leads back to this server.
  OwnAddress: [nosql-operator, open-redirect, ssrf]
  OtherThanHtml: /^(?!text\/html|image\/svg|application\/xhtml)[\w…]+/i
  AnyOrigin: /(^| )\.?\*( |$)/
  FreeVariable: /<(?!int:|float:|uuid:|slug:)/
  # Not what a decorator usually passes in.
  NotInjected: /^(?!(self|cls|request|current_\w+|db|session|conn|connection|cursor)$)/
  # Without the route it cannot be told whether a key was converted, or whether the function is only a helper.
  LikelyRouteText: /^(?!(request|pk|id|\w+_(id|pk)|year|month|day|format|form|user|obj|queryset|context|exception|template\w*|args)$)/

sources:
  - read: <PassedRequest>.{headers,cookies,path_params}
    safeFor: <Text>
  - read: <PassedRequest>.{body,data}
  - read: <PassedRequest>.{path,path_info,url}
    safeFor: <OwnAddress>
  - call: <PassedRequest>.{body,json,read,stream,receive_text,receive_json,receive_bytes}
  - call: <PassedRequest>.form
    safeFor: <Text>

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

misuses:
  - rule: insecure-cookie
    call: "*.{set_cookie,set_signed_cookie}"
    when: [{ on: secure, off: true }, { on: 0|key }, { on: 1|value }]
  - rule: insecure-cookie
    target: /^(SESSION|CSRF|REMEMBER)_COOKIE_SECURE$/
    is: false

models:
  # What comes back is a response, not the input that went in.
  - call: [<JsonResponse>, <Redirect>]
    sanitizes: all

channels:
  - { name: session, holder: <Session> }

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
