import type { Safety } from '../../rules/safety';
import type { Birth } from './memory';
import type { Datum, Step } from './taint';
import { Thing } from './thing';
import { type Proof, UNSET, type Value } from './value';

/** Copies a value with the things in it that `isOwn` picks, and puts other data in the place of stand-ins. */
export class Copier {
  /** A function keeps the variables around it, so it cannot be copied. */
  metCode = false;
  private readonly copies = new Map<Thing, Thing>();

  constructor(
    private readonly birth: Birth,
    private readonly isOwn: (thing: Thing) => boolean,
    private readonly replace?: { datumFor(datum: Datum): Datum; traceFor(step: Step): Step },
  ) {}

  hasCopied(thing: Thing): boolean {
    return this.copies.has(thing);
  }

  value(value: Value): Value {
    const { replace } = this;
    if (value === UNSET) {
      return value;
    }
    const things = value.things.map((thing) => this.thing(thing));
    if (!replace) {
      return { ...value, things };
    }
    const proof = (old: Proof | undefined): Proof | undefined =>
      old && new Map([...old].map(([datum, safety]): [Datum, Safety] => [replace.datumFor(datum), safety]));
    const taints = value.taints.map((taint) => ({
      ...taint,
      datum: replace.datumFor(taint.datum),
      trace: replace.traceFor(taint.trace),
    }));
    return { ...value, things, taints, ifTrue: proof(value.ifTrue), ifFalse: proof(value.ifFalse) };
  }

  private thing(thing: Thing): Thing {
    const known = this.copies.get(thing);
    if (known || !this.isOwn(thing)) {
      return known ?? thing;
    }
    this.metCode ||=
      thing.code !== undefined || (thing.prototype !== undefined && this.isOwn(thing.prototype));
    const copy = new Thing(
      this.birth,
      thing.isOpen,
      thing.origin && { ...thing.origin, parent: this.thing(thing.origin.parent) },
    );
    this.copies.set(thing, copy);
    const { prototype, mayBeSubclass, names, isTuple, isRecord, isMadeHere } = thing;
    Object.assign(copy, { prototype, mayBeSubclass, names, isTuple, isRecord, isMadeHere });
    copy.rest.value = this.value(thing.rest.value);
    copy.length.value = thing.length.value;
    for (const [name, cell] of thing.fields ?? []) {
      copy.field(name).value = this.value(cell.value);
    }
    return copy;
  }
}
