import type { Sink } from '../rule-types';
import { LODASH } from './names';

const DRIVERS =
  '{mysql,mariadb,pg,postgres,sqlite,better-sqlite3,mssql,oracledb,sequelize,typeorm,knex,@libsql/client}*';
const HOLDERS = '*{?,.}{db,database,pool,connection,conn,sequelize,dataSource,queryRunner,entityManager}';
const STATEMENT =
  /^[\s(]*(select\s|(insert|replace)\s+(or\s+\w+\s+)?into\s|update\s.*\sset\s|delete\s+from\s|(create|drop|alter|truncate)\s+table\s|with\s+\w+\s+as\s*\()/is;
/** A statement is given alone, or in a record beside its parameters. */
const STATEMENT_OPERAND = '0|0.sql|0.text';

const SQL: Sink[] = [
  {
    weakness: 'sql-injection',
    call: [
      `${DRIVERS}.{query,execute,exec,prepare,unsafe,raw}`,
      `${HOLDERS}.{query,execute,raw}`,
      'sqlite{,3}.*.{run,all,get,each}',
      'pg-promise*.{any,one,oneOrNone,many,manyOrNone,none,result}',
      '{sequelize*,*{?,.}{s,S}equelize}.literal',
      '{?knex,drizzle-orm.sql,*.Prisma}.raw',
      '*.{$queryRawUnsafe,$executeRawUnsafe}',
      '*.{whereRaw,orWhereRaw,andWhereRaw,havingRaw,orderByRaw,groupByRaw,joinRaw,fromRaw}',
      '{*.createQueryBuilder(),typeorm.SelectQueryBuilder}*.{where,andWhere,orWhere,having,orderBy,addOrderBy,groupBy}',
    ],
    operand: STATEMENT_OPERAND,
    shallow: true,
  },
  {
    // Whatever the receiver is, the text shows that it is a database.
    weakness: 'sql-injection',
    call: '{,?,*.}{query,execute,exec,run,all,get,each,prepare,raw,any,one,oneOrNone,many,none}',
    when: [{ on: STATEMENT_OPERAND, matches: STATEMENT }],
    operand: STATEMENT_OPERAND,
    shallow: true,
  },
];

const COLLECTIONS = '{{mongodb,mongoose,monk,nedb,marsdb}*,*.collection(),*{?collection,Collection}}';
/** Under one of these an object is only a value. */
const OPERATORS = ['$eq', '$ne', '$in', '$nin', '$gt', '$gte', '$lt', '$lte', '$regex', '$search'];
/** SQL mappers have methods of the same names, which take these. */
const MAPPER_OPTIONS = ['where', 'data', 'include', 'order', 'attributes'];

const NOSQL: Sink[] = [
  { weakness: 'nosql-injection', key: '$where' },
  { weakness: 'nosql-injection', call: '*.$where', operand: '0' },
  { weakness: 'nosql-injection', call: `${COLLECTIONS}.mapReduce`, operand: '0|1', shallow: true },
  {
    weakness: 'nosql-operator',
    call: [
      `${COLLECTIONS}.{find,update,remove,count,exists}`,
      '*.{findOne,findOneAndUpdate,findOneAndDelete,findOneAndReplace,updateOne,updateMany,replaceOne,deleteOne,deleteMany,countDocuments}',
    ],
    when: [{ on: 'this', named: [LODASH, '{sequelize,typeorm,@prisma/client}*'], not: true }],
    operand: '0',
    exceptFields: [...OPERATORS, '$where', ...MAPPER_OPTIONS],
  },
];

export const QUERY_SINKS: Sink[] = [
  ...SQL,
  ...NOSQL,
  {
    weakness: 'ldap-injection',
    call: '{ldapjs,ldapts,?ldap}*.search',
    operand: '0|1|1.filter',
    shallow: true,
  },
  { weakness: 'ldap-injection', call: 'ldapjs.parseFilter', operand: '0' },
  {
    weakness: 'xpath-injection',
    call: [
      'xpath.{select,select1,evaluate,parse}',
      'xpath.useNamespaces()',
      'document.evaluate',
      'libxmljs*.{get,find}',
    ],
    operand: '0',
  },
];
