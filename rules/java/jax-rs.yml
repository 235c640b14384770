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
