library: Entity Framework
packages: [Microsoft.EntityFrameworkCore, System.Data.Entity, System.Linq.Dynamic]

names:
  Rows: "DbSet{,.*()}"
  Picks: "{First,Single,Last}{,OrDefault}{,Async}"
  Privilege: /^(Is)?(Admin|Administrator|SuperUser|Staff|Roles?|Permissions)$/i

remedies:
  sql-injection: Use `FromSql` or `ExecuteSql` with an interpolated string, which binds its values. With the `Raw` methods, write `{0}` and pass the value after the statement.
  mass-assignment: Bind a class that has only the fields which a caller may set, and copy those.

sinks:
  # The lowering passes an interpolated string through `FormattableString` where its values are bound.
  - weakness: sql-injection
    call: "*.{FromSqlRaw,FromSql,SqlQueryRaw,SqlQuery,ExecuteSql{Raw,Command}{,Async},ExecuteStore{Command,Query}}"
    operand: 0|sql
    shallow: true
  # Entity Framework 6 can take the type of the rows, or how to use transactions, first.
  - weakness: sql-injection
    call: "*.{SqlQuery,ExecuteSqlCommand{,Async}}"
    when: [{ on: 1, matches: <Statement> }]
    operand: 1
    shallow: true
  - weakness: expression-injection
    call: <Rows>.Where
    when: [{ on: 0, matches: "/[=<>]|\\.\\w+\\(/" }]
    operand: 0
    shallow: true
    severity: high
    remedy: Write `@0` in the place of the value, and pass it after the expression.
  - weakness: mass-assignment
    call: "{DbSet,*Context}.{Add,AddAsync,Update,Attach}"
    when: [{ on: 0, declares: <Privilege> }, { near: "/^(Bind|IsAdmin|Roles?|Authorize)$/", not: true }]
    operand: 0
    ownKeys: true
    confidence: medium

models:
  - call: ["*.{FromSql{,Raw,Interpolated},SqlQuery{,Raw},ExecuteSql{,Raw,Interpolated,Command}{,Async}}"]
    sanitizes: all

channels:
  - { name: table, call: "DbSet.{Add,AddAsync,Update}", key: this, sends: 0, kind: stored }
  - { name: table, call: "DbSet.{Find{,Async},<Picks>}", key: this, receives: result, kind: stored }
  - name: table
    call: "DbSet.{Where,Include,AsNoTracking,OrderBy{,Descending},Take,To{List,Array}{,Async}}"
    key: this
    receives: items
    kind: stored

examples:
  Store.cs: |
    public class Pet { public int Id { get; set; } public string Name { get; set; } }
    public class Account { public string Name { get; set; } public bool IsAdmin { get; set; } }
    public class Store : DbContext { public DbSet<Pet> Pets { get; set; } public DbSet<Account> Accounts => Set<Account>(); }
  PetsController.cs: |
    public class PetsController(Store db) : Controller {
      public void Find(string name) {
        db.Pets.FromSqlRaw($"select * from pets where name = '{name}'"); // ! sql-injection
        db.Pets.FromSqlRaw("select * from pets where name = {0}", name); // ok
        db.Pets.FromSql($"select * from pets where name = {name}"); // ok
        db.Database.SqlQuery<int>($"select id from pets where name = {name}"); // ok
        db.Database.ExecuteSqlCommand("delete from pets where name = " + name); // ! sql-injection
        db.Database.ExecuteSqlCommand(TransactionalBehavior.EnsureTransaction, "drop table " + name); // ! sql-injection
        db.Database.SqlQuery(typeof(Pet), "select * from pets where name = @p0", name); // ok
        db.Pets.Where(pet => pet.Name == name).ToList(); // ok
        db.Pets.Add(new Pet { Name = name });
      }
      public void Join(Account account) => db.Accounts.Add(account); // ! mass-assignment
      public object Show(int id) => Content(db.Pets.Find(id).Name, "text/html"); // ! xss
    }
