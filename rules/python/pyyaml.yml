library: PyYAML
packages: [yaml]

sinks:
  - weakness: unsafe-deserialization
    call: yaml.{unsafe_load,unsafe_load_all}
    operand: 0
  - weakness: unsafe-deserialization
    call: yaml.{load,load_all}
    when: [{ on: 1|Loader, named: '*{Safe,Base}Loader*', not: true }]
    operand: 0|stream
