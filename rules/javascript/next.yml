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
