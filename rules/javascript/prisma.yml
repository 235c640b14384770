library: Prisma
packages: ["@prisma/client"]

names:
  SqlMapper: "@prisma/client*"
  PrismaModel: "{@prisma/client.PrismaClient*,*{?,.}prisma.*}"

remedies:
  sql-injection: Use the `$queryRaw` or `$executeRaw` tag, which binds its values. Pick a column or a direction from a fixed list.

sinks:
  - weakness: sql-injection
    call: ["*.Prisma.raw", "*.{$queryRawUnsafe,$executeRawUnsafe}"]
    operand: <Statement>
    shallow: true

channels:
  - name: table
    kind: stored
    key: this
    call: <PrismaModel>.{create,update,updateMany,upsert}
    sends: 0.data|0.create|0.update
  - name: table
    kind: stored
    key: this
    call: <PrismaModel>.{findUnique,findUniqueOrThrow,findFirst,findFirstOrThrow,create,update,upsert,delete}
    receives: result
  - { name: table, kind: stored, key: this, call: <PrismaModel>.findMany, receives: items }

# A client is often made out of sight, so a model is known by its methods and their arguments.
tables:
  - call: "*.{findUnique,findFirst}{,OrThrow}"
    does: read
    table: this
    where: 0.where
  - {
      call: ["*.findMany", "<PrismaModel>.{count,aggregate,groupBy}"],
      does: read,
      table: this,
      where: 0.where,
    }
  - { call: "*.{create,createMany}", when: [{ on: 0.data }], does: create, table: this, values: 0.data }
  - {
      call: "*.{update,updateMany,upsert}",
      when: [{ on: 0.where }],
      does: update,
      table: this,
      where: 0.where,
    }
  - { call: "*.{delete,deleteMany}", when: [{ on: 0.where }], does: delete, table: this, where: 0.where }
  - { call: "*.{$queryRaw,$executeRaw}{,Unsafe}", sql: 0+ }

examples:
  app.js: |
    function handle(req, res) {
      const { a } = req.query;
      prisma.$queryRawUnsafe(a); // ! sql-injection
      prisma.$queryRaw`SELECT * FROM t WHERE id = ${a}`; // ok
    }
