library: Text, numbers and tasks
packages: [System]

harmlessTypes:
  - "{int,uint,long,ulong,short,ushort,nint,float,double,decimal,bool}"
  - "{{,U}Int{16,32,64},Single,Double,Decimal,Boolean,BigInteger,Guid}"
  - "{DateTime{,Offset},DateOnly,TimeOnly,TimeSpan,CancellationToken,ObjectId}"

names:
  Number: "{int,uint,long,ulong,short,ushort,byte,float,double,decimal,{,U}Int{16,32,64},Byte,Single,Double,Decimal}"
  Parsed: "{bool,Boolean,Guid,DateTime{,Offset},DateOnly,TimeSpan,Enum,IPAddress,ObjectId,Version}"

parameters:
  - { functionName: /^Main$/, position: 0, kind: command-line, mentions: [Process, ProcessStartInfo] }

sources:
  - { kind: trace, read: "{*Exception,?e,?ex,?exception,?error}.StackTrace" }

sinks:
  - weakness: code-injection
    call:
      - CSharpScript.{EvaluateAsync,RunAsync,Create}
      - CSharpSyntaxTree.ParseText
      - Assembly.{Load,LoadFile,LoadFrom,UnsafeLoadFrom}
      - AssemblyLoadContext{,.Default}.LoadFrom{AssemblyPath,Stream}
      - "{Engine,V8ScriptEngine,ScriptEngine,*.CreateEngine()}.{Execute,Evaluate}"
    operand: 0
    shallow: true
  - { weakness: code-injection, call: "*.CompileAssemblyFromSource", operand: 1+ }
  - weakness: code-injection
    call: Activator.CreateInstance
    operand: 0
    confidence: medium
    note: The input chooses the class that is made.
    remedy: Choose the type from a fixed list.
  - { weakness: expression-injection, call: "DynamicExpressionParser.ParseLambda", operand: last }
  - { weakness: expression-injection, call: "DataTable.{Select,Compute}", operand: 0, severity: medium }
  - { weakness: expression-injection, assign: "{DataView,*.DefaultView}.RowFilter", severity: medium }
  - {
      weakness: template-injection,
      call: ["*.Razor.{RunCompile,Compile}", Razor.Parse, "Handlebars.Compile", "Template.Parse"],
      operand: 0,
    }
  - { weakness: template-injection, call: "*.CompileRenderStringAsync", operand: 1 }

models:
  - call: <Number>.{Parse,TryParse}
    sanitizes: all
    counts: 0
  - call: <Number>.Parse
    validates: { operand: 0, for: all, orThrows: true }
  - call: Convert.To{{,U}Int{16,32,64},Byte,Single,Double,Decimal}
    sanitizes: all
    counts: 0
  - call:
      [
        "<Parsed>.{Parse,TryParse}{,Exact}",
        "Convert.To{Boolean,DateTime,HexString}",
        BitConverter.ToString,
        Guid,
      ]
    sanitizes: all
  - call: ["{<Number>,Guid,bool}.TryParse", Guid.TryParseExact]
    validates: { operand: 0, for: all }
  - { call: Enum.IsDefined, validates: { operand: last, for: all } }
  - call: "*.All"
    when: [{ on: 0, named: "*har.Is{,Ascii}{Letter,Digit,LetterOrDigit,Number,HexDigit}" }]
    validates: { operand: this, for: all }
  - call: "*.All"
    when: [{ on: 0, uses: "/^Is(Ascii)?(Letter|Digit|LetterOrDigit|Number|HexDigit)$/" }]
    validates: { operand: this, for: all }
  # Base64 has a slash, but neither a dot nor a quote.
  - { call: "Convert.ToBase64String", sanitizes: all }
  - { call: "Convert.FromBase64String", decodes: true }
  - { call: "{Task,ValueTask}.FromResult", returns: 0 }
  - { call: ["Task.Run", "Task.Factory.StartNew"], runs: 0 }
  - { call: "{Enumerable.Repeat,ImmutableArray.Create,ImmutableList.Create}", lists: 0+ }
  - { call: "*.AppendFormat", writes: { into: this, from: 0+ }, returns: this }
  - { call: "*.AppendJoin", writes: { into: this, from: 1+ }, returns: this }
  - { call: "*.CopyTo{,Async}", writes: { into: 0, from: this } }
  - { call: "{Array.Copy,Buffer.BlockCopy}", writes: { into: 1|2, from: 0 } }
  - {
      call: "*{Stream,Stream(),Body,Reader}.Read{,Async,Exactly}",
      writes: { into: 0, from: this },
      sanitizes: all,
    }
  - { call: FormattableString, sanitizes: [sql-injection] }
  - { call: "{Debug,Trace}.Assert", sanitizes: all }
  - { call: Environment.Exit, exits: true }
  - {
      call:
        [
          "*Cache.{Get,GetString}{,Async}",
          "{IConfiguration,*.Configuration}.{GetValue,GetSection,GetConnectionString}",
        ],
      carries: this,
    }

examples:
  ToolsController.cs: |
    public class ToolsController : Controller {
      public async Task Run(string code, string id, int count) {
        await CSharpScript.EvaluateAsync(code); // ! code-injection
        await CSharpScript.EvaluateAsync("1 + " + count + int.Parse(id)); // ok
        Activator.CreateInstance(Type.GetType(code)); // ! code-injection
        Engine.Razor.RunCompile(code, "key"); // ! template-injection
        AssemblyLoadContext.Default.LoadFromAssemblyPath(code); // ! code-injection
        new DataTable().DefaultView.RowFilter = $"Name = '{code}'"; // ! expression-injection
        if (code.All(char.IsLetterOrDigit)) await CSharpScript.EvaluateAsync(code); // ok
      }
    }
