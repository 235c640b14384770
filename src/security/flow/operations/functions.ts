// Calls of a library that run the project's functions.

import { RECEIVER } from '../../../code/ir/build';
import { type AbstractObject, codeObject, namesOf, SETTLES, THEN } from '../heap/object';
import {
  certain,
  constantValue,
  join,
  joinAll,
  objectValue,
  taintedValue,
  UNKNOWN,
  UNSET,
  type Value,
  withTaints,
} from '../heap/value';
import { bind, callValue, isFunction, unbound } from '../interpreter/calls';
import { functionsValue } from '../interpreter/classes';
import { throwValue } from '../interpreter/exceptions';
import {
  elementOf,
  fieldsOf,
  forgetOrder,
  knownItems,
  listOfAny,
  newList,
  newRecord,
  ownItems,
  writeField,
  writeIndex,
} from '../interpreter/fields';
import type { Frame } from '../interpreter/frame';
import { asFunctions, isMap, keysOf, methodsNamed } from '../interpreter/protocols';
import { forgetContents, isChased } from '../interpreter/searches';
import { argumentsOf, type Call, callWith } from '../models/call';
import { newTaint } from '../models/sources';
import { asResult, insert, isList, putBeside } from './collections';
import { foundAmongKnown } from './known-values';
import { holdsCollection, type Operations, type Use } from './operate';

/** Where a promise keeps why it is rejected. */
const FAILURE = '%failure';
/** A list with no more items than this is mapped item by item. */
const MAX_MAPPED_ITEMS = 4;

const OPERATIONS: Operations = {
  continue: (use) => {
    const [onValue, onFailure] = use.args;
    const result = onValue && run({ ...use, args: [onValue] }, [use.subject]);
    return result && onFailure && holdsFunction(onFailure)
      ? join(result, run({ ...use, args: [onFailure] }, failuresOf(use)))
      : result;
  },
  reject: ({ frame, subject, blank }) => {
    throwValue(frame, subject);
    writeField(frame, blank, FAILURE, subject);
    return blank;
  },
  'run-with': ({ frame, call, subject, args }) => {
    const task = args.find(holdsFunction);
    const given = args.filter((value) => value !== task);
    const own = callWith(call.at, given.length > 0 ? given : [subject]);
    return task && mayRun(frame, task, { ...own, keywords: new Map([[RECEIVER, subject]]) });
  },
  tap: (use) => ifGiven(use, () => run(use, [itemOf(use)]) && use.subject),
  map: (use) => {
    const { frame, subject } = use;
    const items = (frame.hasTaint && use.args[0] && ownItems(frame, subject)) || [];
    const tainted =
      items.length <= MAX_MAPPED_ITEMS ? items.filter((item) => isChased(frame, [item])).length : 0;
    return tainted > 0 && tainted < items.length
      ? newList(
          frame,
          items.map((item, position) => run(use, [item, ...placeOf(use, constantValue(position))])),
        )
      : use.args[0] && listOfAny(frame, run(use, [itemOf(use), ...placeOf(use)]));
  },
  'flat-map': (use) => use.args[0] && listOfAny(use.frame, flattened(use.frame, run(use, [itemOf(use)]))),
  combine: (use) =>
    ifGiven(use, () =>
      listOfAny(use.frame, run(use, [itemOf(use), elementOf(use.frame, use.args[0] ?? UNKNOWN)])),
    ),
  either: (use) =>
    ifGiven(use, () =>
      listOfAny(use.frame, run(use, [join(itemOf(use), elementOf(use.frame, use.args[0] ?? UNKNOWN))])),
    ),
  settle: (use) => ifGiven(use, () => listOfAny(use.frame, run(use, [itemOf(use), ...failuresOf(use)]))),
  update: (use) =>
    ifGiven(use, () => {
      const { frame, subject } = use;
      const [other = itemOf(use)] = use.args.filter((given) => !holdsFunction(given));
      forgetOrder(frame, subject);
      writeIndex(
        frame,
        subject,
        UNKNOWN,
        run(use, [
          isMap(subject) && use.args.length === 1 ? join(keysOf(subject), other) : itemOf(use),
          other,
        ]),
        true,
      );
      return itemOf(use);
    }),
  compute: (use) =>
    ifGiven(use, () => {
      const [key = UNKNOWN, value] = use.args.filter((given) => !holdsFunction(given));
      return putBeside(use, key, (old) =>
        value ? join(value, run(use, [old, value])) : run(use, [key, old]),
      );
    }),
  select: (use) =>
    ifGiven(use, () => {
      run(use, [itemOf(use), itemOf(use)]);
      return use.subject.objects.some(isList)
        ? listOfAny(use.frame, itemOf(use))
        : join(use.subject, use.blank);
    }),
  find: (use) => ifGiven(use, () => run(use, [itemOf(use)]) && join(itemOf(use), use.blank)),
  iterate: (use) =>
    ifGiven(
      use,
      () =>
        run(use, [
          itemOf(use),
          use.subject.objects.some(isList) ? keysOf(use.subject) : itemOf(use),
          ...placeOf(use).slice(1),
        ]) && UNKNOWN,
    ),
  some: (use) => ifGiven(use, () => run(use, [itemOf(use)]) && { ...UNKNOWN, ifTrue: foundAmongKnown(use) }),
  none: (use) => ifGiven(use, () => run(use, [itemOf(use)]) && { ...UNKNOWN, ifFalse: foundAmongKnown(use) }),
  'iterate-entries': (use) =>
    ifGiven(
      use,
      () => run(use, [isMap(use.subject) ? keysOf(use.subject) : itemOf(use), itemOf(use)]) && UNKNOWN,
    ),
  reduce: (use) =>
    ifGiven(use, () => {
      const start = use.args.find((value) => !holdsFunction(value)) ?? itemOf(use);
      return join(start, run(use, [join(start, run(use, [start, itemOf(use)])), itemOf(use)]));
    }),
  recover: (use) => ifGiven(use, () => join(use.subject, run(use, failuresOf(use)))),
  supply: ({ frame, call, subject, args, isMethod }) => {
    const given = isMethod ? args : [asFunctions(frame, subject), ...args];
    const task = given.slice(0, isMethod ? 1 : 2).find(holdsFunction);
    if (!task) {
      return undefined;
    }
    // A task that gives nothing may come with its result.
    const result = mayRun(frame, task, callWith(call.at, []));
    const preset = isMethod && args.length === 2 ? args[1] : undefined;
    const value = preset ? join(result, preset) : result;
    if (isMethod && holdsCollection(frame, subject)) {
      insert(frame, subject, [value]);
    }
    return listOfAny(frame, value);
  },
  'supply-all': (use) => {
    const result = runAny(use);
    return result && listOfAny(use.frame, listOfAny(use.frame, result));
  },
  'supply-any': runAny,
  schedule: ({ frame, call, subject, args: [skipped, ...args] }) => {
    const [task, ...rest] = fromFirstFunction([subject, ...args]);
    const given = rest.slice(Number(skipped?.constant));
    return task && given.length > 0 ? mayRun(frame, task, callWith(call.at, given)) && UNKNOWN : undefined;
  },
  'schedule-with-list': ({ frame, call, subject, args: [skipped, ...args] }) => {
    const [task, ...rest] = fromFirstFunction([subject, ...args]);
    const list = rest[Number(skipped?.constant)];
    return (
      task && list && listOfAny(frame, mayRun(frame, task, withItems(frame, callWith(call.at, []), list)))
    );
  },
  forward: ({ frame, call, subject, args: [name, task = subject] }) => {
    const methods = task.objects.flatMap((object) => methodsNamed(frame, object, [String(name?.constant)]));
    return methods.length > 0
      ? mayRun(frame, functionsValue(frame, methods), callWith(call.at, [], task))
      : undefined;
  },
  'promise-with-resolver': ({ frame }) => {
    const [parts, promise] = [newRecord(frame), objectValue(frame.unknownObject())];
    writeField(frame, parts, 'promise', promise);
    writeField(frame, parts, 'resolve', objectValue(resolverOf(frame, promise)));
    return parts;
  },
  apply: ({ frame, call, subject, args: [self, list = UNKNOWN], isMethod }) =>
    !isMethod && holdsFunction(subject)
      ? callValue(frame, subject, withItems(frame, { ...call, receiver: self }, list))
      : undefined,
  promise: ({ frame, call, subject, blank }) => {
    const resolve = resolverOf(frame, blank);
    const reject = codeObject(frame.memory.now, 'resolver');
    mayRun(frame, subject, callWith(call.at, [objectValue(resolve), objectValue(reject)]));
    if (reject.restValue !== UNSET) {
      throwValue(frame, reject.restValue);
    }
    // It may be settled later, by a function that has kept the resolver.
    return resolve.restValue === UNSET ? blank : { ...resolve.restValue, unset: false };
  },
};

/** An object that can be called is as good as a function, except as a value to store. */
export const FUNCTION_OPERATIONS: Operations = {
  ...Object.fromEntries(
    Object.entries(OPERATIONS).map(([name, operation]) => [
      name,
      (use: Use) =>
        operation(
          use.args.some(holdsFunction)
            ? use
            : { ...use, args: use.args.map((value) => asFunctions(use.frame, value)) },
        ),
    ]),
  ),
  'or-else': (use) =>
    join(use.subject, use.args.some(holdsFunction) ? run(use, []) : (use.args[0] ?? UNKNOWN)),
  'unwrap-or': (use) => {
    const [other = UNKNOWN] = use.args;
    const [held] = ownItems(use.frame, use.subject) ?? [];
    if (held && (certain(held) ?? null) !== null) {
      return held;
    }
    return join(asResult(use, itemOf(use)), holdsFunction(other) ? run(use, []) : other);
  },
};

function failuresOf({ call: { failures = [] }, subject }: Use): Value[] {
  const all = [...failures, ...subject.objects.map((object) => object.valueAt(FAILURE))].filter(
    (value) => value !== UNSET,
  );
  return all.length > 0 ? [joinAll(all)] : [];
}

function resolverOf(frame: Frame, promise: Value): AbstractObject {
  const resolver = codeObject(frame.memory.now, 'resolver');
  resolver.field(SETTLES).value = promise;
  return resolver;
}

function fromFirstFunction(values: readonly Value[]): Value[] {
  const start = values.findIndex(holdsFunction);
  return start === -1 ? [] : values.slice(start);
}

/** Where a list's method hands its function more than the item: the position, and the list. */
function placeOf({ frame, subject }: Use, position = UNKNOWN): Value[] {
  return frame.semantics.keysAreMembers && subject.objects.some(isList) ? [position, subject] : [];
}

/** How many arguments it takes to give each of its parameters one. */
export function parameterCount(frame: Frame, { objects }: Value): number {
  const counts = objects
    .flatMap(unbound)
    .map(({ target }) => frame.program.signature(target.code?.id ?? '')?.parameters.length ?? 1);
  return Math.max(0, ...counts);
}

function isVariadic(frame: Frame, { objects }: Value): boolean {
  return objects.some(
    ({ code }) => code?.kind === 'function' && frame.program.signature(code.id)?.parameters.at(-1)?.rest,
  );
}

/** The second half of a composed function. After one that gives nothing, it gets the same arguments. */
export function callNext(frame: Frame, both: AbstractObject, call: Call, result: Value): Value {
  const givesNothing = (result.constant ?? null) === null && !isChased(frame, [result]);
  const positional = givesNothing ? call.positional.map((given) => join(given, result)) : [];
  return callValue(
    frame,
    both.valueAt(THEN),
    callWith(call.at, positional.length > 0 ? positional : [result]),
  );
}

function runAny({ frame, call, args: [tasks = UNKNOWN] }: Use): Value | undefined {
  const task = asFunctions(frame, elementOf(frame, tasks));
  return holdsFunction(task) ? mayRun(frame, task, callWith(call.at, [])) : undefined;
}

function flattened(frame: Frame, value: Value): Value {
  const lists = value.objects.filter(isList);
  return lists.length === 0
    ? value
    : join(
        { ...value, objects: value.objects.filter((object) => !isList(object)) },
        elementOf(frame, { ...UNKNOWN, objects: lists }),
      );
}

function withItems(frame: Frame, call: Call, list: Value): Call {
  const items = list.taints.length === 0 ? knownItems(frame, list) : undefined;
  return { ...call, positional: items ?? [], spread: items ? call.spread : elementOf(frame, list) };
}

export function holdsFunction({ objects }: Value): boolean {
  return objects.some(isFunction);
}

function itemOf({ frame, subject }: Use): Value {
  return elementOf(frame, subject);
}

function ifGiven({ args }: Use, operate: () => Value): Value | undefined {
  return args.some(holdsFunction) ? operate() : undefined;
}

/** It may never be called, and whatever it does, the caller goes on. */
export function mayRun(frame: Frame, callback: Value, call: Call): Value {
  return { ...frame.eitherOf([() => callValue(frame, callback, call), () => UNSET]), unset: false };
}

/** A library's own function can be the callback, as in `.map(escape)`. */
export function run({ frame, call, args }: Use, given: readonly Value[]): Value {
  const callback = args.find(holdsFunction) ?? args[0] ?? UNKNOWN;
  const [, self] = frame.semantics.keysAreMembers && args[0] === callback ? args : [];
  const rest = Array.from({ length: parameterCount(frame, callback) - given.length }, () =>
    objectValue(frame.unknownObject()),
  );
  const method = namesOf(callback)[0]?.replace(/.*[.?]/, '') ?? '';
  return mayRun(frame, callback, {
    ...callWith(call.at, holdsFunction(callback) ? [...given, ...rest] : given.slice(0, 1), self),
    method,
  });
}

/** The methods of a function itself. Undefined for any other call. */
export function callThroughFunction(frame: Frame, call: Call): Value | undefined {
  const { receiver: target, positional } = call;
  const isOwn = target !== undefined && holdsFunction(target);
  if (target && isOwn && frame.semantics.functionsHaveMethods) {
    return composed(frame, target, call) ?? callValue(frame, target, { ...call, receiver: undefined });
  }
  const [self = UNKNOWN, ...args] = positional;
  const does =
    target && frame.book.operationsFor(call.method).find((operation) => operation.on === undefined)?.does;
  if (target && does === 'bind' && (isOwn || positional.length <= 1)) {
    return bind(frame, target, self, args);
  }
  if (!target || !isOwn || (does !== 'call' && does !== 'apply')) {
    return undefined;
  }
  const own = { ...call, receiver: self, positional: args };
  return callValue(frame, target, does === 'call' ? own : withItems(frame, own, args[0] ?? UNKNOWN));
}

function composed(frame: Frame, target: Value, { method, positional: [other] }: Call): Value | undefined {
  const does = frame.book.operationsFor(method).find(({ on }) => on === undefined)?.does;
  if (!other || (does !== 'and-then' && does !== 'compose')) {
    return does === 'same' && !other ? target : undefined;
  }
  const both = bind(frame, does === 'compose' ? other : target, UNKNOWN);
  writeField(frame, both, THEN, does === 'compose' ? target : other);
  return both;
}

/** The functions that a library is given, where no rule says what it does with them. */
export function runCallbacks(frame: Frame, call: Call, result: AbstractObject): void {
  const { receiver = UNKNOWN } = call;
  for (const callback of argumentsOf(call).filter(holdsFunction)) {
    const parameters = Array.from({ length: parameterCount(frame, callback) }, (_, position) =>
      withTaints(objectValue(result.child(`callback${position}`, '.callback()')), receiver.taints),
    );
    if (receiver.taints.length > 0 || (!frame.isLocal && isChased(frame, [callback]))) {
      mayRun(frame, callback, {
        ...callWith(call.at, parameters),
        spread: isVariadic(frame, callback) ? parameters.at(-1) : undefined,
      });
      continue;
    }
    forgetContents(frame, [callback]);
    // What a known library hands back, such as a connection, is its own too.
    const names = result.allNames().filter((name) => !name.startsWith('?'));
    if (
      frame.book.namesThatMatter(names).some((name) => !name.startsWith('%')) &&
      !frame.book.isOfUnknownLibrary(names) &&
      !receiver.objects.some(({ isAmbient, origin }) => isAmbient && origin)
    ) {
      register(
        frame,
        callback.objects,
        parameters.map(() => `${names[0]}.callback()`),
      );
    }
  }
}

/** `passed` names what a framework gives the functions. They may be given directly, in a list, or as an option. */
export function handOver(frame: Frame, call: Call, passed: readonly string[]): void {
  const given = argumentsOf(call).flatMap(({ objects }) => objects);
  if (frame.code.form === 'function' && frame.book.isKind(passed.join())) {
    // A listener for data fills the variables around it, which the rest of the function goes on to read.
    const data = callWith(call.at, [taintedValue([newTaint(frame, { kind: passed.join() }, call.at)])]);
    mayRun(frame, joinAll(given.filter(isFunction).map((listener) => objectValue(listener))), data);
    return;
  }
  const heldBy = (holders: readonly AbstractObject[]): AbstractObject[] =>
    holders
      .filter(({ isOpen, code }) => !isOpen && !code)
      .flatMap(fieldsOf)
      .flatMap(([, { objects }]) => objects);
  const nested = [...heldBy(given), ...heldBy(heldBy(given))];
  if ([...given, ...nested].some(({ isUnread }) => isUnread)) {
    frame.needSolver();
  }
  register(frame, [...given, ...nested], passed);
}

export function register(frame: Frame, objects: readonly AbstractObject[], passed: readonly string[]): void {
  for (const handler of objects.filter(isFunction)) {
    const ids = unbound(handler).flatMap(({ target }) => target.code?.id || []);
    const isApart =
      handler.code?.kind === 'function' &&
      ids.every((id) => frame.program.signature(id)?.captures.length === 0);
    frame.handlers.push(...ids.map((id) => (isApart ? { id, passed } : { id })));
    if (!isApart) {
      frame.deferred.push({ target: handler, proved: frame.memory.proved, passed });
    }
  }
}
