library: The environment's secrets, and loggers
packages: [java.util.logging, org.slf4j, org.apache.logging.log4j, org.apache.commons.logging]

names:
  SecretName: /(secret|password|passwd|pwd|token|credentials?|(api|private|access|secret|signing)[_.]?key)$/i

sources:
  - kind: secret
    call: java.lang.System.{getenv,getProperty}
    when: [{ on: 0, matches: <SecretName> }]
  - kind: secret
    read: java.lang.System.getenv()
    key: <SecretName>

sinks:
  - weakness: secret-in-log
    call:
      - java.lang.System.{out,err}.{print,println,printf,format}
      - "{*Logger,*.getLogger(),*.Log,log,?log,?logger,?LOG,?LOGGER}.{trace,debug,info,warn,warning,error,fatal,severe,fine,config,log}"
    operand: 0+

examples:
  Page.java: |
    import javax.servlet.http.*;
    public class Page extends HttpServlet {
      org.slf4j.Logger log;
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String key = System.getenv("API_KEY");
        log.info("key {}", key); // ! secret-in-log
        response.getWriter().print(System.getenv().get("DB_PASSWORD")); // ! secret-in-response
        log.info("set: " + (key != null) + System.getenv("HOME")); // ok
      }
    }
