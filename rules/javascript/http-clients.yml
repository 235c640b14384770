library: HTTP clients
packages: [axios, got, ky, needle, request, request-promise, superagent, puppeteer, playwright]

names:
  HttpClient: '{axios,got,ky,needle,request,request-promise,superagent}{,.create(),.extend()}'
  SendsRequest:
    - '{axios,got,ky,request,request-promise}'
    - <HttpClient>.{get,head,post,put,patch,delete,request,stream}
    - '{http,https}.{get,request}'
    - '{puppeteer,playwright}*.goto'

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
    is: '0'
  - rule: tls-unverified
    target: /^NODE_TLS_REJECT_UNAUTHORIZED$/
    is: 0
