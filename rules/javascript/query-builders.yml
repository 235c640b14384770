library: Kysely, MikroORM, Objection and other query builders
packages: [kysely, "@mikro-orm", objection, slonik]

remedies:
  sql-injection: Put the value in the `sql` tag or among the bindings, and pick a column or a direction from a fixed list.

sinks:
  - weakness: sql-injection
    call:
      - kysely.{sql.{raw,lit},CompiledQuery.raw}
      - "@mikro-orm/*.{raw,execute}"
      - objection{,.Model}.raw
    operand: 0
    shallow: true

models:
  # A condition is bound, and only selects the rows.
  - call:
      - "*.{where,andWhere,orWhere,whereIn,whereNot,whereNotIn,whereLike,whereILike,whereBetween,whereRaw,having,orderBy,limit,offset}"
      - "*.from()*.{eq,neq,gt,gte,lt,lte,like,ilike,in,range}"
    when: [{ on: this, named: <Lodash>, not: true }]
    carries: this
  - call: drizzle-orm.{eq,ne,gt,gte,lt,lte,like,ilike,inArray,notInArray,between}
    sanitizes: all
  - call: ["kysely.sql", "slonik.sql.{unsafe,fragment}"]
    carries: 0

tables:
  - { call: "*.selectFrom", table: 0 }
  - { call: "*.insertInto", does: create, table: 0 }
  - { call: "*.updateTable", does: update, table: 0 }
  - { call: "*.deleteFrom", does: delete, table: 0 }
  # Supabase
  - {
      call: ["@supabase/*.from", "*{?,.}supabase.from"],
      when: [{ on: this, named: "*.storage", not: true }],
      table: 0,
    }
  - { call: "*.from()*.{eq,in}", column: 0, value: 1 }

examples:
  app.js: |
    import { sql } from 'kysely';
    async function handle(req, res) {
      eval((await knex('notes').where({ id: req.query.id }).first()).code); // ok
      sql`select * from notes order by ${sql.raw(req.query.by)}`; // ! sql-injection
      sql`select * from notes where id = ${req.query.id}`; // ok
    }
