import { MASK_CHARACTER } from '../../report/masked';
import type { Secret } from './secret';

/** Joins overlapping secrets and sorts them. Of those joined, the first reported one gives the name. */
export function mergeSecrets(secrets: readonly Secret[]): Secret[] {
  const ranked = secrets.map((secret, index) => ({
    ...secret,
    rank: secret.report ? index : index + secrets.length,
  }));
  const merged: typeof ranked = [];
  for (const next of ranked.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && next.start < last.end) {
      const winner = next.rank < last.rank ? next : last;
      merged[merged.length - 1] = { ...winner, start: last.start, end: Math.max(last.end, next.end) };
    } else {
      merged.push(next);
    }
  }
  return merged.map(({ rank: _rank, ...secret }) => secret);
}

/** Takes merged secrets. Line breaks stay. */
export function blankOut(text: string, secrets: readonly Secret[]): string {
  let result = '';
  let position = 0;
  for (const { start, end } of secrets) {
    result += text.slice(position, start);
    result += text.slice(start, end).replace(/[^\r\n]+/g, (run) => MASK_CHARACTER.repeat(run.length));
    position = end;
  }
  return result + text.slice(position);
}

/** Moves merged secrets, found in `text` with `\n` line endings, to their places in `text` itself. */
export function inOriginalOffsets(text: string, secrets: readonly Secret[]): readonly Secret[] {
  let next = secrets.length === 0 ? -1 : text.indexOf('\r\n');
  if (next < 0) {
    return secrets;
  }
  let shift = 0;
  function move(offset: number): number {
    while (next >= 0 && next < offset + shift) {
      shift++;
      next = text.indexOf('\r\n', next + 2);
    }
    return offset + shift;
  }
  return secrets.map((secret) => ({ ...secret, start: move(secret.start), end: move(secret.end) }));
}
