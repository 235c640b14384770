import { expect, test } from 'vitest';
import { projectWith } from '../../support/executor';

async function routesOf(files: Record<string, string>) {
  const { details } = await (await projectWith(files)).run({ type: 'overview' });
  return details.routes.map(({ method, path, file, line }) => `${method} ${path} ${file}:${line}`);
}

test('Express: chains, lists, constants and routers mounted across files', async () => {
  const server = `const express = require('express');
const api = require('./api');
const API = '/api';
const app = express();
app.use(API + '/v1', auth, api);
app.use('/admin', require('./admin'));
app.get(['/a', '/b'], show);
app.route('/book')
  .get(read)
  .put(write);
`;
  const api = `import { Router } from 'express';
const api = Router();
const users = Router();
users.get('/:id', show);
api.use('/users', users);
api.post('/', create);
export default api;
`;
  const admin = "const r = require('express').Router();\nr.delete('/cache', clear);\nmodule.exports = r;\n";
  expect(await routesOf({ 'server.js': server, 'api.js': api, 'admin.js': admin })).toEqual([
    'GET /a server.js:7',
    'DELETE /admin/cache admin.js:2',
    'POST /api/v1 api.js:6',
    'GET /api/v1/users/:id api.js:4',
    'GET /b server.js:7',
    'GET /book server.js:9',
    'PUT /book server.js:10',
  ]);
});

test('client calls, maps, settings, comments, strings, snippets and tests are no routes', async () => {
  const client = `import axios from 'axios';
const server = axios.create();
server.post('/users', body);
axios.get('/users', config);
this.http.put('/users', body);
request.get('/users', (error, response) => {});
map.get('/x');
app.get('port');
const quote = /['"]/; // app.get('/comment', show);
/* app.get('/block', show); */
const help = "app.get('/string', show)";
app.get('/real', show);
`.replace('axios.create();', "axios.create(), app = require('express')();");
  const route = "app.get('/other', show);";
  expect(
    await routesOf({ 'a.js': client, 'snippet.js': route, 'a.test.js': `import 'x';\n${route}` }),
  ).toEqual(['GET /real a.js:12']);
});

test('Koa, Fastify and NestJS', async () => {
  expect(
    await routesOf({
      'koa.js':
        "import Router from '@koa/router';\nconst r = new Router({ prefix: '/k' });\nr.get('one', '/:id', show);",
      'fastify.js': `import plugin from './plugin.js'; import Fastify from 'fastify'; const fastify = Fastify();
fastify.route({ method: ['GET', 'HEAD'], url: '/f', handler });
fastify.register(plugin, { prefix: '/p' });
fastify.register(async (scope) => {
  scope.get('/in', async (request, reply) => {});
}, { prefix: '/q' });`,
      'plugin.js': "export default async function (fastify) {\n  fastify.post('/x', handler);\n}",
      'cats.ts':
        "import { Controller, Get, Post } from '@nestjs/common'; @Controller('cats')\nexport class Cats {\n  @Get(':id')\n  one() {}\n  @Post()\n  add() {}\n}",
    }),
  ).toEqual([
    'POST /cats cats.ts:5',
    'GET /cats/:id cats.ts:3',
    'GET /f fastify.js:2',
    'HEAD /f fastify.js:2',
    'GET /k/:id koa.js:3',
    'POST /p/x plugin.js:2',
    'GET /q/in fastify.js:5',
  ]);
});

test('Next.js, only in a package that uses it', async () => {
  expect(
    await routesOf({
      'web/package.json': '{ "dependencies": { "next": "15" } }',
      'web/app/(shop)/cart/[id]/route.ts': '// export function PUT\nexport async function POST() {}',
      'web/app/page.tsx': 'export default function Home() {}',
      'web/pages/api/ping.ts': 'export default function ping(req, res) {}',
      'web/pages/_app.tsx': 'export default function App() {}',
      'pages/about.js': 'export default function About() {}',
    }),
  ).toEqual([
    'GET / web/app/page.tsx:1',
    'ANY /api/ping web/pages/api/ping.ts:1',
    'POST /cart/[id] web/app/(shop)/cart/[id]/route.ts:2',
  ]);
});

test('Flask and FastAPI', async () => {
  expect(
    await routesOf({
      'shop/__init__.py': `"""
@app.route('/docstring')
"""
from . import auth, blog, items
from flask import Flask
from fastapi import FastAPI
app = Flask(__name__)
api = FastAPI()
app.register_blueprint(auth.bp)
app.register_blueprint(blog.bp, url_prefix='/news')
api.include_router(items.router, prefix='/v1')
@mock.patch('os.getcwd')
def f(): requests.get('/client', timeout=1)
`,
      'shop/auth.py':
        "from flask import Blueprint; bp = Blueprint('auth', __name__, url_prefix='/auth')\n@bp.route('/login', methods=('GET', 'POST'))\ndef f(): pass",
      'shop/blog.py':
        "from flask import Blueprint; bp = Blueprint('blog', __name__, url_prefix='/blog')\n@bp.route('/<int:id>')\ndef f(): pass",
      'shop/items.py':
        'from fastapi import APIRouter; router = APIRouter(prefix="/items")\n@router.delete("/{id}")\ndef f(): pass',
    }),
  ).toEqual([
    'GET /auth/login shop/auth.py:2',
    'POST /auth/login shop/auth.py:2',
    'GET /news/<int:id> shop/blog.py:2',
    'DELETE /v1/items/{id} shop/items.py:2',
  ]);
});

test('Django, with includes, even ones that loop', async () => {
  expect(
    await routesOf({
      'site/urls.py':
        "from django.urls import path, include; urlpatterns = [\n  path('polls/', include('polls.urls')),\n  path('a/', include([path('b/', b)])),\n]",
      'polls/urls.py': "from django.urls import re_path; urlpatterns = [re_path(r'^vote/$', views.vote)]",
      'loop/urls.py':
        "from django.urls import path, include; urlpatterns = [path('x/', include('loop.urls')), path('y/', y)]",
    }),
  ).toEqual([
    'ANY /a/b/ site/urls.py:3',
    'ANY /polls/vote/ polls/urls.py:1',
    expect.stringMatching(/\/y\/ loop/),
  ]);
});

test('Spring, JAX-RS and Servlets, but not their clients', async () => {
  expect(
    await routesOf({
      'Users.java': `import org.springframework.web.bind.annotation.*; @RestController @RequestMapping("/users")
public class Users {
  @GetMapping
  List all() {}
  @RequestMapping(value = {"/{id}"}, method = RequestMethod.PUT, produces = "text/plain")
  public void put(@PathVariable("id") int id) {}
}`,
      'Books.java':
        'import jakarta.ws.rs.*; @Path("books")\nclass Books {\n  @GET\n  @Path("{id}")\n  Book one() {}\n}',
      'Hello.java':
        'import jakarta.servlet.annotation.*; import jakarta.servlet.http.*; @WebServlet(name = "h", urlPatterns = "/hello")\nclass Hello extends HttpServlet { public void doPost() {} }',
      'Remote.java':
        'import org.springframework.web.bind.annotation.*; @FeignClient("r")\ninterface Remote { @GetMapping("/remote") String get(); }',
    }),
  ).toEqual([
    'GET /books/{id} Books.java:3',
    'POST /hello Hello.java:2',
    'GET /users Users.java:3',
    'PUT /users/{id} Users.java:5',
  ]);
});

test('net/http, and groups in Gin and Echo', async () => {
  const go = `package main; import ("net/http"; "github.com/gin-gonic/gin"; "github.com/labstack/echo/v4")
func main() { mux := http.NewServeMux(); r := gin.Default()
	mux.HandleFunc("POST /items/{id}", add)
	http.Handle("/static/", files)
	v1 := r.Group("/v1")
	admin := v1.Group("/admin", auth)
	admin.GET("/users", list)
	client.Post("/remote", "text/plain", body)
}
func other(admin *echo.Echo) {
	admin.Any("/plain", show)
}
`;
  expect(await routesOf({ 'main.go': go })).toEqual([
    'POST /items/{id} main.go:3',
    'ANY /plain main.go:11',
    'ANY /static/ main.go:4',
    'GET /v1/admin/users main.go:7',
  ]);
});
