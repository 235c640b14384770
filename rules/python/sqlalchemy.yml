library: SQLAlchemy
packages: [sqlalchemy, flask_sqlalchemy, sqlmodel]

names:
  SqlClient: "{sqlalchemy,flask_sqlalchemy,sqlmodel}.*"

sinks:
  - weakness: sql-injection
    call: "{sqlalchemy,sqlalchemy.sql,sqlalchemy.sql.expression,sqlmodel,flask_sqlalchemy.SQLAlchemy()}.{text,literal_column}"
    operand: 0|text

models:
  # What comes back is stored data or a built query, not the input that went in.
  - call:
      - "*.query*.{get,filter,exclude,create,get_or_create,update_or_create,get_or_404,order_by}"
      - "{sqlalchemy,sqlmodel,flask_sqlalchemy}.*.{where,filter,values,bindparams,params,limit,offset,having,order_by}"
    carries: this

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
