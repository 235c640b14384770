import { expect, test, vi } from 'vitest';
import { Setup } from '../../../../src/security/endpoints/routing/setup';
import { endpointsIn } from '../../../support/endpoints';
import { projectWith } from '../../../support/executor';
import { testScanner } from '../../../support/flows';

const SERVER = `const express = require('express');
const store = require('./store');
const app = express();
const signedIn = (req, res, next) => (req.user ? next() : res.sendStatus(401));
const admin = (req, res, next) => (req.user.role === 'admin' ? next() : res.sendStatus(403));
app.get('/admin/keys', admin, (req, res) => res.end());
app.post('/admin/keys', admin, (req, res) => res.end());
app.delete('/admin/keys/:id', (req, res) => res.end());
app.post('/admin/login', (req, res) => res.end());
app.get('/posts', (req, res) => res.end());
app.post('/posts', signedIn, (req, res) => res.end());
app.put('/posts/:id', signedIn, (req, res) => res.end());
app.use(signedIn);
app.get('/bills', (req, res) => res.json(store.mine(req.user.id)));
app.get('/bills/:id', async (req, res) => {
  require('child_process').exec(req.query.printer);
  res.render('bill', await store.one(req.params.id));
});
app.get('/bills/:id/checked', async (req, res) => {
  const bill = await store.one(req.params.id);
  return bill.owner_id === req.user.id ? res.json(bill) : res.sendStatus(404);
});
`;
const STORE = `exports.mine = (owner) => db.query('SELECT * FROM bills WHERE owner_id = $1', [owner]);
exports.one = function one(id) {
  return db.query('SELECT * FROM bills b JOIN items i ON i.bill = b.id WHERE b.id = ?', [id]);
};
`;
const FILES = { 'server.js': SERVER, 'store.js': STORE };

test('an endpoint has its guards, inputs, tables, sinks, templates and functions, and a comment computes nothing', async () => {
  const { scanner } = testScanner();
  const run = vi.spyOn(Setup.prototype, 'run');
  await endpointsIn(FILES, [], scanner);
  const { endpoints } = await endpointsIn(
    { ...FILES, 'store.js': STORE.replace('\n', '\n// One bill\n') },
    [],
    scanner,
  );
  expect(run).toHaveBeenCalledOnce();
  expect(endpoints.find(({ path }) => path === '/bills/:id')).toMatchObject({
    access: 'authenticated',
    guards: [{ name: 'signedIn', kind: 'global', at: { line: 4 } }],
    handler: { at: { line: 15, endLine: 18 } },
    inputs: [
      { name: 'id', in: 'path' },
      { name: 'printer', in: 'query' },
    ],
    tables: [
      { table: 'bills', does: 'read', conditions: [{ column: 'id', from: 'caller' }], at: { line: 4 } },
      { table: 'items' },
    ],
    sinks: expect.arrayContaining([
      expect.objectContaining({ weakness: 'command-injection', hasInput: true }),
    ]),
    templates: ['bill'],
    functions: [
      { name: 'signedIn', isGuard: true },
      { depth: 0 },
      { name: 'one', depth: 1, at: { file: 'store.js', line: 3, endLine: 5 } },
    ],
  });
});

test('both analyses report a missing guard and a missing owner, but no log-in, public read or checked record', async () => {
  const project = await projectWith(FILES);
  const report = await project.run({ type: 'endpoints' });
  const flaws = ['server.js:15 missing-owner-check', 'server.js:8 missing-authentication'];
  const placesIn = ({ findings }: { findings: typeof report.findings }) =>
    findings.map(({ file, line, ruleId }) => `${file}:${line} ${ruleId}`).sort();
  expect(placesIn(report)).toEqual(flaws);
  expect(report.summary).toBe('10 endpoints: 3 public, 5 for signed-in users, 2 for a role.');
  expect(report.details.endpoints[0]).toMatchObject({
    method: 'GET',
    path: '/admin/keys',
    file: 'server.js',
    line: 6,
    access: 'role',
    roles: ['admin'],
    guards: [{ name: 'admin', file: 'server.js', line: 5 }],
  });
  expect(placesIn(await project.run({ type: 'security' }))).toEqual(expect.arrayContaining(flaws));
});

test('an endpoint that only redirects needs no guard, in any language', async () => {
  const project = await projectWith({
    'server.js': `const app = require('express')(), passport = require('passport'), jobs = require('jobs');
      app.get('/js/a', passport.authenticate('jwt'), (req, res) => res.json(1));
      app.get('/js/b', passport.authenticate('jwt'), (req, res) => res.json(2));
      app.get('/js', (req, res) => { res.redirect('/js/a'); });
      app.get('/run/a', passport.authenticate('jwt'), (req, res) => res.json(1));
      app.get('/run/b', passport.authenticate('jwt'), (req, res) => res.json(2));
      app.get('/run', (req, res) => { jobs.start(); res.redirect('/run/a'); });`,
    'app.py': [
      'from flask import Flask, redirect, url_for',
      'from flask_login import login_required',
      'app = Flask(__name__)',
      ...['a', 'b'].map(
        (name) => `@app.get('/py/${name}')\n@login_required\ndef ${name}(): return '${name}'`,
      ),
      "@app.get('/py')\ndef start(): return redirect(url_for('a'))",
    ].join('\n'),
    'routes/web.php': `<?php
      Route::get('/php/a', fn () => 1)->middleware('auth');
      Route::get('/php/b', fn () => 2)->middleware('auth');
      Route::get('/php', fn () => redirect()->route('a'));
      Route::get('/some/a', fn () => 1)->middleware('auth');
      Route::get('/some/b', fn () => 2)->middleware('auth');
      Route::get('/some', fn () => PAUSED ? redirect('/some/a') : NOTES);`,
  });
  const { findings } = await project.run({ type: 'endpoints' });
  expect(findings.map(({ file, line }) => `${file}:${line}`).sort()).toEqual([
    'routes/web.php:7',
    'server.js:7',
  ]);
});

test.for([
  [
    'app/Http/Kernel.php',
    `class Kernel extends \\Illuminate\\Foundation\\Http\\Kernel {
      protected $middleware = [\\Illuminate\\Http\\Middleware\\TrustProxies::class, OnlyAdmins::class];
      protected $middlewareGroups = [];
    }`,
  ],
  [
    'bootstrap/app.php',
    `return \\Illuminate\\Foundation\\Application::configure()->withMiddleware(function ($middleware) {
      $middleware->append(OnlyAdmins::class);
    })->create();`,
  ],
] as const)('middleware that %s gives to all of Laravel guards each route', async ([path, code]) => {
  const project = await projectWith({
    [path]: `<?php namespace App;\n${code}`,
    'app/OnlyAdmins.php': `<?php namespace App;
      class OnlyAdmins {
        function handle($request, $next) { abort_unless($request->user()?->is_admin, 403); return $next($request); }
      }`,
    'routes/web.php': `<?php Route::get('/notes', fn () => 1);`,
  });
  const { details } = await project.run({ type: 'endpoints' });
  expect(details.endpoints).toMatchObject([{ access: 'role', guards: [{ kind: 'global' }] }]);
});
