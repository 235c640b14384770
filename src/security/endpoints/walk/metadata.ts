// What a route's annotations have set, for the guards that ask.
import { heldAt, namesOf, shown, valuesAt } from '../evaluator/operands';
import { type Call, type Held, NOTHING, principal, unknown, type Value } from '../evaluator/values';
import type { Request } from './request';

/** The handler's value wins over its class's. `targets` are what it is asked of. */
export function metadataOf({ marks = [] }: Request, key: Value, targets: readonly Value[]): Held {
  const asked = targets.flatMap(shown).join();
  const found = marks.flatMap(({ known, mark }) => {
    const sort = mark?.call.frame.within === mark?.call.frame.code.id ? /class/i : /handler/i;
    const isAsked = !mark || !/class|handler/i.test(asked) || sort.test(asked);
    return known && 'sets' in known.rule && isAsked && isSameKey(keyOf(known.call, known.rule.key), key)
      ? heldAt(known.call, known.rule.sets)
      : [];
  });
  // A decorator of the project's that was not understood may have set anything.
  const isOpen = marks.some(({ known, mark }) => !known && mark?.call.callee?.kind === 'function');
  const value = principal(found.at(-1) ?? (isOpen ? unknown() : NOTHING));
  return value.kind === 'list' && !value.isOpen ? { ...value, isFixed: true } : value;
}

/** With no operand for it, the decorator is its own key. */
function keyOf(call: Call, operand: string | undefined): Value | undefined {
  return operand === undefined ? call.callee : valuesAt(call, operand).map(principal)[0];
}

function isSameKey(a: Value | undefined, b: Value): boolean {
  if (a?.kind === 'constant' || b.kind === 'constant') {
    return a?.kind === 'constant' && b.kind === 'constant' && a.value === b.value;
  }
  const [mine, other] = [a, b].map((key) => (key?.kind === 'object' ? key.made : undefined));
  return mine ? mine === other : a !== undefined && namesOf(a).join() === namesOf(b).join();
}
