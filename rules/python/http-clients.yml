library: HTTP clients
packages: [requests, httpx, aiohttp, urllib3, urllib.request, http.client, ssl]

names:
  HttpClient: "{requests,requests.Session(),requests.session(),httpx,httpx.*Client(),aiohttp.ClientSession()}"

sinks:
  - weakness: ssrf
    call: <HttpClient>.{get,post,put,patch,delete,head,options}
    operand: 0|url
  - weakness: ssrf
    call: "{<HttpClient>,aiohttp,urllib3,urllib3.*Manager()}.{request,stream}"
    operand: 1|url
  - weakness: ssrf
    call:
      - "{urllib.request,urllib,urllib2,six.moves.urllib.request}.{urlopen,urlretrieve,Request}"
      - urllib.request.build_opener().open
      - http.client.{HTTPConnection,HTTPSConnection}
    operand: 0|url|host

misuses:
  - rule: tls-unverified
    call: "{requests,httpx,requests.*,httpx.*,?session,?client}.{get,post,put,patch,delete,head,options,request,stream,Client,AsyncClient}"
    when: [{ on: verify, is: false }]
  - rule: tls-unverified
    assign: [requests.*.verify, ssl.*.check_hostname]
    is: false
  - rule: tls-unverified
    call: "{aiohttp,aiohttp.*}.{TCPConnector,get,post,put,patch,delete,request}"
    when: [{ on: ssl|verify_ssl, is: false }]
  - rule: tls-unverified
    call: ssl._create_unverified_context
  - rule: tls-unverified
    call: urllib3.{PoolManager,HTTPSConnectionPool}
    when: [{ on: cert_reqs, matches: /NONE/ }]
  - rule: tls-unverified
    call: ["urllib3.{PoolManager,HTTPSConnectionPool}", ssl.wrap_socket]
    when: [{ on: cert_reqs, named: ssl.CERT_NONE }]

examples:
  calls.py: |
    import httpx, requests, urllib.request
    from flask import request
    async def handle():
        value = request.args['q']
        requests.get(value)  # ! ssrf
        requests.get('https://example.com/items/' + value)  # ok
        requests.post('https://example.com/', data=value)
        requests.Session().request('GET', f'https://{value}/')  # ! ssrf
        async with httpx.AsyncClient() as client:
            await client.get(url=value)  # ! ssrf
        urllib.request.urlopen(value)  # ! ssrf
  tls.py: |
    import requests, ssl
    requests.get('https://example.com', verify=False)  # ! tls-unverified
    requests.get('https://example.com', verify='authority.pem')  # ok
    requests.Session().verify = False  # ! tls-unverified
    ssl._create_unverified_context()  # ! tls-unverified
    ssl.create_default_context()  # ok
