// What a library call does that matters to an endpoint: tables, sinks and templates.
import { INPUT } from '../../flow/rule-book';
import { siteOf } from '../evaluator/machine';
import { mayHold, rulesFor, valuesAt } from '../evaluator/operands';
import { type Call, flatten, type ObjectValue, originIn, textOf } from '../evaluator/values';
import { noteTables } from './tables';
import type { Walk } from './walk';

export function noteEffects(walk: Walk, call: Call, result: ObjectValue): void {
  const { machine, trail } = walk;
  const { flow, all } = machine.book;
  noteTables(walk, call, result);
  for (const { role, rule } of walk.caller === 'anyone' ? rulesFor(flow.calls, call) : []) {
    if (
      role === 'sink' &&
      all.weaknesses[rule.weakness]?.sink &&
      flow.causes(INPUT, rule.weakness) &&
      mayHold(call, rule.when)
    ) {
      const values = flatten(valuesAt(call, rule.operand));
      const open = values.filter(
        (value) =>
          value.kind === 'text' ||
          value.kind === 'choice' ||
          (value.kind === 'object' && (value.isOpen || !rule.shallow)),
      );
      if (open.length > 0) {
        trail.sinks.push({
          weakness: rule.weakness,
          at: siteOf(call.frame, call.at),
          hasInput: originIn(open)?.from === 'caller',
        });
      }
    } else if (role === 'channel' && flow.templates.some(({ name }) => name === rule.name)) {
      for (const name of valuesAt(call, rule.key).flatMap((value) => textOf(value) ?? [])) {
        trail.templates.add(name);
      }
    }
  }
}
