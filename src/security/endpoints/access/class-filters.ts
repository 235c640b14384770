// The methods that a class's annotations run before its handlers, by their names. A subclass may take them out again.

import type { Framework } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import type { Machine } from '../evaluator/machine';
import { methodOf } from '../evaluator/members';
import { shown, valuesAt } from '../evaluator/operands';
import { force, nameOf, principal, textOf, unknown } from '../evaluator/values';
import { type Mark, marksOf } from '../routing/marks';
import { covers } from '../routing/paths';
import type { ServedRoute } from '../routing/served-routes';
import { SOUNDS_LIKE_GUARD } from '../walk/walk';
import { guardRuleFor, type PlainStep } from './steps';

type Rule = NonNullable<Framework['filters']>;

export function filterSteps(machine: Machine, route: ServedRoute): PlainStep[] {
  const { filters: rule, middleware } = route.handler.framework;
  const handler = rule && principal(route.handler.value);
  // An action that only has a view is known by its class.
  const owner =
    handler?.kind === 'function' ? handler.self : handler?.kind === 'object' ? handler.parent : undefined;
  const type = owner?.kind === 'class' ? owner.id : owner?.kind === 'object' ? owner.type : undefined;
  if (!rule || !handler || type === undefined) {
    return [];
  }
  const filters = new Map<string, { mark: Mark; isUnsure: boolean }>();
  const lifting: Mark[] = [];
  const lift = (name: string, mark: Mark): void => {
    if (SOUNDS_LIKE_GUARD.test(name) || /login|admin/.test(name)) {
      lifting.push(mark);
    }
  };
  for (const id of machine.hierarchy.lineage(type).classes.toReversed()) {
    for (const mark of marksOf(machine.frameOf(id), machine.program.class(id)?.annotations)) {
      const holds = holdsFor(rule, mark, nameOf(handler), route.path);
      const isUnsure = valuesAt(mark.call, rule.condition).length > 0;
      for (const name of mark.call.args.flatMap((held) => textOf(force(held)) ?? [])) {
        const earlier = filters.get(name);
        if (matchesAny(rule.adds, mark.call.names)) {
          // To add one again is to replace it.
          filters.delete(name);
          if (holds) {
            filters.set(name, { mark, isUnsure });
          } else if (valuesAt(mark.call, rule.except).length > 0) {
            lift(name, mark);
          }
        } else if (holds && earlier && matchesAny(rule.removes, mark.call.names)) {
          earlier.isUnsure = true;
          if (!isUnsure) {
            filters.delete(name);
            lift(name, mark);
          }
        }
      }
    }
  }
  const step = { ...route.handler, kind: 'middleware', calling: middleware } as const;
  const self = owner?.kind === 'object' ? owner : unknown({ type });
  return [
    // Whoever takes a guard out by its name means the route to be open.
    ...lifting.map(
      ({ call, site }): PlainStep => ({
        ...step,
        site,
        value: unknown({ step: call.name }),
        known: { call, rule: { call: call.name, grants: 'public' } },
      }),
    ),
    ...[...filters].map(([name, { mark, isUnsure }]): PlainStep => {
      const method = methodOf(machine, type, name);
      const call = { ...mark.call, name, names: [name], args: [], callee: undefined };
      const own = { ...step, site: mark.site, isUnsure };
      return method
        ? { ...own, value: { kind: 'function', id: method.id, self } }
        : {
            ...own,
            value: unknown({ step: name }),
            mark: { ...mark, call },
            known: guardRuleFor(machine, call),
          };
    }),
  ];
}

function holdsFor({ only, except, paths }: Rule, { call }: Mark, action: string, path: string): boolean {
  const [listed, excepted, patterns] = [only, except, paths].map((operand) => valuesAt(call, operand));
  return (
    (!listed?.length || listed.flatMap(shown).includes(action)) &&
    !excepted?.flatMap(shown).includes(action) &&
    (!patterns?.length || patterns.flatMap(shown).some((pattern) => covers(pattern, path, false)))
  );
}
