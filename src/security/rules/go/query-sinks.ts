import type { Condition, Pattern, Sink } from '../rule-types';
import { GIN, GORM } from './names';

const CONTEXT: Condition = { on: '0', named: ['context.*', '?ctx', '*.Context()', GIN] };
const SQL_TEXT =
  /^\s*(select\s.*\sfrom|insert\s+into|update\s.*\sset|delete\s+from|(drop|create|alter)\s+table)\s/is;

const SQL = 'database/sql.{DB,Tx,Conn}';
const SQLX = 'github.com/jmoiron/sqlx.{DB,Tx,Conn}';
const PGX = 'github.com/jackc/pgx*.{Conn,Pool,Tx}';
const HANDLE = `{${SQL},${SQLX},${PGX},?db,?DB,?tx,*.db,*.DB}`;
const RUNS =
  '{Query,QueryRow,Exec,Prepare,Queryx,QueryRowx,MustExec,Preparex,NamedExec,NamedQuery,PrepareNamed}';
const COLLECTION = [
  'go.mongodb.org/mongo-driver*.{Collection,Collection()}',
  '?{coll,collection}',
  '*.collection',
];

function sql(call: Pattern, operand: string, ...when: Condition[]): Sink {
  return { weakness: 'sql-injection', call, operand, when, shallow: true };
}

/** A `bson.D` is a list of key and value pairs. */
const WHERE_IN_PAIRS = ['0', '1', '2', '3'].map(
  (pair): Sink => ({
    weakness: 'nosql-injection',
    call: 'go.mongodb.org/mongo-driver*.D',
    when: [{ on: `${pair}.0|${pair}.Key`, is: '$where' }],
    operand: `${pair}.1|${pair}.Value`,
  }),
);

export const QUERY_SINKS: readonly Sink[] = [
  sql(`${HANDLE}.${RUNS}`, '0', { ...CONTEXT, not: true }),
  sql(`${HANDLE}.${RUNS}`, '1', CONTEXT),
  sql([`${HANDLE}.${RUNS}Context`, `${SQLX}.{Get,Select}`], '1'),
  sql(`${PGX}.Prepare`, '2'),
  sql([`${SQLX}.{Get,Select}Context`, 'github.com/jmoiron/sqlx.{Get,Select}'], '2'),
  sql('github.com/jackc/pgx.Batch.Queue', '0'),
  // Whatever the receiver is, the text shows what it is for.
  sql([`*.${RUNS}`, '*.Raw'], '0', { on: '0', matches: SQL_TEXT }),
  sql([`*.${RUNS}Context`, '*.{Get,Select}'], '1', { on: '1', matches: SQL_TEXT }),
  sql(`*.${RUNS}`, '1', CONTEXT, { on: '1', matches: SQL_TEXT }),
  sql(`{${GORM}.DB,?db,*.db,*.DB}.{Raw,Where,Order,Group,Having,Joins}`, '0'),
  sql(`${GORM}.DB.{Exec,Or,Not,Select,Distinct,Table,InnerJoins,Pluck}`, '0'),
  sql(`${GORM}.Expr`, '0'),
  // GORM takes a string in the place of a primary key as a condition.
  sql(`${GORM}.DB.{First,Last,Take,Find,Delete}`, '1'),
  sql('github.com/Masterminds/squirrel*.{Where,Having,OrderBy,GroupBy,From,Expr}', '0'),

  { weakness: 'nosql-injection', key: '$where' },
  ...WHERE_IN_PAIRS,
  {
    weakness: 'nosql-injection',
    call: 'go.mongodb.org/mongo-driver*.E',
    when: [{ on: '0|Key', is: '$where' }],
    operand: '1|Value',
  },
  { weakness: 'nosql-injection', call: 'go.mongodb.org/mongo-driver*.UnmarshalExtJSON', operand: '0' },
  {
    weakness: 'nosql-operator',
    call: COLLECTION.map(
      (name) =>
        `${name}.{Find,FindOne,FindOneAndUpdate,FindOneAndDelete,FindOneAndReplace,UpdateOne,UpdateMany,ReplaceOne,DeleteOne,DeleteMany,CountDocuments,Aggregate}`,
    ),
    operand: '1',
  },

  {
    weakness: 'ldap-injection',
    call: '{github.com/go-ldap,gopkg.in}/ldap*.NewSearchRequest',
    operand: '0|6',
  },
  {
    weakness: 'ldap-injection',
    call: '{github.com/go-ldap,gopkg.in}/ldap*.SearchRequest',
    operand: 'BaseDN|Filter',
  },
  {
    weakness: 'xpath-injection',
    call: 'github.com/antchfx/{xml,html,json}query.{Find,FindOne,Query,QueryAll}',
    operand: '1',
  },
  {
    weakness: 'xpath-injection',
    call: [
      '{github.com/antchfx/xpath,gopkg.in/xmlpath*}.{Compile,MustCompile}',
      'github.com/ChrisTrenkamp/goxpath.{Parse,MustParse}',
      'github.com/beevik/etree*.{FindElement,FindElements}',
    ],
    operand: '0',
  },
];
