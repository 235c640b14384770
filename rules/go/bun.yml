library: Bun and go-pg
packages: [github.com/uptrace/bun, github.com/go-pg/pg]

names:
  Bun: github.com/{uptrace/bun,go-pg/pg,go-pg/pg*/orm}
  BunQuery: <Bun>.{Query,SelectQuery,InsertQuery,UpdateQuery,DeleteQuery}
  SqlHandle: github.com/uptrace/bun.{DB,IDB,Tx}

remedies:
  sql-injection: Write `?` and give the value as a further argument, or `bun.Ident(name)` for a column.

sinks:
  # `Order`, `Group`, `Column` and `Table` quote their names.
  - weakness: sql-injection
    call:
      - <BunQuery>.{Where,WhereOr,Having,Join,JoinOn,JoinOnOr,Set,On,Returning}
      - <BunQuery>.{Column,Table,ModelTable,Order,Group}Expr
      - <Bun>{,.DB,.IDB,.Tx}.{NewRaw,Safe,SafeQuery}
    operand: 0
    shallow: true

models:
  - call: <Bun>.NewDB
    type: github.com/uptrace/bun.DB
  - call:
      - <Bun>.{DB,IDB,Tx}.{NewSelect,NewInsert,NewUpdate,NewDelete,Model}
      - <BunQuery>.{Model,Column,Table,Relation,Where,WhereOr,WherePK,WhereGroup,Join,JoinOn,Set,On,Distinct}
      - <BunQuery>.{Order,Group,Having,Limit,Offset,Apply,{Column,Table,ModelTable,Order,Group}Expr}
    type: github.com/uptrace/bun.SelectQuery
    sanitizes: all

tables:
  - { call: "<Bun>.{DB,IDB,Tx}.NewSelect", does: read }
  - { call: "<Bun>.{DB,IDB,Tx}.NewInsert", does: create }
  - { call: "<Bun>.{DB,IDB,Tx}.NewUpdate", does: update }
  - { call: "<Bun>.{DB,IDB,Tx}.NewDelete", does: delete }
  - { call: "<BunQuery>.{Model,Table}", table: 0, keepsTable: true }
  - { call: "<BunQuery>.{Where,WhereOr,Apply}", where: 0, bound: 1+ }

examples:
  main.go: |
    package main
    import (
      "net/http"
      "github.com/uptrace/bun"
    )
    var store *bun.DB
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      store.NewSelect().Table("users").Where("name = ?", in).Order(in) // ok
      store.NewSelect().Table("users").OrderExpr(in) // ! sql-injection
      store.NewRaw("DROP " + in) // ! sql-injection
    }
