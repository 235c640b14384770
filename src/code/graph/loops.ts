import { groupBy } from '../../base/collections';
import { paced } from '../../platform/paced';
import type { ImportEdge } from '../../report/details/architecture';
import { shortestPath, stronglyConnected } from './graph';

/** From the most harmful to the least: what a loop needs in order to close. */
const STRENGTHS = ['load-time', 'deferred', 'type-only'] as const;
export type LoopStrength = (typeof STRENGTHS)[number];

const FIRST_TRIES = 16;

export interface Loop<E> {
  strength: LoopStrength;
  steps: E[];
  /** All files that reach each other, sorted. */
  tangle: string[];
}

function strengthOf(edge: ImportEdge): LoopStrength {
  if (edge.typeOnly) {
    return 'type-only';
  }
  return edge.kind === 'dynamic' ? 'deferred' : 'load-time';
}

/**
 * The shortest loop of each tangle that passes through a wanted file. Weaker imports are added in turn,
 * and give a further loop only where they tie together files that were not tangled before.
 */
export async function findLoops<E extends ImportEdge>(
  edges: readonly E[],
  isWanted: (file: string) => boolean,
): Promise<Loop<E>[]> {
  // Classes of one Java package refer to each other freely, and no import line could be shown.
  const written = edges.filter((edge) => edge.kind !== 'same-package');
  // Few imports are in any loop at all, and only those need to be searched for each strength.
  const widest = await paced(() => tangleOfEachFile(written));
  const imports = written.filter((edge) => areTangled(edge, widest));
  const loops: Loop<E>[] = [];
  let earlierTangles = new Map<string, string>();
  for (const [rank, strength] of STRENGTHS.entries()) {
    const counted = imports.filter((edge) => STRENGTHS.indexOf(strengthOf(edge)) <= rank);
    const tangles = await paced(() => tangleOfEachFile(counted));
    const inside = counted.filter((edge) => areTangled(edge, tangles));
    for (const tangled of groupBy(inside, (edge) => tangles.get(edge.from) ?? '').values()) {
      const starts = tangled.filter((edge) => !areTangled(edge, earlierTangles) && isWanted(edge.from));
      const steps = await shortestLoop(tangled, starts);
      if (steps) {
        loops.push({ strength, steps, tangle: [...new Set(tangled.map((edge) => edge.from))].sort() });
      }
    }
    earlierTangles = tangles;
  }
  return loops;
}

/** A tangle is named by one of its files. */
function tangleOfEachFile(edges: readonly ImportEdge[]): Map<string, string> {
  const tangles = stronglyConnected(edges).filter((files) => files.length > 1);
  return new Map(tangles.flatMap((files) => files.map((file) => [file, files[0] ?? file])));
}

function areTangled({ from, to }: ImportEdge, tangles: ReadonlyMap<string, string>): boolean {
  return tangles.has(from) && tangles.get(from) === tangles.get(to);
}

/** Of the shortest loops that begin with one of `starts`, the first. */
async function shortestLoop<E extends ImportEdge>(
  tangled: readonly E[],
  starts: readonly E[],
): Promise<E[] | undefined> {
  const length = await shortestLength(tangled, starts);
  const outgoing = groupBy(tangled, (edge) => edge.from);
  for (const start of starts) {
    const back = await paced(() => shortestPath(outgoing, { from: start.to, to: start.from }, length - 1));
    if (back) {
      return [start, ...back];
    }
  }
  return undefined;
}

/**
 * A search from every start would cost the square of a long loop's length. But a start that was tried can be
 * taken out, and taking out neighbours soon cuts the tangle apart.
 */
async function shortestLength(
  tangled: readonly ImportEdge[],
  starts: readonly ImportEdge[],
): Promise<number> {
  let left = tangled;
  let waiting = await paced(() => neighboursFirst(tangled, starts));
  let best = Number.POSITIVE_INFINITY;
  for (let count = FIRST_TRIES; waiting.length > 0; count *= 4) {
    const outgoing = groupBy(left, (edge) => edge.from);
    const tried = new Set(waiting.splice(0, count));
    for (const { from, to } of tried) {
      const back = await paced(() => shortestPath(outgoing, { from: to, to: from }, best - 2));
      best = back ? back.length + 1 : best;
      if (best === 2) {
        return best;
      }
    }
    const untried = left.filter((edge) => !tried.has(edge));
    const tangles = await paced(() => tangleOfEachFile(untried));
    left = untried.filter((edge) => areTangled(edge, tangles));
    waiting = waiting.filter((edge) => areTangled(edge, tangles));
  }
  return best;
}

/** In the order in which a breadth-first search from the first of them meets them. */
function neighboursFirst(tangled: readonly ImportEdge[], starts: readonly ImportEdge[]): ImportEdge[] {
  const outgoing = groupBy(tangled, (edge) => edge.from);
  const reached = new Set(starts.slice(0, 1).map((edge) => edge.from));
  for (const file of reached) {
    for (const { to } of outgoing.get(file) ?? []) {
      reached.add(to);
    }
  }
  const startsAt = groupBy(starts, (edge) => edge.from);
  return [...reached].flatMap((file) => startsAt.get(file) ?? []);
}
