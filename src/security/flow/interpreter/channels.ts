// Data that travels outside any call: through a global, a field that methods share, a request, a session, an
// event or a table. One function sends it under a name, and any other may receive it.
import type { Span } from '../../../code/ir/ir';
import { fileOf, idOf } from '../../../code/model/file-model';
import { DOUBT, without } from '../heap/doubts';
import { type AbstractObject, Cell, REST } from '../heap/object';
import { mergeTaints, NO_TAINTS, type Safety, stepOf, type Taint, TaintLabel, UNSAFE } from '../heap/taint';
import { join, objectValue, taintedValue, UNSET, type Value, withStep } from '../heap/value';
import { ARGUMENT, INPUT } from '../rule-book';
import type { TaintShape } from '../summaries/summary';
import { shapeOfTaint } from '../summaries/summary-encoder';
import { isCollection, misplaced } from './fields';
import type { Frame } from './frame';
import { deepTaints } from './searches';

/** A channel's name is a root and then fields. The root's parts say what kind it is, and which one. */
const STEP = '\n';
const PART = '\t';
const ANY_KEY = '*';
const ALL_BELOW = '**';
/** Under this step, what is sent to any key of a shared collection is kept once more, for those who read an unknown one. */
const EVERY_KEY = '?';
const MAX_STEPS = 3;
/** Where an object with more fields than this loses them, the one that is read is seldom the one that holds the data. */
const FEW_FIELDS = 8;

/** For the variables of a file, or the fields of a class. */
export function membersChannel(id: string): string {
  return ['members', id].join(PART);
}

function isOfMembers(channel: string): boolean {
  return channel.startsWith(`members${PART}`);
}

/** For one event, table or template. With a `kind`, it turns the input in its named fields into that. */
export function keyedChannel(name: string, scope: string, key: string, kind = ''): string {
  return ['keyed', name, scope, key.replace(/\s/g, ' '), kind].join(PART);
}

export function isKeyed(channel: string): boolean {
  return channel.startsWith(`keyed${PART}`);
}

export function isKeyedAs(channel: string, name: string): boolean {
  return channel.startsWith(['keyed', name, ''].join(PART));
}

function kindKeptBy(channel: string): string | undefined {
  return isKeyed(channel) ? channel.split(STEP)[0]?.split(PART)[4] : undefined;
}

export function isTable(channel: string): boolean {
  return Boolean(kindKeptBy(channel));
}

/** A record that is written whole says nothing of which columns a caller can fill, so it is not kept. */
function keptBy(channel: string, taints: readonly Taint[]): readonly Taint[] {
  const kind = kindKeptBy(channel);
  if (!kind) {
    return taints;
  }
  const [, field = ANY_KEY] = channel.split(STEP);
  return field === ANY_KEY || field.startsWith('#')
    ? NO_TAINTS
    : taints.flatMap((taint) => (taint.kind === INPUT || taint.kind === kind ? asKind(taint, kind) : []));
}

/** A finding's kind is that of its trace's first step. */
function asKind(taint: Taint, kind: string): Taint {
  const source = stepOf('source', INPUT, '');
  const trace = taint.trace.map((step) =>
    step.startsWith(source) ? stepOf('source', kind, step.slice(source.length)) : step,
  );
  return { ...taint, kind, trace };
}

function isLast(channel: string): boolean {
  let steps = 0;
  for (let cut = channel.indexOf(STEP); cut !== -1; cut = channel.indexOf(STEP, cut + 1)) {
    steps += 1;
  }
  return (
    steps >= MAX_STEPS || (channel.endsWith(STEP + ANY_KEY) && !isKeyed(channel) && !isOfMembers(channel))
  );
}

/** Past the limit everything shares one channel, and so it does under an unknown key of a request or a session. */
export function channelBelow(channel: string, key: string): string {
  return isLast(channel)
    ? channel
    : channel + STEP + (key === REST || /^\d+$|^\[\]$|\s/.test(key) ? ANY_KEY : key);
}

/** The names under which what is sent to a channel is kept. */
export function namesKeeping(channel: string): string[] {
  const steps = channel.split(STEP);
  const above = steps.slice(1).map((_, length) => [...steps.slice(0, length + 1), ALL_BELOW].join(STEP));
  return [channel, ...above].flatMap((name) => respelled(name, asKept));
}

/** What was sent under this name, or under an unknown key that may be one of its keys. */
function shapesIn({ environment }: Frame, channel: string): readonly TaintShape[] {
  const names = respelled(channel, asRead);
  return names.length === 1
    ? environment.received(names[0] ?? '')
    : names.flatMap((name) => environment.received(name));
}

function asKept(key: string): string[] {
  return [key, EVERY_KEY];
}

function asRead(key: string): string[] {
  return key === ANY_KEY ? [EVERY_KEY] : [key, ANY_KEY];
}

/** Every way to write the keys below a shared variable. Other channels have one name. */
function respelled(channel: string, spellings: (key: string) => string[]): string[] {
  if (!isOfMembers(channel)) {
    return [channel];
  }
  const [root, variable, ...keys] = channel.split(STEP);
  return keys.reduce(
    (names, key) =>
      names.flatMap((name) => (key === ALL_BELOW ? [key] : spellings(key)).map((step) => name + STEP + step)),
    [variable === undefined ? channel : root + STEP + variable],
  );
}

/** Each step of a keyed channel, or the field of a shared collection's item, with the channel that it is a field of. */
export function fieldsOnWayTo(channel: string): [holder: string, field: string][] {
  const steps = channel.split(STEP);
  const all = steps
    .slice(1)
    .map((field, length): [string, string] => [steps.slice(0, length + 1).join(STEP), field]);
  if (!isOfMembers(channel)) {
    return isKeyed(channel) ? all : [];
  }
  return all
    .slice(2)
    .flatMap(([item, field]) => respelled(item, asKept).map((name): [string, string] => [name, field]));
}

/** The word that a function must use to receive from a channel, and the file that declares it, if one does. */
export function readersOf(channel: string): { word: string; file?: string } | undefined {
  const [root = '', field] = channel.split(STEP);
  const [kind, id = '', , key = ''] = root.split(PART);
  if (kind === 'members' && field !== undefined) {
    return { word: field, file: fileOf(id) };
  }
  return kind === 'keyed' && key !== '' ? { word: key } : undefined;
}

/** For a rule's channel: the rule's name, and the key or else the first field. */
export function nameAndKeyOf(channel: string): (string | undefined)[] {
  const [root = '', field] = channel.split(STEP);
  const [, name, , key] = root.split(PART);
  return isKeyed(channel) ? [name, key] : [root, field];
}

/** What this function, or one that it called, has sent on the current path. */
function sentCell(frame: Frame, channel: string): Cell {
  const key = `%sent ${channel}`;
  const cell = frame.variables.get(key) ?? new Cell(UNSET, 0);
  frame.variables.set(key, cell);
  return cell;
}

export function emit(frame: Frame, channel: string, taints: readonly Taint[]): void {
  for (const taint of frame.context.mode === 'instance' ? [] : keptBy(channel, taints)) {
    // A field hands data to distant code as a function does.
    const mayTravel = frame.book.staysNear(taint.kind)
      ? isReadNear(frame, channel, taint.kind)
      : frame.book.isGivenBy(taint.kind, channel.slice(channel.lastIndexOf(STEP)));
    if (mayTravel && frame.book.matters(taint)) {
      frame.sends.push({ channel, taint: shapeOfTaint(taint) });
    }
  }
}

function isReadNear({ code: { file }, environment }: Frame, channel: string, kind: string): boolean {
  const [root = '', field = ''] = channel.split(STEP);
  return (
    root.startsWith(membersChannel(idOf(file, ''))) &&
    (kind !== ARGUMENT || environment.nearSinks.isRead(file, field))
  );
}

/** A callee's data also shows in what this function has written itself. */
export function relay(frame: Frame, channel: string, taints: readonly Taint[]): void {
  const cell = sentCell(frame, channel);
  emit(frame, channel, taints);
  frame.memory.write(cell, join(cell.value, taintedValue(taints)));
}

export function sentByCallees(frame: Frame, channel: string): readonly Taint[] {
  return frame.variables.get(`%sent ${channel}`)?.value.taints ?? NO_TAINTS;
}

/** Sends a value field by field. With `at`, traces show the place. */
export function send(frame: Frame, channel: string, value: Value, at?: Span): void {
  if (sentByCallees(frame, channel).length > 0) {
    frame.memory.write(sentCell(frame, channel), UNSET);
  }
  const visit = (to: string, inner: Value): void => {
    // Where fields are no longer kept apart, one column of a row would make its id untrusted too.
    const all = isLast(to) ? taintedValue(deepTaints(frame, inner, [], isTable)) : inner;
    const isBlurred = all !== inner && all.taints.length > 0 && hasManyFields(frame, inner.objects);
    const sent = isBlurred ? join(taintedValue(inner.taints), misplaced(all)) : all;
    emit(frame, to, (at ? withStep(sent, () => frame.step('stored', '', at)) : sent).taints);
    for (const object of isLast(to)
      ? []
      : inner.objects.filter((other) => !other.code && !other.isAmbient && !other.address)) {
      const received = receivedFields(frame, object).filter(([key]) => object.valueAt(key).unset);
      for (const [key, field] of [...contentsOf(object), ...received]) {
        visit(channelBelow(to, key), field);
      }
    }
  };
  // What was read from one keyed channel may go on to another before any field of it is looked at.
  if (
    frame.hasTaint ||
    isKeyed(channel) ||
    value.objects.some(({ channel: own = '' }) => isSharedItem(frame, own))
  ) {
    visit(channel, value);
  }
}

/** Sends what is written to a field of an object that has a channel. */
export function sendField(frame: Frame, object: AbstractObject, key: string, value: Value): void {
  const { channel = '' } = object;
  const isBlurred = value.taints.length > 0 && isLast(channel) && hasManyFields(frame, [object]);
  send(frame, channelBelow(channel, key), isBlurred ? misplaced(value) : value);
}

function hasManyFields({ program }: Frame, objects: readonly AbstractObject[]): boolean {
  return objects.some(({ type }) => {
    const { fields = [], methods = [] } = (type && program.class(type)) || {};
    return Math.max(fields.length, methods.filter(({ role }) => role === 'getter').length) > FEW_FIELDS;
  });
}

/** What a channel holds, as a value whose fields are read from it in turn. */
export function receivedValue(frame: Frame, channel: string): Value {
  return objectValue(Object.assign(frame.unknownObject(), { channel }), receive(frame, channel));
}

export function keepsFieldsApart(channel: string): boolean {
  return isKeyed(channel) && !isLast(channel);
}

/** The fields of a row, an event's data or a shared collection's item that hold something untrusted. */
export function receivedFields(frame: Frame, { channel = '' }: AbstractObject): [string, Value][] {
  const names = isKeyed(channel) || isSharedItem(frame, channel) ? respelled(channel, asRead) : [];
  return [...new Set(names.flatMap((name) => frame.environment.fieldsSent(name)))].map((key) => [
    key,
    receivedValue(frame, channelBelow(channel, key)),
  ]);
}

/** True for what a shared variable holds under a key that is, or may be, a computed one. */
export function isSharedItem({ environment }: Frame, channel: string): boolean {
  const [root, variable, key, field] = isOfMembers(channel) ? channel.split(STEP) : [];
  return (
    key !== undefined &&
    field === undefined &&
    (key === ANY_KEY || environment.fieldsSent([root, variable, ANY_KEY].join(STEP)).length > 0)
  );
}

/** Makes the objects in a value send what is stored in them, and receive what others store. */
export function share(frame: Frame, channel: string, value: Value, isWhole = false): void {
  for (const object of frame.isLocal ? [] : value.objects) {
    if (!object.channel && !object.isAmbient && (isWhole || isCollection(frame, object))) {
      object.channel = channel;
      for (const [key, field] of contentsOf(object)) {
        share(frame, channelBelow(channel, key), field, isWhole);
      }
    }
  }
}

function contentsOf({ fields, restValue }: AbstractObject): [string, Value][] {
  const named = [...(fields ?? [])].map(([key, { value }]): [string, Value] => [key, value]);
  return [...named, [REST, restValue] as [string, Value]].filter(
    ([key, value]) => value !== UNSET && (key === REST || !key.startsWith('%')),
  );
}

/** Reading a channel twice gives the same data, so a check of the first reading holds for the second. */
export function receive(frame: Frame, channel: string, key = ''): readonly Taint[] {
  const shapes = shapesIn(frame, channel);
  if (shapes.length === 0) {
    return NO_TAINTS;
  }
  for (const { kind } of shapes) {
    frame.meet(kind);
  }
  const { label } = frame.once(`channel ${channel}`, () => frame.unknownObject());
  const doubt = doubtOf(channel);
  // What is kept for others to see need not have come from a browser.
  const lifted = isKeyed(channel) ? DOUBT.encoded : UNSAFE;
  return shapes.map(({ kind, safety, lasting, trace }, position) => ({
    kind,
    trace,
    safety: without(BigInt(safety), lifted) | doubt,
    lasting: BigInt(lasting),
    label: key === ALL_BELOW ? new TaintLabel() : label.child(`.${key}`).child(`(${position}`),
  }));
}

/** A request or a session holds many unrelated things, so what has a computed key there is seldom the one that is read. */
function doubtOf(channel: string): Safety {
  if (isOfMembers(channel)) {
    return DOUBT.guessed;
  }
  return !isKeyed(channel) && channel.split(STEP)[1] === ANY_KEY ? DOUBT.placed : UNSAFE;
}

export function receiveField(frame: Frame, channel: string, key: string): readonly Taint[] {
  const own = channelBelow(channel, key);
  const any = channelBelow(channel, REST);
  return own === any || isOfMembers(channel)
    ? receive(frame, own, key)
    : mergeTaints(receive(frame, own, key), receive(frame, any, key));
}

export function receivesAny(frame: Frame, channel: string): boolean {
  return shapesIn(frame, isLast(channel) ? channel : channel + STEP + ALL_BELOW).length > 0;
}

/** True for a row, an event's data or a shared collection's item, some field of which is untrusted. */
export function holdsReceived(frame: Frame, { channel = '' }: AbstractObject): boolean {
  return (isKeyed(channel) || isSharedItem(frame, channel)) && receivesAny(frame, channel);
}

export function receiveAll(frame: Frame, channel: string): readonly Taint[] {
  return receive(frame, isLast(channel) ? channel : channel + STEP + ALL_BELOW, ALL_BELOW);
}

/** What may be under a key that is not known. As with `doubtOf`, that is seldom all that a request or a session holds. */
export function receiveItem(frame: Frame, channel: string): Value {
  const all = taintedValue(receiveAll(frame, channel));
  return channel.includes(STEP) || channel.includes(PART) ? all : misplaced(all);
}

/** True for a shared list or map, whose items keep their fields. */
export function keepsItemsWhole(channel: string): boolean {
  return isOfMembers(channel) && channel.includes(STEP) && !isLast(channel);
}

/** What an item of such a collection holds itself, apart from its fields. A check of one says nothing of the next. */
export function receiveWholeItem(frame: Frame, channel: string): readonly Taint[] {
  return receive(frame, channelBelow(channel, REST), ALL_BELOW);
}

/** True for a request's, a session's or an event's data, as opposed to an object that the project's code shares. */
export function isNamedByRule({ channel }: AbstractObject): boolean {
  return channel !== undefined && !isOfMembers(channel);
}
