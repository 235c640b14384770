library: Spring MVC
packages:
  [
    org.springframework.web.bind,
    org.springframework.web.context,
    org.springframework.web.cors,
    org.springframework.web.multipart,
    org.springframework.web.servlet,
    org.springframework.web.util,
    org.springframework.http,
  ]

names:
  Interceptors: <Spring>.web.servlet.config.annotation.Interceptor{Registry,Registration}
  Interceptor: <Spring>.web.servlet.{,Async,handler.}HandlerInterceptor{,Adapter}
  HandlerClass: "*.{getBeanType,getDeclaringClass,getClass,getResourceClass}()"
  FindsAnnotation: <Spring>.core.annotation.{Annotation,AnnotatedElement}Utils.{find,get,has,findMerged}Annotation
  Bind: <Spring>.web.bind.annotation
  SpringHandler: <Bind>.{Request,Get,Post,Put,Patch,Delete}Mapping
  Entity: <Spring>.http.ResponseEntity
  # What Spring supplies by itself, when a handler's parameter has no annotation.
  Supplied:
    - <Servlet>.{ServletRequest,ServletResponse,http.HttpServletRequest,http.HttpServletResponse,http.HttpSession}
    - "?{Model,ModelMap,ModelAndView,Map,BindingResult,Errors,RedirectAttributes,SessionStatus,UriComponentsBuilder}"
    - "?{Principal,*Authentication,*AuthenticationToken,Authentication,Locale,TimeZone,ZoneId,HttpMethod,Pageable}"
    - "?{*WebRequest,*ServletRequest,ServerWebExchange,ServerHttpRequest,ServerHttpResponse,WebSession,Sort,Writer,PrintWriter,OutputStream}"
  # Anything else that a handler returns is written as JSON.
  TextType: /^(\w+<)?(String|CharSequence)>?$/
  ProducesData: /produces\s*[=(][^)]*(json|plain|csv|octet|pdf)/i
  Cors: <Spring>.web.cors.CorsConfiguration
  CorsRegistry: <Spring>.web.servlet.config.annotation.CorsRegistry.*
  AllowsOrigins:
    - <Cors>.{addAllowedOrigin,addAllowedOriginPattern,setAllowedOrigins,setAllowedOriginPatterns}
    - <CorsRegistry>.{allowedOrigins,allowedOriginPatterns}
  AllowsCredentials: [<Cors>.setAllowCredentials, <CorsRegistry>.allowCredentials]

remedies:
  xss: Escape the value with `HtmlUtils.htmlEscape`, return an object that becomes JSON, or set `produces` to a type that is not HTML.
  ssrf: Keep the host in a constant template, such as `https://host/items/{id}`, and pass the input as one of its variables.
  path-traversal: Store the upload under a name of your own, such as a `UUID`.
  cors-credentials: List the origins in `allowedOrigins`, without `*`.

sources:
  - call: <Request>.getAttribute
    when: [{ on: 0, named: "*HandlerMapping.{PATH_WITHIN_HANDLER_MAPPING,URI_TEMPLATE_VARIABLES}_ATTRIBUTE" }]
  - call:
      - <Spring>.web.context.request.*Request.{<RequestPart>,getHeaderValues}
      - <Spring>.web.context.request.*.getRequest().{<RequestPart>,getCookies,getQueryString}
      - <Spring>.web.multipart.MultipartHttpServletRequest.{<RequestPart>,getFile,getFiles,getFileMap}
      - <Spring>.web.bind.ServletRequestUtils.{getStringParameter,getRequiredStringParameter,getStringParameters}
      - <Spring>.web.util.WebUtils.getCookie

parameters:
  - annotation: <Bind>.PathVariable
    stepWhen: ["{…}", "{…:.+}"]
  - annotation: <Bind>.{RequestParam,RequestBody,RequestHeader,CookieValue,RequestPart,MatrixVariable}
  - functionAnnotation: <SpringHandler>
    annotation: "?{ModelAttribute,Valid,Validated}"
    exceptType: <Supplied>
  - functionAnnotation: <SpringHandler>
    bare: true
    exceptType: <Supplied>
  - functionAnnotation: <SpringHandler>
    annotation: "?{NotBlank,NotEmpty,NotNull,Nullable,Size,Pattern,Parameter,ApiParam}"
    type: "?{String,MultipartFile}"
  # Its mappings are in an interface, which is often generated.
  - classAnnotation: <Bind>.RestController
    functionAnnotation: "?Override"
    functionName: /^(?!set[A-Z]|on[A-Z])/
    bare: true
    exceptType: <Supplied>

sinks:
  - weakness: xss
    returnedBy: &rest-handler
      functionAnnotation: <SpringHandler>
      classAnnotation: <Bind>.{RestController,ResponseBody}
    returnType: <TextType>
    unless: <ProducesData>
  - weakness: xss
    returnedBy: { functionAnnotation: <Bind>.ResponseBody }
    returnType: <TextType>
    unless: <ProducesData>
  - weakness: xss
    returnedBy: { functionAnnotation: <SpringHandler> }
    returnType: /^(Response|Http)Entity<String>$/
    unless: <ProducesData>
  - weakness: open-redirect
    call:
      - <Spring>.web.servlet.view.RedirectView{,.setUrl}
      - <Spring>.http.{HttpHeaders.setLocation,ResponseEntity.*.location}
    operand: 0
  - weakness: open-redirect
    call: <Spring>.http.{HttpHeaders.{add,set},ResponseEntity.*.header}
    when: [{ on: 0, matches: /^location$/i }]
    operand: 1
  - weakness: open-redirect
    call: <Spring>.web.servlet.ModelAndView{,.setViewName}
    when: [{ on: 0, matches: "/^redirect:/" }]
    operand: 0
  - weakness: open-redirect
    returnedBy: { functionAnnotation: <SpringHandler> }
    when: [{ on: 0, matches: "/^redirect:/" }]
  - weakness: path-traversal
    call: <Spring>.web.multipart.MultipartFile.transferTo
    operand: 0
  - weakness: path-traversal
    returnedBy: { functionAnnotation: <SpringHandler> }
    when: [{ on: 0, matches: "/^forward:/" }]
    remedy: Choose the page to forward to from a fixed list.
  - weakness: template-injection
    returnedBy: { functionAnnotation: <SpringHandler> }
    when: [{ on: 0, matches: '/^[^ <]*\s*::\s*…/' }]
    confidence: medium
    note: Thymeleaf evaluates the fragment in a view’s name as an expression.
    remedy: Choose the fragment from a fixed list.
  - weakness: stack-trace-exposure
    returnedBy: { functionAnnotation: [<SpringHandler>, <Bind>.ExceptionHandler] }
  - weakness: ssrf
    call:
      - <Spring>.http.RequestEntity.{get,post,put,patch,delete}
      - <Spring>.web.client.Rest{Template,Operations}.{{get,post}For{Object,Entity},patchForObject,postForLocation,headForHeaders,exchange,execute,put,delete}
      - <Spring>.web.*{WebClient,RestClient}*.{uri,baseUrl,create}
    operand: 0
  - weakness: secret-in-response
    returnedBy: *rest-handler
  - weakness: secret-in-response
    returnedBy: { functionAnnotation: <Bind>.ResponseBody }
  - weakness: secret-in-response
    returnedBy: { functionAnnotation: <SpringHandler> }
    returnType: /^ResponseEntity/
  - weakness: weak-randomness
    call: <Spring>.http.ResponseCookie.from
    operand: 1

models:
  - call: <Entity>.*.contentType
    when: [{ on: 0, matches: <InertType> }]
    label: { on: this, as: not-html }
  - call: <Entity>.*.contentType
    when: [{ on: 0, named: <InertTypeConstant> }]
    label: { on: this, as: not-html }
  - call: <Entity>{,.ok,.*.body}
    carries: 0
  - call: <Entity>.*.body
    when: [{ on: this, labelled: not-html }]
    sanitizes: [xss]
  - call: <Spring>.web.util.UriComponentsBuilder*.{queryParam,pathSegment}
    carries: this
  - call:
      - <Spring>.web.util.HtmlUtils.htmlEscape{,Decimal,Hex}
      - <Spring>.web.util.JavaScriptUtils.javaScriptEscape
    sanitizes: [xss]
  - call: <Spring>.web.util.UriUtils.encode
    sanitizes: [xss, ssrf, open-redirect]
  - call: <Spring>.web.util.{HtmlUtils.htmlUnescape,UriUtils.decode}
    decodes: true
  # The two halves of a CORS mistake. Either may come first, so each leaves a label for the other.
  - call: <AllowsOrigins>
    when: [&wildcard { on: 0+, matches: '/(^| )\*( |$)/' }]
    label: { on: this, as: any-origin }
  - call: <AllowsCredentials>
    when: [{ on: 0, is: true }]
    label: { on: this, as: credentials }

misuses:
  - rule: cors-credentials
    call: <AllowsOrigins>
    when: [*wildcard, { on: this, labelled: credentials }]
  - rule: cors-credentials
    call: <AllowsCredentials>
    when: [{ on: 0, is: true }, { on: this, labelled: any-origin }]
  - rule: insecure-cookie
    call: <Spring>.http.ResponseCookie.*.secure
    when: [{ on: 0, is: false }, { near: /^(clear|delete|remove|expire|logout)/i, not: true }]
  - rule: script-readable-cookie
    call: <Spring>.http.ResponseCookie.*.httpOnly
    when: [{ on: 0, is: false }, { near: <SessionCookie> }, { near: "/[cx]srf/i", not: true }]

fixes:
  insecure-cookie: { title: Set the Secure flag, set: 0, to: "true", callee: /\.secure$/ }
  script-readable-cookie: { title: Set the HttpOnly flag, set: 0, to: "true", callee: /\.httpOnly$/ }

routing:
  mentions:
    [
      org.springframework.web.bind,
      org.springframework.stereotype.Controller,
      RestController,
      addInterceptors,
      preHandle,
    ]
  container: java
  contextPaths:
    [server.servlet.context-path, server.context-path, spring.mvc.servlet.path, spring.webflux.base-path]
  keepsSlash: true
  parameters:
    - { annotation: <Bind>.PathVariable, gives: path, name: 0|value|name }
    - { annotation: <Bind>.RequestParam, gives: query, name: 0|value|name }
    - { annotation: <Bind>.RequestHeader, gives: header, name: 0|value|name }
    - { annotation: <Bind>.CookieValue, gives: cookie, name: 0|value|name }
    - { annotation: "<Bind>.{RequestBody,RequestPart}", gives: body }
    - {
        annotation: "?{AuthenticationPrincipal,CurrentSecurityContext,Current*,Login*,AuthUser}",
        gives: user,
      }
    - { annotation: "?{Session,Request}Attribute", gives: nothing }
    - { type: "?{Principal,Authentication,*AuthenticationToken}", gives: user }
    - { type: <Supplied>, gives: nothing }
    - { gives: query }
  routers:
    - { name: spring.Application, shared: true, root: true }
  controllers:
    - on: spring.Application
      annotation: [<Bind>.RestController, <Spring>.stereotype.Controller]
      paths: [{ annotation: <SpringHandler>, path: 0|value|path }]
      root: { settings: [web-xml.spring-path] }
      viewsUnless: <Bind>.{RestController,ResponseBody}
      routes: [{ annotation: <SpringHandler>, methods: method }]
  registrations:
    - call: &adds <Interceptors>.addInterceptor
      when:
        [
          { on: 0, named: "cn.dev33.satoken.interceptor.Sa{,Route}Interceptor" },
          { on: "0.0", isFunction: true },
        ]
      runs: "0.0"
      calling: { continues: by-return }
      ownRoutes: true
      global: true
    - call: *adds
      runs: 0
      calling: &intercepting
        method: preHandle
        continues: by-true
        parameters:
          - jakarta.servlet.http.HttpServletRequest
          - jakarta.servlet.http.HttpServletResponse
          - org.springframework.web.method.HandlerMethod
      idleWith: <Interceptor>
      ownRoutes: true
    - { call: <Interceptors>*.addPathPatterns, amends: true, paths: 0+ }
    - { call: <Interceptors>*.excludePathPatterns, amends: true, except: 0+ }
    - { base: <Interceptor>, calling: *intercepting, idleWith: <Interceptor>, ownRoutes: true }

guards:
  - call:
      - <Spring>.web.servlet.{i18n.LocaleChange,theme.ThemeChange,mvc.WebContent}Interceptor
      - <Spring>.web.{filter,filter.reactive,cors.reactive}.{Cors,CorsWeb,CharacterEncoding,HiddenHttpMethod,FormContent,ForwardedHeader,RequestContext,ShallowEtagHeader,CommonsRequestLogging}Filter
      - <Spring>.orm.*.Open{Session,EntityManager}InView{Filter,Interceptor}
    grants: nothing

context:
  - { call: "*.{get,has}MethodAnnotation", marked: 0, of: method }
  - call: "*.{getAnnotation,getDeclaredAnnotation,isAnnotationPresent}"
    when: [{ on: this, named: <HandlerClass> }]
    marked: 0
    of: class
  - {
      call: "*.{getAnnotation,getDeclaredAnnotation,isAnnotationPresent}",
      when: [{ on: 1, not: true }],
      marked: 0,
      of: method,
    }
  - { call: <FindsAnnotation>, when: [{ on: 0, named: <HandlerClass> }], marked: 1, of: class }
  - { call: <FindsAnnotation>, marked: 1, of: method }
  - { call: "<Spring>.util.{Ant,}PathMatcher.match", tests: { paths: 0, subject: 1 } }
  - { call: "*.AntPathRequestMatcher.matches", when: [{ on: this.1, not: true }], tests: { paths: this.0 } }

examples:
  Parameters.java: |
    import org.springframework.web.bind.annotation.*;
    import org.springframework.http.*;
    @RestController class Parameters {
      java.sql.Statement db;
      enum Order { UP }
      static class Form { String name; long id; String getName() { return name; } long getId() { return id; } }
      @GetMapping("/a") void a(@RequestParam("a") String a, @PathVariable Long id, String bare, java.security.Principal user) {
        db.execute(a); // ! sql-injection
        db.execute(bare); // ! sql-injection
        db.execute("a" + id + user.getName()); // ok
      }
      @PostMapping void b(@RequestBody Form form, @RequestParam Order order) {
        db.execute(form.getName()); // ! sql-injection
        db.execute("a" + form.getId()); // ok
        db.execute("a" + order); // ok
      }
      void notAHandler(String a) { db.execute(a); } // ok
    }
  Responses.java: |
    import org.springframework.web.bind.annotation.*;
    import org.springframework.http.*;
    @RestController class Responses {
      @GetMapping String page(String a) { return "<b>" + a; } // ! xss
      @GetMapping(produces = "application/json") String data(String a) { return a; }
      @PostMapping User echo(@RequestBody User user) { return user; }
      @GetMapping ResponseEntity<String> entity(String a) { return ResponseEntity.ok(a); } // ! xss
      @GetMapping ResponseEntity<String> plain(String a) { return ResponseEntity.ok().contentType(MediaType.TEXT_PLAIN).body(a); } // ok
      @GetMapping String key() { return System.getenv("SIGNING_KEY"); } // ! secret-in-response
    }
    @Controller class Views {
      @GetMapping String view(String a, Model model) { model.addAttribute("a", a); return "page"; }
      @GetMapping String away(String a) { return "redirect:" + a; } // ! open-redirect
      @GetMapping String part(String a) { return "page::" + a; } // ! template-injection
      @GetMapping String home(String a) { return "redirect:/users/" + a; }
    }
  Uploads.java: |
    import java.io.File;
    import org.apache.commons.io.FilenameUtils;
    import org.springframework.web.bind.annotation.*;
    import org.springframework.web.multipart.MultipartFile;
    @RestController class Uploads {
      @PostMapping void named(MultipartFile file) throws Exception {
        file.transferTo(new File("static", FilenameUtils.getName(file.getOriginalFilename()))); // ! unrestricted-upload
      }
      @PostMapping void renamed(MultipartFile file) throws Exception {
        file.transferTo(new File("static", java.util.UUID.randomUUID() + ".png")); // ok
      }
    }
  Declared.java: |
    import org.springframework.web.bind.annotation.*;
    interface Declared { @GetMapping void find(@RequestParam String name, @RequestParam long id); }
  Implemented.java: |
    class Implemented implements Declared {
      java.sql.Statement db;
      public void find(String name, long id) {
        db.execute(name); // ! sql-injection
      }
    }
  Origins.java: |
    import java.util.List;
    import org.springframework.web.cors.CorsConfiguration;
    class Origins {
      void configure() {
        CorsConfiguration any = new CorsConfiguration(), listed = new CorsConfiguration();
        any.setAllowCredentials(true);
        any.setAllowedOriginPatterns(List.of("*")); // ! cors-credentials
        listed.addAllowedOrigin("https://example.org");
        listed.setAllowCredentials(true); // ok
      }
    }
  shop/Orders.java: |
    package shop;
    import org.springframework.http.*;
    import org.springframework.security.access.prepost.PreAuthorize;
    import org.springframework.web.bind.annotation.*;
    @RestController
    @RequestMapping(Orders.BASE + "/orders")
    public class Orders implements Listing {
      static final String BASE = "/api";
      public void all() {}
      @PreAuthorize("hasRole('ADMIN')")
      @RequestMapping(value = {"/{id}"}, method = RequestMethod.PUT) // route PUT /api/orders/{id} role
      public void put(@PathVariable long id) {}
      @PostMapping // route POST /api/orders authenticated
      public Object add(java.security.Principal who) {
        if (who == null) return ResponseEntity.status(HttpStatus.UNAUTHORIZED).build();
        return ResponseEntity.ok().build();
      }
    }
    interface Listing {
      @GetMapping("all") // route GET /api/orders/all public
      void all();
    }
