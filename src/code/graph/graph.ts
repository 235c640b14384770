import { groupBy } from '../../base/collections';

export interface Edge {
  from: string;
  to: string;
}

interface Visit {
  node: string;
  order: number;
  /** The earliest node on the stack that this one reaches. */
  low: number;
  edges: readonly Edge[];
  nextEdge: number;
  onStack: boolean;
}

/**
 * The sets of nodes that all reach each other, lone nodes included. A set comes after every set that it
 * leads to. This is Tarjan's algorithm without recursion, since an import chain can be very long.
 */
export function stronglyConnected(edges: readonly Edge[]): string[][] {
  const outgoing = groupBy(edges, (edge) => edge.from);
  const visits = new Map<string, Visit>();
  const stack: Visit[] = [];
  const path: Visit[] = [];
  const sets: string[][] = [];

  function enter(node: string): void {
    const order = visits.size;
    const visit = { node, order, low: order, edges: outgoing.get(node) ?? [], nextEdge: 0, onStack: true };
    visits.set(node, visit);
    stack.push(visit);
    path.push(visit);
  }

  function leave(visit: Visit): void {
    path.pop();
    const parent = path.at(-1);
    if (parent) {
      parent.low = Math.min(parent.low, visit.low);
    }
    if (visit.low === visit.order) {
      const members = stack.splice(stack.lastIndexOf(visit));
      for (const member of members) {
        member.onStack = false;
      }
      sets.push(members.map((member) => member.node));
    }
  }

  for (const start of outgoing.keys()) {
    if (!visits.has(start)) {
      enter(start);
    }
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const edge = visit.edges[visit.nextEdge++];
      const target = edge && visits.get(edge.to);
      if (!edge) {
        leave(visit);
      } else if (!target) {
        enter(edge.to);
      } else if (target.onStack) {
        visit.low = Math.min(visit.low, target.order);
      }
    }
  }
  return sets;
}

/** The fewest edges from `from` to `to`, if there is a way of at most `maxLength`. */
export function shortestPath<E extends Edge>(
  outgoing: ReadonlyMap<string, readonly E[]>,
  { from, to }: Edge,
  maxLength: number,
): E[] | undefined {
  const reachedBy = new Map<string, E>();
  let frontier = [from];
  for (let length = 0; length < maxLength && frontier.length > 0 && !reachedBy.has(to); length++) {
    const next: string[] = [];
    for (const node of frontier) {
      for (const edge of outgoing.get(node) ?? []) {
        // The last step is the widest, and of use only if it arrives.
        const isUseful = length < maxLength - 1 || edge.to === to;
        if (isUseful && edge.to !== from && !reachedBy.has(edge.to)) {
          reachedBy.set(edge.to, edge);
          next.push(edge.to);
        }
      }
    }
    frontier = next;
  }
  const path: E[] = [];
  for (let edge = reachedBy.get(to); edge; edge = reachedBy.get(edge.from)) {
    path.push(edge);
  }
  return path.length > 0 ? path.reverse() : undefined;
}
