library: Drizzle
packages: [drizzle-orm]

sinks:
  - weakness: sql-injection
    call: drizzle-orm.sql.raw
    operand: <Statement>
    shallow: true
