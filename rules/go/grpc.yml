# Generated code is not read, so a method is known by what its server embeds, or by the type of its message.
library: gRPC, Twirp and their messages
packages: [google.golang.org/grpc, google.golang.org/protobuf, github.com/twitchtv/twirp]

names:
  Grpc: google.golang.org/grpc
  GrpcMiddleware: github.com/grpc-ecosystem/go-grpc-middleware
  Exported: /^[A-Z]/
  Message: "*{pb,proto,protos,rpc,grpc,twirp,gen,api}*.*{Request,Req}"
  Imported: "*/*.*"
  NoMessage: ["?{Context,Request,DB,Tx,Logger,*Server,*Mux,*Conn}", "net/*"]
  GeneratedServer: "*Unimplemented*Server"

parameters:
  - base: <GeneratedServer>
    functionName: <Exported>
    position: 1
    next: /^$/
    previous: /^(ctx|c|context|_)$/
    type: <Imported>
    exceptType: <NoMessage>
    safeFor: <Text>
  # One that streams its answers.
  - base: <GeneratedServer>
    functionName: <Exported>
    position: 0
    next: /stream|srv|server|^(s|ss|st|out)$/i
    type: <Imported>
    exceptType: <NoMessage>
    safeFor: <Text>
  # The struct may be in another file than its methods.
  - base: <GeneratedServer>
    functionName: <Exported>
    type: ["*Request", "*Req"]
    exceptType: "?Request"
    safeFor: <Text>
  # Twirp and older generators give nothing to embed.
  - functionName: <Exported>
    position: 1
    next: /^$/
    type: "*{pb,proto,protos,rpc,grpc,twirp,gen}*.*{Request,Req}"
    exceptType: "?Request"
    safeFor: <Text>
  - functionName: <Exported>
    position: 1
    next: /^$/
    previous: /^(ctx|_)$/
    type: "*{pb,proto}.*"
    mentions: NewServer
    safeFor: <Text>

sources:
  - call: ["*_*Server.Recv", "google.golang.org/grpc.{Bidi,Client}StreamingServer.Recv"]
    safeFor: <Text>
  - call: google.golang.org/grpc/metadata.{FromIncomingContext,ValueFromIncomingContext}
    safeFor: <Text>

models:
  # What a message's field spells out is the name of an enum's value.
  - call: <Message>.*.String
    sanitizes: all
  - call: google.golang.org/grpc/status.{Error,Errorf}
    neverNull: true

routing:
  name: gRPC
  mentions: [grpc.NewServer]
  kind: rpc
  handler: { parameters: [context.Context, input] }
  # One for streams has its last two parameters in the same places.
  middleware: { parameters: [context.Context, "", google.golang.org/grpc.UnaryServerInfo, next] }
  streaming: { handler: { parameters: [] } }
  routers:
    - {
        name: grpc.Server,
        call: <Grpc>.NewServer,
        type: "<Grpc>.{Server,ServiceRegistrar}",
        guards: 0+,
        root: true,
      }
  services:
    - { name: '/^Register(\w+)Server$/', router: 0, implementation: 1 }
    - { base: '/^Unimplemented(\w+?)(?:Server|Handler)$/' }

guards:
  - { call: "<Grpc>.{,Chain}UnaryInterceptor", attaches: 0+, streams: false }
  - { call: "<Grpc>.{,Chain}StreamInterceptor", attaches: 0+, streams: true }
  - { call: "<GrpcMiddleware>.Chain{Unary,Stream}Server", attaches: 0+ }
  - { call: "<GrpcMiddleware>.WithUnaryServerChain", attaches: 0+, streams: false }
  - { call: "<GrpcMiddleware>.WithStreamServerChain", attaches: 0+, streams: true }
  - call: <GrpcMiddleware>*/auth.{Unary,Stream}ServerInterceptor
    attaches: 0
    calling: { parameters: [context.Context], continues: by-return }
  - call:
      - <Grpc>.{Creds,StatsHandler,KeepaliveParams,KeepaliveEnforcementPolicy,MaxRecvMsgSize,MaxSendMsgSize,MaxConcurrentStreams,ConnectionTimeout}
      - <GrpcMiddleware>*/{recovery,logging,logging/zap,logging/logrus,tags,validator,protovalidate,ratelimit}.{Unary,Stream}ServerInterceptor
      - "{*prometheus*,*/otelgrpc}.{Unary,Stream}ServerInterceptor"
    grants: nothing

context:
  - { read: "<Grpc>.{Unary,Stream}ServerInfo.FullMethod", gives: path }
  - { call: <Grpc>.Method, gives: path }
  - {
      of: "<Grpc>/metadata.{MD,FromIncomingContext()}",
      key: &credential /authorization|token|api.?key/i,
      gives: credential,
    }
  - {
      call: "<Grpc>/metadata.{MD.Get,FromIncomingContext().Get,ValueFromIncomingContext}",
      when: [{ matches: *credential }],
      gives: credential,
    }
  - { call: <GrpcMiddleware>*/auth.AuthFromMD, gives: credential }

examples:
  pets/server.go: |
    package pets
    import (
      "context"
      "database/sql"
      pb "example.com/pets/api/v1"
    )
    type server struct {
      pb.UnimplementedPetsServer
      store *sql.DB
    }
    type filter struct{ Name string }
    func (s *server) Find(ctx context.Context, in *pb.Pet) (*pb.Pet, error) {
      s.store.Query("name = " + in.GetName()) // ! sql-injection
      s.store.Query("name = ?", in.Name) // ok
      return nil, nil
    }
    func (s *server) Count(ctx context.Context, f *filter) { s.store.Query(f.Name) } // ok
  pets/more.go: |
    package pets
    import (
      "context"
      "os"
      pb "example.com/pets/api/v1"
    )
    func (s *server) Drop(ctx context.Context, in *pb.DropRequest) (*pb.Pet, error) {
      s.store.Exec("DROP " + in.Table) // ! sql-injection
      s.store.Exec("DROP " + in.GetKind().String()) // ok
      return nil, nil
    }
    func (s *server) Photos(in *pb.PhotosRequest, out pb.Pets_PhotosServer) error {
      return os.Remove(in.Path) // ! path-traversal
    }
    func (s *server) Upload(stream pb.Pets_UploadServer) error {
      part, _ := stream.Recv()
      return os.Remove(part.GetPath()) // ! path-traversal
    }
    type client struct{}
    func (c *client) Drop(ctx context.Context, in *pb.DropRequest) error { return os.Remove(in.Table) } // ok
  twirp/server.go: |
    package twirp
    import (
      "context"
      "os"
      "example.com/hats/rpc/hats"
    )
    type Server struct{}
    func (s *Server) MakeHat(ctx context.Context, in *hats.MakeHatRequest) (*hats.Hat, error) {
      return nil, os.Remove(in.Pattern) // ! path-traversal
    }
  shop/notes.proto: |
    syntax = "proto3";
    package shop.v1;
    service Notes {
      rpc List(Note) returns (Note); // route ANY /shop.v1.Notes/List public
      rpc Save(Note) returns (Note) { option (google.api.http) = { put: "/v1/{name=notes/*}" }; } // route ANY /shop.v1.Notes/Save authenticated, PUT /v1/{name=notes/*} authenticated
      rpc Watch(Note) returns (stream Note); // route ANY /shop.v1.Notes/Watch public
    }
  shop/main.go: |
    package main
    import (
      "context"
      pb "example.com/shop/v1"
      "google.golang.org/grpc"
      "google.golang.org/grpc/codes"
      "google.golang.org/grpc/metadata"
      "google.golang.org/grpc/status"
    )
    var publicMethods = map[string]struct{}{"/shop.v1.Notes/List": {}}
    type notes struct{ pb.UnimplementedNotesServer }
    func (*notes) List(ctx context.Context, in *pb.Note) (*pb.Note, error) { return in, nil }
    func (*notes) Save(ctx context.Context, in *pb.Note) (*pb.Note, error) { return in, nil }
    func (*notes) Watch(in *pb.Note, out pb.Notes_WatchServer) error { return nil }
    func signedIn(ctx context.Context, req any, info *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
      md, _ := metadata.FromIncomingContext(ctx)
      if _, isOpen := publicMethods[info.FullMethod]; !isOpen && len(md["authorization"]) == 0 {
        return nil, status.Error(codes.Unauthenticated, "no token")
      }
      return handler(ctx, req)
    }
    func start() {
      pb.RegisterNotesServer(grpc.NewServer(grpc.ChainUnaryInterceptor(signedIn)), &notes{})
    }
