import { posix } from 'node:path';
import type { OverviewDetails } from '../../report/details/overview';
import { plural } from '../../report/wording';

type Step = OverviewDetails['readingOrder'][number];

const INTRODUCTIONS: [name: RegExp, reason: string][] = [
  [/^readme(\.\w+)?$/i, 'Introduces the project'],
  [/^(docs?\/)?(architecture|design)\.\w+$/i, 'Describes the design'],
];
const MIN_ROUTES = 3;
const MIN_CENTRAL_LINES = 15;

/** From the outside in: what it is, where it starts, what it serves, what it rests on, where the work happens. */
export function readingOrder(
  details: OverviewDetails,
  paths: readonly string[],
  base: string,
  manifests: readonly string[],
): Step[] {
  const introductions = INTRODUCTIONS.flatMap(([name, reason]) =>
    paths
      .filter((path) => name.test(path.slice(base.length)))
      .slice(0, 1)
      .map((file) => ({ file, reason })),
  );
  const manifest = manifests.find((file) => file === base + posix.basename(file));
  const lines = new Map(details.sizes.map((size) => [size.file, size.lines]));
  const central = details.centralFiles.filter(({ file }) => (lines.get(file) ?? 0) >= MIN_CENTRAL_LINES);
  const steps: Step[] = [
    ...introductions,
    ...(manifest ? [{ file: manifest, reason: 'Lists the dependencies, and says how it is built' }] : []),
    ...details.entryPoints
      .slice(0, 3)
      .flatMap(({ files, description }) => files.map((file) => ({ file, reason: description }))),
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
