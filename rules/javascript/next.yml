library: Next.js
packages: [next]

names:
  Request: next.NextApiRequest
  ResponseObject: next.NextApiResponse
  WebResponse: next/server.NextResponse
  NextRequest: next/server.NextRequest
  # The second argument of a route handler, a page's properties, or what `getServerSideProps` gets.
  NextContext: next.GetServerSidePropsContext
  RouteHandler: /^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/

sources:
  - call: <NextRequest>.json
  - call: <NextRequest>.{text,formData}
    safeFor: <Text>
  - read:
      - <NextRequest>.{url,nextUrl,headers,cookies}
      - <NextContext>.req.{headers,cookies,url}
    safeFor: <CannotRedirect>
  - call: next/headers.{headers,cookies}
    safeFor: <CannotRedirect>
  - read: <NextContext>.{params,query,searchParams}
    safeFor: <Text>
  - read: next/router.useRouter().{query,params,hash}
    alwaysSafeFor: <InBrowser>
  - call: next/navigation.{useParams,useSearchParams}
    alwaysSafeFor: <InBrowser>

parameters:
  - position: 0
    functionName: <RouteHandler>
    gives: <NextRequest>
  - position: 1
    functionName: <RouteHandler>
    gives: <NextContext>
  - name: /^req(uest)?$/
    position: 0
    next: /^$/
    functionName: /^(middleware|proxy)$/
    path: /(^|\/)(middleware|proxy)\.[jt]s$/
    gives: <NextRequest>
  - position: 0
    functionName: /^getServerSideProps$/
    gives: <NextContext>
  - name: /^(props|%argument\d+)$/
    position: 0
    path: /(^|\/)app\/(.*\/)?page\.[jt]sx?$/
    gives: <NextContext>

sinks:
  - weakness: open-redirect
    call: next/navigation.{redirect,permanentRedirect}
    operand: 0
    shallow: true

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
