library: TypeORM
packages: [typeorm]

names:
  SqlClient: typeorm*
  SqlHolder: '*{?,.}{dataSource,queryRunner,entityManager}'
  SqlMapper: typeorm*

sinks:
  - weakness: sql-injection
    call: '{*.createQueryBuilder(),typeorm.SelectQueryBuilder}*.{where,andWhere,orWhere,having,orderBy,addOrderBy,groupBy}'
    operand: <Statement>
    shallow: true
