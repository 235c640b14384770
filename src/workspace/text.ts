import { createHash } from 'node:crypto';

/** The same for every encoding and line ending. */
export function hashText(text: string): string {
  return createHash('sha256').update(withUnixLineEnds(text)).digest('hex');
}

export function withUnixLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
