import type { Condition, Sink } from '../rule-types';
import {
  GLOBAL,
  IS_HTML,
  IS_NOT_HTML,
  JQUERY,
  KOA_CONTEXT,
  LOCATION,
  NODE_REQUEST,
  REPLY,
  RESPONSE,
  SESSION,
  SETS_HEADER,
  WEB_RESPONSE,
} from './names';

const NEST_ROUTE = '@nestjs/common.{Get,Post,Put,Patch,Delete,All}';
const KOA_RESPONSE = `${KOA_CONTEXT}{,.response}`;

const MAY_BE_HTML: Condition[] = [
  { on: 'this', labelled: IS_NOT_HTML, not: true },
  // Fastify sends text as plain text, whatever its reply is called.
  { on: 'this', named: REPLY, not: true },
];

const PAGES: Sink[] = [
  {
    weakness: 'xss',
    call: `${RESPONSE}.send`,
    // These are objects, which go out as JSON.
    when: [
      ...MAY_BE_HTML,
      { on: '0', named: `${NODE_REQUEST}.{query,body,params,headers,cookies}`, not: true },
    ],
    operand: '0',
    shallow: true,
  },
  {
    weakness: 'xss',
    call: `${RESPONSE}.{write,end}`,
    // These set no content type, and no browser takes JSON for a page.
    when: [...MAY_BE_HTML, { on: '0', named: 'JSON.stringify()', not: true }],
    operand: '0',
    shallow: true,
  },
  {
    weakness: 'xss',
    call: `${REPLY}.send`,
    when: [{ on: 'this', labelled: IS_HTML }],
    operand: '0',
    shallow: true,
  },
  {
    weakness: 'xss',
    call: WEB_RESPONSE,
    when: [{ on: '1.headers.Content-Type|1.headers.content-type', matches: /html/i }],
    operand: '0',
  },
  { weakness: 'xss', assign: `${KOA_RESPONSE}.body`, shallow: true, textOnly: true },
  {
    weakness: 'xss',
    returnedBy: { functionAnnotation: NEST_ROUTE },
    unless: /content-type|\b(Render|Redirect)\(/i,
    shallow: true,
    textOnly: true,
  },

  { weakness: 'xss', assign: '*.{innerHTML,outerHTML,srcdoc}' },
  { weakness: 'xss', key: '__html' },
  { weakness: 'xss', call: '*.insertAdjacentHTML', operand: '1' },
  { weakness: 'xss', call: '{,*.}document.{write,writeln}', operand: '0+' },
  {
    weakness: 'xss',
    call: [
      '*.{createContextualFragment,setHTMLUnsafe}',
      '*.bypassSecurityTrust{Html,Script,Url,ResourceUrl}',
      `${JQUERY}()*.{html,append,prepend,before,after,replaceWith}`,
    ],
    operand: '0',
    shallow: true,
  },
];

const REDIRECTS: Sink[] = [
  // The status comes before the address or after it, depending on the version.
  { weakness: 'open-redirect', call: `{${RESPONSE},${REPLY}}.{redirect,location}`, operand: '0|1' },
  {
    weakness: 'open-redirect',
    call: [
      `{${KOA_RESPONSE},${WEB_RESPONSE}}.redirect`,
      'next/navigation.{redirect,permanentRedirect}',
      `${LOCATION}.{assign,replace}`,
      'window.open',
    ],
    operand: '0',
    shallow: true,
  },
  {
    weakness: 'open-redirect',
    call: SETS_HEADER,
    when: [{ on: '0', matches: /^location$/i }],
    operand: '1',
  },
  { weakness: 'open-redirect', call: `${RESPONSE}.writeHead`, operand: 'last.Location|last.location' },
  { weakness: 'open-redirect', assign: [`${LOCATION}.href`, '{window,document}.location'], shallow: true },
];

const LOGGERS = `{${GLOBAL}console,{winston,pino,bunyan,log4js,loglevel}*,@nestjs/common.Logger*,*{?,.}{log,logger}}`;

const SECRETS: Sink[] = [
  {
    weakness: 'secret-in-log',
    call: [
      `${LOGGERS}.{log,trace,debug,verbose,info,warn,error,fatal,dir}`,
      'process.{stdout,stderr}.write',
      'debug()',
    ],
    operand: '0+',
  },
  {
    weakness: 'secret-in-response',
    call: [`{${RESPONSE},${REPLY}}.{send,json,jsonp,write,end}`, `${WEB_RESPONSE}{,.json}`],
    operand: '0',
  },
  { weakness: 'secret-in-response', assign: `${KOA_RESPONSE}.body` },
  { weakness: 'secret-in-response', returnedBy: { functionAnnotation: NEST_ROUTE } },
];

/** A name that ends in one of these holds something that must not be guessed. */
const UNGUESSABLE =
  /(token|password|passwd|passcode|secret|nonce|salt|otp|csrf|session_?id|(api|secret|private|session|encryption)_?key|(reset|verification|activation|confirmation|auth)_?code)$/i;

const RANDOMNESS: Sink[] = [
  { weakness: 'weak-randomness', target: UNGUESSABLE },
  { weakness: 'weak-randomness', returnedBy: { functionName: UNGUESSABLE }, shallow: true },
  {
    weakness: 'weak-randomness',
    call: [
      `{${RESPONSE},${REPLY}}.{cookie,setCookie}`,
      `${KOA_CONTEXT}.cookies.set`,
      'jsonwebtoken.sign',
      'crypto.createHmac',
    ],
    operand: '1',
  },
  {
    weakness: 'weak-randomness',
    call: 'crypto.{createCipheriv,pbkdf2,pbkdf2Sync,scrypt,scryptSync}',
    operand: '1|2',
  },
];

export const RESPONSE_SINKS: Sink[] = [
  ...PAGES,
  ...REDIRECTS,
  ...SECRETS,
  ...RANDOMNESS,
  { weakness: 'trust-boundary', assign: `${SESSION}[]` },
  { weakness: 'trust-boundary', call: `${SESSION}.set`, operand: '0+' },
];
