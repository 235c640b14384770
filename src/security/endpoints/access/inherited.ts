// A class that is a guard because of the library's class that it extends.
import { alternativesOf } from '../../rules/patterns';
import { evaluate } from '../evaluator/expressions';
import type { Machine } from '../evaluator/machine';
import { methodOf } from '../evaluator/members';
import { type Call, principal, type Value } from '../evaluator/values';
import type { GuardMatch } from './steps';

/** The calls that made its bases, as in `extends AuthGuard('jwt')`. */
export function baseMakers(machine: Machine, type: string): Call[] {
  return machine.hierarchy.lineage(type).classes.flatMap((id) =>
    (machine.program.class(id)?.bases ?? [])
      .filter(({ kind }) => kind === 'call')
      .map((base) => machine.aside(() => principal(evaluate(machine.frameOf(id), base))))
      .flatMap((value) => (value.kind === 'object' && value.made) || []),
  );
}

/** The method in which the class decides for itself what its base has found. */
export function hookOf(machine: Machine, self: Value, { rule }: GuardMatch): Value | undefined {
  const names = 'hook' in rule ? alternativesOf(rule.hook?.method ?? []) : [];
  const type = self.kind === 'object' ? self.type : undefined;
  const method = names.map((name) => type && methodOf(machine, type, name)).find(Boolean);
  return method ? { kind: 'function', id: method.id, self } : undefined;
}
