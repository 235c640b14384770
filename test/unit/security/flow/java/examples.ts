import { expectFlows } from '../../../../support/flows';

export const SERVLET_IMPORTS = `import java.io.*; import java.net.*; import java.nio.file.*; import java.sql.*;
  import java.util.*; import javax.servlet.http.*;`;

/** A servlet in which `input` is untrusted and `db` is a JDBC statement. */
export function servlet(body: string, members = '', imports = '') {
  return `package app; ${SERVLET_IMPORTS} ${imports}
    public class Page extends HttpServlet {
      Statement db;
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        ${body}
      }
      ${members}
    }`;
}

export function expectInServlet(body: string, members = '', imports = '') {
  return expectFlows({ 'app/Page.java': servlet(body, members, imports) });
}
