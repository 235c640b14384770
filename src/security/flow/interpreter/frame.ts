import type { Expression, Span } from '../../../code/ir/ir';
import type { Hierarchy } from '../../../code/model/hierarchy';
import type { FunctionCode, Program } from '../../../code/model/program';
import type { Resolution } from '../../../code/model/resolver';
import type { Semantics } from '../../../code/model/semantics';
import { DOUBT } from '../heap/doubts';
import { type Mark, Memory, type Path, settled } from '../heap/memory';
import { AbstractObject, type Cell, openObject } from '../heap/object';
import { type Action, SAFE, type Safety, stepOf, type TaintLabel, UNSAFE } from '../heap/taint';
import { joinAll, objectValue, type Proof, truthOf, UNKNOWN, type Value } from '../heap/value';
import type { NearSinks } from '../near-sinks';
import type { Observer } from '../observer';
import { INPUT, type RuleBook } from '../rule-book';
import { DETAIL_DEPTH } from '../summaries/context';
import type { Context, FlowFinding, Send, Summary, TaintShape } from '../summaries/summary';
import { isBetter, keyOfFinding, keyOfOrigin } from '../summaries/widen';

/** Expressions evaluated in one function alone. Only machine-made code comes near it. */
const BUDGET = 1_000_000;

/** Past either, a function gives up detail for the rest of its work: its own steps, and those of all that it calls. */
const HURRY = { steps: 20_000, bareSteps: 2000, weight: 60_000 };

export class BudgetExceeded extends Error {
  override readonly name = 'BudgetExceeded';
}

/** Ends a pass over a function, in favour of the next. */
export class SolverNeeded extends Error {
  override readonly name = 'SolverNeeded';

  constructor(readonly pass: NonNullable<Summary['needs']>) {
    super();
  }
}
/** Made once, since they are thrown often and their stacks are of no use. */
const NEEDED = { near: new SolverNeeded('near'), full: new SolverNeeded('full') };

/** All that a function is solved against. Each answer is a query, so the summary depends on what it asked. */
export interface Environment {
  program: Program;
  resolution: Resolution;
  hierarchy: Hierarchy;
  bookFor(language: string): RuleBook;
  nearSinks: NearSinks;
  /** It is told only of what is computed, so it needs solvers that have nothing saved. */
  observer: Observer | undefined;
  solve(context: Context): Summary;
  /** What has been sent to a channel, anywhere in the project. */
  received(channel: string): readonly TaintShape[];
  /** The fields of a keyed channel under which something has been sent. */
  fieldsSent(channel: string): readonly string[];
  /** True if the function is known to give untrusted data by itself. */
  gives(id: string): boolean;
  /** True if the function holds the words of a source or a misuse. */
  isMarked(id: string): boolean;
  /** True if an inner function uses a name that is known to give untrusted data. */
  isWoken(id: string): boolean;
  /** True if a function of this id or name is known to let its arguments reach a sink. */
  takes(key: string): boolean;
  /** Whether a function's arguments are untrusted, or those of one in it. */
  probing(id: string): 'probed' | 'around' | undefined;
  /** True if nothing but its declaration assigns a variable or a static field. */
  isFixed(file: string, name: string, isLocal: boolean): boolean;
}

export interface Meeting {
  mark: Mark;
  paths: Path[];
}

/** Somewhere that a `break` or a `continue` can go. */
export interface JumpTarget {
  kind: 'loop' | 'switch' | 'block';
  label: string | undefined;
  breaks: Meeting;
  continues?: Meeting;
}

/** A function that may run after this one has returned. */
export interface Deferred {
  target: AbstractObject;
  /** The guards that held where it was made. */
  proved: Proof;
  passed?: readonly string[];
}

/** One function that is being solved. It has a heap of its own, which nothing outlives but the summary. */
export class Frame {
  readonly memory: Memory;
  readonly book: RuleBook;
  readonly language: string;
  readonly semantics: Semantics;
  /** False after a jump, until paths meet again. */
  isReachable = true;
  /** Until it is true, nothing needs searching for taint. */
  hasTaint = false;
  /** Of the data that it holds, the kinds that are not followed everywhere. */
  readonly nearKinds = new Set<string>();
  /** While a call is followed whose target was picked by its name alone. */
  isGuessing = false;
  /** A callee has listed only the nearest of the places that its data reaches. */
  isThinned = false;
  jumps: JumpTarget[] = [];
  /** Where a `return` goes: the function's end, or a clean-up on the way there. */
  returns: Meeting;
  /** For each `try` that is open, innermost last, and first for the function: what may be thrown into it. */
  readonly thrown: Value[][] = [[]];
  readonly variables = new Map<string, Cell>();
  /** A variable's declared type also holds for what is assigned later. */
  readonly types = new Map<string, Expression>();
  /** What is made once for the function, by a key that says what it is. */
  readonly objects = new Map<string, AbstractObject>();
  /** The values of global variables, by their initialiser. */
  readonly globals = new Map<string, { value: Value; at(position: number): readonly AbstractObject[] }>();
  /** The positions of the context's objects and labels. */
  readonly given = { objects: new Map<AbstractObject, number>(), labels: new Map<TaintLabel, number>() };
  readonly deferred: Deferred[] = [];
  /** See `later.ts`. `seen` counts the data that the work has had. */
  readonly later: { watched: readonly Value[]; run: () => unknown; seen: number; proved: Proof }[] = [];
  readonly called = new Set<string>();
  readonly findings = new Map<string, FlowFinding>();
  readonly sends: Send[] = [];
  readonly handlers: Summary['handlers'] = [];
  readonly bounded = new Set<string>();
  private steps = 0;
  private calledWeight = 0;

  constructor(
    readonly environment: Environment,
    readonly context: Context,
    readonly code: FunctionCode,
  ) {
    const { program } = environment;
    const semantics = program.semanticsOf(code.file);
    if (!semantics) {
      throw new Error(`${code.file} is in no language that data is followed in.`);
    }
    this.semantics = semantics;
    this.language = program.role(code.file)?.language ?? '';
    this.book = environment.bookFor(this.language);
    const { path, host } = this.book.safeWhen;
    this.memory = new Memory({ respelling: path | host, host });
    this.returns = { mark: this.memory.mark(), paths: [] };
  }

  get program(): Program {
    return this.environment.program;
  }

  /** It rests on what is computed and not on what was saved, so it is the same in every run. */
  get isHurried(): boolean {
    return (
      this.steps > (this.context.depth < DETAIL_DEPTH.data ? HURRY.steps : HURRY.bareSteps) ||
      this.calledWeight > HURRY.weight
    );
  }

  get weight(): number {
    return 4 ** Math.round(Math.log2(Math.min(1 + this.steps + this.calledWeight, HURRY.weight)) / 2);
  }

  get isLocal(): boolean {
    return this.context.isLocal ?? false;
  }

  /** In the local pass, the only file that may be read. */
  get home(): string {
    return this.isLocal ? this.code.file : '';
  }

  /** In the local pass, gives the function up to the solver. */
  needSolver(): void {
    if (this.isLocal) {
      throw NEEDED.near;
    }
  }

  /** Untrusted data has turned up. If it is of a kind that is chased, only the full pass will do. */
  meet(kind = INPUT): void {
    const { mode, reach } = this.context;
    if ((this.isLocal || (mode === 'entry' && reach === 0)) && this.book.isChased(kind)) {
      throw NEEDED.full;
    }
    this.needSolver();
    this.hasTaint = true;
    if (this.book.staysNear(kind)) {
      this.nearKinds.add(kind);
    }
  }

  solve(context: Context): Summary {
    const summary = this.environment.solve(context);
    if (summary.needs) {
      throw NEEDED[summary.needs];
    }
    this.calledWeight += context.mode === 'call' ? (summary.weight ?? 0) : 0;
    return summary;
  }

  spend(steps = 1): void {
    this.steps += steps;
    if (this.steps > BUDGET) {
      throw new BudgetExceeded();
    }
  }

  siteOf(at: Span): string {
    return this.program.siteOf(this.code, at);
  }

  step(action: Action, subject: string, at: Span): string {
    return stepOf(action, subject, this.siteOf(at));
  }

  report(found: FlowFinding): void {
    const finding =
      this.isGuessing && found.trace.length > 0
        ? { ...found, doubts: (found.doubts ?? 0) | Number(DOUBT.guessed) }
        : { ...found };
    const [first] = finding.trace;
    if (first !== undefined && finding.input === undefined) {
      const source = first.split('\t').slice(2).join('\t');
      finding.origins ??= [{ source, within: this.code.id, doubts: finding.doubts }];
    }
    const key = `${keyOfFinding(finding)} ${finding.origins?.map(keyOfOrigin).join()}`;
    const known = this.findings.get(key);
    if (!known || isBetter(finding, known)) {
      this.findings.set(key, finding);
    }
  }

  unknownObject(names?: readonly string[]): AbstractObject {
    return openObject(this.memory.now, names);
  }

  /** The same object each time. It counts as older than any branch. */
  once(key: string, make: () => AbstractObject): AbstractObject {
    const object = this.objects.get(key) ?? make();
    this.objects.set(key, object);
    return object;
  }

  library(names: readonly string[]): AbstractObject {
    return this.once(`library ${names.join()}`, () =>
      Object.assign(openObject(0, names), { isAmbient: true, channel: this.book.channelHeldBy(names) }),
    );
  }

  /** Runs each branch from the current state, and continues with the join of those that get to their end. */
  eitherOf(branches: readonly (() => Value)[]): Value {
    const meeting = { mark: this.memory.mark(), paths: [] };
    for (const branch of branches) {
      this.isReachable = true;
      this.leave(meeting, branch());
      this.memory.undo(meeting.mark);
    }
    return this.arrive(meeting);
  }

  /** Ends the current path at a point where paths will meet. */
  leave({ mark, paths }: Meeting, result: Value = UNKNOWN): void {
    if (this.isReachable) {
      paths.push(this.memory.pathFrom(mark, result));
    }
    this.isReachable = false;
  }

  arrive({ mark, paths }: Meeting): Value {
    this.memory.merge(mark, paths);
    this.isReachable = paths.length > 0;
    return tupleOf(this.memory, paths) ?? resultOf(paths);
  }

  /** Continues on the path where the value has this truth. */
  assume(value: Value, truth: boolean): void {
    this.prove(proofOf(value, truth));
  }

  prove(proof: Proof | undefined): void {
    for (const [label, safety] of proof ?? []) {
      this.memory.prove(label, safety);
    }
  }
}

export function proofOf(value: Value, truth: boolean): Proof | undefined {
  if (truth) {
    return value.ifTrue;
  }
  // Text that is false is empty, and so harmless. Joined text is a mix, which says nothing of its parts.
  // What is harmless already came by one of several ways, as in `text && flag`, and another may have been the false one.
  const [only, second] = value.taints;
  const isOne =
    only &&
    !second &&
    only.safety !== SAFE &&
    only.label.role !== 'mixed' &&
    value.objects.every(({ fields }) => !fields);
  return value.ifFalse ?? (isOne ? new Map([[only.label, SAFE]]) : undefined);
}

/** Several results are joined position by position, so that none is lost and an error keeps what it proves. */
function tupleOf(memory: Memory, paths: readonly Path[]): Value | undefined {
  const tuples = paths.map(({ result }) => result.objects.find((object) => object.isTuple));
  if (paths.length <= 1 || !tuples.some(Boolean)) {
    return undefined;
  }
  const joined = new AbstractObject(memory.now, false);
  joined.isTuple = true;
  for (const position of new Set(tuples.flatMap((tuple) => [...(tuple?.fields?.keys() ?? [])]))) {
    joined.field(position).value = resultOf(
      paths.map((path, index) => {
        const cell = tuples[index]?.fields?.get(position);
        const whole = position === '0' || !tuples[index] ? path.result : UNKNOWN;
        const fallback = position === '0' ? whole : { ...UNKNOWN, ...whole.status };
        return {
          ...path,
          result: cell ? (path.values.get(cell) ?? cell.value) : tuples[index] ? UNKNOWN : fallback,
        };
      }),
    );
  }
  return objectValue(joined);
}

/** Keeps what all the paths with a true result have proved, and likewise for false: that is how a validator works. */
function resultOf(paths: readonly Path[]): Value {
  const [first] = paths;
  if (!first || paths.length === 1) {
    return first?.result ?? UNKNOWN;
  }
  const result = joinAll(paths.map((path) => settled(path.result, path)));
  const ifTrue = commonProof(paths, true);
  const ifFalse = commonProof(paths, false);
  return ifTrue || ifFalse ? { ...result, ifTrue, ifFalse } : result;
}

function commonProof(paths: readonly Path[], truth: boolean): Proof | undefined {
  const all = paths
    .filter(({ result }) => truthOf(result) !== !truth)
    .map(({ checks, result }) => ({ checks, own: proofOf(result, truth) }));
  const [first] = all;
  if (!first || (first.checks.size === 0 && !first.own)) {
    return undefined;
  }
  const provedOf = (label: TaintLabel): Safety =>
    all
      .map(({ checks, own }) => (checks.get(label) ?? UNSAFE) | (own?.get(label) ?? UNSAFE))
      .reduce((a, b) => a & b);
  return new Map(
    [...first.checks.keys(), ...(first.own?.keys() ?? [])].map((label) => [label, provedOf(label)]),
  );
}
