import { posix } from 'node:path';
import { assumeMasked, type MaskedText } from '../../report/masked';
import { estimateTokens } from '../../runtimes/tokens';

/** Every file if that fits; otherwise folders with file counts, as deep as fits. */
export function fileList(paths: readonly string[], maxTokens: number): MaskedText {
  const whole = `Files:\n${paths.join('\n')}`;
  if (estimateTokens(whole) <= maxTokens) {
    return assumeMasked(whole);
  }
  for (let depth = 6; depth >= 1; depth--) {
    const folded = `Folders:\n${foldersAt(paths, depth).join('\n')}`;
    if (estimateTokens(folded) <= maxTokens) {
      return assumeMasked(folded);
    }
  }
  return assumeMasked(`${paths.length} files, too many to list here.`);
}

function foldersAt(paths: readonly string[], depth: number): string[] {
  const counts = new Map<string, number>();
  for (const path of paths) {
    const folder = posix.dirname(path).split('/').slice(0, depth).join('/');
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return [...counts].map(([folder, count]) => `${folder}/ (${count} files)`);
}
