import type { Argument, Expression, ExpressionOf } from '../../../code/ir/ir';
import { argumentsOf, type Call, NO_KEYWORDS } from './call';
import { likelyTargets } from './dispatch';
import { evaluate, selfOf } from './expressions';
import { deepTaints, elementOf, fieldsOf, knownItems, readMember } from './fields';
import type { Frame } from './frame';
import { callFunction } from './functions';
import { callBaseConstructor, construct } from './instances';
import { overloadsFor } from './java-members';
import { javaMethod } from './java-methods';
import { callLibrary } from './library-calls';
import { checkNamedValue } from './sinks';

import { convertedFunction, withOwnReceiver } from './structs';

import { applyTeamRules } from './team-calls';
import { codeThing, type Thing } from './thing';
import { join, joinAll, thingValue, UNKNOWN, type Value } from './value';

export function evaluateCall(frame: Frame, expression: ExpressionOf<'call'>): Value {
  const { callee } = expression;
  const receiver = receiverOf(frame, callee);
  const isPlainMember = callee.kind === 'member' && callee.object.kind !== 'super';
  const target =
    javaMethod(frame, expression, receiver) ??
    (isPlainMember && receiver ? readMember(frame, receiver, callee.name, callee) : evaluate(frame, callee));
  const call: Call = {
    at: expression,
    method: callee.kind === 'member' || callee.kind === 'name' ? callee.name : '',
    receiver,
    ...evaluateArguments(frame, expression.args),
    construct: expression.construct ?? false,
  };
  if (!frame.isReachable) {
    return UNKNOWN;
  }
  if (callee.kind === 'super') {
    return callBaseConstructor(frame, call);
  }
  return applyTeamRules(
    frame,
    callee,
    target,
    call,
    () => callThroughFunction(frame, call) ?? callValue(frame, target, call),
  );
}

function receiverOf(frame: Frame, callee: Expression): Value | undefined {
  if (callee.kind === 'member') {
    return evaluate(frame, callee.object);
  }
  return callee.kind === 'super' ? selfOf(frame) : undefined;
}

function evaluateArguments(
  frame: Frame,
  args: readonly Argument[],
): Pick<Call, 'positional' | 'keywords' | 'spread'> {
  const positional: Value[] = [];
  let keywords: Map<string, Value> | undefined;
  let spread: Value | undefined;
  for (const argument of args) {
    const value = evaluate(frame, argument.value);
    const items = argument.spread ? knownItems(frame, value) : [value];
    if (argument.name !== undefined) {
      checkNamedValue(frame, argument.name, value, argument.value);
      keywords = (keywords ?? new Map()).set(argument.name, value);
    } else if (items) {
      positional.push(...items);
    } else if (value.things.length > 0 && value.things.every((thing) => thing.isRecord)) {
      keywords = new Map([...(keywords ?? []), ...value.things.flatMap((thing) => fieldsOf(frame, thing))]);
    } else {
      const any = { ...elementOf(frame, value), constant: undefined, truth: undefined };
      spread = spread ? join(spread, any) : any;
    }
  }
  return { positional, keywords: keywords ?? NO_KEYWORDS, spread };
}

/** Calls whatever the value may be. What is not the project's own code is a library's. */
export function callValue(frame: Frame, target: Value, call: Call): Value {
  const known = overloadsFor(
    frame,
    target.things.filter((thing) => thing.code && thing.code.kind !== 'module'),
    call,
  );
  const unknown = target.things.filter((thing) => !thing.code);
  const isUnsure =
    known.length === 0 || unknown.length > 0 || call.receiver?.things.some((thing) => thing.mayBeSubclass);
  const carriesTaint =
    isUnsure &&
    argumentsOf(call).some((value) => deepTaints(frame, value).some(({ kind }) => kind === 'input'));
  const likely = carriesTaint ? likelyTargets(frame, call).filter((thing) => !known.includes(thing)) : [];

  const branches = [
    ...known.map((thing) => () => callThing(frame, thing, call)),
    ...likely.map((thing) => () => callThing(frame, thing, withOwnReceiver(frame, thing, call))),
  ];
  const isOwnType = call.receiver?.things.some((thing) => thing.prototype) ?? false;
  if (known.length === 0 ? !(isOwnType && likely.length > 0) : unknown.some((thing) => !thing.isAnonymous)) {
    branches.push(() => callLibrary(frame, { ...target, things: unknown }, call));
  }
  const [only] = branches;
  return only && branches.length === 1 ? only() : frame.eitherOf(branches);
}

function callThing(frame: Frame, thing: Thing, call: Call): Value {
  const { code } = thing;
  switch (code?.kind) {
    case 'class':
      return convertedFunction(frame, call) ?? construct(frame, thing, call);
    case 'function':
      return call.construct ? construct(frame, thing, call) : callFunction(frame, code, call);
    case 'resolver':
      frame.memory.write(code.result, joinAll([frame.memory.read(code.result), ...call.positional]));
      return UNKNOWN;
    case 'bound':
      return callValue(frame, code.target, {
        ...call,
        receiver: code.self,
        positional: [...code.args, ...call.positional],
      });
    default:
      return UNKNOWN;
  }
}

/** JavaScript's `call`, `apply` and `bind`, and any method of a Java lambda. */
function callThroughFunction(frame: Frame, call: Call): Value | undefined {
  const { receiver: target, method, positional } = call;
  const isFunction = target?.things.some((thing) => thing.code?.kind === 'function');
  if (target && isFunction && frame.unit.language === 'java') {
    return callValue(frame, target, { ...call, receiver: undefined });
  }
  if (!target || frame.unit.language !== 'javascript' || !(isFunction || method === 'bind')) {
    return undefined;
  }
  const [self = UNKNOWN, ...args] = positional;
  const list = args[0] ?? UNKNOWN;
  switch (method) {
    case 'call':
      return callValue(frame, target, { ...call, receiver: self, positional: args });
    case 'apply': {
      const items = knownItems(frame, list);
      return callValue(frame, target, {
        ...call,
        receiver: self,
        positional: items ?? [],
        spread: items ? undefined : elementOf(frame, list),
      });
    }
    case 'bind':
      return isFunction || positional.length <= 1
        ? thingValue(codeThing(frame.memory.now, { kind: 'bound', target, self, args }))
        : undefined;
    default:
      return undefined;
  }
}
