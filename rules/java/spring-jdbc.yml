library: Spring JDBC and R2DBC
packages: [org.springframework.jdbc, org.springframework.r2dbc]

names:
  JdbcTemplate: '{<Spring>.jdbc.core.*Jdbc{Template,Operations},*getJdbcTemplate(),?jdbcTemplate}'

sinks:
  - weakness: sql-injection
    call:
      - <JdbcTemplate>.{execute,update,batchUpdate,query}
      - <JdbcTemplate>.queryFor{Object,List,Map,RowSet,Stream,Int,Long}
      - <Spring>.{jdbc.core.simple.JdbcClient,r2dbc.core.DatabaseClient}.sql
    operand: 0

behaviours:
  # A bound value is no part of the query, and none of its results.
  - call: '*.{bind,param,params}'
    carries: this
