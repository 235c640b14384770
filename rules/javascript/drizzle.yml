library: Drizzle
packages: [drizzle-orm]

remedies:
  sql-injection: Put the value in the `sql` tag, which binds it, or a name in `sql.identifier`.

sinks:
  - weakness: sql-injection
    call: drizzle-orm.sql.raw
    operand: <Statement>
    shallow: true

# Its relational queries have the form of Prisma's, and its conditions that of Knex's.
tables:
  - { call: "*.{select,selectDistinct}().from", table: 0.0|0 }
  - { call: "*.insert", when: [&table { on: 0, named: drizzle-orm* }], does: create, table: "0.0" }
  - { call: "*.update", when: [*table], does: update, table: "0.0" }
  - { call: "*.delete", when: [*table], does: delete, table: "0.0" }
  - { call: "*.{insert,insertInto}().values", values: 0 }

examples:
  app.js: |
    import { sql } from 'drizzle-orm';
    function handle(req, res) {
      const { a } = req.query;
      sql.raw(a); // ! sql-injection
      db.execute(sql`SELECT * FROM t WHERE id = ${a}`); // ok
    }
