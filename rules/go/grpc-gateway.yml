library: gRPC-Gateway
packages: [github.com/grpc-ecosystem/grpc-gateway]

names:
  Gateway: github.com/grpc-ecosystem/grpc-gateway*/runtime

routing:
  handler: { parameters: [context.Context, input] }
  middleware: { parameters: [net/http.ResponseWriter, net/http.Request, ""], wraps: true }
  routers:
    - { name: gateway.Mux, call: <Gateway>.NewServeMux, type: <Gateway>.ServeMux, guards: 0+, root: true }
  # It calls the methods itself, so no interceptor runs.
  services:
    - { name: '/^Register(\w+)HandlerServer$/', router: 1, implementation: 2, isGateway: true }

guards:
  - { call: <Gateway>.WithMiddlewares, attaches: 0+ }
  - call: <Gateway>.With{MarshalerOption,ErrorHandler,RoutingErrorHandler,Metadata,IncomingHeaderMatcher,OutgoingHeaderMatcher,ForwardResponseOption,UnescapingMode}
    grants: nothing

examples:
  notes.proto: |
    service Notes {
      rpc Save(Note) returns (Note) { // route POST /v1/notes public, PUT /v1/notes/{id} public
        option (google.api.http) = { post: "/v1/notes" additional_bindings { put: "/v1/notes/{id}" } };
      }
    }
  main.go: |
    package main
    import (
      "context"
      pb "example.com/shop/v1"
      "github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
    )
    type notes struct{}
    func (*notes) Save(ctx context.Context, in *pb.Note) (*pb.Note, error) { return in, nil }
    func start(ctx context.Context) { pb.RegisterNotesHandlerServer(ctx, runtime.NewServeMux(), &notes{}) }
