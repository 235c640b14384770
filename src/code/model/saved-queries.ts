// Queries' results as rows of plain data, and back.
import * as z from 'zod';
import { type Kind, type Node, nodeOf, type Version } from './query-graph';

/** Of a longer value only the hash is saved, which is enough until a query that uses it has to be computed again. */
const MAX_SAVED_LENGTH = 20_000;

export const savedQueriesSchema = z.object({
  keys: z.array(z.string()),
  /** A key's position, the hash, the value as JSON or else empty, and the positions of the rows that it read. */
  rows: z.array(z.tuple([z.int(), z.string(), z.string(), z.array(z.int())])),
  /** In a whole copy: how many keys the last sweep left. */
  swept: z.int().optional(),
});
export type SavedQueries = z.infer<typeof savedQueriesSchema>;

/** The rows of those that have no number yet. `numbers` gains theirs. */
export function rowsOf(given: readonly Version[], numbers: Map<Version, number>): SavedQueries {
  const first = numbers.size;
  const versions: Version[] = [];
  const numberOf = (version: Version): number =>
    numbers.get(version) ?? numbers.set(version, first + versions.push(version) - 1).size - 1;
  for (const version of given) {
    numberOf(version);
  }
  const keys = new Map<Node, number>();
  const rows: SavedQueries['rows'] = [];
  // The list grows by versions that were read, and have since been replaced.
  for (const { node, hash, held, json, reads } of versions) {
    const { kind, isRoot } = node;
    const key = keys.get(node) ?? keys.set(node, keys.size).size - 1;
    const value = (kind.definition.schema && (json ?? (held && JSON.stringify(held.value)))) ?? '';
    const isKept = isRoot || kind.isPart || value.length <= MAX_SAVED_LENGTH;
    rows.push([key, hash, isKept ? value : '', reads.map(numberOf)]);
  }
  return { keys: [...keys.keys()].map(({ kind, argument }) => `${kind.name} ${argument}`), rows };
}

/** Gives the `earlier` versions and those of the rows, by number. In their nodes, the latter come first. */
export function restoreRows(
  { keys, rows }: SavedQueries,
  kinds: ReadonlyMap<string, Kind>,
  earlier: readonly Version[] = [],
): Version[] {
  const nodes = keys.map((key) => {
    const cut = key.indexOf(' ');
    const kind = kinds.get(key.slice(0, cut));
    return kind && nodeOf(kind, key.slice(cut + 1));
  });
  const own = rows.map(([key, hash, json]): Version => {
    const node = nodes[key];
    if (!node) {
      throw new Error(`There is no query for "${keys[key]?.slice(0, 40)}".`);
    }
    return { node, hash, reads: [], held: undefined, json: json || undefined, run: -1, linkedAt: 0 };
  });
  const all = [...earlier, ...own];
  for (const [position, version] of [...own.entries()].reverse()) {
    version.node.versions.unshift(version);
    version.reads = (rows[position]?.[3] ?? []).map((read) => all[read]).filter((read) => read !== undefined);
  }
  return all;
}
