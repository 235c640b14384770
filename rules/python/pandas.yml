library: pandas
packages: [pandas]

sinks:
  - weakness: sql-injection
    call: pandas.{read_sql,read_sql_query}
    operand: 0|sql
  - weakness: code-injection
    call: pandas.eval
    operand: 0
  - weakness: unsafe-deserialization
    call: pandas.read_pickle
    operand: 0

examples:
  views.py: |
    import pandas
    from flask import request
    def handle():
        value = request.args['q']
        pandas.read_sql(value, handle)  # ! sql-injection
        pandas.read_sql('SELECT * FROM item WHERE name = ?', handle, params=[value])  # ok
        pandas.eval(value)  # ! code-injection
