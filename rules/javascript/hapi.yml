library: hapi
packages: ["@hapi/hapi", hapi, "@hapi/inert"]

names:
  HapiRequest: "{@hapi/hapi,hapi}.Request"
  HapiToolkit: "{@hapi/hapi,hapi}.ResponseToolkit"

remedies:
  xss: Escape the value with `Hoek.escapeHtml`, or return an object, which goes out as JSON.
  path-traversal: Leave `confine` on, and set `files.relativeTo` to the folder.

sources:
  - read: <HapiRequest>.payload
  - read: <HapiRequest>.{query,params}
    safeFor: <Text>
  - read: <HapiRequest>.headers
    safeFor: <CannotRedirect>
  - kind: password
    read: <HapiRequest>.payload
    key: <PasswordName>

parameters:
  - name: /^req(uest)?$/
    next: /^_?h$/
    gives: hapi.Request
  - name: /^h$/
    previous: /^_?req(uest)?$/
    gives: hapi.ResponseToolkit

sinks:
  # Text goes out as HTML.
  - weakness: xss
    call: <HapiToolkit>.response
    when: [&markup { on: 0, matches: /<\w/ }]
    operand: 0
    shallow: true
  - weakness: xss
    returnedBy: { functionName: /^handler$/ }
    when: [*markup, { near: /^_?h$/ }]
    shallow: true
  - weakness: open-redirect
    call: <HapiToolkit>{,.response()}.redirect
    operand: 0
    shallow: true
  - weakness: path-traversal
    call: <HapiToolkit>.file
    when: [{ on: 1.confine, is: false }]
    operand: 0

models:
  - call: "{@hapi/hapi,hapi}.{server,Server}{,()}.route"
    callback: [hapi.Request, hapi.ResponseToolkit]
    validatedBy:
      payload: 0.options.validate.payload|0.config.validate.payload
      query: 0.options.validate.query|0.config.validate.query
      params: 0.options.validate.params|0.config.validate.params

routing:
  unreadGuards: [onPreAuth, onPostAuth, onPreHandler]
  handler: { parameters: [hapi.Request, hapi.ResponseToolkit] }
  middleware: { parameters: [hapi.Request, hapi.ResponseToolkit], continues: by-return }
  eachOfList: hapi.App.{route,register}
  routers:
    - name: hapi.App
      call: "{@hapi/hapi,hapi}.{server,Server}"
      type: "{@hapi/hapi,hapi}.Server"
      shared: true
      root: true
  routes:
    - call: hapi.App.route
      methods: 0.method
      path: 0.path
      guards: 0.options.pre.0+.method|0.config.pre.0+.method|0.options.pre|0.config.pre
      handlers: 0.handler|0.options.handler|0.config.handler
  uses:
    - { call: hapi.App.auth.default, on: hapi.App }
  groups:
    - call: hapi.App.register
      path: 0.routes.prefix|1.routes.prefix
      callback: 0.register|0.plugin.register|0.plugin.plugin.register

guards:
  - { call: hapi.App.route, when: [{ on: 0.options.auth|0.config.auth, is: false }], grants: public }
  - call: hapi.App.route
    when: [{ on: 0.options.auth.mode|0.config.auth.mode, matches: /^(try|optional)$/ }]
    grants: public
  - call: hapi.App.route
    when:
      [
        {
          on: &scope 0.options.auth.access.scope|0.config.auth.access.scope|0.options.auth.scope|0.config.auth.scope,
        },
      ]
    grants: role
    roles: *scope
  - { call: hapi.App.route, when: [{ on: 0.options.auth|0.config.auth }], grants: authenticated }
  - call: hapi.App.auth.default
    when: [{ on: 0.mode, matches: /^(try|optional)$/, not: true }]
    grants: authenticated

context:
  - { read: "<HapiRequest>.auth.{credentials,isAuthenticated}", gives: user }

examples:
  server.js: |
    const Joi = require('joi');
    require('@hapi/hapi').server().route([
      { path: '/a', handler: (request, h) => `<p>${request.query.name}</p>` }, // ! xss
      { path: '/b', handler: (incoming) => eval(incoming.payload.page) }, // ! code-injection
      {
        path: '/c',
        options: {
          validate: { payload: Joi.object({ page: Joi.number() }) },
          handler: (request, h) => eval(request.payload.page), // ok
        },
      },
    ]);
    exports.leave = (request, h) => h.redirect(request.params.to); // ! open-redirect
  shop.js: |
    const server = require('@hapi/hapi').server();
    const books = {
      register(scope) {
        scope.route([
          { method: 'GET', path: '/{id}', options: { auth: false }, handler: () => 1 }, // route GET /books/{id} public
          { method: 'PUT', path: '/{id}', handler: () => 1 }, // route PUT /books/{id} authenticated
          { method: '*', path: '/all', options: { auth: { scope: ['staff'] }, handler: () => 1 } }, // route ANY /books/all role
        ]);
      },
    };
    server.auth.default('session');
    server.register([{ plugin: books, routes: { prefix: '/books' } }]);
