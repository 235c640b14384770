library: Knex
packages: [knex]

names:
  SqlClient: knex*

sinks:
  - weakness: sql-injection
    call:
      - '?knex.raw'
      - '*.{whereRaw,orWhereRaw,andWhereRaw,havingRaw,orderByRaw,groupByRaw,joinRaw,fromRaw}'
    operand: <Statement>
    shallow: true
