library: OWASP ESAPI
packages: [org.owasp.esapi]

names:
  Esapi: org.owasp.esapi.*

models:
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

examples:
  Page.java: |
    import java.sql.*;
    import javax.servlet.http.*;
    import org.owasp.esapi.ESAPI;
    public class Page extends HttpServlet {
      Statement db;
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        response.getWriter().print(ESAPI.encoder().encodeForHTML(input)); // ok
        db.execute(ESAPI.encoder().encodeForHTML(input)); // ! sql-injection
      }
    }
