import { describe, it } from 'vitest';
import { expectInHandler } from './go-file';

describe('Go data structures', () => {
  it('keeps fields apart', () =>
    expectInHandler(
      `
      u := user{Name: in, Role: "guest"}
      db.Query(u.Name) // ! sql-injection
      db.Query(u.Role)
      u.Name, u.Role = "x", in
      db.Query(u.Name)
      db.Query(u.Role) // ! sql-injection
      p := &user{"x", in}
      db.Query(p.Name)
      db.Query(p.Role) // ! sql-injection
      `,
      `
      type user struct{ Name, Role string }
      `,
    ));

  it('follows nested and anonymous structs', () =>
    expectInHandler(
      `
      var o outer
      o.inner.value = in
      db.Query(o.inner.value) // ! sql-injection
      db.Query(o.other.value)
      a := struct{ x, y string }{in, "y"}
      db.Query(a.x) // ! sql-injection
      db.Query(a.y)
      `,
      `
      type box struct{ value string }
      type outer struct{ inner, other box }
      `,
    ));

  it('follows aliases and pointers', () =>
    expectInHandler(
      `
      a := new(box)
      b := a
      b.value = in
      db.Query(a.value) // ! sql-injection
      s, t := "safe", "safe"
      set(&s, in)
      set(&t, "other")
      db.Query(s) // ! sql-injection
      db.Query(t)
      `,
      `
      type box struct{ value string }
      func set(target *string, value string) { *target = value }
      `,
    ));

  it('keeps constant keys apart', () =>
    expectInHandler(`
      m := map[string]string{"a": in, "b": "safe"}
      db.Query(m["a"]) // ! sql-injection
      db.Query(m["b"])
      db.Query(m[r.Method]) // ! sql-injection
      delete(m, "a")
      db.Query(m["a"])
      n := make(map[string]string)
      n["x"] = in
      if v, ok := n["x"]; ok { db.Query(v) } // ! sql-injection
      db.Query(n["y"])
      `));

  it('keeps constant indexes apart', () =>
    expectInHandler(`
      items := []string{"safe", in}
      db.Query(items[0])
      db.Query(items[1]) // ! sql-injection
      var more []string
      more = append(more, "safe", in)
      db.Query(more[0])
      db.Query(strings.Join(more, " ")) // ! sql-injection
      db.Query(items[1:][0]) // ! sql-injection
      copied := make([]string, 2)
      copy(copied, items)
      db.Query(copied[1]) // ! sql-injection
      `));

  it('reads literals whose type is left out', () =>
    expectInHandler(
      `
      rows := []user{{Name: in, Role: "a"}, {"b", "c"}}
      db.Query(rows[0].Name) // ! sql-injection
      db.Query(rows[0].Role + rows[1].Name)
      `,
      `
      type user struct{ Name, Role string }
      `,
    ));

  it('follows builders and buffers', () =>
    expectInHandler(`
      var dirty, clean strings.Builder
      dirty.WriteString(in)
      clean.WriteString("SELECT 1")
      db.Query(dirty.String()) // ! sql-injection
      db.Query(clean.String())
      buffer := bytes.NewBufferString("SELECT ")
      fmt.Fprintf(buffer, "%s", in)
      db.Query(buffer.String()) // ! sql-injection
      `));

  it('follows conversions', () =>
    expectInHandler(
      `
      db.Query(string([]byte(in))) // ! sql-injection
      db.Query(string(query(in))) // ! sql-injection
      db.Query(fmt.Sprint(len(in), int(in[0])))
      db.Query(fmt.Sprintf("SELECT %d", in))
      `,
      `
      type query string
      `,
    ));

  it('decodes a body into a declared variable', () =>
    expectInHandler(
      `
      var body request
      if err := json.NewDecoder(r.Body).Decode(&body); err != nil { return }
      db.Query(body.Name) // ! sql-injection
      db.Query(fmt.Sprint(body.Age))
      var loose map[string]any
      data, _ := io.ReadAll(r.Body)
      json.Unmarshal(data, &loose)
      db.Query(loose["name"].(string)) // ! sql-injection
      var own request
      json.Unmarshal([]byte("{}"), &own)
      db.Query(own.Name)
      `,
      `
      type request struct { Name string; Age int }
      `,
    ));

  it('decodes a body into a struct literal', () =>
    expectInHandler(
      `
      body := &request{Sort: "name"}
      json.NewDecoder(r.Body).Decode(body)
      db.Query(body.Name) // ! sql-injection
      db.Query(body.Sort) // ! sql-injection
      db.Query(fmt.Sprint(body.Age))
      `,
      `
      type request struct { Name, Sort string; Age int }
      `,
    ));

  it('promotes the fields of an embedded struct', () =>
    expectInHandler(
      `
      a := admin{user: user{Name: in, Role: "x"}}
      db.Query(a.Name) // ! sql-injection
      db.Query(a.user.Name) // ! sql-injection
      db.Query(a.Role)
      b := admin{user{"x", "y"}, in}
      db.Query(b.Level) // ! sql-injection
      db.Query(b.Role)
      `,
      `
      type user struct{ Name, Role string }
      type admin struct { user; Level string }
      `,
    ));
});
