library: PyYAML
packages: [yaml]

sinks:
  - weakness: unsafe-deserialization
    call: yaml.{unsafe_load,unsafe_load_all}
    operand: 0
  - weakness: unsafe-deserialization
    call: yaml.{load,load_all}
    when: [{ on: 1|Loader, named: "*{Safe,Base}Loader*", not: true }]
    operand: 0|stream

examples:
  views.py: |
    import yaml
    from flask import request
    def handle():
        value = request.args['q']
        yaml.load(value, Loader=yaml.Loader)  # ! unsafe-deserialization
        yaml.load(value, Loader=yaml.SafeLoader)  # ok
        yaml.safe_load(value)  # ok
