library: Serializers that can build any class
packages: [java.beans, com.thoughtworks.xstream, org.yaml.snakeyaml, com.esotericsoftware.kryo]

names:
  Deserializes:
    - com.thoughtworks.xstream.XStream.fromXML
    - org.yaml.snakeyaml.Yaml.{load,loadAll}
    - com.esotericsoftware.kryo.Kryo.readClassAndObject

sinks:
  - weakness: unsafe-deserialization
    call:
      - java.io.ObjectInput{,Stream}.{readObject,readUnshared}
      - java.beans.XMLDecoder.readObject
    when: [{ on: this, labelled: restricted, not: true }]
    operand: this
  - weakness: unsafe-deserialization
    call: <Deserializes>
    when:
      - { on: this, labelled: restricted, not: true }
      - { on: this, named: restricted, not: true }
    operand: 0

behaviours:
  - call:
      - java.io.ObjectInputStream.setObjectInputFilter
      - com.thoughtworks.xstream.XStream.allowTypes{,ByWildcard}
    label: { on: this, as: restricted }
  - call: org.yaml.snakeyaml.Yaml
    when: [{ on: 0, named: '*.SafeConstructor' }]
    type: restricted
