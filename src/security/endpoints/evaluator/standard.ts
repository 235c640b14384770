// A language's own methods on text, lists, records and functions. The rules' `operations` give their names.
import type { Span } from '../../../code/ir/ir';
import type { OperationName } from '../../rules/operations';
import { matchesAny } from '../../rules/patterns';
import { callValue } from './calls';
import { areEqual, perhaps, truthOf } from './conditions';
import { append, fromTruth, lastName } from './expressions';
import type { Frame } from './machine';
import { anyItem, itemsOf, readIndex, readMember, writeMember } from './members';
import { namesOf } from './operands';
import { turnsOf } from './statements';
import {
  type Call,
  callWith,
  constant,
  flatten,
  force,
  type Held,
  joinText,
  type ListValue,
  NOTHING,
  nameOf,
  peek,
  principal,
  record,
  textOf,
  unknown,
  type Value,
} from './values';

export const SAFE_METHOD = /^(GET|HEAD|OPTIONS)$/;

/** Undefined where the subject is not known well enough. */
type Operate = (subject: Value, args: readonly Held[], call: Call) => Held | undefined;

export function callStandard(call: Call): Held | undefined {
  const { receiver, args, frame } = call;
  const { flow } = frame.machine.book;
  for (const { does, on, functionFirst } of flow.operationsFor(call.name)) {
    const operate = OPERATIONS[does];
    const names = receiver ? namesOf(receiver) : call.names;
    if (operate && !functionFirst && (!on || matchesAny(on, names))) {
      const [subject, ...others] = receiver && !on && !isNamespace(call, names) ? [receiver, ...args] : args;
      const result = subject && operate(force(subject), others, call);
      if (result) {
        return result;
      }
    }
  }
  return undefined;
}

/** Where an instance is named after its type, only the way it is written tells it from the type. */
function isNamespace({ frame: { machine }, written }: Call, names: readonly string[]): boolean {
  const holder = written?.callee.kind === 'member' ? lastName(written.callee.object) : undefined;
  return (
    machine.book.flow.isNamespace(names) &&
    (!machine.semantics.namedByType || /^[A-Z][a-z]/.test(holder ?? ''))
  );
}

/** With `%s`, `{}` or `{name}` for each value. */
export function formatted(format: Value, values: readonly Value[], keywords?: Call['keywords']): Value {
  let position = 0;
  const fill = (piece: string, index: number): string | Value => {
    const named = index % 2 === 1 ? keywords?.get(piece.slice(1, -1)) : undefined;
    return index % 2 === 0
      ? piece
      : named
        ? force(named)
        : /^\{[a-z_]/i.test(piece)
          ? piece
          : (values[position++] ?? piece);
  };
  const text = textOf(format);
  return joinText(text === undefined ? [format, ...values] : text.split(/(%[sdvq]|\{\w*\})/).map(fill));
}

export function contains(frame: Frame, at: Span, whole: Value, part: Value): boolean | undefined {
  const { machine } = frame;
  const key = textOf(part);
  if (whole.kind === 'absent' || part.kind === 'absent') {
    for (const item of flatten([whole])) {
      areEqual(machine, item, part);
    }
    return false;
  }
  if (key !== undefined && whole.kind === 'object' && whole.isOpen) {
    // Libraries agree on this name.
    if (nameOf(whole) === 'SAFE_METHODS') {
      return SAFE_METHOD.test(key);
    }
    return force(readMember(frame, at, whole, key)).kind === 'absent' ? false : undefined;
  }
  const items = itemsOf(whole);
  // An empty collection is there to be filled.
  const truths = (items?.length ? items.map(force) : [unknown()]).map((item) =>
    areEqual(machine, item, part),
  );
  const inText = key === undefined ? undefined : textOf(whole)?.includes(key);
  return inText ?? (truths.includes(true) || (truths.includes(undefined) ? undefined : false));
}

function onText(change: (text: string, other: string | undefined) => string | boolean | undefined): Operate {
  return (subject, [other]) => {
    const text = textOf(subject);
    const result = text === undefined ? undefined : change(text, other && textOf(force(other)));
    return result === undefined ? undefined : constant(result);
  };
}

function listOf({ frame }: Call, items: readonly Held[]): ListValue {
  return { kind: 'list', items: [...items], epoch: frame.machine.thread.epoch };
}

function onRecord(pick: (key: Value, value: Held, call: Call) => Held): Operate {
  return (subject, _args, call) =>
    subject.kind === 'object' && !subject.isOpen && subject.fields?.size
      ? listOf(
          call,
          [...subject.fields].map(([key, value]) => pick(constant(key), value, call)),
        )
      : undefined;
}

function run(callee: Held | undefined, args: readonly Held[], { frame, at }: Call): Held {
  return callee ? callValue(force(callee), callWith(frame, at, args, { isOpen: true })) : unknown();
}

/** Calls the function for each item, or perhaps for any one. */
function onItems(give: (results: Held[], subject: Value, call: Call, isWhole: boolean) => Held): Operate {
  return (subject, [callback], call) => {
    const isRouter = subject.kind === 'object' && subject.router;
    if (!callback || peek(callback)?.kind !== 'function' || subject.kind === 'absent' || isRouter) {
      return subject.kind === 'absent' ? subject : undefined;
    }
    const { frame } = call;
    const items = subject.kind === 'list' ? turnsOf(frame, subject) : undefined;
    const results = items?.map((item) => run(callback, [item], call));
    return give(
      results ?? [perhaps(frame, () => run(callback, [anyItem(frame, subject)], call))],
      subject,
      call,
      items !== undefined,
    );
  };
}

function areAllFalse(results: readonly Held[], { frame }: Call): boolean {
  return results.every((result) => truthOf(frame.machine, peek(result)) === false);
}

const mapped = onItems((results, _subject, call, isWhole) => ({
  ...listOf(call, results),
  isOpen: !isWhole,
}));

const adds: Operate = (subject, args, call) => {
  if (subject.kind !== 'list') {
    return undefined;
  }
  append(call.frame, subject, args);
  return unknown();
};

const merges: Operate = (subject, args, { frame, at }) => {
  if (subject.kind !== 'object' || subject.isOpen) {
    return undefined;
  }
  for (const source of args.map(principal).filter((value) => value.kind === 'object')) {
    for (const [name, value] of source.fields ?? []) {
      writeMember(frame, at, subject, name, value);
    }
    subject.isOpen ||= source.isOpen && subject.epoch === frame.machine.thread.epoch;
  }
  return subject;
};

const equals: Operate = (subject, [other], { frame }) =>
  other && fromTruth(areEqual(frame.machine, subject, force(other)));

const OPERATIONS: Partial<Record<OperationName, Operate>> = {
  same: (subject) => subject,
  'keep-text': (subject) => (subject.kind === 'constant' || subject.kind === 'text' ? subject : undefined),
  trim: onText((text) => text.trim()),
  'lower-case': onText((text) => text.toLowerCase()),
  'upper-case': onText((text) => text.toUpperCase()),
  'starts-with': onText((text, start) => (start === undefined ? undefined : text.startsWith(start))),
  'ends-with': onText((text, end) => (end === undefined ? undefined : text.endsWith(end))),
  equals,
  'equals-in-any-case': (subject, args, call) =>
    flatten([subject, ...args]).some(({ kind }) => kind === 'absent')
      ? equals(subject, args, call)
      : undefined,
  contains: (subject, [part], { frame, at }) => part && fromTruth(contains(frame, at, subject, force(part))),
  format: (subject, args, { keywords }) =>
    textOf(subject) === undefined ? undefined : formatted(subject, args.map(force), keywords),
  join: (subject, [other]) => {
    const second = other ? force(other) : constant(',');
    const [list, separator] = subject.kind === 'list' ? [subject, second] : [second, subject];
    return list.kind === 'list' && textOf(separator) !== undefined
      ? joinText(
          list.items.flatMap((item, position) => (position > 0 ? [separator, force(item)] : force(item))),
        )
      : undefined;
  },
  chain: (subject, args, call) =>
    subject.kind === 'list' ? listOf(call, flatten([subject, ...args], 1)) : undefined,
  list: (subject, args, call) => listOf(call, [subject, ...args]),
  copy: (subject, _args, call) =>
    subject.kind === 'list' ? { ...listOf(call, subject.items), isOpen: subject.isOpen } : undefined,
  'from-entries': (subject, _args, { frame }) =>
    subject.kind === 'object' && !subject.isOpen
      ? record(subject.fields ?? [], { epoch: frame.machine.thread.epoch })
      : undefined,
  append: adds,
  'append-all': (subject, args, call) =>
    subject.kind === 'list' ? adds(subject, flatten(args, 1), call) : undefined,
  assign: merges,
  merge: merges,
  get: (subject, [key, otherwise], { frame, at }) => {
    const isKnown = subject.kind === 'list' || (subject.kind === 'object' && !subject.isOpen);
    const found = isKnown && key ? readIndex(frame, at, subject, force(key)) : undefined;
    return found === NOTHING ? (otherwise ?? found) : found;
  },
  keys: onRecord((key) => key),
  values: (subject, args, call) =>
    subject.kind === 'list' ? subject : onRecord((_key, value) => value)(subject, args, call),
  'pair-up': (subject, args, { frame }) => {
    const all = [subject, ...args];
    const entries = all.flatMap((value, position): [string, Held][] =>
      position % 2 === 1 ? [[textOf(force(all[position - 1] ?? NOTHING)) ?? '', value]] : [],
    );
    return record(entries, {
      epoch: frame.machine.thread.epoch,
      isOpen: entries.some(([key]) => key === ''),
    });
  },
  entries: onRecord((key, value, call) => listOf(call, [key, value])),
  map: mapped,
  'flat-map': mapped,
  select: onItems((_results, subject) => subject),
  find: onItems((results, subject, call) =>
    areAllFalse(results, call) ? NOTHING : anyItem(call.frame, subject),
  ),
  iterate: onItems((results, _subject, call) => (areAllFalse(results, call) ? constant(false) : unknown())),
  'iterate-entries': (subject, args, call) =>
    subject.kind === 'list' || !call.frame.machine.isWalking ? mapped(subject, args, call) : undefined,
  continue: (subject, [callback], call) =>
    callback && peek(callback)?.kind === 'function' ? run(callback, [subject], call) : undefined,
  recover: (subject, [callback], call) => {
    if (subject.kind === 'object' && subject.refusal && !subject.made) {
      return run(callback, [subject], call);
    }
    perhaps(call.frame, () => run(callback, [unknown({ truth: true, refusal: {} })], call));
    return subject;
  },
  bind: (subject, [self]) =>
    subject.kind === 'function' ? { ...subject, self: self && force(self) } : undefined,
  call: (subject, [self, ...args], call) =>
    subject.kind === 'function'
      ? run({ ...subject, self: subject.self ?? (self && force(self)) }, args, call)
      : undefined,
  apply: (subject, [self, args], call) =>
    subject.kind === 'function'
      ? run({ ...subject, self: subject.self ?? (self && force(self)) }, flatten(args ? [args] : [], 1), call)
      : undefined,
};
