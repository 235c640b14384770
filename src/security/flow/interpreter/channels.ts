// Data that travels outside any call: through a global, a field that methods share, a request, a session, an
// event or a table. One function sends it under a name, and any other may receive it.
import { fileOf } from '../../../code/model/file-model';
import { type AbstractObject, Cell, REST } from '../heap/object';
import { mergeTaints, NO_TAINTS, type Taint, TaintLabel } from '../heap/taint';
import { join, taintedValue, UNSET, type Value } from '../heap/value';
import { shapeOfTaint } from '../summaries/summary-encoder';
import { deepTaints, isCollection } from './fields';
import type { Frame } from './frame';

/** A channel's name is a root and then fields. The root's parts say what kind it is, and which one. */
const STEP = '\n';
const PART = '\t';
const ANY_KEY = '*';
const ALL_BELOW = '**';
const MAX_STEPS = 3;

/** For the variables of a file, or the fields of a class. */
export function membersChannel(id: string): string {
  return ['members', id].join(PART);
}

/** For one event, table or template. */
export function keyedChannel(name: string, scope: string, key: string): string {
  return ['keyed', name, scope, key.replace(/\s/g, ' ')].join(PART);
}

function isLast(channel: string): boolean {
  let steps = 0;
  for (let cut = channel.indexOf(STEP); cut !== -1; cut = channel.indexOf(STEP, cut + 1)) {
    steps += 1;
  }
  return steps >= MAX_STEPS || channel.endsWith(STEP + ANY_KEY);
}

/** Past the limit, and under an unknown key, everything shares one channel. */
export function channelBelow(channel: string, key: string): string {
  return isLast(channel)
    ? channel
    : channel + STEP + (key === REST || /^\d+$|^\[\]$|\s/.test(key) ? ANY_KEY : key);
}

/** The channels that also get what is sent to this one. */
export function channelsAbove(channel: string): string[] {
  const steps = channel.split(STEP);
  return steps.slice(1).map((_, length) => [...steps.slice(0, length + 1), ALL_BELOW].join(STEP));
}

/** The word that a function must use to receive from a channel, and the file that declares it, if one does. */
export function readersOf(channel: string): { word: string; file?: string } | undefined {
  const [root = '', field] = channel.split(STEP);
  const [kind, id = '', , key = ''] = root.split(PART);
  if (kind === 'members' && field !== undefined) {
    return { word: field, file: fileOf(id) };
  }
  return kind === 'keyed' ? { word: key } : undefined;
}

/** What this function, or one that it called, has sent on the current path. */
function sentCell(frame: Frame, channel: string): Cell {
  const key = `%sent ${channel}`;
  const cell = frame.variables.get(key) ?? new Cell(UNSET, 0);
  frame.variables.set(key, cell);
  return cell;
}

export function emit(frame: Frame, channel: string, taints: readonly Taint[]): void {
  for (const taint of frame.context.mode === 'instance' ? [] : taints) {
    frame.sends.push({ channel, taint: shapeOfTaint(taint) });
  }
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

/** Sends a value field by field, and from then on whatever is stored in its objects. */
export function send(frame: Frame, channel: string, value: Value, kind?: string): void {
  if (sentByCallees(frame, channel).length > 0) {
    frame.memory.write(sentCell(frame, channel), UNSET);
  }
  const visit = (to: string, inner: Value): void => {
    const taints = isLast(to) ? deepTaints(frame, inner) : inner.taints;
    emit(frame, to, kind ? taints.map((taint) => ({ ...taint, kind })) : taints);
    for (const object of isLast(to)
      ? []
      : inner.objects.filter((other) => !other.code && !other.isAmbient && !other.address)) {
      for (const [key, field] of contentsOf(object)) {
        visit(channelBelow(to, key), field);
      }
    }
  };
  if (frame.hasTaint) {
    visit(channel, value);
  }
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
  const shapes = frame.environment.received(channel);
  if (shapes.length === 0) {
    return NO_TAINTS;
  }
  for (const { kind } of shapes) {
    frame.meet(kind);
  }
  const { label } = frame.once(`channel ${channel}`, () => frame.unknownObject());
  return shapes.map(({ kind, safety, lasting, trace }, position) => ({
    kind,
    trace,
    safety: BigInt(safety),
    lasting: BigInt(lasting),
    label: key === ALL_BELOW ? new TaintLabel() : label.child(`.${key}`).child(`(${position}`),
  }));
}

export function receiveField(frame: Frame, channel: string, key: string): readonly Taint[] {
  const own = channelBelow(channel, key);
  const any = channelBelow(channel, REST);
  const isMember = channel.startsWith(`members${PART}`) && !channel.includes(STEP);
  return own === any || isMember
    ? receive(frame, own, key)
    : mergeTaints(receive(frame, own, key), receive(frame, any, key));
}

export function receivesAny(frame: Frame, channel: string): boolean {
  return frame.environment.received(isLast(channel) ? channel : channel + STEP + ALL_BELOW).length > 0;
}

export function receiveAll(frame: Frame, channel: string): readonly Taint[] {
  return receive(frame, isLast(channel) ? channel : channel + STEP + ALL_BELOW, ALL_BELOW);
}

/** True for a request's, a session's or an event's data, as opposed to an object that the project's code shares. */
export function isNamedByRule({ channel }: AbstractObject): boolean {
  return channel !== undefined && !channel.startsWith(`members${PART}`);
}
