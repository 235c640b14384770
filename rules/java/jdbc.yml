library: JDBC
packages: [java.sql]

remedies:
  sql-injection: Use a `PreparedStatement` with `?` in the place of the value, and bind it with `setString`. Choose column names from a fixed list.

sinks:
  - weakness: ssrf
    call: java.sql.DriverManager.getConnection
    operand: 0
    note: A JDBC address also sets the driver’s options, some of which read files or run code.
    remedy: Build the address from a fixed driver, an allowed host and a checked name.
  - weakness: sql-injection
    call:
      - "{java.sql.{,Prepared,Callable}Statement,*.createStatement()}.{execute,addBatch}"
      - "*.{executeQuery,executeUpdate,executeLargeUpdate,prepareStatement,prepareCall}"
    operand: 0

models:
  - call: "*.{enquoteLiteral,enquoteIdentifier}"
    sanitizes: [sql-injection]

fixes:
  sql-injection: { bind: "?", as: setters, each: "setObject({n}, {value})" }

tables:
  - { call: "*.set{String,Int,Long,Object,Short,BigDecimal}", placeholder: 0, value: 1 }

examples:
  Page.java: |
    import java.sql.*;
    import javax.servlet.http.*;
    public class Page extends HttpServlet {
      Statement db;
      Connection connection;
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        connection.createStatement().execute("select " + input); // ! sql-injection
        connection.prepareStatement("select " + input); // ! sql-injection
        PreparedStatement bound = connection.prepareStatement("select ?");
        bound.setString(1, input);
        bound.executeQuery(); // ok
        db.execute("select " + Integer.parseInt(request.getParameter("n"))); // ok
        db.execute(org.owasp.encoder.Encode.forHtml(input)); // ! sql-injection
      }
    }
