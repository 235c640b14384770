library: gRPC and Dubbo
packages: [io.grpc, org.apache.dubbo]

parameters:
  # The compiler of Protocol Buffers gives each service a base of this name.
  - base: "*ImplBase"
    isPublic: true
    position: 0
    next: /observer|^(resp|reply|stream|out)/i
  - classAnnotation: org.apache.dubbo.config.annotation.DubboService
    functionAnnotation: "?Override"

routing:
  name: gRPC
  mentions: [io.grpc]
  kind: rpc
  handler: { parameters: [input, ""] }
  # Its interceptors are not read, so the server is no root.
  routers: [{ name: grpc.Server }]
  services:
    - { base: '/^(\w+)ImplBase$/' }

examples:
  Users.java: |
    import io.grpc.stub.StreamObserver;
    class Users extends UsersGrpc.UsersImplBase {
      java.sql.Statement db;
      public void find(FindRequest request, StreamObserver<User> responseObserver) {
        db.execute("select " + request.getName()); // ! sql-injection
      }
      private void list(String table, StreamObserver<User> responseObserver) {
        db.execute("select * from " + table); // ok
      }
    }
  users.proto: |
    service Users {
      rpc Find(FindRequest) returns (User); // route ANY /Users/Find unknown
    }
