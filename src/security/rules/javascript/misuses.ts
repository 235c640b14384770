import type { Misuse } from '../rule-types';
import { IS_VERIFIED, KOA_CONTEXT, REPLY, RESPONSE } from './names';

const CRYPTO_JS = '{crypto-js,CryptoJS}';
const SETS_COOKIE = [`{${RESPONSE},${REPLY}}.{cookie,setCookie}`];
const GRANTS_ACCESS = /sess|token|auth|jwt|sid|login|remember/i;

export const MISUSES: Misuse[] = [
  {
    rule: 'weak-hash',
    call: 'crypto.{createHash,hash}',
    when: [{ on: '0', matches: /^(rsa-)?(md[245]|sha-?1)$/i }],
  },
  { rule: 'weak-hash', call: '{,*.}crypto.subtle.digest', when: [{ on: '0', matches: /^sha-1$/i }] },
  {
    rule: 'weak-hash',
    call: [`${CRYPTO_JS}.{MD5,SHA1}`, 'crypto-js/{md5,sha1}', '{md5,sha1,js-md5,blueimp-md5}'],
  },

  {
    rule: 'weak-cipher',
    call: 'crypto.{createCipheriv,createDecipheriv}',
    when: [{ on: '0', matches: /^(des|rc[24]|bf|blowfish|cast|idea)|-ecb$/i }],
  },
  // These derive the key with MD5 and no salt, and use the same vector each time.
  { rule: 'weak-cipher', call: 'crypto.{createCipher,createDecipher}' },
  { rule: 'weak-cipher', call: `${CRYPTO_JS}.{DES,TripleDES,RC4}.{encrypt,decrypt}` },
  {
    rule: 'weak-cipher',
    call: `${CRYPTO_JS}.AES.{encrypt,decrypt}`,
    when: [{ on: '2.mode', named: '*.mode.ECB' }],
  },

  { rule: 'tls-unverified', target: /^(rejectUnauthorized|strictSSL)$/, is: false },
  { rule: 'tls-unverified', target: /^NODE_TLS_REJECT_UNAUTHORIZED$/, is: '0' },
  { rule: 'tls-unverified', target: /^NODE_TLS_REJECT_UNAUTHORIZED$/, is: 0 },

  {
    rule: 'insecure-cookie',
    call: [...SETS_COOKIE, `${KOA_CONTEXT}.cookies.set`],
    when: [{ on: '2.secure', is: false }],
  },
  {
    rule: 'insecure-cookie',
    call: SETS_COOKIE,
    when: [
      { on: '0', matches: GRANTS_ACCESS },
      { on: '2.secure', off: true },
    ],
  },
  { rule: 'insecure-cookie', call: 'express-session', when: [{ on: '0.cookie.secure', off: true }] },
  { rule: 'insecure-cookie', call: 'cookie-session', when: [{ on: '0.secure', is: false }] },

  {
    rule: 'jwt-unverified',
    call: ['jsonwebtoken.decode', 'jose.decodeJwt', '@nestjs/jwt.JwtService.decode'],
    // The complete form is how the header is read, to choose the key.
    when: [
      { on: '0', labelled: IS_VERIFIED, not: true },
      { on: '1.complete', off: true },
    ],
  },
  {
    rule: 'jwt-unverified',
    call: 'jsonwebtoken.verify',
    when: [{ on: '2.algorithms', matches: /\bnone\b/i }],
  },
  { rule: 'jwt-unverified', call: 'jwt-simple.decode', when: [{ on: '2', is: true }] },

  { rule: 'debug-mode', call: 'inspector.open', when: [{ on: '1', matches: /^(0\.0\.0\.0|::)$/ }] },
  { rule: 'debug-mode', target: /^includeStacktraceInErrorResponses$/, is: true },
  { rule: 'debug-mode', call: 'apollo-server*.ApolloServer', when: [{ on: '0.debug', is: true }] },
];
