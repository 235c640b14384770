library: Drizzle
packages: [drizzle-orm]

sinks:
  - weakness: sql-injection
    call: drizzle-orm.sql.raw
    operand: <Statement>
    shallow: true

examples:
  app.js: |
    import { sql } from 'drizzle-orm';
    function handle(req, res) {
      const { a } = req.query;
      sql.raw(a); // ! sql-injection
      db.execute(sql`SELECT * FROM t WHERE id = ${a}`); // ok
    }
