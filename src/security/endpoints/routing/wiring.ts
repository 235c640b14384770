// Makes routers and joins them, for the rules that declare routes, middleware and groups.
import { NOWHERE } from '../../../code/model/declarations';
import { idOf, TOP_LEVEL } from '../../../code/model/file-model';
import type { GuardKind } from '../../../report/details/endpoints';
import type { Calling, Framework } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import { guardRuleFor } from '../access/steps';
import type { RouterKind, RoutingRule, RuleOf } from '../book';
import { type Machine, siteOf } from '../evaluator/machine';
import { fieldOf, readMember } from '../evaluator/members';
import { heldAt, valuesAt } from '../evaluator/operands';
import {
  type Call,
  flatten,
  force,
  type Held,
  hasRealName,
  type ObjectValue,
  optionsOf,
  principal,
  textOf,
  unknown,
  type Value,
} from '../evaluator/values';
import { moduleWith, named, valueIn } from './dotted-names';
import { routerInside } from './nested-routers';
import { joinPath, leadingVersionIn, pathsIn } from './paths';
import { addTo, type Entry, type Router, type Routers, type Step } from './router';
import { attributesOf } from './views';

export type Of<Section> = Extract<RoutingRule, { section: Section }>;
export const MAX_NESTING = 6;

export class Wiring {
  /** The groups whose callbacks are running. Calls on a shared router add to the innermost. */
  readonly inside: Router[] = [];
  /** For those of them that last until one of their methods is called, its name. */
  private readonly endings = new Map<Router, string>();

  constructor(
    readonly machine: Machine,
    readonly routers: Routers,
  ) {}

  enter(group: Router, ending: string): void {
    this.inside.push(group);
    this.endings.set(group, ending);
  }

  leaveIfEndedBy({ receiver, name }: Call): void {
    const group = receiver?.kind === 'object' ? receiver.router : undefined;
    if (group && this.endings.get(group) === name && this.inside.includes(group)) {
      this.inside.length = this.inside.indexOf(group);
    }
  }

  /** For an operand, of which the call's own names say nothing. */
  routerGiven(value: Value | undefined, call: Call): Router | undefined {
    return this.routerOf(value, { ...call, names: [] });
  }

  /** A value that only its type or its variable shows to be a router becomes a detached one. */
  routerOf(value: Value | undefined, call: Call): Router | undefined {
    if (value?.kind !== 'object' || value.router || !value.isOpen) {
      return value?.kind === 'object' ? value.router : undefined;
    }
    const { book, hierarchy } = this.machine;
    const bases = value.type === undefined ? [] : hierarchy.lineage(value.type).libraries;
    const byHolder =
      value.type || hasRealName(value) ? [] : call.names.map((name) => name.slice(0, -call.name.length - 1));
    const names = [...bases, ...value.names.filter((name) => !name.startsWith('?')), ...byHolder];
    const kind = book.routers.find(({ rule }) => rule.type && matchesAny(rule.type, names));
    // An embedded router is a field that is named after its type.
    const field = bases
      .map((base) => base.replace(/.*\./, ''))
      .find((name) => value.type && fieldOf(this.machine, value.type, name));
    const embedded = kind && field ? principal(readMember(call.frame, call.at, value, field)) : undefined;
    value.router =
      (embedded?.kind === 'object' ? embedded.router : undefined) ??
      (kind &&
        (kind.rule.shared
          ? this.routers.sharedBy(kind, call.frame.file)
          : this.routers.make(kind, siteIn(call), { isDetached: true })));
    value.fields ??= value.router?.members;
    return value.router;
  }

  create(kind: RouterKind, call: Call): Held {
    const { rule } = kind;
    const router = rule.shared
      ? this.routers.sharedBy(kind, call.frame.file, true)
      : this.routers.make(kind, siteIn(call), {
          prefixes: rule.fixedPrefix ? [rule.fixedPrefix] : pathsIn(valuesAt(call, rule.prefix)),
          leading: leadingVersionIn(call, kind.framework),
        });
    const steps = stepsOf(heldAt(call, rule.guards), call, kind.framework, rule.root ? 'global' : 'router');
    addTo(this.machine, router, { type: 'use', paths: undefined, steps });
    addTo(this.machine, router, {
      type: 'use',
      paths: undefined,
      steps: this.optionsIn(call, kind.framework),
    });
    this.mountAll(router, valuesAt(call, rule.mounts), { paths: [''], steps: [] });
    this.mountWithin(router, valuesAt(call, rule.within));
    return routerValue(router, call);
  }

  /** Where the call adds to no router, its result is a new one: a route as a value. */
  targetOf(
    { rule, framework }: Of<'routes' | 'uses' | 'groups'>,
    call: Call,
    router: Router | undefined,
  ): Router | undefined {
    const kind = rule.on === undefined ? undefined : this.machine.book.routerNamed(rule.on);
    if (!kind) {
      return router;
    }
    // Who gets what a function gives is not known until it is mounted.
    const isDetached = Boolean(this.machine.thread.solo) && framework.views.length > 0 && !kind.rule.call;
    return kind.rule.shared
      ? (this.inside.findLast((group) => group.rule === kind.rule) ??
          this.routers.sharedBy(kind, call.frame.file))
      : this.routers.make({ rule: kind.rule, framework }, siteIn(call), { isDetached });
  }

  mountWithin(child: Router, parents: readonly Value[]): void {
    for (const parent of parents.map(principal)) {
      if (parent.kind === 'object' && parent.router) {
        addTo(this.machine, parent.router, { type: 'mount', paths: [''], child, steps: [] });
      }
    }
  }

  /** The router of one function or class, or of one name, which is mounted by that. */
  keyed(framework: Framework, key: string): Router | undefined {
    const rule = framework.routers.find(({ ofHandler }) => ofHandler);
    const router = rule && this.routers.only({ section: 'routers', rule, framework }, key);
    if (router && rule.prefix && key.includes('|') && this.machine.program.class(key)) {
      router.prefixes = pathsIn(valuesAt(attributesOf(this.machine, { type: key }), rule.prefix));
    }
    return router;
  }

  /** The call itself, where a guard's rule speaks of its options. */
  optionsIn(call: Call, framework: Framework): Step[] {
    const known = guardRuleFor(this.machine, call);
    const [option] = /[a-z]\w*$/i.exec(known?.rule.when?.[0]?.on ?? '') ?? [];
    return known ? stepsOf([unknown({ made: call, step: option })], call, framework, 'configuration') : [];
  }

  /** A router inside another; or with `copies`, one beside it that starts with the same guards. */
  derive(
    parent: Router,
    { gives, copies }: Pick<RuleOf<'groups'>, 'gives' | 'copies'>,
    call: Call,
    paths: string[],
  ): Router {
    const { rule, framework } =
      (gives === undefined ? undefined : this.machine.book.routerNamed(gives)) ?? parent;
    const child = this.routers.make({ rule, framework }, siteIn(call), {
      name: gives ?? parent.name,
      prefixes: paths,
      parent,
      isInline: rule.order === 'sequence' && !copies && parent.framework.inlineGroups,
    });
    if (copies) {
      child.entries.push(...parent.entries.filter(({ type }) => type === 'use'));
      Object.assign(child, { isDetached: parent.isDetached, parent: undefined, isCopy: true });
    } else {
      addTo(this.machine, parent, { type: 'mount', paths: [''], child, steps: [] });
    }
    return child;
  }

  /** Mounts the router that a handler is or wraps. One of another library knows nothing of its parent's paths. */
  nest(
    parent: Router,
    handler: Held | undefined,
    call: Call,
    how: Pick<Extract<Entry, { type: 'mount' }>, 'paths' | 'steps' | 'nests'>,
  ): boolean {
    const found = handler && routerInside(handler, (value) => this.routerGiven(value, call));
    if (!found || found.router === parent) {
      return false;
    }
    const { router: child, inner, wrappers } = found;
    const { framework } = parent;
    const steps = stepsOf(wrappers, call, framework, 'router', {
      ...framework.handler,
      continues: 'by-next',
    });
    addTo(this.machine, parent, {
      type: 'mount',
      child,
      paths: how.paths,
      nests: how.nests ?? (child.framework === framework ? undefined : 'whole'),
      steps: [...how.steps, ...steps.map((step) => ({ ...step, inner }))],
    });
    return true;
  }

  /** For a module, or its dotted name: one of its variables. Without `name`, a text names the variable too. */
  exportedBy(child: Value, name: string | undefined, { frame }: Call): Value {
    const { machine } = this;
    const module = textOf(child);
    if (name === undefined) {
      return named(machine, child, frame.file);
    }
    const file = module && moduleWith(machine, module, name, frame.file);
    if (file) {
      return valueIn(machine, file, name);
    }
    return child.kind === 'module'
      ? force(readMember(machine.frameOf(idOf(child.file, TOP_LEVEL)), NOWHERE, child, name))
      : child;
  }

  /** A record's keys are the prefixes of its routers. True if there was any router. */
  mountAll(
    parent: Router,
    values: readonly Value[],
    how: Pick<Extract<Entry, { type: 'mount' }>, 'paths' | 'steps' | 'replacesPrefix' | 'leading'>,
    depth = 0,
  ): boolean {
    const mounted = flatten(values)
      .flatMap((value) =>
        optionsOf(value).some(({ kind }) => kind === 'list')
          ? [...new Set(flatten(optionsOf(value)))]
          : value,
      )
      .map(principal)
      .map((child) => {
        const own =
          child.kind === 'function' || child.kind === 'class'
            ? this.keyed(parent.framework, child.id)
            : undefined;
        if (own) {
          addTo(this.machine, parent, { type: 'mount', child: own, ...how });
          return true;
        }
        if (child.kind !== 'object' || depth > MAX_NESTING) {
          return false;
        }
        if (child.router) {
          addTo(this.machine, parent, { type: 'mount', child: viewed(child.router), ...how });
          return true;
        }
        const inner = [...(child.type === undefined ? (child.fields ?? []) : [])].map(([key, held]) => {
          const paths = how.paths.map((path) => joinPath(path, key, parent.framework.separator));
          return this.mountAll(parent, [force(held)], { ...how, paths }, depth + 1);
        });
        return inner.includes(true);
      });
    return mounted.includes(true);
  }
}

export function stepsOf(
  values: readonly Held[],
  call: Call,
  framework: Framework,
  kind: GuardKind,
  calling: Calling = framework.middleware,
): Step[] {
  return values.map((value) => ({ value, kind, site: siteIn(call), framework, calling }));
}

export function routerValue(router: Router, call: Call): ObjectValue {
  return unknown({ router, made: call, epoch: 0, fields: router.members });
}

function viewed(router: Router): Router {
  return router.isView && router.parent ? viewed(router.parent) : router;
}

/** From the end of the callee's name to that of the first argument, so that each link of a chain has its own line. */
export function siteIn({ frame, at, written }: Call): string {
  const start = Math.max(written?.callee.end ?? 0, at.start);
  const first = written?.args[0]?.value;
  return siteOf(frame, {
    start,
    end: first && first.kind !== 'function' && first.kind !== 'record' ? first.end : start,
  });
}
