library: Falcon
packages: [falcon]

names:
  FalconRequest: falcon{,.asgi}.Request
  FalconResponder: /^on_(get|post|put|patch|delete)(_\w+)?$/
  PassedRequest: <FalconRequest>
  Redirect: falcon.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect,PermanentRedirect}

remedies:
  xss: Pass the value through `html.escape`, or set `resp.media` to answer with JSON.

sources:
  - read: <FalconRequest>.{params,user_agent,referer}
    safeFor: <Text>
  - call: <FalconRequest>.{get_param,get_param_as_list,get_header,get_cookie_values}
    safeFor: <Text>
  - read: <FalconRequest>.{media,stream,bounded_stream}
  - call: <FalconRequest>.{get_media,get_param_as_json}

parameters:
  - { functionName: <FalconResponder>, position: 0, next: /^(resp?|response)$/, gives: falcon.Request }
  - { functionName: <FalconResponder>, position: 1, name: /^(resp?|response)$/, gives: falcon.Response }
  - functionName: <FalconResponder>
    previous: /^(resp?|response)$/
    name: <LikelyRouteText>
    exceptType: <Converted>
    safeFor: <Text>

sinks:
  - weakness: xss
    assign: falcon{,.asgi}.Response.{text,body}
    when: [{ on: 0, matches: <Markup> }]

misuses:
  - rule: insecure-cookie
    call: falcon{,.asgi}.Response.set_cookie
    when: [{ on: secure, is: false }]
  - rule: script-readable-cookie
    call: falcon{,.asgi}.Response.set_cookie
    when:
      - { on: http_only, is: false }
      - { on: 0|name, matches: "/^(?!.*[cx]srf).*(session|token|auth|jwt|^sid$)/i" }
    remedy: Leave out `http_only=False`.

fixes:
  insecure-cookie: { title: Set the Secure flag, set: secure, to: "True" }
  script-readable-cookie: { title: Set the HttpOnly flag, set: http_only, to: "True" }

routing:
  handler: { parameters: [falcon.Request, falcon.Response] }
  middleware:
    {
      parameters: [falcon.Request, falcon.Response],
      hooks: "{process_request,process_resource}",
      continues: by-return,
    }
  parameters: [{ gives: path }]
  routers:
    - {
        name: falcon.App,
        call: "falcon{,.asgi}.{App,API}",
        type: "falcon{,.asgi}.{App,API}",
        guards: middleware,
        root: true,
      }
  routes:
    - {
        call: falcon.App.add_route,
        path: 0|uri_template,
        handlers: 1|resource,
        suffix: suffix,
        view: responders,
      }
  uses:
    - { call: falcon.App.add_middleware, guards: 0 }
  views:
    - { name: responders, actions: [{ name: on_<AnyVerb> }, { name: on_websocket, kind: socket }] }

guards:
  - { call: falcon.before, attaches: 0 }
  - { call: falcon.CORSMiddleware, grants: nothing }

context:
  - { read: <FalconRequest>.auth, gives: credential }

examples:
  server.py: |
    import os
    class Tools:
        def on_get(self, req, resp, name):
            os.system(name)  # ! command-injection
            os.system(req.get_param('run'))  # ! command-injection
            os.system(req.media['run'])  # ! command-injection
            os.system(f"head -{req.get_param_as_int('count')}")  # ok
            resp.text = name  # ok
            resp.text = f'<b>{name}</b>'  # ! xss
        def on_post(self, req, resp):
            resp.set_cookie('session', 'a')  # ok
            resp.set_cookie('session', 'a', secure=False)  # ! insecure-cookie
            resp.set_cookie('session', 'a', http_only=False)  # ! script-readable-cookie
  shop.py: |
    import falcon
    def needs_token(req, resp, resource, params):
        if req.get_header('Authorization') is None:
            raise falcon.HTTPUnauthorized()
    class Notes:
        def on_get(self, req, resp): pass
        @falcon.before(needs_token)
        def on_delete_one(self, req, resp, id): pass
    app = falcon.App()
    app.add_route('/notes', Notes())  # route GET /notes public
    app.add_route('/notes/{id}', Notes(), suffix='one')  # route DELETE /notes/{id} authenticated
