// What a test proves about data, on the path where it is true and on the one where it is false.
import { ALL_DOUBTS, FIRST_WEAKNESS } from '../heap/doubts';
import { SAFE, type Safety, type Taint, UNSAFE } from '../heap/taint';
import {
  certain,
  constantValue,
  type Proof,
  textsOf,
  truthOf,
  UNKNOWN,
  UNKNOWN_TEXT,
  type Value,
} from '../heap/value';
import { markChecked, markSearchedPaths, markTestedHosts } from '../models/unread-checks';
import { HAS_SCHEME } from '../rule-book';
import { knownItems } from './fields';
import { type Frame, proofOf } from './frame';
import { deepTaints } from './searches';

const HARMLESS_TYPES = /^(number|boolean|bigint|undefined)$/;
/** A pattern that lets some of the characters of an attack through. */
const PERMISSIVE_PATTERN = /(?<!\\)\.[*+{]|\[\^|\\[SWD]|['"<>;|&`$]\]|^$/;
/** A pattern that holds from the text's start, where it asks for `http`. */
const ASKS_FOR_HTTP = /^(?:\^|\\A)(?:\((?:\?:|\?P?<\w+>)?)?(?:https?\??\|)?http(?![^:]*\|)/;

export function provedSafe(taints: readonly Taint[], safety: Safety): Proof | undefined {
  return taints.length === 0 || safety === UNSAFE
    ? undefined
    : new Map(taints.map(({ label }) => [label, safety]));
}

export function negate(value: Value): Value {
  const truth = truthOf(value);
  return truth === undefined
    ? { ...UNKNOWN, ifTrue: proofOf(value, false), ifFalse: proofOf(value, true) }
    : constantValue(!truth);
}

export function compareEqual(frame: Frame, a: Value, b: Value): Value {
  if (a.constant !== undefined && b.constant !== undefined) {
    // Loose comparison and characters blur the types, so only like is compared with like.
    const isComparable =
      typeof a.constant === typeof b.constant || a.constant === null || b.constant === null;
    return isComparable && !a.mayChange && !b.mayChange ? constantValue(a.constant === b.constant) : UNKNOWN;
  }
  const isFlipped = a.constant !== undefined || (a.taints.length === 0 && b.taints.length > 0);
  const [subject, other] = isFlipped ? [b, a] : [a, b];
  if (other.constant === null || other.constant === false) {
    return subject.truth === false || other.mayChange ? UNKNOWN : negate(subject);
  }
  if (other.constant === true) {
    return { ...UNKNOWN, ifTrue: subject.ifTrue };
  }
  if (subject.typeOf) {
    const type = String(other.constant);
    const asText = type === 'string' ? frame.book.safeWhen.text : UNSAFE;
    return { ...UNKNOWN, ifTrue: provedSafe(subject.typeOf, HARMLESS_TYPES.test(type) ? SAFE : asText) };
  }
  if (subject.ifAbsent) {
    return comparePosition(subject, '==', other);
  }
  markTestedHosts(frame, subject.taints);
  markSearchedPaths(frame, subject.taints, other);
  const isKnown = subject.taints.length > 0 && deepTaints(frame, other).length === 0;
  const ifTrue = isKnown
    ? provedSafe(subject.taints, SAFE)
    : (asSafeAs(subject, other) ?? asSafeAs(other, subject));
  return ifTrue ? { ...UNKNOWN, ifTrue } : UNKNOWN;
}

/** Text that equals what a sanitizer has made of it is as safe as that. */
function asSafeAs({ taints: [raw] }: Value, { taints: [made, second] }: Value): Proof | undefined {
  return raw && !second && made?.label.parent === raw.label
    ? provedSafe([raw], made.safety & ~ALL_DOUBTS)
    : undefined;
}

/** Understands `position < 0` and its relatives. */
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
  const [text, wanted] = [certain(whole), certain(part)];
  if (typeof text === 'string' && typeof wanted === 'string') {
    return constantValue(text.includes(wanted));
  }
  const items =
    wanted === undefined || whole.objects.some(({ channel }) => channel)
      ? undefined
      : knownItems(frame, whole)?.map(certain);
  if (items?.length && items.every((item) => item !== undefined)) {
    return constantValue(items.includes(wanted ?? null));
  }
  markTestedHosts(frame, [...whole.taints, ...part.taints]);
  if (deepTaints(frame, whole).length === 0) {
    return { ...UNKNOWN, ifTrue: provedSafe(part.taints, SAFE) };
  }
  return { ...UNKNOWN, ifFalse: provedSafe(whole.taints, frame.book.safetyWithout(String(part.constant))) };
}

/** A test of a parsed address's path is also about the query and the fragment that follow it. */
function withItsAddress(taint: Taint): Taint {
  const { parent, key } = taint.label;
  return parent?.role === 'respelled' && key.startsWith('.') ? { ...taint, label: parent } : taint;
}

export function startsWith(frame: Frame, data: Value, prefix: Value): Value {
  const { host, path } = frame.book.safeWhen;
  if (data.taints.length === 0 || deepTaints(frame, prefix).length > 0) {
    return UNKNOWN;
  }
  markTestedHosts(frame, data.taints);
  // An address that does not start so stays on the site, unless a backslash stands in for the slash.
  markChecked(frame, prefix.constant === '//' ? data.taints.map(withItsAddress) : []);
  const roles = data.taints.map(({ label }) => label.role);
  if (textsOf(prefix).every((text) => /^\.\.[/\\…]?$/.test(text))) {
    // A relative path with its `..` worked out can have them only at its start.
    return { ...UNKNOWN, ifFalse: provedSafe(roles.includes('resolved') ? data.taints : [], path) };
  }
  const isAddress = textsOf(prefix).every(
    (text) => /^[a-z]+:\/\/[^/]+\/|^\/\w/.test(text) || text.startsWith(UNKNOWN_TEXT),
  );
  // A prefix says nothing about a path that can still hold `..`.
  const isResolved = roles.every((role) => role === 'resolved');
  const hasScheme = textsOf(prefix).every((text) => /^(?:http|\/)/.test(text));
  const scheme = frame.book.safetyFor(hasScheme ? [HAS_SCHEME] : []);
  return {
    ...UNKNOWN,
    ifTrue: provedSafe(data.taints, (isAddress ? host : UNSAFE) | (isResolved ? path : UNSAFE) | scheme),
  };
}

/**
 * A match of the whole text against a strict pattern proves it harmless; so does no match of a forbidden set.
 * A pattern that cannot be read proves nothing.
 */
export function matchesPattern(frame: Frame, data: Value, source: string, isWhole: boolean): Value {
  if (/^\[\^[^\]]*\][+*]?$/.test(source)) {
    return { ...UNKNOWN, ifFalse: provedSafe(data.taints, SAFE) };
  }
  const isAnchored = isWhole || /^(\^|\\A).*(\$|\\[zZ])$/.test(source);
  markTestedHosts(frame, data.taints);
  if (source.includes(UNKNOWN_TEXT)) {
    markChecked(frame, data.taints);
  }
  if (source.includes(UNKNOWN_TEXT) || !isAnchored || PERMISSIVE_PATTERN.test(source)) {
    return ASKS_FOR_HTTP.test(source)
      ? { ...UNKNOWN, ifTrue: provedSafe(data.taints, frame.book.safetyFor([HAS_SCHEME])) }
      : UNKNOWN;
  }
  // Below the weaknesses' bits lie the doubts, which a pattern does not prove.
  const allowsClimbing = /\[[^\]]*\/[^\]]*\]/.test(source) && /\[[^\]]*\.[^\]]*\]/.test(source);
  return {
    ...UNKNOWN,
    ifTrue: provedSafe(
      data.taints,
      allowsClimbing ? SAFE & ~(frame.book.safeWhen.path | (FIRST_WEAKNESS - 2n)) : SAFE,
    ),
  };
}
