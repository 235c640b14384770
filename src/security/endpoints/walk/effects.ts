// What a library call does that matters to an endpoint: tables, sinks and templates.
import { INPUT } from '../../flow/rule-book';
import { runFunction } from '../evaluator/calls';
import { resultOfUnread } from '../evaluator/library-calls';
import { siteOf } from '../evaluator/machine';
import { mayHold, rulesFor, valuesAt } from '../evaluator/operands';
import {
  type Call,
  type FunctionValue,
  flatten,
  type Held,
  type ObjectValue,
  originIn,
  textOf,
} from '../evaluator/values';
import { declaredQuery, namedQuery } from './repositories';
import { noteTables, noteUses } from './tables';
import type { Walk } from './walk';

/** For a method whose annotation holds its statement. Its body only has the statement's sinks. */
export function runStatement(walk: Walk, call: Call, callee: FunctionValue): Held | undefined {
  const uses = declaredQuery(walk, call);
  if (uses.length === 0) {
    return undefined;
  }
  runFunction(callee, call);
  const result = resultOfUnread(call);
  if (result.kind === 'object') {
    noteUses(walk, uses, result, originIn(call.args)?.from === 'caller');
  }
  return result;
}

/** True if the call is a query of a repository's. */
export function noteEffects(walk: Walk, call: Call, result: ObjectValue): boolean {
  const { machine, trail } = walk;
  const { flow, all } = machine.book;
  const declared = declaredQuery(walk, call);
  const uses = declared.length > 0 ? declared : namedQuery(walk, call);
  if (uses.length > 0) {
    noteUses(walk, uses, result, originIn(call.args)?.from === 'caller');
  } else {
    noteTables(walk, call, result);
  }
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
  return uses.length > 0;
}
