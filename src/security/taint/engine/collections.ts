import { elementOf, knownItems, writeAnywhere, writeField } from './fields';
import type { Frame } from './frame';
import { Thing } from './thing';
import { constantValue, thingValue, type Value } from './value';

export function newList(frame: Frame, items: readonly Value[], isTuple = false): Value {
  const thing = new Thing(frame.memory.now, false);
  thing.isTuple = isTuple;
  thing.length.value = constantValue(0);
  const list = thingValue(thing);
  for (const item of items) {
    appendItem(frame, list, item);
  }
  return list;
}

export function newRecord(frame: Frame): Value {
  const thing = new Thing(frame.memory.now, false);
  thing.isRecord = true;
  return thingValue(thing);
}

export function appendItem(frame: Frame, list: Value, item: Value): void {
  const [thing] = list.things;
  const length = thing && list.things.length === 1 ? frame.memory.read(thing.length).constant : undefined;
  if (thing && typeof length === 'number') {
    writeField(frame, list, String(length), item);
    frame.memory.write(thing.length, constantValue(length + 1));
  } else {
    writeAnywhere(frame, list, item);
  }
}

export function appendAll(frame: Frame, list: Value, items: Value): void {
  const known = knownItems(frame, items);
  for (const item of known ?? []) {
    appendItem(frame, list, item);
  }
  if (!known) {
    writeAnywhere(frame, list, elementOf(frame, items));
  }
}
