// Solves one function for one context.

import type { Parameter } from '../../../code/ir/ir';
import { fileOf, GLOBAL_MARK, idOf, TOP_LEVEL } from '../../../code/model/file-model';
import { type AbstractObject, BOXED, CAPTURED, openObject } from '../heap/object';
import { join, joinAll, NOTHING, objectValue, UNKNOWN, UNSET, type Value } from '../heap/value';
import { callWith } from '../models/call';
import { listenerParameter } from '../models/channel-calls';
import { passedAt, proveChecks } from '../models/handlers';
import { checkDecorators } from '../models/sinks';
import { describeParameter } from '../models/sources';
import { applySummary } from '../summaries/apply';
import { contextOf, DETAIL_DEPTH } from '../summaries/context';
import { Decoder } from '../summaries/decode';
import type { Limits } from '../summaries/encoder';
import { type Context, NO_EFFECT, type Summary } from '../summaries/summary';
import { SummaryEncoder } from '../summaries/summary-encoder';
import { distinct, distinctFindings, distinctSends, nearestOnly } from '../summaries/widen';
import { capturesOf, unbound } from './calls';
import { holdsReceived, membersChannel, receivesAny } from './channels';
import { classObject, functionsValue, ownerOf, sharedInstance } from './classes';
import { construct } from './construction';
import { evaluate } from './expressions';
import { fieldsOf } from './fields';
import { BudgetExceeded, type Deferred, type Environment, Frame, SolverNeeded } from './frame';
import { runLater } from './later';
import { unboxed } from './references';
import { deepTaints, isChased, isPrivate, reachableTaints } from './searches';
import { returnedValue, runStatements } from './statements';
import { CLEAN_REACH, cellOf, nameAfterHolder, selfOf, valueOfType, writeVariable } from './variables';

const RESULT_LIMITS: Limits = { depth: 4, objects: 32, fields: 48, alternatives: 3 };
const COARSE_LIMITS: Limits = { depth: 2, objects: 12, fields: 24, alternatives: 1 };
/** A table of handlers must keep every one. */
const GLOBAL_LIMITS: Limits = {
  depth: 8,
  objects: Number.POSITIVE_INFINITY,
  fields: Number.POSITIVE_INFINITY,
  alternatives: 16,
};

export function solveFunction(environment: Environment, context: Context): Summary {
  const code = environment.program.function(
    context.mode === 'instance' ? idOf(fileOf(context.id), TOP_LEVEL) : context.id,
  );
  if (!code) {
    return NO_EFFECT;
  }
  const frame = new Frame(environment, context, code);
  try {
    return summarise(frame);
  } catch (error) {
    if (error instanceof SolverNeeded) {
      return { ...NO_EFFECT, needs: error.pass };
    }
    if (!(error instanceof BudgetExceeded)) {
      throw error;
    }
    // Whatever it was given may be in its result, and the report says that it was cut short.
    const taints = inputTaints(context);
    return { ...NO_EFFECT, ...sideEffects(frame), result: { taints }, bounded: [context.id], isRough: true };
  }
}

function inputTaints({ values, objects }: Context): NonNullable<Summary['result']>['taints'] {
  const fields = objects
    .flatMap((object) => ('fields' in object && object.fields) || [])
    .map(([, value]) => value);
  return [...values, ...fields]
    .flatMap((value) => value?.taints ?? [])
    .map((taint) => ({ ...taint, label: undefined }));
}

function sideEffects(
  frame: Frame,
): Pick<Summary, 'findings' | 'sends' | 'isThinned' | 'handlers' | 'bounded'> {
  const all = {
    findings: distinctFindings([...frame.findings.values()]),
    sends: distinctSends(frame.sends),
    isThinned: frame.isThinned || undefined,
  };
  return {
    ...(frame.context.mode === 'call' && frame.isHurried ? nearestOnly(all) : all),
    handlers: distinct(frame.handlers, (handler) => JSON.stringify(handler)),
    bounded: [...frame.bounded].sort(),
  };
}

function summarise(frame: Frame): Summary {
  const { context, code, memory } = frame;
  const { mode } = context;
  const parameters = mode === 'instance' ? [] : enter(frame);
  const result =
    mode === 'instance'
      ? construct(frame, classObject(frame, context.id), callWith(code.definition, []), false)
      : runBody(frame);
  const gives = (mode === 'entry' || mode === 'value') && givesInput(frame, result, parameters);
  const encoder = new SummaryEncoder(
    frame,
    mode !== 'call'
      ? GLOBAL_LIMITS
      : context.depth < DETAIL_DEPTH.data && !frame.isHurried
        ? RESULT_LIMITS
        : COARSE_LIMITS,
  );
  if (mode === 'entry') {
    checkDecorators(frame);
    frame.environment.observer?.entry(frame);
    runDeferred(frame, (target) => mayMeetRule(frame, target));
    return { ...NO_EFFECT, ...sideEffects(frame), gives: gives || undefined };
  }

  const [thrown = []] = frame.thrown;
  const isCarried = thrown.some((value) => deepTaints(frame, value).length > 0);
  const shapes = {
    result: result && encoder.value(result),
    thrown: isCarried ? encoder.value(joinAll(thrown)) : undefined,
    effects: memory.changed.flatMap(({ owner, key, value }): Summary['effects'] => {
      const position = owner && encoder.callersObject(owner);
      return position === undefined
        ? []
        : [[position, key, encoder.value(value, owner && !isPrivate(owner) ? 3 : 1)]];
    }),
    proved: encoder.proof(memory.proved, true) ?? [],
  };
  const { objects, labels } = encoder;
  if (mode !== 'call') {
    const own = code.form === 'initialiser' ? sideEffects(frame) : {};
    return { ...NO_EFFECT, ...own, objects, labels, result: shapes.result ?? {}, gives: gives || undefined };
  }
  // A function that the caller gets is the caller's to run.
  runDeferred(frame, (target) => !encoder.has(target) && isChased(frame, [objectValue(target)]));
  const called = [...frame.given.objects.keys()].flatMap(({ code: given }) =>
    given && frame.called.has(given.id) ? given.id : [],
  );
  return {
    objects,
    labels,
    ...shapes,
    ...sideEffects(frame),
    weight: frame.weight,
    called: called.length > 0 ? called : undefined,
  };
}

/** Gives the receiver, the captured variables and the parameters their values. Returns the parameters'. */
function enter(frame: Frame): Value[] {
  const { context, code, given } = frame;
  const { definition, captures } = code;
  const decoder = new Decoder(frame, context, {
    birth: 0,
    onMade: (object, position) => given.objects.set(object, position),
  });
  for (const position of context.labels.keys()) {
    for (const label of decoder.label(position)) {
      given.labels.set(label, position);
    }
  }
  const [self, ...rest] = context.values.map((shape) => (shape ? decoder.value(shape) : undefined));
  for (const [position, key] of captures.entries()) {
    const [box] = rest[position]?.objects ?? [];
    if (box) {
      frame.objects.set(CAPTURED + key, box);
    }
  }
  if (code.self && !definition.keepsSelf) {
    const own = receiverOf(frame);
    cellOf(frame, code.self).value = self ?? (own ? objectValue(own) : UNSET);
  }
  if (code.gives !== undefined && code.form === 'slice') {
    writeVariable(frame, GLOBAL_MARK + code.gives, UNKNOWN);
  }
  return definition.parameters.map((parameter, position) => {
    const value = rest[captures.length + position];
    return bindParameter(
      frame,
      parameter,
      value && parameter.isReference ? unboxed(frame, parameter, value) : value,
      position,
    );
  });
}

function bindParameter(
  frame: Frame,
  parameter: Parameter,
  given: Value | undefined,
  position: number,
): Value {
  const { name, type, fallback, variable = name } = parameter;
  const isEntry = frame.context.mode === 'entry';
  const takesDefault = !given || (given.constant === null && frame.semantics.defaultsReplaceNothing);
  const preset = takesDefault && fallback && !isEntry ? evaluate(frame, fallback) : undefined;
  const first = given && preset ? join(given, preset) : (given ?? preset);
  const isBlank = !first || (first.objects.length === 0 && first.constant === undefined);
  const blank = Object.assign(frame.unknownObject(), { isParameter: isEntry });
  const described = describeParameter(
    frame,
    parameter,
    isBlank ? { ...(first ?? UNKNOWN), objects: [blank] } : first,
    isEntry ? { passed: passedAt(frame, position) } : undefined,
  );
  if (isEntry && position === 0) {
    proveChecks(frame, described);
  }
  const isUsed = !frame.code.unused.includes(variable);
  const typed = type && isUsed ? valueOfType(frame, described, type) : described;
  const value = isEntry && isUsed ? listenerParameter(frame, parameter, typed) : typed;
  nameAfterHolder(value, name);
  if (type) {
    frame.types.set(variable, type);
  }
  cellOf(frame, variable).value = value;
  return value;
}

/** Undefined if the function never returns. */
function runBody(frame: Frame): Value | undefined {
  const { body = [], returnType } = frame.code.definition;
  const last = body.at(-1);
  // Most functions return only at their end, and then no paths need joining.
  runStatements(frame, last?.kind === 'return' ? body.slice(0, -1) : body);
  let result = last?.kind === 'return' && frame.isReachable ? returnedValue(frame, last.value) : NOTHING;
  if (frame.returns.paths.length > 0) {
    frame.leave(frame.returns, result);
    result = frame.arrive(frame.returns);
  }
  runLater(frame);
  if (!frame.isReachable) {
    return undefined;
  }
  return returnType ? valueOfType(frame, result, returnType) : result;
}

/** What comes from an entry's parameters does not count: a caller that has it to give is followed anyway. */
function givesInput(frame: Frame, result: Value | undefined, parameters: readonly Value[]): boolean {
  const { book, code } = frame;
  // What a method leaves in its own object goes by a channel.
  const made =
    code.definition.role === 'constructor' || code.definition.name === '%fields' ? selfOf(frame).objects : [];
  const written = frame.memory.changed.filter(
    ({ owner, key }) => owner && key !== BOXED && (owner.root.isParameter || made.includes(owner.root)),
  );
  const outputs = [
    result ?? UNKNOWN,
    ...(frame.thrown[0] ?? []),
    ...written.map(({ value }) => value),
    ...parameters.filter(({ taints }) => taints.length === 0),
  ];
  const isOwn = reachableTaints(frame, outputs).some(
    ({ kind, label }) =>
      !label.root.object?.isParameter &&
      !book.staysNear(kind) &&
      book.isGivenBy(kind, code.gives ?? code.definition.name),
  );
  const isHolder = (object: AbstractObject): boolean =>
    !object.root.isParameter && object.isOpen && book.holdsSource(object.allNames());
  const isReceived = (object: AbstractObject): boolean =>
    !object.root.isParameter &&
    [object, ...object.restValue.objects].some((row) => holdsReceived(frame, row));
  if (
    isOwn ||
    result?.objects.some((object) => isHolder(object) || isReceived(object)) ||
    exportedIn(frame, result).some(isHolder)
  ) {
    // The local pass says so too, but only the solver can say what it gives.
    if (frame.context.mode === 'entry') {
      frame.needSolver();
    }
    return true;
  }
  return false;
}

/** Where a variable holds a file's exports: those, and their members. A team's client is often shared like that. */
function exportedIn({ book, code, semantics }: Frame, result: Value | undefined): AbstractObject[] {
  const inside = (objects: readonly AbstractObject[]): AbstractObject[] =>
    objects.flatMap(fieldsOf).flatMap(([, value]) => value.objects);
  const holdsExports = book.teamRules && Object.values(semantics.shorthands ?? {}).includes(code.gives ?? '');
  const exported = holdsExports ? inside(result?.objects ?? []) : [];
  return [...exported, ...inside(exported)];
}

/** False for a function that neither holds a rule's words nor can get at untrusted data. */
function mayMeetRule(frame: Frame, target: AbstractObject): boolean {
  const { environment, isLocal, code } = frame;
  const { id = '', kind } = target.code ?? {};
  if (kind !== 'function' || fileOf(id) !== code.file || environment.isMarked(id)) {
    return true;
  }
  const captured = [...(target.fields ?? [])]
    .filter(([key]) => key !== CAPTURED + code.self)
    .flatMap(([, { value }]) => value.objects.flatMap((box) => box.valueAt(BOXED).objects));
  return (
    (!isLocal && (environment.isWoken(id) || isProbed(frame, id))) ||
    captured.some(({ channel }) => channel !== undefined && receivesAny(frame, channel)) ||
    reachableTaints(frame, [objectValue(target)]).length > 0 ||
    isChased(frame, [objectValue(target)])
  );
}

function isProbed({ isLocal, context, program, environment }: Frame, id: string): boolean {
  return (
    !isLocal &&
    context.mode === 'entry' &&
    Boolean(program.role(fileOf(id))?.exposure && environment.probing(id))
  );
}

/** The object that an entry runs on. Without classes, all the objects of a package's file count as one. */
function receiverOf(frame: Frame): AbstractObject | undefined {
  const { definition, file } = frame.code;
  const owner = ownerOf(frame);
  if (owner) {
    return definition.role === 'static' ? classObject(frame, owner) : sharedInstance(frame, owner);
  }
  return frame.context.mode === 'entry' && !frame.isLocal && frame.program.role(file)?.exposure
    ? Object.assign(openObject(0), { channel: membersChannel(idOf(file, '%self')) })
    : undefined;
}

/** Runs, as the outside world would, the functions that were made here and that nothing was seen to call. */
function runDeferred(frame: Frame, isDue: (target: AbstractObject) => boolean): void {
  const done = new Set<string>();
  const registered = new Set(
    frame.deferred.flatMap(({ target, passed }) =>
      passed ? unbound(target).map((inner) => inner.target) : [],
    ),
  );
  for (const deferred of frame.deferred.slice()) {
    const { target, passed } = deferred;
    const key = `${target.label.id} ${passed?.join()}`;
    if (!done.has(key) && (passed || !registered.has(target)) && (passed || isDue(target))) {
      done.add(key);
      for (const inner of functionsOf(frame, target)) {
        runAsEntry(frame, inner.target, inner.self, deferred);
      }
    }
  }
}

function functionsOf(frame: Frame, object: AbstractObject): { target: AbstractObject; self?: Value }[] {
  const outline = object.code?.kind === 'class' ? frame.program.class(object.code.id) : undefined;
  if (!outline) {
    return unbound(object);
  }
  const instance = sharedInstance(frame, outline.id);
  for (const [key, { value }] of object.fields ?? []) {
    instance.field(key).value = key.startsWith(CAPTURED) ? value : UNSET;
  }
  const methods = [...outline.methods, ...(outline.initialiser ? [{ id: outline.initialiser }] : [])];
  return functionsValue(frame, methods).objects.map((target) => ({ target, self: objectValue(instance) }));
}

function runAsEntry(
  frame: Frame,
  target: AbstractObject,
  self: Value | undefined,
  { proved, passed }: Deferred,
): void {
  const signature = frame.program.signature(target.code?.id ?? '');
  // One that captures nothing is an entry of its file.
  if (
    !signature ||
    signature.body === 'none' ||
    (!passed &&
      (signature.captures.length === 0 || (frame.called.has(signature.id) && !isProbed(frame, signature.id))))
  ) {
    return;
  }
  const mark = frame.memory.mark();
  frame.prove(proved);
  const values = [signature.takesSelf ? self : undefined, ...capturesOf(frame, target, signature, self)];
  const { context, given } = contextOf(
    frame,
    signature,
    { mode: 'entry', reach: frame.context.mode === 'entry' ? frame.context.reach : CLEAN_REACH, passed },
    values,
  );
  const summary = frame.solve(context);
  applySummary(frame, summary, given, () => []);
  frame.memory.undo(mark);
}
