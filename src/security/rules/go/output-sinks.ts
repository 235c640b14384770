import type { Condition, Pattern, Sink } from '../rule-types';
import { ECHO, GIN, MAY_BE_HTML, NOT_HTML, RESPONSE, RESPONSE_ENCODER, SET_HEADER } from './names';

const TO_RESPONSE: Condition = { on: '0', named: RESPONSE };
const SESSION = 'github.com/gorilla/sessions*.Values[]';
const SESSION_SETTER = 'github.com/gin-contrib/sessions*.Set';
const MUST_BE_UNGUESSABLE =
  /(token|passw(or)?d|secret|nonce|salt|otp|csrf|session_?id|(api|secret|session|private|signing|encryption)_?key|(reset|verification|auth)_?code)$/i;

/** Raw output is a page, unless the response was given another type. */
function written(call: Pattern, operand: string, writer: 'this' | '0'): Sink[] {
  const when = writer === '0' ? [TO_RESPONSE] : [];
  return [
    { weakness: 'xss', call, operand, when: [...when, { on: writer, labelled: NOT_HTML, not: true }] },
    { weakness: 'secret-in-response', call, operand, when },
  ];
}

export const OUTPUT_SINKS: readonly Sink[] = [
  ...written(`${RESPONSE}.{Write,WriteString}`, '0', 'this'),
  ...written(['fmt.{Fprint,Fprintf,Fprintln}', 'io.{WriteString,Copy}'], '1+', '0'),
  ...written('text/template*.{Execute,ExecuteTemplate}', 'last', '0'),
  { weakness: 'xss', call: 'html/template.{HTML,HTMLAttr,JS,JSStr,CSS,URL,Srcset}', operand: '0' },
  { weakness: 'xss', call: `${ECHO}.{HTML,HTMLBlob}`, operand: '1' },
  {
    weakness: 'xss',
    call: [`${GIN}.Data`, `${ECHO}.{Blob,Stream}`],
    when: [{ on: '1', matches: /html|svg/i }],
    operand: '2',
  },
  // These send plain text, unless a type was set before.
  {
    weakness: 'xss',
    call: `{${GIN},${ECHO}}.String`,
    when: [{ on: 'this', labelled: MAY_BE_HTML }],
    operand: '1+',
  },

  { weakness: 'open-redirect', call: 'net/http.Redirect', operand: '2' },
  { weakness: 'open-redirect', call: `{${GIN},${ECHO}}.Redirect`, operand: '1' },
  { weakness: 'open-redirect', call: SET_HEADER, when: [{ on: '0', matches: /^location$/i }], operand: '1' },

  { weakness: 'trust-boundary', assign: [SESSION, '?session.Values[]'] },
  { weakness: 'trust-boundary', call: SESSION_SETTER, operand: '0+' },
  { weakness: 'trust-boundary', call: 'github.com/alexedwards/scs*.Put', operand: '1+' },

  {
    weakness: 'secret-in-response',
    call: [
      'net/http.Error',
      `${GIN}.{String,JSON,IndentedJSON,PureJSON,XML,YAML,HTML,Data,AbortWithStatusJSON}`,
      `${ECHO}.{String,JSON,JSONPretty,XML,HTML,Blob,Render}`,
    ],
    operand: '1+',
  },
  { weakness: 'secret-in-response', call: `${RESPONSE_ENCODER}.Encode`, operand: '0' },
  {
    weakness: 'secret-in-log',
    call: [
      'fmt.{Print,Printf,Println}',
      '{log,log.*,log/slog*,go.uber.org/zap*,github.com/sirupsen/logrus*,?log,?logger,*.logger,*.Logger()}.{Print,Debug,Info,Warn,Warning,Error,Fatal,Panic}{,f,ln,w,Context}',
      'github.com/sirupsen/logrus*.{WithField,WithFields}',
      'github.com/rs/zerolog*.{Str,Msg,Msgf,Interface}',
      'go.uber.org/zap.{String,Any}',
      'log/slog.{String,Any}',
    ],
    operand: '0+',
  },
  {
    weakness: 'secret-in-log',
    call: 'fmt.{Fprint,Fprintf,Fprintln}',
    when: [{ on: '0', named: 'os.{Stdout,Stderr}' }],
    operand: '1+',
  },

  { weakness: 'weak-randomness', target: MUST_BE_UNGUESSABLE },
  { weakness: 'weak-randomness', returnedBy: { functionName: MUST_BE_UNGUESSABLE } },
  { weakness: 'weak-randomness', assign: SESSION },
  { weakness: 'weak-randomness', call: 'net/http.Cookie', operand: 'Value' },
  {
    weakness: 'weak-randomness',
    call: [`${GIN}.SetCookie`, SESSION_SETTER, 'crypto/hmac.New'],
    operand: '1',
  },
  { weakness: 'weak-randomness', call: 'crypto/aes.NewCipher', operand: '0' },
];
