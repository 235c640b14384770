library: MongoDB
packages: [go.mongodb.org/mongo-driver]

names:
  Mongo: go.mongodb.org/mongo-driver*
  MongoCollection: ["<Mongo>.Collection", "*.Collection()"]

remedies:
  nosql-injection: Build the filter as a `bson.M` with plain values, and without `$where`.
  nosql-operator: Decode into a struct whose fields are `string` or numbers, and not `any`.

sinks:
  - weakness: nosql-injection
    key: $where
  # A `bson.D` is a list of key and value pairs.
  - {
      weakness: nosql-injection,
      call: <Mongo>.D,
      when: [{ on: 0.0|0.Key, is: $where }],
      operand: 0.1|0.Value,
    }
  - {
      weakness: nosql-injection,
      call: <Mongo>.D,
      when: [{ on: 1.0|1.Key, is: $where }],
      operand: 1.1|1.Value,
    }
  - {
      weakness: nosql-injection,
      call: <Mongo>.D,
      when: [{ on: 2.0|2.Key, is: $where }],
      operand: 2.1|2.Value,
    }
  - {
      weakness: nosql-injection,
      call: <Mongo>.D,
      when: [{ on: 3.0|3.Key, is: $where }],
      operand: 3.1|3.Value,
    }
  - weakness: nosql-injection
    call: <Mongo>.E
    when: [{ on: 0|Key, is: $where }]
    operand: 1|Value
  - weakness: nosql-injection
    call: <Mongo>.UnmarshalExtJSON
    operand: 0
  - weakness: nosql-operator
    call: "{<Mongo>.{Collection,Collection()},?{coll,collection},*.collection}.{Find,FindOne,FindOneAndUpdate,FindOneAndDelete,FindOneAndReplace,UpdateOne,UpdateMany,ReplaceOne,DeleteOne,DeleteMany,CountDocuments,Aggregate}"
    operand: 1

models:
  - call: <Mongo>.ObjectIDFromHex
    validates: { operand: 0, for: all, byNull: true }

tables:
  - { call: "<MongoCollection>.{Find,FindOne,CountDocuments,Aggregate}", table: this.0|this, where: 1 }
  - { call: "<MongoCollection>.Insert{One,Many}", does: create, table: this.0|this, values: 1 }
  - call: <MongoCollection>.{UpdateOne,UpdateMany,ReplaceOne,FindOneAndUpdate,FindOneAndReplace}
    does: update
    table: this.0|this
    where: 1
    values: 2
  - { call: <MongoCollection>.UpdateByID, does: update, table: this.0|this, id: 1, values: 2 }
  - {
      call: "<MongoCollection>.{DeleteOne,DeleteMany,FindOneAndDelete}",
      does: delete,
      table: this.0|this,
      where: 1,
    }

examples:
  filters/main.go: |
    package main
    import (
      "encoding/json"
      "net/http"
      "go.mongodb.org/mongo-driver/bson"
      "go.mongodb.org/mongo-driver/mongo"
    )
    var users *mongo.Collection
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      users.Find(r.Context(), bson.M{"name": in}) // ok
      users.Find(r.Context(), bson.M{"$where": "this.a == " + in}) // ! nosql-injection
      users.Find(r.Context(), bson.D{{"name", in}}) // ok
      users.Find(r.Context(), bson.D{{"a", 1}, {Key: "$where", Value: in}}) // ! nosql-injection
      var filter bson.M
      json.NewDecoder(r.Body).Decode(&filter)
      users.FindOne(r.Context(), filter) // ! nosql-operator
      users.InsertOne(r.Context(), filter) // ok
    }
  operators/main.go: |
    package main
    import (
      "encoding/json"
      "net/http"
      "go.mongodb.org/mongo-driver/bson"
      "go.mongodb.org/mongo-driver/mongo"
    )
    var users *mongo.Collection
    func handle(w http.ResponseWriter, r *http.Request) {
      var body struct { Name string; Password any }
      json.NewDecoder(r.Body).Decode(&body)
      users.FindOne(r.Context(), bson.M{"name": body.Name}) // ok
      users.FindOne(r.Context(), bson.M{"password": body.Password}) // ! nosql-operator
      users.FindOne(r.Context(), bson.M{"password": body.Password.(string)}) // ok
    }
