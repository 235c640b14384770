import { paced } from '../platform/paced';
import { type FileKind, languageOf } from '../workspace/languages';
import type { FileRoles } from '../workspace/roles/file-roles';
import type { Masker } from '../workspace/snapshot-types';
import type { Term } from './query';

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
const ASIDE_WEIGHT = 0.35;
const KIND_WEIGHTS: Record<FileKind, number> = { code: 1, config: 0.4, other: 0.3, prose: 0.3, data: 0.15 };
const PRESENTATION = new Set(['HTML', 'CSS']);

/** Tests, documentation and data mention what the code does, and would crowd it out. */
export function weightOfFile(path: string, roles: FileRoles): number {
  const { name, kind } = languageOf(path);
  const weight = PRESENTATION.has(name) ? 0.6 : KIND_WEIGHTS[kind];
  return roles.isOwn(path) || kind === 'prose' ? weight : weight * ASIDE_WEIGHT;
}

/** One pass over the text picks the files worth parsing and ranking, so no index has to be built or kept. */
export async function candidateFiles(
  terms: readonly Term[],
  paths: readonly string[],
  { masker, roles }: { masker: Masker; roles: FileRoles },
  signal: AbortSignal,
): Promise<Candidates> {
  const scores = new Map<string, number>();
  const rarity = new Map<string, number>();
  for (const { stem, weight } of terms) {
    // Stems hold only letters and digits.
    const pattern = new RegExp(Array.from(stem).join('[-_ ]?'), 'gi');
    const strengths = new Map<string, number>();
    for (const path of paths) {
      signal.throwIfAborted();
      const count = await paced(() => countWords(masker.file(path) ?? '', pattern));
      const strength = (2 * count) / (count + 1) + (countWords(path, pattern) > 0 ? PATH_BONUS : 0);
      if (strength > 0) {
        strengths.set(path, strength);
      }
    }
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
