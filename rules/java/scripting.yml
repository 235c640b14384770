library: Script engines and expression languages
packages:
  [
    javax.script,
    javax.el,
    jakarta.el,
    groovy,
    bsh,
    ognl,
    org.mvel2,
    org.apache.commons.jexl2,
    org.apache.commons.jexl3,
    org.graalvm.polyglot,
  ]

sinks:
  - weakness: code-injection
    call:
      - javax.script.*.{eval,compile}
      - groovy.lang.GroovyShell.{evaluate,parse,run}
      - groovy.lang.GroovyClassLoader.parseClass
      - groovy.util.Eval.me
      - bsh.Interpreter.eval
      - ognl.Ognl.{getValue,setValue,parseExpression}
      - org.mvel2.MVEL.{eval,evalToString,compileExpression}
      - org.apache.commons.jexl{2,3}.*.{createExpression,createScript}
      - "{javax,jakarta}.el.ELProcessor.{eval,getValue}"
    operand: 0
  - weakness: code-injection
    call:
      - "{javax,jakarta}.el.ExpressionFactory*.{createValueExpression,createMethodExpression}"
      - org.graalvm.polyglot.Context*.eval
    operand: 1

examples:
  Page.java: |
    import javax.servlet.http.*;
    public class Page extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        new javax.script.ScriptEngineManager().getEngineByName("js").eval(input); // ! code-injection
        new groovy.lang.GroovyShell().evaluate("1 + 1"); // ok
      }
    }
