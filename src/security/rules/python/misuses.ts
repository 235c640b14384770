import type { Condition, Misuse } from '../rule-types';

const PYCRYPTO = '{Crypto,Cryptodome}';
const FOR_SECURITY: Condition = { on: 'usedforsecurity', is: false, not: true };
const SETTINGS = /(^|\/)(settings|config)(\.py|\/(?!dev|local|test)[^/]*)$/;
const ANY_ORIGIN = /(^| )\.?\*( |$)/;
const FLASK_CORS = 'flask_cors.{CORS,cross_origin}';
const WITH_CREDENTIALS: Condition = { on: 'supports_credentials', is: true };

const CRYPTOGRAPHY: readonly Misuse[] = [
  { rule: 'weak-hash', call: 'hashlib.{md5,sha1}', when: [FOR_SECURITY] },
  {
    rule: 'weak-hash',
    call: 'hashlib.new',
    when: [{ on: '0|name', matches: /^(md[245]|sha-?1?)$/i }, FOR_SECURITY],
  },
  {
    rule: 'weak-hash',
    call: [`${PYCRYPTO}.Hash.{MD2,MD4,MD5,SHA,SHA1}.new`, 'cryptography.*.hashes.{MD5,SHA1}'],
  },
  {
    rule: 'weak-cipher',
    call: [
      `${PYCRYPTO}.Cipher.{DES,DES3,ARC2,ARC4,Blowfish,CAST,XOR}.new`,
      'cryptography.*.algorithms.{TripleDES,ARC4,RC2,Blowfish,CAST5,IDEA}',
      'cryptography.*.modes.ECB',
    ],
  },
  { rule: 'weak-cipher', call: `${PYCRYPTO}.Cipher.AES.new`, when: [{ on: '1|mode', named: '*.MODE_ECB' }] },
];

const TLS: readonly Misuse[] = [
  {
    rule: 'tls-unverified',
    call: '{requests,httpx,requests.*,httpx.*,?session,?client}.{get,post,put,patch,delete,head,options,request,stream,Client,AsyncClient}',
    when: [{ on: 'verify', is: false }],
  },
  { rule: 'tls-unverified', assign: 'requests.*.verify', is: false },
  {
    rule: 'tls-unverified',
    call: '{aiohttp,aiohttp.*}.{TCPConnector,get,post,put,patch,delete,request}',
    when: [{ on: 'ssl|verify_ssl', is: false }],
  },
  { rule: 'tls-unverified', call: 'ssl._create_unverified_context' },
  { rule: 'tls-unverified', assign: 'ssl.*.check_hostname', is: false },
  {
    rule: 'tls-unverified',
    call: 'urllib3.{PoolManager,HTTPSConnectionPool}',
    when: [{ on: 'cert_reqs', matches: /NONE/ }],
  },
  {
    rule: 'tls-unverified',
    call: ['urllib3.{PoolManager,HTTPSConnectionPool}', 'ssl.wrap_socket'],
    when: [{ on: 'cert_reqs', named: 'ssl.CERT_NONE' }],
  },
];

const WEB: readonly Misuse[] = [
  {
    rule: 'insecure-cookie',
    call: '*.{set_cookie,set_signed_cookie}',
    when: [{ on: 'secure', off: true }, { on: '0|key' }, { on: '1|value' }],
  },
  { rule: 'insecure-cookie', target: /^(SESSION|CSRF|REMEMBER)_COOKIE_SECURE$/, is: false },

  // Flask-CORS allows every origin unless it is told otherwise.
  {
    rule: 'cors-credentials',
    call: FLASK_CORS,
    when: [WITH_CREDENTIALS, { on: 'origins|resources', not: true }],
  },
  {
    rule: 'cors-credentials',
    call: FLASK_CORS,
    when: [
      WITH_CREDENTIALS,
      { on: 'origins|resources./*.origins|resources./api/*.origins', matches: ANY_ORIGIN },
    ],
  },
  {
    rule: 'cors-credentials',
    call: ['*.add_middleware', '{fastapi,starlette}.*.{Middleware,CORSMiddleware}'],
    when: [
      { on: 'allow_credentials', is: true },
      { on: 'allow_origins|allow_origin_regex', matches: ANY_ORIGIN },
    ],
  },

  {
    rule: 'jwt-unverified',
    call: '{jwt,jose.jwt}.decode',
    when: [{ on: 'verify|options.verify_signature', is: false }],
  },
  {
    rule: 'jwt-unverified',
    call: '{jwt,jose.jwt}.decode',
    when: [{ on: 'algorithms', matches: /\bnone\b/i }],
  },
  { rule: 'jwt-unverified', call: 'jose.jwt.get_unverified_claims' },

  {
    rule: 'debug-mode',
    call: [
      '{flask.Flask(),quart.Quart(),flask_socketio.SocketIO(),?app,?application}.run',
      'fastapi.FastAPI',
      'starlette.*.Starlette',
    ],
    when: [{ on: 'debug', is: true }],
  },
  { rule: 'debug-mode', call: 'werkzeug.*.run_simple', when: [{ on: 'use_debugger', is: true }] },
  { rule: 'debug-mode', assign: '{flask.Flask(),?app}.{debug,config.DEBUG}', is: true },
  { rule: 'debug-mode', target: /^DEBUG$/, is: true, path: SETTINGS },
];

export const MISUSES: readonly Misuse[] = [...CRYPTOGRAPHY, ...TLS, ...WEB];
