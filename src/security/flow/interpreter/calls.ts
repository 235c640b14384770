// A call: what it may reach, and how a summary stands in for each of the project's functions.

import { EXTENDED, isExtended, RECEIVER, SELF } from '../../../code/ir/build';
import type { Argument, Expression, ExpressionOf } from '../../../code/ir/ir';
import { fileOf, GLOBAL_MARK, type Signature } from '../../../code/model/file-model';
import { DOUBT } from '../heap/doubts';
import { type AbstractObject, BOXED, CAPTURED, codeObject, SETTLES, THEN } from '../heap/object';
import { deriveTaints, sanitize } from '../heap/taint';
import {
  constantValue,
  join,
  joinAll,
  objectValue,
  taintedValue,
  UNKNOWN,
  UNSET,
  type Value,
  withStep,
  withTaints,
} from '../heap/value';
import { argumentsOf, type Call, NO_KEYWORDS } from '../models/call';
import { callLibrary } from '../models/library-calls';
import { checkNamedValue } from '../models/sinks';
import { applyTeamRules } from '../models/team-calls';
import { afterSanitizerByName, mayMakeSafe } from '../models/unread-checks';
import { callNext, callThroughFunction } from '../operations/functions';
import { applySummary } from '../summaries/apply';
import { contextOf } from '../summaries/context';
import {
  baseMember,
  classOf,
  findMethods,
  functionsValue,
  implicitOwner,
  lineageOf,
  methodsOf,
  unknownInstance,
} from './classes';
import { callBaseConstructor, construct, constructByFunction } from './construction';
import { callDecorated } from './decorators';
import { likelyTargets } from './dispatch';
import { evaluate } from './expressions';
import { asExtension } from './extensions';
import {
  elementOf,
  fieldsOf,
  knownItems,
  misplaced,
  newList,
  newRecord,
  readIndex,
  readMember,
  writeAnywhere,
  writeField,
} from './fields';
import type { Frame } from './frame';
import { implicitCallee, isRead, keywordsAsRecord } from './messages';
import { namedArguments } from './named-arguments';
import { fitting } from './overloads';
import { delegateOf } from './properties';
import { asFunctions } from './protocols';
import { withItsReceiver } from './receivers';
import { boxed, fillOutputs, writeBack } from './references';
import { forgetContents, isChased, ownTaints, reachableTaints } from './searches';
import { CLEAN_REACH, selfOf, valueOfType } from './variables';

const BOUND = { target: '%target', self: '%self', args: '%args' };

/** `self` is the receiver, if that has been evaluated. */
export function evaluateCall(
  frame: Frame,
  given: ExpressionOf<'call'>,
  isOpaque = false,
  self?: Value,
): Value {
  const callee = withItsReceiver(frame, given.callee, given.args.length);
  const expression = callee === given.callee ? given : { ...given, callee };
  const thrown = frame.thrown.at(-1) ?? [];
  const earlier = thrown.length;
  const { target, receiver } = calleeOf(frame, expression, self);
  const failures = thrown.length > earlier ? thrown.slice(earlier) : undefined;
  const { positional, keywords, spread } = evaluateArguments(frame, expression.args);
  const call: Call = {
    at: expression,
    written: expression,
    method: callee.kind === 'member' || callee.kind === 'name' ? callee.name : '',
    receiver,
    positional,
    keywords,
    spread,
    isOpaque,
    construct: expression.construct ?? false,
    failures,
  };
  if (!frame.isReachable) {
    return UNKNOWN;
  }
  if (callee.kind === 'super') {
    return callBaseConstructor(frame, call);
  }
  const extension = asExtension(frame, call);
  if (extension) {
    return applyTeamRules(frame, callee, extension.target, call, () =>
      callValue(frame, extension.target, extension.call),
    );
  }
  return applyTeamRules(
    frame,
    callee,
    target,
    call,
    () =>
      callThroughFunction(frame, call) ??
      (isRead(frame, target, call) ? target : undefined) ??
      callDecorated(frame, target, call) ??
      callValue(frame, target, withFirstAsReceiver(frame, target, call)),
  );
}

function calleeOf(
  frame: Frame,
  { callee, args, construct: isNew }: ExpressionOf<'call'>,
  self: Value | undefined,
): { target: Value; receiver?: Value } {
  const { overloads } = frame.semantics;
  const count = !overloads || args.some(({ spread }) => spread) ? undefined : args.length;
  if (callee.kind === 'super') {
    return { target: UNKNOWN, receiver: selfOf(frame) };
  }
  if (callee.kind === 'member' && callee.object.kind === 'super') {
    return { target: baseMember(frame, callee, count), receiver: selfOf(frame) };
  }
  const isGlobal = callee.kind === 'name' && (callee.variable?.startsWith(GLOBAL_MARK) ?? true);
  if (isGlobal && !isNew && frame.semantics.implicitReceiver) {
    return implicitCallee(frame, callee, args.length === 0);
  }
  // No variable or field hides an overloaded method.
  const implicit =
    overloads && !isNew && callee.kind === 'name'
      ? (implicitOwner(frame, callee.name, true) ?? ownCollection(frame, callee.name))
      : undefined;
  const written = callee.kind === 'member' ? (self ?? evaluate(frame, callee.object)) : implicit;
  const receiver =
    written && overloads && 'name' in callee ? delegateOf(frame, written, callee.name, callee) : written;
  if (!receiver || (callee.kind !== 'member' && callee.kind !== 'name')) {
    return { target: evaluate(frame, overloads && !isNew ? unhidden(callee) : callee) };
  }
  const found =
    (overloads || frame.semantics.separatesMethods) && !isNew
      ? receiver.objects.map((object) => findMethods(frame, classOf(object) ?? '', callee.name, count))
      : [];
  const isFound = found.length > 0 && found.every(({ length }) => length > 0);
  return {
    receiver,
    target: isFound
      ? joinAll(found.map((methods) => functionsValue(frame, methods)))
      : readMember(frame, receiver, callee.name, callee),
  };
}

/** In a class that extends a standard collection, a bare name can be one of that one's methods. */
function ownCollection(frame: Frame, method: string): Value | undefined {
  const { book, code } = frame;
  const inherits =
    code.within !== undefined &&
    book.isStandardMethod(method) &&
    book.isCollection(lineageOf(frame, code.within).libraries);
  return inherits ? selfOf(frame) : undefined;
}

function unhidden(callee: Expression): Expression {
  const isHidden =
    callee.kind === 'name' && !callee.name.startsWith('%') && !callee.variable?.startsWith(GLOBAL_MARK);
  return isHidden ? { ...callee, variable: undefined } : callee;
}

function evaluateArguments(
  frame: Frame,
  args: readonly Argument[],
): Pick<Call, 'positional' | 'keywords' | 'spread'> {
  const positional: Value[] = [];
  let keywords: Map<string, Value> | undefined;
  let spread: Value | undefined;
  for (const argument of args) {
    const value = evaluate(frame, argument.value);
    const items = argument.spread
      ? value.taints.length === 0
        ? knownItems(frame, value)
        : undefined
      : frame.semantics.spreadsResults && args.length === 1 && argument.value.kind === 'call'
        ? resultsOf(value)
        : [value];
    const isRecord = value.objects.length > 0 && value.objects.every((object) => object.isRecord);
    if (argument.name !== undefined) {
      checkNamedValue(frame, argument.name, value, argument.value);
      keywords = (keywords ?? new Map()).set(argument.name, value);
    } else if (items) {
      positional.push(...items);
    } else if (argument === args.at(-1) && !spread && startsKnown(value)) {
      const [list] = value.objects;
      const count = Math.max(...value.objects.flatMap(fieldsOf).map(([key]) => Number(key) + 1));
      positional.push(
        ...Array.from({ length: count }, (_, index) =>
          readIndex(frame, value, constantValue(index), argument.value),
        ),
      );
      spread = list?.restValue === UNSET ? UNKNOWN : list?.restValue;
    } else {
      keywords = isRecord ? new Map([...(keywords ?? []), ...value.objects.flatMap(fieldsOf)]) : keywords;
      const { taints, objects, texts } = isRecord
        ? joinAll([taintedValue(value.taints), ...value.objects.map(({ restValue }) => restValue)])
        : elementOf(frame, value);
      spread = isRecord && taints.length === 0 ? spread : join(spread ?? UNKNOWN, { taints, objects, texts });
    }
  }
  return { positional, keywords: keywords ?? NO_KEYWORDS, spread };
}

/** A list whose length was cut from a context still has its items in their places. */
function startsKnown({ taints, objects: [list, other] }: Value): boolean {
  const keys = list && !other && !list.channel && taints.length === 0 ? fieldsOf(list) : [];
  return keys.length > 0 && keys.every(([key]) => /^\d$/.test(key));
}

function resultsOf(value: Value): Value[] {
  const tuple = value.objects.find(({ isTuple }) => isTuple);
  return tuple ? fieldsOf(tuple).map(([, result]) => result) : [value];
}

export function isFunction({ code }: AbstractObject): boolean {
  return code?.kind === 'function' || code?.kind === 'bound' || code?.kind === 'resolver';
}

export function bind(frame: Frame, target: Value, self: Value, args: readonly Value[] = []): Value {
  const bound = codeObject(frame.memory.now, 'bound');
  bound.field(BOUND.target).value = target;
  bound.field(BOUND.self).value = self;
  bound.field(BOUND.args).value = args.length > 0 ? newList(frame, args) : UNSET;
  return objectValue(bound);
}

/** The functions that an object calls in the end, each with the receiver that it is bound to. */
export function unbound(object: AbstractObject): { target: AbstractObject; self?: Value }[] {
  const self = object.valueAt(BOUND.self);
  const targets = object.valueAt(BOUND.target).objects.filter(({ code }) => code?.kind === 'function');
  return object.code?.kind === 'bound' ? targets.map((target) => ({ target, self })) : [{ target: object }];
}

/** Calls whatever the value may be. What is not the project's own code is a library's. */
export function callValue(frame: Frame, given: Value, call: Call): Value {
  const target = frame.semantics.functionsHaveMethods ? given : asFunctions(frame, given);
  const known = fitting(
    frame,
    target.objects.filter(({ code }) => code && code.kind !== 'module'),
    call,
  );
  const unknown = target.objects.filter(({ code }) => !code);
  const isUnsure =
    known.length === 0 || unknown.length > 0 || call.receiver?.objects.some((object) => object.mayBeSubclass);
  const likely =
    isUnsure && !frame.isLocal ? likelyTargets(frame, call).filter((object) => !known.includes(object)) : [];
  if (
    frame.isLocal &&
    unknown.some(({ isUnread, isAnonymous }) => isUnread || isAnonymous) &&
    isChased(frame, argumentsOf(call))
  ) {
    frame.needSolver();
  }
  const branches = [
    ...known.map((object) => () => callObject(frame, object, call)),
    ...likely.map((object) => () => callLikely(frame, object, call)),
  ];
  const isOwnType = call.receiver?.objects.some((object) => object.type) ?? false;
  if (
    known.length === 0 ? !(isOwnType && likely.length > 0) : unknown.some((object) => !object.isAnonymous)
  ) {
    branches.push(() => fillOutputs(frame, call, callLibrary(frame, { ...target, objects: unknown }, call)));
  }
  const [only] = branches;
  return only && branches.length === 1 ? only() : frame.eitherOf(branches);
}

/** An override of a declared type's method is sure to be a target. One that only has the right name is a guess. */
function callLikely(frame: Frame, target: AbstractObject, call: Call): Value {
  const { isGuessing } = frame;
  const isGuess = !call.receiver?.objects.some(({ type }) => type);
  frame.isGuessing ||= isGuess;
  const result = callObject(frame, target, withOwnReceiver(frame, target, call));
  frame.isGuessing = isGuessing;
  return isGuess ? { ...result, taints: sanitize(result.taints, DOUBT.guessed) } : result;
}

/** A method that is taken from its class gets its receiver as its first argument. */
function withFirstAsReceiver(frame: Frame, target: Value, call: Call): Call {
  const [first, ...positional] = call.receiver?.objects[0]?.code?.kind === 'class' ? call.positional : [];
  const code =
    first && !frame.semantics.prototypeMember && !frame.semantics.staticsApart
      ? target.objects[0]?.code
      : undefined;
  const signature = code?.kind === 'function' ? frame.program.signature(code.id) : undefined;
  const isShifted =
    signature?.owner &&
    !signature.role &&
    (positional.length >= signature.parameters.length || first?.objects[0]?.type);
  return isShifted ? { ...call, receiver: first, positional } : call;
}

/** Behind a declared type, a method runs on an object of its own class, whose fields that type does not show. */
function withOwnReceiver(frame: Frame, { code }: AbstractObject, call: Call): Call {
  const owner = frame.program.signature(code?.id ?? '')?.owner;
  const { receiver } = call;
  if (!owner || !receiver || receiver.objects.some((object) => object.type === owner)) {
    return call;
  }
  const instance = unknownInstance(frame, owner);
  // A class with abstract methods runs only as part of a subclass.
  instance.mayBeSubclass = methodsOf(frame, owner).some(({ hasBody }) => !hasBody) || undefined;
  for (const [key, value] of receiver.objects.flatMap(fieldsOf)) {
    instance.field(key).value = join(instance.valueAt(key), value);
  }
  return { ...call, receiver: objectValue(instance, ownTaints(receiver)) };
}

function callObject(frame: Frame, object: AbstractObject, call: Call): Value {
  const [first] = call.positional;
  switch (object.code?.kind) {
    case 'class':
      return first?.objects.some(isFunction) && converts(frame, object.code.id, call)
        ? first
        : construct(frame, object, call);
    case 'function':
      // Where classes have constructors of their own, a function that is named like one only makes an instance.
      return call.construct && !frame.semantics.overloads
        ? constructByFunction(frame, object, call)
        : callFunction(frame, object, call);
    case 'resolver':
      writeAnywhere(frame, join(objectValue(object), object.valueAt(SETTLES)), joinAll(call.positional));
      return UNKNOWN;
    default: {
      const target = object.valueAt(BOUND.target);
      const receiver = withTaints({ ...object.valueAt(BOUND.self), unset: false }, object.restValue.taints);
      const positional = [...(knownItems(frame, object.valueAt(BOUND.args)) ?? []), ...call.positional];
      const result = callValue(
        frame,
        { ...target, objects: target.objects.filter((other) => other !== object) },
        { ...call, receiver, positional },
      );
      return object.fields?.has(THEN) ? callNext(frame, object, call, result) : result;
    }
  }
}

/** Where calling a type converts a value to it, a function stays the same function. */
function converts(frame: Frame, id: string, { construct: isNew, written }: Call): boolean {
  const methods = written?.args[0]?.isTrailing ? methodsOf(frame, id) : [];
  const isInterface = methods.length > 0 && methods.every(({ role }) => role !== 'constructor');
  return isInterface || (frame.semantics.structuralTypes === true && !isNew);
}

function withTrailing({ parameters }: Signature, call: Call): Call {
  const [last, value] = [parameters.at(-1), call.positional.at(-1)];
  return call.written?.args.at(-1)?.isTrailing && value && last && !last.rest && !isExtended(last)
    ? {
        ...call,
        positional: call.positional.slice(0, -1),
        keywords: new Map(call.keywords).set(last.name, value),
      }
    : call;
}

/** How many clean calls deep the callee may go on. Negative if this call is not followed. */
function reachOf(frame: Frame, signature: Signature, isGiven: boolean, isOpaque = false): number {
  if (isGiven) {
    frame.meet();
    return CLEAN_REACH;
  }
  if (frame.isLocal) {
    // What a constructor leaves in the fields says what they are.
    const isConstructing = frame.context.mode === 'instance' || frame.context.mode === 'call';
    return isConstructing && (signature.role === 'constructor' || signature.name === '%fields')
      ? frame.context.reach - 1
      : -1;
  }
  if (isOpaque) {
    return -1;
  }
  if (frame.environment.gives(signature.id)) {
    return frame.context.reach;
  }
  const { returnType } = signature;
  if (
    returnType &&
    'name' in returnType &&
    frame.book.rules.harmlessTypes.test(returnType.name) &&
    signature.parameters.length > 0
  ) {
    return -1;
  }
  // A getter or a factory that only hands on what another gives is no step further.
  return frame.context.reach - Number(signature.body === 'longer' && signature.name !== '%fields');
}

export function isFollowed(frame: Frame, id: string, inputs: readonly Value[]): boolean {
  const signature = frame.program.signature(id);
  return signature !== undefined && reachOf(frame, signature, isChased(frame, inputs)) >= 0;
}

/** The boxes of the variables that a function has captured. A method's are in its object. */
export function capturesOf(
  frame: Frame,
  callee: AbstractObject,
  { captures }: Signature,
  receiver?: Value,
): Value[] {
  return captures.map((key) => {
    const holders = [callee, ...(receiver?.objects ?? [])];
    const box = holders.map((holder) => holder.valueAt(CAPTURED + key)).find((value) => value !== UNSET);
    if (box) {
      return box;
    }
    // The box was cut from a context, and its taint kept under no key.
    const [made = callee] = newRecord(frame).objects;
    made.field(BOXED).value = objectValue(
      frame.unknownObject(),
      holders.flatMap(({ restValue }) => restValue.taints),
    );
    return objectValue(made);
  });
}

export function callFunction(frame: Frame, callee: AbstractObject, call: Call): Value {
  const signature = frame.program.signature(callee.code?.id ?? '');
  if (!signature) {
    return UNKNOWN;
  }
  frame.environment.observer?.ownCall(frame, call, signature);
  const { id, name, owner, returnType, within } = signature;
  const passed = signature.parameters.map(({ isUsed, isReference }, position) => {
    const value =
      isUsed || isReference
        ? argumentFor(frame, signature, withTrailing(signature, call), position)
        : UNKNOWN;
    return isReference ? boxed(frame, value) : value;
  });
  const self = call.keywords.get(RECEIVER);
  const values = [
    signature.takesSelf ? call.receiver : undefined,
    ...capturesOf(frame, callee, signature, call.receiver).map((box, position) =>
      self && signature.captures[position]?.startsWith(SELF) ? boxed(frame, self) : box,
    ),
    ...passed,
  ];
  const inputs =
    signature.body === 'none' ? argumentsOf(call) : values.filter((value) => value !== undefined);
  const holdsData = signature.body !== 'none' && isChased(frame, inputs, signature.mayRunInputs);
  const isOnlyNear =
    holdsData && frame.nearKinds.size > 0 && !isChased(frame, inputs, signature.mayRunInputs, true);
  const nearReach = isOnlyNear ? reachOfNear(frame, signature) : undefined;
  const isSkipped = signature.body === 'none' || (nearReach ?? 0) < 0;
  const reach = isSkipped ? -1 : (nearReach ?? reachOf(frame, signature, holdsData, call.isOpaque));
  const ofReturnType = (value: Value): Value =>
    returnType ? valueOfType(frame, value, returnType, { file: fileOf(id), within }) : value;
  const unknown = (): Value =>
    objectValue(Object.assign(frame.unknownObject([`?${name}()`]), { isUnread: frame.isLocal }));
  if (reach < 0) {
    forgetContents(frame, inputs);
    const taints = deriveTaints(reachableTaints(frame, inputs), `(${name}`);
    return ofReturnType(
      fillOutputs(frame, call, withTaints(unknown(), isSkipped ? sanitize(taints, DOUBT.unread) : taints)),
    );
  }

  const { context, given } = contextOf(
    frame,
    signature,
    { mode: 'call', reach },
    values,
    holdsData || mayMatter(frame, id) ? undefined : ['clean'],
  );
  const summary = frame.solve(context);
  if (summary.isRough) {
    forgetContents(frame, inputs);
  }
  frame.called.add(id);
  const result = applySummary(frame, summary, given, () => [frame.step('passed', name, call.at)]);
  // A method that only throws is usually a placeholder for a subclass to replace.
  frame.isReachable =
    result !== undefined ||
    (owner !== undefined &&
      call.receiver?.objects.some((object) => object.mayBeSubclass) === true &&
      signature.parameters.every(({ isUsed }) => !isUsed));
  writeBack(frame, signature, passed, call);
  const returned = result && summary.isRough ? ofReturnType(join(result, unknown())) : (result ?? UNKNOWN);
  return withStep(afterSanitizerByName(name, returned), () => frame.step('returned', name, call.at));
}

/**
 * As `reachOf`, for data of a kind that stays near. Off the way to a sink it goes only as far as a clean call does,
 * and out of its file only into a plain function, which may be what makes it safe.
 */
function reachOfNear(frame: Frame, { id, name, owner, role, body }: Signature): number {
  const { nearKinds, code, context, environment, semantics } = frame;
  const isPlain = owner === undefined || role === 'static';
  const isWorthIt = !semantics.hasDenseLibraries || body !== 'longer' || mayMakeSafe(name);
  if (environment.takes(id)) {
    return CLEAN_REACH;
  }
  if (fileOf(id) !== code.file && !(isPlain && isWorthIt)) {
    return -1;
  }
  const leads = [...nearKinds].some((kind) => environment.nearSinks.leads(id, kind));
  return leads ? CLEAN_REACH : context.reach - Number(body === 'longer');
}

/** Where a context has made one of a list's items, each may be meant for any one parameter. */
function spreadOver({ length }: Signature['parameters'], { spread }: Call): Value | undefined {
  const isMixed = length > 1 && spread?.taints.some(({ label }) => label.root.role === 'mixed');
  return spread && isMixed ? misplaced(spread) : spread;
}

function argumentFor(frame: Frame, signature: Signature, call: Call, position: number): Value | undefined {
  const { parameters } = signature;
  const { name = '', alias = name, rest } = parameters[position] ?? {};
  if (rest === 'named') {
    return namedArguments(frame, signature, call);
  }
  if (!rest) {
    const isAfterRest = parameters.slice(0, position).some((parameter) => parameter.rest);
    return (
      (isExtended({ name }) ? call.keywords.get(EXTENDED) : undefined) ??
      (isAfterRest ? undefined : call.positional[position]) ??
      call.keywords.get(name) ??
      call.keywords.get(alias) ??
      keywordsAsRecord(frame, signature, call, position) ??
      spreadOver(parameters, call)
    );
  }
  const items = call.positional.slice(position);
  const [only, second] = items;
  // An array may be given in the place of the items.
  if (
    frame.semantics.overloads &&
    only &&
    !second &&
    only.objects.some(({ lengthValue }) => lengthValue !== UNSET)
  ) {
    return only;
  }
  const collected = rest === 'positional' ? newList(frame, items) : newRecord(frame);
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

/** True if what a function is given could decide whether a rule applies in it, or which data it gives. */
function mayMatter({ environment, isLocal }: Frame, id: string): boolean {
  return !isLocal && (environment.isMarked(id) || environment.gives(id));
}
