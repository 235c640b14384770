import { groupBy } from '../../base/collections';
import { stronglyConnected } from '../graph/graph';
import type { FileModel } from './file-model';

const known = new WeakMap<FileModel, Map<string, string>>();

/** For each function that may be recursive within its file, going by names alone: the first id of its cycle. */
export function cyclesOf(file: FileModel): Map<string, string> {
  const cycles = known.get(file) ?? findCycles(file);
  known.set(file, cycles);
  return cycles;
}

function findCycles({ functions }: FileModel): Map<string, string> {
  const all = [...functions.values()].filter(({ form }) => form === 'function');
  const named = groupBy(all, ({ definition }) => definition.name);
  // A name is a node too, so that many callers of many namesakes need few edges.
  const edges = all.flatMap(({ id, callees, definition }) => [
    ...[...callees].filter((name) => named.has(name)).map((name) => ({ from: id, to: name })),
    { from: definition.name === '' ? id.replace(/\/[^/]*$/, '') : definition.name, to: id },
  ]);
  return new Map(
    stronglyConnected(edges)
      .filter(({ length }) => length > 1)
      .flatMap((members) => {
        const ids = members.filter((member) => functions.has(member)).sort();
        return ids.map((id): [string, string] => [id, ids[0] ?? '']);
      }),
  );
}
