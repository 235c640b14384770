import { type GitOptions, gitOutput } from '../git';
import { maskedPath } from '../masked-names';

/** Not a link, and not a submodule. */
const FILE_MODE = /^100/;
const SUBMODULE_MODE = '160000';

/** All paths are relative to the root, and under it. */
export interface Listing {
  /** The base's files, with the ids of their contents. */
  base: Map<string, string>;
  submodules: string[];
  /** Files that may differ from the base: git goes by their time stamps, and untracked ones are included. */
  touched: Set<string>;
  /** Those among them that git would not commit any more, even if they are still on the disk. */
  removed: Set<string>;
}

/** A file's content as one commit left it. */
export interface Version {
  commit: string;
  path: string;
  blob: string;
  /** What it was before that commit. */
  earlierBlob: string | undefined;
}

export async function listAgainst(root: string, base: string, options: GitOptions): Promise<Listing> {
  const tree = await gitOutput(root, ['ls-tree', '-r', '-z', base], options);
  const entries = itemsOf(tree).map((entry) => {
    const tab = entry.indexOf('\t');
    const [mode = '', , id = ''] = entry.slice(0, tab).split(' ');
    return { mode, id, path: maskedPath(entry.slice(tab + 1)) };
  });
  const flags = ['--name-only', '-z', '--no-renames', '--relative'];
  const tracked = await gitOutput(root, ['diff-index', ...flags, base, '--'], options);
  const removed = await gitOutput(root, ['diff-index', ...flags, '--diff-filter=D', base, '--'], options);
  const untracked = await gitOutput(root, ['ls-files', '-z', '--others', '--exclude-standard'], options);
  return {
    base: new Map(entries.filter(({ mode }) => FILE_MODE.test(mode)).map(({ path, id }) => [path, id])),
    submodules: entries.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path }) => path),
    touched: new Set([...itemsOf(tracked), ...itemsOf(untracked)].map(maskedPath)),
    removed: new Set(itemsOf(removed).map(maskedPath)),
  };
}

/** What the latest `maxCommits` commits since `base` wrote, oldest first, and how many commits there are. */
export async function listVersions(
  root: string,
  base: string,
  maxCommits: number,
  options: GitOptions,
): Promise<{ versions: Version[]; commitCount: number }> {
  const range = ['--no-merges', '--full-history', `${base}..HEAD`, '--', '.'];
  const commitCount = Number(await gitOutput(root, ['rev-list', '--count', ...range], options));
  const flags = ['--raw', '-z', '--no-abbrev', '--find-renames', '--relative', '--no-color', '--no-follow'];
  const order = ['--topo-order', '--reverse', `--max-count=${maxCommits}`, '--format=%H'];
  const items = itemsOf(await gitOutput(root, ['log', ...flags, ...order, ...range], options));

  const versions: Version[] = [];
  let commit = '';
  for (let index = 0; index < items.length; index++) {
    const item = items[index]?.trim() ?? '';
    if (!item.startsWith(':')) {
      commit = item;
      continue;
    }
    const [earlierMode = '', mode = '', earlier, blob = '', status = ''] = item.slice(1).split(' ');
    // A rename or a copy names its source first.
    index += /^[RC]/.test(status) ? 2 : 1;
    if (FILE_MODE.test(mode)) {
      const earlierBlob = FILE_MODE.test(earlierMode) ? earlier : undefined;
      versions.push({ commit, path: maskedPath(items[index] ?? ''), blob, earlierBlob });
    }
  }
  return { versions, commitCount };
}

function itemsOf(output: string): string[] {
  return output.split('\0').filter((item) => item !== '');
}
