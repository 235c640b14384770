library: MongoDB and Mongoose
packages: [mongodb, mongoose, bson, monk, nedb, mongo-sanitize, express-mongo-sanitize]

names:
  Collection: "{{mongodb,mongoose,monk,nedb,marsdb}*,*.collection(),*{?collection,Collection}}"
  MongooseModel: mongoose{,.createConnection(),.connection}.model()

remedies:
  nosql-operator: "Check that the value is a string, or write `{ $eq: value }`. Mongoose does that for every query with `sanitizeFilter`."
  regex-injection: Escape the value with `escape-string-regexp`, or use a `$text` search.

sinks:
  - weakness: regex-injection
    key: $regex
    shallow: true
  - weakness: nosql-injection
    key: $where
  - weakness: nosql-injection
    call: "*.$where"
    operand: 0
  - weakness: nosql-injection
    call: <Collection>.mapReduce
    operand: 0|1
    shallow: true
  - weakness: nosql-operator
    call:
      - <Collection>.{find,update,remove,count,exists}
      - "*.{findOne,findOneAndUpdate,findOneAndDelete,findOneAndReplace,updateOne,updateMany,replaceOne,deleteOne,deleteMany,countDocuments}"
    when: [{ on: this, named: [<Lodash>, <SqlMapper>], not: true }]
    operand: 0
    # Under an operator an object is only a value. SQL mappers have methods of the same names, which take the last five.
    exceptFields:
      [
        $eq,
        $ne,
        $in,
        $nin,
        $gt,
        $gte,
        $lt,
        $lte,
        $regex,
        $search,
        $where,
        where,
        data,
        include,
        order,
        attributes,
      ]

models:
  # These give the same documents.
  - call: <MongooseModel>.*().{exec,lean,sort,limit,skip,populate,orFail,toObject,toJSON}
    returns: this
  - call: "{mongodb,bson,mongoose*}.{ObjectId,ObjectID}"
    sanitizes: all
  - call: [mongo-sanitize, express-mongo-sanitize.sanitize, mongoose.sanitizeFilter]
    sanitizes: [nosql-operator]

channels:
  - {
      name: table,
      kind: stored,
      key: this,
      call: [<MongooseModel>, "<MongooseModel>.{create,insertOne}"],
      sends: 0,
      receives: result,
    }
  - name: table
    kind: stored
    key: this
    call: <MongooseModel>.{updateOne,updateMany,replaceOne,findOneAndUpdate,findByIdAndUpdate,findOneAndReplace}
    sends: 1|1.$set
  - name: table
    kind: stored
    key: this
    call: <MongooseModel>.{findOne,findById,findOneAndUpdate,findByIdAndUpdate,findOneAndDelete,findByIdAndDelete}
    receives: result
  - { name: table, kind: stored, key: this, call: <MongooseModel>.find, receives: items }

tables:
  - { call: "*.findById", table: this.0|this, id: 0 }
  - { call: "*.findByIdAndUpdate", does: update, table: this.0|this, id: 0 }
  - { call: "*.findByIdAnd{Delete,Remove}", does: delete, table: this.0|this, id: 0 }
  - call: ["{<Collection>,*Model}.{find,count,exists,aggregate}", "*.{findOne,countDocuments}"]
    when: [&direct { on: 0.where, not: true }]
    table: this.0|this
    where: 0
  - call: ["{<Collection>,*Model}.create", "<Collection>.insert", "*.{insertOne,insertMany}"]
    does: create
    table: this.0|this
    values: 0
  - call: [<Collection>.update, "*.{updateOne,updateMany,replaceOne,findOneAndUpdate,findOneAndReplace}"]
    when: [*direct, { on: 1 }]
    does: update
    table: this.0|this
    where: 0
  - call: [<Collection>.remove, "*.{deleteOne,deleteMany,findOneAndDelete}"]
    when: [*direct, { on: 0 }]
    does: delete
    table: this.0|this
    where: 0

examples:
  users.js: |
    const User = require('mongoose').model('User');
    function handle(req, res) {
      const { name, other } = req.body;
      User.find({ $where: `this.name == '${name}'` }); // ! nosql-injection
      User.find({ name }); // ! nosql-operator
      User.find({ name: { $regex: name } }); // ! regex-injection
      User.findOne({ name: { $eq: name }, id: req.params.id, alias: String(name) }); // ok
      if (typeof other === 'string') User.findOne({ other }); // ok
      Account.findOne({ where: { name } }); // ok
      people.find((person) => person.name === name); // ok
    }
