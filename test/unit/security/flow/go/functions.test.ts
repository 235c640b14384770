import { describe, it } from 'vitest';
import { expectGo, expectInHandler } from './go-file';

describe('Go functions and methods', () => {
  it('tells safe callers from unsafe ones', () =>
    expectInHandler(
      `
      db.Query(wrap("safe"))
      db.Query(wrap(in)) // ! sql-injection
      db.Query(ignore(in))
      run("safe")
      run(in)
      runSafe("safe")
      `,
      `
      func wrap(s string) string { return "(" + s + ")" }
      func ignore(string) string { return "x" }
      func run(q string) { db.Exec(q) } // ! sql-injection
      func runSafe(q string) { db.Exec(q) }
      `,
    ));

  it('keeps several results apart', () =>
    expectInHandler(
      `
      a, b := pair(in)
      db.Query(a)
      db.Query(b) // ! sql-injection
      c, d := forward(in)
      db.Query(c)
      db.Query(d) // ! sql-injection
      e, f := named(in)
      db.Query(e) // ! sql-injection
      db.Query(f)
      `,
      `
      func pair(s string) (string, string) { return "safe", s }
      func forward(s string) (string, string) { return pair(s) }
      func named(s string) (first, second string) {
        first = s
        return
      }
      `,
    ));

  it('takes a library’s last result for its status, and the others for data', () =>
    expectInHandler(`
      _, after, found := strings.Cut(in, ":")
      db.Query(after) // ! sql-injection
      db.Query(fmt.Sprint(found))
      `));

  it('loses none of many returns', () =>
    expectInHandler(
      `
      q, _ := pick(in, len(in))
      db.Query(q) // ! sql-injection
      `,
      `
      func pick(s string, n int) (string, int) {
        if n == 1 { return "a", 1 }
        if n == 2 { return "b", 2 }
        if n == 3 { return "c", 3 }
        if n == 4 { return "d", 4 }
        if n == 5 { return "e", 5 }
        if n == 6 { return "f", 6 }
        return s, 0
      }
      `,
    ));

  it('passes variadic and generic arguments', () =>
    expectInHandler(
      `
      db.Query(first("safe", in))
      db.Query(first(in, "safe")) // ! sql-injection
      db.Query(first(strings.Fields(in)...)) // ! sql-injection
      db.Query(same[string](in)) // ! sql-injection
      db.Query(same("safe"))
      `,
      `
      func first(items ...string) string { return items[0] }
      func same[T any](value T) T { return value }
      `,
    ));

  it('follows closures and callbacks', () =>
    expectInHandler(
      `
      q := "safe"
      read := func() string { return q }
      db.Query(read())
      func() { q = in }()
      db.Query(read()) // ! sql-injection
      apply(in, func(s string) { db.Exec(s) }) // ! sql-injection
      apply("safe", func(s string) { db.Exec(s) })
      db.Query(prefixer(in)("x")) // ! sql-injection
      db.Query(prefixer("x")("y"))
      `,
      `
      func apply(s string, f func(string)) { f(s) }
      func prefixer(p string) func(string) string { return func(s string) string { return p + s } }
      `,
    ));

  it('ends on recursion', () =>
    expectInHandler(
      `
      db.Query(repeat(in, 3)) // ! sql-injection
      `,
      `
      func repeat(s string, n int) string {
        if n == 0 { return s }
        return repeat(s, n-1)
      }
      `,
    ));

  it('keeps the state of each receiver', () =>
    expectInHandler(
      `
      dirty, clean := newBox(), newBox()
      dirty.Put(in)
      clean.Put("safe")
      db.Query(dirty.Take()) // ! sql-injection
      db.Query(clean.Take())
      `,
      `
      type box struct{ value string }
      func newBox() *box { return &box{} }
      func (b *box) Put(v string) { b.value = v }
      func (b box) Take() string { return b.value }
      `,
    ));

  it('finds embedded and overriding methods', () =>
    expectInHandler(
      `
      db.Query(plain{}.Text(in)) // ! sql-injection
      db.Query(fixed{}.Text(in))
      `,
      `
      type base struct{}
      func (base) Text(s string) string { return s }
      type plain struct{ base }
      type fixed struct{ base }
      func (fixed) Text(string) string { return "x" }
      `,
    ));

  it('calls the implementation behind an interface', () =>
    expectGo(`
      type Store interface{ Lookup(name string) }
      type sqlStore struct{ conn *sql.DB }
      func (s *sqlStore) Lookup(name string) { s.conn.Query(name) } // ! sql-injection
      func (s *sqlStore) Unused(name string) { s.conn.Query(name) }
      type server struct{ store Store }
      func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.store.Lookup(r.FormValue("q")) }
      `));

  it('calls functions that are kept in tables', () =>
    expectGo(`
      type route struct{ Run, Other func(string) }
      var routes = []route{{Run: remove, Other: create}}
      func remove(name string) { os.Remove(name) } // ! path-traversal
      func create(name string) { os.Create(name) }
      var actions = map[string]func(string){"open": func(name string) { os.Open(name) }} // ! path-traversal
      func serve(chosen *route, r *http.Request) {
        chosen.Run(r.FormValue("q"))
        actions[r.Method](r.FormValue("q"))
      }
      `));

  it('analyses inline handlers, middleware and every init', () =>
    expectGo(`
      func init() {
        http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { os.Open(r.URL.Path) }) // ! path-traversal
      }
      func init() { md5.New() } // ! weak-hash
      func logged(next http.Handler) http.Handler {
        return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
          os.Create(r.Header.Get("X-Log")) // ! path-traversal
          next.ServeHTTP(w, r)
        })
      }
      `));
});
