library: GraphQL resolvers
packages:
  - graphql
  - "@apollo/server"
  - apollo-server
  - graphql-yoga
  - graphql-http
  - express-graphql
  - mercurius
  - "@graphql-tools"
  - type-graphql
  - "@nestjs/graphql"
  - nexus
  - "@pothos/core"

# The schema gives every argument a type, so none is an operator, and none has fields that it does not declare.
parameters:
  - position: 1
    heldBy: /^(Query|Mutation|Subscription|\w*[rR]esolvers)$/
    name: /^(_?args|arg|input|params|data|variables|%argument\d+)$/
    safeFor: <Text>
  - position: 1
    name: /^_?args$/
    previous: /^_?(parent|root)$/
    next: /^_?(context|ctx)$/
    safeFor: <Text>
  - position: 1
    functionName: /^(resolve|subscribe)$/
    mentions:
      [
        GraphQLObjectType,
        GraphQLString,
        nexus,
        queryField,
        mutationField,
        queryFields,
        queryType,
        mutationType,
      ]
    safeFor: <Text>
  - position: 0
    heldBy: /^root(Value|Resolver)?$/
    mentions: [buildSchema, rootValue]
    safeFor: <Text>
  - annotation: ["type-graphql.{Arg,Args}", "@nestjs/graphql.Args"]
    exceptType: <NestConverts>
    safeFor: <Text>

routing:
  name: GraphQL
  mentions:
    [
      "@apollo/server",
      apollo-server,
      apollo-server-express,
      graphql-yoga,
      "@graphql-tools/schema",
      mercurius,
      type-graphql,
    ]
  kind: graphql
  separator: .
  # Directives, plugins and the middleware of a server around it.
  unreadGuards:
    [
      graphql-shield,
      graphql-middleware,
      mapSchema,
      useGenericAuth,
      mercurius,
      globalMiddlewares,
      expressMiddleware,
      applyMiddleware,
      graphqlHTTP,
      graphql-http,
    ]
  handler: { parameters: ["", input, graphql.Context] }
  middleware: { parameters: [graphql.Context], continues: by-return }
  parameters:
    - { annotation: "type-graphql.{Arg,Args}", gives: body, name: 0 }
  routers:
    - { name: graphql.Schema, shared: true, root: true }
  routes:
    - call:
        [
          "{@apollo/server,apollo-server*}.ApolloServer",
          "@graphql-tools/schema.makeExecutableSchema",
          graphql-yoga.createSchema,
        ]
      on: graphql.Schema
      guards: 0.context
      handlers: 0.resolvers
      each: { name: '/^(Query|Mutation|Subscription)\.\w+(\.subscribe)?$/', as: path }
  uses:
    - { call: "@apollo/server/standalone.startStandaloneServer", on: graphql.Schema, guards: 1.context }
    - { call: graphql-yoga.createYoga, on: graphql.Schema, guards: 0.context }
  controllers:
    - on: graphql.Schema
      annotation: type-graphql.Resolver
      paths: [{ annotation: "type-graphql.{Query,Mutation,Subscription}", path: 1.name }]
      routes:
        - { annotation: type-graphql.Query, under: Query }
        - { annotation: type-graphql.Mutation, under: Mutation }
        - { annotation: type-graphql.Subscription, under: Subscription }

guards:
  - { call: type-graphql.Authorized, when: [{ on: 0 }], grants: role, roles: 0+ }
  - { call: type-graphql.Authorized, grants: authenticated }
  - {
      call: type-graphql.UseMiddleware,
      attaches: 0+,
      calling: { parameters: [graphql.Given, next], method: use },
    }

refusals:
  - {
      name: /Error$/,
      when: [{ on: 1|1.extensions.code, matches: /^(UNAUTHENTICATED|UNAUTHORIZED|FORBIDDEN)$/ }],
      denies: true,
    }

context:
  - {
      of: "{graphql.Context,graphql.Given.context}{,.req,.req.session}",
      key: <UserOrSessionKey>,
      gives: user,
    }
  - { read: graphql.Context.req.headers.authorization, gives: credential }

examples:
  resolvers.js: |
    export const resolvers = {
      Query: { run: (_, { code }, { user }) => eval(code + user) }, // ! code-injection
      Note: { text: (note, args, context) => eval(note.text + context.user) }, // ok
      Mutation: { find: (_, args) => User.findOne({ name: args.name }) }, // ok
    };
  schema.js: |
    import { buildSchema, GraphQLObjectType } from 'graphql';
    new GraphQLObjectType({ fields: () => ({ run: { resolve: (source, given) => eval(given.code) } }) }); // ! code-injection
    const root = { run: ({ code }) => eval(code) }; // ! code-injection
  resolver.ts: |
    import { Arg, Query } from 'type-graphql';
    export class Notes {
      @Query()
      find(@Arg('code') code: string, @Arg('page') page: number) {
        eval(page); // ok
        eval(code); // ! code-injection
      }
    }
  shop.ts: |
    import { ApolloServer } from '@apollo/server';
    import { GraphQLError } from 'graphql';
    import { Authorized, Mutation, Resolver } from 'type-graphql';
    const books = {
      Query: { books: () => [] }, // route ANY Query.books public
      Book: { title: () => '' },
      Mutation: {
        lend(_, { id }, { user }) { // route ANY Mutation.lend authenticated
          if (!user) throw new GraphQLError('No', { extensions: { code: 'UNAUTHENTICATED' } });
        },
      },
    };
    new ApolloServer({ resolvers: [books] });
    @Resolver()
    class Stock {
      @Authorized('staff') @Mutation(() => Boolean) clear() {} // route ANY Mutation.clear role
    }
