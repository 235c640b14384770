import { groupBy } from '../../base/collections';
import type { Edge } from '../../code/graph/graph';
import { paced, pacedEach, pacedFilter, pacedGroupBy } from '../../platform/paced';
import { compareText } from '../../report/finding';

/** How many of the latest batches may still take in a small cluster. More would mix distant folders. */
const OPEN_BATCHES = 3;

export interface Sized {
  path: string;
  tokens: number;
}

interface Cluster<T> {
  items: T[];
  tokens: number;
}

/**
 * Batches of at most `maxTokens`. What belongs to one file is joined first, then files that import each other,
 * and last what is near by path. An item that is too large stays alone.
 */
export async function clusterByImports<T extends Sized>(
  items: readonly T[],
  imports: readonly Edge[],
  maxTokens: number,
): Promise<T[][]> {
  const inPathOrder = await paced(() => items.toSorted((a, b) => compareText(a.path, b.path)));
  const clusters = new Map<T, Cluster<T>>(
    inPathOrder.map((item) => [item, { items: [item], tokens: item.tokens }]),
  );
  const join = (one: T | undefined, other: T | undefined): boolean => {
    const [host, guest] = [one && clusters.get(one), other && clusters.get(other)];
    if (!host || !guest || host === guest || host.tokens + guest.tokens > maxTokens) {
      return false;
    }
    host.tokens += guest.tokens;
    for (const item of guest.items) {
      host.items.push(item);
      clusters.set(item, host);
    }
    return true;
  };

  const byPath = groupBy(inPathOrder, ({ path }) => path);
  await pacedEach(byPath.values(), (inFile) => {
    for (const [index, item] of inFile.entries()) {
      join(inFile[index - 1], item);
    }
  });
  await pacedEach(await closestFirst(imports, byPath), ({ from, to }) => {
    join(byPath.get(from)?.[0], byPath.get(to)?.[0]);
  });
  const batches: T[] = [];
  for (const [first] of [...new Set(clusters.values())].map((cluster) => cluster.items)) {
    if (first && !batches.slice(-OPEN_BATCHES).some((open) => join(open, first))) {
      batches.push(first);
    }
  }
  return batches.map((first) => clusters.get(first)?.items ?? []);
}

/** An import says little if everything imports its target, or if its source imports everything. */
async function closestFirst(imports: readonly Edge[], among: ReadonlyMap<string, unknown>): Promise<Edge[]> {
  const outgoing = await pacedGroupBy(imports, ({ from }) => from);
  const incoming = await pacedGroupBy(imports, ({ to }) => to);
  const byLooseness = await pacedGroupBy(
    await pacedFilter(imports, ({ from, to }) => among.has(from) && among.has(to)),
    ({ from, to }) => (outgoing.get(from)?.length ?? 1) * (incoming.get(to)?.length ?? 1),
  );
  return [...byLooseness].sort(([a], [b]) => a - b).flatMap(([, edges]) => edges);
}
