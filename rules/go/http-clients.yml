library: HTTP clients and addresses
packages: [net, net/url, net/http/httputil, crypto/tls, github.com/go-resty/resty]

sinks:
  - weakness: ssrf
    call:
      - net/http{,.Client,.DefaultClient}.{Get,Head,Post,PostForm}
      - net/http/httputil.NewSingleHostReverseProxy
      - github.com/go-resty/resty*.R()*.{Get,Head,Post,Put,Patch,Delete}
    operand: 0
  - weakness: ssrf
    call: [net/http.NewRequest, "net.{Dial,DialTimeout}"]
    operand: 1
  - weakness: ssrf
    call: net/http.NewRequestWithContext
    operand: 2

misuses:
  - rule: tls-unverified
    target: /^InsecureSkipVerify$/
    is: true

models:
  # An address is harmless as text, but still chooses a host.
  - call: net.ParseIP
    validates: { operand: 0, for: [command-injection, sql-injection, xss, path-traversal] }
  - call: ["net/url.{QueryEscape,PathEscape}", "{net/url.Values,*.Query()}.Encode"]
    sanitizes: [ssrf, open-redirect, xss, path-traversal]
  - call: net/url.{QueryUnescape,PathUnescape}
    decodes: true
  - call: net/url.JoinPath
    carries: 0
  - call: net/url.URL.String
    when: [{ on: this.Host, matches: "/^[^…]+$/" }]
    sanitizes: [ssrf, open-redirect]

examples:
  main.go: |
    package main
    import (
      "net"
      "net/http"
      "strings"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      client := &http.Client{}
      client.Get(in) // ! ssrf
      client.Post("https://example.com", "text/plain", strings.NewReader(in)) // ok
      http.NewRequest("GET", in, nil) // ! ssrf
      http.NewRequestWithContext(r.Context(), in, "https://example.com", r.Body) // ok
      net.Dial("tcp", in) // ! ssrf
    }
