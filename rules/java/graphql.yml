library: GraphQL
packages: [graphql, org.springframework.graphql, com.netflix.graphql.dgs, org.eclipse.microprofile.graphql]

names:
  GraphQlMark: "{<Spring>.graphql.data.method.annotation.,com.netflix.graphql.dgs.Dgs,org.eclipse.microprofile.graphql.}"

sources:
  - call: "{graphql.schema.,com.netflix.graphql.dgs.Dgs}DataFetchingEnvironment.{getArgument,getArguments,getArgumentOrDefault}"

parameters:
  - annotation:
      ["<Spring>.graphql.data.method.annotation.Argument{,s}", com.netflix.graphql.dgs.InputArgument]
  - functionAnnotation: org.eclipse.microprofile.graphql.{Query,Mutation}
    exceptType: "?Context"
  - base: "*.GraphQL{Query,Mutation}Resolver"
    isPublic: true
    exceptType: "?DataFetchingEnvironment"

models:
  - call: graphql.schema.*.dataFetcher
    callback: [graphql.schema.DataFetchingEnvironment]

routing:
  mentions: [org.springframework.graphql, com.netflix.graphql.dgs, org.eclipse.microprofile.graphql]
  unreadGuards: [WebGraphQlInterceptor, SchemaDirectiveWiring]
  kind: graphql
  separator: .
  container: java
  servedAt: /graphql
  parameters:
    - { annotation: "?{Argument,Arguments,InputArgument,Name}", gives: body, name: 0|value|name }
    - { annotation: "?AuthenticationPrincipal", gives: user }
    - { type: "?{Principal,Authentication}", gives: user }
    - { type: "?{*Environment,*Context}", gives: nothing }
    - { gives: body }
  routers:
    - { name: graphql.Schema, shared: true, root: true }
  controllers:
    - on: graphql.Schema
      annotation: [<Spring>.stereotype.Controller, <Bind>.RestController, "?{DgsComponent,GraphQLApi}"]
      paths:
        [{ annotation: "<GraphQlMark>{Query,Mutation,Subscription}{,Mapping}", path: 0|value|name|field }]
      routes:
        - { annotation: "<GraphQlMark>Query{,Mapping}", under: Query }
        - { annotation: "<GraphQlMark>Mutation{,Mapping}", under: Mutation }
        - { annotation: "<GraphQlMark>Subscription{,Mapping}", under: Subscription }

examples:
  Books.java: |
    import graphql.schema.DataFetchingEnvironment;
    import org.springframework.graphql.data.method.annotation.*;
    class Books {
      java.sql.Statement db;
      @QueryMapping void books(@Argument String title, @Argument int first) throws Exception {
        db.execute(title); // ! sql-injection
        db.execute("limit " + first); // ok
      }
      void get(DataFetchingEnvironment environment) throws Exception {
        db.execute(environment.getArgument("title")); // ! sql-injection
      }
    }
  Fields.java: |
    import org.springframework.graphql.data.method.annotation.*;
    @org.springframework.stereotype.Controller class Fields {
      @QueryMapping void book(@Argument long id) {} // route ANY Query.book public
      @org.springframework.security.access.prepost.PreAuthorize("hasRole('STAFF')")
      @MutationMapping("addBook") void add(@Argument String title) {} // route ANY Mutation.addBook role
    }
