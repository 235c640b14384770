// From plain data back to a function's heap.

import { ALL_DOUBTS, AS_GIVEN, MAY_BE_DOTS, withCallersDoubts } from '../heap/doubts';
import { AbstractObject } from '../heap/object';
import {
  joinTraces,
  mergeTaints,
  NO_TAINTS,
  SAFE,
  type Safety,
  safetyOf,
  type Taint,
  TaintLabel,
  UNSAFE,
} from '../heap/taint';
import { objectValue, type Proof, thinned, UNKNOWN, type Value } from '../heap/value';
import { readField } from '../interpreter/fields';
import type { Frame } from '../interpreter/frame';
import { sharedObject } from '../interpreter/variables';
import type { Inputs } from './context-encoder';
import type { MadeShape, Shape, TaintShape, ValueShape } from './summary';

export interface Decoding {
  /** For a summary of a call. Without it, taints that stand for inputs stay symbolic. */
  inputs?: Inputs;
  /** When the objects count as made. Default: now. */
  birth?: number;
  /** Is told of each object that is made, before its fields are. */
  onMade?: (object: AbstractObject, position: number) => void;
  /** Other code may have changed the objects' fields. */
  mayChange?: boolean;
}

export class Decoder {
  private readonly objects = new Map<number, readonly AbstractObject[]>();
  private readonly labels = new Map<number, readonly TaintLabel[]>();

  constructor(
    private readonly frame: Frame,
    private readonly shape: Shape,
    private readonly options: Decoding = {},
  ) {}

  /** Puts an object of this heap in the place of one of the shape's. */
  with(position: number, object: AbstractObject): this {
    this.objects.set(position, [object]);
    return this;
  }

  value(shape: ValueShape, mayChange = shape.mayChange): Value {
    const { constant, texts, truth, unset, status } = shape;
    const objects = shape.objects?.flatMap((position) => this.object(position)) ?? UNKNOWN.objects;
    return thinned({
      taints:
        shape.taints?.reduce((all, taint) => mergeTaints(all, this.taints(taint)), NO_TAINTS) ?? NO_TAINTS,
      objects: objects.length > 1 ? [...new Set(objects)] : objects,
      constant,
      mayChange,
      texts,
      truth,
      unset,
      ifTrue: this.proof(shape.ifTrue),
      ifFalse: this.proof(shape.ifFalse),
      ifAbsent: this.proof(shape.ifAbsent),
      status: status && { ifTrue: this.proof(status.ifTrue), ifFalse: this.proof(status.ifFalse) },
    });
  }

  taints(shape: TaintShape): Taint[] {
    const { kind, label, trace, input } = shape;
    const labels = label === undefined ? [] : this.label(label);
    const [safety, lasting] = [BigInt(shape.safety), BigInt(shape.lasting)];
    const given = input === undefined ? undefined : this.options.inputs?.taints[input];
    this.frame.meet(kind);
    if (!given) {
      return [{ kind, label: labels[0] ?? new TaintLabel(), safety, lasting, trace, input }];
    }
    return given.map((taint, position) => ({
      kind,
      label: labels[position] ?? labels[0] ?? taint.label.child(''),
      safety: safetyAfterCall(safety, taint, this.options.inputs?.isBare),
      lasting: lasting | taint.lasting,
      trace: joinTraces(taint.trace, trace),
      input: taint.input,
    }));
  }

  proof(entries: readonly [number, string][] | undefined): Proof | undefined {
    return (
      entries &&
      new Map(
        entries.flatMap(([position, safety]) => this.label(position).map((label) => [label, BigInt(safety)])),
      )
    );
  }

  object(position: number): readonly AbstractObject[] {
    const known = this.objects.get(position);
    const shape = this.shape.objects[position];
    if (known || !shape) {
      return known ?? [];
    }
    let objects: readonly AbstractObject[];
    if ('input' in shape) {
      objects = this.options.inputs?.objects[shape.input] ?? [];
    } else if ('parent' in shape) {
      const read = (parent: AbstractObject): readonly AbstractObject[] =>
        readField(this.frame, objectValue(parent), shape.key, shape.step, this.frame.code.definition).objects;
      objects = [...new Set(this.object(shape.parent).flatMap(read))];
    } else if ('address' in shape) {
      objects = sharedObject(this.frame, ...shape.address);
    } else {
      objects = 'library' in shape ? [this.frame.library(shape.library)] : [this.make(shape, position)];
    }
    this.objects.set(position, objects);
    return objects;
  }

  label(position: number): readonly TaintLabel[] {
    const known = this.labels.get(position);
    const shape = this.shape.labels[position];
    if (known || !shape) {
      return known ?? [];
    }
    let labels: readonly TaintLabel[];
    if ('parent' in shape) {
      labels = this.label(shape.parent).map((parent) => parent.child(shape.key, shape.role));
    } else if ('input' in shape) {
      labels = this.options.inputs?.labels[shape.input] ?? [];
    } else if ('object' in shape) {
      labels = this.object(shape.object).map(({ label }) => label);
    } else {
      labels = [withChecks(new TaintLabel(undefined, '', shape.role), shape.checks)];
    }
    this.labels.set(position, labels);
    return labels;
  }

  private make(made: MadeShape, position: number): AbstractObject {
    const { birth = this.frame.memory.now, onMade, mayChange } = this.options;
    const { checks, fields = [] } = made;
    const object = new AbstractObject(birth, made.isOpen ?? false);
    object.names = made.names ?? object.names;
    object.isUnread = made.isUnread ?? false;
    object.code = made.code;
    object.type = made.type;
    object.mayBeSubclass = made.mayBeSubclass;
    object.isTuple = made.isTuple;
    object.isRecord = made.isRecord;
    object.isMadeHere = made.isMadeHere;
    object.channel = made.channel;
    this.objects.set(position, [object]);
    onMade?.(object, position);
    if (checks) {
      withChecks(object.label, checks);
    }
    for (const [key, shape] of fields) {
      object.field(key).value = this.value(shape, mayChange);
    }
    return object;
  }
}

/** What a callee has established about the caller's data, with what the context left out. */
export function safetyAfterCall(own: Safety, given: Taint, isBare = false): Safety {
  const known = safetyOf(given);
  const left = (own & AS_GIVEN) === UNSAFE ? given.lasting : known & ~(ALL_DOUBTS | MAY_BE_DOTS);
  return own === SAFE ? own : withCallersDoubts(isBare ? (own & ~AS_GIVEN) | left : own, known);
}

function withChecks(top: TaintLabel, checks: MadeShape['checks']): TaintLabel {
  for (const [path, safety] of checks ?? []) {
    path.reduce((label, key) => label.child(key), top).checked = BigInt(safety);
  }
  return top;
}
