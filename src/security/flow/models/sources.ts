// Where untrusted data comes in: by a read, or as a parameter.
import type { Expression, Parameter, Span } from '../../../code/ir/ir';
import { fileOf } from '../../../code/model/file-model';
import { written } from '../../../code/model/walk';
import { alternativesOf, lastStepsOf, matchesAny } from '../../rules/patterns';
import type { ParameterRule, Pattern, Source } from '../../rules/rule-types';
import { DOUBT } from '../heap/doubts';
import { type AbstractObject, namesOf } from '../heap/object';
import { NO_TAINTS, sanitize, type Taint, TaintLabel, UNSAFE } from '../heap/taint';
import { objectValue, type Value, withTaints } from '../heap/value';
import { classesOf, lineageOf, ownerOf } from '../interpreter/classes';
import { DISTINCTIVE_NAME } from '../interpreter/dispatch';
import { evaluate } from '../interpreter/expressions';
import type { Frame } from '../interpreter/frame';
import { addNames, namesOfType } from '../interpreter/variables';
import { ARGUMENT, INPUT } from '../rule-book';
import { constrainedParameter } from './constraints';

export function newTaint(
  frame: Frame,
  {
    kind = INPUT,
    safeFor,
    alwaysSafeFor,
    checkedNear,
    oneStep,
    encoded,
  }: Pick<Source, 'kind' | 'safeFor' | 'alwaysSafeFor' | 'checkedNear' | 'oneStep' | 'encoded'>,
  at: Span,
  label = new TaintLabel(),
): Taint {
  const lasting = frame.book.safetyFor(alwaysSafeFor);
  const isChecked = checkedNear && [...frame.code.words].some((word) => checkedNear.test(word));
  frame.meet(kind);
  return {
    kind,
    label,
    safety:
      frame.book.safetyFor(safeFor) |
      lasting |
      frame.book.doubtsOf(kind) |
      (oneStep ? DOUBT.step : UNSAFE) |
      (encoded ? DOUBT.encoded : UNSAFE) |
      (isChecked ? DOUBT.checked : UNSAFE),
    lasting,
    trace: [frame.step('source', kind, at)],
  };
}

/** The taint of a library's value that is a source just by being read. `name` is its last step. */
export function sourcesOnRead(
  frame: Frame,
  object: AbstractObject,
  name: string,
  at: Span,
): readonly Taint[] {
  const { reads, keyPatterns } = frame.book;
  if (
    object.isUnread &&
    frame.book.isSourceStep(name) &&
    (DISTINCTIVE_NAME.test(name) || isTypedElsewhere(frame))
  ) {
    frame.needSolver();
  }
  const direct = reads.has(name) ? reads.find(object.allNames()).find((rule) => !rule.key) : undefined;
  const parent = object.origin?.parent;
  const mayBeKeyed =
    parent && reads.has(parent.origin?.key ?? '') && keyPatterns.some((key) => key.test(name));
  const isKeyed =
    mayBeKeyed || (parent && parent.origin?.key === undefined && keyPatterns.some((key) => key.test(name)));
  const rule =
    direct ??
    (parent && isKeyed ? reads.find(parent.allNames()).find(({ key }) => key?.test(name)) : undefined);
  return rule && !rule.unless?.test(frame.code.annotationText ?? '')
    ? [newTaint(frame, rule, at, object.label)]
    : NO_TAINTS;
}

function isTypedElsewhere({ book, code }: Frame): boolean {
  return book.rules.sources.some(({ typedElsewhere }) => typedElsewhere?.test(code.file));
}

/**
 * Adds what rules know about a parameter. Only an entry gets input from a framework; `passed` is what a rule for
 * callbacks says about this position.
 */
export function describeParameter(
  frame: Frame,
  parameter: Parameter,
  given: Value,
  entry?: { passed: string | undefined },
): Value {
  const { rules, settings } = frame.book;
  const isUnknown = given.constant === undefined && given.objects.every((object) => object.isAnonymous);
  const fitting =
    entry || isUnknown
      ? rules.parameters.filter((rule) => (entry || rule.gives) && appliesTo(frame, rule, parameter))
      : [];
  const names = [...fitting.map(({ gives }) => gives), entry?.passed].flatMap((name) =>
    name && !frame.book.isKind(name) ? name : [],
  );
  const value =
    names.length > 0 && given.objects.length === 0 ? objectValue(frame.unknownObject(), given.taints) : given;
  for (const object of names.length > 0 ? value.objects : []) {
    addNames(frame, object, names);
  }
  if (fitting.some(({ isService }) => isService)) {
    return value;
  }
  const passed = entry?.passed !== undefined && frame.book.isKind(entry.passed) ? entry.passed : undefined;
  const kind =
    settings.parameters.has(parameter.name) || (entry && isRouted(frame, parameter)) ? INPUT : passed;
  const source =
    fitting.find((rule) => !rule.gives && !rule.kind) ??
    fitting.find(({ gives }) => !gives) ??
    (kind && given.taints.length === 0 ? { kind } : undefined);
  const label = value.objects[0]?.label;
  if (source) {
    const isStep = fitting.some(({ stepWhen = [] }) =>
      stepWhen.some((form) => frame.code.annotationText?.includes(form.replace('…', parameter.name))),
    );
    const taints = sanitize([newTaint(frame, source, parameter, label)], isStep ? DOUBT.step : UNSAFE);
    const input = withTaints(value, taints);
    return constrainedParameter(frame, parameter, input);
  }
  return entry && names.length === 0 ? withTaints(value, argumentTaints(frame, parameter, label)) : value;
}

function isRouted({ program, code }: Frame, { name, rest }: Parameter): boolean {
  const { routed = {} } = program.role(code.file) ?? {};
  const inputs = Object.hasOwn(routed, code.definition.name) ? routed[code.definition.name] : undefined;
  return inputs !== undefined && (inputs.includes(name) || rest !== undefined);
}

/** What anyone may give to a public function of a published package. */
function argumentTaints(frame: Frame, parameter: Parameter, label: TaintLabel | undefined): readonly Taint[] {
  const { program, code, environment } = frame;
  const { exposure } = program.role(code.file) ?? {};
  if (!exposure || frame.isLocal || environment.probing(code.id) !== 'probed') {
    return NO_TAINTS;
  }
  // A caller that is asked for a number is taken to give one.
  const { converts } = frame.book.rules.dataClasses ?? {};
  if (converts && parameter.type && matchesAny(converts, namesOfType(frame, parameter.type))) {
    return NO_TAINTS;
  }
  return sanitize(
    [newTaint(frame, { kind: ARGUMENT }, parameter, label)],
    exposure === 'inner' ? DOUBT.inner : UNSAFE,
  );
}

function appliesTo(frame: Frame, rule: ParameterRule, parameter: Parameter): boolean {
  const { parameters, heldBy = [] } = frame.code.definition;
  const position = parameters.indexOf(parameter);
  const marks = [
    ...(parameter.annotations ?? []),
    ...(parameter.fallback?.kind === 'call' ? [parameter.fallback] : []),
  ];
  const types = (): string[] => (parameter.type ? namesOfType(frame, parameter.type) : []);
  return (
    (rule.name?.test(parameter.name) ?? true) &&
    (rule.position === undefined || rule.position === position) &&
    (rule.next?.test(parameters[position + 1]?.name ?? '') ?? true) &&
    (rule.previous?.test(parameters[position - 1]?.name ?? '') ?? true) &&
    (!rule.heldBy || heldBy.some((name) => rule.heldBy?.test(name))) &&
    (!rule.isPublic || frame.code.definition.isPublic === true) &&
    (!rule.bare || marks.length === 0) &&
    isAnnotated(frame, rule.annotation, marks) &&
    describesFunction(frame, rule) &&
    isInFile(frame, rule) &&
    (!rule.type || matchesAny(rule.type, types())) &&
    (!rule.exceptType || !matchesAny(rule.exceptType, types()))
  );
}

export function isInFile({ program, code: { file } }: Frame, { path, mentions }: ParameterRule): boolean {
  return (
    (path?.test(file) ?? true) &&
    (!mentions || alternativesOf(mentions).some((word) => program.mentions(file, word)))
  );
}

export function isAnnotated(
  frame: Frame,
  pattern: Pattern | undefined,
  annotations: readonly Expression[] = [],
  ofClass?: string,
): boolean {
  if (!pattern) {
    return true;
  }
  return annotations.some((annotation) => {
    const mark = annotation.kind === 'call' ? annotation.callee : annotation;
    const step = written(mark).replace(/.*\./, '');
    const value = ofClass === undefined ? evaluate(frame, mark) : undefined;
    const names = value
      ? [...namesOf(value), `?${step}`]
      : namesOfType(frame, mark, { file: fileOf(ofClass ?? '') });
    const matches = matchesAny(pattern, names);
    if (!matches && value?.objects.some(({ isUnread }) => isUnread) && lastStepsOf(pattern).includes(step)) {
      frame.needSolver();
    }
    return matches;
  });
}

export function describesFunction(
  frame: Frame,
  rule: Pick<ParameterRule, 'functionName' | 'functionAnnotation' | 'classAnnotation' | 'base'>,
): boolean {
  const { definition } = frame.code;
  const owner = ownerOf(frame);
  const extendsIt = (base: Pattern): boolean => {
    const lineage = owner === undefined ? undefined : lineageOf(frame, owner);
    const own = classesOf(frame, owner).map(({ name }) => `?${name}`);
    const matches = matchesAny(base, [...(lineage?.libraries ?? []), ...own]);
    if (!matches && lineage && (lineage.isPartial || own.length === 0)) {
      frame.needSolver();
    }
    return matches;
  };
  return (
    (rule.functionName?.test(definition.name) ?? true) &&
    isAnnotated(frame, rule.functionAnnotation, definition.annotations) &&
    (!rule.classAnnotation ||
      (owner !== undefined &&
        isAnnotated(frame, rule.classAnnotation, frame.program.class(owner)?.annotations, owner))) &&
    (!rule.base || extendsIt(rule.base))
  );
}
