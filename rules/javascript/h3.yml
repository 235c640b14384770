library: h3, Nitro and Nuxt
packages: [h3, nitropack, nuxt]

names:
  # Nitro imports them by itself, so a bare name counts where it is given an event.
  H3: "{,h3.}"
  H3Event: /^_?(event|evt|e)$/
  SendsRequest: [$fetch, "ofetch.{ofetch,$fetch}"]

remedies:
  open-redirect: Pass `sendRedirect` only an address whose origin is that of `getRequestURL(event)`.
  ssrf: Keep the host of the target fixed, and add only a path to it.

sources:
  - call: <H3>{readBody,readValidatedBody}
    when: [&event { on: 0, written: <H3Event> }]
  - call: <H3>{getQuery,getRouterParam,getRouterParams,getValidatedQuery,getValidatedRouterParams,readRawBody,readFormData,readMultipartFormData}
    when: [*event]
    safeFor: <Text>
  - call: <H3>{getHeader,getHeaders,getRequestHeader,getRequestHeaders,getCookie,parseCookies}
    when: [*event]
    safeFor: <CannotRedirect>
  - read: h3.H3Event.context.params
    safeFor: <Text>

sinks:
  - weakness: open-redirect
    call: <H3>sendRedirect
    operand: 1
    shallow: true
  - weakness: ssrf
    call: <H3>{proxyRequest,sendProxy}
    operand: 1
    shallow: true

models:
  - call: <H3>{defineEventHandler,eventHandler,defineCachedEventHandler}
    callback: [h3.H3Event]
  - call: <H3>{readValidatedBody,getValidatedQuery,getValidatedRouterParams}
    parses: { schema: 1 }

routing:
  mentions: [h3]
  handler: { parameters: [h3.H3Event] }
  middleware: { parameters: [h3.H3Event, next], continues: by-return }
  routers:
    - { name: h3.App, call: "h3.{createApp,H3}", order: before, root: true }
    - { name: h3.App, call: h3.createRouter }
  routes:
    - { call: h3.App.<Verb>, path: 0, handlers: 1, guards: 2.middleware }
  uses:
    - { call: h3.App.use, path: 0, guards: 0+ }
    - { call: h3.App.mount, path: 0, mounts: 1 }
  files:
    - manifest: package.json
      declares: '/"(nuxt|nitropack|nitro)"\s*:/'
      folder: "{server/,src/server/}routes"
      file: "*.{js,mjs,ts}"
      index: index
      exports: default
      methodIn: '/\.(get|head|post|put|patch|delete|options)\./'
      rewrites: [{ replace: '/\.(get|head|post|put|patch|delete|options)$/', with: "" }]
      hiddenSteps: '/^\(.*\)$/'
    - manifest: package.json
      declares: '/"(nuxt|nitropack|nitro)"\s*:/'
      folder: "{server/,src/server/}api"
      file: "*.{js,mjs,ts}"
      index: index
      exports: default
      methodIn: '/\.(get|head|post|put|patch|delete|options)\./'
      rewrites: [{ replace: '/\.(get|head|post|put|patch|delete|options)$/', with: "" }]
      hiddenSteps: '/^\(.*\)$/'
      prefix: /api
    - manifest: package.json
      declares: '/"nitro(pack)?"\s*:/'
      folder: routes
      file: "*.{js,mjs,ts}"
      index: index
      exports: default
      methodIn: '/\.(get|head|post|put|patch|delete|options)\./'
      rewrites: [{ replace: '/\.(get|head|post|put|patch|delete|options)$/', with: "" }]
      hiddenSteps: '/^\(.*\)$/'
    - manifest: package.json
      declares: '/"nitro(pack)?"\s*:/'
      folder: api
      file: "*.{js,mjs,ts}"
      index: index
      exports: default
      methodIn: '/\.(get|head|post|put|patch|delete|options)\./'
      rewrites: [{ replace: '/\.(get|head|post|put|patch|delete|options)$/', with: "" }]
      hiddenSteps: '/^\(.*\)$/'
      prefix: /api
    - manifest: package.json
      declares: '/"(nuxt|nitropack|nitro)"\s*:/'
      folder: "{server/,src/server/}middleware"
      file: "*.{js,mjs,ts}"
      exports: default
      intercepts: true
      calling: { parameters: [h3.H3Event], continues: by-return }
    - manifest: package.json
      declares: '/"nitro(pack)?"\s*:/'
      folder: middleware
      file: "*.{js,mjs,ts}"
      exports: default
      intercepts: true
      calling: { parameters: [h3.H3Event], continues: by-return }

guards:
  - call: <H3>{defineEventHandler,eventHandler,defineHandler,defineCachedEventHandler,cachedEventHandler,defineMiddleware}
    attaches: 0.onRequest|0.middleware|0.handler|0
  - { call: ["{,#imports.}requireUserSession", h3.requireBasicAuth], grants: authenticated }

context:
  - { of: h3.H3Event.context, key: <UserOrSessionKey>, gives: user }
  - { of: h3.H3Event.context, key: <TenantKey>, gives: tenant }
  - call:
      [
        "{,#imports.}getUserSession",
        "#supabase/server.serverSupabase{User,Session}",
        "#auth.{getServerSession,getToken}",
      ]
    gives: user
  - { read: ["h3.H3Event.{path,node.req.url,url.pathname}", <H3>getRequestURL().pathname], gives: path }
  - { read: h3.H3Event.method, gives: method }

examples:
  server/api/[id].ts: |
    import { z } from 'zod';
    const Body = z.object({ page: z.number(), code: z.string() });
    export default defineEventHandler(async (event) => {
      eval(event.context.params.id); // ! code-injection
      $fetch(getQuery(event).url); // ! ssrf
      const { page, code } = await readValidatedBody(event, Body.parse);
      eval(page); // ok
      eval(code); // ! code-injection
      eval(getCookie('theme')); // ok
      return sendRedirect(event, (await readBody(event)).to); // ! open-redirect
    });
  shop/package.json: |
    { "dependencies": { "nuxt": "3" } }
  shop/server/middleware/staff.ts: |
    export default defineEventHandler((event) => {
      if (event.path.startsWith('/api/staff') && !event.context.user) throw createError({ statusCode: 401 });
    });
  shop/server/api/staff/index.get.ts: |
    export default defineEventHandler(() => []); // route GET /api/staff authenticated
  shop/server/api/books/[id].delete.ts: |
    export default defineEventHandler(async (event) => { await requireUserSession(event); }); // route DELETE /api/books/[id] authenticated
  shop/server/routes/feed.xml.ts: |
    export default defineEventHandler(() => ''); // route ANY /feed.xml public
