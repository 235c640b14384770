import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { noise, privateKey } from '../made-up';

export interface Form {
  /** The heading that it stands under, and how it begins. */
  title: string;
  path: string | undefined;
  text: string;
  values: { start: number; end: number }[];
}

const SIGNS: Record<string, string> = {
  nbsp: '\u00a0',
  nnbsp: '\u202f',
  zwsp: '\u200b',
  bom: '\ufeff',
  esc: '\u001b',
};

function madeUp(kind: string, seed: string): string | undefined {
  const digest = createHash('sha512').update(seed).digest();
  const hex = digest.toString('hex');
  const word = [...digest.subarray(0, 6)].map((byte, at) => (at % 2 ? 'bdklm' : 'aeiou')[byte % 5]);
  const password = `Z${word.join('')}${1000 + (digest.readUInt16BE(8) % 9000)}`;
  const length = Number(kind.slice(1));
  const values = new Map([
    ...Object.entries(SIGNS),
    ['pw', `${password}!`],
    ['an', password],
    ['uuid', hex.replace(/(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5')],
    ['aws', `AKIA${noise(16, seed).toUpperCase()}`],
    ['pem', privateKey().pem],
  ]);
  if (/^[rU]\d+$/.test(kind)) {
    return kind.startsWith('r') ? noise(length, seed) : noise(length, seed).toUpperCase();
  }
  return /^h\d+$/.test(kind) ? hex.slice(0, length) : values.get(kind);
}

function expand(source: string, seed: string): string {
  return source
    .replace(/«(\w+)»/g, (all, kind) => (madeUp(kind, '') === undefined ? all : `«‹${kind}›»`))
    .replace(/‹(\w+)›/g, (_, kind, at) => madeUp(kind, `${seed}${source}${at}`)!)
    .replace(/‹b64 ([^›]*)›/g, (_, text) => btoa(text));
}

/**
 * Reads a file of `test/fixtures/secrets`. `§§` starts a heading, and `§ path text` a form, with `-` for no path.
 * A secret is between « and ». Values are made up on reading, so that the repository holds nothing that looks real:
 * ‹pw› and ‹an› are passwords with and without a sign, ‹r32›, ‹h32› and ‹U32› are random letters and digits, hex and
 * capitals of that length, and ‹b64 text› is base64. «pw» is short for «‹pw›».
 */
export function readForms(name: string, seed = ''): Form[] {
  const file = readFileSync(`test/fixtures/secrets/${name}.txt`, 'utf8').replaceAll('\r\n', '\n');
  return file
    .split(/^§§ /m)
    .slice(1)
    .flatMap((section) => {
      const [heading, ...forms] = section.split(/^§ /m);
      return forms.map((form) => {
        const [, path, source] = /^(\S+)\s(.*?)\n*$/s.exec(form)!;
        const marked = expand(source!, seed);
        return {
          title: `${heading!.trim()}: ${form.slice(0, 90).replace(/\s+/g, ' ')}`,
          path: path === '-' ? undefined : path,
          text: marked.replace(/[«»]/g, ''),
          values: [...marked.matchAll(/«([^»]*)»/g)].map(({ index, 1: value }, before) => ({
            start: index - 2 * before,
            end: index - 2 * before + value!.length,
          })),
        };
      });
    });
}
