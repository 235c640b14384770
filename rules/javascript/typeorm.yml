library: TypeORM
packages: [typeorm]

names:
  SqlClient: typeorm*
  SqlHolder: "*{?,.}{dataSource,queryRunner,entityManager}"
  SqlMapper: typeorm*
  Repository: "{typeorm.Repository,*.getRepository(),*{Repository,Repo,repository,repo}}"

remedies:
  sql-injection: Write `:name` in the condition, and pass the value in the parameters after it. Pick a column to order by from a fixed list.

sinks:
  - weakness: sql-injection
    call: "{*.createQueryBuilder(),typeorm.SelectQueryBuilder}*.{where,andWhere,orWhere,having,andHaving,orHaving,orderBy,addOrderBy,groupBy,addGroupBy,select,addSelect}"
    operand: <Statement>
    shallow: true

tables:
  - {
      call: "*.{findBy,findOneBy,findOneByOrFail,findAndCountBy,countBy,existsBy}",
      when: [{ on: 1, not: true }],
      table: this.0|this,
      where: 0,
    }
  - { call: "<Repository>.{find,findAndCount,findOneOrFail}", table: this.0|this, where: 0.where }
  - { call: "<Repository>.{save,insert,upsert}", does: create, table: this.0|this, values: 0 }
  - {
      call: <Repository>.update,
      when: [&byRecord { on: 0, isRecord: true }],
      does: update,
      table: this.0|this,
      where: 0,
    }
  - { call: <Repository>.update, does: update, table: this.0|this, id: 0 }
  - {
      call: "<Repository>.{delete,softDelete}",
      when: [*byRecord],
      does: delete,
      table: this.0|this,
      where: 0,
    }
  - { call: "<Repository>.{delete,softDelete}", does: delete, table: this.0|this, id: 0 }
  - { call: "<Repository>.{remove,softRemove}", does: delete, table: this.0|this }
  - { call: <Repository>.createQueryBuilder, table: this.0|this }
  # The names of a condition's values stand for its columns.
  - { call: "*.createQueryBuilder()*.{where,andWhere}", when: [{ on: 1 }], where: 1 }

examples:
  app.js: |
    function handle(req, res) {
      const { a } = req.query;
      users.createQueryBuilder('u').where('u.id = :a', { a }).orderBy(a); // ! sql-injection
      users.createQueryBuilder('u').where('u.id = :a', { a }); // ok
    }
