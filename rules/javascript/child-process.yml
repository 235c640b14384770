library: Child processes
packages: [child_process, execa, cross-spawn, shelljs, shell-quote, shell-escape, shescape]

names:
  StartsProgram:
    - child_process.{spawn,spawnSync,execFile,execFileSync}
    - execa{,.execa,.execaSync}
    - cross-spawn{,.sync}
  Shell: /(^|[/\\])((ba|z|da|k)?sh|cmd|powershell|pwsh)(\.exe)?$/i

sinks:
  - weakness: command-injection
    call:
      - <StartsProgram>
      - child_process.{exec,execSync,fork}
      - shelljs.exec
      - execa.{command,commandSync,execaCommand,execaCommandSync}
    operand: 0
  - weakness: command-injection
    call: <StartsProgram>
    when: [{ on: 2.shell, is: true }]
    operand: 1
  - weakness: command-injection
    call: <StartsProgram>
    when: [{ on: 2.shell, matches: <Shell> }]
    operand: 1
  # What follows the script only fills its `$0`, `$1` and so on.
  - weakness: command-injection
    call: <StartsProgram>
    when:
      - { on: 0, matches: <Shell> }
      - { on: 1.0, matches: '/^(-\w*c|\/[ck]|-command)$/i' }
    operand: 1.1

models:
  - call: [shell-quote.quote, shell-escape, "shescape*.{quote,quoteAll}"]
    sanitizes: [command-injection]

examples:
  app.js: |
    import { execFile, execSync, spawn } from 'child_process';
    import { quote } from 'shell-quote';
    function handle(req, res) {
      const { a } = req.query;
      execSync(`ls ${a}`); // ! command-injection
      execSync(`ls ${quote([a])}`); // ok
      execFile('ls', [a], () => {}); // ok
      spawn(a); // ! command-injection
      spawn('ls', [a], { shell: true }); // ! command-injection
      spawn('sh', ['-c', a]); // ! command-injection
      spawn('sh', ['-c', 'ls "$0"', a]); // ok
    }
