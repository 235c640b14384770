import { plural } from '../../base/format';
import type { Indexed } from '../../code/index/index-types';
import type { EntryPoint } from '../../project/entry-points';
import type { ProjectFiles } from '../../project/project-files';
import type { OverviewDetails } from '../../report/details/overview';

type Step = OverviewDetails['readingOrder'][number];

const INTRODUCTIONS: [name: RegExp, reason: string][] = [
  [/^readme(\.\w+)?$/i, 'Introduces the project'],
  [/^(docs?\/)?(architecture|design)\.\w+$/i, 'Describes the design'],
];
const MIN_ROUTES = 3;
const MIN_IMPORTERS = 2;

/** From the outside in: what it is, where it starts, what it serves, what it rests on, where the work happens. */
export function readingOrder(
  details: OverviewDetails,
  { base, sizes, manifests }: ProjectFiles,
  entryPoints: readonly EntryPoint[],
  indexed: Indexed<'symbols'>,
): Step[] {
  const introductions = INTRODUCTIONS.flatMap(([name, reason]) => {
    const found = sizes.find(({ path }) => name.test(path.slice(base.length)));
    return found ? [{ file: found.path, reason }] : [];
  });
  const manifest = manifests.find(({ folder }) => folder === base);
  // A file of constants or re-exports can be central, but teaches little.
  const central = details.centralFiles.filter(
    ({ file, importers }) =>
      importers >= MIN_IMPORTERS && indexed.files.get(file)?.symbols.some(({ kind }) => kind !== 'variable'),
  );
  const steps: Step[] = [
    ...introductions,
    ...(manifest ? [{ file: manifest.file, reason: 'Says what it depends on' }] : []),
    ...entryPoints.filter(({ isInnerLibrary }) => !isInnerLibrary).slice(0, 3),
    ...mainRouteFile(details.routes),
    ...central
      .slice(0, 5)
      .map(({ file, importers }) => ({ file, reason: `Central: imported by ${plural(importers, 'file')}` })),
    ...details.hotspots.slice(0, 2).map(({ file, commits }) => ({
      file,
      reason: `Complex, and changed in ${commits} of the last ${plural(details.commitsRead, 'commit')}`,
    })),
  ];

  const reasons = new Map<string, string[]>();
  for (const { file, reason } of steps) {
    reasons.set(file, [...(reasons.get(file) ?? []), reason]);
  }
  return [...reasons].map(([file, all]) => ({ file, reason: all.join('. ') }));
}

function mainRouteFile(routes: OverviewDetails['routes']): Step[] {
  const counts = new Map<string, number>();
  for (const { file } of routes) {
    counts.set(file, (counts.get(file) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count >= MIN_ROUTES)
    .sort(([, a], [, b]) => b - a)
    .slice(0, 1)
    .map(([file, count]) => ({ file, reason: `Declares ${plural(count, 'HTTP route')}` }));
}
