import type { Span } from '../../code/findings/make-finding';
import { withUnixLineEnds } from '../../workspace/text';
import { Refusal } from './refusal';

/** Fewer asterisks are code, as in `a ** b`, unless a secret in the quote is as short. */
const USUAL_SHORTEST_MASK = 3;
const WORDS = /[\p{L}\p{N}_]+/gu;
const TOKENS = /\r\n|[\p{L}\p{N}_]+|\*+|[\s\S]/gu;

export interface Change extends Span {
  text: string;
}

interface Mask extends Span {
  /** The words that lead up to it on its line, which tell it from other masks. */
  words: string[];
}

/** Cuts a change down to what differs. A mask that it keeps is left out, so the value behind it stays. */
export function shrink(text: string, change: Change, secrets: readonly Span[]): Change[] {
  const inside = secrets.filter(({ start, end }) => start < change.end && change.start < end);
  const shortest = Math.min(USUAL_SHORTEST_MASK, ...inside.map(({ start, end }) => end - start));
  const old = text.slice(change.start, change.end);
  const kept = pairMasks(masksIn(old, shortest), masksIn(change.text, shortest));

  const changes: Change[] = [];
  let oldAt = 0;
  let newAt = 0;
  for (const [was, is] of [...kept, [endOf(old), endOf(change.text)] as const]) {
    const between = trimmed(old.slice(oldAt, was.start), change.text.slice(newAt, is.start));
    const offset = change.start + oldAt;
    if (between.start < between.end || between.text !== '') {
      changes.push({ start: offset + between.start, end: offset + between.end, text: between.text });
    }
    oldAt = was.end;
    newAt = is.end;
  }
  if (changes.some((part) => inside.some((secret) => cutsInto(part, secret)))) {
    throw new Refusal('it would change only a part of a masked secret');
  }
  return changes;
}

function masksIn(text: string, shortest: number): Mask[] {
  const masks: Mask[] = [];
  for (const match of text.matchAll(new RegExp(`\\*{${shortest},}(?:[\\r\\n]+[ \\t]*\\*+)*`, 'g'))) {
    const lines = text.slice(masks.at(-1)?.end ?? 0, match.index).split('\n');
    const words = lines.map((line) => line.match(WORDS)).findLast((found) => found !== null) ?? [];
    masks.push({ start: match.index, end: match.index + match[0].length, words });
  }
  return masks;
}

/** Each mask in the replacement must stand for one certain mask in the quote, and in the same order. */
function pairMasks(olds: readonly Mask[], news: readonly Mask[]): (readonly [Span, Span])[] {
  let last = -1;
  return news.map((mask, index) => {
    const candidates = olds.length === news.length ? olds.slice(index, index + 1) : olds;
    const [old, rival] = candidates.filter(({ words }) => {
      const name = words.at(-1);
      return name === undefined || mask.words.includes(name);
    });
    if (!old || rival || old.start <= last) {
      throw new Refusal('it would write a mask (asterisks) into the file, or move a masked secret');
    }
    last = old.start;
    return [old, mask];
  });
}

/** Without the words and signs that both start or end with. Offsets are in `old`. */
function trimmed(old: string, now: string): Change {
  const was = old.match(TOKENS) ?? [];
  const is = now.match(TOKENS) ?? [];
  const shorter = Math.min(was.length, is.length);
  const agreeAt = (index: number): boolean => withUnixLineEnds(was.at(index) ?? '') === is.at(index);
  let head = 0;
  while (head < shorter && agreeAt(head)) {
    head += 1;
  }
  let tail = 0;
  while (head + tail < shorter && agreeAt(-1 - tail)) {
    tail += 1;
  }
  return {
    start: was.slice(0, head).join('').length,
    end: was.slice(0, was.length - tail).join('').length,
    text: is.slice(head, is.length - tail).join(''),
  };
}

function endOf(text: string): Span {
  return { start: text.length, end: text.length };
}

function cutsInto(change: Span, secret: Span): boolean {
  return [change.start, change.end].some((offset) => secret.start < offset && offset < secret.end);
}
