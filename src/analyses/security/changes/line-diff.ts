import { diffArrays } from 'diff';

/** The work grows with its square. Past it, all between the first and last change counts as replaced. */
const MAX_CHANGED_LINES = 1000;

/** Lines that were replaced. With a count of 0, the line is the one that follows the gap. */
export interface Hunk {
  oldLine: number;
  oldCount: number;
  newLine: number;
  newCount: number;
}

export function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

/** Line endings make no difference. */
export function hunksBetween(before: string, after: string): Hunk[] {
  const old = linesOf(before);
  const now = linesOf(after);
  const parts = diffArrays(old, now, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) {
    return [oneHunk(old, now)];
  }
  const hunks: Hunk[] = [];
  let oldLine = 1;
  let newLine = 1;
  let open: Hunk | undefined;
  for (const { added, removed, count } of parts) {
    if (added || removed) {
      if (!open) {
        open = { oldLine, oldCount: 0, newLine, newCount: 0 };
        hunks.push(open);
      }
      open[added ? 'newCount' : 'oldCount'] += count;
    } else {
      open = undefined;
    }
    oldLine += added ? 0 : count;
    newLine += removed ? 0 : count;
  }
  return hunks;
}

/** Where an old line is now. One that was replaced is put at the start of its replacement. */
export function followLine(hunks: readonly Hunk[], line: number): { line: number; isKept: boolean } {
  const hunk = hunks.findLast(({ oldLine }) => oldLine <= line);
  if (!hunk) {
    return { line, isKept: true };
  }
  const linesPast = line - (hunk.oldLine + hunk.oldCount);
  return linesPast < 0
    ? { line: hunk.newLine, isKept: false }
    : { line: hunk.newLine + hunk.newCount + linesPast, isKept: true };
}

function oneHunk(old: readonly string[], now: readonly string[]): Hunk {
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) {
    head += 1;
  }
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) {
    tail += 1;
  }
  return {
    oldLine: head + 1,
    oldCount: old.length - head - tail,
    newLine: head + 1,
    newCount: now.length - head - tail,
  };
}
