# Libraries that say who is signed in, whichever framework asks them.
library: Auth.js, Clerk, Supabase and other sign-in libraries

names:
  Clerk: "@clerk/nextjs{,/server}"

guards:
  - call: &protect ["{<Clerk>.auth,clerk.Auth}{,()}.protect"]
    when: [{ on: 0.role|0.permission }]
    grants: role
    roles: 0.role|0.permission
  - { call: *protect, grants: authenticated }
  - call: <Clerk>.clerkMiddleware
    attaches: 0
    calling: { parameters: [clerk.Auth, web.Request], continues: by-return }
  - { call: next-auth().auth, when: [{ on: 0, isFunction: true }], attaches: 0 }
  # The handlers by which callers sign in.
  - call:
      - "next-auth{,/next}{,(),().handlers.{GET,POST}}"
      - "better-auth/next-js.toNextJsHandler().{GET,POST}"
      - "@{auth0/nextjs-auth0,kinde-oss/kinde-auth-nextjs/server,workos-inc/authkit-nextjs}.handleAuth"
    grants: nothing
  # With a callback of its own, the project decides.
  - call: next-auth/middleware{,.default,.withAuth}
    when: [{ on: 0+.callbacks, not: true }]
    grants: authenticated
    skips: /^\/api\/auth|(log|sign)-?in/i
  - call: "@auth0/nextjs-auth0{,/edge,/server.Auth0Client()}.with{Api,Page}AuthRequired"
    grants: authenticated
  - {
      call: "@workos-inc/authkit-nextjs.withAuth",
      when: [{ on: 0.ensureSignedIn, is: true }],
      grants: authenticated,
    }
  - { call: "iron-session/next.withIronSession{ApiRoute,Ssr}", attaches: 0 }

context:
  - call:
      - "next-auth{,/next}.getServerSession"
      - next-auth/{jwt.getToken,react.getSession}
      - next-auth().auth
      - "@auth/express.getSession"
      - <Clerk>.{auth,currentUser,getAuth}
      - clerk.Auth
      # Supabase's client and better-auth's are often made out of sight.
      - "*.auth.{getUser,getSession,getClaims}"
      - "*.api.getSession"
      - "@auth0/nextjs-auth0{,/edge,/server.Auth0Client()}.getSession"
      - "@kinde-oss/*.getKindeServerSession().{getUser,isAuthenticated}"
      - "@workos-inc/authkit-nextjs.withAuth"
      - iron-session.getIronSession
    gives: user
  - { call: <Clerk>.createRouteMatcher(), matchesPath: 0 }
  - call:
      [
        <VerifiesToken>,
        "hono/jwt.verify",
        jwt-simple.decode,
        "*.{verifyIdToken,verifySessionCookie}",
        "*.jwt.verify",
      ]
    verifies: 0

refusals:
  - { name: /redirectToSignIn$/, denies: true }
  - { name: '/(^|\.)(redirect|permanentRedirect|sendRedirect)$/', diverts: true }
  - name: /redirect|rewrite/i
    when: [{ on: 0+|0+.0|0+.pathname, matches: '/(^|\/)((log|sign)[-_]?in|unauthori[sz]ed|forbidden)\b/i' }]
    denies: true

examples:
  package.json: |
    { "dependencies": { "next": "15" } }
  middleware.ts: |
    import { clerkMiddleware, createRouteMatcher } from '@clerk/nextjs/server';
    const isOpen = createRouteMatcher(['/', '/open(.*)']);
    const isStaff = createRouteMatcher(['/staff(.*)']);
    export default clerkMiddleware(async (auth, request) => {
      if (isStaff(request)) await auth.protect({ role: 'org:admin' });
      if (!isOpen(request)) await auth.protect();
    });
  auth.ts: |
    import NextAuth from 'next-auth';
    import { cache } from 'react';
    const { handlers, auth: uncached } = NextAuth({});
    export const auth = cache(uncached);
    export { handlers };
  app/open/[...nextauth]/route.ts: |
    import { handlers } from '../../../auth';
    export const { GET, POST } = handlers; // route GET /open/[...nextauth] public, POST /open/[...nextauth] public
  app/open/old/route.ts: |
    import NextAuth from 'next-auth';
    const handler = NextAuth({}); // route GET /open/old public
    export { handler as GET };
  app/open/mine/route.ts: |
    import { auth } from '../../../auth';
    export async function PUT() { // route PUT /open/mine authenticated
      return (await auth()) ? Response.json({}) : new Response('', { status: 401 });
    }
  app/notes/route.ts: |
    export const GET = () => Response.json([]); // route GET /notes authenticated
  app/staff/list/route.ts: |
    export const GET = () => Response.json([]); // route GET /staff/list role
  app/open/route.ts: |
    import { createServerClient } from '@supabase/ssr';
    import { betterAuth } from 'better-auth';
    const auth = betterAuth({});
    export const GET = () => Response.json([]); // route GET /open public
    export async function PUT() { // route PUT /open authenticated
      const { data: { user } } = await createServerClient().auth.getUser();
      return user ? Response.json({}) : new Response('', { status: 401 });
    }
    export async function POST({ headers }) { // route POST /open role
      const session = await auth.api.getSession({ headers });
      return session?.user.role === 'admin' ? Response.json({}) : new Response('', { status: 403 });
    }
