library: Serializers that can build functions
packages: [node-serialize, serialize-to-js, funcster, cryo, js-yaml]

sinks:
  - weakness: unsafe-deserialization
    call:
      - '{node-serialize,serialize-to-js}.{unserialize,deserialize}'
      - funcster.deepDeserialize
      - cryo.parse
    operand: 0
  - weakness: unsafe-deserialization
    call: js-yaml.{load,loadAll}
    when: [{ on: last.schema, named: js-yaml.DEFAULT_FULL_SCHEMA }]
    operand: 0
