library: Hono
packages: [hono, "@hono/zod-openapi", "@hono/zod-validator"]

names:
  # Setting up a route returns the application, so any chain of calls can follow.
  HonoApp: "{hono{,/quick,/tiny}.Hono,@hono/zod-openapi.OpenAPIHono}{,()}{,.*()}"
  HonoContext: hono.Context
  HonoRequest: "{<HonoContext>.req,hono.HonoRequest}"
  WebRequest: <HonoRequest>.raw
  SetsHeader: [<HonoContext>.header, "<HonoContext>.res.headers.{set,append}"]

remedies:
  xss: Build the page with the `html` tag or with JSX, which escape their values.
  open-redirect: Pass `c.redirect` only a path of your own, or an address whose origin is that of `c.req.url`.
  insecure-cookie: "Set `secure: true`, or `prefix: 'host'`."

sources:
  - call:
      - <HonoRequest>.{param,query,queries,valid,parseBody,formData,text,arrayBuffer,bytes,blob}
      - hono/cookie.getCookie
    safeFor: <Text>
  - call: <HonoRequest>.json
  - call: <HonoRequest>.header
    safeFor: <CannotRedirect>
  - read: <HonoRequest>.url
    safeFor: <OwnAddress>
  - read: <HonoRequest>.path
    safeFor: [<CannotRedirect>, ssrf]
  # On Cloudflare and its like, the environment comes with the request.
  - kind: secret
    read: [<HonoContext>.env, hono/adapter.env()]
    key: <SecretName>

sinks:
  - weakness: xss
    call: <HonoContext>.{html,render}
    operand: 0
    shallow: true
  # These send plain text, unless they are told otherwise.
  - weakness: xss
    call: <HonoContext>.{body,newResponse}
    when: [{ on: this, labelled: html }]
    operand: 0
    shallow: true
  - weakness: xss
    call: <HonoContext>.{body,newResponse,text}
    when:
      [
        {
          on: 2.Content-Type|2.content-type|1.headers.Content-Type|1.headers.content-type,
          matches: /html|svg/i,
        },
      ]
    operand: 0
    shallow: true
  # This tells a template not to escape the text.
  - weakness: xss
    call: hono/{html,utils/html}.raw
    operand: 0
  - weakness: open-redirect
    call: <HonoContext>.redirect
    operand: 0
    shallow: true
  - weakness: ssrf
    call: hono/proxy.proxy
    operand: 0
    shallow: true
  - weakness: secret-in-response
    call: <HonoContext>.{json,text,html,body,newResponse}
    operand: 0
  - weakness: weak-randomness
    call: hono/cookie.{setCookie,setSignedCookie}
    operand: 2

misuses:
  # A prefix turns the flag on.
  - rule: insecure-cookie
    call: hono/cookie.setCookie
    when:
      - { on: 1, matches: <GrantsAccess> }
      - { on: 3.secure|3.prefix, off: true }
      - { on: 2, matches: <Cleared>, not: true }
  - rule: insecure-cookie
    call: hono/cookie.setSignedCookie
    when:
      - { on: 1, matches: <GrantsAccess> }
      - { on: 4.secure|4.prefix, off: true }
  - rule: literal-key
    call: hono/jwt.{sign,verify,jwt}
    when: [{ on: 1|0.secret, matches: <Literal> }]
  - rule: jwt-unverified
    call: hono/jwt.decode
    when: [{ on: 0, labelled: verified, not: true }]

models:
  - call:
      - <HonoApp>.{get,post,put,patch,delete,options,all,on,use,notFound}
      # The application is often handed to the function that adds a route, and no other library has this method.
      - "*.openapi"
      - hono/factory{,.createFactory()}.{createMiddleware,createHandlers}
    callback: [hono.Context]
    validatedBy:
      req.valid(json): 0.request.body.content.application/json.schema
      req.valid(query): 0.request.query
      req.valid(param): 0.request.params
  - call: "@hono/zod-openapi.createRoute"
    returns: 0
  - call:
      ["@hono/{zod,valibot,standard,typebox}-validator.{z,v,s,tb}Validator", "hono-openapi{,/zod}.validator"]
    schema: { allOf: 1, at: [req.valid($0)] }
  - call: hono/validator.validator
    schema: { doubted: true, at: [req.valid($0)] }
  - call: <HonoApp>.onError
    callback: ["", hono.Context]
  # The tag escapes its values.
  - call: hono/html.html
    sanitizes: [xss]
  # Only the holder of a key can have made these.
  - call: hono/jwt.sign
    sanitizes: all
  - call: hono/jwt.verify
    sanitizes: all
    label: { on: 0, as: verified }

channels:
  - { name: context, call: <HonoContext>.set, key: 0, sends: 1 }
  - { name: context, call: <HonoContext>.get, key: 0, receives: result }

fixes:
  insecure-cookie:
    - { title: Set the Secure flag, set: 3.secure, to: "true", callee: /setCookie$/ }
    - { title: Set the Secure flag, set: 4.secure, to: "true", callee: /setSignedCookie$/ }

routing:
  mentions: [hono, "@hono/zod-openapi"]
  handler: { parameters: [hono.Context, next] }
  middleware: { parameters: [hono.Context, next] }
  routers:
    - name: hono.App
      call:
        ["hono{,/quick,/tiny}.Hono", "@hono/zod-openapi.OpenAPIHono", hono/factory.createFactory().createApp]
      type: [hono.Hono, "@hono/zod-openapi.OpenAPIHono"]
      order: sequence
      root: true
  routes:
    - { call: hono.App.<Verb>, path: 0, handlers: 1+ }
    - { call: hono.App.on, methods: 0, path: 1, handlers: 2+ }
    - { call: hono.App.openapi, methods: 0.method, path: 0.path, guards: 0.middleware, handlers: 1 }
  uses:
    - { call: hono.App.use, path: 0, guards: 0+, exact: true }
    - { call: hono.App.route, path: 0, mounts: 1 }
  groups:
    - { call: hono.App.basePath, path: 0, isView: true }
    - { call: "hono.App.{onError,notFound,doc,doc31}", amends: true }

guards:
  - call: "hono/{basic-auth.basicAuth,bearer-auth.bearerAuth,jwt.jwt}"
    grants: authenticated
  - { call: hono/jwk.jwk, when: [{ on: 0.allow_anon, not: true }], grants: authenticated }
  - { call: ["@hono/auth-js.verifyAuth", "@hono/oidc-auth.oidcAuthMiddleware"], grants: authenticated }
  - { call: ["hono/factory{,.createFactory()}.createMiddleware", hono/combine.every], attaches: 0+ }
  - { call: hono/combine.except, attaches: 1+, except: 0 }
  - call:
      - hono/{cors.cors,csrf.csrf,logger.logger,etag.etag,cache.cache,compress.compress,timing.timing,timeout.timeout}
      - hono/{pretty-json.prettyJSON,request-id.requestId,secure-headers.secureHeaders,body-limit.bodyLimit,powered-by.poweredBy}
      - hono/{trailing-slash.trimTrailingSlash,trailing-slash.appendTrailingSlash,context-storage.contextStorage,language.languageDetector}
      - hono/{validator.validator,jsx-renderer.jsxRenderer,method-override.methodOverride}
      - "{hono/bun,hono/deno,hono/cloudflare-workers,@hono/node-server/serve-static}.serveStatic"
      - "@hono/{zod,valibot,standard,typebox}-validator.{z,v,s,tb}Validator"
      - "@hono/{sentry.sentry,swagger-ui.swaggerUI,otel.otel,clerk-auth.clerkMiddleware,auth-js.initAuthConfig}"
      - "@scalar/hono-api-reference.{Scalar,apiReference}"
      - "{hono-openapi{,/zod}.{validator,describeRoute},hono-pino.pinoLogger,hono-rate-limiter.rateLimiter}"
    grants: nothing

context:
  - { call: <HonoContext>.get, when: [{ on: 0, matches: <UserOrSessionKey> }], gives: user }
  - { call: <HonoContext>.get, when: [{ on: 0, matches: <TenantKey> }], gives: tenant }
  - { of: <HonoContext>.var, key: <UserOrSessionKey>, gives: user }
  - { of: <HonoContext>.var, key: <TenantKey>, gives: tenant }
  - { call: "@hono/clerk-auth.getAuth", gives: user }
  - { read: <HonoRequest>.path, gives: path }
  - { read: <HonoRequest>.method, gives: method }
  - { call: <HonoRequest>.valid, when: [{ on: 0, is: param }], input: path }
  - { call: <HonoRequest>.valid, when: [{ on: 0, is: query }], input: query }
  - { call: <HonoRequest>.valid, when: [{ on: 0, is: header }], input: header }
  - { call: <HonoRequest>.valid, input: body }

examples:
  app.ts: |
    import { Hono } from 'hono';
    import { getCookie, setCookie } from 'hono/cookie';
    import { html, raw } from 'hono/html';
    import { decode } from 'hono/jwt';
    import { execSync } from 'node:child_process';
    import { show } from './show';
    const app = new Hono().basePath('/api');
    app.get('/hello/:name', (c) => c.html(`<b>${c.req.param('name')}</b>`)); // ! xss
    app.get('/tag/:name', (c) => c.html(html`<b>${c.req.param('name')}</b>`)); // ok
    app.get('/raw/:name', (c) => c.html(html`<b>${raw(c.req.param('name'))}</b>`)); // ! xss
    app.get('/text/:name', (c) => c.text(c.req.param('name'))); // ok
    app.get('/body', (c) => c.body(c.req.query('a'))); // ok
    app.get('/page', (c) => c.body(c.req.query('a'), 200, { 'Content-Type': 'text/html' })); // ! xss
    app.get('/typed', (c) => {
      c.header('Content-Type', 'text/html');
      return c.body(c.req.query('a')); // ! xss
    });
    app.get('/away', (c) => c.redirect(c.req.query('next'))); // ! open-redirect
    app.get('/home', (c) => c.redirect(`/search?q=${c.req.query('q')}`)); // ok
    app.post('/run', async (context) => {
      const { command } = await context.req.json();
      execSync(command); // ! command-injection
      execSync(getCookie(context, 'tool')); // ! command-injection
      execSync(context.req.method + context.get('user')); // ok
      decode(context.req.header('Authorization')); // ! jwt-unverified
      setCookie(context, 'session', id); // ! insecure-cookie
      setCookie(context, 'session', id, { secure: true }); // ok
      setCookie(context, 'session', id, { prefix: 'host' }); // ok
      context.json({ port: context.env.PORT }); // ok
      return context.json({ key: context.env.STRIPE_API_KEY }); // ! secret-in-response
    });
    app.onError((error, c) => c.html(`No page at ${c.req.path}`)); // ! xss
    app.get('/show', show);
  show.ts: |
    import type { Context } from 'hono';
    export const show = (c: Context) => eval(c.req.query('code')); // ! code-injection
    export function addRoutes(api) {
      api.openapi(route, (c) => eval(c.req.valid('json').code)); // ! code-injection
    }
  validated.ts: |
    import { createRoute, OpenAPIHono, z } from '@hono/zod-openapi';
    import { zValidator } from '@hono/zod-validator';
    const search = z.object({ page: z.number(), text: z.string().openapi({ example: 'a' }) });
    const app = new OpenAPIHono();
    app.post('/a', zValidator('json', search), (c) => {
      eval(c.req.valid('json').page); // ok
      eval(c.req.valid('json').text); // ! code-injection
      eval(c.req.query('page')); // ! code-injection
    });
    app.openapi(createRoute({ request: { query: search } }), (c) => eval(c.req.valid('query').page)); // ok
  page.tsx: |
    import { Hono } from 'hono';
    new Hono().get('/', (c) => c.html(<b>{c.req.query('name')}</b>)); // ok
  shop.ts: |
    import { createRoute, OpenAPIHono } from '@hono/zod-openapi';
    import { Hono } from 'hono';
    import { bearerAuth } from 'hono/bearer-auth';
    import { cors } from 'hono/cors';
    import { createMiddleware } from 'hono/factory';
    const mayWrite = createMiddleware(async (c, next) => {
      if (c.req.method !== 'GET' && !(c.get('user').scopes ?? []).includes('write')) return c.json({}, 403);
      await next();
    });
    const pets = new OpenAPIHono().basePath('/pets');
    pets.use(bearerAuth({ token }), mayWrite);
    pets.openapi(createRoute({ method: 'get', path: '/{id}' }), (c) => c.json({})); // route GET /v1/pets/{id} authenticated
    pets.on(['PUT', 'PATCH'], '/', (c) => c.json({})); // route PUT /v1/pets role, PATCH /v1/pets role
    const shop = new Hono().use(cors()).use('/stock', bearerAuth({ token })).route('/v1', pets);
    shop.get('/stock', (c) => c.json([])); // route GET /stock authenticated
    shop.get('/stock/:id', (c) => c.json([])); // route GET /stock/:id public
