import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { endpointsIn } from '../../../support/endpoints';

const FIXTURES = join(import.meta.dirname, '../../../fixtures/endpoints');

test.each(['flask', 'django', 'fastapi', 'aiohttp', 'bottle', 'falcon'])(
  'the routes equal those that %s lists',
  async (name) => {
    const read = (path: string) => readFileSync(join(FIXTURES, name, path), 'utf8');
    const paths = readdirSync(join(FIXTURES, name), { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('.py'),
    );
    const { endpoints } = await endpointsIn(
      Object.fromEntries(paths.map((path) => [path.replaceAll('\\', '/'), read(path)])),
    );
    expect(endpoints.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(
      read('routes.txt').trim().split(/\r?\n/).slice(1),
    );
  },
);

test('each ORM gives its tables, and whose word their conditions are', async () => {
  const queries = {
    'Page.objects.filter(pk=id).get(owner=current_user).delete()': 'delete Page pk=caller owner=user',
    'get_object_or_404(Page.objects.filter(owner=current_user), pk=id)': 'read Page owner=user pk=caller',
    'Page.objects.create(title=id)': 'create Page',
    'Note.query.filter_by(id=id, owner_id=current_user.id).first()': 'read Note id=caller owner_id=user',
    'db.session.query(Note).filter(Note.id == id).delete()': 'delete Note id=caller',
    'db.session.delete(db.get_or_404(Note, id))': 'delete Note id=caller',
    'db.session.execute(select(Note).where(Note.owner_id == current_user.id))': 'read Note owner_id=user',
    'db.session.add(Note(id=id))': 'create Note',
    'Pet.select().where((Pet.id == id) & (Pet.owner == current_user))': 'read Pet id=caller owner=user',
    'Pet.get_by_id(id).delete_instance()': 'delete Pet id=caller',
    "mongo.shop.carts.update_one({'_id': id, 'user': current_user.id}, {})":
      'update carts _id=caller user=user',
    "cursor.execute('DELETE FROM tags WHERE id = %s AND user_id = %s', (id, current_user.id))":
      'delete tags id=caller user_id=user',
  };
  const { endpoints } = await endpointsIn({
    'app.py': `import flask, flask_sqlalchemy, peewee, pymongo
from django.db import models
from django.shortcuts import get_object_or_404
from flask_login import current_user
from sqlmodel import select
app = flask.Flask(__name__)
db = flask_sqlalchemy.SQLAlchemy()
mongo = pymongo.MongoClient()
class Page(models.Model): pass
class Pet(peewee.Model): pass
class Note(db.Model):
    id = db.Column(db.Integer)
${Object.keys(queries)
  .map((query, index) => `@app.get('/${index}/<id>')\ndef f${index}(id): ${query}\n`)
  .join('')}`,
  });
  const shown = endpoints.map(({ tables }) =>
    tables
      .map(({ does, table, conditions }) =>
        [does, table, ...conditions.map(({ column, from }) => `${column}=${from}`)].join(' '),
      )
      .join(),
  );
  expect(shown).toEqual(Object.values(queries));
});

test('a user that a decorator hands on is compared with the rows that the caller picks', async () => {
  const { findings } = await endpointsIn({
    'urls.py': `import jwt
from django.db import models
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView
class Bill(models.Model): pass
class Post(models.Model): pass
def with_user(method):
    def checked(*args, **kwargs):
        token = args[1].META.get('HTTP_AUTHORIZATION')
        if not token:
            return Response(status=401)
        return method(*args, member=jwt.decode(token, KEY), **kwargs)
    return checked
class Mine(APIView):
    @with_user
    def get(self, request, member):
        return [Bill.objects.filter(payer=member), Post.objects.filter(author=member)]
class OneBill(APIView):
    def get(self, request, id):
        return Bill.objects.get(id=id)
    @with_user
    def put(self, request, id, member):
        Bill.objects.get(id=id, payer=member).save()
class Cancel(APIView):
    @with_user
    def post(self, request, id, member):
        Bill.objects.get(id=id).delete()
def post(request, id):
    return Post.objects.get(id=id)
urlpatterns = [
    path('mine', Mine.as_view()),
    path('bills/<id>', OneBill.as_view()),
    path('cancel/<id>', Cancel.as_view()),
    path('posts/<id>', post),
]
`,
  });
  expect(findings.map(({ ruleId, line }) => `${ruleId} ${line}`).sort()).toEqual([
    'missing-owner-check 33',
    'missing-owner-check 34',
  ]);
});

test('a function that returns a call of itself leaves the steps to the other endpoints', async () => {
  const { endpoints } = await endpointsIn({
    'app.py': `from flask import Flask
app = Flask(__name__)
def unwrap(value):
    if value.inner:
        return unwrap(value.inner)
    return value
PAGE = unwrap(app.config)
@app.route('/a')
def a():
    return PAGE.title if PAGE.title else ''
@app.route('/b')
def b():
    return ''
`,
  });
  expect(endpoints.map(({ access, doubt }) => doubt ?? access)).toEqual(['public', 'public']);
});

test('helpers that call each other in very many ways leave the steps to the routes', async () => {
  const helpers = Array.from(
    { length: 22 },
    (_, n) => `def step${n}():\n    step${n + 1}()\n    step${n + 1}()\n`,
  );
  const { endpoints } = await endpointsIn({
    'app.py': `from flask import Flask
app = Flask(__name__)
${helpers.join('')}def step22():
    app.config.update()
step0()
@app.route('/a')
def a():
    return ''
`,
  });
  expect(endpoints.map(({ access, doubt }) => doubt ?? access)).toEqual(['public']);
});

test('a helper deep down declares all its routes, however often it is called', async () => {
  const helpers = Array.from({ length: 12 }, (_, n) => `def step${n}(path):\n    step${n + 1}(path)\n`);
  const calls = Array.from({ length: 120 }, (_, n) => `step0('/page${n}')\n`);
  const { endpoints } = await endpointsIn({
    'app.py': `from flask import Flask
app = Flask(__name__)
def show():
    return ''
${helpers.join('')}def step12(path):
    app.add_url_rule(path, path, show)
${calls.join('')}`,
  });
  expect(new Set(endpoints.map(({ path }) => path)).size).toBe(120);
});
