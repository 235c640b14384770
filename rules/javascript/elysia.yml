library: Elysia
packages: [elysia]

names:
  WebRequest: elysia.Context.request

sources:
  - read: elysia.Context.body
  - read: elysia.Context.{query,params}
    safeFor: <Text>
  - read: elysia.Context.{headers,cookie}
    safeFor: <CannotRedirect>

sinks:
  - weakness: open-redirect
    call: "{elysia,elysia.Context}.redirect"
    operand: 0
    shallow: true
    remedy: Redirect only to your own paths, or give the parameter a `t.UnionEnum` of the allowed addresses.
  - weakness: path-traversal
    call: [elysia.file, "Bun.{file,write}"]
    operand: 0
    shallow: true

models:
  - call: elysia{,.Elysia}{,()}{,.*()}.<Verb>
    callback: [elysia.Context]
    validatedBy: { body: 2.body, query: 2.query, params: 2.params }

routing:
  # Such hooks also reach the application that uses their plugin.
  unreadGuards: [macro, "'scoped'", '"scoped"', "'global'", '"global"']
  handler: { parameters: [elysia.Context] }
  middleware: { parameters: [elysia.Context], continues: by-return }
  routers:
    - {
        name: elysia.App,
        call: "elysia{,.Elysia}",
        type: "elysia{,.Elysia}",
        prefix: 0.prefix,
        order: before,
        root: true,
      }
  routes:
    - { call: elysia.App.<Verb>, path: 0, handlers: 1, guards: 2.beforeHandle|2.resolve }
    - { call: elysia.App.route, methods: 0, path: 1, handlers: 2, guards: 3.beforeHandle|3.resolve }
    - { call: elysia.App.ws, kind: socket, method: GET, path: 0, handlers: 1.message, guards: 1.beforeHandle }
  uses:
    - { call: "elysia.App.{onRequest,onBeforeHandle,onTransform,derive,resolve}", guards: last }
    - { call: elysia.App.use, when: [{ on: 0, isFunction: true, not: true }], guards: 0 }
    - { call: elysia.App.guard, when: [{ on: 1, not: true }], guards: 0.beforeHandle|0.resolve }
  groups:
    - { call: elysia.App.use, callback: 0, amends: true }
    - { call: elysia.App.group, path: 0, guards: 1.beforeHandle|1.resolve, callback: last, chains: true }
    - { call: elysia.App.guard, guards: 0.beforeHandle|0.resolve, callback: 1, chains: true }
    - call: elysia.App.{state,decorate,model,error,macro,as,onError,onStart,onStop,onParse,onAfterHandle,onAfterResponse,mapResponse,listen}
      amends: true

guards:
  - call: "@elysiajs/{cors,swagger,openapi,static,html,jwt,bearer,cookie,cron}{,.cors,.swagger,.openapi,.staticPlugin,.html,.jwt,.bearer,.cookie,.cron}"
    grants: nothing

context:
  - { of: "elysia.Context{,.store}", key: <UserOrSessionKey>, gives: user }
  - { read: elysia.Context.bearer, gives: credential }
  - { read: elysia.Context.path, gives: path }

examples:
  app.ts: |
    import { Elysia, t } from 'elysia';
    new Elysia()
      .get('/a/:name', ({ params }) => Bun.file(`files/${params.name}`)) // ! path-traversal
      .post('/b', ({ body }) => eval(body.page), { body: t.Object({ page: t.Number() }) }); // ok
  shop.ts: |
    import { Elysia } from 'elysia';
    const beforeHandle = ({ bearer, status }) => { if (!bearer) return status(401); };
    const books = new Elysia({ prefix: '/books' })
      .guard({ beforeHandle }, (inner) => inner.put('/:id', () => 1)) // route PUT /v1/books/:id authenticated
      .get('/:id', () => 1) // route GET /v1/books/:id public
      .post('/', () => 1, { beforeHandle }); // route POST /v1/books authenticated
    new Elysia().group('/v1', (inner) => inner.use(books)).get('/up', 'yes'); // route GET /up public
