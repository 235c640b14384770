library: TypeORM
packages: [typeorm]

names:
  SqlClient: typeorm*
  SqlHolder: "*{?,.}{dataSource,queryRunner,entityManager}"
  SqlMapper: typeorm*

sinks:
  - weakness: sql-injection
    call: "{*.createQueryBuilder(),typeorm.SelectQueryBuilder}*.{where,andWhere,orWhere,having,orderBy,addOrderBy,groupBy}"
    operand: <Statement>
    shallow: true

examples:
  app.js: |
    function handle(req, res) {
      const { a } = req.query;
      users.createQueryBuilder('u').where('u.id = :a', { a }).orderBy(a); // ! sql-injection
      users.createQueryBuilder('u').where('u.id = :a', { a }); // ok
    }
