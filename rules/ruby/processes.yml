library: Child processes
packages: [Open3, Process, PTY, Shellwords, Net.SSH]

names:
  Runs:
    - "{,Kernel.}{system,exec,spawn}"
    - "{Process,PTY}.{spawn,exec}"
    - Open3.{capture2,capture2e,capture3,popen2,popen2e,popen3}
  # An option of one of these runs a command or writes a file.
  ReadsOptions: /(^|\/)(git|hg|svn|ssh|scp|rsync|curl|wget|tar|zip|find|sed|awk|nmap|sendmail|yt-dlp)$/

remedies:
  command-injection: Give the program and each argument apart, as in `system('ping', host)`, or pass the value through `Shellwords.escape`.

sinks:
  # With further arguments no shell runs, and the first is the program.
  - weakness: command-injection
    call:
      [
        <Runs>,
        "Kernel.`",
        IO.popen,
        "Open3.{pipeline,pipeline_r,pipeline_w,pipeline_rw}",
        "Net.SSH.*.{exec,exec!}",
      ]
    operand: 0
    shallow: true
  - { weakness: command-injection, call: IO.popen, operand: "0.0" }
  - weakness: command-injection
    call: <Runs>
    when:
      [
        { on: 0, matches: '/(^|\/)((ba|z|da|k)?sh|ruby|python[\d.]*|perl)$/' },
        { on: 1, matches: "/^-[a-z]*[ce]$/" },
      ]
    operand: 2
  - weakness: command-injection
    call: "{open,Kernel.open}"
    when: [{ on: 0, matches: '/^(…|\|)/' }]
    operand: 0
    notFrom: [stored, file, command-line]
    note: Up to Ruby 3, `open` runs a path that starts with `|` as a command.
    remedy: Call `File.open` for a file, and `URI.parse(…).open` for an address.
  - weakness: argument-injection
    call: <Runs>
    when: [{ on: 0, matches: <ReadsOptions> }]
    operand: 1+
    optionsWithValue: /^-[^-Lsv]$/

models:
  - call: ["Shellwords.{escape,shellescape,join,shelljoin}", "*.{shellescape,shelljoin}"]
    sanitizes: [command-injection]

examples:
  hosts_controller.rb: |
    class HostsController < ApplicationController
      def check
        host = params[:host]
        system("ping #{host}") # ! command-injection
        system('ping', host) # ok
        system(*['ping', host]) # ok
        `ping #{host}` # ! command-injection
        %x(ping #{host.shellescape}) # ok
        Open3.capture2('sh', '-c', "ping #{host}") # ! command-injection
        Open3.capture2('sort', stdin_data: host) # ok
        IO.popen(['ping', host]) # ok
        IO.popen("ping #{host}") { |io| io.read } # ! command-injection
        open(host) # ! command-injection
        system('git', 'ls-remote', host) # ! argument-injection
        system('git', 'ls-remote', '--', host) # ok
      end
    end
  tool.rb: |
    system("ls #{ARGV[0]}") # ! command-injection
