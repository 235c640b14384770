library: Koa
packages: [koa, koa-router, "@koa/router", "@koa/cors"]

names:
  KoaContext: "{koa.{Context,ParameterizedContext},{koa-router,@koa/router}.RouterContext}"
  # The context offers most of its request's and its response's members itself.
  KoaRequest: <KoaContext>{,.request}
  KoaResponse: <KoaContext>{,.response}
  SetsHeader: <KoaResponse>.{set,header,setHeader}

remedies:
  xss: Escape the value with `escape-html`, or give `ctx.body` an object, which goes out as JSON.
  open-redirect: Pass `ctx.redirect` only a path of your own, or an address whose origin is `ctx.origin`.

sources:
  - read: <KoaContext>.request.{body,rawBody,files}
  - kind: password
    read: <KoaContext>.request.body
    key: <PasswordName>
  - read: <KoaRequest>.{query,querystring,params}
    safeFor: <Text>
  - read: <KoaRequest>.{headers,header,url,href}
    safeFor: <CannotRedirect>
  - read: <KoaRequest>.{path,originalUrl}
    safeFor: [<CannotRedirect>, ssrf]
  - call: [<KoaRequest>.get, <KoaContext>.cookies.get]
    safeFor: <CannotRedirect>

parameters:
  - name: /^ctx$/
    position: 0
    next: /^(next)?$/
    gives: koa.Context

sinks:
  - weakness: xss
    assign: <KoaResponse>.body
    when: [{ beside: '/^…( response)? (type|set content-type) (?!.*(html|svg|xml|…))\w/i', not: true }]
    shallow: true
    textOnly: true
  - weakness: open-redirect
    call: <KoaResponse>.redirect
    operand: 0
    shallow: true
  - weakness: secret-in-response
    assign: <KoaResponse>.body
  - weakness: weak-randomness
    call: <KoaContext>.cookies.set
    operand: 1
  - weakness: trust-boundary
    assign: <KoaContext>.session[]
  - weakness: trust-boundary
    call: <KoaContext>.session.set
    operand: 0+

misuses:
  - rule: insecure-cookie
    call: <KoaContext>.cookies.set
    when: [{ on: 2.secure, is: false }]
  - rule: cors-credentials
    call: "@koa/cors"
    when: [{ on: 0.origin, off: true }, { on: 0.credentials, is: true }]
  # With credentials, it answers with the caller's origin in place of the star.
  - rule: cors-credentials
    call: "@koa/cors"
    when: [{ on: 0.origin, is: "*" }, { on: 0.credentials, is: true }]

models:
  - call: "{koa,koa-router,@koa/router}(){,.*()}.{<Verb>,use}"
    callback: [koa.Context]
  - call: koa.Context.throw
    exits: true

channels:
  - { name: state, holder: <KoaContext>.state }
  - { name: session, holder: <KoaContext>.session }

fixes:
  insecure-cookie: { title: Set the Secure flag, set: 2.secure, to: "true" }

routing:
  mentions: [koa, koa-router, "@koa/router"]
  handler: { parameters: [koa.Context, next] }
  middleware: { parameters: [koa.Context, next] }
  routers:
    - { name: koa.App, call: koa, type: koa, order: before, root: true }
    - name: koa.Router
      call: "{koa-router,@koa/router}{,.Router}"
      type: "{koa-router,@koa/router}{,.Router}"
      prefix: 0.prefix
      order: before
  routes:
    # A route's name may come before its path.
    - { call: koa.Router.<Verb>, when: [{ on: 1, matches: '/^\//' }], path: 1, handlers: 2+ }
    - { call: koa.Router.<Verb>, path: 0, handlers: 1+ }
    - { call: koa.Router.del, method: DELETE, path: 0, handlers: 1+ }
  uses:
    - { call: "koa.{App,Router}.use", path: 0, guards: 0+ }
    - { call: koa-mount, on: koa.Router, when: [{ on: 1, named: "koa.{App,Router}" }], path: 0, mounts: 1 }
  groups:
    - { call: koa.Router.prefix, path: 0, amends: true, replacesPrefix: true }
    - { call: "koa.Router.{routes,middleware,param}", amends: true }

guards:
  - { call: koa-jwt, when: [{ on: 0.passthrough, is: true, not: true }], grants: authenticated }
  - { call: koa-basic-auth, grants: authenticated }
  - { call: koa-compose, attaches: 0 }
  - call:
      - koa.Router.allowedMethods
      - "{@koa/cors,@koa/bodyparser,@koa/bodyparser.bodyParser,@koa/etag,koa2-cors,koa-body,koa-body.koaBody,koa-bodyparser,koa-jwt}"
      - koa-{logger,pino-logger,morgan,helmet,compress,static,session,generic-session,json,etag,conditional-get,ratelimit,favicon,views,csrf}
      - "@koa/multer().{single,array,fields,any,none}"
    grants: nothing

context:
  - { of: "<KoaContext>{,.state,.session,.req}", key: <UserKey>, gives: user }
  - { of: "<KoaContext>{.state,.session}", key: <TenantKey>, gives: tenant }
  - { call: <KoaContext>.isAuthenticated, gives: user }
  - { read: "<KoaRequest>.{path,url,originalUrl}", gives: path }
  - { read: <KoaRequest>.method, gives: method }

examples:
  app.js: |
    import Router from '@koa/router';
    new Router().get('/a', async (context) => {
      context.body = `<p>${context.query.name}</p>`; // ! xss
      context.body = { name: context.params.name }; // ok
      context.body = context.request.body; // ok
      context.redirect(context.request.body.next); // ! open-redirect
      eval(context.state.code); // ok
    });
    new Router().get('/b', (context) => {
      context.body = `Hello ${context.query.name}`; // ok
      context.type = 'text/plain';
    });
    new Router().get('/c', (context) => {
      context.set('Content-Type', 'text/csv');
      context.body = `a,${context.query.name}`; // ok
    });
    new Router().get('/d', (context) => {
      context.body = `Hello ${context.query.name}`; // ! xss
      if (context.query.plain) context.type = 'text';
    });
    new Router().get('/e', (context) => {
      context.body = `Hello ${context.query.name}`; // ! xss
      context.type = 'html';
    });
    export const show = async (ctx) => eval(ctx.request.query.a); // ! code-injection
  origins.js: |
    const cors = require('@koa/cors');
    cors({ origin: '*', credentials: true }); // ! cors-credentials
    cors({ origin: '*' }); // ok
  shop.js: |
    import Router from '@koa/router';
    import Koa from 'koa';
    import mount from 'koa-mount';
    const signedIn = (ctx, next) => (ctx.state.user ? next() : ctx.throw(401));
    const books = new Router({ prefix: '/books' });
    books.get('book', '/:id', (ctx) => {}); // route GET /v1/books/:id public
    books.use(signedIn);
    books.del('/:id', (ctx) => {}); // route DELETE /v1/books/:id authenticated
    books.post('/', async (ctx) => { // route POST /v1/books role
      if (!ctx.state.user.isAdmin) ctx.status = 403;
    });
    new Koa().use(books.allowedMethods()).use(mount('/v1', books.routes()));
