library: FastAPI and Starlette
packages: [fastapi, starlette]

names:
  PassedRequest: "{fastapi,starlette}.*{Request,WebSocket}"
  FastApiRoute: fastapi.*.{<Verb>,api_route,websocket}
  JsonResponse: "{fastapi,starlette}.responses.{JSONResponse,ORJSONResponse,PlainTextResponse}"
  PageResponse: "{fastapi,starlette}*.{HTMLResponse,HTTPException}"
  Redirect: "{fastapi,starlette}.responses.RedirectResponse"

remedies:
  xss: Answer with `Jinja2Templates.TemplateResponse`, or pass the value through `html.escape`.
  path-traversal: Refuse the path unless `path.resolve().is_relative_to(folder)`, or serve the folder with `StaticFiles`.
  cors-credentials: List the sites in `allow_origins`.
  debug-mode: Read `debug` from the environment, and default to `False`.

parameters:
  # What a file holds is not its name.
  - annotation: fastapi.{File,Body}
    type: "?bytes"
    safeFor: [<Declared>, path-traversal]
  - functionAnnotation: <FastApiRoute>
    bare: true
    type: "?{dict,Dict,Any}"
  - functionAnnotation:
      - <FastApiRoute>
      # A route of an application or router that is made elsewhere.
      - "?*{app,router,api,bp,blueprint}.<Verb>"
    bare: true
    name: <NotInjected>
    exceptType:
      - <Converted>
      # FastAPI supplies these by type. `Annotated[]` is an alias, which is how dependencies are shared.
      - "?{Request,WebSocket,Response,BackgroundTasks,Session,AsyncSession,SecurityScopes}"
      - "{typing,typing_extensions}.Annotated[]"
    safeFor: <Declared>
    stepWhen: ["{…}"]
  - annotation: fastapi.Body
    type: "?{dict,Dict,Any}"
  - annotation: fastapi.{Query,Path,Header,Cookie,Form,File,Body}
    exceptType: <Converted>
    safeFor: <Declared>
    stepWhen: ["{…}"]
  - base: starlette.endpoints.WebSocketEndpoint
    functionName: /^on_receive$/
    position: 1

sinks:
  # FastAPI answers with JSON unless the route says otherwise.
  - weakness: xss
    returnedBy: { functionAnnotation: <FastApiRoute> }
    unless: /^(?![\s\S]*HTMLResponse)/
    shallow: true
  - weakness: xss
    call: "{fastapi,starlette}.responses.HTMLResponse"
    operand: 0|content
  - weakness: xss
    call: "{fastapi,fastapi.responses,starlette.responses}.{Response,StreamingResponse}"
    when: [{ on: media_type, matches: /html/i }]
    operand: 0|content
  - weakness: path-traversal
    call: "{fastapi,starlette}.responses.FileResponse"
    operand: 0|path
  - weakness: secret-in-response
    call: "{fastapi,starlette}.responses.HTMLResponse"
    operand: 0+
  - weakness: secret-in-response
    returnedBy: { functionAnnotation: <FastApiRoute> }
  - weakness: stack-trace-exposure
    returnedBy: { functionAnnotation: <FastApiRoute> }

misuses:
  - rule: cors-credentials
    call: ["*.add_middleware", "{fastapi,starlette}.*.{Middleware,CORSMiddleware}"]
    when:
      - { on: allow_credentials, is: true }
      - { on: allow_origins|allow_origin_regex, matches: <AnyOrigin> }
  - rule: literal-key
    call: ["*.add_middleware", "starlette.*.{Middleware,SessionMiddleware}"]
    when: [{ on: secret_key, matches: <Literal> }, { on: secret_key, matches: /…/, not: true }]
  - rule: debug-mode
    call: [fastapi.FastAPI, starlette.*.Starlette]
    when: [{ on: debug, is: true }]

models:
  # What comes back is a response, not the input that went in.
  - call:
      - "{fastapi,starlette}.*.TemplateResponse"
      - "{fastapi,fastapi.responses,starlette.responses}.Response"
    sanitizes: all

channels:
  - { name: state, holder: "{fastapi,starlette}.*{Request,WebSocket}.state" }

fixes:
  debug-mode: { title: Turn debug mode off, set: debug, to: "False" }

routing:
  name: FastAPI
  mentions: [fastapi]
  keepsSlash: true
  middleware: { parameters: [fastapi.Request, next], method: dispatch }
  parameters:
    - { annotation: "fastapi{,.params}.Header", gives: header, name: alias }
    - { annotation: "fastapi{,.params}.Cookie", gives: cookie, name: alias }
    - { annotation: "fastapi{,.params}.{Body,Form,File}", gives: body, name: alias }
    - { annotation: "fastapi{,.params}.{Query,Path}", gives: query, name: alias }
    - { type: "?{Request,WebSocket,Response,BackgroundTasks,SecurityScopes,HTTPConnection}", gives: nothing }
    - { type: "?UploadFile", gives: body }
    - { gives: query }
  dependencies:
    # Libraries for views that are classes fill fields in the same way.
    - { call: "fastapi{,.params}.{Depends,Security}", runs: 0|dependency, inFields: true }
  routers:
    - {
        name: fastapi.Router,
        call: fastapi.FastAPI,
        guards: middleware|dependencies,
        mounts: routes,
        aliases: [router],
        root: true,
      }
    - name: fastapi.Router
      call: fastapi{,.routing}.APIRouter
      type: fastapi{,.routing}.{APIRouter,FastAPI}
      prefix: prefix
      guards: dependencies
  routes:
    - call: fastapi.Router.{<Verb>,head,options,api_route,add_api_route}
      path: 0|path
      methods: methods
      guards: dependencies
      handlers: 1|endpoint
      decorates: true
      when: [{ on: methods }]
    - {
        call: "fastapi.Router.{<Verb>,head,options}",
        path: 0|path,
        guards: dependencies,
        handlers: endpoint,
        decorates: true,
      }
    - call: fastapi.Router.{api_route,add_api_route}
      path: 0|path
      method: GET
      guards: dependencies
      handlers: 1|endpoint
      decorates: true
    - call: fastapi.Router.{websocket,add_api_websocket_route}
      path: 0|path
      kind: socket
      guards: dependencies
      handlers: 1|endpoint
      decorates: true
  uses:
    - { call: fastapi.Router.include_router, mounts: 0|router, path: prefix, guards: dependencies }
    - { call: fastapi.Router.mount, mounts: 1|app, path: 0|path }
    - { call: fastapi.Router.add_middleware, guards: 0 }
    - { call: fastapi.Router.middleware, decorates: true }

guards:
  - call: fastapi.security{,.*}.{OAuth2PasswordBearer,OAuth2AuthorizationCodeBearer,HTTPBearer,HTTPBasic,HTTPDigest,OAuth2,OpenIdConnect,APIKeyHeader,APIKeyCookie,APIKeyQuery}
    when: [{ on: auto_error, is: false, not: true }]
    grants: authenticated
  - { call: "fastapi_users.FastAPIUsers*.current_user", when: [{ on: optional, is: true }], grants: nothing }
  - { call: "fastapi_users.FastAPIUsers*.current_user", when: [{ on: superuser, is: true }], grants: role }
  - call:
      [
        "fastapi_users.FastAPIUsers*.current_user",
        fastapi_login.LoginManager,
        "*AuthJWT.jwt_required",
        "authx.AuthX().access_token_required",
      ]
    grants: authenticated
  - call:
      - fastapi_limiter.depends.RateLimiter
      - "{fastapi,starlette}.*.{CORS,GZip,Session,TrustedHost,HTTPSRedirect}Middleware"
      - fastapi.security{,.*}.OAuth2PasswordRequestForm
    grants: nothing

context:
  - { call: "fastapi.security.*{Bearer,Basic,Header,Cookie,Query}()", gives: credential }
  - { of: "{fastapi,starlette}.*Request{,.state,.session}", key: /^(current_)?user(_id)?$/, gives: user }
  - { read: "{fastapi,starlette}.*Request.url.path", gives: path }
  - { call: "{jwt,jose.jwt}.decode", verifies: 0 }

examples:
  main.py: |
    import os
    from typing import Annotated, Optional
    from fastapi import APIRouter, Depends, Header, Query, Request
    from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
    from pydantic import BaseModel
    router = APIRouter()
    Settings = Annotated[dict, Depends(load_settings)]
    class Job(BaseModel):
        command: str
        retries: int = 0
    @router.get('/run/{name}')
    async def run(name: str, count: int, size: Optional[int], agent: Annotated[str | None, Header()],
                  shared: Settings, user=Depends(current_user), limit: int | None = Query(None), q: str = Query('')):
        os.system(name)  # ! command-injection
        os.system(agent)  # ! command-injection
        os.system(q)  # ! command-injection
        os.system(f'{count} {size} {limit} {user} {shared}')  # ok
        return name  # ok
    @router.post('/jobs')
    async def add(job: Job, incoming: Request):
        os.system(job.command)  # ! command-injection
        os.system(f'retry {job.retries}')  # ok
        os.system((await incoming.json())['run'])  # ! command-injection
        os.system((await incoming.body()).decode())  # ! command-injection
        os.system(incoming.method)  # ok
        FileResponse(incoming.query_params['file'])  # ! path-traversal
        RedirectResponse(url=incoming.headers['referer'])  # ! open-redirect
        return HTMLResponse(content=job.command)  # ! xss
    @router.get('/page', response_class=HTMLResponse)
    def page(name: str):
        return f'<b>{name}</b>'  # ! xss
  options.py: |
    from fastapi.middleware.cors import CORSMiddleware
    api.add_middleware(CORSMiddleware, allow_origins=['*'], allow_credentials=True)  # ! cors-credentials
    api.add_middleware(CORSMiddleware, allow_origins=['*'])  # ok
  shop/main.py: |
    from fastapi import Depends, FastAPI
    from shop.guards import AdminRouter, MaybeUser, User
    app = FastAPI()
    staff = AdminRouter(prefix='/staff')
    @staff.delete('/{id}')  # route DELETE /api/staff/{id} role
    def remove(id: int): pass
    @app.get('/mine/')  # route GET /mine/ authenticated
    def mine(user: User): pass
    @app.api_route('/news', methods=['GET', 'POST'])  # route GET /news public, POST /news public
    def news(user: MaybeUser): pass
    def wire():
        app.include_router(staff, prefix='/api')
  shop/guards.py: |
    from typing import Annotated
    import jwt
    from fastapi import APIRouter, Depends, HTTPException, status
    from fastapi.security import OAuth2PasswordBearer
    bearer = OAuth2PasswordBearer(tokenUrl='token', auto_error=False)
    def current_user(token: str = Depends(bearer)):
        refused = HTTPException(status_code=status.HTTP_401_UNAUTHORIZED)
        try:
            return load(jwt.decode(token, KEY)['sub'])
        except jwt.PyJWTError:
            raise refused
    def maybe_user(token: str = Depends(bearer)):
        try:
            return current_user(token)
        except Exception:
            return None
    def admin(user=Depends(current_user)):
        if not user.is_superuser:
            raise HTTPException(403)
    User = Annotated[dict, Depends(current_user)]
    MaybeUser = Annotated[dict, Depends(maybe_user)]
    class AdminRouter(APIRouter):
        def __init__(self, **options):
            super().__init__(dependencies=[Depends(admin)], **options)
