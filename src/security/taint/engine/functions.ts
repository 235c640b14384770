import type { Parameter } from '../../../code/ir/ir';
import { argumentsOf, type Call, callWith } from './call';
import { lineageOf } from './classes';
import { newList, newRecord } from './collections';
import { nameAfterHolder, unknownOfType, valueOfType } from './declarations';
import { evaluate, selfOf } from './expressions';
import { deepTaints, writeAnywhere, writeField } from './fields';
import { Frame } from './frame';
import { blankInstance, constructorsOf } from './instances';
import { Cell, safetyOf } from './memory';
import { SELF } from './scope';
import { describeParameter } from './sources';
import { returnedValue, runStatements } from './statements';
import { throughSummary } from './summaries';
import { deriveTaints, isWorthChasing } from './taint';
import { type FunctionCode, openThing } from './thing';
import type { Entry } from './unit';
import { NOTHING, thingValue, UNKNOWN, type Value, withStep, withTaints } from './value';

/** How deep calls are followed when they may carry untrusted data, and when they do not. */
const MAX_DEPTH = 14;
const MAX_CLEAN_DEPTH = 4;
const HURRIED_CLEAN_DEPTH = 2;
/** Past this much work on one entry, a function is not run again for arguments that are as untrusted as before. */
const STEPS_BEFORE_THRIFT = 20_000;

export function callFunction(frame: Frame, code: FunctionCode, given: Call): Value {
  const { run } = frame;
  const { definition } = code;
  run.ran.push(code);
  const step = { ...frame.place(given.at), action: 'passed', subject: definition.name } as const;
  const call: Call = {
    ...given,
    // In Java a method is called without naming its object.
    receiver: given.receiver ?? (code.owner && frame.unit.language === 'java' ? selfOf(frame) : undefined),
    positional: given.positional.map((value) => withStep(value, step)),
  };
  const args = argumentsOf(call);
  const taints = [...args, call.receiver ?? UNKNOWN].flatMap((value) => deepTaints(frame, value));
  const isTooDeep = run.stack.length >= depthAllowed(frame, code, args, taints.some(isWorthChasing));
  const isRepeat = !isTooDeep && run.steps > STEPS_BEFORE_THRIFT && wasCalledAlike(frame, code, call);

  if (!definition.body || run.stack.includes(definition) || isTooDeep || isRepeat) {
    run.skippedCalls += isTooDeep || isRepeat ? 1 : 0;
    run.lostTrack ||= isTooDeep && taints.some(({ kind }) => kind === 'input');
    const unknown = frame.inScope(code.scope, () =>
      unknownOfType(frame, `${definition.name}()`, definition.returnType),
    );
    return withTaints(unknown, deriveTaints(taints, `(${definition.name}`));
  }

  const result = throughSummary(frame, code, call, (inner) => runFunction(frame, code, inner));
  // A method that only throws is usually a placeholder for a subclass to replace.
  frame.isReachable = result !== undefined || code.owner !== undefined;
  return withStep(result ?? UNKNOWN, { ...step, action: 'returned' });
}

/** An object that is made too deep to follow is known only by its class. */
export function isTooDeepToBuild(frame: Frame, call: Call): boolean {
  const depth = frame.isHurried ? HURRIED_CLEAN_DEPTH : MAX_CLEAN_DEPTH;
  return (
    frame.run.stack.length >= depth &&
    argumentsOf(call).every((value) => deepTaints(frame, value).length === 0)
  );
}

function depthAllowed(frame: Frame, code: FunctionCode, args: readonly Value[], isTainted: boolean): number {
  const passesFunction = args.some(({ things }) => things.some((thing) => thing.code?.kind === 'function'));
  const isHigherOrder = passesFunction || isClosure(frame, code);
  if (isTainted || (isHigherOrder && frame.run.hasMetTaint)) {
    return MAX_DEPTH;
  }
  // A file without a source can only give back a constant or a library's object, and does so near the surface.
  if (frame.isHurried || (code.scope.unit !== frame.run.unit && !code.scope.unit.isTriggered)) {
    return HURRIED_CLEAN_DEPTH;
  }
  return isHigherOrder ? MAX_CLEAN_DEPTH + 2 : MAX_CLEAN_DEPTH;
}

/** Notes the call, and says whether this run has made one like it. */
function wasCalledAlike(frame: Frame, { definition }: FunctionCode, call: Call): boolean {
  const shape = [...argumentsOf(call), call.receiver ?? UNKNOWN]
    .map((value) => [...new Set(deepTaints(frame, value).map((taint) => taint.kind + safetyOf(taint)))])
    .join(';');
  const shapes = frame.run.called.get(definition) ?? new Set();
  const isKnown = shapes.has(shape);
  frame.run.called.set(definition, shapes.add(shape));
  return isKnown;
}

/** An inner function can reach untrusted data through the variables around it. */
function isClosure(frame: Frame, { scope, owner }: FunctionCode): boolean {
  return !owner && scope !== scope.unit.scope && scope.unit === frame.unit;
}

/** Runs a function as the outside world would call it. */
export function runEntry(frame: Frame, code: FunctionCode, entry: Entry): Value | undefined {
  const { owner, definition } = code;
  let self = entry.self ?? thingValue(openThing(frame.memory.now, []));
  if (owner && !entry.self) {
    frame.run.isSettingUp = true;
    self = definition.role === 'static' ? thingValue(owner) : blankInstance(frame, owner, true);
    const [constructorCode] = definition.role ? [] : constructorsOf(frame, lineageOf(frame, owner));
    if (constructorCode) {
      runFunction(frame, constructorCode, callWith(definition, [], self), {});
    }
    forgetSettings(frame, self);
    frame.run.isSettingUp = false;
  }
  return runFunction(frame, code, callWith(definition, [], self), entry);
}

/** Other methods may have run since the object was made, so a flag or a counter can have any value. */
function forgetSettings(frame: Frame, self: Value): void {
  for (const cell of self.things.flatMap((thing) => [...(thing.fields?.values() ?? [])])) {
    if (cell.value.constant !== undefined) {
      frame.memory.write(
        cell,
        typeof cell.value.constant === 'string'
          ? { ...UNKNOWN, texts: [cell.value.constant] }
          : thingValue(openThing(frame.memory.now, [])),
      );
    }
  }
}

/** Undefined if the function never returns. */
function runFunction(
  caller: Frame,
  code: FunctionCode,
  call: Call,
  entry?: Pick<Entry, 'parameters'>,
): Value | undefined {
  const { definition } = code;
  const { run, memory } = caller;
  const frame = new Frame(run, code.scope.inner(), code);
  run.ran.push(code);
  run.stack.push(definition);
  try {
    if (!definition.keepsSelf) {
      frame.scope.declare(SELF, new Cell(call.receiver ?? thingValue(openThing(memory.now, [])), memory.now));
    }
    for (const name of definition.locals ?? []) {
      frame.scope.declare(name, new Cell(UNKNOWN, memory.now));
    }
    for (const [position, parameter] of definition.parameters.entries()) {
      bind(
        frame,
        parameter,
        entry ? undefined : argumentFor(frame, call, position),
        entry && { passed: entry.parameters?.[position] },
      );
    }
    const result = runBody(frame);
    const { returnType } = definition;
    return result && returnType ? valueOfType(frame, result, returnType) : result;
  } finally {
    run.stack.pop();
  }
}

function runBody(frame: Frame): Value | undefined {
  const body = frame.code?.definition.body ?? [];
  const last = body.at(-1);
  // Most functions return only at their end, and then no paths need joining.
  runStatements(frame, last?.kind === 'return' ? body.slice(0, -1) : body);
  let result = last?.kind === 'return' && frame.isReachable ? returnedValue(frame, last.value) : NOTHING;
  if (frame.returns.paths.length > 0) {
    frame.leave(frame.returns, result);
    result = frame.arrive(frame.returns);
  }
  return frame.isReachable ? result : undefined;
}

function argumentFor(frame: Frame, call: Call, position: number): Value | undefined {
  const parameters = frame.code?.definition.parameters ?? [];
  const { name, rest, fallback } = parameters[position] ?? {};
  if (!rest) {
    const given = call.positional[position] ?? call.keywords.get(name ?? '') ?? call.spread;
    return given ?? (fallback && evaluate(frame, fallback));
  }
  const collected =
    rest === 'positional' ? newList(frame, call.positional.slice(position)) : newRecord(frame);
  for (const [keyword, value] of rest === 'keyword' ? call.keywords : []) {
    if (!parameters.some((parameter) => parameter.name === keyword)) {
      writeField(frame, collected, keyword, value);
    }
  }
  if (call.spread) {
    writeAnywhere(frame, collected, call.spread);
  }
  return collected;
}

function bind(
  frame: Frame,
  parameter: Parameter,
  given: Value | undefined,
  entry?: { passed: string | undefined },
): void {
  const { name, type } = parameter;
  const described = describeParameter(
    frame,
    parameter,
    given ?? unknownOfType(frame, name, undefined),
    entry,
  );
  const value = type ? valueOfType(frame, described, type) : described;
  nameAfterHolder(value, name);
  const cell = new Cell(value, frame.memory.now);
  cell.type = type;
  frame.scope.declare(name, cell);
}
