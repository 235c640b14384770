library: Fastify
packages: [fastify, "@fastify/cors", fastify-cors]

names:
  Request: fastify.FastifyRequest
  Reply: fastify.FastifyReply{,.*()}
  SetsHeader: <Reply>.{set,header,setHeader}
  SetsHeaders: <Reply>.{set,headers,writeHead}
  SetsType: <Reply>.{type,contentType}
  SetsCookie: <Reply>.{cookie,setCookie}

remedies:
  xss: Escape the value for HTML, or leave the reply's type as text or JSON.
  open-redirect: Pass `reply.redirect` only a path of your own, or give the parameter an `enum` in the route's schema.

parameters:
  - name: /^reply$/
    previous: <RequestParameter>
    gives: fastify.FastifyReply

sinks:
  - weakness: xss
    call: <Reply>.send
    when: [{ on: this, labelled: html }]
    operand: 0
    shallow: true
  # The status comes before the address or after it, depending on the version.
  - weakness: open-redirect
    call: <Reply>.{redirect,location}
    operand: 0|1
  - weakness: path-traversal
    call: <Reply>.sendFile
    operand: 1
    shallow: true
  - weakness: secret-in-response
    call: <Reply>.{send,json,jsonp,write,end}
    operand: 0

misuses:
  - rule: literal-key
    call: "*.register"
    when:
      - { on: 0, named: "@fastify/{jwt,cookie,session}*" }
      - { on: 1.secret, matches: <Literal> }
  - rule: cors-credentials
    call: "*.register"
    when:
      - { on: 0, named: "{@fastify/cors,fastify-cors}*" }
      - { on: 1.origin, is: true }
      - { on: 1.credentials, is: true }

models:
  - call: "{fastify{,.fastify}(),fastify.FastifyInstance,?fastify}{,.withTypeProvider()}.{<Verb>,route,addHook}"
    callback: [fastify.FastifyRequest, fastify.FastifyReply]
    validatedBy:
      body: 0.schema.body|1.schema.body
      query: 0.schema.querystring|1.schema.querystring|0.schema.query|1.schema.query
      params: 0.schema.params|1.schema.params

routing:
  mentions: [fastify, fastify-plugin, "@fastify/autoload"]
  unreadGuards: [autoHooks]
  handler: { parameters: [fastify.FastifyRequest, fastify.FastifyReply] }
  # A hook either calls its third parameter, or just ends without a reply.
  middleware: { parameters: [fastify.FastifyRequest, fastify.FastifyReply, next], continues: by-return }
  routers:
    - name: fastify.App
      call: fastify{,.fastify,.Fastify}
      type: [fastify.FastifyInstance, "?fastify"]
      root: true
  routes:
    - call: fastify.App.<Verb>
      when: [{ on: 2|1.handler }]
      path: 0
      guards: 1.onRequest|1.preParsing|1.preValidation|1.preHandler
      handlers: 2|1.handler
    - { call: fastify.App.<Verb>, path: 0, handlers: 1 }
    - call: fastify.App.route
      methods: 0.method
      path: 0.url|0.path
      guards: 0.onRequest|0.preParsing|0.preValidation|0.preHandler
      handlers: 0.handler
  uses:
    - call: fastify.App.addHook
      when: [{ on: 0, matches: /^(onRequest|preParsing|preValidation|preHandler)$/ }]
      guards: 1
    - call: fastify.App.register
      when: [{ on: 0, named: "{@fastify/,fastify-}bearer-auth" }, { on: 1.addHook, is: false, not: true }]
      guards: 0
  groups:
    - call: fastify.App.register
      when: [{ on: 0, named: "{@fastify/,fastify-}autoload*" }]
      loads: 1.dir
      path: 1.options.prefix
    # Such a plugin has no scope of its own, and so no prefix.
    - { call: fastify.App.register, when: [{ on: 0, named: fastify-plugin* }], callback: "0.0", amends: true }
    - { call: fastify.App.register, path: 1.prefix, callback: 0, chains: true }
    - { call: fastify.App.after, callback: 0, amends: true }
    - {
        call: "fastify.App.{withTypeProvider,addHook,decorateRequest,setErrorHandler,setNotFoundHandler}",
        amends: true,
      }
  members:
    - { call: fastify.App.decorate, name: 0, value: 1 }

guards:
  - call:
      ["<Request>.jwtVerify", "fastify.App.{basicAuth,verifyBearerAuth}", "{@fastify/,fastify-}bearer-auth"]
    grants: authenticated
  - { call: "fastify-plugin{,.fastifyPlugin}", attaches: 0 }
  # Of several, any one is enough unless it says otherwise.
  - { call: fastify.App.auth, when: [{ on: 1.relation, is: and }], attaches: 0 }
  - { call: fastify.App.auth, when: [{ on: "0.1", not: true }], attaches: 0 }
  - { call: "fastify.App.{rateLimit,csrfProtection}", grants: nothing }

context:
  - { read: "fastify.FastifyRequest.{url,routerPath,routeOptions.url}", gives: path }
  - { call: <Request>.session.get, when: [{ on: 0, matches: <UserKey> }], gives: user }

examples:
  app.js: |
    import Fastify from 'fastify';
    const app = Fastify();
    app.get('/a', (req, res) => res.send(req.query.name)); // ok
    app.get('/b', (request, reply) => reply.type('text/html').send(request.query.name)); // ! xss
    app.route({ url: '/c', handler: async (incoming) => eval(incoming.body.code) }); // ! code-injection
    const querystring = { type: 'object', properties: { page: { type: 'integer' }, text: { type: 'string' } } };
    app.get('/d', { schema: { querystring } }, (request, reply) => {
      eval(request.query.page); // ok
      eval(request.query.text); // ! code-injection
    });
    export const leave = (request, reply) => reply.redirect(request.query.next); // ! open-redirect
  shop/app.js: |
    const { join } = require('node:path');
    const app = require('fastify')();
    app.register(require('@fastify/cors'));
    app.register(require('@fastify/autoload'), { dir: join(__dirname, 'routes'), options: { prefix: '/api' } });
    app.register(require('./jwt'));
    app.register(async (scope) => {
      scope.get('/', async () => []); // route GET /staff role
      scope.addHook('preHandler', (request, reply, done) => done(request.user.isAdmin ? undefined : new Error('no')));
    }, { prefix: '/staff' });
    app.route({ method: ['GET', 'HEAD'], url: '/up', handler() {} }); // route GET /up public, HEAD /up public
  shop/jwt.js: |
    module.exports = require('fastify-plugin')(async (fastify) => {
      fastify.decorate('authenticate', async (request, reply) => {
        try { await request.jwtVerify(); } catch (error) { reply.send(error); }
      });
    });
  shop/routes/books/index.js: |
    module.exports = async (fastify) => {
      fastify.get('/:id', { handler: async () => ({}) }); // route GET /api/books/:id public
      fastify.post('/', { onRequest: [fastify.authenticate] }, async () => ({})); // route POST /api/books authenticated
    };
