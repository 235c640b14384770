import type { Condition, Misuse } from '../rule-types';
import { ANY_ORIGIN, ECHO, GIN, SET_HEADER, WITH_CREDENTIALS } from './names';

const CORS_OPTIONS = [
  'github.com/{rs,go-chi}/cors.Options',
  'github.com/gin-contrib/cors.Config',
  'github.com/labstack/echo*/middleware.CORSConfig',
];
const ALLOWS_CREDENTIALS: Condition = { on: 'AllowCredentials', is: true };

const ORIGIN_HEADER: Condition = { on: '0', matches: /^access-control-allow-origin$/i };

/** By a wildcard, or by sending back whichever origin asks. */
export const WAYS_TO_SET_ANY_ORIGIN: readonly (readonly Condition[])[] = [
  [ORIGIN_HEADER, { on: '1', is: '*' }],
  [ORIGIN_HEADER, { on: '1', unchecked: true }],
];
export const SETS_CREDENTIALS: readonly Condition[] = [
  { on: '0', matches: /^access-control-allow-credentials$/i },
  { on: '1', is: 'true' },
];

/** A cookie that is being deleted holds nothing to protect. */
function insecureCookie(call: string, secure: string, maxAge: string): Misuse {
  const when: Condition[] = [
    { on: secure, off: true },
    { on: maxAge, matches: /^-\d/, not: true },
  ];
  return { rule: 'insecure-cookie', call, when };
}

export const MISUSES: readonly Misuse[] = [
  {
    rule: 'weak-hash',
    call: ['crypto/{md5,sha1}.{New,Sum}', 'crypto.{MD4,MD5,SHA1}.New', 'golang.org/x/crypto/md4.New'],
  },
  {
    rule: 'weak-cipher',
    call: [
      'crypto/des.{NewCipher,NewTripleDESCipher}',
      'crypto/rc4.NewCipher',
      'golang.org/x/crypto/{blowfish,cast5,tea,xtea}.NewCipher',
    ],
  },
  { rule: 'tls-unverified', target: /^InsecureSkipVerify$/, is: true },

  insecureCookie('net/http.SetCookie', '1.Secure', '1.MaxAge'),
  insecureCookie(`${ECHO}.SetCookie`, '0.Secure', '0.MaxAge'),
  insecureCookie(`${GIN}.SetCookie`, '5', '2'),
  insecureCookie('github.com/{gorilla,gin-contrib}/sessions.Options', 'Secure', 'MaxAge'),

  {
    rule: 'cors-credentials',
    call: CORS_OPTIONS,
    when: [ALLOWS_CREDENTIALS, { on: 'AllowedOrigins|AllowOrigins', matches: /(^| )(https?:\/\/)?\*( |$)/ }],
  },
  {
    rule: 'cors-credentials',
    call: CORS_OPTIONS,
    when: [ALLOWS_CREDENTIALS, { on: 'AllowAllOrigins', is: true }],
  },
  {
    rule: 'cors-credentials',
    call: SET_HEADER,
    when: [...SETS_CREDENTIALS, { on: 'this', labelled: ANY_ORIGIN }],
  },
  ...WAYS_TO_SET_ANY_ORIGIN.map(
    (way): Misuse => ({
      rule: 'cors-credentials',
      call: SET_HEADER,
      when: [...way, { on: 'this', labelled: WITH_CREDENTIALS }],
    }),
  ),
  {
    rule: 'cors-credentials',
    call: CORS_OPTIONS,
    when: [ALLOWS_CREDENTIALS, { on: 'AllowOriginFunc', acceptsAll: /^/ }],
  },

  {
    rule: 'jwt-unverified',
    call: [
      'github.com/*/jwt*.ParseUnverified',
      '*jose*.UnsafeClaimsWithoutVerification',
      'github.com/lestrrat-go/jwx*.ParseInsecure',
    ],
  },
  { rule: 'jwt-unverified', call: 'github.com/lestrrat-go/jwx*.WithVerify', when: [{ on: '0', is: false }] },

  { rule: 'debug-mode', call: 'github.com/gin-gonic/gin.SetMode', when: [{ on: '0', named: '*.DebugMode' }] },
  { rule: 'debug-mode', call: 'github.com/gin-gonic/gin.SetMode', when: [{ on: '0', is: 'debug' }] },
  { rule: 'debug-mode', assign: 'github.com/labstack/echo.{Echo,New()}.Debug', is: true },
];
