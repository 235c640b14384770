// A small project with a cycle and an import against its layers, and what the stand-in's model says about it.
import { answer } from './shop-project';

const LIMIT_CHECK = 'return attempts.get(user) < 5;';

export const LAYERED_FILES = {
  'package.json': JSON.stringify({ name: 'bank', main: 'web/server.js', type: 'module' }),
  '.pollux/config.json': JSON.stringify({
    architecture: {
      layers: [
        { name: 'web', paths: ['web'] },
        { name: 'core', paths: ['core'] },
        { name: 'data', paths: ['data'] },
      ],
    },
  }),
  'web/server.js': `import { logIn } from '../core/login.js';

export function handleLogin(request) {
  return logIn(request.user, request.password);
}
`,
  'core/login.js': `// Signing in.
import { mayTry } from './throttle.js';
import { findUser } from '../data/users.js';

export function logIn(user, password) {
  return mayTry(user) && findUser(user).password === password;
}
`,
  'core/throttle.js': `const attempts = new Map();

export function mayTry(user) {
  attempts.set(user, (attempts.get(user) ?? 0) + 1);
  ${LIMIT_CHECK}
}
`,
  'data/users.js': `import { mayTry } from '../core/throttle.js';
import { audit } from './audit.js';

export function findUser(name) {
  audit(name);
  return { name, locked: !mayTry(name) };
}
`,
  'data/audit.js': `import { findUser } from './users.js';

export const audit = (name) => console.log(name, findUser.name);
`,
  'tools/export.lua': "local csv = require('csv')\n\nprint(csv.line({ 'name', 'balance' }))\n",
};

/** What makes it a server. */
export const ROUTE_FILES = {
  'web/guards.js': `export function signedIn(req, res, next) {
  if (!req.session.user) return res.sendStatus(401);
  next();
}

export function admin(req, res, next) {
  if (req.session.user.role !== 'admin') return res.sendStatus(403);
  next();
}
`,
  'web/routes.js': `import express from 'express';
import pg from 'pg';
import { admin, signedIn } from './guards.js';

const app = express(), bills = express.Router(), db = new pg.Pool();

app.get('/health', (req, res) => res.end());

bills.get('/:id', signedIn, async (req, res) => {
  res.json(await db.query('SELECT * FROM bills WHERE id = $1', [req.params.id]));
});

bills.delete('/:id', signedIn, admin, async (req, res) => {
  res.json(await db.query('DELETE FROM bills WHERE id = $1', [req.params.id]));
});

app.use('/api/bills', bills);
`,
};

export const ROLE = 'Decides who may sign in.';

export const ARCHITECTURE_ANSWER = answer('Three layers, of which the lowest reaches up.', [], {
  components: [{ path: 'core/', role: ROLE }],
  // No such import exists.
  imports: [{ from: 'web/server.js', to: 'data/users.js', line: 1, kind: 'static', typeOnly: false }],
  dependencies: [{ from: 'web/', to: 'data/', imports: 1 }],
});

export const REASON = 'Allows five tries $(bug) a user.';

/** It serves for widening the search, and for ranking. */
export const SEARCH_ANSWER = answer('Logins are limited in `mayTry`.', [], {
  words: ['throttle', 'attempts'],
  matches: [{ file: 'core/throttle.js', line: 5, snippet: LIMIT_CHECK, reason: REASON }],
});
