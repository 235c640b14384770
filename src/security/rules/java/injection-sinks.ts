import type { Sink } from '../rule-types';
import { RESTRICTED, SPRING } from './names';

const SHELL = /(^|[/\\])((ba|z|k|da|c)?sh|cmd|powershell|pwsh)(\.exe)?(\s|$)/i;
const SHELL_FLAG = /(^|\s)(-c|\/[ck]|-Command)(\s|$)/i;
const RUNTIME_EXEC = ['java.lang.Runtime.exec', 'java.lang.Runtime.getRuntime().exec'];
const PROCESS_BUILDER = ['java.lang.ProcessBuilder', 'java.lang.ProcessBuilder*.command'];
const JDBC_TEMPLATE = `{${SPRING}.jdbc.core.*Jdbc{Template,Operations},*getJdbcTemplate(),?jdbcTemplate}`;
const MONGO_DOCUMENT = '{org.bson.Document,org.bson.BsonDocument,com.mongodb.BasicDBObject}';

const SQL: Sink[] = [
  {
    weakness: 'sql-injection',
    operand: '0',
    call: [
      '{java.sql.{,Prepared,Callable}Statement,*.createStatement()}.{execute,addBatch}',
      '*.{executeQuery,executeUpdate,executeLargeUpdate,prepareStatement,prepareCall}',
      '*.{createNativeQuery,createSQLQuery,createSelectionQuery,createMutationQuery,createNativeMutationQuery}',
      '{{javax,jakarta}.persistence.*,org.hibernate.*,*.getCurrentSession(),*ntityManager{,()},?em}.createQuery',
      'org.hibernate.criterion.Restrictions.sqlRestriction',
      'javax.jdo.PersistenceManager.newQuery',
      `${JDBC_TEMPLATE}.{execute,update,batchUpdate,query}`,
      `${JDBC_TEMPLATE}.queryFor{Object,List,Map,RowSet,Stream,Int,Long}`,
      `${SPRING}.{jdbc.core.simple.JdbcClient,r2dbc.core.DatabaseClient}.sql`,
      'org.jdbi.v3.core.Handle.{createQuery,createUpdate,execute,select}',
    ],
  },
  {
    weakness: 'sql-injection',
    operand: '0',
    call: 'org.jooq.{DSLContext,impl.DSL}.{fetch,fetchOne,execute,query,resultQuery,condition,field}',
    when: [{ on: '0', named: 'org.jooq.*', not: true }],
  },
];

const NOSQL: Sink[] = [
  {
    weakness: 'nosql-injection',
    operand: '0',
    call: [`${MONGO_DOCUMENT}.parse`, 'com.mongodb.util.JSON.parse'],
    // Parsing a whole body is how a document is stored. A query is put together from pieces.
    when: [{ on: '0', matches: /[^…]/ }],
  },
  {
    weakness: 'nosql-injection',
    operand: '0',
    call: ['com.mongodb.client.model.Filters.where', `${SPRING}.data.mongodb.core.query.BasicQuery`],
  },
  {
    weakness: 'nosql-injection',
    operand: '1',
    call: [MONGO_DOCUMENT, `${MONGO_DOCUMENT}*.{put,append}`],
    when: [{ on: '0', is: '$where' }],
  },
];

const COMMANDS: Sink[] = [
  // The first word chooses the program. An environment entry is `NAME=value`, so it can set the loader's paths.
  { weakness: 'command-injection', call: RUNTIME_EXEC, operand: '0.0|1' },
  { weakness: 'command-injection', call: PROCESS_BUILDER, operand: '0.0' },
  { weakness: 'command-injection', call: RUNTIME_EXEC, operand: '0', when: [{ on: '0', matches: SHELL }] },
  {
    weakness: 'command-injection',
    call: PROCESS_BUILDER,
    operand: '0+',
    when: [{ on: '0', matches: SHELL }],
  },
  {
    weakness: 'command-injection',
    call: [...RUNTIME_EXEC, ...PROCESS_BUILDER],
    operand: '0|2',
    when: [
      { on: '0', matches: /^…/ },
      { on: '0|1', matches: SHELL_FLAG },
    ],
  },
  { weakness: 'command-injection', call: 'org.apache.commons.exec.CommandLine{,.parse}', operand: '0' },
];

const CODE: Sink[] = [
  {
    weakness: 'code-injection',
    operand: '0',
    call: [
      'javax.script.*.{eval,compile}',
      'groovy.lang.GroovyShell.{evaluate,parse,run}',
      'groovy.lang.GroovyClassLoader.parseClass',
      'groovy.util.Eval.me',
      'bsh.Interpreter.eval',
      `${SPRING}.expression.*Parser.{parseExpression,parseRaw}`,
      'ognl.Ognl.{getValue,setValue,parseExpression}',
      'org.mvel2.MVEL.{eval,evalToString,compileExpression}',
      'org.apache.commons.jexl{2,3}.*.{createExpression,createScript}',
      '{javax,jakarta}.el.ELProcessor.{eval,getValue}',
      // A naming look-up can load a class from a server that the name chooses.
      'javax.naming.{Context,InitialContext}.{lookup,doLookup}',
    ],
  },
  {
    weakness: 'code-injection',
    operand: '1',
    call: [
      '{javax,jakarta}.el.ExpressionFactory*.{createValueExpression,createMethodExpression}',
      'org.graalvm.polyglot.Context*.eval',
    ],
  },
  {
    weakness: 'template-injection',
    operand: '1',
    call: ['freemarker.template.Template', 'freemarker.cache.StringTemplateLoader.putTemplate'],
  },
  {
    weakness: 'template-injection',
    operand: '3',
    call: 'org.apache.velocity.app.Velocity{,Engine}.evaluate',
  },
  {
    weakness: 'template-injection',
    operand: '0',
    call: [
      'org.thymeleaf.*TemplateEngine.process',
      '*.PebbleEngine*.getLiteralTemplate',
      'com.hubspot.jinjava.Jinjava.render',
      'com.github.jknack.handlebars.Handlebars.compileInline',
    ],
  },
];

const QUERIES: Sink[] = [
  {
    weakness: 'ldap-injection',
    operand: '0|1',
    call: [
      'javax.naming.*Context.search',
      `${SPRING}.ldap.core.Ldap{Template,Operations}.{search,searchForObject,authenticate}`,
    ],
    when: [{ on: '0', named: `${SPRING}.ldap.query.*`, not: true }],
  },
  {
    weakness: 'ldap-injection',
    operand: '0',
    call: [
      `${SPRING}.ldap.query.*.filter`,
      `${SPRING}.ldap.filter.HardcodedFilter`,
      'com.unboundid.ldap.sdk.Filter.create',
    ],
  },
  { weakness: 'ldap-injection', operand: '2', call: 'com.unboundid.ldap.sdk.LDAPConnection.search' },
  {
    weakness: 'xpath-injection',
    operand: '0',
    call: [
      '{javax.xml.xpath.XPath,*.newXPath()}.{compile,evaluate,evaluateExpression}',
      'org.dom4j.*.{selectNodes,selectSingleNode,createXPath}',
      'org.apache.commons.jxpath.JXPathContext*.{getValue,iterate,selectNodes,selectSingleNode}',
    ],
  },
];

const DESERIALIZATION: Sink[] = [
  {
    weakness: 'unsafe-deserialization',
    operand: 'this',
    call: ['java.io.ObjectInput{,Stream}.{readObject,readUnshared}', 'java.beans.XMLDecoder.readObject'],
    when: [{ on: 'this', labelled: RESTRICTED, not: true }],
  },
  {
    weakness: 'unsafe-deserialization',
    operand: '0',
    call: [
      `{org.apache.commons.lang{,3},${SPRING}.util}.SerializationUtils.deserialize`,
      'com.thoughtworks.xstream.XStream.fromXML',
      'org.yaml.snakeyaml.Yaml.{load,loadAll}',
      'com.esotericsoftware.kryo.Kryo.readClassAndObject',
    ],
    when: [
      { on: 'this', labelled: RESTRICTED, not: true },
      { on: 'this', named: RESTRICTED, not: true },
    ],
  },
];

export const INJECTION_SINKS: Sink[] = [
  ...SQL,
  ...NOSQL,
  ...COMMANDS,
  ...CODE,
  ...QUERIES,
  ...DESERIALIZATION,
];
