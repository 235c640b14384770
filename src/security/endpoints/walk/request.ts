// Calls a middleware, a dependency or a handler as its framework would.
import type { Parameter } from '../../../code/ir/ir';
import { NOWHERE } from '../../../code/model/declarations';
import { alternativesOf, matchesAny } from '../../rules/patterns';
import {
  classOf,
  dependencyOf,
  dependencyStep,
  fieldDependencies,
  guardRuleFor,
  type PlainStep,
} from '../access/steps';
import { callValue } from '../evaluator/calls';
import { evaluate } from '../evaluator/expressions';
import type { Frame, Machine } from '../evaluator/machine';
import { methodOf, typed } from '../evaluator/members';
import { shown, valuesAt } from '../evaluator/operands';
import {
  callWith,
  type FunctionValue,
  force,
  type Held,
  nameOf,
  principal,
  USER,
  unknown,
  type Value,
} from '../evaluator/values';
import type { DeployedRoute } from '../routing/deployed-routes';
import { marksOf, marksOfFunction } from '../routing/marks';
import { variablesIn } from '../routing/paths';
import { ask } from './questions';
import type { Trail } from './trail';
import { type Caller, WALK_STEPS, Walk } from './walk';

/** Plain data, since a verdict is saved under its hash. */
export interface Request {
  step: PlainStep;
  /** The route's full path. */
  path: string;
  method: string;
  /** The names and positions of the handler's parameters that a decorator fills with the user. */
  users?: readonly (string | number)[];
  route?: Pick<DeployedRoute, 'handler' | 'localPath'>;
  /** The annotations of the route's class and handler. */
  marks?: readonly PlainStep[];
  /** Present if the step is the route's handler: the function inside all that wraps it. */
  handler?: FunctionValue;
  /** An earlier step has turned away all who are not signed in. */
  isSignedIn?: boolean;
  /** The steps before the handler that have been judged guards, by `codeOf`. As dependencies, they give the user. */
  guards?: readonly string[];
}

const MAX_DEPENDENCIES = 6;

export function runRequest(machine: Machine, request: Request, caller: Caller): Trail {
  const walk = new Walk(machine, request, caller);
  const { trail } = walk;
  const { step, handler } = request;
  const { calling, site } = step;
  machine.walk(walk, WALK_STEPS, () => {
    const frame = machine.frameOf(site.slice(0, site.lastIndexOf('@')));
    if (step.known && 'asks' in step.known.rule) {
      walk.isServing = true;
      ask(walk, step.known.rule, step.known.call);
      trail.passes = machine.thread.flow !== 'dead';
      trail.isCut = machine.thread.fuel.left <= 0;
      return;
    }
    const next = unknown({ isNext: true });
    const { inner } = step;
    if (inner) {
      inner.isNext = true;
      machine.thread.undo.push(() => Object.assign(inner, { isNext: undefined }));
    }
    const outer = entryOf(machine, step);
    const entry = calling.wraps
      ? entryOf(machine, { ...step, value: principal(callValue(outer, callWith(frame, NOWHERE, [next]))) })
      : outer;
    const parameters =
      entry.kind === 'function' ? (machine.program.signature(entry.id)?.parameters ?? []) : [];
    // Such a one handles errors.
    if (
      entry === next ||
      (calling.skipsLonger && parameters.filter(({ rest }) => !rest).length > calling.parameters.length)
    ) {
      trail.passes = true;
      return;
    }
    if (entry.kind === 'object' && !entry.type && !handler && !entry.isNext && !isWrapper(entry)) {
      Object.assign(trail, {
        passes: true,
        doubt: `No rule describes ${nameOf(step.value) || 'a middleware'}`,
      });
      return;
    }
    const bound =
      entry.kind === 'function' && calling.self
        ? { ...entry, self: givenAs(walk, frame, calling.self) }
        : entry;
    const given = calling.parameters.map((name) => givenAs(walk, frame, name));
    const { callee, args } = injected(walk, frame, bound, given, 0);
    const call = callWith(frame, NOWHERE, args, { isOpen: true });
    walk.isServing = true;
    // A wrapper may have a library's guard on itself.
    for (const mark of calling.wraps && entry.kind === 'function'
      ? marksOfFunction(machine, entry.id, entry.scope)
      : []) {
      if (guardRuleFor(machine, mark.call)) {
        walk.beforeCall({ ...mark.call, args: mark.call.args.filter(({ kind }) => kind === 'constant') });
      }
    }
    const result = callValue(callee, call);
    if (!walk.answers.hasExited && machine.thread.flow !== 'dead') {
      walk.answers.end(result, call);
    }
    trail.isCut = machine.thread.fuel.left <= 0;
    trail.doubt ??= trail.isCut ? 'Its code could not be read to the end' : undefined;
  });
  return trail;
}

/** The id of a function, or of an instance's class. */
export function codeOf(value: Value): string | undefined {
  return value.kind === 'function' ? value.id : value.kind === 'object' ? value.type : undefined;
}

function isWrapper({ made }: Value & { kind: 'object' }): boolean {
  return (
    made?.args.some((held) => held.kind === 'function' || (held.kind === 'object' && held.isNext)) ?? false
  );
}

/** Of an instance, the method that the framework calls. */
export function entryOf(machine: Machine, { value, calling }: PlainStep): Value {
  const type = value.kind === 'object' ? value.type : undefined;
  const method =
    type === undefined
      ? undefined
      : [...alternativesOf(calling.method ?? []), ...(machine.semantics.protocols?.call ?? [])]
          .map((name) => methodOf(machine, type, name))
          .find(Boolean);
  if (type !== undefined && !method) {
    return unknown({ step: nameOf(value) });
  }
  return method ? { kind: 'function', id: method.id, self: value } : value;
}

function givenAs(walk: Walk, frame: Frame, name: string): Value {
  const value = unknown({ epoch: walk.machine.thread.epoch });
  if (name === 'next' || name === 'user') {
    return walk.reads.given(name, frame, NOWHERE, value);
  }
  return name === 'input'
    ? { ...value, origin: { from: 'caller', in: 'body' } }
    : { ...value, names: name ? [name] : [], isGiven: true };
}

/** Where a framework fills parameters by their annotations and types, and not by their positions. */
function injected(
  walk: Walk,
  frame: Frame,
  callee: Value,
  given: Held[],
  depth: number,
): { callee: Value; args: Held[] } {
  const { machine } = walk;
  const { framework, declaredBy, calling } = walk.request.step;
  if (
    callee.kind !== 'function' ||
    calling.wraps ||
    framework.parameters.length + framework.dependencies.length === 0
  ) {
    return { callee, args: given };
  }
  const declared = {
    ...callee,
    id: (depth === 0 && callee.id === walk.request.handler?.id && declaredBy) || callee.id,
  };
  const type = classOf(machine, callee);
  const fields = fieldDependencies(machine, type, framework).map(([name, value]): [string, Held] => [
    name,
    resultOf(walk, frame, value, depth),
  ]);
  const self =
    fields.length > 0 ? unknown({ type, fields: new Map(fields), epoch: machine.thread.epoch }) : callee.self;
  const parameters =
    machine.program.function(declared.id)?.definition.parameters.filter(({ rest }) => !rest) ?? [];
  const args = parameters.map((parameter, position) => {
    const dependency =
      framework.dependencies.length > 0 ? dependencyOf(machine, declared, parameter) : undefined;
    if (depth === 0 && walk.request.users?.some((key) => key === position || key === parameter.name)) {
      return unknown({ origin: USER });
    }
    return dependency
      ? resultOf(walk, frame, dependency, depth)
      : (given[position] ?? byRule(walk, declared, parameter));
  });
  return { callee: { ...callee, self }, args };
}

function resultOf(walk: Walk, frame: Frame, dependency: Value, depth: number): Held {
  const { machine, request, trail, caller } = walk;
  const { thread } = machine;
  const step = dependencyStep(request.step, dependency);
  if (
    dependency.kind === 'class' ||
    (dependency.kind === 'object' && !dependency.isOpen) ||
    depth > MAX_DEPENDENCIES
  ) {
    return unknown({ type: dependency.kind === 'class' ? dependency.id : undefined });
  }
  if (request.guards?.includes(codeOf(dependency) ?? '')) {
    return unknown({ origin: USER });
  }
  const earlier = trail.identityRead;
  const { callee, args } = injected(walk, frame, entryOf(machine, step), [], depth + 1);
  const result = force(callValue(callee, callWith(frame, NOWHERE, args, { isOpen: true })));
  // One that yields is taken for a list.
  const [only = result] = result.kind === 'list' && result.items.length === 1 ? result.items : [];
  const findsUser = caller !== 'anonymous' && !earlier && trail.identityRead;
  return findsUser ? unknown({ origin: USER, epoch: thread.epoch }) : only;
}

function byRule(walk: Walk, { id, scope }: FunctionValue, parameter: Parameter): Value {
  const { machine, request } = walk;
  const frame = machine.frameOf(id, scope);
  const { annotations = [], fallback, type, name } = parameter;
  const marks = marksOf(frame, [...annotations, ...(fallback?.kind === 'call' ? [fallback] : [])]);
  const value = typed(frame, unknown({ epoch: machine.thread.epoch }), type);
  const typeNames = [
    ...(value.kind === 'object' ? value.names : []),
    `?${type && 'name' in type ? type.name : ''}`,
  ];
  for (const rule of request.step.framework.parameters) {
    const { annotation, gives } = rule;
    const mark = annotation && marks.find(({ call }) => matchesAny(annotation, call.names));
    // A pattern's groups may have no names.
    const isInPath = variablesIn(request.path).includes(name) || /\((?!\?)/.test(request.path);
    if (
      value.kind === 'object' &&
      (gives !== 'path' || annotation || rule.type || isInPath) &&
      (!annotation || mark) &&
      (!rule.type || matchesAny(rule.type, typeNames))
    ) {
      if (gives === 'nothing' || gives === 'user') {
        return gives === 'user'
          ? walk.reads.given('user', frame, parameter, value)
          : { ...value, names: [...(rule.named ? [rule.named] : []), ...value.names], isGiven: true };
      }
      const [written] = mark ? valuesAt(mark.call, rule.name).flatMap(shown) : [];
      const isModel = value.type !== undefined && !machine.program.class(value.type)?.isEnum;
      if (isModel || (gives === 'body' && written === undefined && !type)) {
        walk.reads.fill(value, gives === 'query' && !mark ? 'body' : gives);
        return value;
      }
      return walk.reads.input(frame, parameter, value, { from: 'caller', in: gives, name: written ?? name });
    }
  }
  return fallback ? force(evaluate(frame, fallback)) : value;
}
