# What a header means, whichever framework sets it. Each adds its setters to SetsHeader, SetsHeaders and SetsType.
library: HTTP response headers

names:
  HtmlType: /html|svg|xml/i

sinks:
  - weakness: open-redirect
    call: <SetsHeader>
    when: [{ on: 0, matches: /^location$/i }]
    operand: 1

models:
  - call: <SetsType>
    when: [{ on: 0, matches: <HtmlType> }]
    label: { on: this, as: html }
  - call: <SetsType>
    when: [{ on: 0 }, { on: 0, matches: <HtmlType>, not: true }]
    label: { on: this, as: not-html }
  - call: <SetsHeader>
    when:
      - &content-type { on: 0, matches: /^content-type$/i }
      - { on: 1, matches: <HtmlType> }
    label: { on: this, as: html }
  - call: <SetsHeader>
    when: [*content-type, { on: 1 }, { on: 1, matches: <HtmlType>, not: true }]
    label: { on: this, as: not-html }
  - call: <SetsHeaders>
    when:
      - &has-type { on: last.Content-Type|last.content-type, matches: /\// }
      - { on: last.Content-Type|last.content-type, matches: <HtmlType> }
    label: { on: this, as: html }
  - call: <SetsHeaders>
    when: [*has-type, { on: last.Content-Type|last.content-type, matches: <HtmlType>, not: true }]
    label: { on: this, as: not-html }
  # A CORS policy that is written by hand has two headers, in either order. The first one marks the response.
  - call: <SetsHeader>
    when:
      - &origin { on: 0, matches: /^access-control-allow-origin$/i }
      - &reflected { on: 1, unchecked: true }
    label: { on: this, as: reflects-origin }
  - call: <SetsHeader>
    when:
      - &credentials { on: 0, matches: /^access-control-allow-credentials$/i }
      - &allowed { on: 1, matches: /^true$/ }
    label: { on: this, as: allows-credentials }

misuses:
  - rule: cors-credentials
    call: <SetsHeader>
    when: [*credentials, *allowed, { on: this, labelled: reflects-origin }]
  - rule: cors-credentials
    call: <SetsHeader>
    when: [*origin, *reflected, { on: this, labelled: allows-credentials }]

examples:
  cors.js: |
    function anyone(req, res) {
      res.setHeader('Access-Control-Allow-Origin', req.headers.origin); // ok
      res.setHeader('Access-Control-Allow-Credentials', 'true'); // ! cors-credentials
    }
    function listed(req, res) {
      if (!['https://example.com'].includes(req.headers.origin)) return;
      res.setHeader('Access-Control-Allow-Credentials', true); // ok
      res.setHeader('Access-Control-Allow-Origin', req.headers.origin); // ok
    }
