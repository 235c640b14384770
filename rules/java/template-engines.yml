library: Template engines
packages:
  [
    freemarker,
    org.apache.velocity,
    org.thymeleaf,
    io.pebbletemplates,
    com.hubspot.jinjava,
    com.github.jknack.handlebars,
  ]

sinks:
  - weakness: template-injection
    call: [freemarker.template.Template, freemarker.cache.StringTemplateLoader.putTemplate]
    operand: 1
  - weakness: template-injection
    call: org.apache.velocity.app.Velocity{,Engine}.evaluate
    operand: 3
  - weakness: template-injection
    call:
      - org.thymeleaf.*TemplateEngine.process
      - "*.PebbleEngine*.getLiteralTemplate"
      - com.hubspot.jinjava.Jinjava.render
      - com.github.jknack.handlebars.Handlebars.compileInline
    operand: 0

models:
  # Its templates escape what they are given.
  - call: org.thymeleaf.*TemplateEngine.process
    sanitizes: [xss]

examples:
  Page.java: |
    import java.io.*;
    import java.util.*;
    import javax.servlet.http.*;
    import freemarker.template.Template;
    public class Page extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        new Template("a", new StringReader(input), null); // ! template-injection
        new Template("a", new StringReader("b"), null).process(Map.of("b", input), null); // ok
      }
    }
