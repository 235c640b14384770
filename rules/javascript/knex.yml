library: Knex
packages: [knex]

names:
  SqlClient: knex*

sinks:
  - weakness: sql-injection
    call:
      - "?knex.raw"
      - "*.{whereRaw,orWhereRaw,andWhereRaw,havingRaw,orderByRaw,groupByRaw,joinRaw,fromRaw}"
    operand: <Statement>
    shallow: true

examples:
  app.js: |
    const knex = require('knex')({});
    function handle(req, res) {
      const { a } = req.query;
      knex('t').whereRaw(`id = ${a}`); // ! sql-injection
      knex('t').where({ a }).whereRaw('id = ?', [a]); // ok
    }
