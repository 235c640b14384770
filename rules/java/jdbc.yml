library: JDBC
packages: [java.sql]

sinks:
  - weakness: sql-injection
    call:
      - '{java.sql.{,Prepared,Callable}Statement,*.createStatement()}.{execute,addBatch}'
      - '*.{executeQuery,executeUpdate,executeLargeUpdate,prepareStatement,prepareCall}'
    operand: 0

behaviours:
  - call: '*.{enquoteLiteral,enquoteIdentifier}'
    sanitizes: [sql-injection]
