// Calls of the project's own functions and classes.

import { EXTENDED, isExtended } from '../../../code/ir/build';
import type { ExpressionOf, Parameter } from '../../../code/ir/ir';
import { fileOf } from '../../../code/model/file-model';
import type { Method } from '../../../code/model/hierarchy';
import { inBranches } from './conditions';
import { evaluate, lastName, spread } from './expressions';
import { callLibrary, resultOfUnread } from './library-calls';
import type { Callers, Frame } from './machine';
import { extendNames, holderAround, methodOf, readMember, typedLater, writeMember } from './members';
import { implicitReceiver, isRead, methodOfSide, withBlockLast } from './messages';
import { extensionsNamed, withItsReceiver } from './receivers';
import { callStandard } from './standard';
import { leave, runBlock } from './statements';
import {
  type Call,
  callWith,
  type FunctionValue,
  force,
  type Held,
  hasRealName,
  NOTHING,
  nameInId,
  nameOf,
  type ObjectValue,
  optionsOf,
  peek,
  principal,
  record,
  unknown,
  type Value,
} from './values';
import { asHeldBy, joinHeld } from './variables';

const MAX_STACK = 48;
const MAX_CALLEES = 3;
/** A shorter name of a method says too little about an unknown receiver. */
const TELLING_NAME = 9;

export function evaluateCall(frame: Frame, written: ExpressionOf<'call'>, isStatement = false): Held {
  const { machine } = frame;
  const callee = withItsReceiver(frame, written.callee, 'call');
  const name = lastName(callee) ?? '';
  const isBare = callee.kind === 'name' && (callee.variable === undefined || machine.semantics.overloads);
  const around =
    implicitReceiver(frame, written) ??
    (isBare && !written.construct ? holderAround(frame, name, 'method') : undefined);
  const target = around ?? evaluate(frame, callee.kind === 'member' ? callee.object : callee);
  const keywords = new Map<string, Held>();
  const { items, isOpen } = spread(frame, written.args, keywords);
  const call = callWith(frame, written, items, {
    name,
    keywords,
    isOpen,
    construct: written.construct,
    written,
  });
  const make = (): Held => {
    if (callee.kind === 'super' || (callee.kind === 'member' && callee.object.kind === 'super')) {
      return callBase(call, callee.kind === 'super');
    }
    return callee.kind === 'member' || around
      ? callMember(force(target), call, callee.kind === 'member' ? lastName(callee.object) : undefined)
      : callValue(force(target), call);
  };
  // The last call in a builder's lambda is its result too, though nothing asks for that.
  const isForEffect = isStatement || written.args.at(-1)?.isTrailing === true;
  return peek(target) || machine.thread.observer.isUrgent(call, isForEffect)
    ? make()
    : machine.defer(make, [call, target]);
}

function eachOption(value: Value, call: Call, run: (option: Value) => Held): Held {
  const options = optionsOf(value).filter(({ kind }) => kind !== 'constant');
  const isTelling = (option: Value): boolean =>
    option.kind !== 'object' ||
    !option.isOpen ||
    Boolean(option.type ?? option.router) ||
    hasRealName(option);
  const telling = options.some(({ kind }) => kind === 'absent') ? options : options.filter(isTelling);
  return telling.length > 1
    ? inBranches(
        call.frame,
        telling.slice(0, MAX_CALLEES).map((option) => () => run(option)),
      )
    : run(telling[0] ?? principal(value));
}

export function callMember(owner: Value, given: Call, holder?: string): Held {
  const { frame, at, name, args } = given;
  const { machine } = frame;
  if (machine.thread.flow === 'dead') {
    return NOTHING;
  }
  return eachOption(owner, given, (receiver) => {
    const call = { ...given, receiver };
    const type =
      receiver.kind === 'class'
        ? receiver.id
        : receiver.kind === 'object' && !receiver.fields?.has(name)
          ? receiver.type
          : undefined;
    const method =
      type === undefined
        ? undefined
        : (methodOfSide(machine, type, name, receiver) ?? methodOf(machine, type, name, args.length));
    if (method && method.role !== 'getter') {
      return callMethod(method, receiver, call);
    }
    const isOwn = receiver.kind === 'module' || (receiver.kind === 'object' && receiver.fields?.has(name));
    const extension = isOwn ? undefined : extensionFor(receiver, call);
    if (extension !== undefined) {
      return invoke(
        { kind: 'function', id: extension, self: holderAround(frame, name, 'method') },
        { ...call, receiver: undefined, args: [receiver, ...args] },
      );
    }
    const standard = isOwn ? undefined : callStandard(withBlockLast(call));
    if (standard) {
      return standard;
    }
    if (
      receiver.kind === 'function' &&
      (machine.semantics.functionsHaveMethods || machine.semantics.structuralTypes)
    ) {
      return invoke(receiver, call);
    }
    const rare = isOwn ? undefined : rareMethod(receiver, call);
    if (rare) {
      return invoke({ kind: 'function', id: rare.id, self: unknown({ type: rare.owner }) }, call);
    }
    // Here the member is only named, so no rule about reading it applies.
    const isLibrary = receiver.kind === 'object' && receiver.isOpen && !isOwn && type === undefined;
    const names = isLibrary
      ? extendNames(
          [...(receiver.router ? [receiver.router.name] : []), ...receiver.names],
          `.${name}`,
          holder,
        )
      : undefined;
    // A question such as `admin?` asks for the field of that name.
    const field = call.written?.mayRead ? name.replace(/\?$/, '') : name;
    return callValue(
      names && !isRead(call, names)
        ? unknown({ names, parent: receiver, step: name })
        : force(readMember(frame, at, receiver, field, holder)),
      call,
    );
  });
}

/** The function that takes the receiver first. A library's method that a rule describes wins. */
function extensionFor(receiver: Value, { frame, name, args, keywords }: Call): string | undefined {
  const { program, book } = frame.machine;
  const isTaken = receiver.kind === 'class' || book.routing.has(name) || book.flow.isStandardMethod(name);
  const count = 1 + args.length + keywords.size;
  const fitting = (isTaken ? [] : extensionsNamed(frame, name))
    .flatMap((id) => program.signature(id) ?? [])
    .filter(
      ({ parameters }) => parameters.filter(({ isOptional, rest }) => !isOptional && !rest).length <= count,
    );
  return (
    fitting.find(({ parameters }) => parameters.length >= count) ??
    fitting.find(({ parameters }) => parameters.some(({ rest }) => rest))
  )?.id;
}

/** A method without a body stands for the first that implements it. */
function callMethod(method: Method, receiver: Value, call: Call): Held {
  const { machine } = call.frame;
  const type = (receiver.kind === 'object' && receiver.type) || method.owner;
  const found =
    method.hasBody || !machine.isWalking ? undefined : machine.hierarchy.overrides(type, method.name);
  const other = found?.find(({ parameters }) => parameters === method.parameters) ?? found?.[0];
  return other
    ? invoke({ kind: 'function', id: other.id, self: unknown({ type: other.owner }) }, call)
    : invoke({ kind: 'function', id: method.id, self: receiver }, call);
}

function rareMethod(receiver: Value, { frame: { machine }, name }: Call): Method | undefined {
  const isUnknown =
    receiver.kind === 'object' &&
    receiver.isOpen &&
    !receiver.type &&
    !receiver.origin &&
    !receiver.isNext &&
    !receiver.router &&
    !hasRealName(receiver);
  return isUnknown && machine.isWalking && name.length >= TELLING_NAME && !machine.book.tables.has(name)
    ? machine.hierarchy.rareMethods(machine.book.language, name)[0]
    : undefined;
}

export function callValue(value: Value, call: Call): Held {
  const { machine } = call.frame;
  if (machine.thread.flow === 'dead') {
    return NOTHING;
  }
  return eachOption(value, call, (callee) => {
    if (callee.kind === 'function') {
      return call.construct && !machine.semantics.overloads
        ? constructBy(callee, call)
        : invoke(callee, call);
    }
    if (callee.kind === 'class') {
      const isConversion = machine.semantics.structuralTypes && !call.construct;
      return isConversion ? (call.args[0] ?? unknown()) : follow(callee, call, () => construct(callee, call));
    }
    const type = callee.kind === 'object' ? callee.type : undefined;
    const method = machine.semantics.protocols?.call
      ?.map((name) => type && methodOf(machine, type, name))
      .find(Boolean);
    if (method && !call.written?.mayRead) {
      return callMethod(method, callee, call);
    }
    const named = { ...call, callee, names: callee.kind === 'object' ? callee.names : [] };
    if (isRead(call, named.names)) {
      return callee;
    }
    return (call.receiver ? undefined : callStandard(named)) ?? callLibrary(named);
  });
}

function follow(callee: Value & { kind: 'function' | 'class' }, call: Call, run: () => Held): Held {
  const { id } = callee;
  const { machine } = call.frame;
  const { observer, stack } = machine.thread;
  const isDeep = stack.length > MAX_STACK || stack.filter(({ value }) => value.id === id).length > 1;
  const when = isDeep ? 'never' : observer.follows(id, call);
  if (when === 'never') {
    return callee.kind === 'function'
      ? resultOfUnread(call)
      : unknown({ type: id, truth: true, baseCall: call });
  }
  if (when === 'now') {
    return run();
  }
  return isAmong(machine.thread.callers, id) ? unknown() : machine.defer(() => force(run()), [callee, call]);
}

function isAmong(callers: Callers | undefined, id: string): boolean {
  return callers !== undefined && (callers.id === id || isAmong(callers.outer, id));
}

export function invoke(value: FunctionValue, given: Call): Held {
  const { machine } = given.frame;
  const signature = machine.program.signature(value.id);
  const own = nameInId(value.id);
  const bases =
    signature?.body === 'none' && signature.owner ? machine.hierarchy.lineage(signature.owner).libraries : [];
  const names = [`?${own}`, ...extendNames(bases, `.${own}`, signature?.owner && nameInId(signature.owner))];
  const call = { ...given, callee: value, names };
  if (!signature || signature.body === 'none') {
    return typedLater(
      machine.frameOf(value.id),
      callLibrary({ ...call, callee: undefined }),
      signature?.returnType,
    );
  }
  return (
    machine.thread.observer.beforeCall(call) ??
    follow(value, call, () => labelled(runFunction(value, call), value, call))
  );
}

/** A function that a call returns is known by that call, and wraps the function that the call was given. */
function labelled(result: Held, maker: FunctionValue, { args }: Call): Held {
  const made = peek(result);
  if (made?.kind !== 'function' || args.some((held) => peek(held) === made)) {
    return result;
  }
  const mayBeHandler = (held: Held): boolean =>
    held.kind === 'function' || held.kind === 'deferred' || (held.kind === 'object' && !!held.made);
  const candidates = args.filter(mayBeHandler);
  return {
    ...made,
    label: nameOf(maker) || made.label,
    wraps: candidates.length > 0 ? { kind: 'list', items: candidates } : made.wraps,
  };
}

export function runFunction(value: FunctionValue, call: Call): Held {
  const { machine } = call.frame;
  const { thread } = machine;
  const code = machine.program.function(value.id);
  if (!code || thread.flow === 'dead') {
    return unknown();
  }
  const frame = machine.frameOf(value.id, value.scope, value.self);
  const isInstance = frame.self?.kind === 'object' || code.definition.role === 'static';
  if (code.owner && !isInstance) {
    frame.self = unknown({ type: ownerOf(frame, code.owner), epoch: thread.epoch });
  }
  const { callers } = thread;
  thread.callers = { id: value.id, outer: callers };
  thread.stack.push({ value, call });
  thread.observer.onEnter?.(value, call);
  bind(frame, code.definition.parameters, call);
  runBlock(frame, code.definition.body ?? []);
  leave(frame, NOTHING);
  thread.stack.pop();
  thread.callers = callers;
  const { exits } = frame;
  // Setting up goes on whatever a function does.
  thread.flow = exits.length > 0 || !machine.isWalking ? 'alive' : 'dead';
  thread.answer = exits.length > 0 ? Math.min(...exits.map(({ answer }) => answer)) : thread.answer;
  const result = joinHeld(machine, [...new Set(exits.map((exit) => exit.value))]);
  return typedLater(frame, result, code.definition.returnType);
}

/** A method may be declared in another file than its class. */
export function ownerOf({ machine }: Frame, owner: string): string {
  const found = machine.program.class(owner)
    ? undefined
    : machine.resolution.name(fileOf(owner), nameInId(owner), false);
  return found?.kind === 'class' ? found.id : owner;
}

function withTrailing(parameters: readonly Parameter[], call: Call): Call {
  const [last, value] = [parameters.at(-1), call.args.at(-1)];
  return call.written?.args.at(-1)?.isTrailing && value && last && !last.rest && !isExtended(last)
    ? { ...call, args: call.args.slice(0, -1), keywords: new Map(call.keywords).set(last.name, value) }
    : call;
}

function bind(frame: Frame, parameters: readonly Parameter[], call: Call): void {
  const { machine, scope } = frame;
  const { args, keywords, isOpen } = withTrailing(parameters, call);
  const { epoch } = machine.thread;
  let position = 0;
  for (const { name, variable = name, rest, fallback, type } of parameters) {
    let value: Held | undefined;
    if (rest === 'keyword') {
      value = record(
        [...keywords].filter(([key]) => !parameters.some((other) => other.name === key)),
        { epoch },
      );
    } else if (rest) {
      value = { kind: 'list', items: args.slice(position), isOpen, isRest: true, epoch };
      position = args.length;
    } else {
      value = keywords.get(isExtended({ name }) ? EXTENDED : name) ?? args[position++];
    }
    const isUnset = !value || (machine.semantics.defaultsReplaceNothing && value === NOTHING);
    if (isUnset && fallback) {
      value = evaluate(frame, fallback);
    }
    if (isOpen && (!value || (isUnset && value.kind === 'constant' && typeof value.value !== 'string'))) {
      value = unknown({ names: [`?${name}`], epoch });
    }
    scope.variables.set(variable, typedLater(frame, asHeldBy(name, value ?? NOTHING), type));
  }
}

/** A plain function that is called with `new`. */
function constructBy(maker: FunctionValue, call: Call): Held {
  const { machine } = call.frame;
  return follow(maker, call, () => {
    const shared = machine.once.get(`${maker.id} ${machine.semantics.prototypeMember}`);
    const inherited = shared && force(shared);
    const { branch, epoch } = machine.thread;
    const self = unknown({
      fields: new Map(inherited?.kind === 'object' ? inherited.fields : []),
      step: nameOf(maker),
      made: call,
      branch,
      epoch,
    });
    const result = peek(runFunction({ ...maker, self }, call));
    return result?.kind === 'object' || result?.kind === 'function' ? result : self;
  });
}

export function construct({ id, scope }: Value & { kind: 'class' }, call: Call): Held {
  const { frame, at } = call;
  const { machine } = frame;
  const { branch, epoch } = machine.thread;
  const self = unknown({
    type: id,
    fields: new Map(),
    made: { ...call, name: nameInId(id), construct: true },
    branch,
    epoch,
  });
  const { classes } = machine.hierarchy.lineage(id);
  const maker = makerOf(frame, classes, call.args.length);
  for (const initialiser of classes
    .flatMap((base) => machine.program.class(base)?.initialiser ?? [])
    .reverse()) {
    runFunction({ kind: 'function', id: initialiser, self, scope }, callWith(frame, at, []));
  }
  if (maker) {
    runFunction({ kind: 'function', id: maker.id, self, scope }, call);
    return self;
  }
  const fields = machine.program.class(id)?.fields.filter(({ isStatic }) => !isStatic) ?? [];
  for (const [position, { name }] of fields.entries()) {
    const value = call.args[position];
    if (value || (call.isOpen && machine.isWalking)) {
      writeMember(frame, at, self, name, call.isOpen || !value ? resultOfUnread(call) : value);
    }
  }
  for (const [name, value] of call.keywords) {
    writeMember(frame, at, self, name, value);
  }
  if (!machine.semantics.structuralTypes) {
    constructLibraryBase(self, id, call);
  }
  return self;
}

function makerOf({ machine }: Frame, classes: readonly string[], count: number): Method | undefined {
  for (const id of classes) {
    const makers = machine.hierarchy.methodsOf(id).filter(({ role }) => role === 'constructor');
    if (makers.length > 0) {
      return makers.find(({ parameters }) => parameters === count) ?? makers[0];
    }
  }
  return undefined;
}

function constructLibraryBase(self: ObjectValue, type: string, given: Call): void {
  const { machine } = given.frame;
  const { libraries: names } = machine.hierarchy.lineage(type);
  self.baseCall = { ...given, names, name: nameOf(unknown({ names })), construct: true };
  const made =
    names.length > 0 && !machine.isWalking
      ? peek(machine.thread.observer.beforeCall(self.baseCall))
      : undefined;
  self.router = made?.kind === 'object' ? made.router : undefined;
}

function callBase(call: Call, isConstructor: boolean): Held {
  const { frame } = call;
  const { machine, within, self } = frame;
  if (within === undefined || self?.kind !== 'object') {
    return resultOfUnread(call);
  }
  const { classes, libraries } = machine.hierarchy.lineage(within);
  const method = isConstructor
    ? makerOf(frame, classes.slice(1), call.args.length)
    : methodOf(machine, within, call.name, call.args.length, 1);
  if (method) {
    return (isConstructor ? runFunction : invoke)({ kind: 'function', id: method.id, self }, call);
  }
  if (isConstructor) {
    constructLibraryBase(self, within, call);
    return NOTHING;
  }
  const names = extendNames([...(self.router ? [self.router.name] : []), ...libraries], `.${call.name}`);
  return callLibrary({ ...call, receiver: self, names });
}
