library: PyMongo and Motor
packages: [pymongo, motor, flask_pymongo, bson]

names:
  Collection: "{{pymongo,motor,flask_pymongo}.*,*collection,*db.*}"

remedies:
  nosql-injection: Compare with query operators such as `$eq` in place of `$where`.
  nosql-operator: Pass `str(value)`, or wrap the value in `$eq`.

sinks:
  - weakness: nosql-injection
    key: $where
  - weakness: nosql-injection
    key: $function
  - weakness: nosql-injection
    call: "{pymongo,motor}.*.{where,map_reduce}"
    operand: 0
  - weakness: nosql-operator
    call: "{{pymongo,motor,flask_pymongo,mongomock}.*,*collection,*db.*}.{find,find_one,find_one_and_update,find_one_and_delete,find_one_and_replace,update_one,update_many,replace_one,delete_one,delete_many,count_documents}"
    operand: 0|filter
    exceptFields: [$eq, $in, $where, $regex]
  - weakness: nosql-injection
    key: __raw__
  - weakness: regex-injection
    key: $regex
    remedy: Pass the value through `re.escape`.

models:
  - call: "{bson,bson.objectid}.ObjectId"
    sanitizes: all

tables:
  - { call: "<Collection>.{find,find_one,find_one_or_404,count_documents}", table: this, where: 0|filter }
  - { call: "<Collection>.{insert_one,insert_many}", table: this, does: create, values: 0 }
  - call: <Collection>.{update_one,update_many,replace_one,find_one_and_update,find_one_and_replace}
    table: this
    does: update
    where: 0|filter
    values: 1
  - {
      call: "<Collection>.{delete_one,delete_many,find_one_and_delete}",
      table: this,
      does: delete,
      where: 0|filter,
    }

examples:
  users.py: |
    import pymongo
    from flask import request
    def handle():
        value = request.args['q']
        users = pymongo.MongoClient().shop.users
        users.find({'$where': 'this.name == ' + value})  # ! nosql-injection
        users.find_one({'name': request.json['name']})  # ! nosql-operator
        users.find_one({'name': {'$eq': request.json['name']}})  # ok
        users.find_one({'name': str(request.json['name'])})  # ok
        users.find_one({'name': value})  # ok
