import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type GitOptions, type GitStreams, gitOutput, headCommit, runGit } from '../git';
import { maskedPath, pathOnDisk } from '../masked-names';

/** Not a link, and not a submodule. */
const FILE_MODE = /^100/;
const SUBMODULE_MODE = '160000';

/** All paths are relative to the root, and under it. */
export interface Listing {
  /** The base's files, with the ids of their contents. */
  base: Map<string, string>;
  /** For the contents that a submodule holds: its folder. */
  owners: Map<string, string>;
  submodules: string[];
  /** Submodules that point at another commit, and whose changes cannot be read here. */
  unopened: string[];
  /** Files that may differ from the base: git goes by their time stamps, and untracked ones are included. */
  touched: Set<string>;
  /** Those that may differ from it on the disk, whether they are staged or not. */
  onDisk: Set<string>;
  /** If the index is the other side: the ids of what it holds for the touched files. */
  staged: Map<string, string> | undefined;
  /** Those among `touched` that git would not commit any more, even if they are still on the disk. */
  removed: Set<string>;
}

export type GitIndex = Pick<GitStreams, 'indexFile'>;

/** A file's content as one commit left it. */
export interface Version {
  commit: string;
  path: string;
  blob: string;
  /** What it was before that commit. */
  earlierBlob: string | undefined;
}

/** With `index`, the other side is what that holds, and not what is on the disk. */
export async function listAgainst(
  root: string,
  base: string,
  options: GitOptions,
  index?: GitIndex,
): Promise<Listing> {
  const tree = await gitOutput(root, ['ls-tree', '-r', '-z', base], options);
  const entries = itemsOf(tree).map((entry) => {
    const tab = entry.indexOf('\t');
    const [mode = '', , id = ''] = entry.slice(0, tab).split(' ');
    return { mode, id, path: maskedPath(entry.slice(tab + 1)) };
  });
  const tracked = await differences(root, base, [], options);
  const untracked = await gitOutput(root, ['ls-files', '-z', '--others', '--exclude-standard'], options);
  const hasSubmodules = entries.some(({ mode }) => mode === SUBMODULE_MODE);
  // A checkout that was not updated still shows a submodule's old commit, and only the index has the new one.
  const staged = index || hasSubmodules ? await differences(root, base, ['--cached'], options, index) : [];
  const files = (index ? staged : tracked).filter(({ mode }) => mode !== SUBMODULE_MODE);
  const onDisk = new Set([
    ...tracked.filter(({ mode }) => mode !== SUBMODULE_MODE).map(({ path }) => path),
    ...itemsOf(untracked).map(maskedPath),
  ]);
  const submodules = new Map(
    entries.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path, id }) => [path, id]),
  );
  const listing: Listing = {
    base: new Map(entries.filter(({ mode }) => FILE_MODE.test(mode)).map(({ path, id }) => [path, id])),
    owners: new Map(),
    submodules: [...submodules.keys()],
    unopened: [],
    touched: index ? new Set(files.map(({ path }) => path)) : new Set(onDisk),
    onDisk,
    staged:
      index && new Map(files.filter(({ mode }) => FILE_MODE.test(mode)).map(({ path, id }) => [path, id])),
    removed: new Set(files.filter(({ status }) => status === 'D').map(({ path }) => path)),
  };
  for (const path of new Set(
    [...(index ? [] : tracked), ...staged]
      .filter(({ mode }) => mode === SUBMODULE_MODE)
      .map((moved) => moved.path),
  )) {
    await addSubmodule(listing, { root, path, earlier: submodules.get(path) }, options);
  }
  return listing;
}

async function differences(
  root: string,
  base: string,
  more: readonly string[],
  options: GitOptions,
  index?: GitIndex,
): Promise<{ mode: string; id: string; status: string; path: string }[]> {
  const flags = ['--raw', '-z', '--no-renames', '--relative', ...more];
  const output = await gitOutput(root, ['diff-index', ...flags, base, '--'], options, index);
  return [...output.matchAll(/:\d+ (\d+) \w+ (\w+) (\w+)\0([^\0]+)\0/g)].map(
    ([, mode = '', id = '', status = '', path = '']) => ({
      mode,
      id,
      status,
      path: maskedPath(path),
    }),
  );
}

/** Its changes count as the project's own. `earlier` is the commit that the base points at. */
async function addSubmodule(
  listing: Listing,
  { root, path, earlier }: { root: string; path: string; earlier: string | undefined },
  options: GitOptions,
): Promise<void> {
  const folder = pathOnDisk(root, path);
  const head = existsSync(join(folder, '.git')) ? await headCommit(folder, options) : null;
  const known =
    head &&
    (await runGit(folder, ['rev-parse', '--verify', '--quiet', `${earlier ?? head}^{commit}`], options));
  if (!head || head === earlier || !known || known.exitCode !== 0) {
    listing.unopened.push(`${path}/`);
    return;
  }
  const inner = await listAgainst(folder, earlier ?? head, options);
  const placed = (name: string): string => `${path}/${name}`;
  for (const [name, id] of inner.base) {
    if (earlier === undefined) {
      listing.touched.add(placed(name));
    } else {
      listing.base.set(placed(name), id);
      listing.owners.set(id, inner.owners.get(id) ?? folder);
    }
  }
  for (const list of ['touched', 'removed'] as const) {
    for (const name of inner[list]) {
      listing[list].add(placed(name));
    }
  }
  listing.unopened.push(...inner.unopened.map(placed));
}

/** What the latest `maxCommits` commits among `revisions` wrote, oldest first, and how many commits there are. */
export async function listVersions(
  root: string,
  revisions: string,
  maxCommits: number,
  options: GitOptions,
): Promise<{ versions: Version[]; commitCount: number }> {
  const range = ['--full-history', revisions, '--', '.'];
  const commitCount = Number(await gitOutput(root, ['rev-list', '--count', ...range], options));
  // Of a merge, `-c` lists the files that differ from all its parents.
  const flags = [
    '-c',
    '--raw',
    '-z',
    '--no-abbrev',
    '--find-renames',
    '--relative',
    '--no-color',
    '--no-follow',
  ];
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
    // It has a colon, a mode and a content for each parent. The last parent is the one that was merged in.
    const parents = item.lastIndexOf(':') + 1;
    const fields = item.slice(parents).split(' ');
    const [earlierMode = '', mode = ''] = fields.slice(parents - 1);
    const [earlier, blob = '', status = ''] = fields.slice(-3);
    // A rename or a copy names its source first.
    index += parents === 1 && /^[RC]/.test(status) ? 2 : 1;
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
