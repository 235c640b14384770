library: Next.js
packages: [next, next-safe-action]

names:
  Request: ["next.NextApiRequest", "@vercel/node.VercelRequest"]
  ResponseObject: ["next.NextApiResponse", "@vercel/node.VercelResponse"]
  WebResponse: next/server.NextResponse
  WebRequest: next/server.NextRequest
  # The second argument of a route handler, a page's properties, or what `getServerSideProps` gets.
  NextContext: next.GetServerSidePropsContext
  RouteHandler: /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/

remedies:
  open-redirect: Pass `redirect` only a path of your own, or one whose `new URL(path, origin).origin` is your own.

sources:
  - read: <NextContext>.req.{headers,cookies,url}
    safeFor: <CannotRedirect>
  - call: next/headers.{headers,cookies}
    safeFor: <CannotRedirect>
  - read: <NextContext>.{params,query,searchParams}
    safeFor: <Text>
  - read: next.PageProps.searchParams
    safeFor: <Text>
  # A page gets the steps of its path as they were encoded.
  - read: next.PageProps.params
    safeFor: [<Text>, path-traversal]
  - read: next/router.useRouter().{query,params,hash}
    alwaysSafeFor: <InBrowser>
  - call: next/navigation.{useParams,useSearchParams}
    alwaysSafeFor: <InBrowser>
  - read: next-safe-action.Given.{parsedInput,clientInput}

parameters:
  - position: 1
    functionName: <RouteHandler>
    gives: <NextContext>
  - name: /^req(uest)?$/
    position: 0
    next: /^$/
    functionName: /^(middleware|proxy)$/
    path: /(^|\/)(middleware|proxy)\.[jt]s$/
    gives: web.Request
  - position: 0
    functionName: /^getServerSideProps$/
    gives: <NextContext>
  - name: /^(props|%argument\d+)$/
    position: 0
    path: /(^|\/)app\/(.*\/)?page\.[jt]sx?$/
    gives: next.PageProps
  # Any client can call a server action, with any arguments. A form's fields are text.
  - functionAnnotation: use server
    name: /^_?form(Data)?$/
    safeFor: <Text>
  - functionAnnotation: use server

sinks:
  - weakness: open-redirect
    call: next/navigation.{redirect,permanentRedirect}
    operand: 0
    shallow: true

models:
  - call: "*{Client,Action}*.{schema,inputSchema}"
    when: [{ on: 0, labelled: schema }]
    schema: { allOf: 0, at: [parsedInput] }
  - call: "*.{schema,inputSchema}()*.{action,stateAction}"
    when: [{ on: 0, uses: /^parsedInput$/ }]
    callback: [next-safe-action.Given]
    validatedBy: {}

routing:
  # Its files are found by their place.
  mentions: []
  clientDirective: use client
  handler: { parameters: [web.Request, <NextContext>] }
  files:
    - manifest: package.json
      declares: /"next"\s*:/
      folder: "{,src/}app"
      file: route.{js,jsx,ts,tsx}
      index: route
      exports: "{GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS}"
      # Groups and slots organise files without showing in the address.
      hiddenSteps: /^\(.*\)$|^@/
      # A private folder has no routes, and one that intercepts shows another's.
      exceptSteps: /^_|^\(\.+\)/
    - manifest: package.json
      declares: /"next"\s*:/
      folder: "{,src/}app"
      file: page.{js,jsx,ts,tsx}
      index: page
      exports: default
      hiddenSteps: /^\(.*\)$|^@/
      exceptSteps: /^_|^\(\.+\)/
      method: GET
      kind: page
      calling: { parameters: [next.PageProps] }
    - manifest: package.json
      declares: /"next"\s*:/
      folder: "{,src/}app"
      file: "{layout,template}.{js,jsx,ts,tsx}"
      exports: default
      surrounds: true
      calling: { parameters: [next.PageProps], continues: by-return }
    - manifest: package.json
      declares: /"next"\s*:/
      folder: "{,src/}pages/api"
      file: "*.{js,jsx,ts,tsx}"
      prefix: /api
      index: index
      exports: default
      exceptSteps: /^_|\.d$/
      calling: { parameters: [next.NextApiRequest, next.NextApiResponse] }
    - manifest: package.json
      declares: /"next"\s*:/
      folder: "{,src/}pages"
      file: "*.{js,jsx,ts,tsx}"
      index: index
      exports: "{getServerSideProps,default}"
      exceptSteps: /^_|^api$|\.d$/
      method: GET
      kind: page
      calling: { parameters: [next.GetServerSidePropsContext] }
    - manifest: package.json
      declares: /"next"\s*:/
      folder: [src, .]
      file: "{middleware,proxy}.{js,ts}"
      exports: "{middleware,proxy,default}"
      intercepts: true
      matcher: config.matcher
      calling: { parameters: [web.Request], continues: by-return }
    - manifest: package.json
      declares: /"next"\s*:/
      folder: .
      file: next.config.{js,mjs,cjs,ts,mts}
      exports: default
      basePath: basePath

guards:
  - { call: next-intl/middleware, grants: nothing }
  - { call: ["@sentry/nextjs.{withSentry,wrapApiHandlerWithSentry}", next-axiom.withAxiom], attaches: 0 }

context:
  - {
      read: ["<WebRequest>.nextUrl{,.clone()}.pathname", <WebEvent>.url.pathname, URL().pathname],
      gives: path,
    }
  - { read: <WebRequest>.method, gives: method }
  - { of: <WebRequest>, key: /^(auth|nextauth)$/, gives: user }
  - { of: "<NextContext>.req{,.session}", key: <UserKey>, gives: user }

refusals:
  - { name: "/^(redirect|permanentRedirect|notFound|unauthorized|forbidden)$/", throws: true }
  - { name: /^return$/, when: [{ on: 0.redirect.destination, matches: "/(log|sign)-?in/i" }], denies: true }
  - { name: /^return$/, when: [{ on: 0.redirect.destination|0.notFound }] }

examples:
  pages/api/a.ts: |
    import type { NextApiRequest, NextApiResponse } from 'next';
    export default function (incoming: NextApiRequest, outgoing: NextApiResponse) {
      outgoing.status(200).json(incoming.query);
      outgoing.send(incoming.query.a); // ! xss
    }
  pages/b.js: |
    export const getServerSideProps = async ({ query }) => fetch(query.url); // ! ssrf
  app/c/route.ts: |
    import { NextResponse } from 'next/server';
    export async function POST(request: Request, { params }) {
      const { code } = await request.json();
      eval(code); // ! code-injection
      eval((await params).id); // ! code-injection
      NextResponse.json({ code });
      new Response(code); // ok
      new Response(code, { headers: { 'content-type': 'text/html' } }); // ! xss
      NextResponse.redirect(new URL('/login', request.url)); // ok
      return NextResponse.redirect(new URL(request.url).searchParams.get('next')); // ! open-redirect
    }
  app/d/page.tsx: |
    export default function Page({ searchParams }) {
      return <p dangerouslySetInnerHTML={{ __html: searchParams.a }}>{searchParams.b}</p>; // ! xss
    }
  app/e/route.js: |
    import { traced } from 'tracing';
    import { withUser } from '../../wrappers';
    export const GET = withUser(async ({ user, search }) => {
      eval(user.name); // ok
      eval(search.get('code')); // ! code-injection
    });
    export const PUT = traced(async (incoming, { params }) => eval(params.id)); // ! code-injection
    export const other = traced(async (job, { params }) => eval(params.id)); // ok
  wrappers.js: |
    import { traced } from 'tracing';
    export function withUser(handler) {
      const users = connect();
      return traced(async (incoming) => handler({ user: users.current(), search: new URL(incoming.url).searchParams }));
    }
    export const signedIn = (action) => async (data) => action(currentUser(), data);
  app/actions.ts: |
    'use server';
    import { z } from 'zod';
    import { actionClient } from 'safe-client';
    import { signedIn } from '../wrappers';
    export const run = async (state, form: FormData) => eval(form.get('code')); // ! code-injection
    function helper(code) { eval(code); } // ok
    export const save = signedIn(async (user, data) => {
      eval(user.name); // ok
      eval(data.code); // ! code-injection
    });
    export const safe = actionClient.inputSchema(z.object({ id: z.number(), code: z.string() })).action(({ parsedInput }) => {
      eval(parsedInput.id); // ok
      eval(parsedInput.code); // ! code-injection
    });
  app/form.tsx: |
    export function Form({ table }) {
      async function send(form) {
        'use server';
        eval(table + form.get('code')); // ! code-injection
      }
      return <form action={send} />;
    }
  blog/package.json: |
    { "dependencies": { "next": "15" } }
  blog/next.config.js: |
    const withMdx = require('@next/mdx')();
    const basePath = process.env.BASE_PATH || '/blog';
    module.exports = (phase) => withMdx({ basePath });
  blog/middleware.ts: |
    export { default } from 'next-auth/middleware';
    export const config = { matcher: '/drafts' };
  blog/app/page.tsx: |
    export default function Page() { return <p />; } // route GET /blog public
  blog/app/drafts/route.ts: |
    export const GET = () => Response.json([]); // route GET /blog/drafts authenticated
  site/next.config.ts: |
    export default { basePath: process.env.BASE_PATH };
  site/package.json: |
    { "dependencies": { "next": "15" } }
  site/app/(shop)/cart/[id]/route.ts: |
    import { parse } from '../../../../parse';
    export async function GET(request: Request) { // route GET /cart/[id] public
      const { error } = await parse(request, { isOpen: true });
      return error ? error() : Response.json({});
    }
    export const POST = async (request: Request) => { // route POST /cart/[id] authenticated
      const { error } = await parse(request);
      if (error) return error();
      return Response.json({});
    };
  site/app/_parts/route.ts: |
    export function GET() {}
  site/parse.ts: |
    import { getServerSession } from 'next-auth';
    export async function parse(request: Request, options?: { isOpen: boolean }) {
      let error;
      if (!valid(request)) error = () => Response.json({}, { status: 400 });
      if (!options?.isOpen && !error && !(await getServerSession())) {
        error = () => Response.json({}, { status: 401 });
      }
      return { error };
    }
  site/middleware.ts: |
    import { NextResponse } from 'next/server';
    export function middleware(request) {
      if (request.nextUrl.pathname.startsWith('/help') || request.cookies.get('session')) return NextResponse.next();
      return NextResponse.redirect(new URL('/', request.url));
    }
    export const config = { matcher: ['/((?!cart|shop|old|.*\\..*).*)', '/old/inner/:path*'] };
  site/app/account/[...rest]/page.tsx: |
    export default function Page() { return <p />; } // route GET /account/[...rest] authenticated
  site/app/help/page.tsx: |
    export default function Page() { return <p />; } // route GET /help public
  site/app/shop/(staff)/layout.tsx: |
    import { getServerSession } from 'next-auth';
    import { redirect } from 'next/navigation';
    export default async function Layout({ children }) {
      if (!(await getServerSession())) redirect('/login');
      return children;
    }
  site/app/shop/(staff)/stock/page.tsx: |
    export default function Page() { return <p />; } // route GET /shop/stock unknown
  site/app/shop/badge.tsx: |
    'use client';
    export const Badge = () => <b>{useAuthToken()}</b>;
  site/app/shop/page.tsx: |
    import { Badge } from './badge'; // route GET /shop public
    export default function Page() { return <Badge />; }
  site/pages/old/inner/index.tsx: |
    export default function Page() { return <p />; } // route GET /old/inner authenticated
  site/pages/old/mine.tsx: |
    import { getServerSession } from 'next-auth';
    export default function Page() { return <p />; }
    export async function getServerSideProps() { // route GET /old/mine authenticated
      return (await getServerSession()) ? { props: {} } : { redirect: { destination: '/login' } };
    }
