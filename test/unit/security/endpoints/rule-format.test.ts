import { expect, test } from 'vitest';
import { checkRuleFiles } from '../../../../src/security/rules/team';
import { expectRoutes } from '../../../support/endpoints';

function rules(text: string) {
  const { documents, faults } = checkRuleFiles([{ path: 'team.yml', text }], () => false);
  expect(faults).toEqual([]);
  return documents;
}

test('a router that no rule names is a fault on its line', () => {
  const text = `language: python
routing:
  routers: [{ name: web.Urls }]
  routes:
    - { call: web.path, on: web.Url, path: 0, handlers: 1 }
`;
  expect(checkRuleFiles([{ path: 'team.yml', text }], () => false).faults).toMatchObject([
    { line: 5, message: expect.stringContaining('"web.Url", but no router has that name') },
  ]);
});

test('routes as values, includes by name, classes of methods and decorators', async () => {
  const documents = rules(`
language: python
packages: [web]
routing:
  keepsSlash: true
  handler: { parameters: [web.Request] }
  routers: [{ name: web.Urls, root: true }]
  routes:
    - { call: web.path, on: web.Urls, path: 0, handlers: 1, each: { name: /^(get|post)$/, as: method } }
  uses:
    - { call: web.include, on: web.Urls, mounts: 0, exported: urls }
guards:
  - { call: web.login_required, grants: authenticated }
  - { call: "?house_rule", grants: role, roles: 0 }
context:
  - { read: web.Request.user, gives: user }
`);
  await expectRoutes(
    {
      'site/top.py': "from web import path, include\nurls = [path('polls/', include('polls.routes'))]\n",
      'polls/routes.py': `from web import path, login_required
def house_rule(name): return compiled(name)
def members_only(view):
    def checked(request):
        if not request.user:
            return 'no', 401
        return view(request)
    return checked
@login_required
def vote(request): pass
@house_rule('editor')
def edit(request): pass
@members_only
def own(request): pass
class Results:
    def get(self, request): pass
    def post(self, request): pass
urls = [
    path('vote/', vote),  # route ANY /polls/vote/ authenticated
    path('edit/', edit),  # route ANY /polls/edit/ role
    path('own/', own),  # route ANY /polls/own/ authenticated
    path('results/', Results),  # route GET /polls/results/ public, POST /polls/results/ public
    path('mine/', login_required(lambda request: 1)),  # route ANY /polls/mine/ authenticated
]
`,
    },
    documents,
  );
});

test('procedures, resolvers, routes as records and chains that amend', async () => {
  const documents = rules(`
language: javascript
packages: [calls]
routing:
  kind: rpc
  separator: .
  handler: { parameters: [calls.Options] }
  middleware: { parameters: [calls.Options] }
  routers:
    - { name: calls.Router, call: calls.router, mounts: 0, root: true }
    - { name: calls.Procedure, call: calls.procedure }
  groups:
    - { call: calls.Procedure.use, guards: 0, copies: true }
    - { call: calls.Route.only, methods: 0+, amends: true }
  routes:
    - { call: calls.Procedure.query, handlers: 0, gives: calls.Route, copies: true }
    - { call: calls.Router.add, path: 0.name, methods: 0.verb, handlers: 0.run, guards: 0.before }
    - { call: calls.serve, on: calls.Router, handlers: 0, kind: graphql, each: { name: /^Query/, as: path } }
context:
  - { read: calls.Options.session, gives: user }
  - { read: calls.Options.next, gives: next }
`);
  await expectRoutes(
    {
      'api.js': `import { procedure, router, serve } from 'calls';
const open = procedure();
const check = ({ session, next }) => { if (!session) throw new Error('UNAUTHORIZED'); return next(); };
const closed = open.use(check);
const notes = router({
  list: open.query(() => []), // route ANY notes.list public
  add: closed.query(() => 1).only('POST'), // route POST notes.add authenticated
});
router({ notes }).add({ name: 'x', verb: 'put', before: [check], run() {} }); // route PUT x authenticated
serve({ Query: { me() {} }, Note: { title() {} } }); // route ANY Query.me public
`,
    },
    documents,
  );
});

test('controllers with a global prefix, versions and guards that are classes', async () => {
  const documents = rules(`
language: javascript
packages: [frame]
routing:
  middleware: { parameters: [express.Request], method: allows, continues: by-true }
  routers: [{ name: frame.App, call: frame.create, shared: true, root: true, versionPrefix: v }]
  groups:
    - { call: frame.App.prefix, path: 0, amends: true }
    - { call: frame.App.version, version: 0, amends: true }
  uses: [{ call: frame.App.guard, guards: 0+ }]
  controllers:
    - on: frame.App
      annotation: frame.Controller
      paths: [{ annotation: "frame.{Controller,Get}", path: 0 }]
      versions: [{ annotation: frame.Version, path: 0 }]
      routes: [{ annotation: frame.Get }]
guards:
  - { call: frame.Use, attaches: 0+ }
  - { call: frame.Open, grants: public }
`);
  await expectRoutes(
    {
      'pets.ts': `import { Controller, Get, Version, Use, Open, create } from 'frame';
class SignedIn { allows(request) { return !!request.user; } }
class Staff { allows(request) { return request.user.role === 'staff'; } }
@Controller('pets')
class Pets {
  @Get() all() {} // route GET /api/v1/pets authenticated
  @Open() @Version('2') @Get('count') count() {} // route GET /api/v2/pets/count public
  @Use(Staff) @Get(':id') one() {} // route GET /api/v1/pets/:id role
}
async function start() {
  const app = await create();
  app.prefix('api');
  app.version('1');
  app.guard(new SignedIn());
}
`,
    },
    documents,
  );
});

test('a configuration that grants access by path, where the first match holds', async () => {
  const documents = rules(`
language: java
packages: [gate]
routing:
  policies:
    - { call: "*.matching().open", paths: this.0+, methods: this.0, grants: public }
    - { call: "*.matching().role", paths: this.0+, methods: this.0, grants: role, roles: 0 }
    - { call: "*.others().signedIn", grants: authenticated }
`);
  await expectRoutes(
    {
      'Config.java': `import gate.Gate;
class Config { void configure(Gate gate) {
  gate.rules(r -> r.matching(Verb.GET, "/a/**").open().matching("/a/*").role("BOSS").others().signedIn());
} }`,
      'Api.java': `import org.springframework.web.bind.annotation.*;
@RestController class Api {
  @GetMapping("/a/{id}") void a() {} // route GET /a/{id} public
  @PutMapping("/a/{id}") void b() {} // route PUT /a/{id} role
  @GetMapping("/c") void c() {} // route GET /c authenticated
}`,
    },
    documents,
  );
});
