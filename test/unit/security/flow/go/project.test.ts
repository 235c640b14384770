import { describe, expect, it } from 'vitest';
import { expectFlows, testScanner } from '../../../../support/flows';
import { goFile, handler } from './go-file';

const MODULE = { 'go.mod': 'module example.com/shop\n' };

describe('Go projects', () => {
  it('follows data through packages, and methods that are declared in another file', () =>
    expectFlows({
      ...MODULE,
      'main.go': goFile(
        handler(`
          store.New(db).Find(param(r))
          store.New(db).Count("users")
          db.Query(store.Quote(in))
          db.Query(store.Same(in)) // ! sql-injection
        `),
        ['example.com/shop/store'],
      ),
      'params.go': goFile('func param(r *http.Request) string { return r.FormValue("q") }'),
      'store/store.go': goFile(
        `type Store struct{ conn *sql.DB }
        func New(conn *sql.DB) *Store { return &Store{conn: conn} }
        func Quote(s string) string { return pq.QuoteLiteral(s) }
        func Same(s string) string { return s }`,
        ['github.com/lib/pq'],
        'store',
      ),
      'store/queries.go': `package store
        func (s *Store) Find(name string) { s.conn.Query(name) } // ! sql-injection
        func (s *Store) Count(table string) { s.conn.Query(table) }`,
    }));

  it('resolves renamed and dot imports', () =>
    expectFlows({
      'main.go': `package main
        import web "net/http"
        import run "os/exec"
        import . "os"
        import "example.com/exec"
        func handle(r *web.Request) {
          run.Command(r.FormValue("q")) // ! command-injection
          exec.Command(r.FormValue("q"))
          Remove(r.FormValue("q")) // ! path-traversal
        }`,
    }));

  it('applies a team’s sources, sinks and sanitizers', () =>
    expectFlows(
      {
        'main.go': goFile(
          `func consume() {
            name := queue.Receive()
            os.Open(name) // ! path-traversal
            os.Open(safe.Path(name))
            audit.Raw(safe.Path(name), "x") // ! sql-injection
            audit.Raw("x", name)
          }`,
          ['example.com/queue', 'example.com/safe', 'example.com/audit'],
        ),
      },
      {
        sources: [{ language: 'go', call: 'queue.Receive' }],
        sinks: [{ language: 'go', call: 'audit.Raw', argument: 0, cwe: 89 }],
        sanitizers: [{ language: 'go', call: 'safe.Path', cwe: 22 }],
      },
    ));

  it('survives half-typed code', async () => {
    const source = goFile(
      handler(
        `defer func() { recover() }()
        rows := []row{{name: in}, {"\\x41\\n", 0x1f}}
        again:
        for i, item := range rows[1:] {
          switch v := any(item).(type) { case row, *row: continue again; default: _ = v }
          switch { case i > 1: fallthrough; default: goto again }
          select { case out <- item.name: case got, ok := <-out: _, _ = got, ok }
        }
        a, b := split[string](append([]string{}, in)...)
        go db.Query(fmt.Sprintf("%s", *(&a)+b))
        os.Open(in)`,
        `const ( one = iota << 1; two )
        var out = make(chan string)
        type row struct { name string; size int; io.Reader }
        type sized interface { Size() int; ~int | string }
        func (r *row) Size() (n int) { n++; return }
        func split[T any](items ...T) (T, T) { return items[0], items[1] }`,
      ),
    );
    let seed = 7;
    const below = (limit: number) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % limit;
    };
    const { scan } = testScanner();
    let stillFound = 0;
    for (let round = 0; round < 100; round++) {
      const [at, from] = [below(source.length), below(source.length)];
      const text = source.slice(0, at) + source.slice(from, from + below(12)) + source.slice(at + below(24));
      const result = await scan({ 'main.go': text });
      expect(result).toMatchObject({ unparsed: [] });
      stillFound += Number(result.flows.length > 0);
    }
    expect(stillFound).toBeGreaterThan(50);
  }, 60_000);
});
