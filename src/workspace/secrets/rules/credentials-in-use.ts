import type { FileContext } from '../file-context';
import { secretsAmong } from '../judge-value';
import { type Keywords, keywords } from '../reading/keywords';
import { candidates, capturedBy, lineBefore, type Span } from '../reading/literals';
import type { Source } from '../reading/source';
import { type Judgement, KINDS, type SecretKind, secretAt, secretKind } from '../rule';
import type { Secret } from '../secret';
import {
  decodeBase64,
  isDummy,
  isPlaceholder,
  isProtected,
  isReference,
  isSequence,
  looksMadeUp,
  looksRandom,
} from '../values';

const CONNECTION = secretKind('connection-string', 'Connection string with a password', 'high');
const AUTHORIZATION = secretKind('authorization-header', 'Authorization header', 'high');
const { password: PASSWORD, token: TOKEN } = KINDS;

interface UseRule {
  kind: SecretKind;
  /** Its group is the value. */
  pattern: RegExp;
  accepts?: (value: string) => boolean;
  /** The place fits other things too, so the value must look like a password. */
  isGuess?: boolean;
}

function isEncoded(value: string): boolean {
  return looksRandom(value) || (value.length >= 8 && looksMadeUp(value));
}

function isBasicCredential(value: string): boolean {
  return /^[ -~]*:[ -~]*\n?$/.test(decodeBase64(value) ?? '');
}

/** Each group's patterns run only on text that its `clue` is found in, which keeps the search fast. */
const GROUPS: readonly { clue: Keywords; rules: readonly UseRule[] }[] = [
  {
    clue: keywords('://|@tcp(|@unix('),
    rules: [
      // scheme://user:password@host, where the password may itself hold an `@`.
      {
        kind: CONNECTION,
        pattern:
          /:\/\/[^\s:/"'`<>]{0,128}:(?!\d{1,5}[/?#,])([^\s"'`<>]{1,256}?)@(?=[\w[${%/.-][^\s@/"'`,;]{0,255}(?:[\s/"'`,;]|$))/dg,
      },
      // A token in the place of the user. Sentry's is public.
      {
        kind: CONNECTION,
        pattern: /:\/\/([\w-]{20,256}):?@(?![\w.-]{0,60}sentry)[\w$]/dg,
        accepts: looksRandom,
      },
      // Go's MySQL driver.
      { kind: CONNECTION, pattern: /@(?:tcp|unix)\((?<=[\w}]:([^\s:"'`]{1,128})@\w+\()/dg },
    ],
  },
  {
    clue: keywords('jdbc:|oracle'),
    rules: [
      { kind: CONNECTION, pattern: /(?:jdbc:oracle:\w{1,8}:|onnect\(["'])\w{1,64}\/([^\s@"']{1,128})@/dg },
      { kind: CONNECTION, pattern: /jdbc:[^\s"'`]{1,400}?[?&;](?:password|pwd)=([^\s&;"'`<]{1,256})/dgi },
    ],
  },
  {
    clue: keywords('password=|password =|pwd=|pwd ='),
    rules: [
      {
        kind: CONNECTION,
        pattern:
          /(?:Server|Data Source|Host|Database|User ID|Uid)=[^\n"'`;]{1,200};(?:[^\n"'`;]{1,200};){0,12}? ?(?:Password|Pwd) ?= ?(?:'([^'\n;]{1,256})'|([^\n;"'`<]{1,256}))/dgi,
      },
    ],
  },
  {
    clue: keywords('bearer|basic|auth'),
    rules: [
      { kind: AUTHORIZATION, pattern: /\bBearer {1,4}([\w.~+/=|-]{8,4096})/dgi, accepts: isEncoded },
      {
        kind: AUTHORIZATION,
        pattern: /\bBasic {1,4}([A-Za-z\d+/]{8,4096}={0,2})/dg,
        accepts: isBasicCredential,
      },
      {
        kind: AUTHORIZATION,
        pattern:
          /Authorization["'\]]{0,2} ?(?:=>|[:=, ]) ?["'`]?(?:[A-Za-z-]{2,16} )?([\w.~+/=:-]{12,4096})/dgi,
        accepts: looksRandom,
      },
      // A user and a password as a pair.
      { kind: PASSWORD, pattern: /auth ?= ?\([^,()\n]{1,100}, ?["']([^"'\n]{1,256})["']\)/dg },
      {
        kind: PASSWORD,
        pattern: /auth["']? ?(?:=>|[=:]) ?\[[^,[\]\n]{1,100}, ?["']([^"'\n]{1,256})["']\]/dg,
        isGuess: true,
      },
      {
        kind: PASSWORD,
        pattern: /auth["']?(?: ?[=:] ?| )["']?[\w.@-]{1,64}[:/]([^\s"'`,;]{1,256})/dgi,
        isGuess: true,
      },
      { kind: PASSWORD, pattern: /auth-pass \S{1,64} (\S{1,256})/dg, isGuess: true },
    ],
  },
  {
    clue: keywords('btoa(|base64|b64enc|userpwd|bundle_|accounts|users'),
    rules: [
      {
        kind: PASSWORD,
        pattern:
          /(?:(?:btoa|from|ncode\w{0,10}|Bytes|byte)\(b?|USERPWD, ?|BUNDLE_\w{1,80}: )["'][\w.@-]{1,64}:([^\s"']{1,256})["']/dg,
        isGuess: true,
      },
      {
        kind: PASSWORD,
        pattern: /(?:accounts|users) ?[:=]? ?\{\s{0,40}["']?[\w.@-]{1,64}["']?: ?["']([^\s"']{1,256})["']/dgi,
        isGuess: true,
      },
    ],
  },
  {
    clue: keywords('identified |password |password('),
    rules: [
      {
        kind: PASSWORD,
        pattern:
          /(?:IDENTIFIED (?:WITH \w{1,40} )?BY|(?:WITH|ENCRYPTED|LOGIN|(?:ROLE|USER) \S{1,64}) PASSWORD) '([^'\n]{1,256})'|= ?PASSWORD\('([^'\n]{1,256})'/dgi,
      },
      { kind: PASSWORD, pattern: /USER \S{1,64} IDENTIFIED BY "?([^\s"';]{1,256})"?(?:;| DEFAULT|$)/dgim },
    ],
  },
  {
    clue: keywords('-stdin|sudo -s|chpasswd|convertto-secure|with-token'),
    rules: [
      // A password that is piped into the program that asks for it.
      {
        kind: PASSWORD,
        pattern: /echo (?:-\w )?["']?[\w.-]{1,64}:([^\s"'|]{1,256})["']? ?\| ?(?:sudo )?chpasswd/dg,
      },
      {
        kind: PASSWORD,
        pattern:
          /(?:echo (?:-\w )?|printf |= )(?:"([^"\n]{1,256})"|'([^'\n]{1,256})'|([^\s"'|]{1,256})) ?\| ?(?:sudo -S|ConvertTo-Secure|[^\n|]{0,200}(?:-stdin|--with-token))/dg,
      },
    ],
  },
  {
    clue: keywords('expect |community| on >|sonar.login|?code=|cookie: '),
    rules: [
      {
        kind: PASSWORD,
        pattern: /expect [^\n]{0,60}assword[^\n]{0,20}\n\s{0,40}send (?:-- )?"([^"\\\n]{1,256})/dg,
      },
      { kind: PASSWORD, pattern: /(?:^r[ow]community6?|snmp-server community) (?!public\b)(\S{1,256})/dgm },
      { kind: PASSWORD, pattern: /^user \S{1,64} on [^\n>]{0,200}>(\S{1,256})/dgm },
      {
        kind: TOKEN,
        pattern: /(?:sonar\.login=|\/api\/[\w/-]{1,100}\?code=)([\w%=-]{30,256})/dg,
        accepts: looksRandom,
      },
      {
        kind: TOKEN,
        pattern:
          /ookie: (?:[^\s;]{1,400}; ){0,20}?[\w.-]{0,40}(?:sess|sid)[\w.-]{0,20}=([^\s;"']{16,4096})/dgi,
        accepts: looksRandom,
      },
    ],
  },
];

/** Credentials that no name gives away, only the URL, header or statement that they are used in. */
export function findCredentialsInUse(source: Source): Secret[] {
  const { text, context } = source;
  const rules = GROUPS.filter(({ clue }) => source.mentions(clue)).flatMap((group) => group.rules);
  return rules.flatMap(({ kind, pattern, accepts, isGuess }) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const span = capturedBy(match);
      if (isGuess) {
        return secretsAmong({ name: '', kind: 'password' }, candidates(span, 'possible'), context);
      }
      return accepts?.(span.value) === false ? [] : secretAt(kind, span, judge(text, span, context));
    }),
  );
}

function judge(text: string, span: Span, context: FileContext): Judgement {
  const { value } = span;
  if (isReference(value)) {
    return 'ignore';
  }
  const namesItself =
    /^(?:(?:my|db|user)?[_-]?(?:pass|passwd|password|pwd|pw)|(?:my|abc)?[_-]?token[_-]?\d*|[A-Z_]*(?:PASSWORD|TOKEN))$/i.test(
      value,
    );
  const isThrowaway =
    !looksMadeUp(value) && !looksRandom(value) && (context.isBuild || isLocalDefault(text, span));
  const isMadeUp = isPlaceholder(value) || isDummy(value) || isSequence(value) || isProtected(value);
  return context.isTemplate || namesItself || isThrowaway || isMadeUp ? 'mask' : 'report';
}

/** `postgres:postgres@localhost` is how a developer's own database comes. */
function isLocalDefault(text: string, { start, value }: Span): boolean {
  const isLocal = /^@(?:localhost|127\.0\.0\.1)\b/.test(text.substr(start + value.length, 12));
  return isLocal && lineBefore(text, start).endsWith(`/${value}:`);
}
