import type { Call } from './call';
import { Copier } from './copier';
import type { Frame } from './frame';
import { type Birth, type Cell, safetyOf } from './memory';
import { Datum, type Step, type Taint } from './taint';
import { type FunctionCode, Thing } from './thing';
import type { Hit } from './unit';
import { type Proof, UNSET, type Value } from './value';

const MAX_SUMMARIES = 24;
/** The birth of the things in a summary's result. Each use of the summary gets its own copies of them. */
const TEMPLATE: Birth = { memory: undefined, time: -1 };

/** What a function does with arguments of one shape, in terms of stand-ins for their data. */
export interface Summary {
  /** One for each taint of the arguments, in order. */
  standIns: readonly Taint[];
  /** Undefined if the function never returns. */
  result: Value | undefined;
  hits: readonly Hit[];
  ran: readonly FunctionCode[];
  /** What its guards prove about the arguments whenever it returns. */
  proved: Proof;
  /** The variables outside it that it read. It holds only while they have these values. */
  reads: ReadonlyMap<Cell, Value>;
  /** If calls in it were too deep to follow, it holds only at this depth and below. */
  depth: number;
  /** Calls in it were left out for haste, so it holds only for a caller in the same haste. */
  isHurried: boolean;
}

/**
 * Answers a call from the function's summary, making one first if need be. A call that passes objects or
 * functions, or that changes something outside the function, is run in place instead.
 */
export function throughSummary(
  frame: Frame,
  code: FunctionCode,
  call: Call,
  runWith: (call: Call) => Value | undefined,
): Value | undefined {
  const key = shapeOf(code, call);
  code.summaries ??= new Map();
  let summary = key === undefined ? 'inline' : code.summaries.get(key);
  if (key !== undefined && summary !== 'inline' && !(summary && holds(frame, summary))) {
    summary = summary || code.summaries.size < MAX_SUMMARIES ? summarise(frame, call, runWith) : 'inline';
    code.summaries.set(key, summary);
  }
  return summary && summary !== 'inline' ? apply(frame, summary, call) : runWith(call);
}

function isPlain({ things }: Value): boolean {
  return (
    things.length <= 1 &&
    things.every((thing) => thing.isOpen && !thing.code && !thing.prototype && thing.isUntouched)
  );
}

/** Everything that the function can observe of its arguments. Undefined if that cannot be put in words. */
function shapeOf(
  { owner, definition }: FunctionCode,
  { positional, keywords, spread, receiver }: Call,
): string | undefined {
  const usesSelf = owner
    ? definition.role !== 'static'
    : receiver?.things.some((thing) => !thing.code) && !definition.keepsSelf;
  const args = [...positional, ...keywords.values()];
  if (usesSelf || spread || !args.every(isPlain)) {
    return undefined;
  }
  const shapes = args.map(({ taints, constant, texts, things }) => [
    taints.map((taint) => taint.kind + safetyOf(taint)),
    constant === undefined ? texts : { constant },
    things.map((thing) => thing.allNames().filter((name) => !name.startsWith('?'))),
  ]);
  return JSON.stringify([[...keywords.keys()], shapes]);
}

function holds(frame: Frame, { reads, depth, isHurried }: Summary): boolean {
  return (
    (frame.isHurried || !isHurried) &&
    frame.run.stack.length >= depth &&
    [...reads].every(([cell, value]) => frame.memory.read(cell) === value)
  );
}

function summarise(frame: Frame, call: Call, runWith: (call: Call) => Value | undefined): Summary | 'inline' {
  const { memory, run } = frame;
  const mark = memory.mark();
  const standIns: Taint[] = [];
  const standInThings: Thing[] = [];
  const standIn = (value: Value): Value => {
    const taints = value.taints.map((taint) => ({
      ...taint,
      safety: safetyOf(taint),
      datum: new Datum(memory.now),
      trace: { ...taint.trace, previous: undefined },
    }));
    const things = value.things.map((thing) =>
      Object.assign(new Thing(memory.now, true), { names: thing.allNames() }),
    );
    standIns.push(...taints);
    standInThings.push(...things);
    return { taints, things, constant: value.constant, texts: value.texts };
  };
  const positional = call.positional.map(standIn);
  const keywords = new Map([...call.keywords].map(([name, value]) => [name, standIn(value)]));

  const reads = new Map<Cell, Value>();
  const before = { hits: run.hits.length, ran: run.ran.length, skippedCalls: run.skippedCalls };
  memory.observers.push({
    onRead: (cell) => memory.isOlder(cell, mark) && !reads.has(cell) && reads.set(cell, cell.value),
  });
  run.summarising += 1;
  try {
    const result = runWith({ ...call, positional, keywords });
    const { values, checks } = memory.pathFrom(mark, UNSET);
    const changesOutside =
      [...values.keys()].some((cell) => memory.isOlder(cell, mark)) ||
      standInThings.some((thing) => thing.fields || thing.rest.value !== UNSET);
    const copier = new Copier(TEMPLATE, (thing) => !memory.isOlder(thing, mark));
    const template = result && copier.value(result);
    if (
      changesOutside ||
      copier.metCode ||
      standInThings.some((thing) => copier.hasCopied(thing) && result?.taints.length === 0)
    ) {
      return 'inline';
    }
    const depth = run.skippedCalls > before.skippedCalls ? run.stack.length : 0;
    return {
      standIns,
      result: template,
      hits: run.hits.slice(before.hits),
      ran: [...new Set(run.ran.slice(before.ran))],
      proved: checks,
      reads,
      depth,
      isHurried: depth > 0 && frame.isHurried,
    };
  } finally {
    run.summarising -= 1;
    run.hits.length = before.hits;
    memory.observers.pop();
    memory.undo(mark);
  }
}

function apply(frame: Frame, summary: Summary, { positional, keywords }: Call): Value | undefined {
  const actual = [...positional, ...keywords.values()].flatMap(({ taints }) => taints);
  const data = new Map(summary.standIns.map(({ datum }, position) => [datum, actual[position]?.datum]));
  const traces = new Map(summary.standIns.map(({ trace }, position) => [trace, actual[position]?.trace]));

  const datumFor = (datum: Datum): Datum => {
    // Data that the function got by itself is new at each call.
    const mapped =
      data.get(datum) ??
      (datum.parent ? datumFor(datum.parent).child(datum.key) : new Datum(frame.memory.now));
    data.set(datum, mapped);
    return mapped;
  };
  const traceFor = (step: Step): Step =>
    traces.get(step) ?? (step.previous ? { ...step, previous: traceFor(step.previous) } : step);

  frame.run.ran.push(...summary.ran);
  for (const hit of summary.hits) {
    frame.run.hits.push({ ...hit, trace: hit.trace && traceFor(hit.trace) });
  }
  for (const [datum, safety] of summary.proved) {
    frame.memory.prove(datumFor(datum), safety);
  }
  const copier = new Copier(frame.memory.now, (thing) => thing.birth === TEMPLATE, { datumFor, traceFor });
  return summary.result && copier.value(summary.result);
}
