// The evaluator's state. It runs code once, in order, and both sides of a condition that it cannot decide.
import { remember } from '../../../base/collections';
import type { Expression, Span } from '../../../code/ir/ir';
import { fileOf } from '../../../code/model/file-model';
import { fingerprintOf } from '../../../code/model/fingerprint';
import type { Hierarchy } from '../../../code/model/hierarchy';
import type { FunctionCode, Program } from '../../../code/model/program';
import type { Resolution } from '../../../code/model/resolver';
import type { Semantics } from '../../../code/model/semantics';
import type { EndpointBook } from '../book';
import { SharedState } from './shared-state';
import { type Call, type FunctionValue, type Held, type ObjectValue, peek, type Value } from './values';

/** The steps that all top levels and all routing of one language may take. */
const SETUP_STEPS = 4_000_000;
/** Those that one trial may take for what setting up has left for later. */
const LATE_STEPS = 200_000;

/** Code that runs only on a condition that could not be decided. */
export interface Branch {
  parent: Branch | undefined;
}

/** A function that was run without a caller. What it declared is dropped if a caller is found. */
export interface SoloRun {
  isDropped: boolean;
  /** That function's id. */
  entry?: string;
}

export interface Callers {
  id: string;
  outer: Callers | undefined;
}

export interface Scope {
  variables: Map<string, Held>;
  parent: Scope | undefined;
  epoch: number;
}

/** How a request stands on the path that is being run. Where paths join, the lowest holds. */
export const ANSWER = { open: 0, refused: 1, stopped: 2 } as const;

export interface Frame {
  machine: Machine;
  file: string;
  /** The function or class whose code is run, which numbers its places. */
  code: Pick<FunctionCode, 'id' | 'fingerprint'>;
  /** The nearest class around it. */
  within: string | undefined;
  self: Value | undefined;
  scope: Scope;
  /** The scope of the function itself, where `scope` is that of a loop's turn. */
  base: Scope;
  exits: { value: Held; answer: number }[];
  /** What the branch that is being run has overwritten. */
  journal?: Map<Scope, Map<string, Held | undefined>>;
  /** The item of each list that a loop is going through. */
  turns?: Map<Value, Held>;
  /** How the parts of the last conditions came out. */
  truths?: Map<Expression, boolean | undefined>;
  isCatching?: boolean;
}

/** Gives meaning to what is run: the reader of routes, or the walk of one request. */
export interface Observer {
  /** Whether a call whose callee is not yet known must be made now. */
  isUrgent(call: Call, isStatement: boolean): boolean;
  /** Whether to run one of the project's functions now, when its result is needed, or never. */
  follows(id: string, call: Call): 'now' | 'later' | 'never';
  /** Comes before a call. A result takes the call's place. */
  beforeCall(call: Call): Held | undefined;
  afterLibraryCall?(call: Call, result: ObjectValue): Value;
  /** A result takes the place of a variable's value. */
  onName?(frame: Frame, at: Span & { name: string }, value: Held): Value | undefined;
  onFunction?(frame: Frame, value: FunctionValue): void;
  onClass?(frame: Frame, id: string): void;
  onEnter?(value: FunctionValue, call: Call): void;
  onExit?(frame: Frame, value: Held): void;
  onThrow?(value: Held): void;
  /** A member that nothing is known to have written. */
  onRead?(frame: Frame, at: Span, owner: ObjectValue, member: ObjectValue): Value;
  onWrite?(frame: Frame, at: Span, owner: ObjectValue, name: string, value: Held): void;
  /** `holder` is the name of the collection. */
  onLookUp?(holder: string, owner: Value, key: Value): void;
  /** A result decides the comparison. */
  onCompare?(left: Value, right: Value): boolean | undefined;
}

/** All that differs between setting the application up and walking a request. */
export interface Thread {
  observer: Observer;
  /** 0 while setting up, and otherwise the walk's number. */
  epoch: number;
  fuel: { left: number };
  /** `jumped` is on its way out of a loop or a switch. */
  flow: 'alive' | 'jumped' | 'dead';
  answer: number;
  branch: Branch | undefined;
  solo: SoloRun | undefined;
  /** How many `try` blocks that catch everything are around the code. */
  catchers: number;
  stack: { value: FunctionValue; call: Call }[];
  /** Unlike the stack, it goes on through deferred calls, and so shows a recursion among them. */
  callers: Callers | undefined;
  /** Takes back what a walk wrote to things that outlive it. */
  undo: (() => void)[];
}

export interface Model {
  program: Program;
  resolution: Resolution;
  hierarchy: Hierarchy;
}

export class Machine implements Model {
  readonly program: Program;
  readonly resolution: Resolution;
  readonly hierarchy: Hierarchy;
  readonly state: SharedState;
  setupFuel = { left: SETUP_STEPS };
  /** The values of static fields, and whatever else is computed once, by a key. */
  readonly once: Map<string, Held>;
  /** For each class, what was written to the fields of its instances. It stands in for unknown ones. */
  readonly defaults: Map<string, Map<string, Held>>;
  thread: Thread;
  private readonly globals: Map<string, Scope>;
  /** By the class's model, so that each use asks for that. */
  private readonly classCode = new Map<unknown, Frame['code']>();
  private walks = 0;

  constructor(
    model: Model,
    readonly book: EndpointBook,
    readonly semantics: Semantics,
    private setup: Observer,
  ) {
    ({ program: this.program, resolution: this.resolution, hierarchy: this.hierarchy } = model);
    this.state = new SharedState(model.program);
    this.once = this.state.newMap();
    this.defaults = this.state.newMap();
    this.globals = this.state.newMap();
    this.thread = newThread(setup, 0, this.setupFuel);
  }

  get isWalking(): boolean {
    return this.thread.epoch > 0;
  }

  get isRunning(): boolean {
    return this.thread.flow === 'alive' && this.thread.fuel.left > 0;
  }

  globalsOf(file: string): Scope {
    return remember(this.globals, file, () => ({ variables: new Map(), parent: undefined, epoch: 0 }));
  }

  /** For the code of a function, or for the annotations of a class. */
  frameOf(id: string, outer?: Scope, self?: Value): Frame {
    const code = this.program.function(id);
    const scope = { variables: new Map(), parent: outer, epoch: this.thread.epoch };
    return {
      machine: this,
      file: fileOf(id),
      code:
        code ?? remember(this.classCode, this.program.class(id) ?? id, () => classCodeOf(this.program, id)),
      within: code ? code.within : id,
      self,
      scope,
      base: scope,
      exits: [],
    };
  }

  /** Runs code as a part of setting up, whatever is being run now. */
  aside<T>(run: () => T, from?: Partial<Pick<Thread, 'branch' | 'solo' | 'callers'>>): T {
    return this.on({ ...newThread(this.setup, 0, this.setupFuel), ...from }, run);
  }

  /** Runs walks, and then takes back even what they had set up. `late` watches that part. */
  trial<T>(given: object, late: Observer, run: () => T): { value: T; files: string[] } {
    this.setup = late;
    this.setupFuel = { left: LATE_STEPS };
    return this.state.try(given, run);
  }

  /** Runs a request, and takes back its writes. */
  walk<T>(observer: Observer, steps: number, run: () => T): T {
    const thread = newThread(observer, ++this.walks, { left: steps });
    try {
      return this.on(thread, run);
    } finally {
      for (const takeBack of thread.undo.reverse()) {
        takeBack();
      }
    }
  }

  /** `inputs` must lead to every frame, value and piece of code that `compute` uses: saved walks are checked by them. */
  defer(compute: () => Held, inputs: readonly unknown[]): Held {
    const { branch, solo, callers } = this.thread;
    const from = this.isWalking ? undefined : { branch, solo, callers };
    return { kind: 'deferred', compute: () => this.aside(compute, from), inputs: [...inputs, from] };
  }

  /** Computes now, unless the application is being set up and one of the parts is not yet known. */
  lift(parts: readonly Held[], compute: () => Held, ...otherInputs: unknown[]): Held {
    return this.isWalking || parts.every(peek) ? compute() : this.defer(compute, [parts, ...otherInputs]);
  }

  /** `epoch` is that of the map's owner. */
  store(map: Map<string, Held>, epoch: number | undefined, key: string, value: Held): void {
    const before = map.get(key);
    if (this.isWalking && epoch !== this.thread.epoch) {
      this.thread.undo.push(() => (before ? map.set(key, before) : map.delete(key)));
    }
    map.set(key, value);
  }

  private on<T>(thread: Thread, run: () => T): T {
    const outer = this.thread;
    this.thread = thread;
    try {
      return run();
    } finally {
      this.thread = outer;
    }
  }
}

function newThread(observer: Observer, epoch: number, fuel: Thread['fuel']): Thread {
  return {
    observer,
    epoch,
    fuel,
    flow: 'alive',
    answer: ANSWER.open,
    branch: undefined,
    solo: undefined,
    catchers: 0,
    stack: [],
    callers: undefined,
    undo: [],
  };
}

export function classCodeOf(program: Program, id: string): Frame['code'] {
  return { id, fingerprint: fingerprintOf([program.class(id)]) };
}

export function siteOf({ machine, code }: Frame, at: Span): string {
  return machine.program.siteOf(code, at);
}

/** True if the inner one runs only where the outer one does. */
export function isWithin(inner: Branch | undefined, outer: Branch | undefined): boolean {
  return inner === outer || (inner !== undefined && isWithin(inner.parent, outer));
}

/** False if calls or values thousands deep used up the stack. */
export function withinStack(run: () => void): boolean {
  try {
    run();
    return true;
  } catch (error) {
    if (!(error instanceof RangeError)) {
      throw error;
    }
    return false;
  }
}
