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
