import type { Condition, Sink } from '../rule-types';

const SQL_DRIVER =
  '{sqlite3,aiosqlite,psycopg,psycopg2,asyncpg,pymysql,MySQLdb,mysql,aiomysql,mariadb,pyodbc,pymssql,cx_Oracle,oracledb,duckdb,sqlalchemy,flask_sqlalchemy,flask_mysqldb,sqlmodel,databases,peewee,django.db}.*';
const SQL_HOLDER =
  '*{cursor,cursor(),?cur,?c,conn,?con,connection,connection(),db,db(),database,session,engine}';
const RUNS_SQL = '{execute,executemany,executescript,execute_sql,exec_driver_sql}';
const FETCHES = '{fetch,fetchrow,fetchval,fetch_all,fetch_one,fetch_val,query,sql,raw}';
const STATEMENT = '0|sql|query|statement|operation';
const LOOKS_LIKE_SQL: Condition = {
  on: STATEMENT,
  matches:
    /^\s*(select\s[\s\S]*\bfrom|insert\s+into|update\s[\s\S]*\bset|delete\s+from|(drop|create|alter)\s+table)\b/i,
};

const SQL: readonly Sink[] = [
  { weakness: 'sql-injection', call: `{${SQL_DRIVER},${SQL_HOLDER}}.${RUNS_SQL}`, operand: STATEMENT },
  {
    weakness: 'sql-injection',
    call: '{asyncpg,databases}.*.{fetch,fetchrow,fetchval,fetch_all,fetch_one}',
    operand: STATEMENT,
  },
  {
    weakness: 'sql-injection',
    call: [`*.${RUNS_SQL}`, `*.${FETCHES}`],
    when: [LOOKS_LIKE_SQL],
    operand: STATEMENT,
  },
  {
    weakness: 'sql-injection',
    call: [
      '{sqlalchemy,sqlalchemy.sql,sqlalchemy.sql.expression,sqlmodel,flask_sqlalchemy.SQLAlchemy()}.{text,literal_column}',
      '{psycopg,psycopg2}.sql.SQL',
      'peewee.SQL',
      'pandas.{read_sql,read_sql_query}',
      'django.db.*.RawSQL',
      '*.objects*.raw',
    ],
    operand: '0|sql|text|raw_query',
  },
  { weakness: 'sql-injection', call: '*.objects*.extra', operand: '0|select|where|tables' },
];

const MONGO = '{{pymongo,motor,flask_pymongo,mongomock}.*,*collection,*db.*}';
const NOSQL: readonly Sink[] = [
  { weakness: 'nosql-injection', key: '$where' },
  { weakness: 'nosql-injection', key: '$function' },
  { weakness: 'nosql-injection', call: '{pymongo,motor}.*.{where,map_reduce}', operand: '0' },
  {
    weakness: 'nosql-operator',
    call: `${MONGO}.{find,find_one,find_one_and_update,find_one_and_delete,find_one_and_replace,update_one,update_many,replace_one,delete_one,delete_many,count_documents}`,
    operand: '0|filter',
    exceptFields: ['$eq', '$in', '$where'],
  },
];

const STARTS_PROCESS = 'subprocess.{run,call,check_call,check_output,Popen}';
const COMMAND: readonly Sink[] = [
  {
    weakness: 'command-injection',
    call: [
      'os.{system,popen,popen2,popen3,startfile,execl,execle,execlp,execv,execve,execvp,execvpe,posix_spawn}',
      '{subprocess,commands}.{getoutput,getstatusoutput}',
      '{asyncio,asyncio.subprocess}.{create_subprocess_shell,create_subprocess_exec}',
      'pexpect.{run,spawn}',
      'paramiko.*.exec_command',
    ],
    operand: '0|cmd|command',
  },
  { weakness: 'command-injection', call: 'os.{spawnl,spawnlp,spawnv,spawnvp}', operand: '1' },
  {
    weakness: 'command-injection',
    call: STARTS_PROCESS,
    when: [{ on: 'shell', off: true, not: true }],
    operand: '0|args',
  },
  // Without a shell, only the program itself counts, unless that program is a shell.
  { weakness: 'command-injection', call: STARTS_PROCESS, operand: '0.0|args.0|executable' },
  {
    weakness: 'command-injection',
    call: STARTS_PROCESS,
    when: [{ on: '0|args', matches: /^\S*\b((ba|z|da|k)?sh|python[\d.]*) -[a-z]*c / }],
    operand: '0.2|args.2',
  },
  {
    weakness: 'command-injection',
    call: STARTS_PROCESS,
    when: [{ on: '0|args', matches: /^\S*\b(cmd|powershell|pwsh)(\.exe)? [/-]c/i }],
    operand: '0|args',
  },
];

const EVALUATORS: readonly Sink[] = [
  {
    weakness: 'code-injection',
    call: [
      '{eval,exec,execfile,__import__}',
      'builtins.{eval,exec}',
      'importlib.import_module',
      'runpy.{run_path,run_module}',
      'code.*.{runsource,runcode,push}',
      'pandas.eval',
    ],
    operand: '0',
  },
  {
    weakness: 'template-injection',
    call: [
      '{flask,quart}.{render_template_string,stream_template_string}',
      '{jinja2,django.template,mako.template,tornado.template}.Template',
      '{jinja2.*,django.template.*,*jinja_env}.from_string',
    ],
    operand: '0|source|text|template_string',
  },
];

const QUERIES: readonly Sink[] = [
  { weakness: 'ldap-injection', call: '{ldap3.*,*ldap*}.{search,paged_search}', operand: 'search_filter' },
  { weakness: 'ldap-injection', call: 'ldap3.*.{search,paged_search}', operand: '0|1|search_base' },
  {
    weakness: 'ldap-injection',
    call: '?*.search',
    when: [{ on: '1', matches: /^\([&|!(]*\w+[~<>]?=/ }],
    operand: '1',
  },
  {
    weakness: 'ldap-injection',
    call: ['*.{search_s,search_st,search_ext,search_ext_s}', 'ldap.*.search'],
    operand: '0|2|base|filterstr',
  },
  {
    weakness: 'xpath-injection',
    call: [
      '*.{xpath,xpathEval}',
      'lxml.etree.{XPath,ETXPath,XPathEvaluator()}',
      '{lxml,xml.etree,defusedxml}.*{(),[]}.{find,findall,findtext,iterfind}',
      'elementpath.Selector',
    ],
    operand: '0|path',
  },
  { weakness: 'xpath-injection', call: 'elementpath.{select,iter_select}', operand: '1|path' },
];

export const INJECTION_SINKS: readonly Sink[] = [...SQL, ...NOSQL, ...COMMAND, ...EVALUATORS, ...QUERIES];
