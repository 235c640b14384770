library: SQLAlchemy
packages: [sqlalchemy, flask_sqlalchemy, sqlmodel]

names:
  SqlClient: "{sqlalchemy,flask_sqlalchemy,sqlmodel}.*"
  Narrows: "{where,filter,filter_by,limit,offset,having,order_by,group_by,options,outerjoin,select_from,distinct,returning,subquery,with_only_columns,on_conflict_do_update,on_conflict_do_nothing}"
  Model:
    - flask_sqlalchemy.SQLAlchemy().Model
    - sqlalchemy.*.{DeclarativeBase,declarative_base()}

remedies:
  sql-injection: Write `:name` in the text and give the value with `bindparams`, or build the query with `select().where()`.

sinks:
  - weakness: sql-injection
    call: "{sqlalchemy,sqlalchemy.sql,sqlalchemy.sql.expression,sqlmodel,flask_sqlalchemy.SQLAlchemy()}.{text,literal_column}"
    operand: 0|text
  - weakness: sql-injection
    call: ["?{db,sa}.{text,literal_column}", "sqlalchemy.*.{prefix_with,suffix_with,with_statement_hint}"]
    operand: 0

models:
  # What comes back is stored data or a built query, not the input that went in.
  - call:
      - "*.query*.{get,filter,exclude,create,get_or_create,update_or_create,get_or_404,order_by}"
      - "{sqlalchemy,sqlmodel,flask_sqlalchemy}.*.{values,bindparams,params,join}"
      - "*.<Narrows>"
    when: [{ on: this, named: "{numpy,pandas,torch,fnmatch}*", not: true }]
    carries: this
  # No text has these methods, so the result is a query that binds its values.
  - call:
      - "*.<Narrows>"
      - "{sqlalchemy,sqlalchemy.sql,sqlalchemy.dialects.*,sqlmodel,flask_sqlalchemy.*,?db}.{select,insert,update,delete,union,union_all}"
      - "{sqlalchemy,sqlmodel,flask_sqlalchemy}.*.{values,join}"
      - "*.{insert,update}().values"
    sanitizes: [sql-injection]
  - call: "{<SqlClient>,*session}.{scalar,scalars,get_one}"
    sanitizes: all
  - call: "{sqlalchemy,sqlmodel,flask_sqlalchemy}.*{Session,Session(),session}.{get,exec}"
    sanitizes: all

fixes:
  sql-injection: { bind: ":p{n}", as: chain, each: ".bindparams(p{n}={value})", callee: '/\btext$/' }

tables:
  - {
      call: ["*.query", "{sqlalchemy*,sqlmodel,*db}.select"],
      when: &model [{ on: 0, named: "?*" }, { on: 0, matches: "/^[A-Z]/" }],
      table: 0,
    }
  - { call: "{*session,*Session,*Session(),*db}.{get,get_one,get_or_404}", when: *model, table: 0, id: 1 }
  - { call: "*.query.{get,get_or_404}", table: this, id: 0 }
  - { call: "*.query.filter_by", table: this, where: keywords }
  - { call: "*.query.filter", table: this, where: 0+ }
  - { call: "*.query.{all,first,count,order_by,paginate,options,join}", table: this }
  - { call: "*.query().get", id: 0 }
  - { call: "*.filter_by", where: keywords }
  - { call: "*.{query,select,update,delete}*.{filter,where}", where: 0+ }
  - { call: "{sqlalchemy*,sqlmodel,*db}.insert", when: *model, table: 0, does: create }
  - { call: "{sqlalchemy*,sqlmodel,*db}.update", when: *model, table: 0, does: update }
  - { call: "{sqlalchemy*,sqlmodel,*db,*session,*Session,*Session()}.delete", table: 0, does: delete }
  - { call: "{*session,*Session,*Session(),*db}.{add,merge}", table: 0, does: create, values: 0 }
  - { call: "*.query*().update", does: update, values: 0 }
  - { call: "*.query*().delete", does: delete }

examples:
  views.py: |
    from sqlalchemy import insert, select, text
    from flask import request
    def handle():
        value = request.args['q']
        session.execute(text('SELECT ' + value))  # ! sql-injection
        session.execute(text('SELECT :name').bindparams(name=value))  # ok
        session.execute(insert(Item).values(name=value))  # ok
        session.execute(select(Item).where(Item.name.like(value)))  # ok
  store.py: |
    from flask import request
    def narrowed(statement, word):
        return statement.filter_by(title=word).order_by(getattr(Book, word))
    def search(session, statement):
        session.execute(narrowed(statement, request.args['q']))  # ok
