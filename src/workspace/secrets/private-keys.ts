import { secretAt, shapedKind } from './rule';
import type { Secret } from './secret';

const PRIVATE_KEY = shapedKind('private-key', 'Private key', 'critical', 321);

const BEGIN = /-{4,5} ?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|^Private-Lines: \d{1,3}$/gm;
/** What may lie between two lines of a key: line breaks, escaped or not, quotes, joins and comment signs. */
const GAP = /(?:\\{1,4}[nr]|&#\w{2,3};|\.append\(|\b[bru]["']|\+(?=[\s"'])|\/\/\s|[\s"'`,.;()\\#>*]){0,400}/y;
const HEADER = /(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,200}/y;
const BASE64 = /(?:[A-Za-z\d+/=]|\\\/){1,16384}/y;
const END = /-{4,5} ?END /y;
const FULL_LINE = 16;
const SHORTEST_KEY = 40;

/** Masks a key's body and keeps its BEGIN and END lines. A key that is cut short counts too. */
export function findPrivateKeys(text: string): Secret[] {
  if (!text.includes('PRIVATE KEY') && !text.includes('Private-Lines')) {
    return [];
  }
  return [...text.matchAll(BEGIN)].flatMap((begin) => keyBodyAt(text, begin.index + begin[0].length));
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
  return secretAt(PRIVATE_KEY, start, body, isWhole ? 'report' : 'mask');
}
