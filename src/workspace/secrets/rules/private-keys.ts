import { keywords } from '../reading/keywords';
import { capturedBy, type Span } from '../reading/literals';
import { membersOf } from '../reading/outline';
import { entryValues } from '../reading/settings';
import type { Source } from '../reading/source';
import { secretAt, shapedKind } from '../rule';
import type { Secret } from '../secret';
import { isPlaceholder, looksRandom } from '../values';

const PRIVATE_KEY = shapedKind('private-key', 'Private key', 'critical', 321);

const KEY_WORDS = keywords('private key|private-lines|static key');
const PART_WORDS = keywords('kty|<modulus>');
const BEGIN =
  /-{4,5} ?BEGIN [A-Z\d ]{0,30}(?:PRIVATE KEY(?: BLOCK)?|OpenVPN Static key V1) ?-{4,5}|^Private-Lines: \d{1,3}$/gm;
/** What may lie between two lines of a key: line breaks, escaped or not, quotes, joins and comment signs. */
const GAP = /(?:\\{1,4}[nr]|&#\w{2,3};|\.append\(|\b[bru]["']|\+(?=[\s"'])|\/\/\s|[\s"'`,.;()\\#>*]){0,400}/y;
const HEADER = /(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,200}/y;
const BASE64 = /(?:[A-Za-z\d+/=]|\\\/){1,16384}/y;
const END = /-{4,5} ?END /y;
const FULL_LINE = 16;
const SHORTEST_KEY = 40;

/** How PKCS #8, PKCS #1, SEC 1 and OpenSSH keys begin in base64, for those kept without their BEGIN line. */
const BARE_KEY =
  /(?:MII[A-Za-z\d+/]{3}IBA(?:DANBgkqhkiG9w0BAQEFAAS|AK[BC])|M(?:HcCAQEEI|IG[HT]AgEAMBMGByqGSM49|C4CAQAwBQYDK2V)|b3BlbnNzaC1rZXktdjE)/g;
const XML_PART = /<(?:D|P|Q|DP|DQ|InverseQ)>([A-Za-z\d+/=]{40,4096})</dg;
const WEB_KEY = /\b[kK]ty["']?: ?["']?(?:RSA|EC|OKP|oct)\b/g;
const WEB_KEY_PART = /^(?:d|p|q|dp|dq|qi|k)$/i;

/** Masks a key's body and keeps its BEGIN and END lines. A key that is cut short counts too. */
export function findPrivateKeys(source: Source): Secret[] {
  const { text } = source;
  const begins = source.mentions(KEY_WORDS) ? [...text.matchAll(BEGIN)] : [];
  const starts = [
    ...begins.map((begin) => begin.index + begin[0].length),
    ...(source.longRunText.search(BARE_KEY) < 0
      ? []
      : [...text.matchAll(BARE_KEY)].map(({ index }) => index)),
  ];
  const secrets: Secret[] = [];
  for (const start of starts.sort((a, b) => a - b)) {
    if (start >= (secrets.at(-1)?.end ?? 0)) {
      secrets.push(...keyBodyAt(text, start));
    }
  }
  return source.mentions(PART_WORDS) ? [...secrets, ...privateParts(source)] : secrets;
}

/** The private numbers of a JSON Web Key, or of .NET's XML form. */
function privateParts(source: Source): Secret[] {
  const { text } = source;
  const keys = new Set(
    [...text.matchAll(WEB_KEY)].flatMap(({ index }) => source.outline.at(index).parent ?? []),
  );
  const partsByKey = [...keys].map((key) =>
    membersOf(key).flatMap((field): Span[] =>
      WEB_KEY_PART.test(field.key) ? entryValues(source, field) : [],
    ),
  );
  // One key is one finding, however many numbers it has.
  return [...partsByKey, [...text.matchAll(XML_PART)].map(capturedBy)].flatMap((parts) =>
    parts
      .filter(({ value }) => looksRandom(value))
      .flatMap((part, index) =>
        secretAt(PRIVATE_KEY, part, index > 0 || isPlaceholder(part.value) ? 'mask' : 'report'),
      ),
  );
}

function keyBodyAt(text: string, from: number): Secret[] {
  let position = from;
  function take(pattern: RegExp): string {
    pattern.lastIndex = position;
    const taken = pattern.exec(text)?.[0] ?? '';
    position += taken.length;
    return taken;
  }

  do {
    take(GAP);
  } while (take(HEADER));

  const start = position;
  let end = start;
  let lastFullLineEnd = start;
  let shortLines = 0;
  // Only the last line and a PGP checksum are short. More than that is the code or prose after a key.
  while (shortLines <= 2) {
    const line = take(BASE64);
    if (line === '') {
      break;
    }
    end = position;
    shortLines = line.length >= FULL_LINE ? 0 : shortLines + 1;
    lastFullLineEnd = shortLines === 0 ? end : lastFullLineEnd;
    take(GAP);
  }
  if (lastFullLineEnd === start) {
    return [];
  }
  const body = text.slice(start, take(END) ? end : lastFullLineEnd);
  const isWhole = body.length >= SHORTEST_KEY && /\d/.test(body);
  return secretAt(PRIVATE_KEY, { start, value: body }, isWhole ? 'report' : 'mask');
}
