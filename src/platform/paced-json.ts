// Reads JSON of many megabytes without holding up the editor. It only finds where to cut, and `JSON.parse` reads
// each piece: a stream parser is five times slower, and drops a byte order mark from a string.
import { isMainThread } from 'node:worker_threads';
import { pace, paced } from './paced';

/** `JSON.parse` takes some 10 ms for this much. */
const BYTES_AT_ONCE = 2 ** 20;

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  Buffer.from('"\\,:[]{}');
const SPACE = new Set(Buffer.from(' \t\r\n'));

/** Throws a `SyntaxError` if the bytes are not JSON. */
export async function pacedJson(text: Buffer, bytesAtOnce: number = BYTES_AT_ONCE): Promise<unknown> {
  const bytes = trimmed(text);
  const isList = bytes.at(0) === OPEN_LIST && bytes.at(-1) === CLOSE_LIST;
  const isObject = bytes.at(0) === OPEN_OBJECT && bytes.at(-1) === CLOSE_OBJECT;
  const inner = trimmed(bytes.subarray(1, -1));
  if (bytes.length <= bytesAtOnce || !isMainThread || !(isList || isObject) || inner.length === 0) {
    return paced((): unknown => JSON.parse(bytes.toString()));
  }

  const values: unknown[] = [];
  let start = 0;
  for (const end of [...(await separatorsIn(inner, bytesAtOnce)), inner.length]) {
    const value = await pacedJson(inner.subarray(start, end), bytesAtOnce);
    const isKey = isObject && values.length % 2 === 0;
    if (isKey ? inner[end] !== COLON || typeof value !== 'string' : inner[end] === COLON) {
      throw new SyntaxError('The JSON has a colon or a key out of place.');
    }
    values.push(value);
    start = end + 1;
  }
  return isList
    ? values
    : Object.fromEntries(values.flatMap((key, at) => (at % 2 === 0 ? [[key, values[at + 1]]] : [])));
}

function trimmed(bytes: Buffer): Buffer {
  const isContent = (byte: number): boolean => !SPACE.has(byte);
  return bytes.subarray(Math.max(0, bytes.findIndex(isContent)), bytes.findLastIndex(isContent) + 1);
}

/** Where the commas and colons are that no string, list or object encloses. */
async function separatorsIn(bytes: Buffer, bytesAtOnce: number): Promise<number[]> {
  const found: number[] = [];
  const state = { at: 0, depth: 0, isInString: false };
  while (state.at < bytes.length) {
    await pace();
    scan(bytes, Math.min(bytes.length, state.at + bytesAtOnce), state, found);
  }
  return found;
}

function scan(
  bytes: Buffer,
  end: number,
  state: { at: number; depth: number; isInString: boolean },
  found: number[],
): void {
  for (; state.at < end; state.at++) {
    const byte = bytes[state.at];
    if (byte === QUOTE) {
      state.isInString = !state.isInString;
    } else if (state.isInString) {
      state.at += Number(byte === BACKSLASH);
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      state.depth += 1;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      state.depth -= 1;
    } else if (state.depth === 0 && (byte === COMMA || byte === COLON)) {
      found.push(state.at);
    }
  }
}
