import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Binary data has such zero bytes, and so has UTF-16 that no byte order mark announces. */
const NOT_TEXT = /\0(?:[\s\S]?(?![\t-\r])\p{Cc}|.{0,80}\uFFFD)/u;
/** A line of ASCII that was appended to a UTF-16 file. It would pass for Chinese, and hide its secrets. */
const APPENDED_TO_UTF_16 = /^\xff\xfe[\s\S]*\n\0[ -~]{8,}\r?(?:\n(?!\0)|$)/;

export const NOT_TEXT_CAUSE = 'it is binary, in two encodings, or in UTF-16 without a byte order mark';

/** Decodes as editors and browsers do: UTF-8, unless a byte order mark says UTF-16. Undefined if that gives no text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = legacyHookDecode(bytes);
  const isMixed = bytes[0] === 0xff && APPENDED_TO_UTF_16.test(Buffer.from(bytes).toString('latin1'));
  return isMixed || NOT_TEXT.test(text) ? undefined : text;
}

/** For a file in which every letter counts, such as settings. Undefined too if it is in a legacy encoding. */
export function decodeExactly(bytes: Uint8Array): string | undefined {
  const text = decodeText(bytes);
  return text?.includes('\uFFFD') ? undefined : text;
}

export function withoutBom(text: string): string {
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}
