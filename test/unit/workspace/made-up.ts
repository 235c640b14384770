import { createHash } from 'node:crypto';

/** Random-looking letters and digits, the same on every run. */
export function noise(length: number, seed = '') {
  const bytes = createHash('shake256', { outputLength: length * 2 }).update(`${seed}${length}`);
  return bytes
    .digest('base64')
    .replace(/[^A-Za-z\d]/g, '')
    .slice(0, length);
}

export function hex(length: number) {
  return createHash('sha512').update(`${length}`).digest('hex').slice(0, length);
}

export function privateKey(label = 'RSA PRIVATE KEY') {
  const body = [noise(64, 'a'), noise(64, 'b'), `${noise(10)}==`];
  return { body, pem: [`-----BEGIN ${label}-----`, ...body, `-----END ${label}-----`].join('\n') };
}

export function utf16(text: string, order: 'le' | 'be') {
  const bytes = Buffer.from(text, 'utf16le');
  return order === 'le' ? bytes : bytes.swap16();
}

export const ENCODINGS: Record<string, (text: string) => Buffer> = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with BOM': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16 LE with BOM': (text) => utf16(`\uFEFF${text}`, 'le'),
  'UTF-16 BE with BOM': (text) => utf16(`\uFEFF${text}`, 'be'),
};
