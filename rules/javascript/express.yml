# With its usual middleware. Other frameworks on Node's request have the same members, so the rules use <Request>.
library: Express
packages:
  [
    express,
    express-serve-static-core,
    express-session,
    cookie-session,
    express-fileupload,
    cors,
    restify,
    polka,
  ]

names:
  Request: "{express,express-serve-static-core}.Request"
  ResponseObject: "{express,express-serve-static-core}.Response"
  SetsType: <Response>.{type,contentType}
  SetsCookie: <Response>.{cookie,setCookie}
  Passport: "{passport,koa-passport,@fastify/passport}"
  TokenStrategy: /jwt|bearer|basic|token|api.?key/i
  SignInStrategy: /^(local|google|github|facebook|twitter|microsoft|apple|discord|gitlab|saml|oidc|openidconnect|oauth2)$/i
  # What middleware keeps the signed-in user under, and the tenant that it found for them.
  UserKey: /^(_?(current|auth|logged_?in)?_?(user|account)(_?id|name)?|auth|jwt(_?payload)?|token|api_?key|claims|principal|uid|(is_?)?(authenticated|logged_?in))$/i
  # Where a session is only there for one who is signed in.
  UserOrSessionKey: /^(_?(current|auth|logged_?in)?_?(user|account)(_?id|name)?|auth|jwt(_?payload)?|token|api_?key|claims|principal|uid|me|viewer|session|(is_?)?(authenticated|logged_?in))$/i
  TenantKey: /^(current_?)?(workspace|org(ani[sz]ation)?|team|tenant|company)(_?id)?$/i
  # What comes before a handler's response: its request, which may be unused or destructured.
  RequestParameter: /^(_?req(uest)?|_|%argument\d+)$/

remedies:
  xss: Escape the value with `escape-html`, render a template that escapes it, or answer with `res.json`.
  open-redirect: Pass `res.redirect` only a path of your own, or an address whose `new URL(address, origin).origin` is your own.
  path-traversal: "Give `res.sendFile` and `res.download` a `root`, and choose a view from a fixed list."
  cors-credentials: Give `origin` the list of sites that may send credentials.
  insecure-cookie: "Set `secure: true` in the cookie's options."

sources:
  - read: <Request>.{query,body,rawBody}
  - call: <Request>.param
  - read: <Request>.{query,body,params}.size
  - kind: password
    read: "{<Request>,maybe.Request}.body"
    key: <PasswordName>
  - read: <Request>.params
    safeFor: <Text>
  # A cookie parser reads a value that starts with `j:` as JSON.
  - read: <Request>.cookies
    safeFor: [open-redirect]
  - read: <Request>.{path,originalUrl}
    safeFor: [<CannotRedirect>, ssrf]
  - call: <Request>.{get,header}
    safeFor: <CannotRedirect>
  # A `req` may be a requirement or a queued job. It counts only where a part that is particular to requests is read.
  - read: maybe.Request.{query,body}
  - read: maybe.Request.params
    safeFor: <Text>
  - read: maybe.Request.cookies
    safeFor: [open-redirect]
  - read: maybe.Request.headers
    safeFor: <CannotRedirect>
  # The upload's own path is the server's choice.
  - read: <Request>.{file,files*}.{originalname,originalFilename,name,mimetype,buffer,data}
    safeFor: <Text>

parameters:
  - name: /^req$/
    gives: maybe.Request
  # It is surely a request where a response follows it.
  - name: /^req(uest)?$/
    next: /^_?(res|resp|response|reply)$/
    gives: express.Request
  - name: /^%argument\d+$/
    position: 0
    next: /^(res|reply)$/
    gives: express.Request
  - name: /^(res|resp|response)$/
    previous: <RequestParameter>
    gives: express.Response

sinks:
  - weakness: xss
    call: <Response>.send
    when:
      - { on: this, labelled: not-html, not: true }
      # Fastify sends text as plain text, whatever its reply is called.
      - { on: this, named: <Reply>, not: true }
      # These are objects, which go out as JSON.
      - { on: 0, named: "<Request>.{query,body,params,headers,cookies}", not: true }
    operand: 0
    shallow: true
  # The status comes before the address or after it, depending on the version.
  - weakness: open-redirect
    call: <Response>.{redirect,location}
    operand: 0|1
  - weakness: path-traversal
    call: [<Response>.render, express.Request.files*.mv]
    operand: 0
    shallow: true
  # With a root, Express refuses a path that leaves it.
  - weakness: path-traversal
    call: <Response>.sendFile
    when: [{ on: 1.root, off: true }]
    operand: 0
  - weakness: path-traversal
    call: <Response>.download
    when: [{ on: 1.root|2.root, off: true }]
    operand: 0
  - weakness: path-traversal
    call: <Response>.sendFile
    operand: 1.root
  - weakness: secret-in-response
    call: <Response>.{send,json,jsonp}
    operand: 0
  - weakness: trust-boundary
    assign: <Request>.session[]
  - weakness: trust-boundary
    call: <Request>.session.set
    operand: 0+

misuses:
  - rule: insecure-cookie
    call: express-session
    when: [{ on: 0.cookie.secure, off: true }]
  - rule: insecure-cookie
    call: cookie-session
    when: [{ on: 0.secure, is: false }]
  # `true` reflects the caller's origin. A literal `*` is not flagged, since browsers refuse it with credentials.
  - rule: cors-credentials
    call: cors
    when: [{ on: 0.origin, is: true }, { on: 0.credentials, is: true }]

models:
  - call: express{(),.Router(),.Express,.Application,.Router}{,.*()}.{<Verb>,use}
    callback: [express.Request, express.Response]
    # Express takes no schemas itself. These are the parts that middleware checks.
    validatedBy: { body: null, query: null, params: null }
  - call: "{restify.createServer(),polka(),@tinyhttp/app.App()}{,.*()}.{<Verb>,del,use}"
    callback: [express.Request, express.Response]
  - call: <Response>.attachment
    label: { on: this, as: not-html }

channels:
  - { name: request, holder: [<Request>, maybe.Request] }
  - { name: locals, holder: <Response>.locals }

fixes:
  insecure-cookie:
    - { title: Set the Secure flag, replace: '/\b(secure\s*:\s*)false\b/', with: $1true }
    - { title: Set the Secure flag, set: 0.cookie.secure, to: "true", callee: /session$/i }

routing:
  mentions: [express, restify, polka, "@tinyhttp/app"]
  handler: { parameters: [express.Request, express.Response, next] }
  middleware: { parameters: [express.Request, express.Response, next], skipsLonger: true }
  routers:
    - name: express.Router
      call: [express, restify.createServer, polka, "@tinyhttp/app.App"]
      order: sequence
      root: true
    - name: express.Router
      call: [express.Router, express-promise-router]
      type: ["express{,-serve-static-core}.{Express,Application,Router,IRouter}", "?{app,router}"]
      order: sequence
  routes:
    - { call: express.Router.<Verb>, path: 0, handlers: 1+ }
    - { call: express.Router.del, method: DELETE, path: 0, handlers: 1+ }
    - { call: express.Router.ws, kind: socket, method: GET, path: 0, handlers: 1+ }
    - { call: express.Route.<Verb>, handlers: 0+ }
  uses:
    - { call: express.Router.use, path: 0, guards: 0+ }
  groups:
    - { call: express.Router.route, path: 0, gives: express.Route }

guards:
  - call: ["express-jwt{,.expressjwt}", express-openid-connect.requiresAuth]
    when: [{ on: 0.credentialsRequired, is: false, not: true }]
    grants: authenticated
  - call:
      [
        express-basic-auth,
        connect-ensure-login.ensureLoggedIn,
        express-oauth2-jwt-bearer.auth,
        "@clerk/express.requireAuth",
      ]
    grants: authenticated
  - { call: express-oauth2-jwt-bearer.requiredScopes, grants: role, roles: 0 }
  # Other strategies sign the caller in, and a callback decides for itself.
  - call: <Passport>.authenticate
    when:
      - { on: 0, matches: <TokenStrategy> }
      - { on: 0, matches: /anonymous/i, not: true }
      - { on: 1+, isFunction: true, not: true }
    grants: authenticated
  - call: <Passport>.authenticate
    when: [{ on: 0, matches: <SignInStrategy> }, { on: 1+, isFunction: true, not: true }]
    grants: nothing
  - call: "{express-jwt{,.expressjwt},koa-jwt,express-basic-auth}().unless"
    when: [{ on: 0.custom|0.method|0.ext, not: true }, { on: 0.path }]
    attaches: this
    except: 0.path
  - { call: express-jwt-permissions().check, grants: role, roles: 0 }
  - {
      call: [express-jwt-authz, "express-oauth2-jwt-bearer.{claimIncludes,claimEquals}"],
      grants: role,
      roles: 0,
    }
  - { call: "keycloak-connect().protect", when: [{ on: 0 }], grants: role, roles: 0 }
  - { call: "keycloak-connect().protect", grants: authenticated }
  - { call: express-openid-connect.auth, when: [{ on: 0.authRequired, is: false }], grants: nothing }
  - { call: [express-async-handler, express-async-wrap], attaches: 0 }
  - call:
      - <Passport>.{initialize,session}
      # With `credentialsRequired` off.
      - express-jwt{,.expressjwt}
      - "@clerk/express.clerkMiddleware"
      - keycloak-connect().middleware
      - "{feature-policy,permissions-policy,express-security.txt,express-robots-txt,express-useragent.express,request-ip.mw,express-request-id}"
      - "{express-prom-bundle,express-status-monitor,connect-history-api-fallback,express-ejs-layouts,express-flash,lusca,lusca.csrf}"
      - "{i18n.init,i18next-http-middleware.handle,express-winston.logger,express-winston.errorLogger,express-pino-logger,pino-http.pinoHttp}"
      - "{swagger-ui-express.serve,swagger-ui-express.setup,celebrate.celebrate,celebrate.errors,express-validation.validate}"
      - "{csrf-csrf.doubleCsrf().doubleCsrfProtection,csrf-sync.csrfSync().csrfSynchronisedProtection,connect-multiparty,connect-busboy}"
      - "{webpack-dev-middleware,webpack-hot-middleware,vite.createServer().middlewares,sirv,express-static-gzip,apicache.middleware}"
      - "@sentry/node.Handlers.{requestHandler,tracingHandler,errorHandler}"
      - restify.plugins.{bodyParser,queryParser,acceptParser,gzipResponse}
      - "{express,body-parser}.{json,urlencoded,text,raw,static}"
      - "{cors,helmet,morgan,compression,cookie-parser,express-session,cookie-session,csurf,hpp,method-override,connect-flash}"
      - "{serve-favicon,serve-static,serve-index,response-time,pino-http,express-fileupload,express-mongo-sanitize,xss-clean,nocache}"
      - "{express-rate-limit,express-rate-limit.rateLimit,express-slow-down,errorhandler,connect-timeout}"
      - helmet.{contentSecurityPolicy,frameguard,hidePoweredBy,hsts,ieNoOpen,dnsPrefetchControl,crossOriginResourcePolicy,noCache,noSniff,referrerPolicy,xssFilter}
      - multer().{single,array,fields,any,none}
      - express-validator.{body,check,param,query,header,checkSchema}
      - express-validator.*.{isEmail,isLength,isInt,isString,isIn,notEmpty,exists,optional,trim,escape,withMessage,custom,normalizeEmail}
      - express-validator.*.{isNumeric,isBoolean,isArray,isURL,isUUID,isMongoId,isFloat,isISO8601,isEmpty,isAlphanumeric,matches,toInt,bail}
    grants: nothing

context:
  - of: ["<Request>{,.session}", <Response>.locals]
    key: <UserKey>
    gives: user
  - { of: ["<Request>{,.session}", <Response>.locals], key: <TenantKey>, gives: tenant }
  - { call: ["<Request>{,.oidc}.isAuthenticated", "@clerk/express.getAuth"], gives: user }
  - { read: <Request>.method, gives: method }
  - { read: <Request>.originalUrl, gives: path }
  - { read: "express.Request.{path,url}", gives: local-path }

examples:
  routes.js: |
    const express = require('express');
    const router = express.Router();
    router.route('/a').get((incoming, outgoing) => {
      outgoing.status(404).send(`<p>${incoming.params.id}</p>`); // ! xss
    });
    express().post('/b', (req, res) => {
      res.send(req.get('referer')); // ! xss
      res.json({ name: req.body.name });
      res.send({ name: req.body.name }); // ok
      res.send(req.body); // ok
      res.render('page', { name: req.body.name });
      res.send(req.user.name + req.method); // ok
      res.redirect(302, req.query.next); // ! open-redirect
      res.redirect('/items/' + req.query.id); // ok
      res.redirect('https://' + req.headers.host + req.url); // ok
    });
    router.get('/c', (req, res) => res.type('text').send(req.query.a)); // ok
    router.get('/d', (req, res) => {
      res.set('Content-Type', 'application/json');
      res.send(req.query.a); // ok
    });
    router.get('/e', (req, res) => {
      res.set('X-Trace', req.query.id);
      res.send(req.query.a); // ! xss
    });
    router.use((error, req, res, next) => res.send(req.query.a)); // ! xss
  validated.js: |
    const { z } = require('zod');
    const validate = (schema) => (req, res, next) => (schema.safeParse(req.body).success ? next() : res.sendStatus(400));
    const search = z.object({ page: z.number(), text: z.string() });
    require('express')().post('/', validate(search), (req, res) => {
      eval(req.body.page); // ok
      eval(req.body.text); // ! code-injection
      eval(req.query.page); // ! code-injection
    });
  names.js: |
    const cp = require('child_process');
    exports.build = (req) => cp.exec('make ' + req.path + req.url); // ok
    exports.helper = (req) => cp.exec('make ' + req.query.target); // ! command-injection
    exports.handler = (req, res) => cp.exec('make ' + req.path); // ! command-injection
  middleware.js: |
    const cors = require('cors');
    const session = require('express-session');
    cors({ origin: true, credentials: true }); // ! cors-credentials
    cors({ origin: ['https://example.com'], credentials: true }); // ok
    cors({ origin: true }); // ok
    session({ cookie: { httpOnly: true } }); // ! insecure-cookie
    session({ cookie: { secure: process.env.NODE_ENV === 'production' } }); // ok
    function handle(req, res) {
      req.session.role = req.body.role; // ! trust-boundary
      req.session.page = Number(req.body.page); // ok
    }
  shop/server.js: |
    const express = require('express');
    const { expressjwt } = require('express-jwt');
    const { signedIn, maybeSignedIn, hasRole, withUser } = require('./guards');
    const app = express();
    const API = '/api';
    app.use(express.json(), maybeSignedIn);
    app.get(['/a', '/b'], (req, res) => res.json(req.user ? 1 : 0)); // route GET /a public, GET /b public
    app.get('/wrapped', withUser((req, res) => res.json({}))); // route GET /wrapped authenticated
    app.get('/strange', require('strange')(), (req, res) => res.end()); // route GET /strange unknown
    app.all('/staff/*', signedIn, hasRole('staff'));
    app.get('/staff/list', (req, res) => res.end()); // route GET /staff/list role
    app.delete('/late/:id', async (req, res) => { // route DELETE /late/:id unknown
      await db.query('DELETE FROM notes WHERE id = ?', [req.params.id]);
      if (!req.user) return res.sendStatus(401);
      res.end();
    });
    app.use(`${API}/v1`, expressjwt({ secret }), require('./books'));
    require('./more')(app);
  shop/books.js: |
    const router = require('express').Router();
    router.route('/books/:id')
      .get((req, res) => res.end()) // route GET /api/v1/books/:id authenticated
      .put((req, res) => (req.auth.isAdmin ? res.end() : res.status(403).end())); // route PUT /api/v1/books/:id role
    module.exports = router;
  shop/more.js: |
    module.exports = (server) => {
      for (const name of ['x', 'y']) server.get('/' + name, (req, res) => res.end()); // route GET /x public, GET /y public
      if (process.env.LOCKED) server.use(require('./guards').signedIn);
      server.get('/z', (req, res) => res.end()); // route GET /z unknown
    };
  shop/guards.js: |
    const jwt = require('jsonwebtoken');
    exports.maybeSignedIn = (req, res, next) => {
      const header = req.headers.authorization;
      if (!header) return next();
      jwt.verify(header.slice(7), key, (err, user) => (err ? res.sendStatus(401) : next()));
    };
    exports.signedIn = (req, res, next) => {
      try {
        req.user = jwt.verify(req.cookies.token, key);
        next();
      } catch (error) {
        next(error);
      }
    };
    exports.hasRole = (...roles) => (req, res, next) => (roles.includes(req.user.role) ? next() : res.sendStatus(403));
    exports.withUser = (handler) => (req, res) => (req.session.userId ? handler(req, res) : res.redirect('/login'));
  gate.js: |
    const app = require('express')();
    const passport = require('passport');
    app.use(require('express-jwt')({ secret }).unless({ path: ['/in', /^\/open\//, { url: '/list', methods: ['GET'] }] }));
    app.post('/in', passport.authenticate('local'), (req, res) => res.end()); // route POST /in public
    app.get('/open/:id', (req, res) => res.end()); // route GET /open/:id public
    app.get('/open/me', (req, res) => (req.user ? res.end() : res.redirect('/'))); // route GET /open/me authenticated
    app.get('/open/go', (req, res) => res.redirect(req.user ? '/a' : '/b')); // route GET /open/go public
    app.get('/list', (req, res) => res.end()); // route GET /list public
    app.post('/list', (req, res) => res.end()); // route POST /list authenticated
