import { paced, pacedEach } from '../platform/paced';
import type { FileRoles } from '../workspace/roles/file-roles';
import type { Masker } from '../workspace/snapshot-types';
import { patternOf, type Term } from './query';
import { weightOfFile } from './weights';

export interface Candidates {
  /** Most promising first. */
  paths: string[];
  /** By stem: how rare the term is in all the files, from near 0 to 1. */
  rarity: Map<string, number>;
  roles: FileRoles;
}

const MAX_FILES = 250;
const MAX_CHARACTERS = 4_000_000;
const MAX_COUNT = 8;
const PATH_BONUS = 1.5;

/** One pass over the text picks the files worth parsing and ranking, so no index has to be built or kept. */
export async function candidateFiles(
  terms: readonly Term[],
  paths: readonly string[],
  { masker, roles }: { masker: Masker; roles: FileRoles },
  signal: AbortSignal,
): Promise<Candidates> {
  const scores = new Map<string, number>();
  const rarity = new Map<string, number>();
  for (const { stem, weight } of terms.filter(({ standsFor }) => !standsFor)) {
    const pattern = new RegExp(patternOf(stem), 'gi');
    const alike = terms.filter((term) => (term.standsFor ?? term.stem) === stem);
    const inPath = new RegExp(alike.map((term) => patternOf(term.stem)).join('|'), 'gi');
    const strengths = new Map<string, number>();
    await pacedEach(
      paths,
      (path) => {
        const count = countWords(masker.file(path) ?? '', pattern);
        const strength = (2 * count) / (count + 1) + (countWords(path, inPath) > 0 ? PATH_BONUS : 0);
        if (strength > 0) {
          strengths.set(path, strength);
        }
      },
      signal,
    );
    const rare = Math.log(1 + paths.length / Math.max(1, strengths.size)) / Math.log(1 + paths.length);
    rarity.set(stem, rare);
    for (const [path, strength] of strengths) {
      scores.set(path, (scores.get(path) ?? 0) + strength * rare * weight);
    }
  }
  for (const [path, score] of scores) {
    scores.set(path, await paced(() => score * weightOfFile(path, roles)));
  }
  return { paths: await paced(() => best(scores, masker)), rarity, roles };
}

function best(scores: ReadonlyMap<string, number>, masker: Masker): string[] {
  const chosen: string[] = [];
  let characters = 0;
  for (const [path] of [...scores].sort(([, a], [, b]) => b - a)) {
    if (chosen.length === MAX_FILES || characters > MAX_CHARACTERS) {
      break;
    }
    chosen.push(path);
    characters += masker.file(path)?.length ?? 0;
  }
  return chosen;
}

/** Counts matches that start a word: `rate` is in `maxRate` but not in `generate`. */
function countWords(text: string, pattern: RegExp): number {
  let count = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match && count < MAX_COUNT; match = pattern.exec(text)) {
    const isInsideWord =
      match.index > 0 && /^[a-zA-Z][a-z]/.test(text.slice(match.index - 1, match.index + 1));
    count += isInsideWord ? 0 : 1;
  }
  return count;
}
