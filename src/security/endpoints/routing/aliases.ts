// Middleware that a route names by a text, which the application has given a meaning elsewhere.

import { NOWHERE } from '../../../code/model/declarations';
import type { Framework } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import type { RuleOf } from '../book';
import type { Machine } from '../evaluator/machine';
import { heldAt, shown, valuesAt } from '../evaluator/operands';
import {
  type Call,
  callWith,
  constant,
  flatten,
  force,
  type Held,
  principal,
  textOf,
  unknown,
  type Value,
} from '../evaluator/values';
import type { Routers, Step } from './router';
import { attributesOf } from './views';
import { stepsOf } from './wiring';

function keyOf({ name, container = name }: Framework, alias: string): string {
  return `alias ${container} ${alias}`;
}

/** All that the name was given. */
export function meaningsOf(machine: Machine, framework: Framework, alias: string): Value[] {
  const held = machine.once.get(keyOf(framework, alias));
  return flatten(held ? [held] : [], Number.POSITIVE_INFINITY).map(principal);
}

export function defineAliases(
  machine: Machine,
  framework: Framework,
  rule: RuleOf<'aliases'>,
  call: Call,
): void {
  const tables = valuesAt(call, rule.table).map(principal);
  const given: Held = { kind: 'list', items: heldAt(call, rule.value) };
  const names =
    rule.value === undefined
      ? []
      : rule.name === undefined
        ? [call.name]
        : valuesAt(call, rule.name).flatMap(shown);
  for (const [alias, value] of [
    ...tables.flatMap((table) => [...((table.kind === 'object' && table.fields) || [])]),
    ...names.map((name) => [name, given] as const),
  ]) {
    const before = rule.adds ? machine.once.get(keyOf(framework, alias)) : undefined;
    machine.once.set(keyOf(framework, alias), before ? { kind: 'list', items: [before, value] } : value);
  }
}

export function defineAliasesOfClass(machine: Machine, routers: Routers, type: string): void {
  for (const framework of machine.book.frameworks) {
    for (const rule of framework.aliases) {
      if (rule.base && matchesAny(rule.base, machine.hierarchy.lineage(type).libraries)) {
        const fields = attributesOf(machine, { type });
        defineAliases(machine, framework, rule, fields);
        routers.everywhere.push(
          ...stepsOf(flatten(valuesAt(fields, rule.everywhere)), fields, framework, 'global'),
        );
      }
    }
  }
}

/** What `name:first,second` stands for: a group, else a call that a rule describes, else what it was given. */
export function aliased(machine: Machine, { framework, site }: Step, value: Value): Value | undefined {
  const [start = value] = value.kind === 'text' ? value.parts : [];
  const text = typeof start === 'string' ? start : textOf(start);
  if (framework.namesGuards === undefined || text === undefined) {
    return framework.namesGuards !== undefined && start !== value && typeof start !== 'string'
      ? start
      : undefined;
  }
  const [name = '', operands] = text.split(':');
  const names = [`${framework.namesGuards}.${name.replace(/\W/g, '_')}`];
  const held = machine.once.get(keyOf(framework, name));
  const own = held && force(held);
  if (own && (own.kind === 'list' || machine.book.guards.find(names).length === 0)) {
    return own;
  }
  const frame = machine.frameOf(site.slice(0, site.lastIndexOf('@')));
  const made = callWith(frame, NOWHERE, (operands?.split(',') ?? []).map(constant), { name, names });
  return unknown({ names: [`?${name}()`], made });
}
