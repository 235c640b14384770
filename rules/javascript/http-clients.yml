library: HTTP clients
packages: [axios, got, ky, needle, request, request-promise, superagent, puppeteer, playwright]

names:
  HttpClient: "{axios,got,ky,needle,request,request-promise,superagent}{,.create(),.extend()}"
  SendsRequest:
    - "{axios,got,ky,request,request-promise}"
    - <HttpClient>.{get,head,post,put,patch,delete,request,stream}
    - "{http,https}.{get,request}"
    - "{puppeteer,playwright}*.goto"

sinks:
  - weakness: ssrf
    call: <SendsRequest>
    operand: 0|0.url|0.uri|0.baseURL|0.host|0.hostname
    shallow: true

misuses:
  - rule: tls-unverified
    target: /^(rejectUnauthorized|strictSSL)$/
    is: false
  - rule: tls-unverified
    target: /^NODE_TLS_REJECT_UNAUTHORIZED$/
    is: "0"
  - rule: tls-unverified
    target: /^NODE_TLS_REJECT_UNAUTHORIZED$/
    is: 0

examples:
  requests.js: |
    import axios from 'axios';
    import https from 'https';
    function handle(req, res) {
      const { a, b } = req.query;
      axios.get(a); // ! ssrf
      axios({ url: `https://${a}/status` }); // ! ssrf
      axios.post('https://example.com/', { a });
      fetch(`https://example.com/items/${a}`);
      https.request({ hostname: a }); // ! ssrf
      https.request({ hostname: 'example.com', path: a }); // ok
      const address = new URL('https://example.com/');
      address.searchParams.set('q', a);
      fetch(address.toString());
      if (new URL(b).hostname === 'example.com') fetch(b);
    }
  agent.js: |
    import { Agent } from 'node:https';
    new Agent({ rejectUnauthorized: false }); // ! tls-unverified
    new Agent({ rejectUnauthorized: true }); // ok
    process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0'; // ! tls-unverified
