library: AdonisJS
packages: ["@adonisjs/core", "@adonisjs/lucid", "@ioc:Adonis"]

names:
  AdonisRouter: "{@adonisjs/core/services/router,@ioc:Adonis/Core/Route}"
  AdonisContext: ["@adonisjs/core/http.HttpContext", "@ioc:Adonis/Core/HttpContext.HttpContextContract"]

remedies:
  sql-injection: Write `?` in the statement, and pass the values as its bindings.

sources:
  - call: <AdonisContext>.request.{input,all,body,qs,except,validateUsing}
  - call: <AdonisContext>.request.only
    safeFor: [mass-assignment]
  - call: <AdonisContext>.request.{param,params}
    safeFor: <Text>
  - read: <AdonisContext>.params
    safeFor: <Text>
  - call: <AdonisContext>.request.{header,headers,plainCookie}
    safeFor: <CannotRedirect>

sinks:
  - weakness: sql-injection
    call: "{@adonisjs/lucid/services/db,@ioc:Adonis/Lucid/Database}.{rawQuery,raw}"
    operand: 0
    shallow: true
  - weakness: open-redirect
    call: <AdonisContext>.response.{redirect,redirect().toPath}
    operand: 0
    shallow: true
  - weakness: path-traversal
    call: <AdonisContext>.response.{download,attachment}
    operand: 0
    shallow: true

models:
  - call: "{@adonisjs/core/services/router,@ioc:Adonis/Core/Route}.{get,post,put,patch,delete,any}"
    callback: ["@adonisjs/core/http.HttpContext"]
  - call: <AdonisContext>.request.validateUsing
    parses: { schema: 0 }

routing:
  mentions: ["@adonisjs/core/services/router", "@ioc:Adonis/Core/Route"]
  handler: { parameters: ["@adonisjs/core/http.HttpContext"] }
  middleware: { parameters: ["@adonisjs/core/http.HttpContext", next] }
  routers:
    - { name: adonis.Router, shared: true, root: true }
  routes:
    - call: <AdonisRouter>.{get,post,put,patch,delete,any}
      when: [{ on: "1.1" }]
      on: adonis.Router
      path: 0
      handlers: "1.0"
      member: "1.1"
      gives: adonis.Route
    - {
        call: "<AdonisRouter>.{get,post,put,patch,delete,any}",
        on: adonis.Router,
        path: 0,
        handlers: 1,
        gives: adonis.Route,
      }
    - call: <AdonisRouter>.resource
      on: adonis.Router
      path: 0
      handlers: 1
      gives: adonis.Route
      actions:
        index: GET
        create: GET create
        store: POST
        show: GET :id
        edit: GET :id/edit
        update: PUT,PATCH :id
        destroy: DELETE :id
  groups:
    - { call: <AdonisRouter>.group, on: adonis.Router, callback: 0, gives: adonis.Route }
    - { call: adonis.Route.prefix, path: 0, amends: true }
    # A resource's middleware names the actions that it is for.
    - { call: "adonis.Route.{use,middleware}", when: [{ on: 0, is: "*" }], guards: 1, amends: true }
    - { call: "adonis.Route.{use,middleware}", when: [{ on: 1 }], guards: 1, amends: true, mayNotRun: true }
    - { call: "adonis.Route.{use,middleware}", guards: 0, amends: true }
    - { call: "adonis.Route.{as,where,domain,apiOnly,only,except,params}", amends: true }

guards:
  - call:
      [
        "{<AdonisRouter>.named(),?middleware}.auth",
        "<AdonisContext>.auth{,.use()}.{authenticate,authenticateUsing,getUserOrFail}",
      ]
    grants: authenticated
  - { call: adonis.Route.middleware, when: [{ on: 0, matches: "/^auth(:|$)/" }], grants: authenticated }
  - { call: "{<AdonisRouter>.named(),?middleware}.{guest,silentAuth}", grants: nothing }

context:
  - { read: "<AdonisContext>.auth.{user,isAuthenticated}", gives: user }
  - { call: <AdonisContext>.auth.check, gives: user }

examples:
  app/controllers/notes.ts: |
    import type { HttpContext } from '@adonisjs/core/http';
    import db from '@adonisjs/lucid/services/db';
    export default class Notes {
      async index({ request, params }: HttpContext) {
        await db.rawQuery('select * from notes where id = ?', [params.id]); // ok
        await db.rawQuery(`select * from notes order by ${request.input('by')}`); // ! sql-injection
      }
    }
  start/routes.ts: |
    import router from '@adonisjs/core/services/router';
    const middleware = router.named({ auth: () => import('./auth') });
    const Notes = () => import('../app/controllers/notes');
    router.group(() => {
      router.resource('notes', Notes); // route GET /api/notes authenticated
      router.post('/find', [Notes, 'index']).as('find'); // route POST /api/find authenticated
    }).prefix('/api').use(middleware.auth());
    router.get('/', () => 'Hello'); // route GET / public
