library: Quarkus
packages: [io.quarkus, org.jboss.resteasy]

parameters:
  - annotation:
      - org.jboss.resteasy.reactive.{Rest{Query,Path,Form,Header,Cookie,Matrix},MultipartForm}
      - org.jboss.resteasy.annotations.{jaxrs.{Query,Path,Form,Header,Cookie}Param,providers.multipart.MultipartForm}
      - io.quarkus.vertx.web.{Param,Header,Body}

sinks:
  - weakness: sql-injection
    call: io.quarkus.hibernate.*.panache.Panache{Entity,Repository}{,Base}.{find,list,stream,count,delete,update}
    when: [{ on: 0, matches: "/[^…]/" }]
    operand: 0
    remedy: Write `?1` or `:name` in the query, and pass the value after it.
  - weakness: template-injection
    call: io.quarkus.qute.{Engine.parse,Qute.fmt}
    operand: 0

guards:
  - { call: io.quarkus.security.Authenticated, grants: authenticated, replaces: true }
  - { call: io.quarkus.security.PermissionsAllowed, grants: role, roles: 0|value, replaces: true }

context:
  - { call: io.quarkus.security.identity.SecurityIdentity.getPrincipal, gives: user }
  - { call: "org.eclipse.microprofile.jwt.JsonWebToken.{getName,getSubject,getClaim}", gives: user }

repositories:
  - { base: "io.quarkus.*.Panache{,Mongo}Repository{,Base}" }
  - { base: "io.quarkus.*.Panache{,Mongo}Entity{,Base}", isEntity: true }

examples:
  Api.java: |
    import io.quarkus.hibernate.orm.panache.PanacheEntity;
    import org.jboss.resteasy.reactive.RestQuery;
    class Person extends PanacheEntity {}
    class Api {
      void find(@RestQuery String name) {
        Person.list("name = '" + name + "'"); // ! sql-injection
        Person.list("name = ?1", name); // ok
      }
    }
