library: Prisma
packages: ["@prisma/client"]

names:
  SqlMapper: "@prisma/client*"

sinks:
  - weakness: sql-injection
    call: ["*.Prisma.raw", "*.{$queryRawUnsafe,$executeRawUnsafe}"]
    operand: <Statement>
    shallow: true

examples:
  app.js: |
    function handle(req, res) {
      const { a } = req.query;
      prisma.$queryRawUnsafe(a); // ! sql-injection
      prisma.$queryRaw`SELECT * FROM t WHERE id = ${a}`; // ok
    }
