library: OWASP ESAPI
packages: [org.owasp.esapi]

names:
  Esapi: org.owasp.esapi.*

behaviours:
  - call: <Esapi>.{encodeForHTML,encodeForHTMLAttribute,encodeForJavaScript,encodeForCSS,encodeForXML,encodeForXMLAttribute,getValidSafeHTML}
    sanitizes: [xss]
  - call: <Esapi>.encodeForURL
    sanitizes: [xss, ssrf, open-redirect]
  - call: <Esapi>.encodeForSQL
    sanitizes: [sql-injection]
  - call: <Esapi>.encodeForOS
    sanitizes: [command-injection]
  - call: <Esapi>.encodeForXPath
    sanitizes: [xpath-injection]
  - call: <Esapi>.{encodeForLDAP,encodeForDN}
    sanitizes: [ldap-injection]
  - call: <Esapi>.{canonicalize,decodeForHTML,decodeFromURL,decodeFromBase64}
    decodes: true
