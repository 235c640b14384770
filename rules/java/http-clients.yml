library: Sockets and HTTP clients
packages: [java.net, javax.net, org.apache.http, org.apache.hc, okhttp3]

names:
  SetsVerifier: '*.{setHostnameVerifier,setDefaultHostnameVerifier,setSSLHostnameVerifier,hostnameVerifier,loadTrustMaterial}'

sources:
  - call:
      - '{java.net,javax.net}.*Socket*.getInputStream'
      - '{java.net,javax.net.ssl}.*{URLConnection,openConnection()}.{getInputStream,getErrorStream,getHeaderField}'
      - java.net.{URL,URI*.toURL()}.openStream

sinks:
  - weakness: ssrf
    call: java.net.{URL,URI*.toURL()}.{openConnection,openStream,getContent}
    operand: this
  - weakness: ssrf
    call:
      - java.net.Socket
      - java.net.http.HttpRequest.{newBuilder,*.uri}
      - org.apache.{http.client,hc.client5.http.classic}.methods.Http{Get,Post,Put,Patch,Delete,Head}
      - okhttp3.Request.Builder*.url
      - org.jsoup.Jsoup.connect
    operand: 0

misuses:
  - rule: tls-unverified
    call: [<SetsVerifier>, '*.trustManager']
    when:
      - on: 0+
        named:
          - '*.{NoopHostnameVerifier,AllowAllHostnameVerifier,TrustAllStrategy,InsecureTrustManagerFactory}{,.INSTANCE}'
          - '*.ALLOW_ALL_HOSTNAME_VERIFIER'
  - rule: tls-unverified
    call: <SetsVerifier>
    when: [{ on: last, acceptsAll: /^(verify|isTrusted|)$/ }]
  - rule: tls-unverified
    call: javax.net.ssl.SSLContext*.init
    when: [{ on: 1.0, acceptsAll: /^checkServerTrusted$/ }]

behaviours:
  # It is named like a collection's look-up, but builds its result from what it is given.
  - call: okhttp3.HttpUrl.get
    carries: 0+
  - call: java.net.DatagramSocket.receive
    writes: { into: 0 }
