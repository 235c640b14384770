// The standard methods of text, collections and functions. A language's rules say which method does what.

import type { Operation, OperationName } from '../../rules/operations';
import { matchesAny } from '../../rules/patterns';
import { type AbstractObject, namesOf } from '../heap/object';
import type { Value } from '../heap/value';
import { constantValue, UNKNOWN } from '../heap/value';
import { lineageOf } from '../interpreter/classes';
import { isCollection } from '../interpreter/fields';
import type { Frame } from '../interpreter/frame';
import { runAgainLater } from '../interpreter/later';
import type { Call } from '../models/call';
import { COLLECTION_OPERATIONS, isList } from './collections';
import { COLLECTOR_OPERATIONS } from './collectors';
import { FUNCTION_OPERATIONS } from './functions';
import { LIST_OPERATIONS } from './lists';
import { CLASS_OPERATIONS } from './reflection';
import { TEXT_OPERATIONS } from './text';

/** A call, with the value that it works on set apart, whether that is its receiver or its first argument. */
export interface Use {
  frame: Frame;
  call: Call;
  subject: Value;
  args: readonly Value[];
  /** What the call gives if nothing more is known. */
  blank: Value;
  isMethod: boolean;
}

/** Each gives undefined where the call is not what it describes after all. */
export type Operations = Partial<Record<OperationName, (use: Use) => Value | undefined>>;

export function holdsCollection(frame: Frame, { objects }: Value): boolean {
  return objects.some((object) => isCollection(frame, object));
}

/** `names` are the callee's. */
export function operationsOf(
  frame: Frame,
  { method, receiver, construct }: Call,
  names: readonly string[],
): readonly Operation[] {
  const all = frame.book.operationsFor(method);
  const holders = (): readonly string[] =>
    receiver && !construct ? (receiver.objects.length > 0 ? namesOf(receiver) : ['?']) : names;
  return all.length === 0 ? all : all.filter(({ on }) => on === undefined || matchesAny(on, holders()));
}

/** A class of the project's also has the static functions of the library's class that it extends. */
function isNamespace(frame: Frame, object: AbstractObject): boolean {
  return object.code?.kind === 'class'
    ? frame.book.isNamespace(lineageOf(frame, object.code.id).libraries)
    : object.isAmbient && frame.book.isNamespace(object.allNames());
}

export function operate(frame: Frame, call: Call, names: readonly string[], blank: Value): Value | undefined {
  const { receiver, positional } = call;
  for (const operation of operationsOf(frame, call, names)) {
    const { does, on, onCollection, functionFirst, given, key, later } = operation;
    const isMethod =
      receiver !== undefined &&
      !call.construct &&
      !receiver.objects.some((object) => isNamespace(frame, object));
    const operands = isMethod && receiver ? [receiver, ...positional] : positional;
    const position = functionFirst ? 1 : operation.subjectAt;
    // A function of a namespace may take nothing at all.
    const [subject = on && operation.arguments === 0 ? UNKNOWN : undefined, ...written] = position
      ? [...operands.slice(position, position + 1), ...operands.toSpliced(position, 1)]
      : operands;
    // A plain function that is only called `add` or `get` is not a collection's.
    const onObject =
      isMethod || on !== undefined
        ? (COLLECTION_OPERATIONS[does] ??
          LIST_OPERATIONS[does] ??
          COLLECTOR_OPERATIONS[does] ??
          FUNCTION_OPERATIONS[does] ??
          CLASS_OPERATIONS[does])
        : undefined;
    const fits =
      subject &&
      (!onCollection ||
        (typeof key === 'number' ? subject.objects.some(isList) : holdsCollection(frame, subject))) &&
      (operation.arguments ?? written.length) === written.length &&
      (!given || matchesAny(given, namesOf(written[0] ?? UNKNOWN)));
    const args = key === undefined ? written : [constantValue(key), ...written];
    const apply = fits ? (TEXT_OPERATIONS[does] ?? onObject) : undefined;
    const use = apply && subject && { frame, call, subject, args, blank, isMethod };
    const result = use && apply(use);
    if (result) {
      if (later && frame.hasTaint) {
        runAgainLater(frame, operands, () => apply(use));
      }
      return result;
    }
  }
  return undefined;
}
