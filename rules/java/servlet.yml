library: Servlets
packages: [javax.servlet, jakarta.servlet, org.apache.commons.fileupload]

names:
  ServletFilter:
    - <Servlet>.{Filter,GenericFilter,http.HttpFilter}
    - <Spring>.web.filter.{OncePerRequestFilter,GenericFilterBean}
  Registers: <Spring>.boot.*.{Filter,Servlet}RegistrationBean
  Jetty: org.eclipse.jetty.*.{ServletContextHandler,WebAppContext}
  Allows: "{javax,jakarta}.annotation.security"
  ServletSession: "{<Servlet>.http.HttpSession,*.getSession()}"
  NamesUser: /user|login|account|principal|member|admin|^uid$|auth/i
  Servlet: "{javax,jakarta}.servlet"
  Request: <Servlet>.{ServletRequest,http.HttpServletRequest}{,Wrapper}
  Response: <Servlet>.{ServletResponse,http.HttpServletResponse}{,Wrapper}
  Cookie: <Servlet>.http.Cookie
  RequestPart: "{getParameter,getParameterValues,getParameterMap,getParameterNames,getHeader,getHeaders,getHeaderNames}"
  SetsHeader: <Response>.{setHeader,addHeader}
  ResponseBody:
    - <Servlet>.*.{getWriter,getOutputStream}()
    - <Servlet>.{jsp.JspWriter,ServletOutputStream}
    # A writer or stream that wraps a response's own.
    - servlet.BodyWriter
  WritesBody: <ResponseBody>{,.*()}.{print,println,printf,format,write,append}
  WritesSession: "{<Servlet>.http.HttpSession,<Servlet>.*.getSession()}.{setAttribute,putValue}"
  # Media types that a browser does not run scripts in.
  InertType: /json|text\/(plain|csv|event-stream)|octet-stream|pdf|zip|image\/(?!svg)/i
  InertTypeConstant: "*MediaType.{APPLICATION_JSON,APPLICATION_JSON_UTF8,TEXT_PLAIN,APPLICATION_OCTET_STREAM,APPLICATION_PDF}{,_VALUE,_TYPE}"
  ReadsFile: "{*.getServletContext(),*ServletContext}.getResourceAsStream"
  SessionCookie: /^(?!.*[cx]srf).*(sess|token|auth|jwt|remember|sid$)/i
  StoresUpload:
    - <Servlet>.http.Part.write
    - <Spring>.{web.multipart.MultipartFile,http.codec.multipart.FilePart}.transferTo
    - org.apache.commons.fileupload.FileItem.write
  UploadName: /^(getOriginalFilename|getSubmittedFileName)$/
  ChecksExtension: /allow|white|valid|endsWith|^(contains|equals|equalsIgnoreCase|matches)$/i

remedies:
  xss: Escape the value with `Encode.forHtml` or `HtmlUtils.htmlEscape`, or set a content type that is not HTML.
  insecure-cookie: Call `setSecure(true)` on the cookie.
  script-readable-cookie: Call `setHttpOnly(true)` on the cookie.

sources:
  - call:
      - <Request>.{<RequestPart>,getCookies,getQueryString,getInputStream,getReader,getPart,getParts}
      - <Request>.{getPathInfo,getPathTranslated,getRequestedSessionId,getContentType}
      - org.apache.commons.fileupload*.{parseRequest,getItemIterator}
  # These lead back to this server, whatever else they hold.
  - call: <Request>.{getRequestURI,getRequestURL,getServletPath}
    safeFor: [open-redirect, ssrf]

sinks:
  - weakness: xss
    call: <WritesBody>
    when: [{ on: this, labelled: not-html, not: true }]
    operand: 0+
  - weakness: open-redirect
    call: <Response>.sendRedirect
    operand: 0
  - weakness: open-redirect
    call: <SetsHeader>
    when: [{ on: 0, matches: /^location$/i }]
    operand: 1
  - weakness: path-traversal
    call: [<Servlet>.http.Part.write, <Servlet>.*.getRequestDispatcher]
    operand: 0
  - weakness: unrestricted-upload
    call: <StoresUpload>
    when: [&named-by-sender { near: <UploadName> }, &any-extension { near: <ChecksExtension>, not: true }]
    operand: 0
    confidence: low
    note: Nothing here shows that the folder is served.
  - weakness: unrestricted-upload
    call: <StoresUpload>
    when: [*named-by-sender, *any-extension, { near: '/^getRealPath$|\b(static|public|webapps?|www)\b/' }]
    operand: 0
  - weakness: stack-trace-exposure
    call: [<WritesBody>, <Response>.sendError]
    operand: 0+
  - weakness: secret-in-response
    call: [<WritesBody>, <Response>.sendError, <SetsHeader>]
    operand: 0+
  - weakness: weak-randomness
    call: [<Cookie>, <WritesSession>]
    operand: 1
  - weakness: weak-randomness
    call: <Cookie>.setValue
    operand: 0+
  - weakness: trust-boundary
    call: <WritesSession>
    operand: 0|1

models:
  - call: <Response>.setContentType
    when: [{ on: 0, matches: <InertType> }]
    label: { on: this, as: not-html }
  - call: <Response>.setContentType
    when: [{ on: 0, named: <InertTypeConstant> }]
    label: { on: this, as: not-html }
  - call: <SetsHeader>
    when: [{ on: 0, matches: /^content-type$/i }, { on: 1, matches: <InertType> }]
    label: { on: this, as: not-html }
  - call: <SetsHeader>
    when: [{ on: 0, matches: /^content-type$/i }, { on: 1, named: <InertTypeConstant> }]
    label: { on: this, as: not-html }
  - call: java.io.{PrintWriter,PrintStream,BufferedWriter,OutputStreamWriter,BufferedOutputStream}
    when:
      - { on: 0, named: <ResponseBody> }
      - { on: 0, labelled: not-html, not: true }
    type: servlet.BodyWriter
  - call: "*.printStackTrace"
    when: [{ on: 0, named: java.io.StringWriter }]
    writes: { into: 0, kind: trace }
  - call: <Cookie>
    when: [{ on: 0, matches: <SessionCookie> }]
    type: servlet.SessionCookie
  # Such a cookie only takes the place of one that is to go.
  - call: <Cookie>
    when: [{ on: 1, off: true }]
    type: servlet.EmptyCookie
  # Where a cookie applies is no part of its name or value.
  - call: <Cookie>.{setPath,setDomain}
    carries: this
  # The two halves of a CORS mistake. Either may come first, so each leaves a label for the other.
  - call: <SetsHeader>
    when:
      - &origin { on: 0, matches: /^Access-Control-Allow-Origin$/i }
      - &from-header { on: 1, named: "*.getHeader()" }
      - &unchecked { on: 1, unchecked: true }
    label: { on: this, as: any-origin }
  - call: <SetsHeader>
    when:
      - &credentials { on: 0, matches: /^Access-Control-Allow-Credentials$/i }
      - &allowed { on: 1, is: "true" }
    label: { on: this, as: credentials }

misuses:
  - rule: cors-credentials
    call: <SetsHeader>
    when: [*origin, *from-header, *unchecked, { on: this, labelled: credentials }]
  - rule: cors-credentials
    call: <SetsHeader>
    when: [*credentials, *allowed, { on: this, labelled: any-origin }]
  - rule: insecure-cookie
    call: [<Cookie>.setSecure, "*.SessionCookieConfig.setSecure"]
    when: [{ on: 0, is: false }, { on: this, named: servlet.EmptyCookie, not: true }]
  - rule: insecure-cookie
    call: <Response>.addCookie
    when:
      - { on: 0, named: <Cookie> }
      - { on: 0.secure, not: true }
      # This only deletes the cookie.
      - &lasts { on: 0.maxAge, is: 0, not: true }
      - &has-value { on: 0, named: servlet.EmptyCookie, not: true }
  - rule: script-readable-cookie
    call: <Response>.addCookie
    when:
      - { on: 0, named: servlet.SessionCookie }
      - { on: 0.httpOnly, off: true }
      - *lasts
      - *has-value
  - rule: script-readable-cookie
    call: "*.SessionCookieConfig.setHttpOnly"
    when: [{ on: 0, is: false }]
  - rule: stack-trace-exposure
    call: "*.printStackTrace"
    when: [{ on: 0, named: <ResponseBody> }]

channels:
  - { name: request, call: <Request>.setAttribute, key: 0, sends: 1 }
  - { name: request, call: <Request>.getAttribute, key: 0, receives: result }
  - { name: session, call: <WritesSession>, key: 0, sends: 1 }
  - name: session
    call: "{<Servlet>.http.HttpSession,<Servlet>.*.getSession()}.getAttribute"
    key: 0
    receives: result

fixes:
  insecure-cookie:
    - { title: Set the Secure flag, set: 0, to: "true", callee: /setSecure$/ }
    - { title: Set the Secure flag, replace: '/^.*\.addCookie\((\w+)\)$/', with: "$1.setSecure(true);\n$0" }
  script-readable-cookie:
    - { title: Set the HttpOnly flag, set: 0, to: "true", callee: /setHttpOnly$/ }
    - {
        title: Set the HttpOnly flag,
        replace: '/^.*\.addCookie\((\w+)\)$/',
        with: "$1.setHttpOnly(true);\n$0",
      }

routing:
  mentions:
    [
      WebServlet,
      WebFilter,
      doFilter,
      FilterRegistrationBean,
      ServletRegistrationBean,
      addServlet,
      addMappingForUrlPatterns,
    ]
  unreadGuards:
    [
      ServletSecurity,
      SaServletFilter,
      SaReactorFilter,
      org.keycloak.adapters,
      org.pac4j,
      com.usthe.sureness,
      ConstraintSecurityHandler,
    ]
  container: java
  contextPaths: [server.servlet.context-path, server.context-path]
  handler: { parameters: [jakarta.servlet.http.HttpServletRequest, jakarta.servlet.http.HttpServletResponse] }
  middleware:
    method: "{doFilterInternal,doFilter}"
    parameters: [jakarta.servlet.http.HttpServletRequest, jakarta.servlet.http.HttpServletResponse, next]
    skippedBy: shouldNotFilter
  routers:
    - { name: servlet.Context, shared: true, root: true }
  controllers:
    - on: servlet.Context
      annotation: <Servlet>.annotation.WebServlet
      mappedAs: servlet
      paths: [{ annotation: <Servlet>.annotation.WebServlet, path: 0|value|urlPatterns }]
      routes: [{ name: "/^(do(Get|Post|Put|Patch|Delete|Head|Options)|service)$/" }]
  registrations:
    - { call: <Spring>.boot.*.FilterRegistrationBean, runs: 0, syntax: servlet }
    - { call: <Spring>.boot.*.ServletRegistrationBean, runs: 0, paths: 1+, serves: servlet }
    - { call: "<Registers>.set{Filter,Servlet}", amends: true, runs: 0 }
    - { call: "<Registers>.{add,set}Url{Patterns,Mappings}", amends: true, paths: 0+ }
    - { call: <Registers>.setEnabled, when: [{ on: 0, is: true, not: true }], amends: true, disables: true }
    - { call: <Servlet>.ServletContext.addFilter, runs: 1, syntax: servlet }
    - { call: <Servlet>.ServletContext.addServlet, runs: 1, serves: servlet }
    - { call: "*.addMappingForUrlPatterns", amends: true, paths: 2+ }
    - { call: <Servlet>.*.addMapping, amends: true, paths: 0+ }
    - { call: <Jetty>.addFilter, runs: "0.0|0", paths: 1, syntax: servlet }
    - { call: <Jetty>.addServlet, runs: "0.0|0", paths: 1, serves: servlet }
    - { mappedAs: filter, syntax: servlet }
    - {
        base: <ServletFilter>,
        annotation: <Servlet>.annotation.WebFilter,
        paths: 0|value|urlPatterns|servletNames,
        syntax: servlet,
      }
    - {
        base: <ServletFilter>,
        annotation: "<Spring>.{stereotype.{Component,Service},context.annotation.Configuration}",
      }
    - { base: <ServletFilter> }

guards:
  - { call: <Allows>.PermitAll, grants: public, replaces: true }
  - call: <Allows>.RolesAllowed
    when: [{ on: 0|value, matches: /^\*\*$/ }]
    grants: authenticated
    replaces: true
  - call: <Allows>.{RolesAllowed,DenyAll}
    grants: role
    roles: 0|value
    replaces: true
    enabled: { beside: HttpSecurity, by: [jsr250Enabled] }
  - call:
      - org.apache.catalina.filters.{Cors,SetCharacterEncoding,HttpHeaderSecurity,Expires,RemoteIp}Filter
      - org.eclipse.jetty.*.{CrossOrigin,Gzip,Header}Filter
      - "*.getSession"
      - com.alibaba.druid.*.WebStatFilter
      - org.apache.struts2.*.StrutsPrepareAndExecuteFilter
    grants: nothing

context:
  - { call: "*.{getUserPrincipal,getRemoteUser,getCallerPrincipal}", gives: user }
  - {
      call: "{<ServletSession>,<Request>}.getAttribute",
      when: [{ on: 0, matches: <NamesUser> }],
      gives: user,
    }
  - { call: <Request>.getRequestURI, gives: path }
  - { call: <Request>.getMethod, gives: method }
  - { call: <Request>.getServletPath, gives: local-path }

examples:
  Requests.java: |
    import java.sql.*;
    import javax.servlet.http.*;
    public class Requests extends HttpServlet {
      Statement db;
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        for (Cookie cookie : request.getCookies()) db.execute(cookie.getValue()); // ! sql-injection
        db.execute(request.getHeaders("a").nextElement()); // ! sql-injection
        db.execute(request.getParameterMap().get("a")[0]); // ! sql-injection
        db.execute(request.getMethod() + request.getContextPath()); // ok
      }
    }
  Html.java: |
    import java.io.*;
    import javax.servlet.http.*;
    public class Html extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        PrintWriter out = response.getWriter();
        out.println("<b>" + input); // ! xss
        out.append("<b>").append(input); // ! xss
        new PrintWriter(response.getOutputStream()).print(input); // ! xss
        String escaped = org.springframework.web.util.HtmlUtils.htmlEscape(input);
        out.println(escaped); // ok
        out.println(org.springframework.web.util.HtmlUtils.htmlUnescape(escaped)); // ! xss
        Cookie cookie = new Cookie("a", "b");
        cookie.setPath(input);
        out.println(cookie.getValue()); // ok
        out.println(new Cookie("a", input).getValue()); // ! xss
        System.out.println(input); // ok
        new PrintWriter(new StringWriter()).print(input); // ok
      }
    }
  Errors.java: |
    import java.io.*;
    import javax.servlet.http.*;
    class Errors {
      void show(Exception error, HttpServletResponse response) throws Exception {
        error.printStackTrace(response.getWriter()); // ! stack-trace-exposure
        error.printStackTrace(); // ok
        StringWriter text = new StringWriter();
        error.printStackTrace(new PrintWriter(text));
        response.sendError(500, text.toString()); // ! stack-trace-exposure
      }
    }
  Json.java: |
    import javax.servlet.http.*;
    public class Json extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        response.setContentType("application/json"); response.getWriter().print(input);
      }
    }
  Cookies.java: |
    import javax.servlet.http.*;
    public class Cookies extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        response.addCookie(new Cookie("a", "b")); // ! insecure-cookie
        Cookie off = new Cookie("a", "b"), on = new Cookie("a", "b"), gone = new Cookie("a", "");
        off.setSecure(false); // ! insecure-cookie
        on.setSecure(true); // ok
        gone.setMaxAge(0);
        response.addCookie(off); response.addCookie(on); response.addCookie(gone); // ok
        Cookie token = new Cookie("token", "b");
        token.setSecure(true);
        response.addCookie(token); // ! script-readable-cookie
        token.setHttpOnly(true);
        response.addCookie(token); // ok
        response.addCookie(new Cookie("token", null)); // ok
        response.addCookie(new Cookie("a", request.isSecure() ? "" : "b")); // ! insecure-cookie
      }
    }
  Page.java: |
    import javax.servlet.http.*;
    public class Page extends HttpServlet {
      protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String input = request.getParameter("q");
        request.getSession().setAttribute("user", input); // ! trust-boundary
        request.getSession().setAttribute("page", Integer.valueOf(input)); // ok
        String origin = request.getHeader("Origin");
        response.setHeader("Access-Control-Allow-Credentials", "true");
        if (origin.equals("https://example.org")) response.setHeader("Access-Control-Allow-Origin", origin); // ok
        response.setHeader("Access-Control-Allow-Origin", origin); // ! cors-credentials
      }
    }
  Mapped.java: |
    import jakarta.servlet.*;
    import jakarta.servlet.annotation.*;
    import jakarta.servlet.http.*;
    @WebServlet(name = "notes", urlPatterns = {"/notes", "/my/notes", "/my/help"}) class Mapped extends HttpServlet {
      protected void doPost(HttpServletRequest request, HttpServletResponse response) {} // route POST /notes public, POST /my/notes authenticated, POST /my/help public
    }
    @WebFilter("/my/*") class Gate implements Filter {
      public void doFilter(ServletRequest given, ServletResponse response, FilterChain chain) {
        HttpServletRequest request = (HttpServletRequest) given;
        if (request.getRequestURI().endsWith("/help") || request.getSession().getAttribute("user") != null) chain.doFilter(given, response);
        else ((HttpServletResponse) response).sendRedirect("/login");
      }
    }
