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
  middleware: { parameters: [connect.Request], wraps: true }
  # Only the interceptors of Connect's own router are read, and it may be served behind others, so none is a root.
  routers:
    - { name: grpc.Server }
    - { name: connect.Router, call: "@connectrpc/connect.createConnectRouter", guards: 0.interceptors }
  services:
    - { name: "/^(?:addService|service)$/", service: 0, implementation: 1, router: this }

guards:
  - { call: "@connectrpc/validate.createValidateInterceptor", grants: nothing }

context:
  - { read: connect.Request.service.typeName, gives: service }
  - {
      call: connect.Request.header.get,
      when: [{ on: 0, matches: /authorization|token|key$/i }],
      gives: credential,
    }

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
  shop.proto: |
    package shop;
    service Books {
      rpc Lend(Book) returns (Book); // route ANY /shop.Books/Lend authenticated
    }
  shop.ts: |
    import { Code, ConnectError, createConnectRouter } from '@connectrpc/connect';
    const hasKey = (next) => async (request) => {
      if (request.service.typeName !== 'shop.Health' && !request.header.get('x-api-key')) throw new ConnectError('No key', Code.Unauthenticated);
      return next(request);
    };
    createConnectRouter({ interceptors: [hasKey] }).service(Books, { lend() {} });
