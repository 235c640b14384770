library: Child processes
packages: [org.apache.commons.exec]

names:
  RuntimeExec: java.lang.Runtime{,.getRuntime()}.exec
  ProcessBuilder: [java.lang.ProcessBuilder, java.lang.ProcessBuilder*.command]
  Shell: /(^|[/\\])((ba|z|k|da|c)?sh|cmd|powershell|pwsh)(\.exe)?(\s|$)/i

sinks:
  # The first word chooses the program. An environment entry is `NAME=value`, so it can set the loader's paths.
  - weakness: command-injection
    call: <RuntimeExec>
    operand: 0.0|1
  - weakness: command-injection
    call: <ProcessBuilder>
    operand: 0.0
  - weakness: command-injection
    call: <RuntimeExec>
    when: [{ on: 0, matches: <Shell> }]
    operand: 0
  - weakness: command-injection
    call: <ProcessBuilder>
    when: [{ on: 0, matches: <Shell> }]
    operand: 0+
  # Which shell it is often depends on the platform.
  - weakness: command-injection
    call: [<RuntimeExec>, <ProcessBuilder>]
    when:
      - { on: 0, matches: /^…/ }
      - { on: 0|1, matches: '/(^|\s)(-c|\/[ck]|-Command)(\s|$)/i' }
    operand: 0|2
  - weakness: command-injection
    call: org.apache.commons.exec.CommandLine{,.parse}
    operand: 0
