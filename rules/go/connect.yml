library: Connect
packages: [connectrpc.com/connect, github.com/bufbuild/connect-go]

names:
  Connect: "{connectrpc.com/connect,github.com/bufbuild/connect-go}"
  Message: <Connect>.Request.Msg

sources:
  - read: <Connect>.Request.Msg
    safeFor: <Text>
  - call: ["<Connect>.{Request,AnyRequest}.Header", <Connect>.ClientStream.Msg, <Connect>.BidiStream.Receive]
    safeFor: <Text>

models:
  - call: <Connect>.NewError
    neverNull: true

routing:
  mentions: [connect.WithInterceptors]
  kind: rpc
  handler: { parameters: [context.Context, connectrpc.com/connect.Request] }
  middleware:
    { parameters: [context.Context, connectrpc.com/connect.AnyRequest], method: WrapUnary, wraps: true }
  streaming:
    middleware:
      {
        parameters: [context.Context, connectrpc.com/connect.StreamingHandlerConn],
        method: WrapStreamingHandler,
        wraps: true,
      }
  routers: [{ name: connect.Handler }]
  services:
    - { name: '/^New(\w+)Handler$/', implementation: 0, guards: 1+, givesPath: true }

guards:
  - { call: "<Connect>.With{Interceptors,HandlerOptions,Options}", attaches: 0+ }
  - { call: <Connect>.UnaryInterceptorFunc, attaches: 0, streams: false }
  - call:
      - <Connect>.With{ReadMaxBytes,SendMaxBytes,CompressMinBytes,Compression,Codec,Recover,RequireConnectProtocolHeader}
      - connectrpc.com/{otelconnect,validate}.NewInterceptor
    grants: nothing

context:
  - { read: "<Connect>.{AnyRequest,Request,StreamingHandlerConn}.Spec().Procedure", gives: path }
  - call: <Connect>.{StreamingHandlerConn,BidiStream,ClientStream}.RequestHeader().Get
    when: [{ matches: /authorization|token|api.?key/i }]
    gives: credential
  - { call: connectrpc.com/authn.GetInfo, gives: user }

examples:
  main.go: |
    package main
    import (
      "context"
      "os"
      "connectrpc.com/connect"
      pb "example.com/files/v1"
    )
    type files struct{}
    func (f *files) Read(ctx context.Context, req *connect.Request[pb.File]) (*connect.Response[pb.File], error) {
      os.Open(req.Msg.GetName()) // ! path-traversal
      os.Open(req.Header().Get("X-Name")) // ! path-traversal
      os.Open(req.Spec().Procedure) // ok
      return nil, nil
    }
  shop/notes.proto: |
    syntax = "proto3";
    package shop.v1;
    service Notes {
      rpc List(Note) returns (Note); // route ANY /shop.v1.Notes/List public
      rpc Save(Note) returns (Note); // route ANY /shop.v1.Notes/Save authenticated
    }
  shop/main.go: |
    package main
    import (
      "context"
      "net/http"
      "connectrpc.com/connect"
      "example.com/shop/v1/shopv1connect"
    )
    type notes struct{}
    func (notes) List(ctx context.Context, req *connect.Request[Note]) (*connect.Response[Note], error) { return nil, nil }
    func (notes) Save(ctx context.Context, req *connect.Request[Note]) (*connect.Response[Note], error) { return nil, nil }
    func signedIn(next connect.UnaryFunc) connect.UnaryFunc {
      return func(ctx context.Context, req connect.AnyRequest) (connect.AnyResponse, error) {
        if req.Spec().Procedure != "/shop.v1.Notes/List" && req.Header().Get("Authorization") == "" {
          return nil, connect.NewError(connect.CodeUnauthenticated, nil)
        }
        return next(ctx, req)
      }
    }
    func start() {
      mux := http.NewServeMux()
      mux.Handle(shopv1connect.NewNotesHandler(notes{}, connect.WithInterceptors(connect.UnaryInterceptorFunc(signedIn))))
    }
