// Where data must not arrive, and calls and settings that are wrong by themselves.

import type { Span } from '../../../code/ir/ir';
import type { GivenValue, Misuse, Sink } from '../../rules/rule-types';
import { ALL_DOUBTS, AS_GIVEN, CALLERS_DOUBTS, DOUBT, MAY_BE_DOTS } from '../heap/doubts';
import { namesOf } from '../heap/object';
import { SAFE, type Safety, safetyOf, type Taint, UNSAFE } from '../heap/taint';
import { UNKNOWN, type Value } from '../heap/value';
import { isStruct } from '../interpreter/classes';
import { evaluate } from '../interpreter/expressions';
import { fieldsOf, knownItems } from '../interpreter/fields';
import type { Frame } from '../interpreter/frame';
import { deepTaints, ownTaints } from '../interpreter/searches';
import { type CallRule, HAS_SCHEME, INPUT } from '../rule-book';
import { type Call, callWith, conditionsHold, operandValues } from './call';
import { possibleOptions } from './program-options';
import { describesFunction } from './sources';

/** The weakness that a page's content type rules out. */
const NEEDS_MARKUP = '<';

export function reportFlow(
  frame: Frame,
  sink: Pick<Sink, 'weakness' | 'advice' | 'notFrom' | 'alsoFrom' | 'evenDots' | 'unlessSafeFor'>,
  taints: readonly Taint[],
  at: Span,
): void {
  if (taints.length === 0) {
    return;
  }
  const { book } = frame;
  const { weakness, advice, evenDots, unlessSafeFor = [] } = sink;
  // Guards still count for a name that may be `..`.
  const known = (taint: Taint): Safety => {
    const isName = (safety: Safety): boolean =>
      evenDots === true && safety !== SAFE && (safety & MAY_BE_DOTS) !== UNSAFE;
    const proved = safetyOf({ ...taint, safety: UNSAFE });
    return isName(proved) ? UNSAFE : isName(taint.safety) ? proved : safetyOf(taint);
  };
  // What a settled host makes safe for another weakness is a link, for which a settled scheme is enough.
  const isLink = (book.safetyFor(unlessSafeFor) & book.safeWhen.host) !== UNSAFE;
  const enough = book.safetyFor([weakness, ...unlessSafeFor, ...(isLink ? [HAS_SCHEME] : [])]);
  const unsafe = (frame.isReachable ? taints : []).filter(
    (taint) => book.reaches(taint.kind, sink) && (known(taint) & enough) === UNSAFE,
  );
  const isOnce = unsafe.length > 0 && book.isMendedAtSource(weakness);
  const needless = unsafe.length === 0 ? UNSAFE : needlessDoubts(frame, sink);
  for (const taint of unsafe) {
    const doubts = doubtsAt(frame, weakness, safetyOf(taint) & ~needless);
    frame.report({
      rule: weakness,
      site: frame.siteOf(at),
      trace: taint.trace,
      input: taint.input,
      doubts,
      advice,
    });
  }
  for (const { label } of isOnce ? unsafe : []) {
    frame.memory.prove(label, DOUBT.repeated);
  }
}

/** Those that say nothing about this weakness. */
function needlessDoubts(
  { book }: Frame,
  { weakness, evenDots }: Pick<Sink, 'weakness' | 'evenDots'>,
): Safety {
  const own = book.safetyFor([weakness]);
  return (
    (!evenDots && book.safeWhen.path & own ? UNSAFE : DOUBT.step) |
    (book.safetyWithout(NEEDS_MARKUP) & own ? UNSAFE : DOUBT.encoded)
  );
}

/** The bits of a taint's safety that its finding keeps. */
export function doubtsAt({ book }: Frame, weakness: string, safety: Safety): number | undefined {
  const kept = (ALL_DOUBTS | AS_GIVEN) & ~(book.isMendedAtSource(weakness) ? UNSAFE : DOUBT.repeated);
  return Number(safety & kept) || undefined;
}

function reportMisuse(frame: Frame, { rule, advice }: Misuse, at: Span): void {
  frame.report({ rule, site: frame.siteOf(at), trace: [], advice });
}

function isGiven(frame: Frame, { is, matches, when }: GivenValue, value: Value, at: Span): boolean {
  const { constant } = value;
  const isIt = matches
    ? typeof constant === 'string' && matches.test(constant)
    : is === undefined || constant === is;
  return isIt && conditionsHold(frame, callWith(at, [value]), when);
}

/** A record from which the code has taken a field has been thought about. Data that lost its way says nothing of keys. */
function taintsOfKeys(value: Value): readonly Taint[] {
  const isPruned = value.objects.flatMap(fieldsOf).some(([, { constant }]) => constant === null);
  return isPruned
    ? []
    : ownTaints(value).filter((taint) => (safetyOf(taint) & CALLERS_DOUBTS & ~DOUBT.repeated) === UNSAFE);
}

function checkSink(frame: Frame, sink: Sink, value: Value, at: Span): void {
  if (sink.ownKeys) {
    reportFlow(frame, sink, taintsOfKeys(value), at);
    return;
  }
  if (
    sink.textOnly &&
    !value.texts &&
    value.taints.some((taint) => (safetyOf(taint) & frame.book.safeWhen.text) === UNSAFE)
  ) {
    return;
  }
  if (
    !sink.shallow ||
    (value.objects.some(({ isOpen }) => isOpen) && frame.book.isCollection(namesOf(value)))
  ) {
    reportFlow(frame, sink, deepTaints(frame, value, sink.exceptFields), at);
    return;
  }
  const isData =
    value.objects.length > 0 && value.objects.every((object) => !object.isOpen || isStruct(frame, object));
  reportFlow(frame, sink, isData ? value.taints : ownTaints(value), at);
}

/** True if the call is a sink for untrusted input. */
export function checkCall(frame: Frame, call: Call, rules: readonly CallRule[]): boolean {
  for (const found of rules) {
    if (found.role === 'misuse') {
      reportMisuse(frame, found.rule, call.at);
    } else if (found.role === 'sink') {
      const values = operandValues(frame, call, found.rule.operand);
      const { optionsWithValue } = found.rule;
      for (const value of optionsWithValue
        ? possibleOptions(
            values.flatMap((value) => knownItems(frame, value) ?? value),
            optionsWithValue,
          )
        : values) {
        checkSink(frame, found.rule, value, call.at);
      }
    }
  }
  return rules.some((found) => found.role === 'sink' && frame.book.causes(INPUT, found.rule.weakness));
}

/** For what is not a library's call, but stands for one: making an instance of its subclass, or a bare decorator. */
export function checkRulesFor(frame: Frame, names: readonly string[], call: Call): void {
  const rules = frame.book.calls.find(names).filter(({ rule }) => conditionsHold(frame, call, rule.when));
  checkCall(frame, call, rules);
}

export function checkDecorators(frame: Frame): void {
  for (const mark of frame.code.definition.decorators ?? []) {
    if ((mark.kind === 'name' || mark.kind === 'member') && frame.book.calls.has(mark.name)) {
      checkRulesFor(frame, namesOf(evaluate(frame, mark)), callWith(mark, []));
    }
  }
}

/** A write to a member of a library's value. `step` is `.name` or `[]`. */
export function checkAssignment(
  frame: Frame,
  owner: Value,
  step: string,
  values: readonly Value[],
  at: Span,
): void {
  const { assignments } = frame.book;
  const owners = assignments.has(step.replace('.', '')) ? namesOf(owner) : undefined;
  for (const rule of owners
    ? assignments.find((owners.length > 0 ? owners : ['?']).map((name) => name + step))
    : []) {
    if ('weakness' in rule) {
      for (const value of conditionsHold(frame, callWith(at, values.slice(-1)), rule.when) ? values : []) {
        checkSink(frame, rule, value, at);
      }
    } else if (isGiven(frame, rule, values.at(-1) ?? UNKNOWN, at)) {
      reportMisuse(frame, rule, at);
    }
  }
}

/** A value that is given a name: a variable, a member, a record's key or a keyword. */
export function checkNamedValue(frame: Frame, name: string, value: Value, at: Span): void {
  const { targets, keys } = frame.book;
  const listed =
    value.objects[0]?.lengthValue.constant && name === name.toUpperCase()
      ? listedIn(frame, value)
      : undefined;
  if (value.constant === undefined && value.taints.length === 0 && !listed) {
    return;
  }
  for (const rule of targets) {
    if ('weakness' in rule) {
      if (value.taints.length > 0 && rule.target.test(name)) {
        checkSink(frame, rule, value, at);
      }
    } else if (
      rule.target.test(name) &&
      isGiven(frame, rule, listed ?? value, at) &&
      isInPlace(frame, rule)
    ) {
      reportMisuse(frame, rule, at);
    }
  }
  for (const rule of keys.filter(({ key }) => key === name)) {
    checkSink(frame, rule, value, at);
  }
}

/** A setting's list of constants, as one text with spaces. */
function listedIn(frame: Frame, list: Value): Value | undefined {
  const items = knownItems(frame, list)?.map(({ constant }) => constant);
  return items?.every((item) => typeof item === 'string')
    ? { ...UNKNOWN, constant: items.join(' ') }
    : undefined;
}

function isInPlace({ code }: Frame, { path, exceptIn }: { path?: RegExp; exceptIn?: RegExp }): boolean {
  return (path?.test(code.file) ?? true) && !exceptIn?.test(code.id.slice(code.file.length + 1));
}

export function checkReturn(frame: Frame, returned: Value, at: Span): void {
  const { book, code } = frame;
  if (book.returns.length === 0 || code.form !== 'function' || deepTaints(frame, returned).length === 0) {
    return;
  }
  const isTuple = returned.objects.every((object) => object.isTuple);
  const [value = returned, ...others] = (isTuple && knownItems(frame, returned)) || [];
  const isOtherThanPage = others
    .flatMap(({ objects }) => objects.flatMap(fieldsOf))
    .some(
      ([header, { constant }]) =>
        /^content-type$/i.test(header) && /^(?!.*(html|svg))\w+\//.test(String(constant)),
    );
  for (const rule of book.returns) {
    const fits =
      !(isOtherThanPage && (book.safetyWithout(NEEDS_MARKUP) & book.safetyFor([rule.weakness])) !== UNSAFE) &&
      (rule.returnType?.test(code.returnTypeText ?? '') ?? true) &&
      conditionsHold(frame, callWith(at, [value]), rule.when);
    if (fits && !rule.unless?.test(code.annotationText ?? '') && describesFunction(frame, rule.returnedBy)) {
      checkSink(frame, rule, value, at);
    }
  }
}
