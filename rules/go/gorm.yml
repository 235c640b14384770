library: GORM
packages: [gorm.io/gorm, github.com/jinzhu/gorm]

names:
  Gorm: '{gorm.io/gorm,github.com/jinzhu/gorm}'

sinks:
  - weakness: sql-injection
    call:
      - '{<Gorm>.DB,?db,*.db,*.DB}.{Raw,Where,Order,Group,Having,Joins}'
      - <Gorm>.DB.{Exec,Or,Not,Select,Distinct,Table,InnerJoins,Pluck}
      - <Gorm>.Expr
    operand: 0
    shallow: true
  # GORM takes a string in the place of a primary key as a condition.
  - weakness: sql-injection
    call: <Gorm>.DB.{First,Last,Take,Find,Delete}
    operand: 1
    shallow: true

behaviours:
  - call:
      - <Gorm>.Open
      - <Gorm>.DB.{Model,Table,Where,Or,Not,Select,Omit,Distinct,Joins,InnerJoins,Preload,Order,Group,Having}
      - <Gorm>.DB.{Limit,Offset,Scopes,Unscoped,Clauses,Session,WithContext,Debug,Begin}
    type: gorm.io/gorm.DB
