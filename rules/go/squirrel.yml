library: Squirrel
packages: [github.com/Masterminds/squirrel]

sinks:
  - weakness: sql-injection
    call: github.com/Masterminds/squirrel*.{Where,Having,OrderBy,GroupBy,From,Expr}
    operand: 0
    shallow: true
