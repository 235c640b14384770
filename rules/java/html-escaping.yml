library: HTML escapers and sanitizers
packages: [org.owasp.encoder, org.owasp.html, com.google.common.html, org.jsoup]

models:
  - call:
      - org.owasp.encoder.Encode.for{Html,HtmlContent,HtmlAttribute,HtmlUnquotedAttribute,JavaScript,JavaScriptBlock,JavaScriptAttribute,CssString,Xml,XmlContent,XmlAttribute}
      - com.google.common.html.HtmlEscapers.htmlEscaper().escape
      - org.jsoup.Jsoup.clean
      - org.owasp.html.*.sanitize
    sanitizes: [xss]
  - call: org.owasp.encoder.Encode.forUriComponent
    sanitizes: [xss, ssrf, open-redirect]

examples:
  Page.java: |
    import javax.servlet.http.*;
    import org.owasp.encoder.Encode;
    public class Page extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        response.getWriter().print(Encode.forHtml(input)); // ok
        response.getWriter().print(Encode.forJava(input)); // ! xss
      }
    }
