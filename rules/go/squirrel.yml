library: Squirrel
packages: [github.com/Masterminds/squirrel]

sinks:
  - weakness: sql-injection
    call: github.com/Masterminds/squirrel*.{Where,Having,OrderBy,GroupBy,From,Expr}
    operand: 0
    shallow: true

examples:
  main.go: |
    package main
    import (
      "net/http"
      "github.com/Masterminds/squirrel"
    )
    func handle(w http.ResponseWriter, r *http.Request) {
      in := r.FormValue("q")
      squirrel.Select("a").Where("name = " + in) // ! sql-injection
      squirrel.Select("a").Where("name = ?", in) // ok
    }
