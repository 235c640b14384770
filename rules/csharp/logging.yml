library: The environment's secrets, and loggers
packages: [Microsoft.Extensions, Serilog, NLog, log4net]

names:
  SecretName: /(secret|password|passwd|pwd|token|credentials?|(api|private|access|secret|signing)[_.]?key)$/i
  Logs:
    - "*.Log{Trace,Debug,Information,Warning,Error,Critical}"
    - "{*Logger,ILog,Log,?log,?_log,*.GetLogger(),*.GetCurrentClassLogger()}.{Debug,Info,Information,Warn,Warning,Error,Fatal}"
  Sensitive: /^(?!(has|is|no|use|need|require|hashed|encoded|encrypted|masked)[A-Z])\w*(passw(or)?d|secret|(access|refresh|auth|bearer|api|jwt)Token|(api|secret|private)Key)$/i

remedies:
  log-injection: Replace `\r` and `\n` in the value, or write the log as JSON.

sources:
  - { kind: secret, call: Environment.GetEnvironmentVariable, when: [{ on: 0, matches: <SecretName> }] }

sinks:
  - { weakness: secret-in-log, call: [<Logs>, "Console.Write{,Line}"], operand: 0+ }
  # Only an entry about who signed in or was refused is worth forging.
  - weakness: log-injection
    call: <Logs>
    when: [{ on: 0, matches: "/^(?=.*…).*(log(ged)?.?(in|on)|sign(ed)?.?in|auth(?!or\\b)|denied|audit)/i" }]
    operand: 0
    shallow: true

misuses:
  - { rule: sensitive-log, call: <Logs>, when: [{ on: 0+, written: <Sensitive> }], confidence: medium }

examples:
  AccountController.cs: |
    public class AccountController(ILogger<AccountController> logger) : Controller {
      public void Enter(string name, string password) {
        logger.LogWarning("Login failed for " + name); // ! log-injection
        logger.LogInformation("Login by {Name}", name); // ok
        logger.LogDebug("Got {Password}", password); // ! sensitive-log
        Console.WriteLine(Environment.GetEnvironmentVariable("API_KEY")); // ! secret-in-log
      }
    }
