import type { Span } from '../../code/ir/ir';
import type { SyntaxNode } from '../../code/ir/syntax-node';
import type { EntryResult, UnitResult } from './engine/entries';
import type { Place, Step } from './engine/taint';

const FUNCTION_NODE = /function|method|constructor|lambda|func_literal/;

/** An edit that stays inside the body of one outermost function. */
export interface LocalEdit {
  /** That function, in the old text. */
  changed: Span;
  /** How far everything after it has moved. */
  shift: number;
}

/** Undefined if the edit touches anything else, such as a signature, an import or a constant. */
export function localEdit(before: string, after: string, root: SyntaxNode): LocalEdit | undefined {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before[start] === after[start]) {
    start += 1;
  }
  let kept = 0;
  while (kept < shortest - start && before.at(-kept - 1) === after.at(-kept - 1)) {
    kept += 1;
  }
  const end = after.length - kept;
  const shift = after.length - before.length;
  // What was taken out may have held the end of one function and the start of the next.
  if (before.slice(start, before.length - kept).split('\n').length > 3) {
    return undefined;
  }

  const holdsEdit = (node: SyntaxNode): boolean => node.start <= start && end <= node.end;
  for (let node = root.children.find(holdsEdit); node; node = node.children.find(holdsEdit)) {
    const body = FUNCTION_NODE.test(node.type) ? node.field('body') : undefined;
    if (body) {
      // A function that is assigned is placed at its target's name, which is on the same line.
      const changed = { start: after.lastIndexOf('\n', node.start) + 1, end: node.end - shift };
      return body.start < start && end <= body.end ? { changed, shift } : undefined;
    }
  }
  return undefined;
}

/** The results that the edit cannot have changed, moved to their new places, by where their function now starts. */
export function unaffectedEntries(
  result: UnitResult,
  file: string,
  { changed, shift }: LocalEdit,
): Map<number, EntryResult> {
  const isChanged = (offset: number): boolean => changed.start <= offset && offset < changed.end;
  const moved = (offset: number): number => (offset >= changed.end ? offset + shift : offset);
  const place = <T extends Place>(old: T): T =>
    old.file === file ? { ...old, start: moved(old.start), end: moved(old.end) } : old;
  const trace = (step: Step | undefined): Step | undefined =>
    step && { ...place(step), previous: trace(step.previous) };

  const kept = new Map<number, EntryResult>();
  for (const [start, entry] of result.ranAtTopLevel.some(isChanged) ? [] : result.entries) {
    if (!isChanged(start) && !entry.ran.some(isChanged)) {
      kept.set(moved(start), {
        hits: entry.hits.map((hit) => ({ ...place(hit), trace: trace(hit.trace) })),
        bounded: entry.bounded.map(place),
        givers: entry.givers,
        ran: entry.ran.map(moved),
      });
    }
  }
  return kept;
}
