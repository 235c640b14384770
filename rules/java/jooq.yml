library: jOOQ
packages: [org.jooq]

remedies:
  sql-injection: Write `?` or `{0}` in the plain SQL and pass the value after it, or wrap an identifier in `DSL.name`.

sinks:
  - weakness: sql-injection
    call: org.jooq.{DSLContext,impl.DSL}.{fetch,fetchOne,execute,query,resultQuery,condition,field,table,sql}
    when: [{ on: 0, named: org.jooq.*, not: true }]
    operand: 0

models:
  # Input only selects the rows.
  - call: org.jooq.*.fetch{,One,Any,Single,Optional,Into,OneInto,Lazy,Stream,Map,Groups,Array,Set,Exists,Count}
    sanitizes: all

tables:
  - { call: "org.jooq.*.{selectFrom,from}", table: 0 }
  - {
      call: "org.jooq.DSLContext.{fetch,fetchOne,fetchOptional,fetchExists,fetchCount}",
      when: [{ on: 0, matches: '/\s/', not: true }],
      table: 0,
      where: 1+,
    }
  - { call: org.jooq.*.insertInto, does: create, table: 0 }
  - { call: org.jooq.*.update, when: [{ on: 0 }], does: update, table: 0 }
  - { call: "org.jooq.*.{delete,deleteFrom}", when: [{ on: 0 }], does: delete, table: 0 }
  - { call: "org.jooq.{DSLContext,impl.DSL.using()}.*.{where,and}", where: 0+ }

examples:
  Page.java: |
    import javax.servlet.http.*;
    public class Page extends HttpServlet {
      org.jooq.DSLContext context;
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        context.fetch("select " + input); // ! sql-injection
        context.fetch("select ?", input); // ok
        response.getWriter().print(context.selectFrom(POST).where(POST.TITLE.eq(input)).fetch()); // ok
      }
    }
