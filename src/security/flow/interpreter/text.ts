// Text that is put together, and what its known parts settle about the data in it.

import type { ExpressionOf } from '../../../code/ir/ir';
import { DOUBT, MAY_BE_DOTS } from '../heap/doubts';
import {
  joinedIn,
  mergeTaints,
  NO_TAINTS,
  placedInMarkup,
  SAFE,
  type Safety,
  safetyOf,
  sanitize,
  type Taint,
  UNSAFE,
} from '../heap/taint';
import { constantValue, folded, limitTexts, textsOf, UNKNOWN, UNKNOWN_TEXT, type Value } from '../heap/value';
import { isEscapedInQuotes, placedInCode, placedInQuotes } from '../models/escaping';
import { HAS_NO_QUOTE } from '../rule-book';
import type { Frame } from './frame';
import { printedTaints } from './protocols';

const MAX_TEXT_LENGTH = 300;
/** After this much of a URL the host is settled: `https://host/`, `/path`, `page?` or a base and a path. */
const HOST_IS_SETTLED = /^(?:\w+:(?=\/\w))?(?:[a-z]+:\/\/[^/?#]+[/?#]|\/[^/\\…]|[^:/]*[?#]|[^:/]+\/)/i;
const PLACEHOLDER = /%(?:\(\w+\)|\[\d+\]|\d+\$)?[-+# 0-9.]*[a-zA-Z]|\{[^{}]*\}/g;
const NUMERIC_PLACEHOLDER = /^%.*[dfegoxXbtT]$/;

/** A text as the code writes it, which may know where in a page its parts stand. */
export function joinWritten(frame: Frame, text: ExpressionOf<'text'>, parts: readonly Value[]): Value {
  const { isMarkup, inCode, quotes } = text;
  const placed = (part: Value, position: number): Value => {
    const taints = printedTaints(frame, part);
    if (taints.length === 0) {
      return part;
    }
    const quote = quotes?.[position];
    const exposed = inCode?.includes(position)
      ? taints.map((taint) => placedInCode(frame.book, taint))
      : taints.map((taint) => (quote ? placedInQuotes(frame.book, taint, quote) : taint));
    const site = frame.siteOf(text.parts[position] ?? text);
    return {
      ...UNKNOWN,
      texts: textsOf(part),
      taints: isMarkup ? exposed.map((taint) => placedInMarkup(taint, site)) : exposed,
    };
  };
  return concatenate(frame, (isMarkup ?? inCode ?? quotes) ? parts.map(placed) : parts);
}

export function concatenate(frame: Frame, parts: readonly Value[]): Value {
  const { safeWhen } = frame.book;
  let taints = NO_TAINTS;
  let texts: readonly string[] = [''];
  let isHostSettled = false;
  const isJoined = parts.filter(({ constant }) => constant !== '').length > 1;
  const joined = (taint: Taint): Taint => ({
    ...taint,
    safety: taint.safety === SAFE ? SAFE : taint.safety & ~DOUBT.whole,
    trace: joinedIn(taint.trace, frame.code.id),
  });
  for (const [position, part] of parts.entries()) {
    const printed = printedTaints(frame, part);
    const own = isJoined && printed.length > 0 ? printed.map(joined) : printed;
    if (own.length > 0) {
      // Text that the data itself supplied settles nothing.
      isHostSettled ||=
        texts.every((text) => HOST_IS_SETTLED.test(text)) &&
        taints.every(({ kind }) => frame.book.staysNear(kind));
      const isQuoted = texts.every(endsInsideQuotes);
      const lost = lostInPlace(frame, own, texts, parts[position + 1]);
      const kept = (taint: Taint): Taint =>
        taint.safety === SAFE || (taint.safety & lost) === UNSAFE
          ? taint
          : { ...taint, safety: (taint.safety & ~lost) | taint.lasting };
      const placed = own
        .map(kept)
        .map((taint) =>
          (isQuoted && (safetyOf(taint) & HAS_NO_QUOTE) !== UNSAFE) ||
          isEscapedInQuotes(frame.book, taint, texts)
            ? { ...taint, safety: taint.safety | safeWhen.quoted }
            : taint,
        );
      taints = mergeTaints(
        taints,
        sanitize(placed, safeWhen.text | (isHostSettled ? safeWhen.host : UNSAFE)),
      );
    }
    texts = limitTexts(texts.flatMap((before) => textsOf(part).map((after) => shortened(before + after))));
  }
  const [only = ''] = texts;
  if (parts.every(({ constant }) => constant !== undefined) && only.length < MAX_TEXT_LENGTH) {
    return folded(only, parts);
  }
  return { taints, objects: UNKNOWN.objects, texts };
}

/** What no longer holds for data between these texts. Encoding keeps it out of an address's host, unless it is the host. */
function lostInPlace(
  { book }: Frame,
  taints: readonly Taint[],
  before: readonly string[],
  next: Value | undefined,
): Safety {
  const after = next ? textsOf(next) : [''];
  const { host } = book.safeWhen;
  const isEncoded = taints.every(({ safety }) => (safety & host) === host);
  const isHost =
    isEncoded &&
    before.every((text) => /^[a-z]+:\/\/$/i.test(text)) &&
    !after.some((text) => /^[.-]/.test(text));
  const isStep =
    before.some((text) => /^$|[/\\…]$/.test(text)) && after.some((text) => /^($|[/\\])/.test(text));
  return (isHost ? host : UNSAFE) | (isStep ? UNSAFE : MAY_BE_DOTS);
}

function endsInsideQuotes(text: string): boolean {
  return text.split("'").length % 2 === 0;
}

/** The middle goes: the start says what kind of text it is, and the end where the next part stands. */
function shortened(text: string): string {
  if (text.length <= MAX_TEXT_LENGTH) {
    return text;
  }
  const [head, tail] = [text.slice(0, MAX_TEXT_LENGTH - 42), text.slice(-40)];
  return (
    head +
    UNKNOWN_TEXT +
    (endsInsideQuotes(text) === endsInsideQuotes(head + tail) ? UNKNOWN_TEXT : "'") +
    tail
  );
}

/** Fills a `printf` or `{}` format. Where values and places do not pair up, any value may be in any place. */
export function format(
  frame: Frame,
  pattern: Value,
  values: readonly Value[],
  keywords?: ReadonlyMap<string, Value>,
): Value {
  const all = [...values, ...(keywords?.values() ?? [])];
  if (typeof pattern.constant !== 'string') {
    return concatenate(frame, [pattern, ...all]);
  }
  const places = pattern.constant.match(PLACEHOLDER) ?? [];
  const isInOrder =
    places.length === values.length && places.every((place) => !/[[$(]|^\{[^:!}]/.test(place));
  const anyValue = concatenate(frame, [...all, UNKNOWN]);
  const parts = pattern.constant.split(PLACEHOLDER).flatMap((literal, position) => {
    const place = places[position];
    if (place === undefined) {
      return [constantValue(literal)];
    }
    const key = /^(?:\{|%\()(\w+)[:!})]/.exec(place)?.[1] ?? '';
    const ordinal = /^%\[?(\d+)[$\]]/.exec(place)?.[1];
    const value =
      (isInOrder
        ? values[position]
        : (keywords?.get(key) ?? values[ordinal ? Number(ordinal) - 1 : Number.parseInt(key, 10)])) ??
      anyValue;
    const asNumber = { ...UNKNOWN, taints: frame.book.surviving(value.taints) };
    return [constantValue(literal), NUMERIC_PLACEHOLDER.test(place) ? asNumber : value];
  });
  return concatenate(frame, parts);
}
