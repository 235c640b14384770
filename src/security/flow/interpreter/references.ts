// Parameters that stand for a caller's variable. Each travels in a box, as a captured variable does.
import type { Expression, Parameter } from '../../../code/ir/ir';
import type { Signature } from '../../../code/model/file-model';
import { AbstractObject, BOXED, CAPTURED } from '../heap/object';
import { objectValue, UNKNOWN, UNSET, type Value, withTaints } from '../heap/value';
import type { Call } from '../models/call';
import type { Frame } from './frame';
import { assignTo } from './variables';

const PLACES = new Set<Expression['kind']>(['name', 'member', 'index']);

export function boxed(frame: Frame, value: Value | undefined): Value {
  const box = new AbstractObject(frame.memory.now, false);
  box.field(BOXED).value = value ?? UNKNOWN;
  return objectValue(box);
}

/** Makes the caller's box the parameter's own, and gives what is in it. */
export function unboxed(frame: Frame, { name, variable = name }: Parameter, given: Value): Value {
  const [box] = given.objects;
  if (!box) {
    return given;
  }
  frame.objects.set(CAPTURED + variable, box);
  return withTaints(contentOf(box), given.taints);
}

/** A box that was cut from a context keeps its taint under no key. */
function contentOf(box: AbstractObject): Value {
  const value = box.valueAt(BOXED);
  return withTaints(value === UNSET ? UNKNOWN : { ...value, unset: false }, box.restValue.taints);
}

/** `values` are those that the parameters were given. */
export function writeBack(
  frame: Frame,
  { parameters }: Signature,
  values: readonly (Value | undefined)[],
  { written, at }: Call,
): void {
  for (const [position, { name, isReference }] of parameters.entries()) {
    const [box] = (isReference && values[position]?.objects) || [];
    const argument = box && (written?.args.find((one) => one.name === name) ?? written?.args[position]);
    if (box && argument && PLACES.has(argument.value.kind) && frame.isReachable) {
      assignTo(frame, argument.value, contentOf(box), at);
    }
  }
}

/** For a call that is not followed. Returns its result. */
export function fillOutputs(frame: Frame, { written, at }: Call, result: Value): Value {
  for (const { value, isOutput } of written?.args ?? []) {
    if (isOutput && PLACES.has(value.kind) && frame.isReachable) {
      const { taints, objects, texts } = result;
      assignTo(frame, value, { taints, objects, texts }, at);
    }
  }
  return result;
}
