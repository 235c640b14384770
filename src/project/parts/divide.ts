import { posix } from 'node:path';
import { groupBy, remember } from '../../base/collections';
import { LANGUAGES } from '../../languages/registry';
import type { Manifest } from '../../packages/manifests';
import { pacedEach } from '../../platform/paced';
import { foldersAbove } from '../../platform/paths';
import { ASSET_FOLDER } from '../../workspace/roles/places';
import { nearestIn } from '../packages';
import { folderOf, isAside, isProgramCode } from '../places';
import { type FileSize, totalLines } from '../sizes';

/** The code that one set of manifests builds, or code of one language that none does. */
export interface Share {
  /** Where its manifests are. */
  folder: string;
  manifests: Manifest[];
  files: FileSize[];
}

/** Code without a manifest is a part only from this share of all lines. */
const MIN_LOOSE_SHARE = 0.2;
/** With less, a manifest beside another's, or above others, only brings tools. */
const MIN_SECOND_SHARE = 0.03;
const CONFIGURATION = /\.(config|conf)\.\w+$|\.gradle\.kts$/;

/** Each file goes to the nearest manifest of its language's ecosystem. */
export async function divideCode(
  code: readonly FileSize[],
  manifests: readonly Manifest[],
  base: string,
): Promise<Share[]> {
  const programs = code.filter(
    ({ path }) => isProgramCode(path) && !CONFIGURATION.test(path) && !LANGUAGES.pathIs(path, 'tooling'),
  );
  const central = programs.filter(({ path }) => !isAside(path.slice(base.length)));
  const byPlace = groupBy(manifests, ({ ecosystem, file }) => `${ecosystem} ${homeOf(file)}`);
  // Scala is built by Gradle, and F# by MSBuild. No such language is built by npm.
  const guests = groupBy(
    manifests.filter(({ ecosystem }) => ecosystem !== 'npm'),
    ({ file }) => homeOf(file),
  );
  const shares = new Map<string, Share>();
  // A project that is nearly all in `scripts/` is its scripts.
  const counted = totalLines(central) * 20 >= totalLines(programs) ? central : programs;
  await pacedEach(counted, (file) => {
    const language = LANGUAGES.of(file.path);
    const name = language?.name ?? file.language;
    const folders = ['', ...foldersAbove(file.path)];
    const ecosystem = language?.ecosystem ?? nearestIn(guests, file.path)?.[0].ecosystem;
    const folder = folders.findLast((above) => byPlace.has(`${ecosystem} ${above}`));
    const isAsset = folder === undefined && folders.some((above) => ASSET_FOLDER.test(posix.basename(above)));
    const key = folder === undefined ? `${isAsset ? 'assets' : 'loose'} ${name}` : `${ecosystem} ${folder}`;
    const make = (): Share => ({ folder: folder ?? base, manifests: byPlace.get(key) ?? [], files: [] });
    remember(shares, key, make).files.push(file);
  });

  const served = [...shares].filter(([key]) => !key.startsWith('assets ')).map(([, share]) => share);
  const all = served.length > 0 ? served : [...shares.values()];
  const total = totalLines(all.flatMap(({ files }) => files));
  const kept = all.filter((share) => {
    const hasOthersWithin = all.some((other) => other !== share && other.folder.startsWith(share.folder));
    const least = share.manifests.length === 0 ? MIN_LOOSE_SHARE : hasOthersWithin ? MIN_SECOND_SHARE : 0;
    return totalLines(share.files) >= least * total;
  });
  return kept.length > 0 ? kept : all;
}

/** Lists of requirements are often kept in a folder of that name. */
function homeOf(manifest: string): string {
  return folderOf(manifest).replace(/(^|\/)requirements\/$/, '$1');
}

/** The innermost folder that holds most of the lines. */
export function mainFolderOf({ folder, files }: Share): string {
  const lines = new Map<string, number>();
  for (const file of files) {
    for (const above of foldersAbove(file.path)) {
      lines.set(above, (lines.get(above) ?? 0) + file.lines);
    }
  }
  const most = totalLines(files) * 0.8;
  const holding = [...lines].filter(([, count]) => count >= most).map(([above]) => above);
  return holding.sort((a, b) => b.length - a.length)[0] ?? folder;
}
