// The least that a callee can be told: which parameters and their fields hold which kinds of data, and the code that they hold.
// A function has only so many such contexts, however large the program is.
import { groupBy } from '../../../base/collections';
import { fileOf, type Signature } from '../../../code/model/file-model';
import { type AbstractObject, REST } from '../heap/object';
import { mergeTaints, NO_TAINTS, sanitize, type Taint } from '../heap/taint';
import type { Value } from '../heap/value';
import { isNamedByRule, receivesAny } from '../interpreter/channels';
import type { Frame } from '../interpreter/frame';
import { doubtOfLosing, flattenedTaints, isPrivate } from '../interpreter/searches';
import { ANY_STEPS } from '../relevance';
import { ContextEncoder } from './context-encoder';
import { entriesOf, isTransparent, nonEmpty } from './encoder';
import type { ObjectShape, TaintShape, ValueShape } from './summary';

/** Longer ones come from chains of calls, of which there is no end. */
const MAX_NAME_STEPS = 6;
const MAX_NAMES = 2;
/** An object with data in more fields is taken to hold it in all. */
const MAX_FIELDS = 6;

export class BareEncoder extends ContextEncoder {
  private isDeclared = false;
  /** The objects whose data is shown field by field. */
  private readonly apart = new Set<AbstractObject>();

  private readonly isFar: boolean;

  constructor(frame: Frame, { id, words, owner }: Signature) {
    super(frame, 'none', words);
    this.inputs.isBare = true;
    this.isFar =
      frame.nearKinds.size > 0 &&
      owner !== undefined &&
      fileOf(id) !== frame.code.file &&
      !frame.environment.takes(id);
  }

  /** Data that stays near is not followed into another file's method, even beside data that is. */
  protected override taints(all: readonly Taint[]): TaintShape[] {
    return super.taints(this.isFar ? all.filter(({ kind }) => !this.frame.book.staysNear(kind)) : all);
  }

  /** `isDeclared` says that the callee learns the value's class from a type that the language enforces. */
  override parameter(value: Value, isDeclared: boolean): ValueShape {
    this.isDeclared = isDeclared;
    return this.value(value);
  }

  override value(value: Value, depth = 0): ValueShape {
    const { frame } = this;
    const fields = this.fieldsWithData(value);
    const isApart = value.taints.length === 0 && fields.size <= MAX_FIELDS && !fields.has(REST);
    const inner = isApart ? NO_TAINTS : [...fields.values()].reduce(mergeTaints, NO_TAINTS);
    const isExact =
      inner.length === 0 || value.taints.length > 0 || [...fields.keys()].every((key) => key === REST);
    const taints = mergeTaints(
      value.taints,
      isExact ? inner : sanitize(inner, doubtOfLosing(frame, value.objects)),
    );
    const objects = value.objects.length > 0 ? value.objects : [frame.unknownObject()];
    for (const object of isApart ? objects : []) {
      this.apart.add(object);
    }
    const shape = super.value({ taints, objects }, depth);
    return { taints: shape.taints, objects: shape.objects };
  }

  /** All the data in each field. The items of a list count as one. */
  private fieldsWithData({ objects }: Pick<Value, 'objects'>): Map<string, readonly Taint[]> {
    const { frame } = this;
    const fields = new Map<string, readonly Taint[]>();
    for (const object of frame.hasTaint ? objects.filter((other) => !other.code && isPrivate(other)) : []) {
      for (const [key, field] of entriesOf(object).filter(([name]) => !isTransparent(name))) {
        const taints = flattenedTaints(frame, [field]).filter(
          (taint) => frame.book.isChased(taint.kind) && frame.book.matters(taint),
        );
        const name = /^[A-Za-z_$#]/.test(key) ? key : REST;
        if (taints.length > 0) {
          fields.set(name, mergeTaints(fields.get(name) ?? NO_TAINTS, taints));
        }
      }
    }
    return fields;
  }

  protected override keepsLostData({ code }: AbstractObject): boolean {
    return code !== undefined;
  }

  protected override groupsOf(objects: readonly AbstractObject[]): AbstractObject[][] {
    const keyOf = (object: AbstractObject): unknown =>
      object.code || object.address || object.isAmbient || this.isKnown(object)
        ? object
        : (this.showsChannel(object) && object.channel) || (this.isDeclared ? '' : (object.type ?? ''));
    return [...groupBy(objects, keyOf).values()];
  }

  protected override describe(
    group: readonly AbstractObject[],
    position: number,
    depth: number,
  ): ObjectShape {
    const shape = super.describe(group, position, depth);
    const [first] = group;
    if (!first || first.code || !('isOpen' in shape)) {
      return shape;
    }
    const { book } = this.frame;
    const names = shape.names ?? [];
    const sources = names.filter((name) => book.holdsSource([name]));
    const others = names
      .filter(
        (name) =>
          !name.startsWith('%') && !name.includes(ANY_STEPS) && name.split('.').length <= MAX_NAME_STEPS,
      )
      .sort((a, b) => a.length - b.length);
    const type = this.isDeclared ? undefined : shape.type;
    const fields = [...(this.apart.has(first) ? this.fieldsWithData({ objects: group }) : [])]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, taints]): [string, ValueShape] => [key, { taints: this.taints(taints), unset: true }]);
    this.cut.add(position);
    this.inputs.hidesChannels ||= group.some((object) => object.channel && !this.showsChannel(object));
    return {
      isOpen: true,
      names: nonEmpty(sources.length > 0 || this.isDeclared ? sources : others.slice(0, MAX_NAMES)),
      type,
      mayBeSubclass: type === undefined ? undefined : shape.mayBeSubclass,
      channel: this.showsChannel(first) ? first.channel : undefined,
      fields: nonEmpty([...(shape.fields ?? []), ...fields]),
    };
  }

  /** A service is reached by many ways, each with a channel of its own. The caller sends what is left in it. */
  private showsChannel(object: AbstractObject): boolean {
    return object.channel !== undefined && (isNamedByRule(object) || receivesAny(this.frame, object.channel));
  }
}
