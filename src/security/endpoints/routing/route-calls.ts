import { matchesAny } from '../../rules/patterns';
import type { RoutingRule } from '../book';
import type { Machine } from '../evaluator/machine';
import { heldAt, holds, shown, valuesAt } from '../evaluator/operands';
import { type Call, flatten, type Held, principal, unknown, type Value } from '../evaluator/values';
import { defineAliases } from './aliases';
import { attach, wrap } from './attach';
import { declareRoute } from './declare-route';
import { openGroup } from './groups';
import { callsForFolder } from './indirect';
import { joinPath, pathsIn } from './paths';
import type { Router, Routers } from './router';
import { type Of, siteIn, Wiring } from './wiring';

export class RouteCalls {
  private readonly wiring: Wiring;

  constructor(
    private readonly machine: Machine,
    private readonly routers: Routers,
    /** The files that may declare routes. */
    private readonly seeds: ReadonlySet<string>,
  ) {
    this.wiring = new Wiring(machine, routers);
  }

  /** Undefined if the call has nothing to do with routing. */
  apply(given: Call): Held | undefined {
    this.wiring.leaveIfEndedBy(given);
    const router = this.isStep(given.name)
      ? this.wiring.routerOf(given.receiver ?? ownerOfMember(given), given)
      : undefined;
    const call = router ? { ...given, names: [`${router.name}.${given.name}`, ...given.names] } : given;
    for (const found of this.machine.book.routing.find(call.names)) {
      const { eachOfList } = found.framework;
      const [list] = eachOfList && matchesAny(eachOfList, call.names) ? valuesAt(call, '0') : [];
      if (list?.kind === 'list') {
        for (const item of flatten([list]).filter(({ kind }) => kind !== 'list')) {
          this.apply({ ...given, args: [item, ...given.args.slice(1)], written: undefined });
        }
        return call.receiver;
      }
      const operand = 'router' in found.rule ? found.rule.router : undefined;
      const own =
        operand === undefined ? router : this.routerGiven(valuesAt(call, operand).map(principal)[0], call);
      const result = holds(call, found.rule.when) ? this.applyRule(found, call, own) : undefined;
      if (result) {
        return result;
      }
    }
    return isFluent(given) ? given.receiver : undefined;
  }

  isStep(name: string): boolean {
    return this.machine.book.routing.has(name);
  }

  private applyRule(found: RoutingRule, call: Call, router: Router | undefined): Held | undefined {
    switch (found.section) {
      case 'routers':
        return this.wiring.create(found, call);
      case 'routes':
        return declareRoute(this.wiring, found, call, router);
      case 'uses':
        return attach(this.wiring, found, call, router);
      case 'groups':
        return found.rule.loads === undefined
          ? openGroup(this.wiring, found, call, router)
          : this.loadFolder(found, call, router);
      case 'wrappers':
        return wrap(this.wiring, found, call);
      case 'policies':
        return this.routers.policies.apply(found.rule, found.framework, call, siteIn(call));
      case 'registrations': {
        const base = this.wiring.inside.reduce(
          (path, { prefixes: [own = ''] }) => joinPath(path, own, '/'),
          '',
        );
        return this.routers.registrations.apply(found.rule, found.framework, call, siteIn(call), base);
      }
      case 'aliases':
        defineAliases(this.machine, found.framework, found.rule, call);
        return call.receiver;
      case 'members':
        for (const name of valuesAt(call, found.rule.name).flatMap(shown)) {
          router?.members?.set(name, heldAt(call, found.rule.value)[0] ?? unknown());
        }
        return call.receiver;
      default:
        return undefined;
    }
  }

  routerGiven(value: Value | undefined, call: Call): Router | undefined {
    return this.wiring.routerGiven(value, call);
  }

  private loadFolder(found: Of<'groups'>, call: Call, receiver: Router | undefined): Held | undefined {
    if (!this.wiring.targetOf(found, call, receiver)) {
      return undefined;
    }
    const [prefix = ''] = pathsIn(valuesAt(call, found.rule.path));
    for (const one of callsForFolder(call, valuesAt(call, found.rule.loads), prefix, this.seeds)) {
      this.apply(one);
    }
    return call.receiver;
  }
}

/** A library's method that no rule describes, and that gives its router back. */
function isFluent({ receiver, callee, name }: Call): boolean {
  return (
    receiver?.kind === 'object' &&
    callee?.kind === 'object' &&
    receiver.router?.rule.fluent?.test(name) === true
  );
}

/** A method may be called after it was taken from its router. */
function ownerOfMember({ callee }: Call): Value | undefined {
  return callee?.kind === 'object' && callee.parent?.kind === 'object' && callee.parent.router
    ? callee.parent
    : undefined;
}
