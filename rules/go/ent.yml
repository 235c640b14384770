library: ent
packages: [entgo.io/ent]

names:
  # Its client is generated, so only what holds that says what it is.
  EntTable: ["*/ent.{Client,Tx}.*", "?{client,db,tx,ent}.*", "*.{client,Client,ent,Ent}.*"]
  EntSql: entgo.io/ent/dialect/sql

remedies:
  sql-injection: Use a predicate such as `sql.EQ`, or write `?` in the expression and give the value as a further argument.

sinks:
  - weakness: sql-injection
    call: ["<EntSql>.{Expr,ExprP,Raw}", <EntSql>.Builder.WriteString]
    operand: 0
    shallow: true

models:
  - call: <EntSql>*.Query
    when: [{ on: 0, not: true }]
    sanitizes: [sql-injection]

tables:
  - {
      call: <EntTable>.Query,
      when: &bare [{ on: 0, not: true }, &model { on: this, matches: "/^(?!URL$)[A-Z]/" }],
      table: this,
    }
  - { call: <EntTable>.Create, when: *bare, does: create, table: this }
  - { call: <EntTable>.Update, when: *bare, does: update, table: this }
  - { call: <EntTable>.Delete, when: *bare, does: delete, table: this }
  - { call: "*/ent.{Client,Tx}.*.{Get,GetX}", table: this, id: 1 }
  - { call: <EntTable>.UpdateOneID, does: update, table: this, id: 0 }
  - { call: <EntTable>.DeleteOneID, does: delete, table: this, id: 0 }
  - { call: "<EntTable>.{Query,Update,Delete,UpdateOneID,DeleteOneID}()*.Where", where: 0+ }

examples:
  main.go: |
    package main
    import (
      "net/http"
      "entgo.io/ent/dialect/sql"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      sql.Select("*").Where(sql.ExprP("name = '" + in + "'")) // ! sql-injection
      sql.Select("*").Where(sql.ExprP("name = ?", in)).Where(sql.EQ("title", in)) // ok
    }
