import { describe, it } from 'vitest';
import { expectFlows } from '../../../../support/flows';

describe('JavaScript frameworks', () => {
  it('knows Express', async () => {
    await expectFlows({
      'a.js': `
        const express = require('express');
        const router = express.Router();
        router.route('/a').get((incoming, outgoing) => {
          outgoing.status(404).send(\`<p>\${incoming.params.id}</p>\`); // ! xss
        });
        express().post('/b', (req, res) => {
          res.send(req.get('referer')); // ! xss
          res.json({ name: req.body.name });
          res.send({ name: req.body.name });
          res.send(req.body);
          res.render('page', { name: req.body.name });
          res.send(req.user.name + req.method);
          res.redirect(302, req.query.next); // ! open-redirect
          res.redirect('/items/' + req.query.id);
          res.redirect('https://' + req.headers.host + req.url);
        });
        router.get('/c', (req, res) => res.type('text').send(req.query.a));
        router.get('/d', (req, res) => {
          res.set('Content-Type', 'application/json');
          res.send(req.query.a);
        });
        router.get('/e', (req, res) => {
          res.set('X-Trace', req.query.id);
          res.send(req.query.a); // ! xss
        });
        router.use((error, req, res, next) => res.send(req.query.a)); // ! xss
      `,
    });
  });

  it('takes no parameter for a request on its name alone', async () => {
    await expectFlows({
      'a.js': `
        const cp = require('child_process');
        exports.build = (req) => cp.exec('make ' + req.path + req.url);
        exports.helper = (req) => cp.exec('make ' + req.query.target); // ! command-injection
        exports.handler = (req, res) => cp.exec('make ' + req.path); // ! command-injection
      `,
    });
  });

  it('knows Koa', async () => {
    await expectFlows({
      'a.js': `
        import Router from '@koa/router';
        new Router().get('/a', async (context) => {
          context.body = \`<p>\${context.query.name}</p>\`; // ! xss
          context.body = { name: context.params.name };
          context.body = context.request.body;
          context.redirect(context.request.body.next); // ! open-redirect
          eval(context.state.code);
        });
        export const show = async (ctx) => eval(ctx.request.query.a); // ! code-injection
      `,
    });
  });

  it('knows Fastify', async () => {
    await expectFlows({
      'a.js': `
        import Fastify from 'fastify';
        const app = Fastify();
        app.get('/a', (req, res) => res.send(req.query.name));
        app.get('/b', (request, reply) => reply.type('text/html').send(request.query.name)); // ! xss
        app.route({ url: '/c', handler: async (incoming) => eval(incoming.body.code) }); // ! code-injection
        export const leave = (request, reply) => reply.redirect(request.query.next); // ! open-redirect
      `,
    });
  });

  it('knows NestJS', async () => {
    await expectFlows({
      'a.ts': `
        import { Body, Controller, Get, Param, ParseIntPipe, Post, Query, Res } from '@nestjs/common';
        import { Users } from './users';
        @Controller('users')
        export class UsersController {
          constructor(private readonly users: Users) {}
          @Get(':id')
          one(@Param('id', ParseIntPipe) id: number) { return this.users.byId(id); }
          @Get()
          named(@Query('name') name: string) { return this.users.byName(name); }
          @Get('hello')
          hello(@Query('name') name: string) { return \`<p>\${name}</p>\`; } // ! xss
          @Post('echo')
          echo(@Body() body: object) { return body; }
          @Post()
          leave(@Body() body, @Res() outgoing) { outgoing.redirect(body.next); } // ! open-redirect
          helper(name: string) { eval(name); }
        }
      `,
      'users.ts': `
        import { DataSource } from 'typeorm';
        export class Users {
          constructor(private source: DataSource) {}
          byId(id: number) { return this.source.query(\`SELECT * FROM users WHERE id = \${id}\`); }
          byName(name: string) { return this.source.query(\`SELECT * FROM users WHERE name = '\${name}'\`); } // ! sql-injection
        }
      `,
    });
  });

  it('knows Next.js', async () => {
    await expectFlows({
      'pages/api/a.ts': `
        import type { NextApiRequest, NextApiResponse } from 'next';
        export default function (incoming: NextApiRequest, outgoing: NextApiResponse) {
          outgoing.status(200).json(incoming.query);
          outgoing.send(incoming.query.a); // ! xss
        }
      `,
      'pages/b.js': `
        export const getServerSideProps = async ({ query }) => fetch(query.url); // ! ssrf
      `,
      'app/c/route.ts': `
        import { NextResponse } from 'next/server';
        export async function POST(request: Request, { params }) {
          const { code } = await request.json();
          eval(code); // ! code-injection
          eval((await params).id); // ! code-injection
          NextResponse.json({ code });
          new Response(code);
          new Response(code, { headers: { 'content-type': 'text/html' } }); // ! xss
          NextResponse.redirect(new URL('/login', request.url));
          return NextResponse.redirect(new URL(request.url).searchParams.get('next')); // ! open-redirect
        }
      `,
      'app/d/page.tsx': `
        export default function Page({ searchParams }) {
          return <p dangerouslySetInnerHTML={{ __html: searchParams.a }}>{searchParams.b}</p>; // ! xss
        }
      `,
    });
  });

  it('knows node:http', async () => {
    await expectFlows({
      'a.js': `
        import { createServer } from 'node:http';
        import url from 'node:url';
        createServer((incoming, outgoing) => {
          const { query } = url.parse(incoming.url, true);
          outgoing.writeHead(302, { Location: query.next }); // ! open-redirect
          outgoing.end(JSON.stringify(query));
          outgoing.end(query.name); // ! xss
        });
        createServer((req, res) => {
          res.writeHead(200, { 'Content-Type': 'text/plain' });
          res.end(req.url);
          let body = '';
          req.on('data', (chunk) => { body += chunk; });
          req.on('end', () => eval(body)); // ! code-injection
        });
        createServer(async (req, res) => {
          for await (const chunk of req) eval(String(chunk)); // ! code-injection
        });
      `,
    });
  });

  it('knows the browser', async () => {
    await expectFlows({
      'a.js': `
        const name = new URLSearchParams(window.location.search).get('name');
        const box = document.getElementById('box');
        box.innerHTML = name; // ! xss
        box.textContent = name;
        box.innerHTML = DOMPurify.sanitize(name);
        box.insertAdjacentHTML('beforeend', location.hash); // ! xss
        $('#box').html(document.referrer); // ! xss
        $('#box').text(name);
        fetch(decodeURIComponent(location.hash.slice(1)));
        location.assign(location.pathname + '?done');
        window.addEventListener('message', (event) => eval(event.data)); // ! code-injection
        window.addEventListener('click', (event) => eval(event.data));
        location.href = name; // ! open-redirect
      `,
    });
  });

  it('knows React and Angular', async () => {
    await expectFlows({
      'a.jsx': `
        import { useSearchParams } from 'react-router-dom';
        const Raw = ({ html }) => <div dangerouslySetInnerHTML={{ __html: html }} />; // ! xss
        const Fixed = ({ html }) => <div dangerouslySetInnerHTML={{ __html: html }} />;
        export function Search() {
          const [params] = useSearchParams();
          return <><Raw html={params.get('q')} /><Fixed html="<b>a</b>" title={params.get('q')} />{params.get('q')}</>;
        }
      `,
      'c.ts': `
        import { inject } from '@angular/core';
        import { ActivatedRoute } from '@angular/router';
        export class Track {
          private route = inject(ActivatedRoute);
          show(box) { box.innerHTML = this.route.snapshot.paramMap.get('id'); } // ! xss
        }
      `,
      'b.ts': `
        import { ActivatedRoute } from '@angular/router';
        export class Search {
          constructor(private route: ActivatedRoute, private sanitizer) {}
          show() {
            this.sanitizer.bypassSecurityTrustHtml(this.route.snapshot.queryParams.q); // ! xss
            this.sanitizer.bypassSecurityTrustHtml('<b>a</b>');
            this.route.queryParams.subscribe(({ q }) => this.sanitizer.bypassSecurityTrustHtml(q)); // ! xss
          }
        }
      `,
    });
  });
});
