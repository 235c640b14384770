import type { Sink } from '../rule-types';
import {
  JAX_RS,
  JAX_RS_HANDLER,
  NOT_HTML,
  RESPONSE,
  RESPONSE_BODY,
  SERVLET,
  SPRING,
  SPRING_HANDLER,
  SPRING_WEB,
} from './names';

const WRITES_BODY = RESPONSE_BODY.map((body) => `${body}{,.*()}.{print,println,printf,format,write,append}`);
const SPRING_BODY = [
  { functionAnnotation: SPRING_HANDLER, classAnnotation: `${SPRING_WEB}.{RestController,ResponseBody}` },
  { functionAnnotation: `${SPRING_WEB}.ResponseBody` },
];
/** Anything else that a handler returns is written as JSON. */
const TEXT = /^(\w+<)?(String|CharSequence)>?$/;
const TEXT_ENTITY = /^(Response|Http)Entity<String>$/;
const PRODUCES_DATA = /produces\s*[=(][^)]*(json|plain|csv|octet|pdf)/i;
const IS_REDIRECT = { on: '0', matches: /^redirect:/ };

const SESSION_WRITES = `{${SERVLET}.http.HttpSession,${SERVLET}.*.getSession()}.{setAttribute,putValue}`;

const PAGES: Sink[] = [
  {
    weakness: 'xss',
    call: WRITES_BODY,
    operand: '0+',
    when: [{ on: 'this', labelled: NOT_HTML, not: true }],
  },
  ...SPRING_BODY.map(
    (returnedBy): Sink => ({ weakness: 'xss', returnedBy, returnType: TEXT, unless: PRODUCES_DATA }),
  ),
  {
    weakness: 'xss',
    returnedBy: { functionAnnotation: SPRING_HANDLER },
    returnType: TEXT_ENTITY,
    unless: PRODUCES_DATA,
  },
  {
    weakness: 'xss',
    returnedBy: { functionAnnotation: JAX_RS_HANDLER },
    returnType: TEXT,
    unless: PRODUCES_DATA,
  },
  {
    weakness: 'xss',
    returnedBy: { functionAnnotation: JAX_RS_HANDLER },
    returnType: /^Response$/,
    when: [{ on: '0', matches: /<\w/ }],
    unless: PRODUCES_DATA,
  },
];

const REDIRECTS: Sink[] = [
  {
    weakness: 'open-redirect',
    operand: '0',
    call: [
      `${RESPONSE}.sendRedirect`,
      `${SPRING}.web.servlet.view.RedirectView{,.setUrl}`,
      `${SPRING}.http.{HttpHeaders.setLocation,ResponseEntity.*.location}`,
      `${JAX_RS}.core.Response.{seeOther,temporaryRedirect,*.location}`,
    ],
  },
  {
    weakness: 'open-redirect',
    operand: '1',
    call: [
      `${RESPONSE}.{setHeader,addHeader}`,
      `${SPRING}.http.{HttpHeaders.{add,set},ResponseEntity.*.header}`,
    ],
    when: [{ on: '0', matches: /^location$/i }],
  },
  {
    weakness: 'open-redirect',
    operand: '0',
    call: `${SPRING}.web.servlet.ModelAndView{,.setViewName}`,
    when: [IS_REDIRECT],
  },
  { weakness: 'open-redirect', returnedBy: { functionAnnotation: SPRING_HANDLER }, when: [IS_REDIRECT] },
];

const SECRETS: Sink[] = [
  {
    weakness: 'secret-in-log',
    operand: '0+',
    call: [
      'java.lang.System.{out,err}.{print,println,printf,format}',
      '{*Logger,*.getLogger(),*.Log,log,?log,?logger,?LOG,?LOGGER}.{trace,debug,info,warn,warning,error,fatal,severe,fine,config,log}',
    ],
  },
  {
    weakness: 'secret-in-response',
    operand: '0+',
    call: [...WRITES_BODY, `${RESPONSE}.{sendError,setHeader,addHeader}`],
  },
  ...[...SPRING_BODY, { functionAnnotation: JAX_RS_HANDLER }].map(
    (returnedBy): Sink => ({ weakness: 'secret-in-response', returnedBy }),
  ),
  {
    weakness: 'secret-in-response',
    returnedBy: { functionAnnotation: SPRING_HANDLER },
    returnType: /^ResponseEntity/,
  },
];

const UNGUESSABLE = /(token|password|passwd|nonce|salt|secret|otp|session_?id|(api|secret|session)_?key)$/i;

const RANDOMNESS: Sink[] = [
  { weakness: 'weak-randomness', target: UNGUESSABLE },
  { weakness: 'weak-randomness', returnedBy: { functionName: UNGUESSABLE } },
  {
    weakness: 'weak-randomness',
    operand: '1',
    call: [
      `${SERVLET}.http.Cookie`,
      `${SPRING}.http.ResponseCookie.from`,
      `${JAX_RS}.core.NewCookie`,
      SESSION_WRITES,
    ],
  },
  {
    weakness: 'weak-randomness',
    operand: '0+',
    call: [
      'javax.crypto.spec.{SecretKeySpec,IvParameterSpec,GCMParameterSpec,PBEKeySpec,PBEParameterSpec}',
      `${SERVLET}.http.Cookie.setValue`,
      '*.set{Token,Password,Nonce,Salt,Secret,ResetToken,ApiKey}',
    ],
  },
];

export const WEB_SINKS: Sink[] = [
  ...PAGES,
  ...REDIRECTS,
  ...SECRETS,
  ...RANDOMNESS,
  { weakness: 'trust-boundary', call: SESSION_WRITES, operand: '0|1' },
];
