// Calls of code that is not read.
import type { LibraryModel } from '../../rules/rule-types';
import { invoke } from './calls';
import { extendNames } from './members';
import { heldAt, mayHold, rulesFor, valuesAt } from './operands';
import { formatted } from './standard';
import {
  argumentsOf,
  type Call,
  callWith,
  constant,
  type Held,
  joinText,
  NOTHING,
  type ObjectValue,
  originIn,
  peek,
  unknown,
  type Value,
} from './values';

/** Such a call is true of what is absent. */
const TELLS_ABSENCE = /^(is_?)?(empty|blank|null|nil|none|zero|undefined|anonymous|expired|invalid)/i;

/** A record that is asked who may see it may let anyone. */
const MAY_ADMIT_ANYONE =
  /^(user_?)?(can|may)_?(read|view|see|access|write|edit)|^(is_?)?(visible|readable|viewable|accessible)/i;

export function callLibrary(call: Call): Held {
  const { machine } = call.frame;
  const { thread, book } = machine;
  const taken = thread.observer.beforeCall(call);
  if (taken) {
    return taken;
  }
  const models = rulesFor(book.flow.calls, call).flatMap(({ role, rule }) =>
    role === 'model' && mayHold(call, rule.when) ? rule : [],
  );
  const modelled = models.map((model) => applyModel(call, model)).find(Boolean);
  if (modelled && rulesFor(book.tables, call).length === 0) {
    return modelled;
  }
  const absent = absentIn(call);
  const isNamedByType = call.construct && machine.semantics.namedByType;
  const result = madeBy(call, [
    ...(isNamedByType ? call.names : extendNames(call.names, '()')),
    ...models.flatMap(({ type }) => type ?? []),
  ]);
  const observed = thread.observer.afterLibraryCall?.(call, result) ?? result;
  runCallbacks(call, absent ?? observed);
  if (thread.flow !== 'dead' && machine.isWalking && models.some(({ exits }) => exits)) {
    thread.observer.onThrow?.(result);
    thread.flow = 'dead';
  }
  return absent && observed === result && !result.refusal && !call.construct
    ? fromAbsent(call, absent)
    : observed;
}

function applyModel(call: Call, { returns, formats, concatenates, lists }: LibraryModel): Held | undefined {
  const { machine } = call.frame;
  if (lists !== undefined) {
    return { kind: 'list', items: heldAt(call, lists), epoch: machine.thread.epoch };
  }
  const parts = heldAt(call, formats ?? concatenates);
  // An error is more than its message.
  if (parts.length > 0 && !/error/i.test(call.name)) {
    return machine.lift(
      parts,
      () => {
        const [first = NOTHING, ...others] = valuesAt(call, formats ?? concatenates);
        return formats ? formatted(first, others) : joinText([first, ...others]);
      },
      call,
    );
  }
  return heldAt(call, returns)[0];
}

function madeBy(call: Call, names: readonly string[]): ObjectValue {
  const { receiver, frame } = call;
  const from = receiver?.kind === 'object' ? receiver : undefined;
  return unknown({
    names,
    made: call,
    origin: originIn(receiver ? [receiver, ...argumentsOf(call)] : argumentsOf(call)),
    isGiven: from?.isGiven,
    query: from?.query,
    epoch: frame.machine.thread.epoch,
  });
}

export function resultOfUnread(call: Call): Value {
  const absent = absentIn(call);
  return absent ? fromAbsent(call, absent) : madeBy(call, [`?${call.name}()`]);
}

function fromAbsent({ name, receiver }: Call, absent: Value): Value {
  if (receiver && receiver.kind !== 'absent' && MAY_ADMIT_ANYONE.test(name)) {
    return unknown();
  }
  return TELLS_ABSENCE.test(name) ? constant(true) : absent;
}

/** Nothing is found by, or made from, a credential that is not there. */
function absentIn(call: Call): Value | undefined {
  const search = (held: Held | undefined, depth: number): Value | undefined => {
    const value = peek(held);
    if (value?.kind === 'absent') {
      return depth === 0 || !value.isRole ? value : undefined;
    }
    if (value?.kind === 'text') {
      return value.parts
        .map((part) => (typeof part === 'string' ? undefined : search(part, depth + 1)))
        .find(Boolean);
    }
    const isRecord = value?.kind === 'object' && !value.isOpen && depth < 2;
    return isRecord
      ? [...(value.fields?.values() ?? [])].map((field) => search(field, depth + 1)).find(Boolean)
      : undefined;
  };
  return call.frame.machine.isWalking
    ? [call.receiver, ...argumentsOf(call)].map((held) => search(held, 0)).find(Boolean)
    : undefined;
}

/** A library is taken to call each function that it is given, once, with something like its own result. */
function runCallbacks(call: Call, result: Value): void {
  const { frame, at } = call;
  const { machine } = frame;
  const { thread } = machine;
  for (const callback of argumentsOf(call).map(peek)) {
    if (callback?.kind === 'function' && machine.isRunning) {
      const parameters = machine.isWalking ? (machine.program.signature(callback.id)?.parameters ?? []) : [];
      // A builder that the framework gave hands its lambdas the request.
      const isHook = call.written?.args.at(-1)?.isTrailing;
      const like =
        result.kind === 'object'
          ? { origin: result.origin, query: result.query, isGiven: isHook && result.isGiven }
          : undefined;
      const args = parameters.map(({ name }) =>
        result.kind === 'absent' ? result : unknown({ ...like, names: [`?${name}`] }),
      );
      invoke(callback, callWith(frame, at, args, { isOpen: true, isCallback: true }));
      thread.flow = 'alive';
    }
  }
}
