import { groupBy } from '../../base/collections';
import type { Edge } from '../../code/graph/graph';
import { compareText } from '../../report/finding';
import type { AnalysisContext, Layouts } from '../analysis';
import { clusterByImports, type Sized } from './cluster';
import type { Piece } from './source';

/** A new batch is filled no further, so that its files can grow before it has to be cut. */
export const FILL = 0.85;

/** Something that goes into one task. Its key outlasts an edit. */
export interface Unit extends Sized {
  key: string;
}

export interface SplitTerms {
  maxTokens: number;
  /** Holds the earlier split under `name`, and is given the new one. */
  layouts: Layouts;
  name: string;
  /** Called only if there is something to decide. */
  imports(): Promise<readonly Edge[]>;
}

export function importsOf({ code }: AnalysisContext): SplitTerms['imports'] {
  return async () => (await code.importGraph()).edges;
}

/**
 * Splits along the import graph. Any split that is worked out afresh can shift everywhere after one edit, so
 * an earlier batch is kept while it is whole and fits. Only the others are split again, with what is new.
 */
export async function splitStably<T extends Unit>(units: readonly T[], terms: SplitTerms): Promise<T[][]> {
  const { maxTokens, layouts, name } = terms;
  const unplaced = new Map(units.map((unit) => [unit.key, unit]));
  const batches: T[][] = [];
  for (const keys of layouts.get(name) ?? []) {
    const batch = keys.flatMap((key) => unplaced.get(key) ?? []);
    if (batch.length === keys.length && (batch.length === 1 || tokensOf(batch) <= maxTokens)) {
      batches.push(batch);
      for (const key of keys) {
        unplaced.delete(key);
      }
    }
  }

  const rest = [...unplaced.values()];
  if (rest.length > 1 && tokensOf(rest) > maxTokens) {
    batches.push(...(await clusterByImports(rest, await terms.imports(), maxTokens * FILL)));
  } else if (rest.length > 0) {
    batches.push(rest);
  }
  const sorted = batches.map((batch) => batch.toSorted((a, b) => compareText(a.path, b.path)));
  layouts.set(
    name,
    sorted.map((batch) => batch.map(({ key }) => key)),
  );
  return sorted;
}

/** Each piece of a cut file has a task to itself, since an edit moves the lines of the pieces after it. */
export async function splitSource(pieces: readonly Piece[], terms: SplitTerms): Promise<Piece[][]> {
  const files = [...groupBy(pieces, ({ path }) => path).values()];
  const whole = files.filter((file) => file.length === 1).flat();
  const cut = files.filter((file) => file.length > 1).flat();
  const units = whole.map((piece) => ({ ...piece, key: piece.path }));
  return [...(await splitStably(units, terms)), ...cut.map((piece) => [piece])];
}

export function tokensOf(pieces: readonly Sized[]): number {
  return pieces.reduce((sum, piece) => sum + piece.tokens, 0);
}

/** Names a batch, such as "src/routes (12 files)". */
export function describeFiles(paths: readonly string[]): string {
  const [first = ''] = paths;
  if (paths.length === 1) {
    return first;
  }
  const folders = first.split('/').slice(0, -1);
  while (folders.length > 0 && !paths.every((path) => path.startsWith(`${folders.join('/')}/`))) {
    folders.pop();
  }
  return folders.length > 0
    ? `${folders.join('/')} (${paths.length} files)`
    : `${first} and ${paths.length - 1} more`;
}
