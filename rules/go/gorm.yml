library: GORM
packages: [gorm.io/gorm, github.com/jinzhu/gorm]

names:
  Gorm: "{gorm.io/gorm,github.com/jinzhu/gorm}"
  GormChain: "{<Gorm>.DB,?{db,DB,tx},*.{db,DB}}"
  Privileges: 0.IsAdmin|0.Admin|0.Role|0.RoleID|0.RoleId|0.Roles|0.IsSuperuser|0.IsStaff|0.Permissions

remedies:
  sql-injection: Write `?` and give the value as a further argument. For `Order` and `Group`, pick the column from a list or use `clause.Column`.
  mass-assignment: Bind to a struct that has only the fields the caller may set, or name those with `Select`.
  plain-password: Store the result of `bcrypt.GenerateFromPassword`.

sinks:
  - weakness: sql-injection
    call:
      - <GormChain>.{Raw,Where,Or,Not,Order,Group,Having,Joins,InnerJoins,Table,Distinct,Pluck}
      - <Gorm>.DB.{Exec,Select}
      - <Gorm>.Expr
    operand: 0
    shallow: true
  # Without a placeholder, the further arguments are columns too.
  - weakness: sql-injection
    call: gorm.io/gorm.DB.{Select,Distinct}
    when: [{ on: 0, matches: "/^[^?@…]+$/" }]
    operand: 1+
    shallow: true
  # GORM takes a string in the place of a primary key as a condition.
  - weakness: sql-injection
    call: <GormChain>.{First,Last,Take,Find,Delete,FirstOrCreate,FirstOrInit}
    when: [{ on: 0, named: <Context>, not: true }, { on: 0, matches: "/^[^…]+$/", not: true }]
    operand: 1
    shallow: true
  - weakness: sql-injection
    call: <GormChain>.Preload
    operand: 1
    shallow: true
  - weakness: sql-injection
    call: <Gorm>/clause.{Expr,NamedExpr}
    operand: SQL
  - weakness: mass-assignment
    call: <GormChain>.{Create,Save,Updates,UpdateColumns}
    when:
      - &bound { on: 0, labelled: bound }
      - &all { near: /^(Select|Omit|delete)$|admin|role|permission/i, not: true }
      - { on: <Privileges>, matches: /^…$/ }
    operand: 0
    confidence: medium
    note: The struct that the request filled has a field for a role or a privilege.
  # A map, whose keys are columns.
  - weakness: mass-assignment
    call: <GormChain>.{Updates,UpdateColumns}
    when: [*bound, *all]
    operand: 0
    shallow: true
  - weakness: plain-password
    call: <GormChain>.{Create,Save}
    when:
      - { on: 0.Email|0.Username|0.UserName }
      # A hook may hash it, and the password for another system must stay readable.
      - { on: 0.BeforeCreate|0.BeforeSave|0.Host|0.Port|0.URL|0.Url|0.Server|0.Endpoint, not: true }
      - { near: /hash|crypt|argon|SetPassword/i, not: true }
    operand: 0.Password
    confidence: medium

models:
  - call:
      - <Gorm>.Open
      - <GormChain>.{Model,Table,Where,Or,Not,Omit,Distinct,Joins,InnerJoins,Preload,Order,Group,Having}
      - <GormChain>.{Limit,Offset,Scopes,Unscoped,Clauses,WithContext,Debug}
      - <Gorm>.DB.{Select,Session,Begin}
    type: gorm.io/gorm.DB
    sanitizes: all
  # These bind their values and quote their names.
  - call: [<Gorm>.Expr, "<Gorm>/clause.{Expr,Column,OrderBy,OrderByColumn,Eq,Neq,Gt,Gte,Lt,Lte,Like,IN}"]
    when: [{ on: Raw, is: true, not: true }]
    sanitizes: [sql-injection]

fixes:
  sql-injection: { bind: "?", as: arguments, callee: '/\.(Raw|Exec|Where|Or|Not|Having|Joins)$/' }

tables:
  - { call: "<GormChain>.{Model,Table}", table: 0 }
  - { call: "<GormChain>.{Where,Or,Scopes}", does: read, where: 0, bound: 1+ }
  - {
      call: "<GormChain>.{First,Last,Take,Find,FirstOrCreate}",
      table: 0,
      keepsTable: true,
      where: 1,
      bound: 2+,
    }
  - { call: <GormChain>.Delete, does: delete, table: 0, keepsTable: true, where: 1, bound: 2+ }
  - { call: "<GormChain>.{Create,CreateInBatches}", does: create, table: 0, keepsTable: true, values: 0 }
  - { call: "<GormChain>.{Save,Updates,UpdateColumns}", does: update, table: 0, keepsTable: true, values: 0 }
  - { call: "<GormChain>.{Update,UpdateColumn}", does: update, values: 1 }

examples:
  chains/main.go: |
    package main
    import (
      "net/http"
      "gorm.io/gorm"
      "gorm.io/gorm/clause"
    )
    var orm *gorm.DB
    type user struct{ Name string }
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      var found user
      orm.Where("name = ?", in).First(&found) // ok
      orm.Where(&user{Name: in}).Where(map[string]any{"name": in}).Find(&found) // ok
      orm.Where("name = '" + in + "'").First(&found) // ! sql-injection
      orm.Model(&found).Limit(3).Order(in) // ! sql-injection
      orm.Preload("Orders", "state = "+in) // ! sql-injection
      orm.Select("id", in) // ! sql-injection
      orm.Select("coalesce(name, ?)", in) // ok
      orm.Raw(in).Scan(&found) // ! sql-injection
      orm.First(&found, in) // ! sql-injection
      orm.First(&found, "id = ?", in) // ok
      orm.Where(orm.Where("a = ?", in).Or("b = ?", in)).Order(clause.OrderByColumn{Column: clause.Column{Name: in}}) // ok
    }
  structs/main.go: |
    package main
    import (
      "encoding/json"
      "net/http"
      "gorm.io/gorm"
    )
    var orm *gorm.DB
    type user struct { gorm.Model; Name string }
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      var wanted user
      json.NewDecoder(r.Body).Decode(&wanted)
      orm.Where(&wanted).First(&wanted) // ok
      orm.Where(&user{Name: in}) // ok
      orm.Where(wanted.Name) // ! sql-injection
    }
  records/main.go: |
    package main
    import (
      "github.com/gin-gonic/gin"
      "gorm.io/gorm"
    )
    var orm *gorm.DB
    type account struct { gorm.Model; Name string; IsAdmin bool }
    type note struct { gorm.Model; Text string }
    type member struct { Email, Password string }
    type mailer struct { Host, Username, Password string }
    func update(c *gin.Context) {
      var own account
      var text note
      var columns map[string]any
      c.BindJSON(&own)
      c.BindJSON(&text)
      c.BindJSON(&columns)
      orm.Save(&own) // ! mass-assignment
      orm.Save(&text) // ok
      orm.Save(&account{Name: own.Name}) // ok
      orm.Model(&own).Updates(text) // ok
      orm.Model(&own).Updates(columns) // ! mass-assignment
      orm.Create(&member{Email: "a", Password: c.PostForm("password")}) // ! plain-password
      orm.Create(&mailer{Username: "a", Password: c.PostForm("password")}) // ok
    }
