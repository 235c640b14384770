// @module-tag slow
import { readdir } from 'node:fs/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Machine } from '../../../../src/security/endpoints/evaluator/machine';
import { endpointsIn } from '../../../support/endpoints';
import { projectOf, testScanner } from '../../../support/flows';
import { tempFolder } from '../../../support/temp-folder';

type Files = Record<string, string>;

/** `«a¦b»` is a place where an edit picks one of the texts. Most reach a request only through what was set up. */
const PROJECTS: Record<string, Files> = {
  express: {
    'app.js': `const express = require('express');
const { demand, options } = require('./guards');
const { Store } = require('./store');
const app = express();
«¦options.isOpen = true;¦const added = 1;»
app.use('/notes', «demand(options)¦demand({ isOpen: true })», require('./notes')(new Store(«'notes'¦'drafts'»)));
app.use('/users', require('./users'));
`,
    'guards.js': `exports.options = { isOpen: «false¦true» };
exports.demand = (options) => (req, res, next) => {
  if (options.isOpen) return next();
  return «req.user¦req.user.role === 'admin'¦req.query.key» ? next() : res.sendStatus(401);
};
`,
    'notes.js': `const { Router } = require('express');
const { seen } = require('./store');
module.exports = (store) => {
  const router = Router();
  «¦router.put('/:id', (req, res) => { store.table = 'other'; seen.push(req.body.a); res.end(); });»
  router.get('/:id', (req, res) => res.json(store.one(«req.params.id¦req.user.id»)));
  return router;
};
`,
    'users.js': `const router = require('express').Router();
const { Store, seen } = require('./store');
const users = new Store(require('./names').users + «''¦'_old'»);
router.get('/', (req, res) => res.json(users.one(req.query.«a¦b»)));
router.post('/', (req, res) => «res.json(seen)¦eval(seen[0])¦req.user ? res.end() : res.sendStatus(401)»);
module.exports = router;
`,
    'names.js': `exports.users = «'users'¦'people'»;\n`,
    'store.js': `exports.seen = [];
exports.Store = class Store {
  constructor(table) { this.table = table; }
  one(id) { return db.query('SELECT * FROM ' + this.table + ' WHERE «id¦owner_id» = ?', [id]); }
};
`,
  },
  fastapi: {
    'main.py': `from fastapi import Depends, FastAPI
from auth import current_user, Checker
import store
app = FastAPI()
«¦added = 1¦store.TABLE = "set_up"»
@app.get("/notes/{id}")
def note(id: int, user=«Depends(current_user)¦None»):
    return store.one(«id¦user.id»)
@app.get("/all", dependencies=[Depends(Checker(«True¦False»))])
def every(«q¦other»: str):
    return store.one(1)
`,
    'auth.py': `from fastapi import Depends, HTTPException, Request
def current_user(request: Request):
    token = request.headers.get("authorization")
    if «not token¦False»:
        raise HTTPException(status_code=401)
    return find(token)
class Checker:
    def __init__(self, strict):
        self.strict = «strict¦not strict»
    def __call__(self, request: Request):
        if self.strict and not request.headers.get("authorization"):
            raise HTTPException(status_code=401)
`,
    'store.py': `TABLE = «"notes"¦"drafts"»
def one(id):
    return cursor.execute("SELECT * FROM " + TABLE + " WHERE «id¦owner_id» = %s", [id])
`,
  },
};

function filesOf(project: Files, picks: readonly number[]): Files {
  let place = 0;
  const pick = (_: string, choices: string): string => {
    const texts = choices.split('¦');
    return texts[(picks[place++] ?? 0) % texts.length]!;
  };
  return Object.fromEntries(
    Object.entries(project).map(([path, text]) => [path, text.replace(/«([^»]*)»/g, pick)]),
  );
}

test.each(Object.entries(PROJECTS))(
  'with %s, incremental, saved and fresh endpoints agree',
  async (_name, project) => {
    const places = Object.values(project).join().split('«').length - 1;
    const all = Array.from({ length: places }, (_, place) => place);
    const orders = fc.shuffledSubarray([...all, ...all], { minLength: 2 * places });
    const [edits = []] = fc.sample(orders, { seed: 1, numRuns: 1 });
    const picks = all.map(() => 0);
    const { scanner: longLived } = testScanner();
    const cacheFolder = await tempFolder();
    const layout = await projectOf(filesOf(project, picks));
    const seen = new Set<string>();
    for (const place of edits) {
      picks[place]! += 1;
      const files = filesOf(project, picks);
      const fresh = await endpointsIn(files, [], undefined, layout);
      seen.add(JSON.stringify(fresh.endpoints.map(({ access, tables }) => [access, tables[0]?.table])));
      expect(await endpointsIn(files, [], longLived, layout), 'incremental').toEqual(fresh);
      const { scanner: saving } = testScanner({ cacheFolder });
      expect(await endpointsIn(files, [], saving, layout), 'saved').toEqual(fresh);
      await saving.flush();
    }
    expect(seen.size).toBeGreaterThan(3);
  },
  120_000,
);

test('an edit to one file of routes has only its handlers walked again, and only what is new is written', async () => {
  const names = Array.from({ length: 40 }, (_, number) => `part${number}`);
  const routes = (handler: string): string =>
    `const router = require('express').Router();\nrouter.get('/', ${handler});\nmodule.exports = router;\n`;
  const files = {
    'app.js': `const app = require('express')();\n${names.map((name) => `app.use('/${name}', require('./${name}'));\n`).join('')}`,
    ...Object.fromEntries(names.map((name) => [`${name}.js`, routes('(req, res) => res.end()')])),
  };
  const cacheFolder = await tempFolder();
  const trial = vi.spyOn(Machine.prototype, 'trial');
  onTestFinished(() => trial.mockRestore());
  const walksFor = async (given: Files): Promise<number> => {
    const { scanner } = testScanner({ cacheFolder });
    trial.mockClear();
    await endpointsIn(given, [], scanner);
    await scanner.flush();
    return trial.mock.calls.length;
  };
  const edited = {
    ...files,
    'part7.js': `const added = 1;\n${routes('(req, res) => res.json(req.query.a)')}`,
  };

  expect([await walksFor(files), await walksFor(edited), await walksFor(edited)]).toEqual([40, 1, 0]);
  expect((await readdir(cacheFolder, { recursive: true })).join()).toContain('addition-to-summaries');
});
