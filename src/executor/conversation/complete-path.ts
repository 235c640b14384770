import { foldersAbove } from '../../platform/paths';
import { compareText } from '../../report/finding';

const MAX_COMPLETIONS = 20;
const HIDDEN = /(^|\/)\./;

/** Files and their folders for what was typed after an `@`, best first. `open` files win a tie. */
export function rankPaths(files: readonly string[], typed: string, open: readonly string[]): string[] {
  const wanted = fold(typed.replaceAll('\\ ', ' ').replaceAll('\\', '/')).replace(/^@?["']?(\.\/)?/, '');
  const ranked = [...files, ...new Set(files.flatMap(foldersAbove))].flatMap((path) => {
    const isOpen = open.includes(path);
    const rank = wanted === '' && isOpen ? 0 : rankOf(fold(path), wanted);
    return rank === undefined ? [] : [{ path, rank, isOpen, depth: path.slice(0, -1).split('/').length }];
  });
  ranked.sort(
    (a, b) =>
      a.rank - b.rank ||
      Number(b.isOpen) - Number(a.isOpen) ||
      a.depth - b.depth ||
      Number(HIDDEN.test(a.path)) - Number(HIDDEN.test(b.path)) ||
      (wanted === '' || wanted.endsWith('/') ? 0 : a.path.length - b.path.length) ||
      compareText(a.path, b.path),
  );
  return ranked.slice(0, MAX_COMPLETIONS).map(({ path }) => path);
}

/** Lower is better. Undefined if it does not match. */
function rankOf(path: string, wanted: string): number | undefined {
  const bare = path.replace(/\/$/, '');
  const name = bare.slice(bare.lastIndexOf('/') + 1);
  const continues = (start: number): boolean => start >= 0 && !bare.includes('/', start + wanted.length);
  const rank = [
    path === wanted || bare === wanted,
    wanted !== '' && (name === wanted || name.startsWith(`${wanted}.`)),
    path.startsWith(wanted) && continues(0),
    wanted !== '' && continues(`/${path}`.lastIndexOf(`/${wanted}`)),
    name.includes(wanted),
    path.includes(wanted),
    hasInOrder(name, wanted),
    hasInOrder(path, wanted),
  ].indexOf(true);
  return rank === -1 ? undefined : rank;
}

function hasInOrder(text: string, characters: string): boolean {
  let from = 0;
  for (const character of characters) {
    from = text.indexOf(character, from) + 1;
    if (from === 0) {
      return false;
    }
  }
  return true;
}

function fold(text: string): string {
  return text.normalize('NFC').toLowerCase();
}
