import { pacedEach } from '../../platform/paced';
import { hashText } from '../text';

/** As in git. */
const MIN_SIMILARITY = 0.5;
/** A line in more files than this says nothing about where a file came from. */
const MAX_FILES_A_LINE = 50;

type Texts = ReadonlyMap<string, string>;

/** The old path of each added file that continues a deleted one. Git cannot tell for untracked files. */
export async function findRenames(deleted: Texts, added: Texts): Promise<Map<string, string>> {
  const holders = new Map<string, string[]>();
  const sizes = new Map<string, number>();
  await pacedEach(added.size > 0 ? deleted : [], ([path, text]) => {
    const lines = distinctLines(text);
    sizes.set(path, lines.join('').length);
    for (const key of [...lines, hashText(text)]) {
      const paths = holders.get(key) ?? [];
      paths.push(path);
      holders.set(key, paths);
    }
  });

  const pairs: { from: string; to: string; score: number }[] = [];
  await pacedEach(deleted.size > 0 ? added : [], ([to, text]) => {
    const lines = distinctLines(text);
    const size = lines.join('').length;
    const shared = new Map<string, number>();
    for (const line of lines) {
      const paths = holders.get(line) ?? [];
      for (const from of paths.length <= MAX_FILES_A_LINE ? paths : []) {
        shared.set(from, (shared.get(from) ?? 0) + line.length);
      }
    }
    for (const from of holders.get(hashText(text))?.slice(0, MAX_FILES_A_LINE) ?? []) {
      shared.set(from, size);
    }
    for (const [from, length] of shared) {
      const score = length / Math.max(size, sizes.get(from) ?? 0);
      if (score >= MIN_SIMILARITY) {
        pairs.push({ from, to, score });
      }
    }
  });

  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const { from, to } of pairs.sort((a, b) => b.score - a.score)) {
    if (!renames.has(to) && !taken.has(from)) {
      renames.set(to, from);
      taken.add(from);
    }
  }
  return renames;
}

function distinctLines(text: string): string[] {
  return [...new Set(text.split(/[\r\n]+/).map((line) => line.trim()))];
}
