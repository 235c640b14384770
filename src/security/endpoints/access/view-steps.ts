// What a view's class and the project's settings put before a handler.

import { NOWHERE } from '../../../code/model/declarations';
import { fileOf } from '../../../code/model/file-model';
import type { Calling, Framework } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import { runFunction } from '../evaluator/calls';
import type { Machine } from '../evaluator/machine';
import { methodOf } from '../evaluator/members';
import { namesOf } from '../evaluator/operands';
import {
  type Call,
  callWith,
  constant,
  either,
  type FunctionValue,
  flatten,
  force,
  type Held,
  NOTHING,
  nameOf,
  optionsOf,
  unknown,
  type Value,
} from '../evaluator/values';
import { settingOf } from '../routing/dotted-names';
import { type Mark, marksOfClass, marksOfFunction } from '../routing/marks';
import type { Step } from '../routing/router';
import type { ServedRoute } from '../routing/served-routes';
import { attributesOf, basesOf } from '../routing/views';
import { filterSteps } from './class-filters';
import { classOf, markedSteps, type PlainStep, plainSteps } from './steps';

type Rule = Framework['classes'][number];

/** `outer` comes before the route's own steps, and `inner` after them. */
export function viewSteps(
  machine: Machine,
  route: ServedRoute,
  handler: FunctionValue | undefined,
): { outer: PlainStep[]; inner: PlainStep[] } {
  const { framework, view } = route.handler;
  if (framework.classes.length + framework.settings.length === 0) {
    return { outer: [], inner: filterSteps(machine, route) };
  }
  const type = view?.type ?? (handler && classOf(machine, handler));
  const libraries = type === undefined ? [] : machine.hierarchy.lineage(type).libraries;
  const marks = handler ? marksOfFunction(machine, handler.id, handler.scope) : [];
  const rules = framework.classes.filter(
    ({ base, annotation = [] }) =>
      (type !== undefined && (!base || matchesAny(base, libraries))) ||
      marks.some(({ call }) => matchesAny(annotation, call.names)),
  );
  const step: Step = { ...route.handler, kind: 'middleware', calling: framework.middleware };
  const attributes = type === undefined ? undefined : attributesOf(machine, { type, made: view?.made });
  const subject = { machine, route, step, type, marks, attributes };
  const outer = framework.settings
    .flatMap((setting) =>
      stepsIn(machine, { ...step, kind: 'global' }, settingOf(machine, setting, fileOf(route.site))),
    )
    .filter(({ value }) => !rules.some(({ skips = [] }) => matchesAny(skips, namesOf(value))));
  const ofClass = (type === undefined || handler ? [] : marksOfClass(machine, type)).map((mark) => ({
    mark,
    wraps: false,
  }));
  return {
    outer,
    inner: [
      ...markedSteps(machine, route.handler, ofClass, view?.action),
      ...rules.flatMap((rule) => [...inherited(subject, rule), ...listed(subject, rule)]),
    ],
  };
}

interface Subject {
  machine: Machine;
  route: ServedRoute;
  step: Step;
  type: string | undefined;
  /** The handler's. */
  marks: readonly Mark[];
  attributes: Call | undefined;
}

/** Of several lists, only what all of them hold is sure. */
function stepsIn(machine: Machine, step: Step, held: Held | undefined): PlainStep[] {
  const lists = (held ? optionsOf(force(held)) : []).map((option) => flatten([option]));
  const keyOf = (value: Value): unknown => (value.kind === 'object' && value.made ? value : nameOf(value));
  const seen = new Set<unknown>();
  return lists.flat().flatMap((value) => {
    const key = keyOf(value);
    const isUnsure = !lists.every((list) => list.some((other) => keyOf(other) === key));
    return seen.size < seen.add(key).size ? plainSteps(machine, { ...step, value, isUnsure }) : [];
  });
}

/**
 * The library's mixins, which are read as annotations, and the methods that run before the handler.
 * A mixin that comes after the view's own base never runs.
 */
function inherited(subject: Subject, { mixinsBefore, method = [], calling }: Rule): PlainStep[] {
  const { machine, route, step, type, attributes } = subject;
  const { value: own } = route.handler;
  const self = own.kind === 'function' && own.self ? own.self : unknown({ type });
  const how = calling ?? step.calling;
  const steps: PlainStep[] = [];
  let isUnsure = false;
  let isPastBase = !mixinsBefore;
  for (const base of type === undefined ? [] : basesOf(machine, type)) {
    const add = (marks: readonly Mark[], wraps: boolean): void => {
      const marked = marks.map((mark) => ({ mark, wraps }));
      steps.push(...markedSteps(machine, { ...route.handler, isUnsure }, marked, undefined));
    };
    if (typeof base === 'string') {
      for (const { id, name } of machine.hierarchy
        .methodsOf(base)
        .filter((one) => matchesAny(method, [one.name]))) {
        add(marksOfFunction(machine, id), true);
        steps.push({ ...step, value: { kind: 'function', id, self }, kind: 'check', calling: how, isUnsure });
        // Only an override that calls the one above it leaves that in the request's way.
        isUnsure ||= !machine.program.function(id)?.callees.has(name);
      }
    } else if (attributes && !isPastBase) {
      const value = unknown({ names: base });
      add([{ call: { ...attributes, names: base, name: nameOf(value) }, site: route.site, value }], false);
      isPastBase = matchesAny(mixinsBefore ?? [], base);
    }
  }
  return steps;
}

/** The nearest holds: the handler's decorator, the attribute, and then the setting. */
function listed(subject: Subject, { attribute, getter, setting, calling }: Rule): PlainStep[] {
  const { machine, route, step, marks, attributes } = subject;
  if (attribute === undefined) {
    return [];
  }
  const marked = marks
    .map(({ call }) => (call.name === attribute ? call.args[0] : call.keywords.get(attribute)))
    .find(Boolean);
  const own = marked ?? attributes?.keywords.get(attribute);
  const usual = own ?? (setting === undefined ? undefined : settingOf(machine, setting, fileOf(route.site)));
  const held = (getter === undefined ? undefined : byGetter(subject, getter, attribute, usual)) ?? usual;
  const value = held && force(held);
  const isByVerb = value?.kind === 'object' && !value.isOpen;
  const how: Calling = calling ?? step.calling;
  return stepsIn(
    machine,
    { ...step, kind: own ? 'middleware' : 'configuration', calling: how },
    isByVerb ? value.fields?.get(route.method.toLowerCase()) : value,
  );
}

/** What a method gives for this action and verb. Its library's own version gives the attribute. */
function byGetter(
  { machine, route, type }: Subject,
  getter: string,
  attribute: string,
  usual: Held | undefined,
): Held | undefined {
  const method = type === undefined ? undefined : methodOf(machine, type, getter);
  if (!method) {
    return undefined;
  }
  const fields = new Map<string, Held>([
    ['action', constant(route.handler.view?.action ?? '')],
    [
      'request',
      unknown({ fields: new Map(route.method === 'ANY' ? [] : [['method', constant(route.method)]]) }),
    ],
    [attribute, usual ?? { kind: 'list', items: [] }],
  ]);
  const run = (): Value =>
    force(
      runFunction(
        { kind: 'function', id: method.id, self: unknown({ fields }) },
        callWith(machine.frameOf(method.id), NOWHERE, []),
      ),
    );
  return either(
    optionsOf(machine.aside(run, { solo: { isDropped: true } })).map((option) =>
      option.kind === 'object' && option.made?.name === getter
        ? force(fields.get(attribute) ?? NOTHING)
        : option,
    ),
  );
}
