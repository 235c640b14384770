import type { FileContext } from './file-context';
import { capturedBy, type Judgement, type SecretKind, secretAt, secretKind } from './rule';
import type { Secret } from './secret';
import { isPlaceholder, isReference, looksMadeUp, looksRandom } from './values';

const CONNECTION = secretKind('connection-string', 'Connection string with a password', 'high');
const AUTHORIZATION = secretKind('authorization-header', 'Authorization header', 'high');
const SIGNING_KEY = secretKind('signing-key', 'Signing or encryption key', 'high', 321);
const PASSWORD = secretKind('password', 'Password', 'high');

interface UseRule {
  kind: SecretKind;
  /** Starts with literal text, which keeps the search fast. Its group is the value. */
  pattern: RegExp;
  accepts?: (value: string) => boolean;
}

function isEncoded(value: string): boolean {
  return looksRandom(value) || (value.length >= 8 && looksMadeUp(value));
}

function isBasicCredential(value: string): boolean {
  return /^[ -~]+:[ -~]*$/.test(Buffer.from(value, 'base64').toString('latin1'));
}

const RULES: readonly UseRule[] = [
  // scheme://user:password@host, where the password may itself hold an `@`.
  {
    kind: CONNECTION,
    pattern:
      /:\/\/[^\s:/"'`<>]{0,128}:(?!\d{1,5}[/?#,])([^\s"'`<>]{1,256}?)@(?=[\w[${%/.-][^\s@/"'`,;]{0,255}(?:[\s/"'`,;]|$))/dg,
  },
  { kind: CONNECTION, pattern: /jdbc:oracle:\w{1,8}:\w{1,64}\/([^\s@"']{1,128})@/dg },
  {
    kind: CONNECTION,
    pattern: /jdbc:[^\s"'`]{1,400}?[?&;](?:password|pwd)=([^\s&;"'`<]{1,256})/dgi,
  },
  {
    kind: CONNECTION,
    pattern:
      /(?:Server|Data Source|Host|Database|User ID|Uid)=[^\n"'`;]{1,200};(?:[^\n"'`;]{1,200};){0,12}? ?(?:Password|Pwd) ?= ?(?:'([^'\n;]{1,256})'|([^\n;"'`<]{1,256}))/dgi,
  },
  // A token in the place of the user.
  { kind: CONNECTION, pattern: /:\/\/([\w-]{20,256})@[\w$]/dg, accepts: looksRandom },
  // Go's MySQL driver.
  { kind: CONNECTION, pattern: /:([^\s:"'`]{1,128})@tcp\(/dg },
  { kind: AUTHORIZATION, pattern: /\bBearer {1,4}([\w.~+/=-]{8,4096})/dgi, accepts: isEncoded },
  { kind: AUTHORIZATION, pattern: /\bBasic {1,4}([A-Za-z\d+/]{8,4096}={0,2})/dg, accepts: isBasicCredential },
  {
    kind: AUTHORIZATION,
    pattern: /Authorization["'\]]{0,2} ?[:=,] ?["'`]?(?:[A-Za-z-]{2,16} )?([\w.~+/=:-]{12,4096})/dgi,
    accepts: looksRandom,
  },
  {
    kind: SIGNING_KEY,
    pattern:
      /(?:createHmac|createCipheriv|createDecipheriv|(?:jwt|JWT|jsonwebtoken)\.(?:sign|verify|encode|decode))\((?:[^,(){}\n]|\{[^{}]{0,400}\}|\([^()\n]{0,100}\)){1,200},\s{0,40}b?(?:"([^"\n]{1,512})"|'([^'\n]{1,512})')/dg,
  },
  {
    kind: SIGNING_KEY,
    pattern:
      /(?:cookieParser|SecretKeySpec|hmac\.new|Algorithm\.HMAC\d{3})\(b?(?:"([^"\n]{1,512})"|'([^'\n]{1,512})')/dg,
  },
  { kind: PASSWORD, pattern: /(?:IDENTIFIED BY|(?:WITH|ENCRYPTED|LOGIN) PASSWORD) '([^'\n]{1,256})'/dgi },
  { kind: PASSWORD, pattern: /(?:auth ?= ?|BasicAuth)\([^,()\n]{1,100}, ?["']([^"'\n]{1,256})["']\)/dg },
  { kind: PASSWORD, pattern: /getConnection\([^,()\n]{1,300},[^,()\n]{1,100}, ?"([^"\n]{1,256})"/dg },
  { kind: PASSWORD, pattern: /curl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,64}:([^\s"']{1,256})/dg },
  { kind: PASSWORD, pattern: /mysql(?:dump|admin)? [^\n]{0,200}?(?<= )-p["']?([^\s"']{1,256})/dg },
];

/** Credentials that no name gives away, only the place where they are used. */
export function findCredentialsInUse(text: string, context: FileContext): Secret[] {
  return RULES.flatMap(({ kind, pattern, accepts }) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const { start, value } = capturedBy(match);
      if (accepts?.(value) === false) {
        return [];
      }
      const isSample = context.isTemplate || isQuotedCode(text, match.index, start);
      return secretAt(kind, start, value, judge(value, isSample));
    }),
  );
}

/** A call that opens a string, as in an error message, is only talked about. */
function isQuotedCode(text: string, matchStart: number, valueStart: number): boolean {
  return /^["'`]\w+\(/.test(text.slice(Math.max(0, matchStart - 1), valueStart));
}

function judge(value: string, isSample: boolean): Judgement {
  if (isReference(value)) {
    return 'ignore';
  }
  const namesItself = /^(?:pass|passwd|password|pwd|pw|token)$/i.test(value);
  return isSample || namesItself || isPlaceholder(value) ? 'mask' : 'report';
}
