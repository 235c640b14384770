import type { Weakness } from '../catalog';
import type { Behaviour } from '../rule-types';
import { JSON_RESPONSE, MAKE_RESPONSE, REDIRECT, RENDERS_TEMPLATE } from './frameworks';
import { PATH_OBJECT, RESOLVES_ENTITIES } from './resource-sinks';

const DESTINATION: readonly Weakness[] = ['open-redirect', 'ssrf'];
const URL_PARSING = '{urllib.parse,urllib,django.utils.http}';
const ESCAPING_TEMPLATES = 'escaping-templates';

const CONVERSIONS: readonly Behaviour[] = [
  {
    call: [
      '{int,float,complex,round,abs,ord,hex,hash,id,type,range,sum,any,all,callable,hasattr}',
      'decimal.Decimal',
      'uuid.{UUID,uuid3,uuid5}',
      'ipaddress.{ip_address,ip_network,IPv4Address,IPv4Network}',
      'datetime.*.{strptime,fromisoformat,fromtimestamp}',
      '{bson,bson.objectid}.ObjectId',
      '*.{hexdigest,hex}',
      'werkzeug.security.generate_password_hash',
      'django.utils.text.slugify',
    ],
    sanitizes: 'all',
  },
  { call: '*request.*.{get,getlist}', when: [{ on: 'type', named: '{int,float,bool}' }], sanitizes: 'all' },
  { call: 'uuid.UUID', validates: { operand: '0', for: 'all', orThrows: true } },
  {
    call: ['int', 'float', 'ipaddress.{ip_address,IPv4Address}'],
    validates: {
      operand: '0',
      for: ['sql-injection', 'command-injection', 'code-injection', 'xss', 'path-traversal'],
      orThrows: true,
    },
  },
  {
    call: [
      `${URL_PARSING}.{unquote,unquote_plus,unquote_to_bytes}`,
      'html.unescape',
      'xml.sax.saxutils.unescape',
      'base64.{b64decode,urlsafe_b64decode,standard_b64decode,b32decode,b16decode,decodebytes}',
      'binascii.unhexlify',
      'bytes.fromhex',
    ],
    decodes: true,
  },
];

const SANITIZERS: readonly Behaviour[] = [
  {
    call: [
      '{html,cgi,markupsafe,flask,jinja2,markupsafe.Markup,xml.sax.saxutils}.escape',
      'markupsafe.escape_silent',
      '{markupsafe,flask}.Markup().{format,join}',
      'django.utils.html.{escape,conditional_escape,escapejs,format_html_join}',
      '{bleach,nh3}.clean',
      `${URL_PARSING}.quote`,
      `${ESCAPING_TEMPLATES}.*.render`,
    ],
    sanitizes: ['xss'],
  },
  {
    call: 'jinja2.{Environment,Template}',
    when: [{ on: 'autoescape', off: true, not: true }],
    type: ESCAPING_TEMPLATES,
  },
  { call: `${ESCAPING_TEMPLATES}.render`, sanitizes: ['xss'] },
  { call: `${URL_PARSING}.{quote_plus,urlencode}`, sanitizes: ['xss', 'path-traversal', ...DESTINATION] },
  { call: 'base64.{b64encode,urlsafe_b64encode}', sanitizes: ['xss', 'sql-injection', 'command-injection'] },
  { call: ['{shlex,pipes}.quote', 'shlex.join'], sanitizes: ['command-injection'] },
  { call: 'repr', sanitizes: ['code-injection'] },
  {
    call: [
      '{psycopg,psycopg2}.sql.{Identifier,Literal}',
      'psycopg2.extensions.quote_ident',
      '{pymysql,MySQLdb,pymysql.*,MySQLdb.*}.{escape,escape_string}',
      '*.mogrify',
    ],
    sanitizes: ['sql-injection'],
  },
  {
    call: '{ldap,ldap3}.*.{escape_filter_chars,escape_dn_chars,escape_rdn,filter_format}',
    sanitizes: ['ldap-injection'],
  },
  {
    call: ['{os.path,posixpath,ntpath}.basename', '{werkzeug.*,flask,django.utils._os}.safe_join'],
    sanitizes: ['path-traversal'],
  },
  {
    call: ['{werkzeug,werkzeug.utils}.secure_filename', 'django.utils.text.get_valid_filename'],
    sanitizes: ['path-traversal', 'xss', 'command-injection'],
  },
  {
    call: ['{flask,quart,*request}.url_for', 'django.*.{reverse,reverse_lazy}'],
    sanitizes: ['xss', ...DESTINATION],
  },
];

const VALIDATORS: readonly Behaviour[] = [
  { call: '*.resolve().is_relative_to', validates: { operand: 'this', for: ['path-traversal'] } },
  {
    call: '*.resolve().relative_to',
    validates: { operand: 'this', for: ['path-traversal'], orThrows: true },
  },
  {
    call: 'django.utils.http.{url_has_allowed_host_and_scheme,is_safe_url}',
    validates: { operand: '0|url', for: DESTINATION },
  },
  {
    call: ['sys.exit', 'exit', 'os._exit', '{flask,quart,flask_restful,werkzeug.exceptions}.abort'],
    exits: true,
  },
];

/** What comes back is a response, stored data or a built query, not the input that went in. */
const RESULTS: readonly Behaviour[] = [
  {
    call: [
      ...JSON_RESPONSE,
      ...RENDERS_TEMPLATE,
      ...REDIRECT,
      MAKE_RESPONSE,
      '{flask,quart}.{Response,send_file,send_from_directory}',
      '{fastapi,fastapi.responses,starlette.responses}.Response',
      'django.shortcuts.{get_object_or_404,get_list_or_404}',
      `${PATH_OBJECT}.{read_text,read_bytes}`,
    ],
    sanitizes: 'all',
  },
  {
    call: [
      '*.{objects,query}*.{get,filter,exclude,create,get_or_create,update_or_create,get_or_404,order_by}',
      '{sqlalchemy,sqlmodel,flask_sqlalchemy}.*.{where,filter,values,bindparams,params,limit,offset,having,order_by}',
    ],
    carries: 'this',
  },
];

const XML_PARSERS: readonly Behaviour[] = [
  {
    call: '*.setFeature',
    when: [
      { on: '0', named: '*.feature_external_{ges,pes}' },
      { on: '1', off: true, not: true },
    ],
    label: { on: 'this', as: RESOLVES_ENTITIES },
  },
  { call: 'lxml.etree.XMLParser', when: [{ on: 'resolve_entities', is: true }], type: RESOLVES_ENTITIES },
];

export const BEHAVIOURS: readonly Behaviour[] = [
  ...CONVERSIONS,
  ...SANITIZERS,
  ...VALIDATORS,
  ...RESULTS,
  ...XML_PARSERS,
];
