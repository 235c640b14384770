/** Holds the flaw that `INJECTION` reports, with input that no rule knows, so that only a model finds it. */
export const DB_JS = [
  "const pg = require('pg');",
  "const req = require('job-queue').current;",
  'function find() {',
  "  return db.query('SELECT * FROM users WHERE id = ' + req.query.id);",
  '}',
  '',
].join('\n');
