library: The Fetch standard
packages: [node-fetch, cross-fetch, undici]

names:
  WebResponse: Response
  SendsRequest:
    - <Global>fetch
    - '{node-fetch,cross-fetch}'
    - undici.{fetch,request,stream}

sinks:
  - weakness: xss
    call: <WebResponse>
    when: [{ on: 1.headers.Content-Type|1.headers.content-type, matches: /html/i }]
    operand: 0
  - weakness: open-redirect
    call: <WebResponse>.redirect
    operand: 0
    shallow: true
  - weakness: secret-in-response
    call: <WebResponse>{,.json}
    operand: 0
