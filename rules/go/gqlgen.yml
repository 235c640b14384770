library: gqlgen
packages: [github.com/99designs/gqlgen]

parameters:
  # All that follows the context is an argument of the field.
  - base: "?{query,mutation,subscription,Query,Mutation,Subscription}Resolver"
    functionName: <Exported>
    previous: /./
    safeFor: <Text>

routing:
  mentions: [queryResolver, mutationResolver, subscriptionResolver]
  kind: graphql
  separator: .
  handler: { parameters: [context.Context, input, input, input, input] }
  # It is no root, as the schema's directives and the server's middleware are not read.
  routers: [{ name: gqlgen.Schema, shared: true }]
  controllers:
    - {
        on: gqlgen.Schema,
        named: /^(query|mutation|subscription)Resolver$/,
        routes: [{ name: <Exported>, method: ANY }],
      }

examples:
  graph/schema.resolvers.go: |
    package graph
    import (
      "context"
      "fmt"
      "os"
    )
    type Resolver struct{}
    type queryResolver struct{ *Resolver }
    func (r *queryResolver) File(ctx context.Context, name string, version int) ([]byte, error) {
      os.ReadFile(fmt.Sprint(version)) // ok
      return os.ReadFile(name) // ! path-traversal
    }
    func (r *Resolver) Load(ctx context.Context, name string) ([]byte, error) { return os.ReadFile(name) } // ok
  notes/schema.resolvers.go: |
    package notes
    import (
      "context"
      "errors"
    )
    type Resolver struct{}
    type mutationResolver struct{ *Resolver }
    func (r *mutationResolver) Vote(ctx context.Context) (bool, error) { return true, nil } // route ANY Mutation.vote unknown
    func (r *mutationResolver) AddNote(ctx context.Context, text string) (bool, error) { // route ANY Mutation.addNote authenticated
      if ctx.Value("user") == nil { return false, errors.New("access denied") }
      return true, nil
    }
