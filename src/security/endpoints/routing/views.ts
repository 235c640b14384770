// Views that are classes: which of their methods serve which requests.
import { distinctBy } from '../../../base/collections';
import { NOWHERE } from '../../../code/model/declarations';
import { fileOf } from '../../../code/model/file-model';
import type { Framework } from '../../rules/endpoint-schema';
import { alternativesOf, matchesAny } from '../../rules/patterns';
import { innermost } from '../access/steps';
import { runFunction } from '../evaluator/calls';
import { type Machine, siteOf } from '../evaluator/machine';
import { methodOf, readStatic } from '../evaluator/members';
import { holds, valuesAt } from '../evaluator/operands';
import {
  type Call,
  callWith,
  flatten,
  force,
  type Held,
  NOTHING,
  nameInId,
  type ObjectValue,
  principal,
  textOf,
  unknown,
  type Value,
} from '../evaluator/values';
import { type Mark, marksOfFunction } from './marks';
import { verbIn, verbsIn } from './paths';

type Rule = Framework['views'][number];
type ActionRule = Rule['actions'][number];

export interface View {
  type: string;
  /** The instance; or the call on the class that gave the handler, whose keywords replace attributes. */
  instance?: ObjectValue;
  made?: Call;
  /** The calls around it, outermost first. */
  wrappers: Value[];
}

export interface Action {
  name: string;
  path: string;
  methods: readonly string[] | undefined;
  kind: ActionRule['kind'];
  /** Nothing, where only a library's code serves. */
  handler: Value;
  /** Where it is declared, if the route's call does not name it. */
  site?: string;
}

const MAX_WRAPPERS = 5;
const MAX_BASES = 12;

/** A class, an instance, or what a class's own call gave, inside all that wraps it. */
export function viewIn(held: Held, wrappers: Value[] = []): View | undefined {
  const value = principal(held);
  if (value.kind === 'class') {
    return { type: value.id, wrappers };
  }
  if (value.kind === 'object' && value.type !== undefined) {
    return { type: value.type, instance: value, wrappers };
  }
  const made = value.kind === 'object' ? value.made : undefined;
  if (value.kind === 'object' && made?.receiver?.kind === 'class') {
    // A wrapper of the project's lets a request through by calling it.
    value.isNext = true;
    return { type: made.receiver.id, made, wrappers };
  }
  const inner = value.kind === 'function' ? value.wraps : made?.args[0];
  const around = made ? made.callee : value;
  return inner && around && wrappers.length < MAX_WRAPPERS
    ? flatten([inner])
        .map((part) => viewIn(part, [...wrappers, around]))
        .find((view) => view?.made)
    : undefined;
}

/** The class and all above it, in the order in which members are looked up. A library's class is its names. */
export function basesOf(machine: Machine, type: string, depth = 0): (string | readonly string[])[] {
  const outline = depth < MAX_BASES ? machine.program.class(type) : undefined;
  const above = (outline?.bases ?? []).flatMap((written) => {
    const base = machine.hierarchy.typeIn(fileOf(type), outline?.within, written);
    return base.kind === 'class'
      ? basesOf(machine, base.id, depth + 1)
      : base.kind === 'library'
        ? [base.names]
        : [];
  });
  // A base that several share comes after all of them.
  return distinctBy([type, ...above].reverse(), String).reverse();
}

/** A view's attributes, as the keywords of a call. */
export function attributesOf(machine: Machine, { type, made }: Pick<View, 'type' | 'made'>): Call {
  const frame = machine.frameOf(type);
  const keywords = new Map<string, Held>();
  for (const id of basesOf(machine, type)
    .filter((base) => typeof base === 'string')
    .reverse()) {
    const { fields = [], initialiser } = machine.program.class(id) ?? {};
    const ofInstance = (name: string): Held => {
      const self = unknown({ fields: new Map() });
      runFunction({ kind: 'function', id: initialiser ?? '', self }, callWith(frame, NOWHERE, []));
      return self.fields?.get(name) ?? NOTHING;
    };
    for (const { name, isStatic } of fields) {
      keywords.set(
        name,
        machine.defer(
          () => (isStatic ? readStatic(frame, id, name) : ofInstance(name)),
          [frame, id, name, isStatic, initialiser],
        ),
      );
    }
  }
  return callWith(frame, NOWHERE, [], { keywords: new Map([...keywords, ...(made?.keywords ?? [])]) });
}

/** The methods that a function's decorators limit it to. */
export function markedVerbs(machine: Machine, { verbs }: Framework, held: Held): string[] | undefined {
  const handler = verbs.length > 0 ? innermost(held) : undefined;
  return (handler ? marksOfFunction(machine, handler.id, handler.scope) : [])
    .flatMap(({ call }) =>
      verbs
        .filter(({ annotation }) => matchesAny(annotation, call.names))
        .map(({ method, methods }) => verbsIn(valuesAt(call, methods)) ?? (method ? [method] : undefined)),
    )
    .find(Boolean);
}

/** `suffix` ends the names of the methods that serve. */
export function actionsOf(
  machine: Machine,
  view: View,
  rule: Rule,
  framework: Framework,
  suffix = '',
): Action[] {
  const { type, instance, made } = view;
  const { classes, libraries } = machine.hierarchy.lineage(type);
  const attributes = attributesOf(machine, view);
  const handlerIn = (owner: string, names: readonly string[]): Value | undefined => {
    const method = names.map((name) => methodOf(machine, owner, name)).find(Boolean);
    const self = (owner === type && instance) || unknown({ type: owner, isGiven: rule.isResponse });
    return method && { kind: 'function', id: method.id, self };
  };
  const actionOf = (own: ActionRule, name: string, handler: Value, call = attributes): Action => {
    const verb = own.method ?? verbIn(name.replace(/^on_/, ''));
    const words = {
      name,
      camelName: name.replace(/(?<=[^_])_(\w)/g, (_, next: string) => next.toUpperCase()),
      class: nameInId(type),
    };
    const operands = new Map([...attributes.keywords, ...call.keywords]);
    const fill = (_: string, choices: string): string =>
      choices
        .split('|')
        .map(
          (choice) =>
            Object.entries(words).find(([word]) => word === choice)?.[1] ??
            textOf(force(operands.get(choice) ?? NOTHING)),
        )
        .find((text) => text !== undefined) ?? choices.replace(/.*\|/, '');
    return {
      name,
      path: own.path.replace(/\$\{([\w|]+)\}/g, fill),
      methods:
        verbsIn(valuesAt(call, own.methods)) ?? (verb === undefined || own.matches ? undefined : [verb]),
      kind: own.kind,
      handler,
    };
  };
  const byName = (own: ActionRule): Action[] =>
    alternativesOf(own.name ?? []).flatMap((name) => {
      const isInherited = own.inherits && matchesAny(own.inherits, libraries);
      const handler = handlerIn(type, [
        suffix ? `${name}_${suffix}` : name,
        ...(isInherited ? alternativesOf(own.via ?? []) : []),
      ]);
      return handler || isInherited ? actionOf(own, name, handler ?? NOTHING) : [];
    });
  const methods = distinctBy(
    classes.toReversed().flatMap((id) => machine.hierarchy.methodsOf(id)),
    ({ name }) => name,
  );
  const declared = (own: ActionRule): Action[] =>
    methods.flatMap(({ id, name }) => {
      const { annotation, matches, when } = own;
      const isWanted = ({ call }: Mark): boolean =>
        matchesAny(annotation ?? [], call.names) && holds(call, when);
      const mark = annotation && marksOfFunction(machine, id).find(isWanted);
      const match = (annotation ? mark : matches) && (matches ?? /.+/).exec(name);
      const handler = match && handlerIn(type, [name]);
      return handler
        ? {
            ...actionOf(own, match[1] ?? name, handler, mark ? mark.call : undefined),
            site: mark ? mark.site : siteOfFunction(machine, id),
          }
        : [];
    });
  const inFields = (own: ActionRule): Action[] =>
    [...(own.isField ? attributes.keywords : [])].flatMap(([name, held]) => {
      const value = principal(held);
      const inner = value.kind === 'object' && value.made ? viewIn(value) : undefined;
      const handler = inner ? handlerIn(inner.type, alternativesOf(own.via ?? [])) : innermost(value);
      return handler?.kind === 'function'
        ? { ...actionOf(own, name, handler), site: siteOfFunction(machine, handler.id) }
        : [];
    });

  // A record says which method serves which verb.
  const [table] = flatten(made?.args ?? []);
  if (table?.kind === 'object' && !table.isOpen) {
    const known = framework.views.flatMap(({ actions }) => actions).flatMap(byName);
    return [...(table.fields ?? [])].map(([verb, held]) => {
      const name = textOf(force(held)) ?? '';
      const handler =
        handlerIn(type, [name]) ?? known.find((action) => action.name === name)?.handler ?? NOTHING;
      return { name, path: '', methods: [verb.toUpperCase()], kind: undefined, handler };
    });
  }
  const all = rule.actions.flatMap((own) => [...byName(own), ...declared(own), ...inFields(own)]);
  return all.filter((action) => all.find(({ name }) => name === action.name) === action);
}

export function siteOfFunction(machine: Machine, id: string): string {
  return siteOf(machine.frameOf(id), machine.program.function(id)?.definition ?? NOWHERE);
}
