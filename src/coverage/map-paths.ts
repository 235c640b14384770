import { foldersAbove } from '../platform/paths';
import type { Entry } from './formats/entry';
import { type Match, matchesOf } from './path-matches';
import { plainPath, type SourceIndex } from './source-index';

const LEAVES_FOLDER = /^(?:\.\.)?\//;

interface Choice extends Match {
  /** How many of the report's paths the same swap explains. */
  support: number;
}

/**
 * The file of each entry that has exactly one best match. `report` is the report's path from the root, and is
 * undefined if it lies elsewhere.
 */
export function mapPaths(
  entries: readonly Entry[],
  report: string | undefined,
  index: SourceIndex,
): Map<Entry, string> {
  const anchors = ['', ...foldersAbove(report ?? '')];
  const matches = new Map(entries.map((entry) => [entry, entryMatches(entry, anchors, index)]));
  const weigh = weigher([...matches.values()]);
  const chosen = new Map<Entry, Choice>();
  for (const [entry, candidates] of matches) {
    const choice = choose(candidates.map(weigh), entry, anchors);
    if (choice) {
      chosen.set(entry, choice);
    }
  }
  return withoutStrays(chosen);
}

function entryMatches(entry: Entry, anchors: readonly string[], index: SourceIndex): Match[] {
  const path = plainPath(entry.path);
  const match = (spelling: string): Match[] => matchesOf(spelling, anchors, index);
  const inModules = entry.blocks ? index.inGoModules(path) : [];
  if (inModules.length > 0) {
    return inModules.flatMap(match);
  }
  const bases = path.startsWith('/') ? [] : (entry.bases ?? []);
  const inBases = bases.flatMap((base) => match(plainPath(`${base}/${path}`)));
  const found = inBases.length > 0 ? inBases : match(path);
  if (found.length > 0 || !/^[^/].*\.kt$/.test(path)) {
    return found;
  }
  // JaCoCo gives a file's package, and Kotlin's folders may leave all of that out.
  const from = path.slice(0, path.lastIndexOf('/') + 1);
  return match(path.slice(from.length)).map((each) => ({ ...each, path, from }));
}

function weigher(matchesByEntry: readonly Match[][]): (match: Match) => Choice {
  const swapOf = ({ from, to }: Match): string => `${from}\n${to}`;
  const votes = new Map<string, number>();
  for (const swap of matchesByEntry.flatMap((matches) => [...new Set(matches.map(swapOf))])) {
    votes.set(swap, (votes.get(swap) ?? 0) + 1);
  }
  const matched = matchesByEntry.filter((matches) => matches.length > 0).length;
  return (match) => {
    const support = votes.get(swapOf(match)) ?? 0;
    // A report may span several source folders, and the largest has no better claim to a shared name.
    const isOneOfSeveral = match.kind === 'loose' && match.from === '' && support < matched;
    return { ...match, support: match.kind === 'exact' ? Infinity : isOneOfSeveral ? 1 : support };
  };
}

function choose(choices: readonly Choice[], entry: Entry, anchors: readonly string[]): Choice | undefined {
  const merits: ((choice: Choice) => number)[] = [
    ({ file }) => Number(entry.module !== undefined && file.split('/').includes(entry.module)),
    ({ support }) => support,
    ({ from }) => -from.length,
    ({ kind }) => Number(kind !== 'loose'),
    ({ file }) => anchors.findLastIndex((anchor) => file.startsWith(anchor)),
    ({ file, path, to }) => Number(path.endsWith(file.slice(to.length))),
  ];
  const best = merits.reduce((rivals, merit) => {
    const most = rivals.reduce((highest, rival) => Math.max(highest, merit(rival)), -Infinity);
    return rivals.filter((rival) => merit(rival) === most);
  }, choices);
  return best.every(({ file }) => file === best[0]?.file) ? best[0] : undefined;
}

/** Drops a match that the rest of the report speaks against, such as a deleted file's namesake. */
function withoutStrays(chosen: ReadonlyMap<Entry, Choice>): Map<Entry, string> {
  const strongestClaim = new Map<string, number>();
  let usual: Choice | undefined;
  for (const choice of chosen.values()) {
    strongestClaim.set(choice.file, Math.max(strongestClaim.get(choice.file) ?? 0, choice.support));
    usual = usual && usual.support >= choice.support ? usual : choice;
  }
  const isStray = ({ path, file, support }: Choice): boolean => {
    const belongsToUsual =
      usual && path.startsWith(usual.from) && (usual.from !== '' || !LEAVES_FOLDER.test(path));
    const rival = Math.max(strongestClaim.get(file) ?? 0, belongsToUsual ? (usual?.support ?? 0) : 0);
    return support < rival;
  };
  return new Map(
    [...chosen].filter(([, choice]) => !isStray(choice)).map(([entry, { file }]) => [entry, file]),
  );
}
