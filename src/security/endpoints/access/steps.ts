// Takes what stands before a handler apart: lists, annotations, dependencies and the wrappers of libraries.

import type { Parameter } from '../../../code/ir/ir';
import { NOWHERE } from '../../../code/model/declarations';
import type { Method } from '../../../code/model/hierarchy';
import type { Framework, GuardRule } from '../../rules/endpoint-schema';
import { alternativesOf, matchesAny } from '../../rules/patterns';
import { construct, ownerOf, runFunction } from '../evaluator/calls';
import { evaluate } from '../evaluator/expressions';
import type { Machine } from '../evaluator/machine';
import { methodOf } from '../evaluator/members';
import { heldAt, holds, namesOf, rulesFor, shown, valuesAt } from '../evaluator/operands';
import {
  argumentsOf,
  type Call,
  callWith,
  type FunctionValue,
  flatten,
  force,
  type Held,
  nameInId,
  nameOf,
  optionsOf,
  principal,
  unknown,
  type Value,
} from '../evaluator/values';
import { aliased } from '../routing/aliases';
import { type Mark, marksOfClass, marksOfFunction } from '../routing/marks';
import { isWithinScope } from '../routing/route-patterns';
import type { Step } from '../routing/router';
import { demandsOf } from './built-policies';
import { baseMakers, hookOf } from './inherited';

export interface GuardMatch {
  rule: GuardRule;
  /** The call whose operands the rule speaks of. */
  call: Call;
}

/** A step with its value worked out. With `known`, a rule says what it is, and it need not be run. */
export interface PlainStep extends Step {
  value: Value;
  known?: GuardMatch;
  /** It is an annotation, which cannot be run. */
  mark?: Mark;
}

const MAX_NESTING = 5;
const BY_RETURN: Step['calling'] = { parameters: [], continues: 'by-return' };

/** For a call, or else for the calls that made its callee. */
export function guardRuleFor(machine: Machine, first: Call): GuardMatch | undefined {
  let call: Call | undefined = first;
  for (let level = 0; call && level < 3; level++) {
    const matching: Call = call;
    const rule = rulesFor(machine.book.guards, matching).find(({ when }) => holds(matching, when));
    if (rule) {
      return { rule, call };
    }
    call = matching.callee?.kind === 'object' ? matching.callee.made : undefined;
  }
  return undefined;
}

/** Some annotations do nothing in a configured application until a switch turns them on. */
export function isEnabled(
  { program, book }: Machine,
  { enabled }: Extract<GuardRule, { grants: unknown }>,
): boolean {
  const isMentioned = (word: string): boolean => program.mentioning(book.language, word).length > 0;
  return !enabled || !isMentioned(enabled.beside) || enabled.by.some(isMentioned);
}

/** The method that a reference such as `notes::list` stands for. */
export function unforwarded(machine: Machine, value: Value): Value {
  const definition = value.kind === 'function' ? machine.program.function(value.id)?.definition : undefined;
  const [only] = definition?.parameters[0]?.name.startsWith('%') ? (definition.body ?? []) : [];
  if (
    value.kind !== 'function' ||
    only?.kind !== 'return' ||
    only.value?.kind !== 'call' ||
    only.value.construct
  ) {
    return value;
  }
  const { callee } = only.value;
  const target = machine.aside(() =>
    principal(evaluate(machine.frameOf(value.id, value.scope, value.self), callee)),
  );
  return target.kind === 'function' && machine.program.signature(target.id)?.body !== 'none' ? target : value;
}

export function inheritedGuard(machine: Machine, self: Value | undefined): GuardMatch | undefined {
  const makers = self?.kind === 'object' && self.type !== undefined ? baseMakers(machine, self.type) : [];
  return makers.map((call) => guardRuleFor(machine, call)).find(Boolean);
}

/** What a value such as `Depends(f)` runs. */
export function dependencyIn(machine: Machine, value: Value): Value | undefined {
  const made = value.kind === 'object' ? value.made : undefined;
  const found =
    made && machine.book.routing.find(made.names).find(({ section }) => section === 'dependencies');
  if (made && found?.section === 'dependencies') {
    return principal(heldAt(made, found.rule.runs)[0] ?? unknown({ isOpen: false }));
  }
  // A type's alias may bring one along.
  const isAlias = made?.name === '' && made.names.length === 0;
  return isAlias
    ? flatten(made.args)
        .map((part) => dependencyIn(machine, part))
        .find(Boolean)
    : undefined;
}

export function dependencyOf(
  machine: Machine,
  { id, scope }: FunctionValue,
  { fallback, annotations = [], type }: Parameter,
): Value | undefined {
  const frame = machine.frameOf(id, scope);
  const written = [
    ...annotations,
    fallback,
    type?.kind === 'name' || type?.kind === 'member' ? type : undefined,
  ];
  return machine.aside(() =>
    written.map((part) => part && dependencyIn(machine, principal(evaluate(frame, part)))).find(Boolean),
  );
}

export function classOf(machine: Machine, { id, self }: FunctionValue): string | undefined {
  const owner = machine.program.signature(id)?.owner;
  return (self?.kind === 'object' && self.type) || (owner && ownerOf(machine.frameOf(id), owner));
}

/** The fields of a class that its framework fills, with what fills them. Those of its bases come first. */
export function fieldDependencies(
  machine: Machine,
  type: string | undefined,
  { dependencies }: Framework,
): [string, Value][] {
  if (type === undefined || !dependencies.some(({ inFields }) => inFields)) {
    return [];
  }
  const key = `fields ${type}`;
  const self = force(machine.once.get(key) ?? unknown({ fields: new Map() }));
  if (!machine.once.has(key)) {
    machine.once.set(key, self);
    for (const id of machine.hierarchy
      .lineage(type)
      .classes.flatMap((base) => machine.program.class(base)?.initialiser ?? [])
      .reverse()) {
      machine.aside(() =>
        runFunction({ kind: 'function', id, self }, callWith(machine.frameOf(id), NOWHERE, [])),
      );
    }
  }
  return [...((self.kind === 'object' && self.fields) || [])].flatMap(([name, held]): [string, Value][] => {
    const dependency = dependencyIn(machine, principal(held));
    return dependency ? [[name, dependency]] : [];
  });
}

export function dependencyStep(step: Step, value: Value): PlainStep {
  return {
    ...step,
    value,
    kind: step.kind === 'global' || step.kind === 'router' ? step.kind : 'dependency',
    calling: BY_RETURN,
  };
}

export function plainSteps(machine: Machine, step: Step, depth = 0): PlainStep[] {
  return flatten([step.value]).flatMap((held) => {
    const meant = depth < MAX_NESTING ? aliased(machine, step, held) : undefined;
    if (meant) {
      return plainSteps(machine, { ...step, value: meant }, depth + 1);
    }
    const options = optionsOf(held);
    return options
      .filter(({ kind }) => kind !== 'constant')
      .flatMap((value) =>
        plainStep(machine, { ...step, value, isUnsure: step.isUnsure || options.length > 1 }, depth),
      );
  });
}

function plainStep(machine: Machine, step: PlainStep, depth: number): PlainStep[] {
  const { value } = step;
  // A router may have got the member only after it was read.
  const holder = value.kind === 'object' ? value.parent : undefined;
  const late = holder?.kind === 'object' ? holder.router?.members?.get(nameOf(value)) : undefined;
  if (late && depth < MAX_NESTING) {
    return plainSteps(machine, { ...step, value: late }, depth + 1);
  }
  const dependency = dependencyIn(machine, value);
  const own = dependency ? dependencyStep(step, dependency) : step;
  // A record among a route's arguments holds its options.
  if (own.value.kind === 'object' && !own.value.isOpen) {
    return [];
  }
  const frame = machine.frameOf(step.site.slice(0, step.site.lastIndexOf('@')));
  // A class that wraps is given the next handler when it is made.
  const next = own.calling.wraps ? [unknown({ isNext: true })] : [];
  const target =
    own.value.kind === 'class' && own.calling !== BY_RETURN
      ? instanceOf(own.value, callWith(frame, NOWHERE, next, { isOpen: true }))
      : own.value;
  const made = target.kind === 'object' ? target.made : undefined;
  const known = guardRuleFor(
    machine,
    callWith(frame, NOWHERE, [], { names: namesOf(own.value), callee: made ? target : undefined }),
  );
  if (!known && target.kind === 'object' && target.type !== undefined) {
    const calling = own.value === target ? own.calling : { ...own.calling, wraps: undefined };
    return instanceSteps(
      machine,
      { ...own, value: target, calling },
      target.type,
      callWith(frame, NOWHERE, []),
    );
  }
  return withKnown(machine, { ...own, value: target }, known, depth);
}

/** Its hooks, and then its main method. Without one, it is what its library's base is. */
function instanceSteps(machine: Machine, step: PlainStep, type: string, like: Call): PlainStep[] {
  const { calling, value } = step;
  const found = (names: readonly string[]): Method[] =>
    names.flatMap((name) => methodOf(machine, type, name) ?? []);
  const hooks = found(alternativesOf(calling.hooks ?? [])).map(
    ({ id }): PlainStep => ({
      ...step,
      value: { kind: 'function', id, self: value, label: nameOf(value) },
      calling: { parameters: calling.parameters, continues: 'by-nothing' },
    }),
  );
  if (
    found([...alternativesOf(calling.method ?? []), ...(machine.semantics.protocols?.call ?? [])]).length > 0
  ) {
    return [...hooks, step];
  }
  const inherited = inheritedGuard(machine, value);
  if (inherited) {
    const hook = 'hook' in inherited.rule && hookOf(machine, value, inherited) && inherited.rule.hook;
    return [...hooks, hook ? { ...step, calling: hook } : { ...step, known: inherited }];
  }
  const base = value.kind === 'object' ? value.baseCall : undefined;
  const known = guardRuleFor(machine, {
    ...(base ?? like),
    callee: undefined,
    names: machine.hierarchy.lineage(type).libraries,
  });
  return known || !calling.hooks ? [...hooks, { ...step, known }] : hooks;
}

function instanceOf(value: Value & { kind: 'class' }, call: Call): Value {
  return call.frame.machine.aside(() => force(construct(value, call)), { solo: { isDropped: true } });
}

function withKnown(
  machine: Machine,
  step: PlainStep,
  known: GuardMatch | undefined,
  depth: number,
): PlainStep[] {
  if (known && 'policy' in known.rule && depth < MAX_NESTING) {
    const { policy, builder } = known.rule;
    return flatten(heldAt(known.call, policy))
      .flatMap((value) => demandsOf(machine, step.framework, value, builder, known.call))
      .flatMap(({ known: demand, isUnsure }) =>
        withKnown(machine, { ...step, isUnsure: step.isUnsure || isUnsure }, demand, depth + 1),
      );
  }
  if (!known || !('attaches' in known.rule)) {
    const skips = known && 'skips' in known.rule ? known.rule.skips : undefined;
    return [{ ...(skips ? narrowed(step, ({ path }) => !skips.test(path)) : step), known }];
  }
  const except = heldAt(known.call, known.rule.except);
  const attached: Held = { kind: 'list', items: heldAt(known.call, known.rule.attaches) };
  const inner = {
    ...(except.length > 0 ? narrowed(step, (route) => isWithinScope(route, [], except)) : step),
    value: attached,
    mark: undefined,
    streams: known.rule.streams ?? step.streams,
    calling: known.rule.calling ?? (step.mark ? step.framework.middleware : step.calling),
  };
  return depth < MAX_NESTING ? plainSteps(machine, inner, depth + 1) : [step];
}

function narrowed(step: PlainStep, test: NonNullable<Step['appliesTo']>): PlainStep {
  const { appliesTo: earlier = (): boolean => true } = step;
  return { ...step, appliesTo: (route, base) => earlier(route, base) && test(route, base) };
}

/** The project's function that serves the request, inside all that wraps it. */
export function innermost(held: Held, depth = 0): FunctionValue | undefined {
  const value = principal(held);
  const parts =
    value.kind === 'function'
      ? value.wraps
        ? [value.wraps]
        : []
      : value.kind === 'object' && value.made && !value.type
        ? argumentsOf(value.made)
        : [];
  const inner =
    depth < MAX_NESTING
      ? flatten(parts)
          .map((part) => innermost(part, depth + 1))
          .findLast(Boolean)
      : undefined;
  return inner ?? (value.kind === 'function' ? value : undefined);
}

/** What a handler's own declaration puts before it. */
export function declaredSteps(machine: Machine, step: Step, handler: FunctionValue): PlainStep[] {
  const { id, scope, firstMark } = handler;
  const type = classOf(machine, handler);
  const marks = [
    ...(type === undefined ? [] : marksOfClass(machine, type).map((mark) => ({ mark, wraps: false }))),
    ...[...new Set([step.declaredBy ?? id, id])]
      .flatMap((one) => marksOfFunction(machine, one, scope, firstMark))
      .map((mark) => ({ mark, wraps: true })),
  ];
  const replaces = ({ call }: Mark): boolean => {
    const rule = guardRuleFor(machine, call)?.rule;
    return Boolean(rule && 'grants' in rule && rule.replaces);
  };
  // Of such annotations only the nearest holds: the method's own, the one that it implements, and then its class's.
  const rivals = marks.filter(({ mark }) => replaces(mark));
  const nearest =
    (rivals.findLast(({ wraps }) => wraps) ?? rivals[0])?.mark.site.replace(/@[^@]*$/, '@') ?? '';
  const holding = marks.filter((one) => !rivals.includes(one) || one.mark.site.startsWith(nearest));
  const marked = markedSteps(machine, step, holding, step.view?.action ?? nameInId(id), type !== undefined);
  const parameters =
    step.framework.dependencies.length > 0 ? (machine.program.function(id)?.definition.parameters ?? []) : [];
  const dependencies = [
    ...fieldDependencies(machine, type, step.framework).map(([, value]) => value),
    ...parameters.flatMap((parameter) => dependencyOf(machine, handler, parameter) ?? []),
  ];
  return [
    ...dependencies.flatMap((value) =>
      plainStep(machine, dependencyStep({ ...step, kind: 'dependency' }, value), 0),
    ),
    ...marked,
  ];
}

/** `action` is the name of the method that serves. */
export function markedSteps(
  machine: Machine,
  step: Step,
  marks: readonly { mark: Mark; wraps: boolean }[],
  action: string | undefined,
  isMethod = true,
): PlainStep[] {
  return marks.flatMap(({ mark, wraps }) => {
    const known = guardRuleFor(machine, mark.call);
    const [only] =
      known && 'attaches' in known.rule ? valuesAt(known.call, known.rule.only).flatMap(shown) : [];
    if (
      only !== undefined &&
      only !== action &&
      !step.framework.classes.some(({ method = [] }) => matchesAny(method, [only]))
    ) {
      return [];
    }
    const isOwn =
      !known &&
      (mark.call.callee?.kind === 'function' ||
        (mark.call.callee?.kind === 'object' && mark.call.callee.made));
    const value = isOwn ? principal(mark.value) : unknown();
    const own: PlainStep = { ...step, value, mark, kind: 'annotation', site: mark.site };
    if (value.kind === 'function' && wraps && machine.semantics.decoratorsWrap) {
      return {
        ...own,
        mark: undefined,
        // The wrapper of a method is given the instance first.
        calling: {
          ...step.calling,
          parameters: [...(isMethod ? [''] : []), ...step.calling.parameters],
          wraps: true,
          continues: 'by-next',
        },
      } satisfies PlainStep;
    }
    return withKnown(
      machine,
      own,
      known ?? (value.kind === 'object' && value.made ? guardRuleFor(machine, value.made) : undefined),
      0,
    );
  });
}
