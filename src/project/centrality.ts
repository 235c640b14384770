import { paced } from '../platform/paced';
import type { ImportEdge } from '../report/details/architecture';
import { compareText } from '../report/finding';

export interface RankedFile {
  file: string;
  /** Direct ones. */
  importers: number;
}

interface Node extends RankedFile {
  imports: Node[];
  rank: number;
  received: number;
}

/** Lower than the web's 0.85, at which rank drains into whatever small helper a central file imports. */
const DAMPING = 0.5;
const ROUNDS = 12;

/** PageRank among `files`, most central first. Edges from or to other files do not count. */
export async function rankByImports(
  files: readonly string[],
  edges: readonly ImportEdge[],
): Promise<RankedFile[]> {
  const nodes = new Map<string, Node>(
    files.map((file) => [file, { file, importers: 0, imports: [], rank: 1, received: 0 }]),
  );
  for (const edge of edges) {
    await paced(() => link(nodes.get(edge.from), nodes.get(edge.to)));
  }
  const all = [...nodes.values()];
  for (let round = 0; round < ROUNDS; round++) {
    await paced(() => passRankOn(all));
  }
  // A file's only import inherits its rank; the number of importers tells the two apart.
  const score = ({ rank, importers }: Node): number => rank * Math.log(2 + importers);
  await paced(() => all.sort((a, b) => score(b) - score(a) || compareText(a.file, b.file)));
  return all.map(({ file, importers }) => ({ file, importers }));
}

function link(from: Node | undefined, to: Node | undefined): void {
  if (from && to && from !== to) {
    from.imports.push(to);
    to.importers += 1;
  }
}

function passRankOn(nodes: readonly Node[]): void {
  for (const { imports, rank } of nodes) {
    for (const imported of imports) {
      imported.received += rank / imports.length;
    }
  }
  for (const node of nodes) {
    node.rank = 1 - DAMPING + DAMPING * node.received;
    node.received = 0;
  }
}
