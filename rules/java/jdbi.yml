library: Jdbi
packages: [org.jdbi]

sinks:
  - weakness: sql-injection
    call: org.jdbi.v3.core.Handle.{createQuery,createUpdate,execute,select}
    operand: 0
