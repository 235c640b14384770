// From a function's heap to plain data. It runs for every call, so it avoids spreading objects, which is slow.
import { groupBy } from '../../../base/collections';
import { type AbstractObject, BOXED, LENGTH, MARK, REST } from '../heap/object';
import { sanitize, type Taint, UNSAFE } from '../heap/taint';
import { joinAll, UNKNOWN, UNKNOWN_TEXT, UNSET, type Value, withTaints } from '../heap/value';
import type { Frame } from '../interpreter/frame';
import { doubtOfLosing, flattenedTaints, isPrivate } from '../interpreter/searches';
import type { LabelShape, MadeShape, ObjectShape, Shape, TaintShape, ValueShape } from './summary';

/** Past a limit an object is only its class and names, with all the taint that was in it. */
export interface Limits {
  depth: number;
  objects: number;
  fields: number;
  /** The objects of one value. */
  alternatives: number;
}

/** A box, a function's hold on one, and a mark are not a level of an object. */
export function isTransparent(key: string): boolean {
  return key === BOXED || key.startsWith(MARK);
}

export function nonEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

function isPlain(object: AbstractObject): boolean {
  return (
    object.isOpen && !object.code && !object.address && !object.channel && !object.type && !isTouched(object)
  );
}

function isTouched({ fields, children, restValue }: AbstractObject): boolean {
  return (
    restValue !== UNSET ||
    (fields !== undefined && [...fields.values()].some(({ value }) => value !== UNSET)) ||
    (children !== undefined && [...children.values()].some(isTouched))
  );
}

export abstract class Encoder implements Shape {
  readonly objects: ObjectShape[] = [];
  readonly labels: LabelShape[] = [];
  /** The objects whose fields are shown only in part. */
  readonly cut = new Set<number>();
  protected readonly positions = new Map<AbstractObject, number>();

  constructor(
    protected readonly frame: Frame,
    protected readonly limits: Limits,
  ) {}

  value(value: Value, depth = 0): ValueShape {
    const { taints, objects, constant, mayChange, texts, truth } = value;
    const shape: ValueShape = {};
    if (taints.length > 0) {
      shape.taints = this.taints(taints, depth);
    }
    if (objects.length > 0) {
      shape.objects =
        objects.length > 1
          ? this.groupsOf(objects).map((group) => this.object(group, depth))
          : [this.object(objects, depth)];
    }
    if (constant !== undefined && (typeof constant !== 'number' || Number.isFinite(constant))) {
      shape.constant = constant;
      shape.mayChange = mayChange || undefined;
    }
    if (texts && (taints.length > 0 || texts.some((text) => text !== UNKNOWN_TEXT))) {
      shape.texts = texts;
    }
    if (truth !== undefined && !mayChange) {
      shape.truth = truth;
    }
    if (value.unset) {
      shape.unset = true;
    }
    return shape;
  }

  protected abstract taints(taints: readonly Taint[], depth: number): TaintShape[];
  protected abstract describe(group: readonly AbstractObject[], position: number, depth: number): ObjectShape;

  /** False if what the fields that are not shown hold has been put elsewhere. */
  protected keepsLostData(_owner: AbstractObject): boolean {
    return true;
  }

  protected isKnown(object: AbstractObject): boolean {
    return this.positions.has(object);
  }

  protected object(group: readonly AbstractObject[], depth: number): number {
    const [first] = group;
    const known = first && this.positions.get(first);
    if (!first || known !== undefined) {
      return known ?? 0;
    }
    const position = this.objects.push({}) - 1;
    for (const object of group) {
      this.positions.set(object, position);
    }
    this.objects[position] = this.describe(group, position, depth);
    return position;
  }

  /** For what every function can find by itself. */
  protected byName({ isAmbient, origin, names, address }: AbstractObject): ObjectShape | undefined {
    return isAmbient && !origin ? { library: names } : address && { address };
  }

  /** `keeps` picks the fields to show. What the others hold goes under no key, where any read finds it. */
  protected made(
    group: readonly AbstractObject[],
    position: number,
    depth: number,
    keeps?: (key: string, value: Value) => boolean,
  ): MadeShape {
    const [object = this.frame.unknownObject()] = group;
    const isOne = group.length === 1;
    const entries = object.isAmbient ? [] : isOne ? entriesOf(object) : entriesOfAny(group);
    const fields = entries.length > 0 ? this.fields(object, entries, position, depth, keeps) : undefined;
    const isCut = this.cut.has(position);
    const isExact = isOne && !isCut;
    const { code, type, mayBeSubclass, channel } = object;
    return {
      isOpen: group.some(({ isOpen }) => isOpen) || (isCut && !code) || undefined,
      isUnread: group.some(({ isUnread }) => isUnread) || undefined,
      names: nonEmpty(
        this.frame.book.namesThatMatter(
          isOne ? object.allNames() : [...new Set(group.flatMap((member) => member.allNames()))],
        ),
      ),
      code,
      type,
      mayBeSubclass,
      isTuple: isExact ? object.isTuple : undefined,
      isRecord: isExact ? object.isRecord : undefined,
      isMadeHere: isExact ? object.isMadeHere : undefined,
      channel,
      fields,
      checks: undefined,
    };
  }

  private fields(
    owner: AbstractObject,
    entries: readonly [string, Value][],
    position: number,
    depth: number,
    keeps?: (key: string, value: Value) => boolean,
  ): MadeShape['fields'] {
    const hasRoom = depth < this.limits.depth && this.objects.length < this.limits.objects;
    const [kept, lost]: [[string, Value][], Value[]] = [[], []];
    for (const entry of entries) {
      const [key, value] = entry;
      if (
        isTransparent(key) ||
        (hasRoom && kept.length < this.limits.fields && (keeps?.(key, value) ?? true))
      ) {
        kept.push(entry);
      } else if (key !== LENGTH) {
        lost.push(value);
      }
    }
    if (lost.length > 0) {
      this.cut.add(position);
    }
    const all =
      lost.length > 0 && isPrivate(owner) && this.keepsLostData(owner)
        ? flattenedTaints(this.frame, lost)
        : [];
    const taints = sanitize(
      all.filter(({ kind }) => this.frame.book.isChased(kind)),
      all.length > 0 ? doubtOfLosing(this.frame, [owner]) : UNSAFE,
    );
    const shown =
      lost.length > 0
        ? kept.filter(([key]) => key !== LENGTH && (key !== REST || taints.length === 0))
        : kept;
    if (taints.length > 0) {
      shown.push([REST, withTaints(kept.find(([key]) => key === REST)?.[1] ?? UNKNOWN, taints)]);
    }
    return nonEmpty(
      shown.map(([key, value]) => [key, this.value(value, depth + Number(!isTransparent(key)))]),
    );
  }

  /** Objects that nothing tells apart are one. So are those of one class, if there are too many. */
  protected groupsOf(objects: readonly AbstractObject[]): AbstractObject[][] {
    const isSingle = (object: AbstractObject): boolean =>
      Boolean(object.code ?? object.address) || object.isAmbient || this.isKnown(object);
    const isCrowded = objects.filter((object) => !isSingle(object)).length > this.limits.alternatives;
    const keyOf = (object: AbstractObject): unknown =>
      isSingle(object) ? object : isCrowded ? (object.type ?? '') : isPlain(object) ? '' : object;
    return [...groupBy(objects, keyOf).values()];
  }
}

function entriesOfAny(group: readonly AbstractObject[]): [string, Value][] {
  return [...groupBy(group.flatMap(entriesOf), ([key]) => key)].map(([key, entries]) => [
    key,
    joinAll([...entries.map(([, value]) => value), ...(entries.length < group.length ? [UNSET] : [])]),
  ]);
}

/** Its fields, the members that were changed without being assigned, and the marks that hold for it. */
export function entriesOf(object: AbstractObject): [string, Value][] {
  const entries = new Map<string, Value>();
  for (let above = object.origin?.parent; above; above = above.origin?.parent) {
    for (const [key, { value }] of above.fields ?? []) {
      if (key.startsWith(MARK) && !value.unset) {
        entries.set(key, value);
      }
    }
  }
  for (const [key, child] of object.children ?? []) {
    if (isTouched(child)) {
      entries.set(key, { taints: [], objects: [child], unset: true });
    }
  }
  const cells = [...(object.fields ?? [])].map(([key, { value }]): [string, Value] => [key, value]);
  for (const [key, value] of [...cells, [REST, object.restValue], [LENGTH, object.lengthValue]] as const) {
    if (value !== UNSET) {
      entries.set(key, value);
    }
  }
  return [...entries];
}
