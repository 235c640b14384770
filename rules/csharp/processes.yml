library: Child processes
packages: [System.Diagnostics, System.Management.Automation, CliWrap, Renci.SshNet]

names:
  Starts: [Process.Start, ProcessStartInfo]
  StartInfo: "{ProcessStartInfo,*.StartInfo}"
  Shell: /(^|[/\\])((ba|z|k|da|c)?sh|cmd|powershell|pwsh)(\.exe)?$/i
  ShellOption: /^\s*(-c|\/[ck]|-Command)\b/i

remedies:
  command-injection: Start a fixed program that is no shell, and add each argument to `ArgumentList`.
  argument-injection: Add each argument to `ArgumentList`, after a `--`. `Arguments` is split at its spaces.

sinks:
  - { weakness: command-injection, call: <Starts>, operand: 0|fileName, shallow: true }
  - { weakness: command-injection, assign: <StartInfo>.FileName }
  - {
      weakness: command-injection,
      call: <Starts>,
      when: [{ on: 0|fileName, matches: <Shell> }],
      operand: 1|arguments,
    }
  - {
      weakness: command-injection,
      call: <Starts>,
      when: [{ on: 1|arguments, matches: <ShellOption> }],
      operand: 1|arguments,
    }
  - weakness: argument-injection
    call: <Starts>
    when:
      [
        { on: 0|fileName, matches: <Shell>, not: true },
        { on: 1|arguments, matches: <ShellOption>, not: true },
      ]
    operand: 1|arguments
    shallow: true
  - { weakness: command-injection, assign: <StartInfo>.Arguments, when: [{ near: <Shell> }] }
  - { weakness: command-injection, assign: <StartInfo>.Arguments, when: [{ on: 0, matches: <ShellOption> }] }
  - weakness: argument-injection
    assign: <StartInfo>.Arguments
    when: [{ near: <Shell>, not: true }, { on: 0, matches: <ShellOption>, not: true }]
  - weakness: command-injection
    call: ["<StartInfo>.ArgumentList.Add", "*.StandardInput.Write{,Line}{,Async}"]
    when: [{ near: <Shell> }]
    operand: 0
  - weakness: command-injection
    call: ["*.AddScript", Cli.Wrap, "SshClient.{Run,Create}Command", Interaction.Shell]
    operand: 0

examples:
  PingController.cs: |
    public class PingController : ControllerBase {
      public void Shell(string host) {
        Process.Start("cmd.exe", "/c ping " + host); // ! command-injection
        var process = new Process();
        process.StartInfo.FileName = "/bin/bash";
        process.StartInfo.Arguments = $"-c \"ping {host}\""; // ! command-injection
        System.Diagnostics.Process.Start(host); // ! command-injection
      }
      public void Plain(string host) {
        Process.Start(new ProcessStartInfo { FileName = "ping", Arguments = host }); // ! argument-injection
        Process.Start(new ProcessStartInfo("ping") { ArgumentList = { "--", host } }); // ok
      }
    }
