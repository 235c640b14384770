import type { Piece } from './source';

/**
 * Groups pieces, given in path order, into batches of at most `maxTokens`. A folder that fits stays
 * together, and one that does not is split by itself, so an edit rarely moves a boundary elsewhere.
 */
export function splitByFolder(pieces: readonly Piece[], maxTokens: number, depth = 0): Piece[][] {
  const batches: Piece[][] = [];
  let open: Piece[] = [];
  for (const group of siblingsAt(pieces, depth)) {
    const tokens = tokensOf(group);
    if (tokens > maxTokens && group.length > 1) {
      batches.push(...splitByFolder(group, maxTokens, depth + 1));
    } else if (open.length > 0 && tokensOf(open) + tokens <= maxTokens) {
      open.push(...group);
    } else {
      open = [...group];
      batches.push(open);
    }
  }
  return batches;
}

export function tokensOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, piece) => sum + piece.tokens, 0);
}

/** The pieces of each subfolder together, and each other piece alone. */
function siblingsAt(pieces: readonly Piece[], depth: number): Piece[][] {
  const groups = new Map<string | Piece, Piece[]>();
  for (const piece of pieces) {
    const folders = piece.path.split('/').slice(0, -1);
    const key = folders[depth] ?? piece;
    const group = groups.get(key) ?? [];
    group.push(piece);
    groups.set(key, group);
  }
  return [...groups.values()];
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
