library: SvelteKit
packages: ["@sveltejs/kit"]

names:
  WebEvent: ["@sveltejs/kit.{RequestEvent,ServerLoadEvent}", sveltekit.Hook.event]

remedies:
  open-redirect: Pass `redirect` only an address whose `new URL(address, url).origin` is `url.origin`.

parameters:
  - position: 0
    functionName: /^load$/
    path: /\+(page|layout)\.server\.[jt]s$/
    gives: web.Event
  - position: 0
    heldBy: /^actions$/
    path: /\+page\.server\.[jt]s$/
    gives: web.Event
  - name: /^%argument\d+$/
    position: 0
    path: /(^|\/)hooks\.server\.[jt]s$/
    gives: sveltekit.Hook

sinks:
  - weakness: open-redirect
    call: "@sveltejs/kit.redirect"
    operand: 1
    shallow: true
  - weakness: secret-in-response
    call: "@sveltejs/kit.{json,text}"
    operand: 0

misuses:
  - rule: csrf-disabled
    target: /^checkOrigin$/
    is: false
    path: /(^|\/)(svelte|astro)\.config\./
    remedy: Leave `checkOrigin` on, and list the other sites that may post forms.

models:
  - call: "@sveltejs/kit.{error,redirect}"
    exits: true

routing:
  mentions: []
  handler: { parameters: [web.Event] }
  files:
    - manifest: package.json
      declares: '/"@sveltejs\/kit"\s*:/'
      folder: src/routes
      file: "+server.{js,ts}"
      index: +server
      hiddenSteps: '/^\(.*\)$/'
      exports: "{GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS,fallback}"
    - manifest: package.json
      declares: '/"@sveltejs\/kit"\s*:/'
      folder: src/routes
      file: "+page.server.{js,ts}"
      index: +page.server
      hiddenSteps: '/^\(.*\)$/'
      exports: load
      method: GET
      kind: page
    - manifest: package.json
      declares: '/"@sveltejs\/kit"\s*:/'
      folder: src/routes
      file: "+page.server.{js,ts}"
      index: +page.server
      hiddenSteps: '/^\(.*\)$/'
      exports: actions
      members: "?/"
      method: POST
      kind: action
    - manifest: package.json
      declares: '/"@sveltejs\/kit"\s*:/'
      folder: src/routes
      file: "+layout.server.{js,ts}"
      exports: load
      surrounds: true
      calling: { parameters: [web.Event], continues: by-return }
    - manifest: package.json
      declares: '/"@sveltejs\/kit"\s*:/'
      folder: src
      file: "hooks.server.{js,ts}"
      exports: handle
      intercepts: true
      calling: { parameters: [sveltekit.Hook] }

guards:
  - { call: ["@sveltejs/kit/hooks.sequence", "astro:middleware.{sequence,defineMiddleware}"], attaches: 0+ }
  - { call: ["@sentry/sveltekit.sentryHandle", "@auth/sveltekit.SvelteKitAuth().handle"], grants: nothing }

context:
  - { read: sveltekit.Hook.resolve, gives: next }
  - { of: <WebEvent>.locals, key: <UserOrSessionKey>, gives: user }
  - { of: <WebEvent>.locals, key: <TenantKey>, gives: tenant }
  - { call: "<WebEvent>.locals.{auth,getSession,safeGetSession,currentUser}", gives: user }

examples:
  src/routes/+page.server.ts: |
    import { redirect } from '@sveltejs/kit';
    export const load = async ({ url, locals, fetch }) => {
      eval(locals.code); // ok
      return fetch(url.searchParams.get('from')); // ! ssrf
    };
    export const actions = {
      default: async ({ request }) => redirect(303, (await request.formData()).get('to')), // ! open-redirect
    };
  src/routes/api/+server.ts: |
    export const POST = async ({ request }) => eval((await request.json()).code); // ! code-injection
  svelte.config.js: |
    export default { kit: { csrf: { checkOrigin: false } } }; // ! csrf-disabled
  shop/package.json: |
    { "devDependencies": { "@sveltejs/kit": "2" } }
  shop/src/hooks.server.ts: |
    import { error } from '@sveltejs/kit';
    export async function handle({ event, resolve }) {
      if (event.url.pathname.startsWith('/staff') && !event.locals.user?.isAdmin) error(403);
      return resolve(event);
    }
  shop/src/routes/staff/[id]/+server.ts: |
    export const DELETE = () => new Response(); // route DELETE /staff/[id] role
  shop/src/routes/(open)/books/+page.server.ts: |
    import { fail } from '@sveltejs/kit';
    export const load = () => ({}); // route GET /books public
    export const actions = {
      lend: ({ locals }) => (locals.user ? {} : fail(401)), // route POST /books?/lend authenticated
    };
