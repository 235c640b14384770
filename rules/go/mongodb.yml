library: MongoDB
packages: [go.mongodb.org/mongo-driver]

names:
  Mongo: go.mongodb.org/mongo-driver*

sinks:
  - weakness: nosql-injection
    key: $where
  # A `bson.D` is a list of key and value pairs.
  - { weakness: nosql-injection, call: <Mongo>.D, when: [{ on: 0.0|0.Key, is: $where }], operand: 0.1|0.Value }
  - { weakness: nosql-injection, call: <Mongo>.D, when: [{ on: 1.0|1.Key, is: $where }], operand: 1.1|1.Value }
  - { weakness: nosql-injection, call: <Mongo>.D, when: [{ on: 2.0|2.Key, is: $where }], operand: 2.1|2.Value }
  - { weakness: nosql-injection, call: <Mongo>.D, when: [{ on: 3.0|3.Key, is: $where }], operand: 3.1|3.Value }
  - weakness: nosql-injection
    call: <Mongo>.E
    when: [{ on: 0|Key, is: $where }]
    operand: 1|Value
  - weakness: nosql-injection
    call: <Mongo>.UnmarshalExtJSON
    operand: 0
  - weakness: nosql-operator
    call: '{<Mongo>.{Collection,Collection()},?{coll,collection},*.collection}.{Find,FindOne,FindOneAndUpdate,FindOneAndDelete,FindOneAndReplace,UpdateOne,UpdateMany,ReplaceOne,DeleteOne,DeleteMany,CountDocuments,Aggregate}'
    operand: 1

behaviours:
  - call: <Mongo>.ObjectIDFromHex
    validates: { operand: 0, for: all, byNull: true }
