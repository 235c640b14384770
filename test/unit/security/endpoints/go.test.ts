import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { servicesIn } from '../../../../src/security/endpoints/rpc/proto-services';
import { unserved } from '../../../../src/security/endpoints/rpc/unserved';
import { endpointsIn } from '../../../support/endpoints';

const FOLDER = join(import.meta.dirname, '../../../fixtures/endpoints/go');

test.each(['gin', 'echo', 'chi', 'gorilla'])('the routes equal what %s itself lists', async (name) => {
  const read = (file: string) => readFileSync(join(FOLDER, name, file), 'utf8');
  const { endpoints } = await endpointsIn({ 'main.go': read('main.go') });
  expect(endpoints.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(
    read('routes.txt').trim().split(/\r?\n/),
  );
});

test('tables and their conditions are read from the usual libraries', async () => {
  const uses = {
    'gorm.Where("id = ? AND owner = ?", id, user).First(&Note{})': 'read Note id=caller owner=user',
    'gorm.Table("notes").Where(&Note{Owner: user}).Delete(&Note{}, id)': 'delete notes Owner=user id=caller',
    'gorm.Model(&Note{}).Where("id = ?", id).Update("a", 1)': 'update Note id=caller',
    'store.NewDelete().Model(&Note{}).Where("id = ?", id).Exec(ctx)': 'delete Note id=caller',
    'client.Note.DeleteOneID(id).Exec(ctx)': 'delete Note id=caller',
    'mongo.Collection("notes").FindOne(ctx, bson.M{"_id": id, "owner": user})':
      'read notes _id=caller owner=user',
    'pool.Exec(ctx, "DELETE FROM notes WHERE id = $1", id)': 'delete notes id=caller',
    'db.Get(&Note{}, "SELECT a FROM notes WHERE owner = ?", user)': 'read notes owner=user',
  };
  const routes = Object.keys(uses).map(
    (code, position) => `http.HandleFunc("/${position}", func(w http.ResponseWriter, r *http.Request) {
      ctx, id := r.Context(), r.FormValue("id")
      user := ctx.Value("user")
      ${code}
    })`,
  );
  const { endpoints } = await endpointsIn({
    'main.go': `package main
      import ("net/http"; orm "gorm.io/gorm"; "github.com/uptrace/bun"; "example.com/shop/ent"; "go.mongodb.org/mongo-driver/bson")
      type Note struct{ Owner string }
      var gorm *orm.DB
      var store *bun.DB
      var client *ent.Client
      func main() {
        ${routes.join('\n')}
      }`,
  });
  const found = endpoints.map(({ tables }) =>
    tables
      .flatMap(({ does, table, conditions }) => [
        does,
        table,
        ...conditions.map(({ column, from }) => `${column}=${from}`),
      ])
      .join(' '),
  );
  expect(found).toEqual(Object.values(uses));
});

test('an RPC is joined to its method in each language', async () => {
  const { endpoints } = await endpointsIn({
    'all.proto': ['A', 'B', 'C', 'D']
      .map((name) => `service ${name} { rpc RunJob(Job) returns (Job); }`)
      .join('\n'),
    'a.go':
      'package a\nimport "example.com/pb"\ntype s struct{ pb.UnimplementedAServer }\nfunc (s) RunJob() {}',
    'b.py': 'import pb\nclass S(pb.BServicer):\n    def RunJob(self, request, context): pass',
    'C.java': 'class C extends CGrpc.CImplBase { public void runJob(Job job, Object answer) {} }',
    'd.js':
      "const grpc = require('@grpc/grpc-js');\nnew grpc.Server().addService(proto.D.service, { runJob() {} });",
  });
  expect(endpoints.map(({ path, at, handler }) => `${path} ${at.line} ${handler?.at.file}`).sort()).toEqual([
    '/A/RunJob 1 a.go',
    '/B/RunJob 2 b.py',
    '/C/RunJob 3 C.java',
    '/D/RunJob 4 d.js',
  ]);
});

test('an RPC that nothing serves is listed, and a broken file is named', async () => {
  const files: Record<string, string> = {
    'a.proto': `\uFEFFpackage a.v1; /* service Old { rpc Gone(A) returns (A); } */
      message service { string rpc = 1; }
      service Pets {
        // rpc Hidden(A) returns (A);
        rpc Get(A) returns (stream A) { option (google.api.http).get = "/v1/" '{name=pets/*}'; }
        rpc Look(A) returns (A) { option (google.api.http) = { custom: { kind: "HEAD", path: "/v1/pets" } }; }
      }`.replaceAll('\n', '\r\n'),
    'b.proto': 'service Pets { option a = "never ends',
  };
  const { services, unread } = await servicesIn(Object.keys(files), (path) => files[path]);
  expect(unread).toEqual(['b.proto']);
  expect(
    unserved(services, []).map(
      ({ route: { method, path, at }, behaviour }) => `${at.line} ${method} ${path} ${behaviour?.access}`,
    ),
  ).toEqual([
    '5 ANY /a.v1.Pets/Get unknown',
    '5 GET /v1/{name=pets/*} unknown',
    '6 ANY /a.v1.Pets/Look unknown',
    '6 HEAD /v1/pets unknown',
  ]);
});
