library: jOOQ
packages: [org.jooq]

sinks:
  - weakness: sql-injection
    call: org.jooq.{DSLContext,impl.DSL}.{fetch,fetchOne,execute,query,resultQuery,condition,field}
    when: [{ on: 0, named: org.jooq.*, not: true }]
    operand: 0
