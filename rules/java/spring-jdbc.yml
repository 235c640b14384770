library: Spring JDBC and R2DBC
packages: [org.springframework.jdbc, org.springframework.r2dbc]

names:
  JdbcTemplate: "{<Spring>.jdbc.core.*Jdbc{Template,Operations},*getJdbcTemplate(),?jdbcTemplate}"

remedies:
  sql-injection: Write `?` or `:name` in the statement, and pass the value as an argument after it.

sinks:
  - weakness: sql-injection
    call:
      - <JdbcTemplate>.{execute,update,batchUpdate,query}
      - <JdbcTemplate>.queryFor{Object,List,Map,RowSet,Stream,Int,Long}
      - <Spring>.{jdbc.core.simple.JdbcClient,r2dbc.core.DatabaseClient}.sql
    operand: 0

models:
  # A bound value is no part of the query, and none of its results.
  - call: "*.{bind,param,params}"
    carries: this

fixes:
  sql-injection:
    - {
        bind: "?",
        as: last,
        callee: '/^(?!.*named).*\.(update|query|queryFor(Object|List|Map|RowSet|Stream))$/i',
      }
    - { bind: "?", as: chain, each: ".param({value})", callee: '/jdbc\w*\.sql$/i' }

tables:
  - { call: "<JdbcTemplate>.{batchUpdate,queryForRowSet,queryForStream}", sql: 0+ }
  - { call: "<Spring>.{jdbc.core.simple.JdbcClient,r2dbc.core.DatabaseClient}.sql", sql: 0 }
  - { call: "*.{param,bind}", placeholder: 0, value: 1 }

examples:
  Page.java: |
    import javax.servlet.http.*;
    public class Page extends HttpServlet {
      org.springframework.jdbc.core.JdbcTemplate jdbc;
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        jdbc.queryForList("select " + input); // ! sql-injection
        jdbc.queryForList("select ?", input); // ok
      }
    }
