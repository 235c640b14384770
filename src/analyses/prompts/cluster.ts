import { groupBy } from '../../base/collections';
import type { Edge } from '../../code/graph/graph';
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
export function clusterByImports<T extends Sized>(
  items: readonly T[],
  imports: readonly Edge[],
  maxTokens: number,
): T[][] {
  const inPathOrder = items.toSorted((a, b) => compareText(a.path, b.path));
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
  for (const inFile of byPath.values()) {
    for (const [index, item] of inFile.entries()) {
      join(inFile[index - 1], item);
    }
  }
  for (const { from, to } of closestFirst(imports)) {
    join(byPath.get(from)?.[0], byPath.get(to)?.[0]);
  }
  const batches: T[] = [];
  for (const [first] of [...new Set(clusters.values())].map((cluster) => cluster.items)) {
    if (first && !batches.slice(-OPEN_BATCHES).some((open) => join(open, first))) {
      batches.push(first);
    }
  }
  return batches.map((first) => clusters.get(first)?.items ?? []);
}

/** An import says little if everything imports its target, or if its source imports everything. */
function closestFirst(imports: readonly Edge[]): Edge[] {
  const outgoing = groupBy(imports, ({ from }) => from);
  const incoming = groupBy(imports, ({ to }) => to);
  const looseness = ({ from, to }: Edge): number =>
    (outgoing.get(from)?.length ?? 1) * (incoming.get(to)?.length ?? 1);
  return imports.toSorted((a, b) => looseness(a) - looseness(b));
}
