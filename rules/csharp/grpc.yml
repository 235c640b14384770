library: gRPC for .NET

routing:
  mentions: [MapGrpcService, ServerCallContext]
  container: aspnet
  kind: rpc
  publicLiftsAll: true
  handler: { parameters: [input, ServerCallContext] }
  routers:
    - { name: dotnet.Service, root: true, fluent: /./ }
  services:
    - { name: /^MapGrpcService$/, implementation: 0 }
    - { base: /^(\w+)Base$/ }

examples:
  pets.proto: |
    syntax = "proto3";
    package shop;
    service Pets {
      rpc Find(Query) returns (Pet); // route ANY /shop.Pets/Find authenticated
      rpc Remove(Query) returns (Pet); // route ANY /shop.Pets/Remove role
    }
  Program.cs: |
    var app = WebApplication.Create();
    app.MapGrpcService<PetService>().RequireAuthorization();
    class PetService : Pets.PetsBase {
      public override Task<Pet> Find(Query query, ServerCallContext context) => null;
      [Authorize(Roles = "Staff")] public override Task<Pet> Remove(Query query, ServerCallContext context) => null;
    }
