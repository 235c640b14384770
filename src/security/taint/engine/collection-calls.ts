import type { Call } from './call';
import { appendAll, appendItem } from './collections';
import {
  elementOf,
  knownItems,
  ownTaints,
  readIndex,
  spreadInto,
  writeAnywhere,
  writeField,
  writeIndex,
} from './fields';
import type { Frame } from './frame';
import {
  constantValue,
  join,
  joinAll,
  taintedValue,
  thingValue,
  UNKNOWN,
  UNSET,
  type Value,
  withStep,
  withTaints,
} from './value';

const APPENDS = new Set(['push', 'append', 'add', 'addLast', 'addElement', 'offer', 'PushBack']);
const APPENDS_ALL = new Set(['extend', 'addAll']);
/** They add something, but where is not tracked. */
const INSERTS = new Set(['unshift', 'appendleft', 'addFirst', 'WriteString', 'WriteByte', 'WriteRune']);
/** The same, but a database or a response has these too, so they count only for a collection. */
const INSERTS_IF_COLLECTION = new Set(['insert', 'splice', 'write', 'Write', 'fill', 'setdefault']);
const PUTS = new Set(['put', 'set', 'Set', 'Add', 'Store', 'putIfAbsent', 'setProperty', 'setAttribute']);
const GETS = new Set([
  'get',
  'Get',
  'Load',
  'getOrDefault',
  'getProperty',
  'getAttribute',
  'elementAt',
  'at',
]);
const TAKES = new Set([
  'pop',
  'shift',
  'remove',
  'poll',
  'popleft',
  'removeFirst',
  'peek',
  'getFirst',
  'next',
  'nextElement',
]);
const REORDERS = new Set(['sort', 'reverse']);
const COLLECTION_NAME =
  /(List|Map|Set|Vector|Deque|Queue|Stack|Hashtable|Properties|Builder|Buffer|StringWriter|StringIO|BytesIO|ConfigParser|Array|SearchParams|\b(list|dict|set|deque|defaultdict|OrderedDict))(\(\))?$/;

export function hasCollectionName(names: readonly string[]): boolean {
  return names.some((name) => !name.startsWith('?') && COLLECTION_NAME.test(name));
}

function isCollection({ things }: Value): boolean {
  return things.some((thing) => !thing.isOpen || hasCollectionName(thing.allNames()));
}

/**
 * The methods that lists, maps, builders and beans share across languages. `result` is what the call gives if
 * nothing more is known. Undefined if the method is none of them.
 */
export function callOnCollection(frame: Frame, call: Call, result: Value): Value | undefined {
  const { method, receiver } = call;
  if (!receiver) {
    return undefined;
  }
  const stored = (value: Value): Value =>
    withStep(value, { ...frame.place(call.at), action: 'stored', subject: '' });
  const args = call.positional.map(stored);
  const [first = UNKNOWN] = args;
  const last = args.at(-1) ?? UNKNOWN;

  if (APPENDS.has(method) && (args.length === 1 || method === 'push')) {
    for (const item of args) {
      appendItem(frame, receiver, item);
    }
  } else if (APPENDS_ALL.has(method)) {
    appendAll(frame, receiver, last);
  } else if (
    APPENDS.has(method) ||
    INSERTS.has(method) ||
    (INSERTS_IF_COLLECTION.has(method) && isCollection(receiver))
  ) {
    forgetOrder(frame, receiver);
    writeAnywhere(frame, receiver, joinAll(args));
  } else if (PUTS.has(method) && args.length >= 2) {
    writeIndex(frame, receiver, keyOf(args.slice(0, -1)), last);
    if (method === 'put' && first.taints.length > 0) {
      writeAnywhere(frame, keysOf(receiver), taintedValue(first.taints));
    }
  } else if (method === 'keySet' && receiver.taints.length === 0 && isCollection(receiver)) {
    return withTaints(result, ownTaints(frame, keysOf(receiver)));
  } else if ((method === 'update' || method === 'putAll') && args.length === 1 && isCollection(receiver)) {
    spreadInto(frame, receiver, first);
  } else if (REORDERS.has(method)) {
    forgetOrder(frame, receiver);
  } else if (/^set[A-Z]/.test(method) && args.length === 1) {
    writeField(frame, receiver, propertyOf(method), first);
    return result;
  } else {
    return readFrom(frame, call, receiver, result);
  }
  return isCollection(receiver) ? receiver : join(receiver, result);
}

function readFrom(frame: Frame, call: Call, receiver: Value, result: Value): Value | undefined {
  const { method, positional } = call;
  const named = (value: Value): Value =>
    isCollection(receiver)
      ? value
      : {
          ...value,
          things: [...result.things, ...value.things.filter((thing) => !thing.isOpen || !thing.origin)],
        };
  const has = (key: Value): boolean =>
    receiver.things.some((thing) => thing.fields?.has(String(key.constant)));

  if (GETS.has(method) && positional[0]) {
    const [key, fallback] = has(keyOf(positional)) ? [keyOf(positional)] : positional;
    const value = named(readIndex(frame, receiver, key ?? UNKNOWN, call.at));
    return fallback && !(key && has(key)) ? join(value, fallback) : value;
  }
  if (TAKES.has(method) && (isCollection(receiver) || positional.length === 0)) {
    return takeFrom(frame, call, receiver) ?? named(elementOf(frame, receiver));
  }
  const property = constantValue(propertyOf(method));
  if (/^get[A-Z]/.test(method) && positional.length === 0 && has(property)) {
    return readIndex(frame, receiver, property, call.at);
  }
  if (method === 'clear' && receiver.things.length === 1) {
    for (const thing of receiver.things) {
      for (const cell of [thing.rest, ...(thing.fields?.values() ?? [])]) {
        frame.memory.write(cell, UNSET);
      }
      frame.memory.write(thing.length, constantValue(0));
    }
    return UNKNOWN;
  }
  return undefined;
}

/** Removes an item from a list whose items are known, and moves the later ones up. */
function takeFrom(frame: Frame, { method, positional }: Call, list: Value): Value | undefined {
  const items = knownItems(frame, list);
  const [thing] = list.things;
  const fromEnd = method === 'pop' ? (items?.length ?? 0) - 1 : 0;
  const position = positional[0] ? positional[0].constant : fromEnd;
  const isRemoval = /^(pop|shift|remove|poll)/.test(method);
  if (!isRemoval) {
    return undefined;
  }
  if (!thing || !items || typeof position !== 'number' || !items[position]) {
    forgetOrder(frame, list);
    return undefined;
  }
  const [taken] = items.splice(position, 1);
  for (const [index, item] of [...items, UNSET].entries()) {
    frame.memory.write(thing.field(String(index)), item);
  }
  frame.memory.write(thing.length, constantValue(items.length));
  return taken;
}

function forgetOrder(frame: Frame, list: Value): void {
  for (const thing of list.things) {
    for (const [name, cell] of thing.fields ?? []) {
      if (/^\d+$/.test(name) && cell.value !== UNSET) {
        writeAnywhere(frame, thingValue(thing), cell.value);
        frame.memory.write(cell, UNSET);
      }
    }
  }
}

/** A map's keys are kept apart from its values, so that a look-up does not answer with them. */
function keysOf({ things }: Value): Value {
  return { ...UNKNOWN, things: things.map((thing) => thing.child('%keys', '.keySet()')) };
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

function propertyOf(accessor: string): string {
  return accessor.charAt(3).toLowerCase() + accessor.slice(4);
}
