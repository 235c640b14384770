// A call of code that the analysis cannot see. Rules say what it does; without one, taint passes through.

import type { PatternIndex } from '../../rules/patterns';
import type { LibraryModel } from '../../rules/rule-types';
import { ALL_DOUBTS, DOUBT, MAY_BE_DOTS } from '../heap/doubts';
import { AbstractObject, MARK, namesOf } from '../heap/object';
import {
  deriveTaints,
  mergeTaints,
  NO_TAINTS,
  type Role,
  SAFE,
  type Safety,
  sanitize,
  type Taint,
  TaintLabel,
  UNSAFE,
} from '../heap/taint';
import {
  constantValue,
  joinAll,
  objectValue,
  taintedValue,
  UNKNOWN,
  type Value,
  withTaints,
} from '../heap/value';
import { isTable } from '../interpreter/channels';
import { classOf, lineageOf } from '../interpreter/classes';
import { decodeIntoFields } from '../interpreter/construction';
import { newList, writeIndex } from '../interpreter/fields';
import { type Frame, proofOf } from '../interpreter/frame';
import { provedSafe } from '../interpreter/guards';
import { withBlockLast } from '../interpreter/messages';
import { deepTaints, ownTaints } from '../interpreter/searches';
import { concatenate, format } from '../interpreter/text';
import { addNames } from '../interpreter/variables';
import { mayRun, runCallbacks } from '../operations/functions';
import { operate, operationsOf } from '../operations/operate';
import { type CallRule, EXCEPTION, INPUT } from '../rule-book';
import { argumentsOf, type Call, callWith, conditionsHold, operandValues } from './call';
import { useChannel } from './channel-calls';
import { notePatternUse } from './checked-uses';
import { escaped } from './escaping';
import { handOverRoute, noteWrapped } from './handlers';
import { buildSchema, parse } from './schemas';
import { checkCall } from './sinks';
import { asNumber } from './sizes';
import { newTaint } from './sources';
import { afterSanitizerByName, isCheckByName, markChecked } from './unread-checks';

export function callLibrary(
  frame: Frame,
  target: Value,
  given: Call,
  index: PatternIndex<CallRule> = frame.book.calls,
): Value {
  const call = withBlockLast(given);
  // An instance that is stored in a collection may be any of its members, but calling it makes no other.
  const isCallable = ({ isMadeHere }: AbstractObject): boolean =>
    !isMadeHere || !frame.semantics.namedByType || given.construct;
  const names = namesOf({ ...target, objects: target.objects.filter(isCallable) });
  const candidates = index.find(names);
  const rules = candidates.filter(({ rule }) => conditionsHold(frame, call, rule.when));
  if (
    frame.isLocal &&
    candidates.some((found) => !rules.includes(found) && hingesOnUnread(frame, call, found))
  ) {
    frame.needSolver();
  }
  frame.environment.observer?.libraryCall(
    frame,
    call,
    names,
    candidates.length > 0 || operationsOf(frame, call, names).some(({ on }) => on !== undefined),
  );
  const models = rules.flatMap((found) => (found.role === 'model' ? found.rule : []));
  const isSink = checkCall(frame, call, rules);
  notePatternUse(frame, call);
  const made = resultObject(frame, target, call, names, models);
  const blank = objectValue(made);

  const { schema, parses } = models.find((model) => model.schema ?? model.parses) ?? {};
  const source = rules.find((found) => found.role === 'source')?.rule;
  if (source) {
    // Asking twice for the same parameter gives the same data, so a check of the first answer holds for the second.
    const label = frame.book.isChased(source.kind ?? INPUT)
      ? target.objects[0]?.label.child(keyOf('', call))
      : undefined;
    const data = withTaints(blank, [newTaint(frame, source, call.at, label)]);
    return parses ? parse(frame, call, parses, data) : data;
  }
  const received = rules.flatMap((found) =>
    found.role === 'channel' ? useChannel(frame, call, found.rule, made) : [],
  );
  giveClass(frame, call, models, made);
  const passed = models.find(({ callback }) => callback);
  if (passed) {
    handOverRoute(frame, call, passed);
  }
  const checked = schema
    ? buildSchema(frame, call, schema, made.allNames())
    : parses && parse(frame, { ...call, receiver: call.receiver ?? target }, parses);
  if (checked) {
    return checked;
  }
  const table = rules.flatMap(
    ({ role, rule }) => (role === 'channel' && rule.receives && rule.kind) || [],
  )[0];
  const isDescribed = table !== undefined || models.some(describesResult);
  const operated = isDescribed || passed ? undefined : operate(frame, call, names, blank);
  if (!operated && !passed) {
    noteWrapped(frame, call, made);
    runCallbacks(frame, call, made);
  }
  const result =
    operated ??
    withTaints(
      blank,
      isSink && !call.construct && !isDescribed ? receiverTaints(call) : passedThrough(frame, call, names),
    );
  const isUnknown = frame.hasTaint && rules.length === 0 && !operated;
  if (isUnknown && isCheckByName(call.method)) {
    markChecked(
      frame,
      argumentsOf(call).flatMap(({ taints }) => taints),
    );
  }
  mayThrowAbout(frame, call);
  // To know what the result is beats knowing what it carries.
  const isReturned = models.some(({ returns }) => returns);
  const modelled = models
    .filter(({ carries }) => !(carries && isReturned))
    .reduce(
      (value, model) => applyModel(frame, call, names, model, value),
      isUnknown ? afterSanitizerByName(call.method, result) : result,
    );
  // A query that is narrowed gives rows again, and not a mixture of their fields.
  return withTaints(
    table ? { ...modelled, taints: modelled.taints.filter(({ kind }) => kind !== table) } : modelled,
    received,
  );
}

/** As for the rows that a model finds. Their class's own methods can then be followed. */
function giveClass(frame: Frame, call: Call, models: readonly LibraryModel[], made: AbstractObject): void {
  const { instanceOf } = models.find((model) => model.instanceOf) ?? {};
  const [source] =
    instanceOf === undefined ? [] : operandValues(frame, call, instanceOf).flatMap(({ objects }) => objects);
  const type = source && classOf(source);
  for (const object of type === undefined ? [] : [made, ...made.restValue.objects]) {
    object.type = type;
    addNames(frame, object, lineageOf(frame, type ?? '').libraries);
  }
}

/** A library's errors often quote what it was given. */
function mayThrowAbout(frame: Frame, call: Call): void {
  const isCaught = frame.hasTaint && frame.thrown.length > 1 && frame.book.isKind(EXCEPTION);
  const given = isCaught
    ? argumentsOf(call).flatMap(({ taints }) => taints.filter(({ kind }) => kind === INPUT))
    : [];
  if (given.length > 0 && given.every((taint) => frame.book.matters(taint))) {
    const [{ safety } = { safety: UNSAFE }] = given;
    frame.thrown
      .at(-1)
      ?.push(taintedValue(sanitize([newTaint(frame, { kind: EXCEPTION }, call.at)], safety)));
  }
}

/** In the local pass: a constant from another file, or from a call, may make the rule apply. */
function hingesOnUnread(frame: Frame, call: Call, { role, rule }: CallRule): boolean {
  const isUnread = ({ objects }: Value): boolean => objects.some((object) => object.isUnread);
  return (
    (role === 'misuse' || role === 'source') &&
    (rule.when ?? []).some(({ on }) => operandValues(frame, call, on).some(isUnread))
  );
}

/** The same for two calls only if they must give the same. */
function keyOf(method: string, call: Call): string {
  const parts = argumentsOf(call).map(
    ({ constant, objects, taints }) => constant ?? `#${(taints[0]?.label ?? objects[0]?.label)?.id ?? ''}`,
  );
  return `(${method}${parts.some((part) => String(part).startsWith('#')) ? '' : parts.join()}`;
}

function describesResult({
  sanitizes,
  decodes,
  carries,
  returns,
  formats,
  concatenates,
  lists,
  wraps,
}: LibraryModel): boolean {
  return Boolean(sanitizes ?? decodes ?? carries ?? returns ?? formats ?? concatenates ?? lists ?? wraps);
}

function resultObject(
  frame: Frame,
  target: Value,
  call: Call,
  names: readonly string[],
  models: readonly LibraryModel[],
): AbstractObject {
  const { book } = frame;
  const [parent, ...others] = target.objects;
  const step = call.construct && frame.semantics.namedByType ? '' : '()';
  const object = new AbstractObject(frame.memory.now, true, parent && { parent, step });
  // Each call would otherwise hand on the names of all that came before it.
  object.addNames(
    book.namesThatMatter(others.flatMap((other) => other.allNames()).map((name) => name + step)),
  );
  addNames(
    frame,
    object,
    models.flatMap(({ type }) => type ?? []),
  );
  object.channel ??= book.mayHoldChannel('()')
    ? book.channelHeldBy(names.map((name) => name + step))
    : undefined;
  object.isMadeHere = call.construct || undefined;
  const isMade = call.construct || !call.receiver || call.receiver.objects.some(({ isAmbient }) => isAmbient);
  if (isMade && argumentsOf(call).length === 0 && book.isCollection(names)) {
    object.length.value = constantValue(0);
  }
  for (const [name, value] of call.construct ? call.keywords : []) {
    object.field(name).value = value;
  }
  return object;
}

function receiverTaints({ receiver, method }: Call): readonly Taint[] {
  return receiver && receiver.taints.length > 0 ? deriveTaints(ownTaints(receiver), `(${method}`) : NO_TAINTS;
}

function derived(
  frame: Frame,
  call: Call,
  names: readonly string[],
  taints: readonly Taint[],
): readonly Taint[] {
  const does = taints.length > 0 ? operationsOf(frame, call, names).map((operation) => operation.does) : [];
  const roles: [string, Role][] = [
    ['resolve-path', 'resolved'],
    ['respell', 'respelled'],
    ['host', 'host'],
  ];
  return deriveTaints(
    taints,
    keyOf(call.method, call),
    roles.find(([name]) => does.some((other) => other === name))?.[1],
  );
}

function passedThrough(frame: Frame, call: Call, names: readonly string[]): readonly Taint[] {
  const { book } = frame;
  const { receiver } = call;
  const taintsOf = (skips?: typeof isTable): (readonly Taint[])[] =>
    [receiver ? [receiver] : [], argumentsOf(call)].map((values) =>
      values.map((value) => deepTaints(frame, value, [], skips)).reduce(mergeTaints, NO_TAINTS),
    );
  const whole = taintsOf();
  if (whole.every(({ length }) => length === 0)) {
    return NO_TAINTS;
  }
  const operations = operationsOf(frame, call, names);
  const converts = operations.some(({ does }) => does === 'convert');
  // What is made from a whole row seldom holds the one column that a caller has filled.
  const isInputOnly = whole.flat().every(({ kind }) => kind === INPUT);
  const [own = NO_TAINTS, given = NO_TAINTS] = converts || isInputOnly ? whole : taintsOf(isTable);
  // A library that no rule covers is taken for a store only by names that nothing else has.
  const mayBeStore =
    receiver && (receiver.objects.some(({ type }) => type) || !book.isOfUnknownLibrary(namesOf(receiver)));
  const isLookUp = operations.some(
    ({ does, on }) => does === 'look-up' && receiver && (on !== undefined || mayBeStore),
  );
  const taints = isLookUp
    ? own
    : mergeTaints(
        own,
        sanitize(
          given,
          operations.some(({ does }) => does !== 'look-up') ? UNSAFE : doubtAbout(frame, call, names),
        ),
      );
  return derived(
    frame,
    call,
    names,
    converts ? taints : taints.filter(({ kind }) => !book.stopsAtUnknownCalls(kind)),
  );
}

/**
 * A function seldom drops its arguments. The method of an object that nothing describes may well be a look-up,
 * and a callback out of a table may be anything.
 */
function doubtAbout(
  { book }: Frame,
  { receiver, construct, written }: Call,
  names: readonly string[],
): Safety {
  const isUndescribed = book.isOfUnknownLibrary(names) || names.every((name) => name.startsWith('?'));
  if (!isUndescribed || construct) {
    return UNSAFE;
  }
  const isMethod =
    receiver?.objects.some(({ isAmbient, code }) => !isAmbient && !code) && receiver.taints.length === 0;
  return isMethod || written?.callee.kind === 'index' ? DOUBT.unread : DOUBT.guessed;
}

function applyModel(
  frame: Frame,
  call: Call,
  names: readonly string[],
  model: LibraryModel,
  given: Value,
): Value {
  const { book } = frame;
  const values = (operand: string): Value[] => operandValues(frame, call, operand);
  const taintsOf = (operand: string): readonly Taint[] =>
    values(operand)
      .map((value) => deepTaints(frame, value))
      .reduce(mergeTaints, NO_TAINTS);
  const { carries, returns, lists, wraps, formats, concatenates, sanitizes, decodes, neverNull } = model;
  applyEffects(frame, call, model, values, taintsOf);

  let result = given;
  if (returns) {
    result = joinAll(values(returns));
  } else if (model.runs) {
    result = mayRun(frame, joinAll(values(model.runs)), callWith(call.at, []));
  } else if (carries) {
    result = { taints: derived(frame, call, names, taintsOf(carries)), objects: given.objects };
  } else if (lists) {
    result = newList(frame, values(lists));
  } else if (wraps) {
    const { taints, texts, constant } = concatenate(frame, values(wraps));
    result = { taints, texts: constant === undefined ? texts : [String(constant)], objects: given.objects };
  } else if (formats) {
    const [pattern = UNKNOWN, ...rest] = values(formats);
    result = format(frame, pattern, rest);
  } else if (concatenates) {
    result = concatenate(frame, values(concatenates));
  }
  if ((sanitizes ?? model.escapesQuotes) !== undefined) {
    result = { ...result, taints: result.taints.map((taint) => escaped(book, model, taint)) };
  }
  if (sanitizes) {
    // A number made from a predictable value is still predictable.
    result = {
      ...result,
      taints:
        sanitizes === 'all'
          ? book.surviving(result.taints)
          : sanitize(result.taints, book.safetyFor(sanitizes) | (model.leavesDots ? MAY_BE_DOTS : UNSAFE)),
    };
  }
  if (decodes) {
    result = {
      ...result,
      taints: result.taints.map((taint) => ({
        ...taint,
        safety:
          book.safeWhen.text |
          taint.lasting |
          (taint.safety === SAFE
            ? UNSAFE
            : taint.safety & ALL_DOUBTS & ~(DOUBT.checked | DOUBT.step | DOUBT.encoded)),
        label: new TaintLabel(),
      })),
    };
  }
  const validated = withValidation(frame, neverNull ? { ...result, truth: true } : result, model, taintsOf);
  // That the text is a number makes the text safe, and not the number.
  const counted = (model.counts ? taintsOf(model.counts) : []).map((taint) => ({
    ...taint,
    label: new TaintLabel(),
  }));
  return model.counts ? { ...validated, taints: asNumber(frame, counted) } : validated;
}

function applyEffects(
  frame: Frame,
  call: Call,
  { writes, label, asserts, exits }: LibraryModel,
  values: (operand: string) => Value[],
  taintsOf: (operand: string) => readonly Taint[],
): void {
  for (const target of writes ? values(writes.into) : []) {
    const taints = writes?.from ? taintsOf(writes.from) : [newTaint(frame, { kind: writes?.kind }, call.at)];
    decodeIntoFields(frame, target, taints);
    writeIndex(frame, target, UNKNOWN, taintedValue(taints), true);
  }
  for (const { root } of label ? values(label.on).flatMap(({ objects }) => objects) : []) {
    frame.memory.write(root.field(MARK + label?.as), constantValue(true));
  }
  for (const test of asserts ? values(asserts) : []) {
    frame.prove(proofOf(test, true));
  }
  if (exits) {
    frame.isReachable = false;
  }
}

function withValidation(
  frame: Frame,
  result: Value,
  { validates, finds }: LibraryModel,
  taintsOf: (operand: string) => readonly Taint[],
): Value {
  if (finds) {
    return { ...UNKNOWN, ifTrue: provedSafe(taintsOf(finds), DOUBT.found) };
  }
  if (!validates) {
    return result;
  }
  const proof = provedSafe(taintsOf(validates.operand), frame.book.safetyFor(validates.for));
  if (validates.orThrows) {
    frame.prove(proof);
    return result;
  }
  const outcome = validates.byNull ? { ifFalse: proof } : { ifTrue: proof };
  return { ...result, taints: NO_TAINTS, ...outcome, status: outcome };
}
