import type { Constant } from '../../../code/ir/ir';
import { deriveTaints, mergeTaints, SAFE, sanitize, UNSAFE } from '../heap/taint';
import { constantValue, folded, textsOf, UNKNOWN, UNKNOWN_TEXT, type Value } from '../heap/value';
import { isFunction } from '../interpreter/calls';
import { elementOf, knownItems, sizeOf } from '../interpreter/fields';
import { proofOf } from '../interpreter/frame';
import { compareEqual, contains, matchesPattern, provedSafe, startsWith } from '../interpreter/guards';
import { sliceOf } from '../interpreter/operators';
import { printedTaints } from '../interpreter/protocols';
import { deepTaints, isChased } from '../interpreter/searches';
import { concatenate, format } from '../interpreter/text';
import { callWith, shownAs } from '../models/call';
import { markTestedHosts } from '../models/unread-checks';
import { ESCAPED, HAS_NO_QUOTE } from '../rule-book';
import { mayRun } from './functions';
import type { Operations, Use } from './operate';

const STRIPS_ALL_BUT = /^\[\^[^\]'"<>;|&`$./]*\][+*]?$|^\\[WD]\+?$/;

export const TEXT_OPERATIONS: Operations = {
  'keep-text': (use) => sameText(use, (text) => text),
  'lower-case': (use) => sameText(use, (text) => text.toLowerCase()),
  'upper-case': (use) => sameText(use, (text) => text.toUpperCase()),
  trim: (use) => sameText(use, (text) => text.trim()),
  'character-at': ({ subject, args: [position] }) =>
    typeof subject.constant === 'string' && typeof position?.constant === 'number'
      ? folded(subject.constant.charAt(position.constant), [subject, position])
      : undefined,
  length: ({ frame, subject }) => sizeOf(frame, subject),
  measure: () => UNKNOWN,
  judge: ({ frame, subject, args }) => {
    markTestedHosts(
      frame,
      [subject, ...args].flatMap(({ taints }) => taints),
    );
    return undefined;
  },
  'check-characters': ({ subject }) => ({ ...UNKNOWN, ifTrue: provedSafe(subject.taints, SAFE) }),
  equals: ({ frame, subject, args: [other = UNKNOWN] }) => compareEqual(frame, subject, other),
  'equals-in-any-case': ({ frame, subject, args: [other = UNKNOWN] }) =>
    compareEqual(frame, inLowerCase(subject), inLowerCase(other)),
  'is-empty': (use) =>
    onConstants(use, (text) => text === '') ?? { ...UNKNOWN, ifTrue: proofOf(use.subject, false) },
  'ends-with': (use) => onConstants(use, (text, end) => text.endsWith(end)) ?? UNKNOWN,
  substring: ({ frame, subject, args }) =>
    typeof subject.constant === 'string' ? sliceOf(frame, subject, args) : undefined,
  contains: ({ frame, subject, args: [part = UNKNOWN] }) => contains(frame, subject, part),
  'contains-any': ({ frame, subject, args }) => {
    const safety = args.reduce(
      (all, { constant }) => all | frame.book.safetyWithout(String(constant)),
      UNSAFE,
    );
    return { ...UNKNOWN, ifFalse: provedSafe(subject.taints, safety) };
  },
  'index-of': (use) => {
    const { ifTrue, ifFalse } = contains(use.frame, use.subject, use.args[0] ?? UNKNOWN);
    return (
      onConstants(use, (text, part) => text.indexOf(part)) ?? {
        ...UNKNOWN,
        ifTrue,
        ifAbsent: ifFalse ?? new Map(),
      }
    );
  },
  'starts-with': (use) =>
    onConstants(use, (text, start) => text.startsWith(start)) ??
    startsWith(use.frame, use.subject, use.args[0] ?? UNKNOWN),
  format: ({ frame, call, subject, args, isMethod }) =>
    subject.constant !== undefined || !isMethod
      ? format(frame, subject, [...args, ...(call.spread ? [call.spread] : [])], call.keywords)
      : undefined,
  concatenate: ({ frame, subject, args }) =>
    subject.objects.some(({ isOpen }) => !isOpen) ? undefined : concatenate(frame, [subject, ...args]),
  join: joined,
  'replace-first': (use) => replaced(use, false),
  'replace-all': (use) => replaced(use, true),
  // A compiled pattern is a library's value that keeps its source as its text.
  'compile-pattern': ({
    call: {
      positional: [source],
    },
    blank,
  }) => (source?.taints.length === 0 ? { ...blank, texts: textsOf(source) } : undefined),
  matcher: ({ subject, args: [data], blank }) =>
    data && { ...blank, taints: data.taints, texts: subject.texts },
  'match-whole': (use) => matched(use, 'whole'),
  'match-start': (use) => matched(use, 'start'),
  'match-anywhere': (use) => matched(use, 'anywhere'),
};

/** Undefined unless the subject, and the one argument if there is one, are constant texts. */
function onConstants(
  { subject, args }: Use,
  compute: (text: string, other: string) => Constant,
): Value | undefined {
  const [text, other = ''] = [subject, ...args].map(({ constant }) => constant ?? null);
  return typeof text === 'string' && typeof other === 'string' && args.length <= 1
    ? folded(compute(text, other), [subject, ...args])
    : undefined;
}

function inLowerCase(value: Value): Value {
  return typeof value.constant === 'string' ? folded(value.constant.toLowerCase(), [value]) : value;
}

function sameText({ frame, subject, args, blank }: Use, change: (text: string) => string): Value {
  if (typeof subject.constant === 'string' && args.length === 0) {
    return folded(change(subject.constant), [subject]);
  }
  return {
    taints: sanitize(printedTaints(frame, subject), frame.book.safeWhen.text),
    objects: blank.objects,
    texts: shownAs(frame, subject),
  };
}

/** A list joined by a separator, whichever of the two is the subject. Paths are joined elsewhere. */
function joined({ frame, subject, args: [other] }: Use): Value | undefined {
  const [separator, list] = typeof subject.constant === 'string' ? [subject, other] : [other, subject];
  if (!list || typeof separator?.constant !== 'string' || !list.objects.some(({ isOpen }) => !isOpen)) {
    return undefined;
  }
  const items = (list.taints.length === 0 ? knownItems(frame, list) : undefined) ?? [
    UNKNOWN,
    elementOf(frame, list),
  ];
  return concatenate(
    frame,
    items.flatMap((item, position) => (position === 0 ? [item] : [separator, item])),
  );
}

/** Taking out every `<`, or everything but plain characters, is a sanitizer. Taking out `../` once is not. */
function replaced(
  { frame, call, subject, args: [target, given], blank }: Use,
  isEvery: boolean,
): Value | undefined {
  if (!target || !given) {
    return undefined;
  }
  // A function that escapes each match is as good as its pattern, so it is given no data.
  const replacement =
    given.objects.some(isFunction) && isChased(frame, [given])
      ? mayRun(frame, given, callWith(call.at, []))
      : given;
  const { book } = frame;
  const [pattern = ''] = textsOf(target);
  // A pattern that is replaced only once has been lowered to plain text.
  const replacesAll = isEvery || (target.texts !== undefined && target.objects.length > 0);
  const removed = /^\[[^^]/.test(pattern) && pattern.includes('<') ? '<' : pattern;
  const gained = STRIPS_ALL_BUT.test(pattern) ? SAFE : book.safetyWithout(removed);
  const keepsQuote = gained === HAS_NO_QUOTE && textsOf(replacement).includes("'");
  const ofQuotes = book.safetyFor(/['"]/.test(pattern) ? [ESCAPED.forAttribute] : []);
  const safety =
    book.safeWhen.text | (replacesAll && !removed.includes('..') && !keepsQuote ? gained | ofQuotes : UNSAFE);
  return {
    taints: mergeTaints(
      sanitize(deriveTaints(deepTaints(frame, subject), ''), safety),
      deepTaints(frame, replacement),
    ),
    objects: blank.objects,
    texts:
      subject.constant === undefined ? subject.texts : textsOf(subject).map((text) => text + UNKNOWN_TEXT),
  };
}

/** True if the pattern is tied to the text's very start, and the known start of the text is another. */
function startsOtherwise(data: Value, source: string): boolean {
  const wanted = /^\\A([\w-]*)(?![?*{])[^|]*$/.exec(source)?.[1]?.toLowerCase() ?? '';
  return textsOf(data).every((text) => {
    const known = text.split(UNKNOWN_TEXT)[0]?.toLowerCase() ?? '';
    return !known.startsWith(wanted) && !wanted.startsWith(known);
  });
}

function matched(
  { frame, subject, args, blank }: Use,
  extent: 'whole' | 'start' | 'anywhere',
): Value | undefined {
  const [first, second] = args;
  // The data is whichever of the subject and the arguments is tainted; the pattern is the other.
  const [pattern, data] = second?.taints.length
    ? [first, second]
    : first?.taints.length
      ? [subject, first]
      : [first ?? subject, subject];
  if (
    !pattern ||
    data.taints.length === 0 ||
    (pattern.texts === undefined && typeof pattern.constant !== 'string')
  ) {
    return undefined;
  }
  const [source = UNKNOWN_TEXT, other] = textsOf(pattern);
  if (other === undefined && startsOtherwise(data, source)) {
    return constantValue(null);
  }
  const anchored = extent === 'start' && !source.startsWith('^') ? `^${source}` : source;
  const outcome = other === undefined ? matchesPattern(frame, data, anchored, extent === 'whole') : UNKNOWN;
  const status = { ifTrue: outcome.ifTrue, ifFalse: outcome.ifFalse ?? new Map() };
  return { ...UNKNOWN, ...status, objects: blank.objects, taints: deriveTaints(data.taints, '(match') };
}
