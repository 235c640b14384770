import type { Expression, Parameter, Span } from '../../../code/ir/ir';
import { matchesAny } from '../../rules/patterns';
import type { ParameterRule, Pattern } from '../../rules/rule-types';
import { safetyFor } from '../../rules/safety';
import { baseNames } from './classes';
import { namesOfAnnotation, namesOfType } from './declarations';
import type { Frame } from './frame';
import { Datum, NO_TAINTS, type Taint } from './taint';
import { openThing, type Thing } from './thing';
import { thingValue, type Value, withTaints } from './value';

interface SourceKind {
  kind?: string;
  safeFor?: readonly string[];
  alwaysSafeFor?: readonly string[];
}

/** `holder` remembers the datum, for sources that give the same data each time. */
export function newTaint(
  frame: Frame,
  { kind = 'input', safeFor, alwaysSafeFor }: SourceKind,
  at: Span,
  holder?: Thing,
): Taint {
  const datum = holder?.datum ?? new Datum(holder?.birth ?? frame.memory.now);
  if (holder) {
    holder.datum = datum;
  }
  return {
    kind,
    datum,
    safety: safetyFor(safeFor) | safetyFor(alwaysSafeFor),
    lasting: safetyFor(alwaysSafeFor),
    trace: { ...frame.place(at), action: 'source', subject: kind },
  };
}

/** The taint of a library's value that is a source just by being read. `name` is its last step. */
export function sourcesOnRead(frame: Frame, thing: Thing, name: string, at: Span): readonly Taint[] {
  const { reads } = frame.unit.rules;
  const direct = reads.has(name) ? reads.find(thing.allNames()).find((rule) => !rule.key) : undefined;
  const parent = thing.origin?.parent;
  const mayBeKeyed = parent && frame.unit.rules.keyPatterns.some((key) => key.test(name));
  const rule =
    direct ?? (mayBeKeyed ? reads.find(parent.allNames()).find(({ key }) => key?.test(name)) : undefined);
  return rule && !rule.unless?.test(annotationText(frame)) ? [newTaint(frame, rule, at, thing)] : NO_TAINTS;
}

export function annotationText(frame: Frame): string {
  return (frame.code?.definition.annotations ?? []).map((mark) => frame.textOf(mark)).join(' ');
}

/**
 * Adds what rules know about a parameter. Only a function that is analysed as an entry gets input from a
 * framework; `passed` is what a rule for callbacks says about this position.
 */
export function describeParameter(
  frame: Frame,
  parameter: Parameter,
  given: Value,
  entry?: { passed: string | undefined },
): Value {
  const { set, teamParameters } = frame.unit.rules;
  const isUnknown = given.constant === undefined && given.things.every((thing) => thing.isAnonymous);
  const rules =
    entry || isUnknown
      ? set.parameters.filter((rule) => (entry || rule.gives) && appliesTo(frame, rule, parameter))
      : [];

  const names = [...rules.map(({ gives }) => gives), entry?.passed].filter(
    (name) => name !== undefined && name !== '' && name !== 'input',
  );
  const value =
    names.length > 0 && given.things.length === 0
      ? thingValue(openThing(frame.memory.now, []), given.taints)
      : given;
  for (const thing of value.things) {
    thing.addNames(names.filter((name) => name !== undefined));
  }
  const isInput = entry?.passed === 'input' || teamParameters.has(parameter.name);
  const source = rules.find(({ gives }) => !gives) ?? (isInput && given.taints.length === 0 ? {} : undefined);
  return source ? withTaints(value, [newTaint(frame, source, parameter)]) : value;
}

function appliesTo(frame: Frame, rule: ParameterRule, parameter: Parameter): boolean {
  const parameters = frame.code?.definition.parameters ?? [];
  const marks = [
    ...(parameter.annotations ?? []),
    ...(parameter.fallback?.kind === 'call' ? [parameter.fallback] : []),
  ];
  const types = (): string[] => (parameter.type ? namesOfType(frame, parameter.type) : []);
  return (
    (rule.name?.test(parameter.name) ?? true) &&
    (rule.position === undefined || parameters[rule.position] === parameter) &&
    (rule.next?.test(parameters[parameters.indexOf(parameter) + 1]?.name ?? '') ?? true) &&
    (rule.previous?.test(parameters[parameters.indexOf(parameter) - 1]?.name ?? '') ?? true) &&
    (rule.path?.test(frame.unit.path) ?? true) &&
    (!rule.bare || marks.length === 0) &&
    (!rule.annotation ||
      matchesAny(
        rule.annotation,
        marks.flatMap((mark) => namesOfAnnotation(frame, mark)),
      )) &&
    describesFunction(frame, rule) &&
    (!rule.type || matchesAny(rule.type, types())) &&
    (!rule.exceptType || !matchesAny(rule.exceptType, types()))
  );
}

export function describesFunction(
  frame: Frame,
  rule: Pick<ParameterRule, 'functionName' | 'functionAnnotation' | 'classAnnotation' | 'base'>,
): boolean {
  const { code } = frame;
  if (!code) {
    return false;
  }
  const { definition, owner, scope } = code;
  const has = (pattern: Pattern | undefined, annotations: readonly Expression[] = []): boolean =>
    !pattern ||
    matchesAny(
      pattern,
      annotations.flatMap((mark) => frame.inScope(scope, () => namesOfAnnotation(frame, mark))),
    );
  return (
    (rule.functionName?.test(definition.name) ?? true) &&
    has(rule.functionAnnotation, definition.annotations) &&
    has(rule.classAnnotation, owner?.code?.kind === 'class' ? owner.code.definition.annotations : []) &&
    (!rule.base || (owner !== undefined && matchesAny(rule.base, baseNames(frame, owner))))
  );
}
