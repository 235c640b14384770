import type { Span } from '../../../code/ir/ir';
import { SAFE } from '../../rules/safety';
import { classMember, isConvertedField } from './classes';
import type { Frame } from './frame';
import { provedSafe } from './guards';
import { qualifiedClass } from './modules';
import { sourcesOnRead } from './sources';
import { deriveTaints, mergeTaints, NO_TAINTS, type Taint } from './taint';
import { foldMethod } from './text';
import { openThing, type Thing } from './thing';
import {
  constantValue,
  join,
  joinAll,
  taintedValue,
  thingValue,
  UNKNOWN,
  UNSET,
  type Value,
  withTaints,
} from './value';

const MAX_DEPTH = 4;
const MAX_KNOWN_ITEMS = 32;
const SIZES = new Set(['length', 'size', 'byteLength']);

export function readMember(frame: Frame, owner: Value, name: string, at: Span): Value {
  if (SIZES.has(name) && !owner.things.some((thing) => thing.fields?.has(name) || thing.prototype)) {
    return foldMethod(owner, name, []) ?? UNKNOWN;
  }
  return readField(frame, owner, name, `.${name}`, at);
}

export function readIndex(frame: Frame, owner: Value, key: Value, at: Span): Value {
  const { constant } = key;
  if (typeof owner.constant === 'string' && typeof constant === 'number') {
    return constantValue(owner.constant.at(constant) ?? '');
  }
  if (constant === undefined || (typeof constant === 'number' && constant < 0)) {
    const value = elementOf(frame, owner);
    // Finding the key in a table of our own shows that it is one of the known keys.
    const ifTrue = deepTaints(frame, owner).length === 0 ? provedSafe(key.taints, SAFE) : undefined;
    return {
      ...value,
      // What is picked by a predictable number is predictable too.
      taints: mergeTaints(
        value.taints,
        key.taints.filter(({ kind }) => kind === 'random'),
      ),
      constant: undefined,
      truth: undefined,
      texts: value.texts,
      ifTrue,
      status: { ifTrue },
    };
  }
  const isMember = frame.unit.language === 'javascript' && typeof constant === 'string';
  return readField(frame, owner, String(constant), isMember ? `.${constant}` : '[]', at);
}

/** A field that was written hides what its owner carries; one that was not shows it. */
function readField(frame: Frame, owner: Value, name: string, step: string, at: Span): Value {
  const inherited = deriveTaints(owner.taints, `.${name}`);
  if (owner.things.length === 0) {
    return thingValue(openThing(frame.memory.now, [`?${step}`]), inherited);
  }
  const values = owner.things.map((thing) => {
    if (inherited.length > 0 && isConvertedField(frame, thing, name)) {
      return UNKNOWN;
    }
    const cell = thing.fields?.get(name);
    const own = cell ? frame.memory.read(cell) : UNSET;
    if (!own.unset) {
      return own;
    }
    const unwritten = withTaints(unwrittenField(frame, thing, { name, step, at }, owner), inherited);
    return own === UNSET ? unwritten : { ...join(own, unwritten), unset: false };
  });
  return joinAll(values);
}

function unwrittenField(
  frame: Frame,
  thing: Thing,
  { name, step, at }: { name: string; step: string; at: Span },
  owner: Value,
): Value {
  const declared =
    thing.code?.kind === 'module' ? thing.code.member(name) : classMember(frame, thing, name, owner);
  const found = declared ?? qualifiedClass(frame, thing, name);
  if (found) {
    return found;
  }
  const rest = frame.memory.read(thing.rest);
  if (!thing.isOpen && rest !== UNSET) {
    return {
      ...rest,
      constant: undefined,
      truth: undefined,
      unset: false,
      taints: deriveTaints(rest.taints, `.${name}`),
    };
  }
  const child = thing.child(name, step);
  return thingValue(
    child,
    mergeTaints(deriveTaints(rest.taints, `.${name}`), sourcesOnRead(frame, child, name, at)),
  );
}

export function writeField(frame: Frame, owner: Value, name: string, value: Value): void {
  const { memory } = frame;
  for (const thing of owner.things) {
    if (!thing.fields?.has(name)) {
      memory.write(thing.rest, thing.rest.value);
    }
    const cell = thing.field(name);
    // With several possible owners, each may have kept what it had.
    memory.write(cell, owner.things.length === 1 ? value : join(memory.read(cell), value));
  }
}

export function writeIndex(frame: Frame, owner: Value, key: Value, value: Value): void {
  if (key.constant === undefined) {
    writeAnywhere(frame, owner, value);
  } else {
    writeField(frame, owner, String(key.constant), value);
  }
}

/** Stores under a key that is not known. */
export function writeAnywhere(frame: Frame, owner: Value, value: Value): void {
  for (const { rest, length } of owner.things) {
    frame.memory.write(rest, join(frame.memory.read(rest), value));
    frame.memory.write(length, UNKNOWN);
  }
}

export function spreadInto(frame: Frame, target: Value, source: Value): void {
  const isSeenWhole =
    source.things.length > 0 && source.taints.length === 0 && source.things.every((thing) => !thing.isOpen);
  if (!isSeenWhole) {
    writeAnywhere(frame, target, taintedValue(ownTaints(frame, source)));
  }
  for (const [name, value] of source.things.flatMap((thing) => fieldsOf(frame, thing))) {
    writeField(frame, target, name, value);
  }
}

export function fieldsOf(frame: Frame, thing: Thing): [string, Value][] {
  const fields = [...(thing.fields ?? [])].map(([name, cell]): [string, Value] => [
    name,
    frame.memory.read(cell),
  ]);
  return fields.filter(([, value]) => value !== UNSET);
}

export function elementOf(frame: Frame, owner: Value): Value {
  const elements = owner.things.flatMap((thing) => [
    frame.memory.read(thing.rest),
    ...fieldsOf(frame, thing).map(([, value]) => value),
    ...(thing.isOpen ? [thingValue(thing.child('[]', '[]'))] : []),
  ]);
  const found = elements.filter((value) => value !== UNSET);
  const element = found.length > 0 ? joinAll(found) : thingValue(openThing(frame.memory.now, []));
  return { ...withTaints(element, deriveTaints(owner.taints, '.[]')), unset: false };
}

/** The items of a list, if all of them and their order are known. */
export function knownItems(frame: Frame, { things }: Value): Value[] | undefined {
  const [list] = things;
  const length = list && things.length === 1 ? frame.memory.read(list.length).constant : undefined;
  if (!list || typeof length !== 'number' || length > MAX_KNOWN_ITEMS) {
    return undefined;
  }
  return Array.from({ length }, (_, position) => frame.memory.read(list.field(String(position))));
}

/** The taint of the value itself, which includes what was added to it without a key, as to a string builder. */
export function ownTaints(frame: Frame, value: Value): readonly Taint[] {
  return value.things.reduce(
    (taints, thing) => mergeTaints(taints, frame.memory.read(thing.rest).taints),
    value.taints,
  );
}

/** The taint of the value and of everything stored in it. */
export function deepTaints(frame: Frame, value: Value, except?: readonly string[]): readonly Taint[] {
  if (value.things.length === 0) {
    return value.taints;
  }
  const seen = new Set<Thing>();
  let taints = NO_TAINTS;
  const visit = (inner: Value, depth: number): void => {
    taints = mergeTaints(taints, inner.taints);
    for (const thing of depth < MAX_DEPTH ? inner.things : []) {
      if (seen.has(thing) || thing.code) {
        continue;
      }
      seen.add(thing);
      frame.step();
      visit(frame.memory.read(thing.rest), depth + 1);
      for (const [name, cell] of thing.fields ?? []) {
        if (!except?.includes(name)) {
          visit(frame.memory.read(cell), depth + 1);
        }
      }
      for (const child of thing.children?.values() ?? []) {
        if (!child.isUntouched) {
          visit(thingValue(child), depth + 1);
        }
      }
    }
  };
  visit(value, 0);
  return taints;
}
