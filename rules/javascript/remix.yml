library: Remix and React Router
packages: ["@remix-run", react-router]

names:
  Remix: "{@remix-run/{node,cloudflare,deno,server-runtime,react},react-router}"
  RouteHelpers: "{@react-router/dev/routes,@remix-run/route-config}"
  WebEvent: <Remix>.{Loader,Action}{,Function}Args

remedies:
  open-redirect: Pass `redirect` only a path that starts with one `/` and has no backslash.

parameters:
  - position: 0
    functionName: /^(loader|action)$/
    path: /(^|\/)(routes\/|root\.)/
    gives: web.Event
  - position: 0
    functionName: /^(loader|action)$/
    mentions: [formData, searchParams, useLoaderData, LoaderArgs, ActionArgs, remix]
    gives: web.Event

sinks:
  - weakness: open-redirect
    call: <Remix>.{redirect,redirectDocument,replace}
    operand: 0
    shallow: true
  - weakness: secret-in-response
    call: <Remix>.{json,data}
    operand: 0

misuses:
  - rule: literal-key
    call: <Remix>.{createCookie,create{Cookie,Memory,File,}SessionStorage}
    when: [{ on: 0.cookie.secrets.0|1.secrets.0, matches: <Literal> }]
    remedy: Fill `secrets` from the environment, and refuse to start without it.

routing:
  mentions: []
  handler: { parameters: [web.Event] }
  middleware: { parameters: [web.Event, next], continues: by-return }
  files:
    - manifest: package.json
      declares: '/"(@remix-run\/(react|node|dev)|@react-router\/fs-routes)"\s*:/'
      folder: app/routes
      file: "*.{js,jsx,ts,tsx}"
      exceptFiles: '/^(?!.*\/(route|index)\.\w+$).*[^+]\/|\.(server|client)\./'
      splitsAt: .
      index: route
      hiddenSteps: "/^_|^index$/"
      rewrites:
        [
          { replace: "/[_+]$/", with: "" },
          { replace: '/^\$$/', with: "*" },
          { replace: '/^\((.*)\)$/', with: "$1?" },
          { replace: '/^\$/', with: ":" },
          { replace: '/\[(.*)\]/', with: "$1" },
        ]
      exports: "{loader,default}"
      method: GET
    - manifest: package.json
      declares: '/"(@remix-run\/(react|node|dev)|@react-router\/fs-routes)"\s*:/'
      folder: app/routes
      file: "*.{js,jsx,ts,tsx}"
      exceptFiles: '/^(?!.*\/(route|index)\.\w+$).*[^+]\/|\.(server|client)\./'
      splitsAt: .
      index: route
      hiddenSteps: "/^_|^index$/"
      rewrites:
        [
          { replace: "/[_+]$/", with: "" },
          { replace: '/^\$$/', with: "*" },
          { replace: '/^\((.*)\)$/', with: "$1?" },
          { replace: '/^\$/', with: ":" },
          { replace: '/\[(.*)\]/', with: "$1" },
        ]
      exports: action
      method: POST
    - manifest: package.json
      declares: &configured '/"@(react-router\/dev|remix-run\/route-config)"\s*:/'
      folder: "{app,src,src/app}"
      file: routes.{js,ts,mjs,mts}
      exports: default
      lists:
        root: root.{js,jsx,ts,tsx}
        middleware: "{,unstable_}middleware"
        mayRunFirst: loader
        tree:
          - { call: <RouteHelpers>.route, path: 0, serves: 1, children: 2+ }
          - { call: "<RouteHelpers>.{index,layout}", serves: 0, children: 1+ }
          - { call: <RouteHelpers>.prefix, path: 0, children: 1 }
          - { path: path, serves: file, children: children }
    - manifest: package.json
      declares: *configured
      folder: .
      file: react-router.config.{js,ts,mjs,mts}
      exports: default
      basePath: basename

context:
  - { call: "*.getSession().{get,has}", when: [{ on: 0, matches: <UserKey> }], gives: user }
  - { call: remix-auth.Authenticator().isAuthenticated, gives: user }

guards:
  - {
      call: remix-auth.Authenticator().isAuthenticated,
      when: [{ on: 1.failureRedirect }],
      grants: authenticated,
    }

examples:
  app/routes/notes.$id.tsx: |
    import { createCookieSessionStorage, redirect } from '@remix-run/node';
    createCookieSessionStorage({ cookie: { secrets: ['dev'] } }); // ! literal-key
    export async function loader({ params, context }) {
      eval(context.code); // ok
      eval(params.id); // ! code-injection
    }
    export const action = async ({ request }) => redirect((await request.formData()).get('to')); // ! open-redirect
  reducer.js: |
    export const action = ({ params }) => eval(params.id); // ok
  desk/package.json: |
    { "devDependencies": { "@react-router/dev": "7", "@react-router/fs-routes": "7" } }
  desk/react-router.config.ts: |
    export default { basename: '/desk/' } satisfies Config;
  desk/app/routes.ts: |
    import { index, layout, prefix, route } from '@react-router/dev/routes';
    export default [
      index('routes/home.tsx'),
      ...prefix('team', [
        layout('./shell.tsx', [route(':id', 'member.tsx', { id: 'member' }, [{ path: 'pay', file: 'pay.ts' }])]),
      ]),
    ] satisfies RouteConfig;
  desk/app/routes/home.tsx: |
    export default function Home() {} // route GET /desk/ public
  desk/app/shell.tsx: |
    import { redirect } from 'react-router';
    export async function loader({ request }) {
      if (!request.headers.get('Authorization')) throw redirect('/login');
    }
  desk/app/member.tsx: |
    export const loader = () => ({}); // route GET /desk/team/:id unknown
    export const action = () => ({}); // route POST /desk/team/:id public
  desk/app/pay.ts: |
    import { redirect } from 'react-router';
    export const middleware = [({ request }) => { if (!request.headers.get('Authorization')) throw redirect('/login'); }];
    export const action = () => ({}); // route POST /desk/team/:id/pay authenticated
  shop/package.json: |
    { "dependencies": { "@remix-run/react": "2" } }
  shop/app/routes/_shell.books_.$id.edit/route.tsx: |
    import { redirect } from '@remix-run/node';
    import { storage } from './session';
    export const loader = () => ({}); // route GET /books/:id/edit public
    export async function action({ request }) { // route POST /books/:id/edit authenticated
      if (!(await storage.getSession(request.headers.get('Cookie'))).get('userId')) throw redirect('/login');
      return redirect('/books');
    }
  shop/app/routes/($lang).feed[.]xml.ts: |
    export const loader = () => ({}); // route GET /:lang?/feed.xml public
