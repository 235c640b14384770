import type { Weakness } from '../catalog';
import type { Behaviour, Condition } from '../rule-types';
import { GLOBAL, IS_HTML, IS_NOT_HTML, IS_VERIFIED, LODASH, REPLY, RESPONSE, SETS_HEADER } from './names';

/** `encodeURIComponent` leaves `'` and `.` as they are, but no slash, colon or angle bracket. */
const URL_ENCODED: Weakness[] = ['xss', 'ssrf', 'open-redirect', 'path-traversal', 'nosql-operator'];
const SCHEMAS = '{zod,joi,@hapi/joi,yup}*';

const SANITIZERS: Behaviour[] = [
  {
    call: [
      `${GLOBAL}{parseInt,parseFloat,Number,BigInt,Date}`,
      'Number.{parseInt,parseFloat}',
      'Date.parse',
      'Math.{floor,ceil,round,trunc,abs,min,max,pow}',
      `${LODASH}.{toNumber,toInteger}`,
      'validator.{toInt,toFloat,toBoolean,toDate}',
      '{mongodb,bson,mongoose*}.{ObjectId,ObjectID}',
      `${SCHEMAS}.{number,boolean,enum,uuid}()*.{parse,safeParse}`,
      // Digests, and what only the holder of a key can have made.
      '*.digest',
      '{bcrypt,bcryptjs,argon2}.{hash,hashSync,compare,compareSync,verify}',
      '{md5,sha1}',
      // The kind of a file is named from a fixed table.
      'file-type.{fromBuffer,fileTypeFromBuffer}',
      '{mime,mime-types}.{getExtension,extension}',
      'jsonwebtoken.sign',
      // What is put into a query string is encoded, and leaves the rest of the address alone.
      '*.searchParams.{set,append}',
    ],
    sanitizes: 'all',
  },
  {
    call: ['jsonwebtoken.verify', 'jose.jwtVerify', '@nestjs/jwt.JwtService.{verify,verifyAsync}'],
    sanitizes: 'all',
    label: { on: '0', as: IS_VERIFIED },
  },
  {
    call: [
      '{escape-html,sanitize-html,xss,serialize-javascript,lodash/escape,lodash.escape}',
      `{${LODASH},validator,he,html-escaper}.escape`,
      '{he,html-entities}.encode',
      'xss.{filterXSS,escapeHtml}',
      '{dompurify,isomorphic-dompurify,DOMPurify}{,()}.sanitize',
      '{handlebars,Handlebars}{,.Utils}.escapeExpression',
      '@angular/platform-browser.DomSanitizer.sanitize',
      '{,?,*.}{escapeHtml,escapeHTML,encodeForHTML}',
      // Template engines escape the values that they are given.
      '{ejs,pug,mustache,nunjucks}*.{render,renderFile,renderString}',
      '{ejs,pug,handlebars,Handlebars}.compile()',
    ],
    sanitizes: ['xss', 'nosql-operator'],
  },
  {
    // A stored record is an object, which a response sends as JSON.
    call: '*.{create,createMany,bulkCreate,upsert,save,aggregate}',
    sanitizes: ['xss'],
  },
  {
    call: [`${GLOBAL}encodeURIComponent`, '{,url.}URLSearchParams', '{querystring,qs}.{stringify,escape}'],
    sanitizes: URL_ENCODED,
  },
  { call: `${GLOBAL}encodeURI`, sanitizes: ['xss', 'nosql-operator'] },
  {
    call: ['path{,.posix,.win32}.{basename,extname}', 'sanitize-filename', 'filenamify'],
    sanitizes: ['path-traversal'],
  },
  {
    call: [
      '{mysql,mariadb,sqlstring,sequelize,pg}*.{escape,escapeId,escapeLiteral,escapeIdentifier}',
      '*{?,.}{db,pool,connection,conn,sequelize}.{escape,escapeId}',
    ],
    sanitizes: ['sql-injection'],
  },
  { call: '{mysql*,sqlstring}.format', carries: '0' },
  // A tag for SQL binds its values as parameters.
  {
    call: ['{,?,*.}{sql,SQL}', 'sql-template-{strings,tag}', 'postgres()'],
    when: [{ on: '0.0', matches: /^[^…]/ }],
    carries: '0',
  },
  {
    call: ['shell-quote.quote', 'shell-escape', 'shescape*.{quote,quoteAll}'],
    sanitizes: ['command-injection'],
  },
  {
    call: ['ldap-escape.{filter,dn}', 'ldapts.{escapeFilter,EqualityFilter}', 'ldapjs.EqualityFilter'],
    sanitizes: ['ldap-injection'],
  },
  {
    call: [
      'mongo-sanitize',
      'express-mongo-sanitize.sanitize',
      'mongoose.sanitizeFilter',
      'JSON.stringify',
      `${SCHEMAS}.{parse,parseAsync,safeParse,validate,validateAsync}`,
    ],
    sanitizes: ['nosql-operator'],
  },
];

const VALIDATORS: Behaviour[] = [
  {
    call: [
      'Number.{isInteger,isSafeInteger,isFinite}',
      'isFinite',
      'validator.is{Int,Float,Numeric,Decimal,Alpha,Alphanumeric,Hexadecimal,UUID,MongoId,Boolean,IP,In}',
      'net.{isIP,isIPv4,isIPv6}',
      'uuid.validate',
    ],
    validates: { operand: '0', for: 'all' },
  },
  { call: 'isNaN', validates: { operand: '0', for: 'all', byNull: true } },
  {
    call: ['Object.hasOwn', 'Object.prototype.hasOwnProperty.call'],
    validates: { operand: '1', for: 'all' },
  },
  { call: ['validator.isEmail', `${LODASH}.isString`], validates: { operand: '0', for: ['nosql-operator'] } },
];

const HTML_TYPE = /html|svg|xml/i;

function contentTypes(call: string, on: string, also: readonly Condition[] = []): Behaviour[] {
  return [
    { call, when: [...also, { on, matches: HTML_TYPE }], label: { on: 'this', as: IS_HTML } },
    {
      call,
      when: [...also, { on }, { on, matches: HTML_TYPE, not: true }],
      label: { on: 'this', as: IS_NOT_HTML },
    },
  ];
}

export const BEHAVIOURS: Behaviour[] = [
  ...SANITIZERS,
  ...VALIDATORS,
  ...contentTypes(`{${RESPONSE},${REPLY}}.{type,contentType}`, '0'),
  ...contentTypes(SETS_HEADER, '1', [{ on: '0', matches: /^content-type$/i }]),
  ...contentTypes(`{${RESPONSE},${REPLY}}.{set,headers,writeHead}`, 'last.Content-Type|last.content-type', [
    { on: 'last.Content-Type|last.content-type', matches: /\// },
  ]),
  { call: `${RESPONSE}.attachment`, label: { on: 'this', as: IS_NOT_HTML } },

  {
    call: [
      `${GLOBAL}{decodeURIComponent,decodeURI,unescape,atob}`,
      `{${LODASH},validator,he,querystring}.unescape`,
      '{he,html-entities}.decode',
      'querystring.parse',
      '{*.searchParams,{,url.}URLSearchParams()}.{get,getAll}',
    ],
    decodes: true,
  },
  { call: 'url.parse', when: [{ on: '1', is: true }], decodes: true },
  { call: 'Buffer.from', when: [{ on: '1', matches: /^(base64|hex)/ }], decodes: true },
  // The base of an address only matters where the first part leaves something open.
  { call: '{,url.}URL', when: [{ on: '0', matches: /^\/($|[^/\\…])/ }], carries: '0' },

  {
    call: [
      '{util,bluebird}.{promisify,promisifyAll}',
      'Promise.{resolve,all}',
      'Object.freeze',
      'structuredClone',
    ],
    returns: '0',
  },
  { call: 'Object.assign', writes: { into: '0', from: '1+' }, returns: '0' },
  // An injected instance is known by its class.
  { call: '@angular/core.inject', returns: '0' },
  { call: 'util.format', formats: '0+' },
  { call: 'process.exit', exits: true },
  { call: 'koa.Context.throw', exits: true },
];
