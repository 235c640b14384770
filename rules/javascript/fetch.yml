library: The Fetch standard
packages: [node-fetch, cross-fetch, undici]

names:
  WebResponse: Response
  SendsRequest:
    - <Global>fetch
    - "{node-fetch,cross-fetch}"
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

examples:
  app.js: |
    function handle(req, res) {
      const { a } = req.query;
      fetch(a); // ! ssrf
      fetch('https://example.com/', { method: 'POST', body: a }); // ok
      new Response(a, { headers: { 'Content-Type': 'text/html' } }); // ! xss
      new Response(a); // ok
      Response.redirect(a); // ! open-redirect
    }
