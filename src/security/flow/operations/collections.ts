import { KEYS } from '../../../code/ir/build';
import { type AbstractObject, REST } from '../heap/object';
import {
  certain,
  constantValue,
  join,
  joinAll,
  objectValue,
  UNKNOWN,
  UNSET,
  type Value,
  withStep,
  withTaints,
} from '../heap/value';
import {
  addKey,
  appendAll,
  appendItem,
  cloneOf,
  elementOf,
  fieldsOf,
  knownItems,
  newList,
  readIndex,
  spreadInto,
  writeAnywhere,
  writeField,
  writeIndex,
} from '../interpreter/fields';
import type { Frame } from '../interpreter/frame';
import { isMap, keysOf } from '../interpreter/protocols';
import { holdsCollection, type Operations, type Use } from './operate';

export const COLLECTION_OPERATIONS: Operations = {
  copy,
  clone: ({ frame, subject }) => cloneOf(frame, subject),
  same: ({ subject }) => subject,
  wrap: ({ frame, subject }) => listOfAny(frame, subject),
  list: ({ frame, call, subject, args }) => {
    if (call.spread) {
      return listOfAny(frame, joinAll([subject, ...args, call.spread]));
    }
    if (args.length > 0 || subject.constant !== undefined || subject.objects[0]?.type) {
      return newList(frame, [subject, ...args]);
    }
    return subject.objects.some(isList) ? subject : listOfAny(frame, subject);
  },
  'pair-up': (use) => {
    const operands = [use.subject, ...use.args];
    const map = emptied(use.blank);
    for (let position = 0; position + 1 < operands.length; position += 2) {
      putEntry({ ...use, subject: map }, operands.slice(position, position + 2));
    }
    return map;
  },
  'from-entries': (use) => {
    const { frame, call, subject, blank } = use;
    if (isMap(subject) || subject.taints.length > 0 || !subject.objects.some(isList)) {
      return copy(use);
    }
    const map = emptied(blank);
    for (const entry of knownItems(frame, subject) ?? [elementOf(frame, subject)]) {
      putEntry(
        { ...use, subject: map },
        [0, 1].map((position) => readIndex(frame, entry, constantValue(position), call.at)),
      );
    }
    return map;
  },
  slice: ({ frame, subject, args }) => {
    const bounds = args.map(certain).filter((bound) => typeof bound === 'number');
    const items = subject.taints.length === 0 && bounds.length === args.length && knownItems(frame, subject);
    return items
      ? newList(frame, items.slice(...bounds))
      : subject.objects.some(isList)
        ? listOfAny(frame, elementOf(frame, subject))
        : undefined;
  },
  prepend: writing(({ frame, subject, call }, items) => {
    const [object] = subject.objects;
    const known = !call.spread && !object?.channel && knownItems(frame, subject);
    return object && known ? setItems(frame, object, [...items, ...known]) : insert(frame, subject, items);
  }),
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
  'put-entry': writing(putEntry),
  'put-if-absent': (use) => {
    const [key, value] = use.args;
    return key && value && putBeside(use, key, () => value);
  },
  remove: (use) => take(use, 0) && UNKNOWN,
  merge: writing(({ frame, call, subject }, [other, second]) => {
    if (second || (!other && call.keywords.size === 0)) {
      return false;
    }
    if (other) {
      spreadInto(frame, subject, other);
    }
    for (const [name, value] of call.keywords) {
      writeField(frame, subject, name, value, true);
    }
    return true;
  }),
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
      ? listOfAny(frame, newList(frame, [keysOf(subject), elementOf(frame, subject)]))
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

export function isList(object: AbstractObject): boolean {
  return object.lengthValue !== UNSET;
}

/** A library's new collection, which holds only what is put in it from now on. */
function emptied(blank: Value): Value {
  for (const object of blank.objects) {
    object.length.value = UNKNOWN;
  }
  return blank;
}

function copy({ frame, subject, blank }: Use): Value | undefined {
  if (!holdsCollection(frame, subject)) {
    return undefined;
  }
  spreadInto(frame, blank, subject);
  const [only, second] = subject.objects;
  const length =
    only && !second && knownItems(frame, subject)
      ? only.lengthValue
      : subject.objects.every(isList)
        ? UNKNOWN
        : UNSET;
  for (const object of blank.objects) {
    frame.memory.write(object.length, length);
  }
  return blank;
}

function putEntry(use: Use, items: readonly Value[]): boolean {
  const [key = UNKNOWN] = items;
  if (items.length >= 2 && (key.taints.length > 0 || holdsCollection(use.frame, use.subject))) {
    addKey(use.frame, use.subject, key);
  }
  return put(use, items);
}

/** The key has its old value or a new one afterwards, and the call gives that. */
export function putBeside(use: Use, key: Value, make: (old: Value) => Value): Value {
  const { frame, call, subject } = use;
  const isAbsent =
    key.constant !== undefined &&
    subject.taints.length === 0 &&
    subject.objects.length > 0 &&
    subject.objects.every(
      (map) =>
        (!map.isOpen || isList(map)) &&
        !map.channel &&
        map.restValue === UNSET &&
        map.valueAt(String(key.constant)) === UNSET,
    );
  const old = isAbsent ? undefined : readIndex(frame, subject, key, call.at);
  const made = stored(frame, call, make(old ?? UNKNOWN));
  const value = old ? join(old, made) : made;
  putEntry(use, [key, value]);
  return value;
}

export function insert(frame: Frame, list: Value, items: readonly Value[]): true {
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
export function asResult({ frame, subject, blank }: Use, value: Value): Value {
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
  setItems(frame, object, items);
  return taken;
}

function setItems(frame: Frame, list: AbstractObject, items: readonly Value[]): void {
  for (const [index, item] of [...items, UNSET].entries()) {
    frame.memory.write(list.field(String(index)), item);
  }
  frame.memory.write(list.length, constantValue(items.length));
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
