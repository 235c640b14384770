library: Knex
packages: [knex]

names:
  SqlClient: knex*

remedies:
  sql-injection: Write `?` for a value or `??` for a name, and pass them as bindings.

sinks:
  - weakness: sql-injection
    call:
      - "*{?,.}{knex,trx}{,.schema}.raw"
      - "*.{whereRaw,orWhereRaw,andWhereRaw,havingRaw,orHavingRaw,orderByRaw,groupByRaw,joinRaw,fromRaw}"
    operand: <Statement>
    shallow: true

fixes:
  sql-injection: { bind: "?", as: list }

tables:
  - {
      call: ["knex{,.knex}()", "?{knex,trx}", "*.{knex,table}", "knex*.{from,into}"],
      when: [{ on: 0, matches: /^\w/ }],
      table: 0,
    }
  - {
      call: "*.{where,andWhere,whereIn}",
      when: [{ on: 1 }, { on: 1, isRecord: true, not: true }],
      column: 0,
      value: last,
    }
  - { call: "*.{where,andWhere}", when: [{ on: 1, not: true }], where: 0 }
  - { call: "{knex*,?knex*,?trx*,*.from()}.{insert,upsert}", does: create, values: 0 }
  - { call: "{knex*,?knex*,?trx*,*.from(),*.where()}.update", does: update }
  - { call: "{knex*,?knex*,?trx*,*.from(),*.where()}.{del,delete}", does: delete }

examples:
  app.js: |
    const knex = require('knex')({});
    function handle(req, res) {
      const { a } = req.query;
      knex('t').whereRaw(`id = ${a}`); // ! sql-injection
      knex('t').where({ a }).whereRaw('id = ?', [a]); // ok
    }
