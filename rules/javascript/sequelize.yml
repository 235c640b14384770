library: Sequelize
packages: [sequelize]

names:
  SqlClient: sequelize*
  SqlHolder: '*{?,.}sequelize'
  SqlMapper: sequelize*

sinks:
  - weakness: sql-injection
    call: '{sequelize*,*{?,.}{s,S}equelize}.literal'
    operand: <Statement>
    shallow: true

behaviours:
  - call:
      - sequelize*.{escape,escapeId,escapeLiteral,escapeIdentifier}
      - '*{?,.}sequelize.{escape,escapeId}'
    sanitizes: [sql-injection]
