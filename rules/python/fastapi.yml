library: FastAPI and Starlette
packages: [fastapi, starlette]

names:
  PassedRequest: '{fastapi,starlette}.*{Request,WebSocket}'
  FastApiRoute: fastapi.*.{<Verb>,api_route,websocket}
  JsonResponse: '{fastapi,starlette}.responses.{JSONResponse,ORJSONResponse,PlainTextResponse}'
  Redirect: '{fastapi,starlette}.responses.RedirectResponse'

parameters:
  - functionAnnotation: <FastApiRoute>
    bare: true
    type: '?{dict,Dict,Any}'
  - functionAnnotation:
      - <FastApiRoute>
      # A route of an application or router that is made elsewhere.
      - '?*{app,router,api,bp,blueprint}.<Verb>'
    bare: true
    name: <NotInjected>
    exceptType:
      - <Converted>
      # FastAPI supplies these by type. `Annotated[]` is an alias, which is how dependencies are shared.
      - '?{Request,WebSocket,Response,BackgroundTasks,Session,AsyncSession,SecurityScopes}'
      - '{typing,typing_extensions}.Annotated[]'
    safeFor: <Text>
  - annotation: fastapi.Body
    type: '?{dict,Dict,Any}'
  - annotation: fastapi.{Query,Path,Header,Cookie,Form,File,Body}
    exceptType: <Converted>
    safeFor: <Text>

sinks:
  # FastAPI answers with JSON unless the route says otherwise.
  - weakness: xss
    returnedBy: { functionAnnotation: <FastApiRoute> }
    unless: /^(?![\s\S]*HTMLResponse)/
    shallow: true
  - weakness: xss
    call: '{fastapi,starlette}.responses.HTMLResponse'
    operand: 0|content
  - weakness: xss
    call: '{fastapi,fastapi.responses,starlette.responses}.{Response,StreamingResponse}'
    when: [{ on: media_type, matches: /html/i }]
    operand: 0|content
  - weakness: path-traversal
    call: '{fastapi,starlette}.responses.FileResponse'
    operand: 0|path
  - weakness: secret-in-response
    call: '{fastapi,starlette}.responses.HTMLResponse'
    operand: 0+
  - weakness: secret-in-response
    returnedBy: { functionAnnotation: <FastApiRoute> }

misuses:
  - rule: cors-credentials
    call: ['*.add_middleware', '{fastapi,starlette}.*.{Middleware,CORSMiddleware}']
    when:
      - { on: allow_credentials, is: true }
      - { on: allow_origins|allow_origin_regex, matches: <AnyOrigin> }
  - rule: debug-mode
    call: [fastapi.FastAPI, starlette.*.Starlette]
    when: [{ on: debug, is: true }]

behaviours:
  # What comes back is a response, not the input that went in.
  - call:
      - '{fastapi,starlette}.*.TemplateResponse'
      - '{fastapi,fastapi.responses,starlette.responses}.Response'
    sanitizes: all
