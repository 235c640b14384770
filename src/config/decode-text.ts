import { isUtf8 } from 'node:buffer';

const SAMPLE_LENGTH = 8192;
const MAX_CONTROL_SHARE = 0.1;
/** Bell to carriage return, the DOS end-of-file mark and escape. */
const TEXT_CONTROLS = new Set([7, 8, 9, 10, 11, 12, 13, 26, 27]);
const PLAIN_TEXT = /^[\t\n\r -\uffff]*$/;
/** Bytes 0x80 to 0x9F. Node 20's own decoder reads them as Latin-1. */
const WINDOWS_1252 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

/** Reads UTF-8, UTF-16 or Windows-1252, and drops a BOM. Undefined if the bytes are not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  return looksBinary(text) ? undefined : withoutBom(text);
}

export function withoutBom(text: string): string {
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}

function decode(bytes: Buffer): string {
  const utf16 = utf16Order(bytes);
  if (utf16) {
    return new TextDecoder(utf16).decode(bytes);
  }
  const hasUtf8Bom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  if (hasUtf8Bom || isUtf8(bytes)) {
    return bytes.toString('utf8');
  }
  return bytes
    .toString('latin1')
    .replace(/[\x80-\x9f]/g, (character) => WINDOWS_1252.charAt(character.charCodeAt(0) - 0x80));
}

/** Without a BOM, UTF-16 shows in its ASCII characters: their zero bytes all fall on one side. */
function utf16Order(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) {
    return 'utf-16le';
  }
  if (bytes[0] === 0xfe && bytes[1] === 0xff) {
    return 'utf-16be';
  }
  const sample = bytes.subarray(0, SAMPLE_LENGTH);
  if (bytes.length % 2 !== 0 || !sample.includes(0)) {
    return undefined;
  }
  let little = 0;
  let big = 0;
  for (let index = 0; index < sample.length; index += 2) {
    little += Number(sample[index + 1] === 0);
    big += Number(sample[index] === 0);
  }
  const most = Math.max(little, big);
  if (most < sample.length / 20 || most < 4 * Math.min(little, big)) {
    return undefined;
  }
  return little > big ? 'utf-16le' : 'utf-16be';
}

function looksBinary(text: string): boolean {
  const length = Math.min(text.length, SAMPLE_LENGTH);
  if (PLAIN_TEXT.test(text.slice(0, length))) {
    return false;
  }
  let controls = 0;
  for (let index = 0; index < length; index++) {
    const code = text.charCodeAt(index);
    if (code === 0) {
      return true;
    }
    if (code < 32 && !TEXT_CONTROLS.has(code)) {
      controls++;
    }
  }
  return controls > length * MAX_CONTROL_SHARE;
}
