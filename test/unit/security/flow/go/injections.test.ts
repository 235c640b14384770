import { describe, it } from 'vitest';
import { expectInHandler } from './go-file';

describe('Go injection sinks', () => {
  it('database/sql', () =>
    expectInHandler(`
      db.Query("SELECT a FROM t WHERE b = ?", in)
      db.QueryRow(fmt.Sprintf("SELECT a FROM t WHERE b = '%s'", in)) // ! sql-injection
      db.ExecContext(r.Context(), in) // ! sql-injection
      db.ExecContext(r.Context(), "DELETE FROM t WHERE b = $1", in)
      statement, _ := db.Prepare("SELECT a FROM t WHERE b = ?")
      statement.Query(in)
      opened, _ := sql.Open("sqlite3", "a.db")
      work, _ := opened.Begin()
      work.Exec(in) // ! sql-injection
      `));

  it('a statement that is built from fixed parts', () =>
    expectInHandler(`
      where, args := []string{}, []any{}
      if in != "" {
        where = append(where, "name = ?")
        args = append(args, in)
      }
      db.Query("SELECT a FROM t WHERE "+strings.Join(where, " AND "), args...)
      `));

  it('a handle of unknown origin', () =>
    expectInHandler(
      `
      lib.Handle().Query("SELECT a FROM t WHERE b = " + in) // ! sql-injection
      lib.Search().Query("name:" + in)
      `,
      '',
      ['example.com/lib'],
    ));

  it('sqlx', () =>
    expectInHandler(
      `
      x := sqlx.MustConnect("postgres", "")
      var names []string
      x.Select(&names, in) // ! sql-injection
      x.Get(&names, "SELECT a FROM t WHERE b = $1", in)
      x.GetContext(r.Context(), &names, in) // ! sql-injection
      x.NamedExec("UPDATE t SET a = :a", map[string]any{"a": in})
      `,
      '',
      ['github.com/jmoiron/sqlx'],
    ));

  it('pgx', () =>
    expectInHandler(
      `
      pool, _ := pgxpool.New(context.Background(), "")
      pool.Query(r.Context(), in) // ! sql-injection
      pool.Query(r.Context(), "SELECT a FROM t WHERE b = $1", in)
      pool.Exec(context.TODO(), "DROP TABLE "+pgx.Identifier{in}.Sanitize())
      `,
      '',
      ['github.com/jackc/pgx/v5', 'github.com/jackc/pgx/v5/pgxpool'],
    ));

  it('GORM', () =>
    expectInHandler(
      `
      var found user
      orm.Where("name = ?", in).First(&found)
      orm.Where(&user{Name: in}).Where(map[string]any{"name": in}).Find(&found)
      orm.Where("name = '" + in + "'").First(&found) // ! sql-injection
      orm.Model(&found).Limit(3).Order(in) // ! sql-injection
      orm.Raw(in).Scan(&found) // ! sql-injection
      orm.First(&found, in) // ! sql-injection
      orm.First(&found, "id = ?", in)
      `,
      `
      var orm *gorm.DB
      type user struct{ Name string }
      `,
      ['gorm.io/gorm'],
    ));

  it('GORM with a decoded struct as its condition', () =>
    expectInHandler(
      `
      var wanted user
      json.NewDecoder(r.Body).Decode(&wanted)
      orm.Where(&wanted).First(&wanted)
      orm.Where(&user{Name: in})
      orm.Where(wanted.Name) // ! sql-injection
      `,
      `
      var orm *gorm.DB
      type user struct { gorm.Model; Name string }
      `,
      ['gorm.io/gorm'],
    ));

  it('the Mongo driver', () =>
    expectInHandler(
      `
      users.Find(r.Context(), bson.M{"name": in})
      users.Find(r.Context(), bson.M{"$where": "this.a == " + in}) // ! nosql-injection
      users.Find(r.Context(), bson.D{{"name", in}})
      users.Find(r.Context(), bson.D{{"a", 1}, {Key: "$where", Value: in}}) // ! nosql-injection
      var filter bson.M
      json.NewDecoder(r.Body).Decode(&filter)
      users.FindOne(r.Context(), filter) // ! nosql-operator
      users.InsertOne(r.Context(), filter)
      `,
      `
      var users *mongo.Collection
      `,
      ['go.mongodb.org/mongo-driver/bson', 'go.mongodb.org/mongo-driver/mongo'],
    ));

  it('Mongo operators need a value that can be an object', () =>
    expectInHandler(
      `
      var body struct { Name string; Password any }
      json.NewDecoder(r.Body).Decode(&body)
      users.FindOne(r.Context(), bson.M{"name": body.Name})
      users.FindOne(r.Context(), bson.M{"password": body.Password}) // ! nosql-operator
      users.FindOne(r.Context(), bson.M{"password": body.Password.(string)})
      `,
      `
      var users *mongo.Collection
      `,
      ['go.mongodb.org/mongo-driver/bson', 'go.mongodb.org/mongo-driver/mongo'],
    ));

  it('commands', () =>
    expectInHandler(`
      exec.Command(in) // ! command-injection
      exec.Command("ls", "-l", in)
      exec.Command("grep", "-c", in)
      exec.Command("/bin/bash", "-c", "ls "+in) // ! command-injection
      exec.Command("sh", "-c", \`ls "$1"\`, "sh", in)
      exec.Command("cmd.exe", "/C", "dir", in) // ! command-injection
      exec.CommandContext(r.Context(), "sh", "-c", in) // ! command-injection
      exec.CommandContext(r.Context(), "echo", in)
      args := []string{"-c", in}
      exec.Command("sh", args...) // ! command-injection
      exec.Command("echo", args...)
      exec.Command(os.Getenv("SHELL"), "-c", in) // ! command-injection
      `));

  it('files and requests', () =>
    expectInHandler(`
      os.WriteFile(in, nil, 0o600) // ! path-traversal
      os.WriteFile("out.txt", []byte(in), 0o600)
      os.Rename("a", in) // ! path-traversal
      client := &http.Client{}
      client.Get(in) // ! ssrf
      client.Post("https://example.com", "text/plain", strings.NewReader(in))
      http.NewRequest("GET", in, nil) // ! ssrf
      http.NewRequestWithContext(r.Context(), in, "https://example.com", r.Body)
      net.Dial("tcp", in) // ! ssrf
      `));

  it('scripts', () =>
    expectInHandler(
      `
      vm := goja.New()
      vm.RunString(in) // ! code-injection
      vm.Set("name", in)
      vm.RunString("name.length")
      `,
      '',
      ['github.com/dop251/goja'],
    ));

  it('LDAP', () =>
    expectInHandler(
      `
      ldap.NewSearchRequest("dc=a", 2, 0, 0, 0, false, "(uid="+in+")", nil, nil) // ! ldap-injection
      ldap.NewSearchRequest("dc=a", 2, 0, 0, 0, false, "(uid="+ldap.EscapeFilter(in)+")", nil, nil)
      `,
      '',
      ['github.com/go-ldap/ldap/v3'],
    ));

  it('XPath', () =>
    expectInHandler(
      `
      doc, _ := xmlquery.Parse(r.Body)
      xmlquery.Find(doc, "//user[@name='"+in+"']") // ! xpath-injection
      xmlquery.Find(doc, "//user")
      `,
      '',
      ['github.com/antchfx/xmlquery'],
    ));

  it('XML entities', () =>
    expectInHandler(
      `
      parser.New(parser.XMLParseNoEnt).ParseString(in) // ! xxe
      parser.New().ParseString(in)
      `,
      '',
      ['github.com/lestrrat-go/libxml2/parser'],
    ));
});
