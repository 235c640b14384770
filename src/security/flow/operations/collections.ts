import { REST } from '../heap/object';
import {
  constantValue,
  join,
  joinAll,
  objectValue,
  taintedValue,
  UNKNOWN,
  UNSET,
  type Value,
  withStep,
  withTaints,
} from '../heap/value';
import {
  appendAll,
  appendItem,
  elementOf,
  fieldsOf,
  knownItems,
  newList,
  ownTaints,
  readIndex,
  spreadInto,
  writeAnywhere,
  writeField,
  writeIndex,
} from '../interpreter/fields';
import type { Frame } from '../interpreter/frame';
import { holdsCollection, type Operations, type Use } from './operate';

/** A map's keys are kept apart from its values, so that a look-up does not answer with them. */
const KEYS = '%keys';

export const COLLECTION_OPERATIONS: Operations = {
  copy: ({ frame, subject, blank }) => {
    if (!holdsCollection(frame, subject)) {
      return undefined;
    }
    spreadInto(frame, blank, subject);
    for (const object of blank.objects) {
      object.length.value =
        subject.objects.length === 1 && knownItems(frame, subject)
          ? (subject.objects[0]?.lengthValue ?? UNSET)
          : UNSET;
    }
    return blank;
  },
  append: writing(({ frame, subject, call }, items) => {
    const isAtEnd = !call.spread && (items.length === 1 || !frame.semantics.overloads);
    for (const item of isAtEnd ? items : []) {
      appendItem(frame, subject, item);
    }
    return isAtEnd || insert(frame, subject, items);
  }),
  'append-all': writing(({ frame, subject }, items) => appendAll(frame, subject, items.at(-1) ?? UNKNOWN)),
  insert: writing(({ frame, subject }, items) => insert(frame, subject, items)),
  put: writing((use, items) => put(use, items)),
  'put-entry': writing((use, items) => {
    const [key = UNKNOWN] = items;
    if (key.taints.length > 0) {
      const keys = joinAll(use.subject.objects.map((object) => object.valueAt(KEYS)));
      writeField(use.frame, use.subject, KEYS, join(keys, taintedValue(key.taints)), true);
    }
    return put(use, items);
  }),
  merge: writing(
    ({ frame, subject }, [other, second]) =>
      other !== undefined && !second && spreadInto(frame, subject, other),
  ),
  reorder: writing(({ frame, subject }) => forgetOrder(frame, subject)),
  'set-property': ({ frame, call, subject, args: [value, second], blank }) => {
    if (!value || second) {
      return undefined;
    }
    writeField(frame, subject, propertyOf(call.method), stored(frame, call, value), true);
    return blank;
  },
  'get-property': ({ frame, call, subject, args }) => {
    const property = propertyOf(call.method);
    const isSet = args.length === 0 && subject.objects.some((object) => object.valueAt(property) !== UNSET);
    return isSet ? readIndex(frame, subject, constantValue(property), call.at) : undefined;
  },
  get,
  keys: ({ frame, subject, blank }) =>
    subject.taints.length === 0 && holdsCollection(frame, subject)
      ? withTaints(blank, keysOf(subject).taints)
      : undefined,
  values: ({ frame, subject }) =>
    holdsCollection(frame, subject) ? listOfAny(frame, elementOf(frame, subject)) : undefined,
  entries: ({ frame, subject }) =>
    holdsCollection(frame, subject)
      ? listOfAny(
          frame,
          newList(frame, [withTaints(keysOf(subject), subject.taints), elementOf(frame, subject)]),
        )
      : undefined,
  'take-first': (use) => take(use, 0),
  'take-last': (use) => take(use, -1),
  peek: (use) =>
    holdsCollection(use.frame, use.subject) || use.args.length === 0
      ? asResult(use, elementOf(use.frame, use.subject))
      : undefined,
  clear: ({
    frame,
    subject: {
      objects: [only, second],
    },
  }) => {
    if (!only || second) {
      return undefined;
    }
    for (const key of [REST, KEYS, ...fieldsOf(only).map(([name]) => name)]) {
      frame.memory.write(only.field(key), UNSET);
    }
    frame.memory.write(only.length, constantValue(0));
    return UNKNOWN;
  },
};

/** `write` gives false where the call is not such a write. */
function writing(write: (use: Use, items: Value[]) => unknown): (use: Use) => Value | undefined {
  return (use) => {
    const { frame, call, subject, args, blank } = use;
    const items = [...args, ...(call.spread ? [call.spread] : [])].map((item) => stored(frame, call, item));
    if (write(use, items) === false) {
      return undefined;
    }
    return holdsCollection(frame, subject) ? subject : join(subject, blank);
  };
}

function stored(frame: Frame, { at }: Use['call'], value: Value): Value {
  return withStep(value, () => frame.step('stored', '', at));
}

function insert(frame: Frame, list: Value, items: readonly Value[]): true {
  forgetOrder(frame, list);
  writeAnywhere(frame, list, joinAll(items), true);
  return true;
}

function put({ frame, subject }: Use, items: readonly Value[]): boolean {
  if (items.length >= 2) {
    writeIndex(frame, subject, keyOf(items.slice(0, -1)), items.at(-1) ?? UNKNOWN, true);
  }
  return items.length >= 2;
}

function get(use: Use): Value | undefined {
  const { frame, call, subject, args } = use;
  const has = (key: Value): boolean =>
    subject.objects.some((object) => !object.valueAt(String(key.constant)).unset);
  const [key, fallback] = has(keyOf(args)) ? [keyOf(args)] : args;
  const value = key && asResult(use, readIndex(frame, subject, key, call.at));
  return value && fallback && !has(key) ? join(value, fallback) : value;
}

/** What a library's own object gives is still known by the call that gave it. */
function asResult({ frame, subject, blank }: Use, value: Value): Value {
  const own = value.objects.filter((object) => !object.isOpen || !object.origin || object.channel);
  return holdsCollection(frame, subject) ? value : { ...value, objects: [...blank.objects, ...own] };
}

/** Removes an item from a list whose items are known, and moves the later ones up. */
function take(use: Use, end: number): Value | undefined {
  const { frame, call, subject, args } = use;
  const [key] = args;
  if (!holdsCollection(frame, subject) && key) {
    return undefined;
  }
  const items = knownItems(frame, subject);
  const [object] = subject.objects;
  const position = key ? key.constant : end;
  if (
    object &&
    typeof position === 'string' &&
    !object.valueAt(position).unset &&
    subject.objects.length === 1
  ) {
    const value = readIndex(frame, subject, constantValue(position), call.at);
    frame.memory.write(object.field(position), UNSET);
    return value;
  }
  if (!object || !items || typeof position !== 'number' || !items.at(position)) {
    forgetOrder(frame, subject);
    return asResult(use, elementOf(frame, subject));
  }
  const [taken] = items.splice(position, 1);
  for (const [index, item] of [...items, UNSET].entries()) {
    frame.memory.write(object.field(String(index)), item);
  }
  frame.memory.write(object.length, constantValue(items.length));
  return taken;
}

function forgetOrder(frame: Frame, list: Value): void {
  for (const object of list.objects) {
    for (const [name, value] of fieldsOf(object).filter(([key]) => /^\d+$/.test(key))) {
      writeAnywhere(frame, objectValue(object), value, true);
      frame.memory.write(object.field(name), UNSET);
    }
  }
}

export function listOfAny(frame: Frame, item: Value): Value {
  const list = newList(frame, []);
  writeAnywhere(frame, list, item);
  return list;
}

function keysOf({ objects }: Value): Value {
  return taintedValue(ownTaints(joinAll(objects.map((object) => object.valueAt(KEYS)))));
}

/** A section and a name together are one key. */
function keyOf(parts: readonly Value[]): Value {
  const [only] = parts;
  if (only && parts.length === 1) {
    return only;
  }
  return parts.every(({ constant }) => constant !== undefined)
    ? constantValue(parts.map(({ constant }) => constant).join('/'))
    : UNKNOWN;
}

/** `name` for `getName` and `setName`. */
function propertyOf(accessor: string): string {
  return accessor.charAt(3).toLowerCase() + accessor.slice(4);
}
