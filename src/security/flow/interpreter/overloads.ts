// Which of several methods of one name a call means.

import type { Expression } from '../../../code/ir/ir';
import type { AbstractObject } from '../heap/object';
import { UNKNOWN, type Value } from '../heap/value';
import type { Call } from '../models/call';
import { takes } from './classes';
import type { Frame } from './frame';

/** Those that take this many arguments, and of them those whose types fit, as far as that tells them apart. */
export function fitting(
  frame: Frame,
  objects: AbstractObject[],
  { positional, spread }: Call,
): AbstractObject[] {
  if (objects.length <= 1 || spread || !frame.semantics.overloads) {
    return objects;
  }
  const hasCount = ({ code }: AbstractObject): boolean => {
    const { parameters = [], owner } = frame.program.signature(code?.id ?? '') ?? {};
    return (
      !owner ||
      takes(
        { parameters: parameters.length, isVariadic: parameters.some(({ rest }) => rest) },
        positional.length,
      )
    );
  };
  const hasTypes = ({ code }: AbstractObject): boolean => {
    const { parameters = [], owner } = frame.program.signature(code?.id ?? '') ?? {};
    return (
      !owner ||
      parameters.every(({ type }, position) => !type || mayHold(frame, type, positional[position] ?? UNKNOWN))
    );
  };
  return narrowed(narrowed(objects, hasCount), hasTypes);
}

function narrowed(objects: AbstractObject[], fits: (object: AbstractObject) => boolean): AbstractObject[] {
  const found = objects.length > 1 ? objects.filter(fits) : [];
  return found.length > 0 ? found : objects;
}

function mayHold(frame: Frame, type: Expression, { constant, objects }: Value): boolean {
  const written = 'name' in type ? type.name : '';
  const isInstance = objects.length > 0 && objects.every((object) => object.type && !object.isOpen);
  if (written === frame.semantics.literalType) {
    return !isInstance && typeof constant !== 'number' && typeof constant !== 'boolean';
  }
  // A single character may stand for its number.
  const isText = typeof constant === 'string' && constant.length !== 1;
  return !(frame.book.rules.harmlessTypes.test(written) && (isInstance || isText));
}
