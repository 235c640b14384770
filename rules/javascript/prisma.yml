library: Prisma
packages: ['@prisma/client']

names:
  SqlMapper: '@prisma/client*'

sinks:
  - weakness: sql-injection
    call: ['*.Prisma.raw', '*.{$queryRawUnsafe,$executeRawUnsafe}']
    operand: <Statement>
    shallow: true
