# What the ORMs have in common. Each adds its own to Model.
library: Rows that are made from a request

names:
  Model: [peewee.Model, tortoise.models.Model, mongoengine.Document]
  Account: /^\w*(User|Account|Member|Customer|Admin)$|^(register|sign_?up|create_user)/
  Hashes: /hash|crypt|set_password|make_password|argon|pbkdf/i

remedies:
  mass-assignment: Name each field that the caller may set, or load the data through a form or a schema first.
  plain-password: Store `make_password(…)`, `generate_password_hash(…)` or an Argon2 hash, and compare with that library's check.

sinks:
  # No call names this keyword, so only what `**` spreads can give it.
  - weakness: mass-assignment
    call: [<Model>, "*.objects*.{create,update}"]
    operand: any_field
    confidence: medium
  - weakness: mass-assignment
    call: "*.query*.update"
    operand: 0
    ownKeys: true
    confidence: medium
  - weakness: mass-assignment
    call: setattr
    when: [{ on: 1, unchecked: true }, { on: 2, unchecked: true }, { near: /^items$/ }]
    operand: 1
  - weakness: plain-password
    call: [<Model>, "*.objects.{create,get,filter}", "*.query*.filter_by"]
    when: [{ on: password, written: /./ }, { near: <Account> }, { near: <Hashes>, not: true }]
    operand: password
    confidence: medium
  - weakness: plain-password
    call: "{<SqlClient>,<SqlHolder>}.execute"
    when:
      - { on: 0, matches: '/^\s*insert\s+into\s+\W?(user|account|member|customer)s?\b[^)]*\bpassword\b/i' }
      - { on: 1, written: <Password> }
      - { near: <Hashes>, not: true }
    operand: 1
    confidence: medium

tables:
  - { call: "{peewee,tortoise,tortoise.models}.Model.{select,all}", table: this }
  - {
      call: "{peewee,tortoise,tortoise.models}.Model.{get,get_or_none,filter}",
      table: this,
      where: 0|1|keywords,
    }
  - { call: peewee.Model.get_by_id, table: this, id: 0 }
  - { call: peewee.Model.delete_by_id, table: this, does: delete, id: 0 }
  - { call: "{peewee,tortoise,tortoise.models}.Model.{create,insert}", table: this, does: create, values: 0+ }
  - { call: peewee.Model.update, table: this, does: update, values: 0+ }
  - { call: peewee.Model.delete, table: this, does: delete }
  - { call: "peewee.Model.*.delete_instance", does: delete }
  - { call: "peewee.Model.*.save", does: update }

examples:
  accounts.py: |
    from flask import request
    from flask_sqlalchemy import SQLAlchemy
    from werkzeug.security import generate_password_hash
    db = SQLAlchemy()
    class User(db.Model):
        name = db.Column()
    def add():
        User(**request.json)  # ! mass-assignment
        User(name=request.json['name'])  # ok
        User.objects.create(**request.form.to_dict())  # ! mass-assignment
        User(password=request.form['password'])  # ! plain-password
    def add_safely():
        User(password=generate_password_hash(request.form['password']))  # ok
    def change(user):
        for key, value in request.json.items():
            setattr(user, key, value)  # ! mass-assignment
            if key in ('name', 'city'):
                setattr(user, key, value)  # ok
        User.query.filter_by(id=1).update(request.json)  # ! mass-assignment
        User.query.filter_by(id=1).update({'name': request.json['name']})  # ok
