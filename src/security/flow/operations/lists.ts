// Operations that go by the positions in a list. Where those are not known, any item may be anywhere.

import { GENERATOR } from '../../../code/ir/build';
import type { AbstractObject } from '../heap/object';
import { certain, join, joinAll, UNKNOWN, UNSET, type Value } from '../heap/value';
import { send } from '../interpreter/channels';
import {
  appendAll,
  appendItem,
  elementOf,
  forgetOrder,
  listOfAny,
  newList,
  newRecord,
  ownItems,
  setItems,
  writeAnywhere,
  writeField,
  writeIndex,
} from '../interpreter/fields';
import type { Frame } from '../interpreter/frame';
import { isMap, itemOf } from '../interpreter/protocols';
import { insert, isList, stored } from './collections';
import type { Operations, Use } from './operate';

/** Where an iterator keeps its collection. */
const SOURCE = '%source';

export const LIST_OPERATIONS: Operations = {
  'insert-at': (use) => splice(use, 0, use.args.slice(1)) && use.subject,
  'insert-all-at': (use) => {
    const [, list = UNKNOWN] = use.args;
    const items = ownItems(use.frame, list);
    return (
      (items ? splice(use, 0, items) : insert(use.frame, use.subject, [elementOf(use.frame, list)])) &&
      UNKNOWN
    );
  },
  splice: (use) => {
    const [, count, ...items] = use.args;
    return splice(use, count ? certain(count) : Number.POSITIVE_INFINITY, items);
  },
  'remove-item': ({ frame, subject, args: [gone] }) => {
    const items = ownItems(frame, subject) ?? [];
    const position = items.findIndex((item) => gone && isSame(item, gone));
    if (position === -1) {
      return undefined;
    }
    setItems(frame, subject, items.toSpliced(position, 1));
    return UNKNOWN;
  },
  overwrite: (use) => overwrite(use, use.args.at(-1) ?? UNKNOWN),
  'overwrite-all': (use) => overwrite(use, elementOf(use.frame, use.args.at(-1) ?? UNKNOWN)),
  drain: ({ frame, subject, args: [target = UNKNOWN] }) =>
    insert(frame, target, [elementOf(frame, subject)]) && UNKNOWN,
  reverse: ({ frame, subject }) => {
    const items = ownItems(frame, subject);
    if (items) {
      setItems(frame, subject, items.toReversed());
    }
    return items && subject;
  },
  reversed: ({ frame, subject }) => {
    const items = ownItems(frame, subject);
    return items
      ? newList(frame, items.toReversed())
      : holdsList(subject)
        ? listOfAny(frame, elementOf(frame, subject))
        : undefined;
  },
  chain: ({ frame, call, subject, args }) =>
    holdsList(subject) && !call.spread ? chained(frame, [subject, ...args]) : undefined,
  flatten: ({ frame, subject, args }) => {
    if (!holdsList(subject) || args.length > 0) {
      return undefined;
    }
    const items = ownItems(frame, subject);
    const flat = chained(frame, items ?? [elementOf(frame, subject)], isInstance);
    return items ? flat : listOfAny(frame, elementOf(frame, flat));
  },
  zip: ({ frame, call, subject, args }) => (call.spread ? undefined : zipped(frame, [subject, ...args])),
  sorted: ({ frame, subject }) =>
    holdsList(subject) ? listOfAny(frame, elementOf(frame, subject)) : undefined,
  enumerate: ({ frame, subject }) => listOfAny(frame, newList(frame, [UNKNOWN, itemOf(frame, subject)])),
  iterator: ({ frame, subject }) => {
    const items = ownItems(frame, subject);
    const iterator = items?.length ? newList(frame, items) : undefined;
    if (iterator) {
      writeField(frame, iterator, SOURCE, subject);
    }
    return iterator;
  },
  'change-through': ({ frame, subject }) => {
    const sources = subject.objects
      .map((object) => object.valueAt(SOURCE))
      .filter((source) => source !== UNSET);
    forgetOrder(frame, joinAll(sources));
    return sources.length > 0 ? UNKNOWN : undefined;
  },
  next: ({ frame, subject, args: [fallback] }) =>
    holdsList(subject) ? next(frame, subject, fallback) : undefined,
  resume: ({ frame, call, subject, args: [sent] }) => {
    if (!holdsList(subject) && !subject.objects.some(({ fields }) => fields?.has(GENERATOR.sent))) {
      return undefined;
    }
    const held = (key: string): Value => joinAll(subject.objects.map((object) => object.valueAt(key)));
    for (const { channel } of held(GENERATOR.sent).objects) {
      if (sent && channel) {
        send(frame, channel, sent, call.at);
      }
    }
    const { itemMember } = frame.semantics;
    const returned = held(GENERATOR.returned);
    const item = next(
      frame,
      subject,
      itemMember && returned !== UNSET ? { ...returned, unset: false } : undefined,
    );
    if (!itemMember) {
      return item;
    }
    const step = newRecord(frame);
    writeField(frame, step, itemMember, item);
    return step;
  },
};

function holdsList(value: Value): boolean {
  return value.objects.some(isList) && !isMap(value);
}

/** A number could also be meant as a position. */
function isSame(a: Value, b: Value): boolean {
  if (a.constant !== undefined) {
    return typeof a.constant === 'string' && certain(a) === certain(b) && !a.mayChange;
  }
  return (
    [a, b].every(({ taints, texts }) => taints.length === 1 && !texts) &&
    a.taints[0]?.label === b.taints[0]?.label
  );
}

/** Gives the list of what it took out. */
function splice(
  { frame, call, subject, args: [from = UNKNOWN] }: Use,
  count: unknown,
  given: readonly Value[],
): Value {
  const added = [...given, ...(call.spread ? [call.spread] : [])].map((item) => stored(frame, call, item));
  const [items, position] = [ownItems(frame, subject), certain(from)];
  if (!items || typeof position !== 'number' || typeof count !== 'number' || call.spread) {
    const gone = listOfAny(frame, elementOf(frame, subject));
    insert(frame, subject, added);
    return gone;
  }
  const gone = items.splice(position, count, ...added);
  setItems(frame, subject, items);
  return newList(frame, gone);
}

function overwrite({ frame, call, subject }: Use, value: Value): Value {
  writeIndex(frame, subject, UNKNOWN, stored(frame, call, value), true);
  return subject;
}

/** What is not known to be a list may be one, or an item. */
/** Unlike a query's result, which has its class too, it holds no items. */
function isInstance(object: AbstractObject): boolean {
  return object.type !== undefined && object.restValue.objects.length === 0 && !isList(object);
}

function chained(frame: Frame, parts: readonly Value[], isItem?: (object: AbstractObject) => boolean): Value {
  const list = newList(frame, []);
  for (const part of parts) {
    const lists = isItem ? part.objects.filter((object) => !isItem(object)) : part.objects;
    if (part.constant !== undefined || (lists.length === 0 && part.objects.length > 0)) {
      appendItem(frame, list, part);
    } else {
      appendAll(frame, list, { ...part, objects: lists });
      if (part.objects.length === 0 || !part.objects.every(isList)) {
        const objects = part.objects.filter(
          (object) => !isList(object) && !(isItem && object.type && !isItem(object)),
        );
        writeAnywhere(frame, list, { ...part, objects });
      }
    }
  }
  return list;
}

function zipped(frame: Frame, lists: readonly Value[]): Value {
  const known = lists.map((list) => ownItems(frame, list) ?? []);
  const length = Math.min(...known.map((items) => items.length));
  return length > 0
    ? newList(
        frame,
        Array.from({ length }, (_, position) =>
          newList(
            frame,
            known.map((items) => items[position] ?? UNKNOWN),
          ),
        ),
      )
    : listOfAny(
        frame,
        newList(
          frame,
          lists.map((list) => itemOf(frame, list)),
        ),
      );
}

function next(frame: Frame, iterator: Value, fallback: Value | undefined): Value {
  const [first, ...others] = ownItems(frame, iterator) ?? [];
  if (first) {
    setItems(frame, iterator, others);
    return first;
  }
  const any = elementOf(frame, iterator);
  return fallback ? join(any, fallback) : any;
}
