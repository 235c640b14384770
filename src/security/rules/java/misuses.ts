import type { Misuse } from '../rule-types';
import { COOKIE, RESPONSE, SPRING } from './names';

const DIGEST_UTILS = `{org.apache.commons.codec.digest,${SPRING}.util}.DigestUtils`;
const BROKEN_CIPHER = /^(DES|DESede|TripleDES|RC2|RC4|ARCFOUR|Blowfish)(\/|$)|^PBEWith\w+And(DES|RC[24])/i;
/** Without a mode, the JDK's provider uses ECB. */
const BLOCK_BY_BLOCK = /^AES(_\d+)?(\/ECB\/|$)/i;
const CORS = `${SPRING}.web.cors.CorsConfiguration`;
const CORS_REGISTRY = `${SPRING}.web.servlet.config.annotation.CorsRegistry.*`;
const SETS_HEADER = `${RESPONSE}.{setHeader,addHeader}`;

const CORS_CALLS = {
  origins: [
    `${CORS}.{addAllowedOrigin,addAllowedOriginPattern,setAllowedOrigins,setAllowedOriginPatterns}`,
    `${CORS_REGISTRY}.{allowedOrigins,allowedOriginPatterns}`,
  ],
  credentials: [`${CORS}.setAllowCredentials`, `${CORS_REGISTRY}.allowCredentials`],
};

/** The two halves of a CORS mistake. Either may come first, so each leaves a label for the other. */
export const CORS_HALVES = [
  { label: 'any-origin', call: CORS_CALLS.origins, when: [{ on: '0+', matches: /(^| )\*( |$)/ }] },
  {
    label: 'any-origin',
    call: SETS_HEADER,
    when: [
      { on: '0', matches: /^Access-Control-Allow-Origin$/i },
      { on: '1', named: '*.getHeader()' },
      { on: '1', unchecked: true },
    ],
  },
  { label: 'credentials', call: CORS_CALLS.credentials, when: [{ on: '0', is: true }] },
  {
    label: 'credentials',
    call: SETS_HEADER,
    when: [
      { on: '0', matches: /^Access-Control-Allow-Credentials$/i },
      { on: '1', is: 'true' },
    ],
  },
] as const;

export const MISUSES: Misuse[] = [
  {
    rule: 'weak-hash',
    call: ['java.security.MessageDigest.getInstance', `${DIGEST_UTILS}{,.getDigest}`],
    when: [{ on: '0', matches: /^(MD[245]|SHA-?1?)$/i }],
  },
  {
    rule: 'weak-hash',
    call: [
      `${DIGEST_UTILS}.{{md2,md5,sha,sha1}{,Hex},md5Digest,md5DigestAsHex,getMd5Digest,getSha1Digest}`,
      'com.google.common.hash.Hashing.{md5,sha1}',
    ],
  },
  {
    rule: 'weak-cipher',
    call: 'javax.crypto.{Cipher,KeyGenerator}.getInstance',
    when: [{ on: '0', matches: BROKEN_CIPHER }],
  },
  {
    rule: 'weak-cipher',
    call: 'javax.crypto.Cipher.getInstance',
    when: [{ on: '0', matches: BLOCK_BY_BLOCK }],
  },
  { rule: 'weak-cipher', call: 'javax.crypto.NullCipher' },
  {
    rule: 'tls-unverified',
    call: '*.{setHostnameVerifier,setDefaultHostnameVerifier,setSSLHostnameVerifier,hostnameVerifier,loadTrustMaterial,trustManager}',
    when: [
      {
        on: '0+',
        named: [
          '*.{NoopHostnameVerifier,AllowAllHostnameVerifier,TrustAllStrategy,InsecureTrustManagerFactory}{,.INSTANCE}',
          '*.ALLOW_ALL_HOSTNAME_VERIFIER',
        ],
      },
    ],
  },
  {
    rule: 'tls-unverified',
    call: '*.{setHostnameVerifier,setDefaultHostnameVerifier,setSSLHostnameVerifier,hostnameVerifier,loadTrustMaterial}',
    when: [{ on: 'last', acceptsAll: /^(verify|isTrusted|)$/ }],
  },
  {
    rule: 'tls-unverified',
    call: 'javax.net.ssl.SSLContext*.init',
    when: [{ on: '1.0', acceptsAll: /^checkServerTrusted$/ }],
  },
  {
    rule: 'insecure-cookie',
    call: [
      `${COOKIE}.setSecure`,
      '*.SessionCookieConfig.setSecure',
      `${SPRING}.http.ResponseCookie.*.secure`,
    ],
    when: [{ on: '0', is: false }],
  },
  {
    rule: 'insecure-cookie',
    call: `${RESPONSE}.addCookie`,
    when: [
      { on: '0', named: COOKIE },
      { on: '0.secure', not: true },
      // This only deletes the cookie.
      { on: '0.maxAge', is: 0, not: true },
    ],
  },
  ...CORS_HALVES.map(
    ({ label, call, when }): Misuse => ({
      rule: 'cors-credentials',
      call,
      when: [...when, { on: 'this', labelled: label === 'credentials' ? 'any-origin' : 'credentials' }],
    }),
  ),
  {
    rule: 'jwt-unverified',
    call: [
      'io.jsonwebtoken.*.{parseClaimsJwt,parsePlaintextJwt,parseUnsecuredClaims,parseUnsecuredContent}',
      'com.nimbusds.jwt.PlainJWT.parse',
    ],
  },
  {
    rule: 'jwt-unverified',
    call: 'com.auth0.jwt.JWT.require',
    when: [{ on: '0', named: 'com.auth0.jwt.algorithms.Algorithm.none()' }],
  },
  // Decoding alone is how a key is chosen before verifying. Reading who the token is about is not.
  { rule: 'jwt-unverified', call: 'com.auth0.jwt.JWT.decode().{getSubject,getClaim,getClaims}' },
  {
    rule: 'debug-mode',
    call: [
      `${SPRING}.security.config.annotation.web.builders.WebSecurity.debug`,
      'android.webkit.WebView.setWebContentsDebuggingEnabled',
    ],
    when: [{ on: '0', is: true }],
  },
];
