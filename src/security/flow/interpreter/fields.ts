// Reading and writing objects: members, keys and items.

import { KEYS } from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import { DOUBT } from '../heap/doubts';
import { AbstractObject, namesOf, REST } from '../heap/object';
import { deriveTaints, mergeTaints, NO_TAINTS, SAFE, sanitize, type Taint } from '../heap/taint';
import {
  constantValue,
  folded,
  join,
  joinAll,
  objectValue,
  taintedValue,
  UNKNOWN,
  UNSET,
  type Value,
  withTaints,
} from '../heap/value';
import { checkedField, constrainedField } from '../models/constraints';
import { asNumber } from '../models/sizes';
import { sourcesOnRead } from '../models/sources';
import { markJudged } from '../models/unread-checks';
import { INPUT } from '../rule-book';
import {
  channelBelow,
  isNamedByRule,
  keepsFieldsApart,
  keepsItemsWhole,
  receiveAll,
  receivedFields,
  receiveField,
  receiveItem,
  receivesAny,
  receiveWholeItem,
  sendField,
  sentByCallees,
  share,
} from './channels';
import { channelsOfBases, declaredMember, getterOf, isConvertedField, lineageOf } from './classes';
import type { Frame } from './frame';
import { provedSafe } from './guards';
import { giveItemType } from './item-types';
import { isMap, itemOf } from './protocols';
import { deepTaints } from './searches';

/** A longer list is as one of unknown length. */
export const MAX_KNOWN_ITEMS = 32;
const CROWD = 6;
/** The key of the member that stands for an item at an unknown position. */
const ANY_ITEM = '[]';

export function readMember(frame: Frame, owner: Value, name: string, at: Span): Value {
  const { book } = frame;
  // A request's parameter may have such a name.
  const isSize =
    book.memberDoes(name) === 'length' &&
    !(owner.taints.length > 0 && book.reads.find(namesOf(owner).map((held) => `${held}.${name}`)).length > 0);
  if (isSize && !owner.objects.some((object) => object.fields?.has(name) || object.type || object.code)) {
    return sizeOf(frame, owner);
  }
  return readField(frame, owner, name, `.${name}`, at);
}

export function sizeOf(frame: Frame, owner: Value): Value {
  const [only, second] = owner.objects;
  const size =
    typeof owner.constant === 'string'
      ? owner.constant.length
      : !second && only && !only.channel && knownItems(frame, owner)?.length;
  return typeof size === 'number' ? folded(size, [owner]) : UNKNOWN;
}

/** A global that is used as a key, such as a symbol, is the same key each time. */
function constantKey({ constant, taints, objects }: Value): Value['constant'] {
  const address = taints.length === 0 && objects.length === 1 ? objects[0]?.address : undefined;
  return constant === undefined && address ? `@${address.join('@').replace(/\s/g, '')}` : constant;
}

export function readIndex(frame: Frame, owner: Value, key: Value, at: Span): Value {
  const constant = constantKey(key);
  if (typeof owner.constant === 'string' && typeof constant === 'number') {
    return folded(owner.constant.at(constant) ?? '', [owner, key]);
  }
  const fromEnd =
    typeof constant === 'number' && constant < 0 ? knownItems(frame, owner)?.at(constant) : undefined;
  if (fromEnd) {
    return fromEnd;
  }
  if (constant === undefined || (typeof constant === 'number' && constant < 0)) {
    const { taints, objects, texts } = elementOf(frame, owner);
    // Finding the key in a table of our own shows that it is one of the known keys.
    const ifTrue =
      key.taints.length > 0 && deepTaints(frame, owner).length === 0
        ? provedSafe(key.taints, SAFE)
        : undefined;
    // What is picked by a predictable number is predictable too.
    return {
      taints: mergeTaints(taints, frame.book.surviving(key.taints)),
      objects,
      texts,
      ifTrue,
      status: { ifTrue },
    };
  }
  const isMember = frame.semantics.keysAreMembers && typeof constant === 'string';
  return readField(frame, owner, String(constant), isMember ? `.${constant}` : '[]', at);
}

/** A field that was written hides what its owner carries; one that was not shows it. */
export function readField(frame: Frame, owner: Value, name: string, step: string, at: Span): Value {
  const does = owner.taints.length > 0 ? frame.book.memberDoes(name) : undefined;
  const role = does === 'host' ? does : does === 'respell' ? 'respelled' : undefined;
  if (does === 'judge') {
    markJudged(frame, owner.taints);
  }
  const inherited = deriveTaints(owner.taints, `.${name}`, role);
  if (owner.objects.length === 0) {
    return objectValue(frame.unknownObject([`?${step}`]), inherited);
  }
  const seen = owner.objects.length > CROWD ? new Set<string>() : undefined;
  const asked = new Set<string>();
  const values = owner.objects.flatMap((object) => {
    frame.spend();
    const own = object.valueAt(name);
    // A getter is given all the objects at once.
    const getter = own === UNSET && owner.objects.length > 1 ? getterOf(frame, object, name) : undefined;
    if (getter !== undefined && asked.size === asked.add(getter.id).size) {
      return [];
    }
    if (seen && own.unset && !object.code && !isFirstOfItsKind(frame, object, seen)) {
      return { ...join(own, object.restValue), unset: false };
    }
    if (!own.unset) {
      return object.channel ? withShared(frame, object.channel, name, own) : own;
    }
    if (
      (inherited.length > 0 || object.restValue.taints.length > 0) &&
      isConvertedField(frame, object, name)
    ) {
      const whole = mergeTaints(inherited, deriveTaints(object.restValue.taints, `.${name}`));
      const input = whole.filter(({ kind }) => kind === INPUT);
      return constrainedField(frame, object, name, taintedValue(asNumber(frame, input)));
    }
    const isOfClass = inherited.length > 0 && getterOf(frame, object, name)?.isStaticGetter;
    const found = unwrittenField(frame, object, { name, step, at }, owner);
    const given = isOfClass ? found : withTaints(found, inherited);
    const unwritten = checkedField(frame, object, name, given, at);
    return own === UNSET ? unwritten : { ...join(own, unwritten), unset: false };
  });
  return joinAll(values);
}

/** A walk through a tree would multiply its objects at each step. So in a crowd, one member stands for its like. */
function isFirstOfItsKind({ book }: Frame, object: AbstractObject, seen: Set<string>): boolean {
  const kind = `${object.type} ${object.isOpen} ${object.channel} ${book.namesThatMatter(object.allNames()).join()}`;
  return seen.size < seen.add(kind).size;
}

/** What this function wrote hides what others have, until it calls one of them. */
export function withShared(frame: Frame, channel: string, name: string, own: Value): Value {
  const taints = own.mayChange
    ? receiveField(frame, channel, name)
    : sentByCallees(frame, channelBelow(channel, name));
  return taints.length > 0 || own.constant === undefined
    ? withTaints(own, taints)
    : { ...own, mayChange: true };
}

function unwrittenField(
  frame: Frame,
  object: AbstractObject,
  { name, step, at }: { name: string; step: string; at: Span },
  owner: Value,
): Value {
  const { channel, restValue } = object;
  const declared = declaredMember(frame, object, name, owner, at);
  if (declared?.objects.length && declared.objects.every(({ code }) => code) && !object.code) {
    return declared;
  }
  const received = channel
    ? channelsOfBases(frame, object).reduce(
        (all, base) => mergeTaints(all, receiveField(frame, base, name)),
        receiveField(frame, channel, name),
      )
    : NO_TAINTS;
  if (declared) {
    return withTaints(declared, received);
  }
  const taints = mergeTaints(deriveTaints(restValue.taints, `.${name}`), received);
  if (!object.isOpen && restValue !== UNSET && !object.code) {
    return { taints, objects: restValue.objects, texts: restValue.texts };
  }
  const child = memberObject(frame, object, name, step);
  const any = object.isOpen ? undefined : object.children?.get(ANY_ITEM);
  const objects =
    any || restValue.objects.length > 0 ? [child, ...(any ? [any] : []), ...restValue.objects] : [child];
  return { objects, taints: mergeTaints(taints, sourcesOnRead(frame, child, name, at)) };
}

export function memberObject(frame: Frame, owner: AbstractObject, key: string, step: string): AbstractObject {
  const isNew = !owner.children?.has(key);
  const child = owner.child(key, step);
  if (isNew) {
    const held = frame.book.mayHoldChannel(key) ? frame.book.channelHeldBy(child.allNames()) : undefined;
    // What a class does not declare, it has from a library's base.
    const bases = owner.code?.kind === 'class' ? lineageOf(frame, owner.code.id).libraries : [];
    child.addNames(bases.map((base) => base + step));
    child.channel = held ?? (owner.channel && channelBelow(owner.channel, key));
    if (step === '[]') {
      giveItemType(frame, owner, child);
    }
  }
  return child;
}

/** `byCall` is a write by a library's method. A shared client, such as a database's, does not keep what it is given. */
export function writeField(frame: Frame, owner: Value, name: string, value: Value, byCall = false): void {
  for (const object of owner.objects) {
    const cell = object.field(name);
    const isOnly = owner.objects.length === 1 && name !== REST;
    // With several possible owners, each may have kept what it had.
    frame.memory.write(cell, isOnly ? withoutChange(object, value) : join(cell.value, value));
    const { channel } = object;
    if (
      channel &&
      (name === REST || !name.startsWith('%')) &&
      (!byCall || isNamedByRule(object) || isCollection(frame, object))
    ) {
      sendField(frame, object, name, value);
      share(frame, channelBelow(channel, name), value);
    }
  }
}

function withoutChange({ channel }: AbstractObject, value: Value): Value {
  return channel && value.mayChange ? { ...value, mayChange: false } : value;
}

export function writeIndex(frame: Frame, owner: Value, key: Value, value: Value, byCall = false): void {
  const constant = constantKey(key);
  if (constant === undefined) {
    for (const object of value.taints.length + value.objects.length > 0 ? owner.objects : []) {
      // It may have replaced any item of a list, and any entry of a table.
      const isTable = value.taints.length > 0 && object.isRecord && !object.channel;
      for (const [name, item] of object.lengthValue !== UNSET || isTable ? fieldsOf(object) : []) {
        const isGuess = isTable && item.taints.length === 0 && item.constant === undefined;
        frame.memory.write(object.field(name), join(item, isGuess ? misplaced(value) : value));
      }
    }
    if (key.taints.length > 0 && owner.objects.every(({ isRecord, channel }) => isRecord && !channel)) {
      addKey(frame, owner, key);
    }
    writeAnywhere(frame, owner, value, byCall);
  } else if (typeof constant === 'number' && constant < 0 && !isMap(owner)) {
    const length = ownItems(frame, owner)?.length ?? 0;
    writeIndex(
      frame,
      owner,
      length + constant >= 0 ? constantValue(length + constant) : UNKNOWN,
      value,
      byCall,
    );
  } else {
    writeField(frame, owner, String(constant), value, byCall);
    for (const list of owner.objects) {
      const length = list.lengthValue.constant;
      const position = typeof constant === 'number' && list.valueAt(KEYS) === UNSET ? constant : Number.NaN;
      if (typeof length === 'number' && !(position < length)) {
        const isNext = position === length && owner.objects.length === 1 && !list.channel;
        frame.memory.write(list.length, isNext ? constantValue(length + 1) : UNKNOWN);
      }
    }
  }
}

export function misplaced(value: Value): Value {
  return { ...value, taints: sanitize(value.taints, DOUBT.placed) };
}

/** A map keeps its keys apart from its values. */
export function addKey(frame: Frame, { objects }: Value, { taints }: Value): void {
  for (const object of objects.filter((map) => taints.length > 0 || map.valueAt(KEYS) === UNSET)) {
    frame.memory.write(object.field(KEYS), join(object.valueAt(KEYS), taintedValue(taints)));
  }
}

/** Stores under a key that is not known, which may be that of any item. */
export function writeAnywhere(frame: Frame, owner: Value, value: Value, byCall = false): void {
  writeField(frame, owner, REST, value, byCall);
  for (const { length } of owner.objects.filter(({ lengthValue }) => lengthValue.constant !== undefined)) {
    frame.memory.write(length, UNKNOWN);
  }
}

/** What is `written` as a choice may be nothing, and then leaves every field as it was. */
export function spreadWritten(
  frame: Frame,
  target: Value,
  source: Value,
  written: Expression | undefined,
): void {
  const spread = (): Value => {
    spreadInto(frame, target, source);
    return UNKNOWN;
  };
  if (frame.hasTaint && (written?.kind === 'conditional' || written?.kind === 'binary')) {
    frame.eitherOf([spread, () => UNKNOWN]);
  } else {
    spread();
  }
}

export function spreadInto(frame: Frame, target: Value, source: Value): void {
  const isSeenWhole =
    source.objects.length > 0 &&
    source.objects.every((object) => !object.isOpen && object.restValue === UNSET && !object.channel);
  if (!isSeenWhole || source.taints.length > 0) {
    const received = source.objects.flatMap(({ channel }) => (channel ? receiveAll(frame, channel) : []));
    const unknown = joinAll([
      taintedValue(mergeTaints(source.taints, received)),
      ...source.objects.map(({ restValue }) => restValue),
    ]);
    // What is not seen may replace any field. Of a record that code has filled key by key, that is a guess.
    const { taints } = source.taints.length + received.length > 0 ? unknown : misplaced(unknown);
    for (const [name, before] of taints.length > 0 ? target.objects.flatMap(fieldsOf) : []) {
      writeField(frame, target, name, withTaints(before, deriveTaints(taints, `.${name}`)));
    }
    writeAnywhere(frame, target, { taints: unknown.taints, objects: unknown.objects });
  }
  for (const keys of source.objects.map((object) => object.valueAt(KEYS)).filter((held) => held !== UNSET)) {
    addKey(frame, target, keys);
  }
  const fields = source.objects.flatMap(fieldsOf);
  for (const name of new Set(fields.map(([key]) => key))) {
    const values =
      source.objects.length === 1
        ? source.objects.map((object) => object.valueAt(name))
        : [...source.objects, ...target.objects].map((object) => object.valueAt(name));
    writeField(frame, target, name, joinAll(values));
  }
}

/** Those that the program can see. */
export function fieldsOf({ fields }: AbstractObject): [string, Value][] {
  return [...(fields ?? [])]
    .filter(([key, { value }]) => value !== UNSET && !key.startsWith('%'))
    .map(([key, { value }]) => [key, value]);
}

export function elementOf(frame: Frame, owner: Value): Value {
  const elements = owner.objects.flatMap((object) => [
    object.restValue,
    ...fieldsOf(object).map(([, value]) => value),
    ...(hasUnseenItems(object) ? [objectValue(memberObject(frame, object, ANY_ITEM, '[]'))] : []),
    ...filledItems(object),
    ...receivedFields(frame, object).map(([, value]) => value),
    itemFromOthers(frame, object),
  ]);
  const found = elements.filter((value) => value !== UNSET);
  const element = found.length > 0 ? joinAll(found) : objectValue(frame.unknownObject());
  return { ...withTaints(element, deriveTaints(owner.taints, '.[]')), unset: false };
}

function itemFromOthers(frame: Frame, object: AbstractObject): Value {
  const { channel } = object;
  if (!channel || keepsFieldsApart(channel)) {
    return UNSET;
  }
  if (!keepsItemsWhole(channel) || !receivesAny(frame, channel)) {
    return taintedValue(doubtingColumns(frame, channel, receiveItem(frame, channel).taints));
  }
  const own = doubtingColumns(frame, channel, receiveWholeItem(frame, channel));
  return objectValue(memberObject(frame, object, ANY_ITEM, '[]'), own);
}

/** A stored column under its own name says that the value is a row, which has no items. */
function doubtingColumns(frame: Frame, channel: string, taints: readonly Taint[]): Taint[] {
  const isColumn = ({ kind, trace }: Taint): boolean =>
    kind !== INPUT &&
    frame.book.rules.channels.some((rule) => 'kind' in rule && rule.kind === kind) &&
    !frame.environment.received(channelBelow(channel, REST)).some((item) => item.trace[0] === trace[0]);
  return taints.flatMap((taint) => (isColumn(taint) ? sanitize([taint], DOUBT.placed) : taint));
}

/** A collection with a length was seen from its start. One that was made with room has items before any is assigned. */
function hasUnseenItems({ isOpen, channel, lengthValue, restValue, fields }: AbstractObject): boolean {
  return isOpen
    ? channel !== undefined || lengthValue === UNSET
    : lengthValue !== UNSET && lengthValue.constant === undefined && restValue === UNSET && !fields;
}

/** Items that were never assigned, but were written into, as the rows of a new grid are. */
function filledItems({ children, isAmbient }: AbstractObject): Value[] {
  const isFilled = ({ origin, fields, restValue, children: inner }: AbstractObject): boolean =>
    origin?.step === '[]' &&
    (fields !== undefined || restValue !== UNSET || [...(inner?.values() ?? [])].some(isFilled));
  return children && !isAmbient
    ? [...children.values()].filter(isFilled).map((child) => objectValue(child))
    : [];
}

/** As `knownItems`, for a list that no other code can have changed. */
export function ownItems(frame: Frame, list: Value): Value[] | undefined {
  const [only] = list.objects;
  const isOwn =
    only && !only.channel && !only.lengthValue.mayChange && !list.unset && list.taints.length === 0;
  return isOwn && only.restValue === UNSET && !isMap(list) ? knownItems(frame, list) : undefined;
}

/** The items of a list, if all of them and their order are known. */
export function knownItems(frame: Frame, { objects }: Value): Value[] | undefined {
  const [list, second] = objects;
  const length = second ? undefined : list?.lengthValue.constant;
  if (
    !list ||
    typeof length !== 'number' ||
    length > MAX_KNOWN_ITEMS ||
    (list.channel && receiveAll(frame, list.channel).length > 0)
  ) {
    return undefined;
  }
  return Array.from({ length }, (_, position) => list.valueAt(String(position)));
}

export function newList(frame: Frame, items: readonly Value[], isTuple?: boolean): Value {
  const list = new AbstractObject(frame.memory.now, false);
  list.isTuple = isTuple;
  list.length.value = constantValue(items.length);
  for (const [position, item] of items.entries()) {
    list.field(String(position)).value = item;
  }
  return objectValue(list);
}

export function newRecord(frame: Frame): Value {
  return objectValue(Object.assign(new AbstractObject(frame.memory.now, false), { isRecord: true }));
}

/** Undefined unless it is one instance or collection, which no other function shares. */
export function cloneOf(frame: Frame, { objects: [only, second], taints }: Value): Value | undefined {
  if (!only || second || only.code || only.channel || (!only.type && !isCollection(frame, only))) {
    return undefined;
  }
  const twin = new AbstractObject(frame.memory.now, only.isOpen);
  Object.assign(twin, {
    type: only.type,
    mayBeSubclass: only.mayBeSubclass,
    isRecord: only.isRecord,
    names: only.allNames(),
  });
  twin.children = only.children && new Map(only.children);
  for (const { key, value } of [...(only.fields?.values() ?? []), only.rest, only.length]) {
    twin.field(key).value = value;
  }
  return objectValue(twin, taints);
}

export function appendItem(frame: Frame, list: Value, item: Value): void {
  const [object, second] = list.objects;
  const length = second || object?.channel ? undefined : object?.lengthValue.constant;
  if (object && typeof length === 'number') {
    writeField(frame, list, String(length), item);
    frame.memory.write(object.length, constantValue(length + 1));
  } else {
    writeAnywhere(frame, list, item, true);
  }
}

export function appendAll(frame: Frame, list: Value, items: Value): void {
  const known = items.taints.length === 0 ? knownItems(frame, items) : undefined;
  for (const item of known ?? []) {
    appendItem(frame, list, item);
  }
  if (!known) {
    writeAnywhere(frame, list, itemOf(frame, items), true);
  }
}

export function isCollection(frame: Frame, object: AbstractObject): boolean {
  return !object.isOpen || frame.book.isCollection(object.allNames());
}

export function listOfAny(frame: Frame, item: Value): Value {
  const list = newList(frame, []);
  writeAnywhere(frame, list, item);
  return list;
}

/** Gives a list whose items are known these in their place. */
export function setItems(frame: Frame, { objects }: Value, items: readonly Value[]): void {
  for (const list of objects) {
    const length = Math.max(items.length, Number(list.lengthValue.constant ?? 0));
    for (let position = 0; position < length; position++) {
      frame.memory.write(list.field(String(position)), items[position] ?? UNSET);
    }
    frame.memory.write(list.length, constantValue(items.length));
  }
}

export function forgetOrder(frame: Frame, list: Value): void {
  for (const object of list.objects) {
    for (const [name, value] of fieldsOf(object).filter(([key]) => /^\d+$/.test(key))) {
      writeAnywhere(frame, objectValue(object), value, true);
      frame.memory.write(object.field(name), UNSET);
    }
  }
}
