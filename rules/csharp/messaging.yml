library: SignalR, gRPC, WCF and MediatR
packages:
  [
    Microsoft.AspNetCore.SignalR,
    Microsoft.AspNet.SignalR,
    Grpc,
    MediatR,
    System.ServiceModel,
    ModelContextProtocol,
  ]

parameters:
  - { base: Hub, isPublic: true, functionName: "/^(?!On(Dis|Re)?[cC]onnected)/" }
  # The compiler of Protocol Buffers gives each service a base of this name.
  - {
      base: "*Base",
      mentions: ServerCallContext,
      isPublic: true,
      position: 0,
      next: /context|ctx|stream|writer/i,
    }
  - { functionAnnotation: "{OperationContract,WebGet,WebInvoke,McpServerTool}" }
  - { annotation: "{Queue,ServiceBus,EventHub}Trigger" }

channels:
  # The lowering marks the method of a class that handles a message.
  - {
      name: message,
      call: ["{IMediator,ISender,IPublisher}.{Send,Publish}", "*ediator.{Send,Publish}"],
      key: 0,
      sends: 0+,
    }
  - { name: message, listener: IRequestHandler }

examples:
  Chat.cs: |
    public class Chat(IMediator mediator) : Hub {
      public Task Run(string program) => mediator.Send(new Launch(program, "ls"));
      void Own(string program) => Process.Start(program); // ok
    }
    public class Runner : Programs.ProgramsBase {
      public override Task<Reply> Run(RunRequest request, ServerCallContext context) => Process.Start(request.Name); // ! command-injection
    }
  Launch.cs: |
    public record Launch(string Program, string Fixed) : IRequest;
    public class Launcher : IRequestHandler<Launch> {
      public async Task Handle(Launch request, CancellationToken token) {
        Process.Start(request.Program); // ! command-injection
        Process.Start(request.Fixed); // ok
      }
    }
