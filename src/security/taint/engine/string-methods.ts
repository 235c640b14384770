import { SAFE, safetyFor } from '../../rules/safety';
import { type Call, shownAs } from './call';
import { deepTaints, elementOf, knownItems } from './fields';
import type { Frame } from './frame';
import { compareEqual, contains, matchesPattern, provedSafe, safetyWithout, startsWith } from './guards';
import { deriveTaints, mergeTaints, sanitize } from './taint';
import { concatenate, foldMethod, format } from './text';
import { textsOf, UNKNOWN, type Value } from './value';

/** Packages whose functions take the text first, where other languages have a method. */
const FUNCTION_STYLE = /^(strings|bytes|slices|Objects|StringUtils|_)$/;
/** Their result is the same text as far as a guard is concerned. */
const KEEPS_TEXT =
  /^(toString|String|str|string|valueOf|trim|strip|TrimSpace|toLowerCase|toUpperCase|lower|upper|ToLower|ToUpper|intern)$/;
const CHECKS_CHARACTERS = /^is(digit|decimal|numeric|alnum|alpha|identifier)$/;
const MEASURES =
  /^(len|length|size|count|isEmpty|isBlank|hashCode|compareTo|localeCompare|endsWith|endswith|HasSuffix|lastIndexOf|hasNext|hasMoreElements|isinstance|bool|Boolean)$/;
const STRIPS_ALL_BUT = /^\[\^[^\]'"<>;|&`$./]*\][+*]?$|^\\[WD]\+?$/;
const NO_LONGER_AN_OBJECT = safetyFor(['nosql-operator']);

/** The methods of text and patterns that languages share. Undefined if the call is none of them. */
export function callOnText(frame: Frame, call: Call, blank: Value): Value | undefined {
  const { method } = call;
  const isFunctionStyle =
    !call.receiver ||
    call.receiver.things.some(
      (thing) =>
        thing.names.some(
          (name) => FUNCTION_STYLE.test(name.replace(/.*\./, '')) || name.endsWith('.String'),
        ) && thing.birth.memory === undefined,
    );
  const [subject, ...args] =
    isFunctionStyle || !call.receiver ? call.positional : [call.receiver, ...call.positional];
  if (!subject) {
    return undefined;
  }
  const [first = UNKNOWN] = args;
  const folded = foldMethod(subject, method, args);
  if (folded || MEASURES.test(method)) {
    return folded ?? UNKNOWN;
  }
  if (KEEPS_TEXT.test(method)) {
    return {
      taints: sanitize(deepTaints(frame, subject), NO_LONGER_AN_OBJECT),
      things: blank.things,
      texts: shownAs(frame, subject),
    };
  }
  if (CHECKS_CHARACTERS.test(method)) {
    return { ...UNKNOWN, ifTrue: provedSafe(subject.taints, SAFE) };
  }

  switch (method.toLowerCase()) {
    case 'equals':
    case 'equalsignorecase':
    case 'equalfold':
      return compareEqual(frame, subject, first);
    case 'includes':
    case 'contains':
    case 'containskey':
    case 'has':
    case 'hasownproperty':
      return contains(frame, subject, first);
    case 'indexof':
    case 'index': {
      const { ifTrue, ifFalse } = contains(frame, subject, first);
      return { ...UNKNOWN, ifTrue, ifAbsent: ifFalse ?? new Map() };
    }
    case 'startswith':
    case 'hasprefix':
      return startsWith(frame, subject, first);
    case 'format':
    case 'formatted':
      return subject.constant !== undefined || isFunctionStyle
        ? format(frame, subject, [...args, ...call.keywords.values()])
        : undefined;
    case 'concat':
      return subject.things.some((thing) => !thing.isOpen)
        ? undefined
        : concatenate(frame, [subject, ...args]);
    case 'join':
      return joined(frame, subject, args);
    case 'replace':
    case 'replaceall':
      return replaced(frame, call, subject, args, blank);
    default:
      return callOnPattern(frame, call, blank);
  }
}

/** A list joined by a separator, whichever of the two is the receiver. Paths are joined elsewhere. */
function joined(frame: Frame, subject: Value, [other]: readonly Value[]): Value | undefined {
  const [separator, list] = typeof subject.constant === 'string' ? [subject, other] : [other, subject];
  if (!list || typeof separator?.constant !== 'string' || !list.things.some((thing) => !thing.isOpen)) {
    return undefined;
  }
  const items = knownItems(frame, list) ?? [UNKNOWN, elementOf(frame, list)];
  return concatenate(
    frame,
    items.flatMap((item, position) => (position === 0 ? [item] : [separator, item])),
  );
}

/** Taking out every `<`, or everything but plain characters, is a sanitizer. Taking out `../` once is not. */
function replaced(
  frame: Frame,
  { method }: Call,
  subject: Value,
  [target, replacement]: readonly Value[],
  blank: Value,
): Value | undefined {
  if (!target || !replacement) {
    return undefined;
  }
  const [pattern = ''] = textsOf(target);
  const isPattern = target.texts !== undefined && target.things.length > 0;
  const replacesAll = frame.unit.language !== 'javascript' || method === 'replaceAll' || isPattern;
  const removed = /^\[[^^]/.test(pattern) && pattern.includes('<') ? '<' : pattern;
  let safety = NO_LONGER_AN_OBJECT;
  if (replacesAll && !removed.includes('..')) {
    safety |= STRIPS_ALL_BUT.test(pattern) ? SAFE : safetyWithout({ ...UNKNOWN, constant: removed });
  }
  const taints = mergeTaints(
    sanitize(deriveTaints(deepTaints(frame, subject), '(replace'), safety),
    deepTaints(frame, replacement),
  );
  return {
    taints,
    things: blank.things,
    texts: subject.constant === undefined ? subject.texts : textsOf(subject).map((text) => `${text}…`),
  };
}

/** A compiled pattern is a library's value that keeps its source as its text. */
function callOnPattern(frame: Frame, call: Call, blank: Value): Value | undefined {
  const { method, receiver } = call;
  const [first, second] = call.positional;
  if (/^(RegExp|compile|MustCompile)$/.test(method) && first && first.taints.length === 0) {
    return { ...blank, texts: textsOf(first) };
  }
  if (method === 'matcher' && first && receiver) {
    return { ...blank, taints: first.taints, texts: receiver.texts };
  }
  if (!/^(test|matches|match|fullmatch|search|find|exec|MatchString)$/.test(method) || !receiver) {
    return undefined;
  }
  // The data is whichever of the receiver and the arguments is tainted; the pattern is the other.
  const [pattern, data] = second
    ? [first, second]
    : first && first.taints.length > 0
      ? [receiver, first]
      : [first ?? receiver, receiver];
  const isKnownPattern = pattern && (pattern.texts !== undefined || typeof pattern.constant === 'string');
  if (
    !data ||
    !pattern ||
    data.taints.length === 0 ||
    !(isKnownPattern || /^(test|matches|fullmatch|MatchString)$/.test(method))
  ) {
    return undefined;
  }
  const isWhole = method === 'matches' || method === 'fullmatch';
  const anchored =
    method === 'match' && frame.unit.language === 'python'
      ? { ...UNKNOWN, texts: textsOf(pattern).map((text) => (text.startsWith('^') ? text : `^${text}`)) }
      : pattern;
  const outcome = matchesPattern(data, anchored, isWhole);
  const givesText = /^(match|fullmatch|search|exec)$/.test(method);
  return {
    ...outcome,
    ifFalse: outcome.ifFalse ?? new Map(),
    things: blank.things,
    taints: givesText ? deriveTaints(data.taints, '(match') : [],
  };
}
