import { describe, expect, test } from 'vitest';
import { expectFlows, flowsIn, testScanner } from '../../../support/flows';

const GO_MODULE = { 'go.mod': 'module example.com/shop\n' };

describe('globals and shared fields', () => {
  test('a variable and a table of a module', () =>
    expectFlows({
      'state.js': `let last = '';
        let fixed = 'a';
        const jobs = new Map();
        export function remember(text) { last = text; jobs.set('next', text); }
        export function replay() {
          eval(last); // ! code-injection
          eval(jobs.get('next')); // ! code-injection
          eval(fixed);
        }`,
      'routes.js': `import { remember } from './state';
        export const save = (req, res) => remember(req.query.code);`,
    }));

  test('an object in a shared list or map keeps its fields apart', () =>
    expectFlows({
      'store.js': `export const jobs = [];
        export const byName = {};
        export const wholes = [];
        const done = [];
        export function finish() { done.push(jobs.pop()); }
        export function run(name) {
          for (const job of jobs) {
            eval(job.note); // ! code-injection
            eval(job.script);
          }
          eval(jobs.find((job) => job.id === name).script);
          eval(jobs[0].note); // ! code-injection
          eval(Object.values(jobs[name]).join()); // ! code-injection
          eval(byName.daily.note); // ! code-injection
          eval(byName.daily.script);
          eval(byName.daily.title);
          eval(byName[name].title); // ! code-injection
          eval(format(byName.daily)); // ! code-injection
          eval(done[0].note); // ! code-injection
          eval(done[0].script);
          for (const whole of wholes) {
            eval(whole.script); // ! code-injection
          }
        }`,
      'routes.js': `import { byName, jobs, wholes } from './store';
        export const add = (req, res) => {
          jobs.push({ script: 'tidy()', note: req.query.note });
          byName[pick()] = { script: 'tidy()', note: req.query.note };
          byName.weekly = { title: req.query.title };
          wholes.push(req.body);
        };`,
      'Job.java': `public class Job {
          public static java.util.List<Job> all = new java.util.ArrayList<>();
          private String note;
          private String script;
          public String getNote() { return note; }
          public String getScript() { return script; }
          public void setNote(String note) { this.note = note; }
        }`,
      'Add.java': `import javax.servlet.http.*;
        public class Add extends HttpServlet {
          public void doPost(HttpServletRequest request, HttpServletResponse response) {
            Job job = new Job();
            job.setNote(request.getParameter("note"));
            Job.all.add(job);
          }
        }`,
      'Run.java': `public class Run {
          void run() throws Exception {
            for (Job job : Job.all) {
              Runtime.getRuntime().exec(job.getNote()); // ! command-injection
              Runtime.getRuntime().exec(job.getScript());
            }
          }
        }`,
    }));

  test('a Python module that another one assigns to', () =>
    expectFlows({
      'state.py': `command = ''\nother = ''`,
      'views.py': `from flask import request
import state
def save():
    state.command = request.args['c']`,
      'worker.py': `import os
import state
def run():
    os.system(state.command)  # ! command-injection
    os.system(state.other)`,
    }));

  test('a static field', () =>
    expectFlows({
      'State.java': 'public class State { public static String command; public static String other; }',
      'Save.java': `import javax.servlet.http.*;
        public class Save extends HttpServlet {
          protected void doGet(HttpServletRequest request, HttpServletResponse response) {
            State.command = request.getParameter("c");
          }
        }`,
      'Worker.java': `public class Worker {
          void run() throws Exception {
            Runtime.getRuntime().exec(State.command); // ! command-injection
            Runtime.getRuntime().exec(State.other);
          }
        }`,
    }));
});

describe('middleware and sessions', () => {
  test('Express', () =>
    expectFlows({
      'middleware.js': `module.exports = (req, res, next) => {
          req.tenant = req.query.tenant;
          req.page = Number(req.query.page);
          res.locals.theme = req.query.theme;
          req.session.name = req.body.name; // ! trust-boundary
          next();
        };`,
      'routes.js': `exports.show = (req, res) => {
          eval(req.tenant); // ! code-injection
          eval(res.locals.theme); // ! code-injection
          eval(req.session.name); // ! code-injection
          eval(req.page + req.theme + res.locals.tenant + req.session.role);
        };`,
    }));

  test('Koa', () =>
    expectFlows({
      'middleware.js': `export const tenant = async (ctx, next) => { ctx.state.tenant = ctx.query.tenant; };`,
      'routes.js': `export const show = async (ctx) => {
          eval(ctx.state.tenant); // ! code-injection
          eval(ctx.state.user + ctx.session.tenant);
        };`,
    }));

  test('Hono', () =>
    expectFlows({
      'middleware.ts': `import { createMiddleware } from 'hono/factory';
        export const tenant = createMiddleware(async (c, next) => {
          c.set('tenant', c.req.header('x-tenant'));
          c.set('region', 'eu');
        });`,
      'routes.ts': `import { Hono } from 'hono';
        new Hono().get('/', (c) => {
          eval(c.get('tenant')); // ! code-injection
          eval(c.get('region'));
        });`,
    }));

  test('Flask', () =>
    expectFlows({
      'hooks.py': `from flask import g, request, session
def before():
    g.tenant = request.args['t']
    session['name'] = request.form['n']  # ! trust-boundary`,
      'views.py': `import os
from flask import g, session
def show():
    os.system(g.tenant)  # ! command-injection
    os.system(session['name'])  # ! command-injection
    os.system(session.get('name'))  # ! command-injection
    os.system(g.name + session['tenant'] + session.get('role'))`,
    }));

  test('Django', () =>
    expectFlows({
      'middleware.py': `class Tenants:
    def __call__(self, request):
        request.tenant = request.GET['t']
        request.session['name'] = request.POST['n']  # ! trust-boundary
        return self.get_response(request)`,
      'views.py': `import os
def show(request):
    os.system(request.tenant)  # ! command-injection
    os.system(request.session['name'])  # ! command-injection
    os.system(request.region + request.session['role'])`,
    }));

  test('FastAPI', () =>
    expectFlows({
      'middleware.py': `from fastapi import FastAPI, Request
app = FastAPI()
@app.middleware('http')
async def tenants(request: Request, call_next):
    request.state.tenant = request.headers['x-tenant']
    request.state.region = 'eu'
    return await call_next(request)`,
      'views.py': `import os
from fastapi import APIRouter, Request
router = APIRouter()
@router.get('/')
def show(incoming: Request):
    os.system(incoming.state.tenant)  # ! command-injection
    os.system(incoming.state.region)`,
    }));

  test('servlets', () =>
    expectFlows({
      'Keys.java': 'public class Keys { public static final String TENANT = "shop.tenant"; }',
      'Tenants.java': `import javax.servlet.*;
        import javax.servlet.http.*;
        public class Tenants implements Filter {
          public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain) {
            request.setAttribute(Keys.TENANT, request.getParameter("t"));
            request.setAttribute("region", "eu");
          }
          void login(HttpServletRequest request) {
            request.getSession().setAttribute("name", request.getParameter("n")); // ! trust-boundary
          }
        }`,
      'Show.java': `import javax.servlet.http.*;
        public class Show {
          void show(HttpServletRequest request) throws Exception {
            Runtime.getRuntime().exec((String) request.getAttribute(Keys.TENANT)); // ! command-injection
            Runtime.getRuntime().exec((String) request.getAttribute("region"));
            Runtime.getRuntime().exec((String) request.getAttribute("name"));
          }
          void greet(HttpSession session) throws Exception {
            Runtime.getRuntime().exec((String) session.getAttribute("name")); // ! command-injection
          }
        }`,
    }));

  test('values of a Go context, under a constant or a type', () =>
    expectFlows({
      ...GO_MODULE,
      'auth/auth.go': `package auth
        import ("context"; "net/http")
        type key int
        const (
          tenantKey key = iota
          regionKey
        )
        type nameKey struct{}
        func Tenants(next http.Handler) http.Handler {
          return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
            ctx := context.WithValue(r.Context(), tenantKey, r.Header.Get("X-Tenant"))
            ctx = context.WithValue(ctx, regionKey, "eu")
            ctx = context.WithValue(ctx, nameKey{}, r.FormValue("name"))
            next.ServeHTTP(w, r.WithContext(ctx))
          })
        }
        func Tenant(ctx context.Context) string { return ctx.Value(tenantKey).(string) }
        func Region(ctx context.Context) string { return ctx.Value(regionKey).(string) }
        func Name(ctx context.Context) string { return ctx.Value(nameKey{}).(string) }`,
      'files/files.go': `package files
        import ("context"; "os"; "example.com/shop/auth")
        func Open(ctx context.Context) {
          os.Open(auth.Tenant(ctx)) // ! path-traversal
          os.Open(auth.Name(ctx)) // ! path-traversal
          os.Open(auth.Region(ctx))
        }`,
    }));

  test.each([
    ['Gin', 'github.com/gin-gonic/gin', '*gin.Context', 'Query', 'GetString("%")'],
    ['Echo', 'github.com/labstack/echo/v4', 'echo.Context', 'QueryParam', 'Get("%").(string)'],
  ])('%s', (_, path, type, query, get) =>
    expectFlows({
      ...GO_MODULE,
      'middleware.go': `package main
        import "${path}"
        func tenants(c ${type}) {
          c.Set("tenant", c.${query}("t"))
          c.Set("region", "eu")
        }`,
      'routes.go': `package main
        import ("os"; "${path}")
        func show(c ${type}) {
          os.Open(c.${get.replace('%', 'tenant')}) // ! path-traversal
          os.Open(c.${get.replace('%', 'region')})
        }`,
    }),
  );

  test('sessions of Gorilla, SCS and Gin', () =>
    expectFlows({
      ...GO_MODULE,
      'login.go': `package main
        import (
          "net/http"
          "github.com/alexedwards/scs/v2"
          "github.com/gorilla/sessions"
        )
        var store = sessions.NewCookieStore(nil)
        var manager = scs.New()
        func login(w http.ResponseWriter, r *http.Request) {
          session, _ := store.Get(r, "s")
          session.Values["name"] = r.FormValue("n") // ! trust-boundary
          manager.Put(r.Context(), "city", r.FormValue("c")) // ! trust-boundary
        }`,
      'show.go': `package main
        import ("net/http"; "os")
        func show(w http.ResponseWriter, r *http.Request) {
          session, _ := store.Get(r, "s")
          os.Open(session.Values["name"].(string)) // ! path-traversal
          os.Open(session.Values["role"].(string))
          os.Open(manager.GetString(r.Context(), "city")) // ! path-traversal
          os.Open(manager.GetString(r.Context(), "role"))
        }`,
      'admin/admin.go': `package admin
        import ("os"; "github.com/gin-contrib/sessions"; "github.com/gin-gonic/gin")
        func save(c *gin.Context) {
          sessions.Default(c).Set("folder", c.Query("f")) // ! trust-boundary
        }
        func load(c *gin.Context) {
          os.Open(sessions.Default(c).Get("folder").(string)) // ! path-traversal
          os.Open(sessions.Default(c).Get("role").(string))
        }`,
    }));
});

describe('events', () => {
  test('an emitter keeps its events, their arguments and their fields apart', () =>
    expectFlows({
      'bus.js': `const { EventEmitter } = require('node:events');
        exports.bus = new EventEmitter();
        exports.other = new EventEmitter();
        exports.EVENTS = { PAID: 'order:paid' };`,
      'routes.js': `const { bus, EVENTS } = require('./bus');
        exports.order = (req, res) => {
          bus.emit('placed', { note: req.body.note, state: 'new' }, 'web');
          bus.emit(EVENTS.PAID, req.body.reference);
        };`,
      'listeners.js': `const { bus, other } = require('./bus');
        bus.on('placed', (order, origin) => {
          eval(order.note); // ! code-injection
          eval(order.state + origin);
        });
        bus.on('shipped', (order) => eval(order.note));
        other.on('placed', (order) => eval(order.note));`,
      'payments.js': `const { bus, EVENTS } = require('./bus');
        function record(reference) {
          eval(reference); // ! code-injection
        }
        exports.start = () => bus.once(EVENTS.PAID, record);`,
    }));

  test('a class that extends the emitter', () =>
    expectFlows({
      'queue.js': `import EventEmitter from 'events';
        export class Queue extends EventEmitter {
          add(job) { this.emit('job', job); }
        }
        export const queue = new Queue();`,
      'routes.js': `import { queue } from './queue';
        export const add = (req, res) => queue.add(req.query.job);`,
      'worker.js': `import { queue } from './queue';
        queue.on('job', (job) => eval(job)); // ! code-injection
        queue.on('idle', (job) => eval(job));`,
    }));

  test('NestJS', () =>
    expectFlows({
      'orders.ts': `import { Body, Controller, Post } from '@nestjs/common';
        import { EventEmitter2 } from '@nestjs/event-emitter';
        @Controller()
        export class Orders {
          constructor(private events: EventEmitter2) {}
          @Post() add(@Body('note') note: string) { this.events.emit('order.placed', { note, state: 'new' }); }
        }`,
      'mailer.ts': `import { OnEvent } from '@nestjs/event-emitter';
        export class Mailer {
          @OnEvent('order.placed') placed(order) {
            eval(order.note); // ! code-injection
            eval(order.state);
          }
          @OnEvent('order.shipped') shipped(order) { eval(order.note); }
        }`,
    }));

  test('Spring, by the class of the event', () =>
    expectFlows({
      'Placed.java': `public class Placed {
          private final String note;
          private final String state;
          public Placed(String note, String state) { this.note = note; this.state = state; }
          public String getNote() { return note; }
          public String getState() { return state; }
        }`,
      'Shipped.java': 'public record Shipped(String note) {}',
      'Orders.java': `import org.springframework.context.ApplicationEventPublisher;
        import org.springframework.web.bind.annotation.*;
        @RestController
        public class Orders {
          private ApplicationEventPublisher publisher;
          @PostMapping("/orders")
          public void add(@RequestParam String note) { publisher.publishEvent(new Placed(note, "new")); }
        }`,
      'Mailer.java': `import org.springframework.context.event.EventListener;
        public class Mailer {
          @EventListener
          public void placed(Placed event) throws Exception {
            Runtime.getRuntime().exec(event.getNote()); // ! command-injection
            Runtime.getRuntime().exec(event.getState());
          }
          @EventListener
          public void shipped(Shipped event) throws Exception { Runtime.getRuntime().exec(event.note()); }
        }`,
    }));

  test('Django signals, by keyword', () =>
    expectFlows({
      'shop/signals.py': `import django.dispatch
placed = django.dispatch.Signal()
shipped = django.dispatch.Signal()`,
      'shop/views.py': `from .signals import placed
def order(request):
    placed.send(sender=None, note=request.POST['note'], state='new')`,
      'shop/receivers.py': `import os
from django.dispatch import receiver
from .signals import placed, shipped
@receiver(placed)
def mail(sender, note, state, **kwargs):
    os.system(note)  # ! command-injection
    os.system(state)
@receiver(placed)
def log(sender, **kwargs):
    os.system(kwargs['note'])  # ! command-injection
    os.system(kwargs['state'])
@receiver(shipped)
def track(sender, note, **kwargs):
    os.system(note)`,
    }));
});

describe('tables', () => {
  const MONGOOSE = {
    'user.js': `module.exports = require('mongoose').model('User', {});`,
    'post.js': `module.exports = require('mongoose').model('Post', {});`,
  };

  test('Mongoose', () =>
    expectFlows({
      ...MONGOOSE,
      'write.js': `const User = require('./user');
        exports.add = (req, res) => User.create({ name: req.body.name, role: 'guest', age: Number(req.body.age) });
        exports.make = (req, res) => new User({ city: req.body.city }).save();
        exports.move = (req, res) => User.updateOne({}, { $set: { street: req.body.street } });
        exports.edit = async (req, res) => {
          const user = await User.findById(1);
          user.bio = req.body.bio;
          await user.save();
        };`,
      'read.js': `const User = require('./user');
        const Post = require('./post');
        exports.show = async (req, res) => {
          const user = await User.findOne({}).lean();
          res.send('<b>' + user.name); // ! xss
          res.send('<b>' + user.city); // ! xss
          res.send('<b>' + user.street); // ! xss
          res.send('<b>' + user.bio); // ! xss
          res.send('<b>' + user.role + user.age + user._id + (await Post.findOne({})).name);
          res.send(user);
          for (const other of await User.find().sort('name').limit(5)) {
            eval(other.name); // ! code-injection
            eval(other.role);
          }
        };`,
    }));

  test('a row is followed out of one function and into another', () =>
    expectFlows({
      ...MONGOOSE,
      'users.js': `const User = require('./user');
        exports.addUser = (name) => User.create({ name, role: 'guest' });
        exports.loadUsers = () => User.find();`,
      'routes.js': `const { addUser } = require('./users');
        exports.add = (req, res) => addUser(req.body.name);`,
      'report.js': `const { loadUsers } = require('./users');
        function print(row) {
          eval(row.name); // ! code-injection
          eval(row.role);
        }
        exports.nightly = async () => (await loadUsers()).forEach(print);`,
    }));

  test('only input in a named field counts, for the weaknesses that it is still unsafe for', () =>
    expectFlows({
      ...MONGOOSE,
      'write.js': `const User = require('./user');
        const Post = require('./post');
        const escape = require('escape-html');
        exports.add = (req, res) => {
          Post.create(req.body);
          User.create({ home: req.body.home, name: escape(req.body.name), key: process.env.API_SECRET });
        };`,
      'read.js': `const User = require('./user');
        const Post = require('./post');
        exports.show = async (req, res) => {
          const user = await User.findOne({});
          eval(user.name); // ! code-injection
          res.send('<b>' + user.name + (await Post.findOne({})).id);
          eval(user.home.substring(2)); // ! code-injection
          eval(user.key + require('links').addressOf(user));
          User.findOne({ home: user.home });
          res.redirect(user.home);
        };`,
    }));

  test('a row in a shared map does not lend one column’s input to the others', () =>
    expectFlows({
      ...MONGOOSE,
      'users.js': `const User = require('./user');
        const signedIn = {};
        exports.add = (req, res) => User.create({ name: req.body.name });
        exports.login = async (req, res) => {
          const user = await User.findOne({});
          signedIn[req.query.token] = { user };
          eval(user.name); // ! code-injection
        };
        exports.show = (req, res) => eval(signedIn[req.query.token].user.id);`,
    }));

  test('the trace leads from the request through the write', async () => {
    const { flows } = await flowsIn({
      ...MONGOOSE,
      'write.js': `const User = require('./user');
        exports.add = (req, res) => {
          const name = req.body.name;
          User.create({ name });
        };`,
      'read.js': `const User = require('./user');
        exports.run = async () => eval((await User.findOne({})).name);`,
    });
    expect(
      flows.map(({ steps }) => steps.map(({ file, line, action }) => `${action} ${file}:${line}`)),
    ).toEqual([['source write.js:3', 'stored write.js:4']]);
  });

  test('Sequelize', () =>
    expectFlows({
      'models.ts': `import { Model, Sequelize } from 'sequelize';
        export const sequelize = new Sequelize('sqlite::memory:');
        export class User extends Model {}
        export const Post = sequelize.define('Post', {});`,
      'write.ts': `import { Post, User } from './models';
        export async function add(req, res) {
          await User.create({ name: req.body.name, role: 'guest' });
          await Post.update({ title: req.body.title }, { where: { slug: req.body.slug } });
          const found = await User.findByPk(1);
          await found.update({ bio: req.body.bio });
        }`,
      'read.ts': `import { Post, sequelize, User } from './models';
        export async function report() {
          const user = await User.findByPk(1);
          sequelize.query('SELECT ' + user.name); // ! sql-injection
          sequelize.query('SELECT ' + user.bio); // ! sql-injection
          const posts = await Post.findAll();
          sequelize.query('SELECT ' + posts[0].title); // ! sql-injection
          sequelize.query('SELECT ' + user.role + user.title + posts[0].slug);
        }`,
    }));

  test('Prisma', () =>
    expectFlows({
      'db.ts': `import { PrismaClient } from '@prisma/client';
        export const db = new PrismaClient();`,
      'write.ts': `import { db } from './db';
        export const add = (req, res) =>
          db.user.update({ where: { email: req.body.email }, data: { name: req.body.name, role: 'guest' } });`,
      'read.ts': `import { db } from './db';
        export async function report() {
          const users = await db.user.findMany();
          users.map((user) => db.$queryRawUnsafe('SELECT ' + user.name)); // ! sql-injection
          users.map((user) => db.$queryRawUnsafe('SELECT ' + user.role + user.email));
          db.$queryRawUnsafe('SELECT ' + (await db.post.findFirst()).name);
        }`,
    }));

  test('Django', () =>
    expectFlows({
      'shop/models.py': `from django.db import models
class Item(models.Model):
    name = models.CharField()
    state = models.CharField()
class Tag(models.Model):
    name = models.CharField()`,
      'shop/views.py': `from .models import Item
def add(request):
    Item.objects.create(name=request.POST['name'], state='new')
def make(request):
    Item(colour=request.POST['colour']).save()
def move(request):
    Item.objects.filter(code=request.POST['code']).update(shelf=request.POST['shelf'])
def edit(request):
    item = Item.objects.get(pk=1)
    item.note = request.POST['note']
    item.save()`,
      'shop/jobs.py': `import os
from django.shortcuts import get_object_or_404
from .models import Item, Tag
def label():
    for item in Item.objects.filter(state='new').order_by('name'):
        os.system(item.name)  # ! command-injection
        os.system(item.colour)  # ! command-injection
        os.system(item.state + item.code + Tag.objects.first().name)
    os.system(Item.objects.all().first().shelf)  # ! command-injection
    os.system(get_object_or_404(Item, pk=1).note)  # ! command-injection`,
    }));
});

describe('templates', () => {
  test('unescaped output of a handler’s variables, in the template that it renders', () =>
    expectFlows({
      'routes.js': `const escape = require('escape-html');
        exports.theme = (req, res, next) => { res.locals.theme = req.query.theme; next(); };
        exports.search = (req, res) => res.render('shop/index', {
          term: req.query.q,
          safe: escape(req.query.q),
          page: { title: 'Search', note: req.query.note },
          hits: [{ name: req.query.name, icon: '<i></i>' }],
        });`,
      'views/shop/index.ejs': `<h1><%= term %></h1> <%# <%- term %> <%%- term %>
        <p><%- term -%></p> // ! xss
        <p><%- locals.term; %></p> // ! xss
        <p><%- theme %></p> // ! xss
        <%- safe %> <%- page.title %> <%- footer %> <%- Number(term) %>
        <% if (page) { // a note %><%- page.note %><% } else { %>None<% } %> // ! xss
        <%_ hits.forEach((hit) => { _%>
          <%- hit.name %> // ! xss
          <%- hit.icon %>
        <% }) %>
        <% const label = '<b>' + term %>
        <%- label %> // ! xss
        <script>const state = <%- JSON.stringify(page) %></script> // ! xss
        <%- include('row', { text: term, kind: 'a' }) %>`,
      'views/row.ejs': `<%- text %> // ! xss
        <%- kind %>`,
      'views/index.ejs': '<%- term %>',
    }));

  test('a finding covers its tag, between others', async () => {
    const { flows } = await flowsIn({
      'routes.js': `exports.show = (req, res) => res.render('page', { a: req.query.a });`,
      'views/page.ejs': '<%- 1 %><%- a %>, <%= a %>',
    });
    expect(flows).toMatchObject([{ file: 'views/page.ejs', line: 1, column: 9, endColumn: 17 }]);
  });

  test('solvers that share the files follow an edit of what is written', async () => {
    const { scan } = testScanner({ solvers: 3 });
    const linesWith = async (fields: string) => {
      const { flows } = await scan({
        'post.js': `module.exports = require('mongoose').model('Post', {});`,
        'write/add.js': `const Post = require('../post');
          exports.add = (req, res) => Post.create({ ${fields} });`,
        'read/list.js': `const Post = require('../post');
          exports.list = async (req, res) => res.render('post', { post: await Post.findOne({}) });`,
        'views/post.ejs': '<%- post.title %>\n<%- post.text %>',
      });
      return flows.map(({ line }) => line);
    };
    expect(await linesWith('title: req.body.a')).toEqual([1]);
    expect(await linesWith('text: req.body.a')).toEqual([2]);
    expect(await linesWith('text: Number(req.body.a)')).toEqual([]);
  });

  test('stored input, from the form through the table to the page', () =>
    expectFlows({
      'post.js': `module.exports = require('mongoose').model('Post', {});`,
      'write.js': `const Post = require('./post');
        exports.add = (req, res) => Post.create({ text: req.body.text, badge: '<i></i>' });`,
      'read.js': `const Post = require('./post');
        exports.list = async (req, res) => res.render('posts.ejs', { posts: await Post.find() });`,
      'views/posts.ejs': `<% for (const post of posts) { %>
          <%- post.text %> // ! xss
          <%- post.badge %> <%= post.text %>
        <% } %>`,
    }));
});
