library: Micronaut
packages: [io.micronaut]

names:
  MicronautRoute: <MicronautMark>.{Get,Post,Put,Patch,Delete,Head,Options}
  MicronautMark: io.micronaut.http.annotation
  MicronautHandler: <MicronautMark>.{Get,Post,Put,Patch,Delete}

sources:
  - call: io.micronaut.http.HttpRequest.{getParameters,getHeaders,getCookies,getBody}

parameters:
  - annotation: <MicronautMark>.{QueryValue,PathVariable,Body,Header,CookieValue,Part,RequestBean}
  - functionAnnotation: <MicronautHandler>
    bare: true
    exceptType: "?{HttpRequest,Principal,Authentication,Session,Pageable,Locale}"

sinks:
  - weakness: xss
    returnedBy: { functionAnnotation: <MicronautHandler> }
    returnType: /\bString\b/
    unless: /^(?!.*html)/is
  - weakness: open-redirect
    call: io.micronaut.http.HttpResponse.{redirect,seeOther,temporaryRedirect,permanentRedirect}
    operand: 0
  - weakness: ssrf
    call: io.micronaut.http.HttpRequest.{GET,POST,PUT,PATCH,DELETE}
    operand: 0

routing:
  unreadGuards: [io.micronaut.security, HttpServerFilter, ServerFilter]
  contextPaths: [micronaut.server.context-path]
  parameters:
    - { annotation: <MicronautMark>.Header, gives: header, name: 0|value }
    - { annotation: <MicronautMark>.CookieValue, gives: cookie, name: 0|value }
    - { annotation: "<MicronautMark>.{Body,Part}", gives: body }
    - { annotation: "<MicronautMark>.{QueryValue,PathVariable}", gives: query, name: 0|value }
    - { type: "?{Principal,Authentication}", gives: user }
    - { type: "?{HttpRequest,Session,Pageable,Locale}", gives: nothing }
    - { gives: query }
  routers:
    - { name: micronaut.Application, shared: true, root: true }
  controllers:
    - on: micronaut.Application
      annotation: <MicronautMark>.Controller
      paths: [{ annotation: [<MicronautMark>.Controller, <MicronautRoute>], path: 0|value|uri|uris }]
      routes: [{ annotation: <MicronautRoute> }]

guards:
  - call: &secured io.micronaut.security.annotation.Secured
    when: [{ on: 0|value, matches: /IS_ANONYMOUS|isAnonymous/ }]
    grants: public
    replaces: true
  - {
      call: *secured,
      when: [{ on: 0|value, matches: /IS_AUTHENTICATED|isAuthenticated/ }],
      grants: authenticated,
      replaces: true,
    }
  - {
      call: *secured,
      when: [{ on: 0|value, matches: "/^#/", not: true }],
      grants: role,
      roles: 0|value,
      replaces: true,
    }

repositories:
  - { base: io.micronaut.data.*Repository }

statements:
  - { annotation: io.micronaut.data.annotation.Query, sql: 0|value }

examples:
  Api.java: |
    import io.micronaut.http.*;
    import io.micronaut.http.annotation.*;
    @Controller class Api {
      java.sql.Statement db;
      @Get("/{name}") void find(String name, @QueryValue String order, long id) {
        db.execute(name); // ! sql-injection
        db.execute(order); // ! sql-injection
        db.execute("a" + id); // ok
      }
      @Get(produces = MediaType.TEXT_HTML) String page(String name) { return "<b>" + name; } // ! xss
      @Get String data(String name) { return name; } // ok
    }
  Pets.java: |
    import io.micronaut.http.annotation.*;
    import io.micronaut.security.annotation.Secured;
    import io.micronaut.security.rules.SecurityRule;
    @Secured("VET") @Controller("/pets") class Pets {
      @Delete("/{id}") void remove(long id) {} // route DELETE /pets/{id} role
      @Secured(SecurityRule.IS_AUTHENTICATED) @Post void add() {} // route POST /pets authenticated
      @Secured(SecurityRule.IS_ANONYMOUS) @Get(uri = "/") void all() {} // route GET /pets public
    }
