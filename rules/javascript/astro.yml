library: Astro and TanStack Start
packages: [astro, "astro:actions", "astro:middleware", "@tanstack/react-start"]

names:
  WebEvent: astro.APIContext

sources:
  - read: tanstack.Given.data

sinks:
  - weakness: open-redirect
    call: <WebEvent>.redirect
    operand: 0
    shallow: true
    remedy: Redirect only to an address whose `new URL(address, url).origin` is `url.origin`.

models:
  - call: astro:actions.defineAction
    callback: [input, web.Event]
    validatedBy: { ".": 0.input }
  - call: astro:middleware.defineMiddleware
    callback: [web.Event]
  - call: "@tanstack/*.createServerFn()*.{validator,inputValidator}"
    schema: { allOf: 0, at: [data] }
  - call: "@tanstack/*.createServerFn()*.handler"
    callback: [tanstack.Given]
    validatedBy: {}

routing:
  name: Astro
  mentions: []
  handler: { parameters: [web.Event] }
  files:
    - manifest: package.json
      declares: '/"astro"\s*:/'
      folder: src/pages
      file: "*.{js,ts}"
      index: index
      exceptSteps: "/^_/"
      exports: "{GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS,ALL}"
    - manifest: package.json
      declares: '/"astro"\s*:/'
      folder: src/actions
      file: "index.{js,ts}"
      index: index
      exceptSteps: "/^_/"
      exports: server
      prefix: /_actions
      members: /
      handler: 0.handler
      method: POST
      kind: action
      calling: { parameters: [input, web.Event] }
    - manifest: package.json
      declares: '/"astro"\s*:/'
      folder: src
      file: "middleware.{js,ts}"
      exports: onRequest
      intercepts: true
      calling: { parameters: [web.Event, next] }
    - manifest: package.json
      declares: '/"astro"\s*:/'
      folder: src/middleware
      file: "index.{js,ts}"
      exports: onRequest
      intercepts: true
      calling: { parameters: [web.Event, next] }

examples:
  src/pages/go.ts: |
    export const GET = ({ url, redirect }) => redirect(url.searchParams.get('to')); // ! open-redirect
  src/actions/index.ts: |
    import { defineAction } from 'astro:actions';
    import { z } from 'astro:schema';
    export const run = defineAction({
      input: z.object({ id: z.number(), code: z.string() }),
      handler: ({ id, code }) => {
        eval(id); // ok
        eval(code); // ! code-injection
      },
    });
  src/server.ts: |
    import { createServerFn } from '@tanstack/react-start';
    export const run = createServerFn().handler(({ data }) => eval(data.code)); // ! code-injection
  shop/package.json: |
    { "dependencies": { "astro": "5" } }
  shop/src/middleware.ts: |
    import { defineMiddleware } from 'astro:middleware';
    export const onRequest = defineMiddleware(({ url, locals, redirect }, next) =>
      url.pathname.startsWith('/mine') && !locals.user ? redirect('/login') : next());
  shop/src/pages/mine/[id].json.ts: |
    export const GET = () => Response.json({}); // route GET /mine/[id].json authenticated
  shop/src/actions/index.ts: |
    import { ActionError, defineAction } from 'astro:actions';
    const lend = defineAction({
      handler(input, { locals }) { // route POST /_actions/books.lend authenticated
        if (!locals.user) throw new ActionError({ code: 'UNAUTHORIZED' });
      },
    });
    export const server = { books: { lend } };
