library: JAX-RS
packages: [javax.ws.rs, jakarta.ws.rs]

names:
  JaxRs: "{javax,jakarta}.ws.rs"
  JaxRsHandler: <JaxRs>.{GET,POST,PUT,PATCH,DELETE}
  JaxRsResponse: <JaxRs>.core.Response

sources:
  - call:
      - <JaxRs>.core.UriInfo.{getQueryParameters,getPathParameters,getPath,getPathSegments}
      - <JaxRs>.core.HttpHeaders.{getRequestHeader,getRequestHeaders,getHeaderString,getCookies}
      - <JaxRs>.container.ContainerRequestContext.{getHeaderString,getHeaders,getCookies,getEntityStream}

parameters:
  - annotation: ["<JaxRs>.{Query,Path,Form,Header,Cookie,Matrix,Bean}Param", "?FormDataParam"]
  - functionAnnotation: <JaxRsHandler>
    bare: true
  - functionAnnotation: <JaxRsHandler>
    annotation: "?{Valid,NotNull}"

sinks:
  - weakness: xss
    returnedBy: { functionAnnotation: <JaxRsHandler> }
    returnType: <TextType>
    unless: <ProducesData>
  - weakness: xss
    returnedBy: { functionAnnotation: <JaxRsHandler> }
    returnType: /^Response$/
    when: [{ on: 0, matches: /<\w/ }]
    unless: <ProducesData>
  - weakness: open-redirect
    call: <JaxRsResponse>.{seeOther,temporaryRedirect,*.location}
    operand: 0
  - weakness: ssrf
    call: <JaxRs>.client.*.target
    operand: 0
  - weakness: secret-in-response
    returnedBy: { functionAnnotation: <JaxRsHandler> }
  - weakness: weak-randomness
    call: <JaxRs>.core.NewCookie
    operand: 1

models:
  - call: <JaxRsResponse>.*.type
    when: [{ on: 0, matches: <InertType> }]
    sanitizes: [xss]
  - call: <JaxRsResponse>.*.type
    when: [{ on: 0, named: <InertTypeConstant> }]
    sanitizes: [xss]
  - call: <JaxRsResponse>.ok
    when: [{ on: 1, matches: <InertType> }]
    sanitizes: [xss]
  - call: <JaxRsResponse>.ok
    when: [{ on: 1, named: <InertTypeConstant> }]
    sanitizes: [xss]
  # The body's known text is kept, to tell a page from data.
  - call: <JaxRsResponse>.{ok,*.entity}
    wraps: 0
  - call: <JaxRsResponse>.*.{build,header,status,cookie}
    wraps: this

routing:
  unreadGuards: [AuthDynamicFeature, ResourceFilterFactory, default-roles-allowed]
  container: java
  contextPaths: [server.servlet.context-path, quarkus.http.root-path]
  middleware:
    {
      method: filter,
      parameters: [jakarta.ws.rs.container.ContainerRequestContext],
      continues: unless-stopped,
    }
  parameters:
    - { annotation: "?{PathParam,RestPath}", gives: path, name: 0|value }
    - { annotation: "?{QueryParam,MatrixParam,BeanParam,RestQuery}", gives: query, name: 0|value }
    - { annotation: "?{HeaderParam,RestHeader}", gives: header, name: 0|value }
    - { annotation: "?{CookieParam,RestCookie}", gives: cookie, name: 0|value }
    - { annotation: "?{FormParam,FormDataParam,RestForm}", gives: body, name: 0|value }
    - { annotation: io.dropwizard.auth.Auth, gives: user }
    - { annotation: "?{Context,Suspended}", gives: nothing }
    - { type: "?{SecurityContext,UriInfo,HttpHeaders}", gives: nothing }
    - { gives: body }
  routers:
    - { name: jaxrs.Application, shared: true, root: true }
  controllers:
    - on: jaxrs.Application
      annotation: <JaxRs>.Path
      root:
        settings:
          [
            quarkus.rest.path,
            quarkus.resteasy-reactive.path,
            quarkus.resteasy.path,
            spring.jersey.application-path,
            web-xml.jax-rs-path,
          ]
        annotation: <JaxRs>.ApplicationPath
        path: 0|value
      paths: [{ annotation: <JaxRs>.Path, path: 0|value }]
      routes:
        - { annotation: "<JaxRs>.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}" }
        - { annotation: <JaxRs>.Path, locates: true }
  registrations:
    - base: &filter <JaxRs>.container.ContainerRequestFilter
      annotation: <JaxRs>.ext.Provider
      boundBy: <JaxRs>.NameBinding
      ownRoutes: true
    - { base: *filter, boundBy: <JaxRs>.NameBinding, ownRoutes: true }

refusals:
  - { name: /abortWith$/, stops: true }

examples:
  Api.java: |
    import jakarta.ws.rs.*;
    import jakarta.ws.rs.core.*;
    class Api {
      java.sql.Statement db;
      @POST void a(@QueryParam("a") String a, @PathParam("id") int id, String body, @Context UriInfo uri) {
        db.execute(a); // ! sql-injection
        db.execute(body); // ! sql-injection
        db.execute(uri.getQueryParameters().getFirst("a")); // ! sql-injection
        db.execute("a" + id); // ok
        Response.seeOther(java.net.URI.create(a)); // ! open-redirect
      }
      @GET Response page(@QueryParam("a") String a) { return Response.ok("<b>" + a).build(); } // ! xss
      @GET Response data(@QueryParam("a") String a) { return Response.ok(new User(a)).build(); } // ok
      @GET @Produces(MediaType.TEXT_PLAIN) String plain(@QueryParam("a") String a) { return a; } // ok
    }
  Shelves.java: |
    import jakarta.annotation.security.*;
    import jakarta.ws.rs.*;
    import jakarta.ws.rs.container.*;
    import jakarta.ws.rs.core.*;
    @ApplicationPath("api") class Root extends Application {}
    @NameBinding @interface Keyed {}
    @Keyed @jakarta.ws.rs.ext.Provider class Keys implements ContainerRequestFilter {
      public void filter(ContainerRequestContext request) {
        if (request.getHeaderString("Authorization") == null) request.abortWith(Response.status(401).build());
      }
    }
    @Path("shelves") @RolesAllowed("staff") class Shelves {
      @DELETE @Path("{id}") void remove(@PathParam("id") long id) {} // route DELETE /api/shelves/{id} role
      @GET @Path("/") @PermitAll void all() {} // route GET /api/shelves public
      @Path("{id}/books") Books books() { return new Books(); }
    }
    class Books {
      @Keyed @POST void add() {} // route POST /api/shelves/{id}/books authenticated
    }
    @Path("desk") interface Desk {
      @GET void hours(); // route GET /api/desk public
    }
    class FrontDesk implements Desk { public void hours() {} }
    @Path("remote") interface Client { @GET void fetch(); }
