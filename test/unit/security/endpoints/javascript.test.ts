import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { endpointsIn } from '../../../support/endpoints';

const FIXTURES = join(import.meta.dirname, '../../../fixtures/endpoints/javascript');

test.each(['express', 'fastify', 'hono', 'koa', 'nest'])(
  'the routes are those that %s lists',
  async (name) => {
    const { 'routes.txt': listed, ...files } = Object.fromEntries(
      readdirSync(join(FIXTURES, name)).map((file) => [
        file,
        readFileSync(join(FIXTURES, name, file), 'utf8'),
      ]),
    );
    const { endpoints } = await endpointsIn(files);
    expect(endpoints.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(
      listed!.trim().split(/\r?\n/),
    );
  },
);

const QUERIES: [code: string, uses: string][] = [
  ['Book.findByPk(id)', 'read Book id=caller'],
  ['Book.update({ title }, { where: { id, ownerId: me } })', 'update Book id=caller ownerId=user'],
  ['(await Book.findOne({ where: { id } })).destroy()', 'delete Book id=caller'],
  ['source.getRepository(Book).findOneBy({ id, owner: { id: me } })', 'read Book id=caller owner.id=user'],
  ['source.getRepository(Book).delete(id)', 'delete Book id=caller'],
  ["source.getRepository(Book).createQueryBuilder('b').where('b.id = :id', { id })", 'read Book id=caller'],
  ['Note.findByIdAndUpdate(id, { title })', 'update Note id=caller'],
  ['Note.find({ owner: me })', 'read Note owner=user'],
  ["client.db().collection('loans').deleteOne({ _id: id })", 'delete loans _id=caller'],
  [
    'db.select().from(maps).where(and(eq(maps.id, id), eq(maps.ownerId, me), isNull(maps.goneAt)))',
    'read maps id=caller ownerId=user',
  ],
  ['db.update(maps).set({ title }).where(eq(maps.id, id))', 'update maps id=caller'],
  ['db.insert(maps).values({ title })', 'create maps'],
  ["sql('fines').where({ id }).andWhere('owner', me).del()", 'delete fines id=caller owner=user'],
  ["db.selectFrom('fees').selectAll().where('id', '=', id).execute()", 'read fees id=caller'],
  ["supabase.from('cards').update({ title }).eq('id', id)", 'update cards id=caller'],
  ['new Map().delete(id); hash.update(title); list.find(isNew)', ''],
];

test('the tables and conditions of each mapper', async () => {
  const { endpoints } = await endpointsIn({
    'app.js': `import express from 'express';
import knex from 'knex';
import mongoose from 'mongoose';
import { Model } from 'sequelize';
import { and, eq, isNull } from 'drizzle-orm';
import { pgTable } from 'drizzle-orm/pg-core';
class Book extends Model {}
const Note = mongoose.model('Note', {});
const maps = pgTable('maps', {});
const sql = knex({});
const app = express();
${QUERIES.map(([code], position) => `app.post('/${position}', async (req) => { const { id, title } = req.body, me = req.user.id; ${code}; });`).join('\n')}`,
  });
  const uses = endpoints.map(({ tables }) =>
    tables
      .map(({ does, table, conditions }) =>
        [does, table, ...conditions.map(({ column, from }) => `${column}=${from}`)].join(' '),
      )
      .join(),
  );
  expect(uses).toEqual(QUERIES.map(([, expected]) => expected));
});

test("a table that is only reached by its owner's id must take that id from the user, as other tables do", async () => {
  const { findings } = await endpointsIn({
    'app.js': `const app = require('express')();
app.use((req, res, next) => (req.session.userId ? next() : res.sendStatus(401)));
app.get('/loans', (req) => db.collection('loans').find({ userId: req.session.userId }));
app.get('/fines/:userId', (req) => db.collection('fines').find({ userId: req.params.userId }));
app.get('/reviews/by/:userId', (req) => db.collection('reviews').find({ userId: req.params.userId }));
app.get('/reviews/of/:book', (req) => db.collection('reviews').find({ book: req.params.book }));
`,
  });
  expect(findings.map(({ ruleId, line }) => `${ruleId} ${line}`)).toEqual(['missing-owner-check 4']);
});

test('a sign-up whose row is confirmed by a token lacks no guard', async () => {
  const router = (name: string, confirmed: string) => `const ${name} = t.router({
  add: t.procedure.mutation(({ input }) => db.query('INSERT INTO ${name} (email) VALUES (?)', [input.email])),
  confirm: t.procedure.mutation(({ input }) => db.query('UPDATE ${confirmed} SET ok = 1 WHERE token = ?', [input.token])),
  rename: member.mutation(() => 1),
  remove: member.mutation(() => 1),
});`;
  const { findings } = await endpointsIn({
    'api.ts': `import { initTRPC, TRPCError } from '@trpc/server';
const t = initTRPC.create();
const member = t.procedure.use(({ ctx, next }) => {
  if (!ctx.user) throw new TRPCError({ code: 'UNAUTHORIZED' });
  return next();
});
${router('readers', 'readers')}
${router('authors', 'readers')}
export const all = t.router({ readers, authors });`,
  });
  expect(findings.map(({ description }) => /`POST (\S+)` has no guard/.exec(description)?.[1])).toEqual([
    'authors.add',
  ]);
});

test('a statement with many optional clauses still shows its table', async () => {
  const clauses = Array.from({ length: 60 }, (_, at) => `if (req.query.a${at}) sql += ' AND a${at} = 1';`);
  const { endpoints } = await endpointsIn({
    'app.js': `const app = require('express')(), db = new (require('pg').Pool)();
      app.get('/books', (req, res) => {
        let sql = 'SELECT * FROM books WHERE shown = 1';
        ${clauses.join('\n')}
        db.query(sql);
      });`,
  });
  expect(endpoints).toMatchObject([{ path: '/books', tables: [{ table: 'books', does: 'read' }] }]);
});
