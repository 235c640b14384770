library: Commands, code and objects
packages: [Symfony.Component.Process]

remedies:
  command-injection: Pass each value through `escapeshellarg`, or give `proc_open` a list of arguments.
  unsafe-deserialization: Use `json_decode`, or give `unserialize` the option `'allowed_classes' => false`.
  regex-injection: Pass the value through `preg_quote($value, '/')`.

sinks:
  - {
      weakness: command-injection,
      call: "{system,exec,shell_exec,passthru,popen,pcntl_exec,expect_popen}",
      operand: 0|command,
    }
  - { weakness: command-injection, call: ssh2_exec, operand: 1 }
  # A list of arguments goes through no shell.
  - weakness: command-injection
    call:
      [
        proc_open,
        "Symfony.Component.Process.Process{,.fromShellCommandline}",
        "{Illuminate.Support.Facades.,}Process{,.*}.{run,start}",
      ]
    operand: 0|command
    shallow: true
  - { weakness: code-injection, call: eval, operand: 0 }
  - { weakness: code-injection, call: create_function, operand: 0+ }
  - weakness: code-injection
    call: assert
    when: [{ on: 0, matches: "/[(=]/" }]
    operand: 0
    note: Before PHP 8, `assert` runs a text as code.
  - weakness: code-injection
    # The lowering gives it whatever is called through a variable or `call_user_func`.
    call: "%called"
    when: [{ on: 0, matches: /^…$/ }]
    operand: 0
    shallow: true
    notFrom: [stored]
    remedy: Choose the function or the class from a fixed list.
  - {
      weakness: code-injection,
      call: preg_replace,
      when: [{ on: 0, matches: '/^\(\?e\)/' }],
      operand: 1|2,
      note: "Before PHP 7, the flag `e` runs the replacement as code.",
    }
  - weakness: unsafe-deserialization
    call: "{unserialize,maybe_unserialize,igbinary_unserialize}"
    when: [{ on: 1.allowed_classes, not: true }]
    operand: 0
  - {
      weakness: regex-injection,
      call: "preg_{match,match_all,replace,replace_callback,split,grep}",
      operand: 0,
    }
  - weakness: expression-injection
    call: Symfony.Component.ExpressionLanguage.ExpressionLanguage.{evaluate,compile}
    operand: 0
  - { weakness: unbounded-allocation, call: "{str_repeat,array_fill}", operand: 1, confidence: low }

models:
  - { call: "{escapeshellarg,escapeshellcmd}", sanitizes: command-injection }
  - { call: preg_quote, sanitizes: regex-injection }
  - { call: var_export, sanitizes: code-injection }
  - { call: serialize, sanitizes: unsafe-deserialization }

guards:
  - { call: "%called", grants: nothing }

examples:
  page.php: |
    <?php
    $host = $_GET['host'];
    echo `ping $host`; // ! command-injection
    exec('ping ' . escapeshellarg($host)); proc_open(['ping', $host], [], $pipes); // ok
    eval("return $host;"); // ! code-injection
    call_user_func($host, 1); // ! code-injection
    call_user_func('strlen', $host); // ok
    new $host(); // ! code-injection
    $_GET['action'](); // ! code-injection
    preg_replace('/(.+)/e', 'strtolower("$1")', $host); // ! code-injection
    unserialize(base64_decode($_COOKIE['cart'])); // ! unsafe-deserialization
    unserialize($host, ['allowed_classes' => false]); // ok
    preg_match("/$host/", $text); // ! regex-injection
    preg_match('/' . preg_quote($host, '/') . '/', $text); // ok
