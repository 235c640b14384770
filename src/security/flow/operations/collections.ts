import { KEYS } from '../../../code/ir/build';
import { type AbstractObject, REST } from '../heap/object';
import {
  certain,
  constantValue,
  join,
  joinAll,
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
  forgetOrder,
  knownItems,
  listOfAny,
  newList,
  readIndex,
  setItems,
  spreadInto,
  spreadWritten,
  writeAnywhere,
  writeField,
  writeIndex,
} from '../interpreter/fields';
import type { Frame } from '../interpreter/frame';
import { sliceOf } from '../interpreter/operators';
import { isMap, keysOf } from '../interpreter/protocols';
import { holdsCollection, type Operations, type Use } from './operate';

export const COLLECTION_OPERATIONS: Operations = {
  copy,
  clone: ({ frame, subject }) => cloneOf(frame, subject),
  'clone-deeply': ({ frame, subject }) => deepClone(frame, subject, new Map()),
  'clone-with': ({ frame, call, subject }) => {
    const twin = cloneOf(frame, subject);
    for (const [name, value] of twin ? call.keywords : []) {
      writeField(frame, twin ?? UNKNOWN, name, value);
    }
    return call.spread ? undefined : twin;
  },
  empty: ({ subject, blank }) =>
    typeof subject.constant === 'number' ? emptied(blank, constantValue(0)) : undefined,
  hold: ({ frame, subject, args: [key = UNKNOWN], blank }) => {
    writeIndex(frame, emptied(blank), key, subject);
    return blank;
  },
  same: ({ subject }) => subject,
  wrap: ({ frame, subject }) => newList(frame, [subject]),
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
    const { call, subject, blank } = use;
    const map = holdsPairs(subject) ? putPairs({ ...use, subject: emptied(blank) }, subject) : copy(use);
    for (const [name, value] of map ? call.keywords : []) {
      putEntry({ ...use, subject: blank }, [constantValue(name), value]);
    }
    return map;
  },
  slice: ({ frame, subject, args }) =>
    sliceOf(frame, subject, args) ??
    (subject.objects.some(isList) ? listOfAny(frame, elementOf(frame, subject)) : undefined),
  prepend: writing(({ frame, subject, call }, items) => {
    const [object] = subject.objects;
    const known = !call.spread && !object?.channel && knownItems(frame, subject);
    return object && known ? setItems(frame, subject, [...items, ...known]) : insert(frame, subject, items);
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
  exchange: (use) => {
    const { frame, call, subject, args } = use;
    const [key = UNKNOWN, value = UNKNOWN] = args;
    const old =
      args.length === 2 && !lacks(subject, key) ? readIndex(frame, subject, key, call.at) : use.blank;
    const store =
      subject.objects.some((object) => object.valueAt('0') !== UNSET) && !isMap(subject) ? put : putEntry;
    return args.length === 2 && store(use, [key, stored(frame, call, value)]) ? old : undefined;
  },
  remove: (use) => take(use, 0) && UNKNOWN,
  assign: ({ frame, call, subject, args }) => {
    for (const [position, source] of [...args, ...(call.spread ? [call.spread] : [])].entries()) {
      spreadWritten(frame, subject, stored(frame, call, source), call.written?.args[position + 1]?.value);
    }
    return subject.objects.length > 0 ? subject : undefined;
  },
  merge: writing((use, [other, second]) => {
    const { frame, call, subject } = use;
    if (second || (!other && call.keywords.size === 0)) {
      return false;
    }
    if (
      other &&
      !isMap(other) &&
      subject.objects.every(isList) &&
      other.objects.some(isList) &&
      !frame.semantics.overloads
    ) {
      appendAll(frame, subject, other);
    } else if (other && isMap(subject) && holdsPairs(other) && !frame.semantics.overloads) {
      putPairs(use, other);
    } else if (other) {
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
  entries: ({ frame, subject }) => {
    const entries = knownEntries(frame, subject);
    if (entries) {
      return newList(
        frame,
        entries.map(([key, value]) => newList(frame, [constantValue(key), value])),
      );
    }
    return holdsCollection(frame, subject)
      ? listOfAny(frame, newList(frame, [keysOf(subject), elementOf(frame, subject)]))
      : undefined;
  },
  pairs: (use) => (isMap(use.subject) ? COLLECTION_OPERATIONS.entries?.(use) : use.subject),
  'take-first': (use) => take(use, 0),
  'take-last': (use) => take(use, -1),
  peek: (use) =>
    holdsCollection(use.frame, use.subject) || use.args.length === 0
      ? asResult(use, elementOf(use.frame, use.subject))
      : undefined,
  clear,
  truncate: (use) => (certain(use.args[0] ?? UNKNOWN) === 0 ? clear(use) : undefined),
};

function clear({ frame, subject }: Use): Value | undefined {
  const [only, second] = subject.objects;
  if (!only || second) {
    return undefined;
  }
  for (const key of [REST, KEYS, ...fieldsOf(only).map(([name]) => name)]) {
    frame.memory.write(only.field(key), UNSET);
  }
  frame.memory.write(only.length, constantValue(0));
  return UNKNOWN;
}

/** `write` gives false where the call is not such a write. */
export function writing(write: (use: Use, items: Value[]) => unknown): (use: Use) => Value | undefined {
  return (use) => {
    const { frame, call, subject, args, blank } = use;
    const items = [...args, ...(call.spread ? [call.spread] : [])].map((item) => stored(frame, call, item));
    if (write(use, items) === false) {
      return undefined;
    }
    return holdsCollection(frame, subject) ? subject : join(subject, blank);
  };
}

export function stored(frame: Frame, { at }: Use['call'], value: Value): Value {
  return withStep(value, () => frame.step('stored', '', at));
}

export function isList(object: AbstractObject): boolean {
  return object.lengthValue !== UNSET;
}

/** A library's new collection, which holds only what is put in it from now on. */
export function emptied(blank: Value, length = UNKNOWN): Value {
  for (const object of blank.objects) {
    object.length.value = length;
  }
  return blank;
}

/** Those of a record that was written out in this function. A key that looks like a number may be one. */
function knownEntries(
  frame: Frame,
  { objects: [only, second], taints }: Value,
): [string, Value][] | undefined {
  const isWhole = frame.hasTaint && only?.isRecord && !second && !only.channel && only.restValue === UNSET;
  const entries = isWhole && taints.length === 0 && !frame.given.objects.has(only) ? fieldsOf(only) : [];
  const isPlain = entries.every(([key, { unset }]) => !unset && /^[a-z_]/i.test(key));
  return entries.length > 0 && isPlain && entries.length === only?.fields?.size ? entries : undefined;
}

function holdsPairs(list: Value): boolean {
  return !isMap(list) && list.taints.length === 0 && list.objects.some(isList);
}

function putPairs(use: Use, pairs: Value): Value {
  const { frame, call, subject } = use;
  for (const entry of knownItems(frame, pairs) ?? [elementOf(frame, pairs)]) {
    putEntry(
      use,
      [0, 1].map((position) => readIndex(frame, entry, constantValue(position), call.at)),
    );
  }
  return subject;
}

function deepClone(frame: Frame, value: Value, made: Map<AbstractObject, Value>): Value {
  const [original] = value.objects;
  const known = original && value.objects.length === 1 ? made.get(original) : undefined;
  const copied = known ? undefined : cloneOf(frame, value);
  const [twin] = copied?.objects ?? [];
  if (!original || !copied || !twin) {
    return known ?? value;
  }
  made.set(original, copied);
  for (const [name, field] of fieldsOf(twin)) {
    twin.field(name).value = field.unset ? field : deepClone(frame, field, made);
  }
  return copied;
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

export function putEntry(use: Use, items: readonly Value[]): boolean {
  const [key = UNKNOWN] = items;
  if (items.length >= 2 && (key.taints.length > 0 || holdsCollection(use.frame, use.subject))) {
    addKey(use.frame, use.subject, key);
  }
  return put(use, items);
}

function lacks({ taints, objects }: Value, { constant }: Value): boolean {
  return (
    constant !== undefined &&
    taints.length === 0 &&
    objects.length > 0 &&
    objects.every(
      (map) =>
        (!map.isOpen || isList(map)) &&
        !map.channel &&
        map.restValue === UNSET &&
        map.valueAt(String(constant)) === UNSET,
    )
  );
}

/** The key has its old value or a new one afterwards, and the call gives that. */
export function putBeside(use: Use, key: Value, make: (old: Value) => Value): Value {
  const { frame, call, subject } = use;
  const old = lacks(subject, key) ? undefined : readIndex(frame, subject, key, call.at);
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
  const position = key
    ? isMap(subject) && key.constant !== undefined
      ? String(key.constant)
      : key.constant
    : end;
  const [, fallback] = args;
  if (key && isMap(subject) && lacks(subject, key)) {
    return fallback ?? use.blank;
  }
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
    const any = asResult(use, elementOf(frame, subject));
    return fallback ? join(any, fallback) : any;
  }
  const [taken] = items.splice(position, 1);
  setItems(frame, subject, items);
  return taken;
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
