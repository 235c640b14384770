import { DOUBT } from '../heap/doubts';
import { type AbstractObject, BOXED, CAPTURED, LENGTH, OUTER, REST } from '../heap/object';
import { MANY, mergeTaints, NO_TAINTS, type Safety, type Taint, type TaintLabel } from '../heap/taint';
import { objectValue, UNKNOWN, UNSET, type Value } from '../heap/value';
import { holdsReceived, isKeyed, isNamedByRule, isSharedItem, receiveAll } from './channels';
import { lineageOf } from './classes';
import { isCollection } from './fields';
import type { Frame } from './frame';

/** The taint of the value itself, which includes what was added to it without a key, as to a string builder. */
export function ownTaints(value: Value): readonly Taint[] {
  return value.objects.reduce((taints, object) => mergeTaints(taints, object.restValue.taints), value.taints);
}

/** Visits the values and all that is stored in them, until `visit` says true. */
function search(
  frame: Frame,
  start: readonly Value[],
  visit: (value: Value) => unknown,
  enters: (object: AbstractObject, key: string) => boolean,
): boolean {
  const waiting = [...start];
  const seen = new Set<AbstractObject>();
  for (const value of waiting) {
    if (visit(value) === true) {
      return true;
    }
    for (const object of value.objects.filter((other) => !seen.has(other))) {
      seen.add(object);
      frame.spend();
      for (const [key, cell] of object.fields ?? []) {
        if (cell.value !== UNSET && enters(object, key)) {
          waiting.push(cell.value);
        }
      }
      if (object.restValue !== UNSET && enters(object, REST)) {
        waiting.push(object.restValue);
      }
      for (const child of object.isAmbient ? [] : (object.children?.values() ?? [])) {
        if (
          (child.fields || child.children || child.restValue !== UNSET) &&
          enters(object, child.origin?.key ?? '')
        ) {
          waiting.push(objectValue(child));
        }
      }
    }
  }
  return false;
}

/** The taint of the value and of everything stored in it, but for these fields and the channels that it `skips`. */
export function deepTaints(
  frame: Frame,
  value: Value,
  except?: readonly string[],
  skips?: (channel: string) => boolean,
): readonly Taint[] {
  if (value.objects.length === 0 || (!frame.hasTaint && !value.objects.some(({ channel }) => channel))) {
    return value.taints;
  }
  let taints = NO_TAINTS;
  const add = (inner: Value): void => {
    taints = mergeTaints(taints, inner.taints);
    for (const object of inner.objects) {
      const receives =
        object.channel &&
        !object.code &&
        !skips?.(object.channel) &&
        (object.isRecord ||
          isKeyed(object.channel) ||
          isSharedItem(frame, object.channel) ||
          (!object.type && isCollection(frame, object)));
      taints = receives ? mergeTaints(taints, receiveAll(frame, object.channel ?? '')) : taints;
    }
  };
  search(
    frame,
    [value],
    add,
    (object, key) => !object.code && !except?.includes(key) && !key.startsWith(CAPTURED) && key !== OUTER,
  );
  return taints;
}

/** What is stored in a global or a shared instance reaches other functions by a channel, and not by a call. */
export function isPrivate(object: AbstractObject): boolean {
  return !object.address && (object.channel === undefined || isNamedByRule(object));
}

/** As `deepTaints`, and also what functions have captured. */
export function reachableTaints(frame: Frame, values: readonly Value[]): readonly Taint[] {
  let taints = NO_TAINTS;
  const add = (inner: Value): void => {
    taints = mergeTaints(taints, inner.taints);
  };
  search(frame, frame.hasTaint ? values : [], add, isPrivate);
  return taints;
}

/** As `reachableTaints`, to stand in for the values. What lay in one field of an instance then shows in all, so it is in doubt. */
export function flattenedTaints(frame: Frame, values: readonly Value[]): readonly Taint[] {
  const all = reachableTaints(frame, values);
  const sure = new Set<TaintLabel>();
  const add = ({ taints }: Value): void => {
    for (const { label } of taints) {
      sure.add(label);
    }
  };
  search(
    frame,
    all.length > 0 ? values : [],
    add,
    (object, key) => isPrivate(object) && (!object.type || key.startsWith('%')),
  );
  return all.map((taint) =>
    sure.has(taint.label) || (taint.label === MANY && sure.size > 0)
      ? taint
      : { ...taint, safety: taint.safety | DOUBT.placed },
  );
}

/** For the data of an object that loses its fields. Those that a library's base gives it, often many, then seem to hold it too. */
export function doubtOfLosing(frame: Frame, objects: readonly AbstractObject[]): Safety {
  const hasUnseen = objects.some(({ type }) => type && lineageOf(frame, type).libraries.length > 0);
  return hasUnseen ? DOUBT.placed : DOUBT.guessed;
}

/** True if a function that is given these could get at untrusted data through them. With `isFar`, data that stays near does not count. */
export function isChased(
  frame: Frame,
  values: readonly Value[],
  runsFunctions = true,
  isFar = false,
): boolean {
  const { book } = frame;
  const holdsSource = (object: AbstractObject): boolean =>
    object.isOpen && (book.holdsSource(object.allNames()) || holdsReceived(frame, object));
  // A global of the language, such as a window, is stored in many places, and any function can name it by itself.
  const isDirect = values.some(({ objects }) =>
    objects.some((object) => object.isAmbient && holdsSource(object)),
  );
  const isMet = ({ taints, objects }: Value): boolean =>
    taints.some(
      (taint) => book.isChased(taint.kind) && book.matters(taint) && !(isFar && book.staysNear(taint.kind)),
    ) || objects.some((object) => !object.isAmbient && holdsSource(object));
  return (
    isDirect ||
    search(
      frame,
      values,
      isMet,
      (object, key) => isPrivate(object) && (runsFunctions || !object.code || !key.startsWith('%')),
    )
  );
}

/** After a call that was not followed, nothing that it could have changed is known any more. */
export function forgetContents(frame: Frame, values: readonly Value[]): void {
  const forget = ({ objects }: Value): void => {
    for (const object of objects.filter(({ address }) => !address)) {
      for (const cell of [
        ...(object.fields?.values() ?? []),
        ...(object.lengthValue === UNSET ? [] : [object.length]),
      ]) {
        const { value, key } = cell;
        const isSettled =
          value.constant !== undefined &&
          !value.mayChange &&
          (key === BOXED || key === LENGTH || !key.startsWith('%'));
        if (isSettled) {
          frame.memory.write(cell, key === LENGTH ? UNKNOWN : { ...value, mayChange: true });
        }
      }
    }
  };
  search(frame, values, forget, isPrivate);
}
