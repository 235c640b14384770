import { describe, it } from 'vitest';
import { expectInHandler } from './go-file';

describe('Go control flow', () => {
  it('follows reassignment and compound assignment', () =>
    expectInHandler(`
      q := in
      db.Query(q) // ! sql-injection
      q = "SELECT 1"
      db.Query(q)
      q += in
      db.Query(q) // ! sql-injection
      a, b := in, "safe"
      a, b = b, a
      db.Query(a)
      db.Query(b) // ! sql-injection
      `));

  it('joins branches', () =>
    expectInHandler(`
      one, both := in, in
      if r.Method == "GET" {
        one, both = "a", "a"
      } else if r.Method == "PUT" {
        both = "b"
      } else {
        both = "c"
      }
      db.Query(one) // ! sql-injection
      db.Query(both)
      `));

  it('skips what a constant condition rules out', () =>
    expectInHandler(
      `
      n := 86
      q := "safe"
      if (7*42)-n < 200 { q = in }
      if verbose { q = in }
      if 7/2 != 3 || -n > 0 { q = in }
      if medium != 1 { q = in }
      db.Query(q)
      if high == 2 { q = in }
      db.Query(q) // ! sql-injection
      `,
      `
      const verbose = false
      const (
        low = iota
        medium
        high
      )
      `,
    ));

  it('does not take a variable that others can set for a constant', () =>
    expectInHandler(
      `
      if enabled { db.Query(in) } // ! sql-injection
      var on bool
      load(&on)
      if on { db.Query(in) } // ! sql-injection
      var off bool
      if off { db.Query(in) }
      `,
      `
      var enabled = false
      `,
    ));

  it('scopes names to their block', () =>
    expectInHandler(`
      q := "safe"
      if q := in; q != "" {
        db.Query(q) // ! sql-injection
      }
      {
        q := in
        _ = q
      }
      db.Query(q)
      `));

  it('does not mistake a local for the package that it hides', () =>
    expectInHandler(
      `
      exec.Command(in) // ! command-injection
      exec := runner{}
      exec.Command(in)
      `,
      `
      type runner struct{}
      func (runner) Command(string) {}
      `,
    ));

  it('carries data round a loop', () =>
    expectInHandler(`
      a, b := "x", "x"
      for i := 0; i < len(in); i++ {
        db.Query(b) // ! sql-injection
        b = a
        a = in
      }
      for i := 0; i < 0; i++ { db.Query(in) }
      `));

  it('leaves an endless loop only by its break', () =>
    expectInHandler(`
      q := in
      for {
        q = "safe"
        break
      }
      db.Query(q)
      `));

  it('follows labelled jumps', () =>
    expectInHandler(`
      q := "safe"
      outer:
      for range 3 {
        for range 3 {
          q = in
          if len(in) > 2 { break outer }
        }
        q = "safe"
      }
      db.Query(q) // ! sql-injection
      `));

  it('follows goto', () =>
    expectInHandler(`
      q := in
      if len(in) > 2 { goto run }
      q = "safe"
      run:
      db.Query(q) // ! sql-injection
      p := "safe"
      again:
      db.Query(p) // ! sql-injection
      p = in
      if len(in) > 3 { goto again }
      `));

  it('ranges over keys and values', () =>
    expectInHandler(`
      for key, values := range r.URL.Query() {
        db.Query(key) // ! sql-injection
        db.Query(values[0]) // ! sql-injection
      }
      for column, value := range map[string]string{"name": in} {
        db.Query("SELECT " + column)
        db.Query("SELECT " + value) // ! sql-injection
      }
      for i := range strings.Split(in, ",") { db.Query(fmt.Sprint(i)) }
      `));

  it('picks the case of a constant switch, and falls through', () =>
    expectInHandler(`
      q := "safe"
      switch "ABC"[1] {
      case 'A':
        q = in
      case 'B', 'C':
        q = "b"
      default:
        q = in
      }
      db.Query(q)
      switch 1 {
      case 1:
        q = in
        fallthrough
      case 2:
        db.Query(q) // ! sql-injection
      case 3:
        db.Exec(q)
      }
      `));

  it('knows a value that matched a case', () =>
    expectInHandler(`
      switch in {
      case "name", "age":
        db.Query("SELECT a FROM t ORDER BY " + in)
      default:
        db.Query("SELECT a FROM t ORDER BY " + in) // ! sql-injection
      }
      `));

  it('reads a switch without a subject as conditions', () =>
    expectInHandler(`
      switch {
      case strings.Contains(in, ".."):
        os.Open(in) // ! path-traversal
      case len(in) > 3:
        os.Open(in)
      default:
        os.Remove(in)
      }
      `));

  it('narrows by type switches and assertions', () =>
    expectInHandler(`
      var value any = in
      switch v := value.(type) {
      case int:
        db.Query(fmt.Sprint(v))
      case string:
        db.Query(v) // ! sql-injection
      }
      if s, ok := value.(string); ok { db.Query(s) } // ! sql-injection
      db.Query(fmt.Sprint(value.(float64)))
      `));

  it('runs a deferred closure last, with other deferred arguments fixed at once', () =>
    expectInHandler(`
      name, fixed := "a", "a"
      defer func() { os.Remove(name) }() // ! path-traversal
      defer os.Remove(fixed)
      name, fixed = in, in
      `));

  it('stops at panic and exit', () =>
    expectInHandler(`
      a, b := r.FormValue("a"), r.FormValue("b")
      if a != "x" { panic("bad") }
      if b != "x" { log.Fatal("bad") }
      db.Query(a + b)
      db.Query(in) // ! sql-injection
      `));

  it('follows channels, goroutines and select', () =>
    expectInHandler(`
      dirty, clean := make(chan string, 1), make(chan string, 1)
      go func() { dirty <- in }()
      clean <- "safe"
      db.Query(<-clean)
      select {
      case q := <-dirty:
        db.Query(q) // ! sql-injection
      case q, ok := <-clean:
        if ok { db.Query(q) }
      }
      `));

  it('reaches a worker that was started before the send', () =>
    expectInHandler(
      `
      jobs := make(chan string)
      go work(jobs)
      jobs <- in
      `,
      `
      func work(jobs chan string) {
        for job := range jobs { db.Exec(job) } // ! sql-injection
      }
      `,
    ));
});
