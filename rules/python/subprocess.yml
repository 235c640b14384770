library: Child processes
packages: [subprocess, shlex, pexpect, paramiko]

names:
  StartsProcess: subprocess.{run,call,check_call,check_output,Popen}

sinks:
  - weakness: command-injection
    call:
      - os.{system,popen,popen2,popen3,startfile,execl,execle,execlp,execv,execve,execvp,execvpe,posix_spawn}
      - "{subprocess,commands}.{getoutput,getstatusoutput}"
      - "{asyncio,asyncio.subprocess}.{create_subprocess_shell,create_subprocess_exec}"
      - pexpect.{run,spawn}
      - paramiko.*.exec_command
    operand: 0|cmd|command
  - weakness: command-injection
    call: os.{spawnl,spawnlp,spawnv,spawnvp}
    operand: 1
  - weakness: command-injection
    call: <StartsProcess>
    when: [{ on: shell, off: true, not: true }]
    operand: 0|args
  # Without a shell, only the program itself counts, unless that program is a shell.
  - weakness: command-injection
    call: <StartsProcess>
    operand: 0.0|args.0|executable
  - weakness: command-injection
    call: <StartsProcess>
    when: [{ on: 0|args, matches: '/^\S*\b((ba|z|da|k)?sh|python[\d.]*) -[a-z]*c /' }]
    operand: 0.2|args.2
  - weakness: command-injection
    call: <StartsProcess>
    when: [{ on: 0|args, matches: '/^\S*\b(cmd|powershell|pwsh)(\.exe)? [/-]c/i' }]
    operand: 0|args

models:
  - call: ["{shlex,pipes}.quote", shlex.join]
    sanitizes: [command-injection]

examples:
  commands.py: |
    import os
    import subprocess
    from flask import request
    def handle():
        value = request.args['q']
        subprocess.run('ping ' + value, shell=True)  # ! command-injection
        subprocess.run(['ping', value])  # ok
        subprocess.run(['ping', value], shell=False)  # ok
        subprocess.Popen([value, '-v'])  # ! command-injection
        subprocess.call(['/bin/bash', '-c', 'ping ' + value])  # ! command-injection
        subprocess.call(['sh', '-c', 'ping "$1"', 'sh', value])  # ok
        subprocess.call(['cmd.exe', '/c', 'ping', value])  # ! command-injection
        subprocess.run('sort', shell=True, input=value)  # ok
        os.popen(value)  # ! command-injection
