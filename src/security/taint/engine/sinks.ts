import type { Span } from '../../../code/ir/ir';
import type { CallRule } from '../../rules/rule-book';
import type { Sink } from '../../rules/rule-types';
import { type Safety, safetyFor } from '../../rules/safety';
import { type Call, callWith, conditionsHold, operandValues } from './call';
import { hasCollectionName } from './collection-calls';
import { deepTaints, fieldsOf, knownItems, ownTaints } from './fields';
import type { Frame } from './frame';
import { safetyOf } from './memory';

import { annotationText, describesFunction } from './sources';
import { isStruct } from './structs';

import type { Taint } from './taint';
import { namesOf } from './thing';
import type { Value } from './value';

const KINDS: Partial<Record<string, string>> = {
  'secret-in-log': 'secret',
  'secret-in-response': 'secret',
  'weak-randomness': 'random',
};

const IS_TEXT = safetyFor(['nosql-operator']);

export function reportFlow(
  frame: Frame,
  rule: string,
  needs: Safety,
  taints: readonly Taint[],
  at: Span,
): void {
  const kind = KINDS[rule] ?? 'input';
  const taint = taints.find((candidate) => candidate.kind === kind && (safetyOf(candidate) & needs) === 0);
  if (taint && frame.isReachable) {
    frame.run.hits.push({ rule, ...frame.place(at), trace: taint.trace });
  }
}

function reportMisuse(frame: Frame, rule: string, at: Span): void {
  frame.run.hits.push({ rule, ...frame.place(at) });
}

function checkSink(frame: Frame, sink: Sink, value: Value, at: Span): void {
  if (sink.textOnly && !value.texts && !value.taints.every((taint) => safetyOf(taint) & IS_TEXT)) {
    return;
  }
  const isBuilder = value.things.some((thing) => thing.isOpen) && hasCollectionName(namesOf(value));
  const taints =
    sink.shallow && !isBuilder ? ownTaints(frame, value) : deepTaints(frame, value, sink.exceptFields);
  const isData =
    sink.shallow &&
    value.things.length > 0 &&
    value.things.every((thing) => !thing.isOpen || isStruct(frame, thing));
  reportFlow(frame, sink.weakness, safetyFor([sink.weakness]), isData ? value.taints : taints, at);
}

/** True if the call is a sink for untrusted input. */
export function checkCall(frame: Frame, call: Call, rules: readonly CallRule[]): boolean {
  for (const found of rules) {
    if (found.role === 'misuse') {
      reportMisuse(frame, found.rule.rule, call.at);
    } else if (found.role === 'sink') {
      for (const value of operandValues(frame, call, found.rule.operand)) {
        checkSink(frame, found.rule, value, call.at);
      }
    }
  }
  return rules.some((found) => found.role === 'sink' && !KINDS[found.rule.weakness]);
}

/** A write to a member of a library's value. `step` is `.name` or `[]`. */
export function checkAssignment(
  frame: Frame,
  owner: Value,
  step: string,
  values: readonly Value[],
  at: Span,
): void {
  const { assignments } = frame.unit.rules;
  if (!assignments.has(step.replace('.', ''))) {
    return;
  }
  const owners = namesOf(owner);
  for (const rule of assignments.find((owners.length > 0 ? owners : ['?']).map((name) => name + step))) {
    if ('weakness' in rule) {
      for (const value of values) {
        checkSink(frame, rule, value, at);
      }
    } else if (values.at(-1)?.constant === rule.is) {
      reportMisuse(frame, rule.rule, at);
    }
  }
}

/** A value that is given a name: a variable, a member, a record's key or a keyword. */
export function checkNamedValue(frame: Frame, name: string, value: Value, at: Span): void {
  const { targets, keys } = frame.unit.rules;
  if (value.constant === undefined && value.taints.length === 0) {
    return;
  }
  for (const rule of targets) {
    if ('weakness' in rule) {
      if (value.taints.length > 0 && rule.target.test(name)) {
        checkSink(frame, rule, value, at);
      }
    } else if (
      value.constant === rule.is &&
      rule.target.test(name) &&
      (rule.path?.test(frame.unit.path) ?? true)
    ) {
      reportMisuse(frame, rule.rule, at);
    }
  }
  for (const rule of keys.filter(({ key }) => key === name)) {
    checkSink(frame, rule, value, at);
  }
}

export function checkReturn(frame: Frame, returned: Value, at: Span): void {
  const { returns } = frame.unit.rules;
  if (returns.length === 0 || !frame.code || deepTaints(frame, returned).length === 0) {
    return;
  }
  const annotations = annotationText(frame);
  const isTuple = returned.things.every((thing) => thing.isTuple);
  const [value = returned, ...others] = (isTuple && knownItems(frame, returned)) || [];
  const isOtherThanHtml = others
    .flatMap(({ things }) => things.flatMap((thing) => fieldsOf(frame, thing)))
    .some(
      ([header, { constant }]) =>
        /^content-type$/i.test(header) && /^(?!.*(html|svg))\w+\//.test(String(constant)),
    );
  const { returnType } = frame.code.definition;
  for (const rule of returns) {
    const fits =
      !(isOtherThanHtml && rule.weakness === 'xss') &&
      (rule.returnType?.test(returnType ? frame.textOf(returnType) : '') ?? true) &&
      conditionsHold(frame, callWith(at, [value]), rule.when);
    if (fits && !rule.unless?.test(annotations) && describesFunction(frame, rule.returnedBy)) {
      checkSink(frame, rule, value, at);
    }
  }
}
