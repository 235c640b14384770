library: gRPC and Connect
packages: ["@grpc/grpc-js", grpc, "@connectrpc", "@nestjs/microservices"]

names:
  Grpc: "{@grpc/grpc-js,grpc}"
  GrpcCall: <Grpc>.Server{UnaryCall,WritableStream,ReadableStream,DuplexStream}

# A message has only the fields and the types that its definition gives it.
sources:
  - read: <GrpcCall>.request
    safeFor: <Text>

parameters:
  - name: /^call$/
    position: 0
    next: /^(callback|cb)$/
    gives: grpc.ServerUnaryCall
  - position: 0
    functionAnnotation: "@nestjs/microservices.GrpcMethod"
    safeFor: <Text>
  - annotation: "@nestjs/microservices.Payload"

models:
  - call: <Grpc>.Server{,()}.addService
    callback: [grpc.ServerUnaryCall]
  - call: <GrpcCall>.on
    when: [{ on: 0, is: data }]
    callback: [input]
  - call: "@connectrpc/connect.{ConnectRouter,createConnectRouter()}{,.*()}.{service,rpc}"
    callback: [input, ""]

routing:
  mentions: ["@grpc/grpc-js", "@connectrpc/connect"]
  kind: rpc
  handler: { parameters: [input, ""] }
  # Its interceptors are not read, so the server is no root.
  routers: [{ name: grpc.Server }]
  services:
    - { name: "/^(?:addService|service)$/", service: 0, implementation: 1 }

examples:
  server.js: |
    const { Server } = require('@grpc/grpc-js');
    const run = (incoming, answer) => eval(incoming.request.code); // ! code-injection
    const other = (job, answer) => eval(job.request.code); // ok
    new Server().addService(definition, { run });
  routes.ts: |
    import type { ConnectRouter } from '@connectrpc/connect';
    export default (router: ConnectRouter) => router.service(Notes, { run: (given) => eval(given.code) }); // ! code-injection
  notes.proto: |
    service Notes {
      rpc Run(Job) returns (Job); // route ANY /Notes/Run unknown
    }
