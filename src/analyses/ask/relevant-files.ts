import { languageOf } from '../../facts/languages';
import type { Masker } from '../../workspace/snapshot-types';

const MAX_FILES = 8;
const MAX_WORDS = 20;
const FILLER = new Set(
  'the and are how what where which why who does this that with for from code'.split(' '),
);

/** The files that hold the question's rarest words, best first. */
export function filesMentioning(question: string, files: readonly string[], masker: Masker): string[] {
  const words = new Set(question.toLowerCase().match(/[\p{L}\d_]{3,}/gu));
  const candidates = files.filter((path) => languageOf(path).kind !== 'data');
  const scores = new Map<string, number>();
  for (const word of [...words].filter((candidate) => !FILLER.has(candidate)).slice(0, MAX_WORDS)) {
    const pattern = new RegExp(word, 'i');
    const holders = candidates.filter((path) => pattern.test(path) || pattern.test(masker.file(path) ?? ''));
    const rarity = Math.log(1 + candidates.length / holders.length);
    for (const path of holders) {
      scores.set(path, (scores.get(path) ?? 0) + rarity * (pattern.test(path) ? 2 : 1));
    }
  }
  return [...scores]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MAX_FILES)
    .map(([path]) => path);
}
