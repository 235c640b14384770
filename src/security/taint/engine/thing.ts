import type { ClassDefinition, FunctionDefinition } from '../../../code/ir/ir';
import { type Birth, Cell } from './memory';
import type { Scope } from './scope';
import type { Summary } from './summaries';
import type { Datum } from './taint';
import { UNSET, type Value } from './value';

const MAX_NAME_STEPS = 12;
const MAX_NAMES = 12;

export interface FunctionCode {
  kind: 'function';
  definition: FunctionDefinition;
  scope: Scope;
  /** The class that it is a method of. */
  owner?: Thing;
  /** By what is known of the arguments. `inline` if calls like that change things outside the function. */
  summaries?: Map<string, Summary | 'inline'>;
}

export interface ClassCode {
  kind: 'class';
  definition: ClassDefinition;
  scope: Scope;
  /** Filled on first use. */
  bases?: Value[];
  methods?: Thing[];
  statics?: Map<string, Value>;
}

export type Code =
  | FunctionCode
  | ClassCode
  /** One of the project's modules or packages. */
  | { kind: 'module'; name: string; member(name: string): Value | undefined }
  /** A promise's `resolve`. */
  | { kind: 'resolver'; result: Cell }
  | { kind: 'bound'; target: Value; self: Value; args: readonly Value[] };

/** Anything with an identity: an object, a collection, a function, a class, a module, or a library's value. */
export class Thing {
  fields: Map<string, Cell> | undefined;
  /** For members of an open thing that were read before being written. */
  children: Map<string, Thing> | undefined;
  code: Code | undefined;
  /** Its class, or for a JavaScript object its prototype. */
  prototype: Thing | undefined;
  /** The class is only its declared type, so a subclass's method may run instead. */
  mayBeSubclass = false;
  /** Names of its own: what it was imported as, its declared types, and `?variable`s that held it. */
  names: readonly string[] = [];
  /** The data behind a source that is read as a property, so that reading it twice gives the same data. */
  datum: Datum | undefined;
  /** It holds the several results of one of the project's Go functions. */
  isTuple = false;
  /** A library's object that this code constructed, so a property that it never set is absent. */
  isMadeHere = false;
  /** It was written as a record, so spreading it gives keywords. */
  isRecord = false;
  /** For an instance of a Java class: the object whose code made it, which an inner class can see into. */
  outer: Thing | undefined;
  private contents: Cell | undefined;
  private size: Cell | undefined;

  constructor(
    readonly birth: Birth,
    /** True if it may have members that the analysis has not seen. */
    readonly isOpen: boolean,
    /** It was got from this one, by a step such as `.name`, `()` or `[]`. */
    readonly origin?: { parent: Thing; step: string },
  ) {}

  /** What was stored under unknown keys. It is also written with every field, so that summaries notice new ones. */
  get rest(): Cell {
    this.contents ??= new Cell(UNSET, this.birth);
    return this.contents;
  }

  /** A constant while the number of items is known. */
  get length(): Cell {
    this.size ??= new Cell(UNSET, this.birth);
    return this.size;
  }

  get isUntouched(): boolean {
    return !this.fields && !this.children && (this.contents?.value ?? UNSET) === UNSET;
  }

  field(name: string): Cell {
    this.fields ??= new Map();
    const cell = this.fields.get(name) ?? new Cell(UNSET, this.birth);
    this.fields.set(name, cell);
    return cell;
  }

  /** The same thing each time, so that writes to it are seen by later reads. */
  child(key: string, step: string): Thing {
    this.children ??= new Map();
    const child = this.children.get(key) ?? new Thing(this.birth, true, { parent: this, step });
    this.children.set(key, child);
    return child;
  }

  addNames(names: readonly string[]): void {
    const added = names.filter((name) => !this.names.includes(name));
    if (added.length > 0 && this.names.length < MAX_NAMES) {
      this.names = [...this.names, ...added];
    }
  }

  /** Everything that rules may know it as. Built only when asked for. */
  allNames(): string[] {
    const names: string[] = [];
    let steps = '';
    for (const thing of originsOf(this)) {
      for (const name of thing.names) {
        names.push(name + steps);
      }
      steps = (thing.origin?.step ?? '') + steps;
    }
    return names.length === 0 && steps !== '' ? [`?${steps}`] : names;
  }

  /** True if nothing is known about where it comes from. */
  get isAnonymous(): boolean {
    return this.isOpen && !this.prototype && this.allNames().every((name) => name.startsWith('?'));
  }

  /** The object at the start of its chain of members and calls, short of an import or a global, which all code shares. */
  get root(): Thing {
    return originsOf(this).find(({ origin }) => !origin?.parent.birth.memory) ?? this;
  }
}

/** The thing, what it was got from, and so on. */
function originsOf(start: Thing): Thing[] {
  const origins = [start];
  for (let step = start.origin; step && origins.length < MAX_NAME_STEPS; step = step.parent.origin) {
    origins.push(step.parent);
  }
  return origins;
}

/** The birth of what belongs to no run: imports, globals, classes' members. */
export const ALWAYS: Birth = { memory: undefined, time: 0 };

export function openThing(birth: Birth, names: readonly string[]): Thing {
  const thing = new Thing(birth, true);
  thing.names = names;
  return thing;
}

export function codeThing(birth: Birth, code: Code): Thing {
  const thing = new Thing(birth, false);
  thing.code = code;
  return thing;
}

export function namesOf({ things }: Value): string[] {
  return things.flatMap((thing) => thing.allNames());
}
