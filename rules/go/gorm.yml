library: GORM
packages: [gorm.io/gorm, github.com/jinzhu/gorm]

names:
  Gorm: "{gorm.io/gorm,github.com/jinzhu/gorm}"

sinks:
  - weakness: sql-injection
    call:
      - "{<Gorm>.DB,?db,*.db,*.DB}.{Raw,Where,Order,Group,Having,Joins}"
      - <Gorm>.DB.{Exec,Or,Not,Select,Distinct,Table,InnerJoins,Pluck}
      - <Gorm>.Expr
    operand: 0
    shallow: true
  # GORM takes a string in the place of a primary key as a condition.
  - weakness: sql-injection
    call: <Gorm>.DB.{First,Last,Take,Find,Delete}
    operand: 1
    shallow: true

models:
  - call:
      - <Gorm>.Open
      - <Gorm>.DB.{Model,Table,Where,Or,Not,Select,Omit,Distinct,Joins,InnerJoins,Preload,Order,Group,Having}
      - <Gorm>.DB.{Limit,Offset,Scopes,Unscoped,Clauses,Session,WithContext,Debug,Begin}
    type: gorm.io/gorm.DB

examples:
  chains/main.go: |
    package main
    import (
      "net/http"
      "gorm.io/gorm"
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
      orm.Raw(in).Scan(&found) // ! sql-injection
      orm.First(&found, in) // ! sql-injection
      orm.First(&found, "id = ?", in) // ok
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
