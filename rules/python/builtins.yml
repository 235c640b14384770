library: Python's built-in functions and plain values
packages: [builtins, importlib, runpy, code, decimal, uuid, ipaddress, datetime]

sinks:
  - weakness: code-injection
    call:
      - "{eval,exec,execfile,__import__}"
      - builtins.{eval,exec}
      - importlib.import_module
      - runpy.{run_path,run_module}
      - code.*.{runsource,runcode,push}
    operand: 0

models:
  - call:
      - "{int,float,complex,round,abs,ord,hex,hash,id,type,range,sum,any,all,callable,hasattr}"
      - decimal.Decimal
      - uuid.{UUID,uuid3,uuid5}
      - ipaddress.{ip_address,ip_network,IPv4Address,IPv4Network}
      - datetime.*.{strptime,fromisoformat,fromtimestamp}
      - "*.{hexdigest,hex}"
    sanitizes: all
  - call: uuid.UUID
    validates: { operand: 0, for: all, orThrows: true }
  - call: [int, float, "ipaddress.{ip_address,IPv4Address}"]
    validates:
      operand: 0
      for: [sql-injection, command-injection, code-injection, xss, path-traversal]
      orThrows: true
  - call: repr
    sanitizes: [code-injection]
  - call: [sys.exit, exit, os._exit]
    exits: true

examples:
  views.py: |
    import ast
    from flask import request
    def handle():
        value = request.args['q']
        eval(value)  # ! code-injection
        exec(compile(value, 'given', 'exec'))  # ! code-injection
        eval('a + 1', {'a': value})  # ok
        ast.literal_eval(value)  # ok
        eval(f'1 + {int(value)}')  # ok
