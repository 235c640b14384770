library: gRPC
packages: [grpc]

parameters:
  # The base class is generated, and often not in the repository.
  - name: /^(request|request_iterator|req)$/
    position: 0
    next: /^_?(context|ctx)$/
    functionName: /^[A-Z][a-z]/
    safeFor: <Declared>

routing:
  kind: rpc
  handler: { parameters: [input, grpc.ServicerContext] }
  # An interceptor refuses by giving another handler, which is not read. So the server is no root.
  routers: [{ name: grpc.Server }]
  services:
    - { name: '/^add_(\w+)Servicer_to_server$/', implementation: 0|servicer }
    - { base: '/^(\w+)Servicer$/' }

refusals:
  - {
      name: /\.abort$/,
      when: [{ on: 0, matches: /^(UNAUTHENTICATED|PERMISSION_DENIED)$/ }],
      denies: true,
      throws: true,
    }

examples:
  service.py: |
    import os
    import tools_pb2_grpc
    class Tools(tools_pb2_grpc.ToolsServicer):
        def Run(self, request, context):
            os.system(request.command)  # ! command-injection
        def describe(self, request, context):
            os.system(request.command)  # ok
  tools.proto: |
    service Tools {
      rpc Run(Job) returns (Job); // route ANY /Tools/Run unknown
    }
