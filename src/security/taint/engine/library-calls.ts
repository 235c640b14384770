import type { Behaviour } from '../../rules/rule-types';
import { safetyFor } from '../../rules/safety';
import { argumentsOf, type Call, conditionsHold, labelField, operandValues } from './call';
import { runCallbacks } from './callbacks';
import { callOnCollection, hasCollectionName } from './collection-calls';
import { newList } from './collections';
import { deepTaints, ownTaints, writeAnywhere, writeField } from './fields';
import type { Frame } from './frame';
import { provedSafe } from './guards';
import { checkCall } from './sinks';
import { newTaint } from './sources';
import { callOnText } from './string-methods';
import { decodeIntoFields } from './structs';
import { Datum, deriveTaints, mergeTaints, NO_TAINTS, sanitize, type Taint } from './taint';
import { concatenate, format } from './text';
import { namesOf, Thing } from './thing';
import { constantValue, joinAll, taintedValue, thingValue, UNKNOWN, type Value, withTaints } from './value';

/** A look-up answers with what is stored, not with the key that it was asked for. */
const LOOKUP =
  /^(find|fetch|query|select|lookup|count|exists|load[A-Z_]|get_?(by|one|all|object)|filter_by|is[A-Z_]|has[A-Z_]|delete|save|update|insert|execute)/i;
/** A secret that configures a client does not make the client's answers secret. Only these pass one on. */
const PASSES_SECRETS_ON =
  /^(str|String|toString|valueOf|repr|stringify|dumps|Marshal\w*|jsonify|dict|join|Join|concat|trim\w*|strip|encode\w*|decode|b64encode|btoa|Sprint\w*|Errorf|\w*Error|\w*Exception|orElse|string)$/;

/** A call of code that the analysis cannot see. Rules say what it does; without one, taint passes through. */
export function callLibrary(frame: Frame, target: Value, call: Call): Value {
  const names = namesOf(target);
  const rules = frame.unit.rules.calls
    .find(names)
    .filter(({ rule }) => conditionsHold(frame, call, rule.when));
  const behaviours = rules.flatMap((found) => (found.role === 'behaviour' ? found.rule : []));
  const isSink = checkCall(frame, call, rules);
  const blank = thingValue(resultThing(frame, target, call, names, behaviours));

  const source = rules.find((found) => found.role === 'source')?.rule;
  if (source) {
    const [callee] = target.things;
    const key = argumentsOf(call)
      .map(({ constant }) => constant ?? `@${call.at.start}`)
      .join();
    // Asking twice for the same parameter gives the same data, so a check of the first answer holds for the second.
    const holder = source.kind === 'random' ? undefined : callee?.child(`(${key}`, '()');
    return withTaints(blank, [newTaint(frame, source, call.at, holder)]);
  }

  const fromCallbacks = runCallbacks(
    frame,
    call,
    blank,
    behaviours.find(({ callback }) => callback)?.callback,
  );
  const isDescribed = behaviours.some(describesResult);
  const builtIn = isDescribed
    ? undefined
    : (fromCallbacks ?? callOnText(frame, call, blank) ?? callOnCollection(frame, call, blank));
  const result =
    builtIn ??
    withTaints(
      blank,
      isSink && !call.construct && !isDescribed ? receiverTaints(frame, call) : passedThrough(frame, call),
    );
  return behaviours.reduce((value, behaviour) => applyBehaviour(frame, call, behaviour, value), result);
}

function describesResult({
  sanitizes,
  decodes,
  carries,
  returns,
  formats,
  concatenates,
  lists,
  wraps,
}: Behaviour): boolean {
  return Boolean(sanitizes ?? decodes ?? carries ?? returns ?? formats ?? concatenates ?? lists ?? wraps);
}

function resultThing(
  frame: Frame,
  target: Value,
  call: Call,
  names: string[],
  behaviours: readonly Behaviour[],
): Thing {
  const [parent, ...others] = target.things;
  const isNamedByType = call.construct && (frame.unit.language === 'java' || frame.unit.language === 'go');
  const step = isNamedByType ? '' : '()';
  const thing = new Thing(frame.memory.now, true, parent && { parent, step });
  thing.addNames(others.flatMap((other) => other.allNames()).map((name) => name + step));
  thing.addNames(behaviours.flatMap(({ type }) => type ?? []));
  thing.isMadeHere = call.construct;
  if (argumentsOf(call).length === 0 && hasCollectionName(call.construct || !call.receiver ? names : [])) {
    thing.length.value = constantValue(0);
  }
  for (const [name, value] of call.construct ? call.keywords : []) {
    thing.field(name).value = value;
  }
  return thing;
}

function receiverTaints(frame: Frame, { receiver, method }: Call): readonly Taint[] {
  return receiver
    ? deriveTaints(receiver.taints.length > 0 ? ownTaints(frame, receiver) : NO_TAINTS, `(${method}`)
    : NO_TAINTS;
}

function passedThrough(frame: Frame, call: Call): readonly Taint[] {
  const { receiver, method } = call;
  const given = receiver && LOOKUP.test(method) ? [] : argumentsOf(call);
  const taints = [...(receiver ? [receiver] : []), ...given]
    .map((value) => deepTaints(frame, value))
    .reduce(mergeTaints, NO_TAINTS);
  const kept = PASSES_SECRETS_ON.test(method) ? taints : taints.filter(({ kind }) => kind !== 'secret');
  return deriveTaints(kept, `(${method.toLowerCase()}`);
}

function applyBehaviour(frame: Frame, call: Call, behaviour: Behaviour, given: Value): Value {
  const values = (operand: string): Value[] => operandValues(frame, call, operand);
  const taintsOf = (operand: string): readonly Taint[] =>
    values(operand)
      .map((value) => deepTaints(frame, value))
      .reduce(mergeTaints, NO_TAINTS);
  const { carries, returns, formats, concatenates, sanitizes, decodes, neverNull } = behaviour;
  applyEffects(frame, call, behaviour, values, taintsOf);

  let result = given;
  if (returns) {
    result = joinAll(values(returns));
  } else if (carries) {
    result = {
      taints: deriveTaints(taintsOf(carries), `(${call.method.toLowerCase()}`),
      things: given.things,
    };
  } else if (behaviour.lists) {
    result = newList(frame, values(behaviour.lists));
  } else if (behaviour.wraps) {
    const { taints, texts } = concatenate(frame, values(behaviour.wraps));
    result = { taints, texts, things: given.things };
  } else if (formats) {
    const [pattern = UNKNOWN, ...rest] = values(formats);
    result = format(frame, pattern, rest);
  } else if (concatenates) {
    result = concatenate(frame, values(concatenates));
  }
  if (sanitizes) {
    // A number made from a predictable value is still predictable.
    const taints =
      sanitizes === 'all'
        ? result.taints.filter(({ kind }) => kind === 'random')
        : sanitize(result.taints, safetyFor(sanitizes));
    result = { ...result, taints };
  }
  if (decodes) {
    const taints = result.taints.map((taint) => ({
      ...taint,
      safety: safetyFor(['nosql-operator']) | (taint.lasting ?? 0),
      datum: new Datum(frame.memory.now),
    }));
    result = { ...result, taints };
  }
  return withValidation(frame, neverNull ? { ...result, truth: true } : result, behaviour, taintsOf);
}

function applyEffects(
  frame: Frame,
  call: Call,
  { writes, label, exits }: Behaviour,
  values: (operand: string) => Value[],
  taintsOf: (operand: string) => readonly Taint[],
): void {
  for (const target of writes ? values(writes.into) : []) {
    const taints = writes?.from ? taintsOf(writes.from) : [newTaint(frame, { kind: writes?.kind }, call.at)];
    decodeIntoFields(frame, target, taints);
    writeAnywhere(frame, target, taintedValue(taints));
  }
  for (const thing of label ? values(label.on).flatMap(({ things }) => things) : []) {
    writeField(frame, thingValue(thing.root), labelField(label?.as ?? ''), constantValue(true));
  }
  if (exits) {
    frame.isReachable = false;
  }
}

function withValidation(
  frame: Frame,
  result: Value,
  { validates }: Behaviour,
  taintsOf: (operand: string) => readonly Taint[],
): Value {
  if (!validates) {
    return result;
  }
  const proof = provedSafe(taintsOf(validates.operand), safetyFor(validates.for));
  if (validates.orThrows) {
    frame.assume({ ...UNKNOWN, ifTrue: proof }, true);
    return result;
  }
  const outcome = validates.byNull ? { ifFalse: proof } : { ifTrue: proof };
  return { ...result, taints: NO_TAINTS, ...outcome, status: outcome };
}
