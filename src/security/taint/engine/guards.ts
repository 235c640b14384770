import { SAFE, type Safety, safetyFor, UNSAFE } from '../../rules/safety';
import { deepTaints, knownItems } from './fields';
import { type Frame, proofOf } from './frame';
import type { Datum, Taint } from './taint';
import { constantValue, type Proof, textsOf, truthOf, UNKNOWN, UNKNOWN_TEXT, type Value } from './value';

/** Data without this text cannot cause these weaknesses. */
const DANGEROUS_TEXT: [RegExp, string[]][] = [
  [/^[/\\]?\.\.[/\\]?$|^\/$/, ['path-traversal']],
  [/^'$/, ['xpath-injection', 'sql-injection']],
  [/^<$/, ['xss']],
];
const DESTINATION = safetyFor(['ssrf', 'open-redirect']);
const PATH = safetyFor(['path-traversal']);
const HOST_PART = /^[.(](get)?(host|hostname|netloc|origin|authority)$/i;
/** Steps after which data is still the same path or address, only spelled another way. */
const RESPELLING =
  /^\((\/|.*(resolve|normalize|realpath|abs|abspath|normpath|clean|join|joinpath|canonical\w*|absolute\w*|path|file|get|parse|urlparse|urlsplit|ur[il]|create|requesturi))$/i;
const HARMLESS_TYPES = /^(number|boolean|bigint|undefined)$/;
/** A pattern that lets none of the characters of an attack through. */
const PERMISSIVE_PATTERN = /(?<!\\)\.[*+{]|\[\^|\\[SWD]|['"<>;|&`$]\]|^$/;

export function provedSafe(taints: readonly Taint[], safety: Safety): Proof | undefined {
  return taints.length === 0 || safety === UNSAFE
    ? undefined
    : new Map(taints.map(({ datum }) => [datum, safety]));
}

/** Also proves the data that this was respelled from: a resolved path that is inside the folder vouches for its input. */
function provedThroughRespelling(data: readonly Datum[], safety: Safety): Map<Datum, Safety> {
  const proof = new Map<Datum, Safety>();
  for (const start of data) {
    let datum = start;
    proof.set(datum, safety);
    while (datum.parent && RESPELLING.test(datum.key)) {
      datum = datum.parent;
      proof.set(datum, safety);
    }
  }
  return proof;
}

/** The data is one of a known set. If it is the host of an address, that settles where the address leads. */
function provedKnown(taints: readonly Taint[]): Proof | undefined {
  if (taints.length === 0) {
    return undefined;
  }
  const addresses = taints.flatMap(({ datum }) =>
    datum.parent && HOST_PART.test(datum.key) ? datum.parent : [],
  );
  return new Map([...provedThroughRespelling(addresses, DESTINATION), ...(provedSafe(taints, SAFE) ?? [])]);
}

export function negate(value: Value): Value {
  const truth = truthOf(value);
  if (truth !== undefined) {
    return constantValue(!truth);
  }
  return { ...UNKNOWN, ifTrue: proofOf(value, false), ifFalse: proofOf(value, true) };
}

export function typeOf(value: Value): Value {
  return { ...UNKNOWN, typeOf: value.taints };
}

export function compareEqual(frame: Frame, a: Value, b: Value): Value {
  if (a.constant !== undefined && b.constant !== undefined) {
    // Loose comparison and characters blur the types, so only like is compared with like.
    const isComparable =
      typeof a.constant === typeof b.constant || a.constant === null || b.constant === null;
    return isComparable ? constantValue(a.constant === b.constant) : UNKNOWN;
  }
  const isFlipped = a.constant !== undefined || (a.taints.length === 0 && b.taints.length > 0);
  const [subject, other] = isFlipped ? [b, a] : [a, b];
  if (other.constant === null || other.constant === false) {
    return subject.truth === false ? UNKNOWN : negate(subject);
  }
  if (other.constant === true) {
    return { ...UNKNOWN, ifTrue: subject.ifTrue };
  }
  if (subject.typeOf) {
    const type = String(other.constant);
    const safety = HARMLESS_TYPES.test(type) ? SAFE : safetyFor(type === 'string' ? ['nosql-operator'] : []);
    return { ...UNKNOWN, ifTrue: provedSafe(subject.typeOf, safety) };
  }
  if (subject.ifAbsent) {
    return comparePosition(subject, '==', other);
  }
  return deepTaints(frame, other).length === 0
    ? { ...UNKNOWN, ifTrue: provedKnown(subject.taints) }
    : UNKNOWN;
}

/** Understands `indexOf(…) < 0` and its relatives. */
export function comparePosition({ ifAbsent, ifTrue }: Value, operator: string, { constant }: Value): Value {
  const comparison = `${operator}${constant}`;
  if (ifAbsent && (comparison === '==-1' || comparison === '<0')) {
    return { ...UNKNOWN, ifTrue: ifAbsent, ifFalse: ifTrue };
  }
  if (ifAbsent && (comparison === '>-1' || comparison === '>=0')) {
    return { ...UNKNOWN, ifTrue, ifFalse: ifAbsent };
  }
  return UNKNOWN;
}

/** Either data is looked for in a known collection, or dangerous text is looked for in data. */
export function contains(frame: Frame, whole: Value, part: Value): Value {
  if (typeof whole.constant === 'string' && typeof part.constant === 'string') {
    return constantValue(whole.constant.includes(part.constant));
  }
  const items = knownItems(frame, whole);
  if (
    part.constant !== undefined &&
    items?.every((item) => item.constant !== undefined) &&
    items.length > 0
  ) {
    return constantValue(items.some((item) => item.constant === part.constant));
  }
  if (deepTaints(frame, whole).length === 0) {
    return { ...UNKNOWN, ifTrue: provedKnown(part.taints) };
  }
  return { ...UNKNOWN, ifFalse: provedSafe(whole.taints, safetyWithout(part)) };
}

/** What data is safe for once this text is known to be absent from it. */
export function safetyWithout({ constant }: Value): Safety {
  return safetyFor(DANGEROUS_TEXT.find(([text]) => text.test(String(constant)))?.[1]);
}

/** Java's `Paths.get` and `resolve` keep `..`, unlike their namesakes elsewhere. */
function wasNormalised({ key, parent }: Datum): boolean {
  return /normalize|realpath|canonical/i.test(key) || (parent !== undefined && wasNormalised(parent));
}

export function startsWith(frame: Frame, data: Value, prefix: Value): Value {
  if (data.taints.length === 0 || deepTaints(frame, prefix).length > 0) {
    return UNKNOWN;
  }
  const datums = data.taints.map(({ datum }) => datum);
  if (prefix.constant === '..' || prefix.constant === '../') {
    // The relative path from the folder does not climb out of it.
    return {
      ...UNKNOWN,
      ifFalse: provedThroughRespelling(
        datums.map((datum) => datum.parent ?? datum),
        PATH,
      ),
    };
  }
  const texts = textsOf(prefix);
  const isAddress = texts.every(
    (text) => /^[a-z]+:\/\/[^/]+\/|^\/\w/.test(text) || text.startsWith(UNKNOWN_TEXT),
  );
  // A prefix says nothing about a path that can still hold `..`.
  const isResolved = datums.every(
    ({ key }) =>
      RESPELLING.test(key) &&
      key !== '(/' &&
      key !== '(file' &&
      !(frame.unit.language === 'python' && /^\((join|joinpath|path)$/.test(key)),
  );
  const safety =
    (isAddress ? DESTINATION : UNSAFE) |
    (isResolved && (frame.unit.language !== 'java' || datums.every(wasNormalised)) ? PATH : UNSAFE);
  return { ...UNKNOWN, ifTrue: provedThroughRespelling(datums, safety) };
}

/** A match of the whole text against a strict pattern proves it harmless; so does no match of a forbidden set. */
export function matchesPattern(data: Value, pattern: Value, isWhole: boolean): Value {
  const [source = UNKNOWN_TEXT] = textsOf(pattern);
  if (/^\[\^[^\]]*\][+*]?$/.test(source)) {
    return { ...UNKNOWN, ifFalse: provedSafe(data.taints, SAFE) };
  }
  const isAnchored = isWhole || /^(\^|\\A).*(\$|\\[zZ])$/.test(source);
  if (source !== UNKNOWN_TEXT && (!isAnchored || PERMISSIVE_PATTERN.test(source))) {
    return UNKNOWN;
  }
  const allowsClimbing = /\[[^\]]*\/[^\]]*\]/.test(source) && /\[[^\]]*\.[^\]]*\]/.test(source);
  return { ...UNKNOWN, ifTrue: provedSafe(data.taints, allowsClimbing ? SAFE & ~PATH : SAFE) };
}
