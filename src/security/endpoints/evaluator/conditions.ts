// Deciding conditions, and running the sides of those that cannot be decided.
import type { Expression } from '../../../code/ir/ir';
import { refusalOf } from '../access/refusals';
import type { Frame, Machine, Scope } from './machine';
import { either, failure, type Held, isNothing, NOTHING, optionsOf, peek, type Value } from './values';
import { ERROR_NAME, joinHeld, refineName, setIn } from './variables';

type Truth = boolean | undefined;

function agreed(truths: readonly Truth[]): Truth {
  return truths.every((truth) => truth === truths[0]) ? truths[0] : undefined;
}

export function truthOf(machine: Machine, value: Value | undefined): Truth {
  switch (value?.kind) {
    case undefined:
      return undefined;
    case 'list':
      return value.isFixed;
    case 'constant':
      return Boolean(value.value);
    case 'absent':
      return false;
    case 'text':
      return (
        value.parts.some((part) => typeof part === 'string') ||
        agreed(value.parts.map((part) => (typeof part === 'string' ? true : truthOf(machine, part))))
      );
    case 'choice':
      return agreed(value.options.map((option) => truthOf(machine, option)));
    case 'object': {
      const isThere = value.isOpen
        ? value.made?.construct || value.router || (machine.isWalking && refusalOf(machine, value))
        : value.fields?.size;
      return value.truth ?? (isThere ? true : undefined);
    }
    default:
      return true;
  }
}

export function areEqual(machine: Machine, left: Value, right: Value): Truth {
  const decided = machine.thread.observer.onCompare?.(left, right);
  return (
    decided ??
    agreed(
      optionsOf(left).flatMap((a) =>
        optionsOf(right).map((b) => isEqual(machine, a, b) ?? isEqual(machine, b, a)),
      ),
    )
  );
}

function isEqual(machine: Machine, a: Value, b: Value): Truth {
  if (a.kind === 'absent') {
    // A role that is a number may well be 0.
    return b.kind === 'constant' && !b.value && !(a.isRole && b.value === 0);
  }
  if (a.kind === 'constant' && b.kind === 'constant') {
    return a.value === b.value;
  }
  return isNothing(a) && (b.kind === 'list' || truthOf(machine, b)) ? false : undefined;
}

/** Leaves in each variable of a condition only what agrees with its outcome. */
export function assume(frame: Frame, test: Expression, truth: boolean): void {
  const { machine, truths } = frame;
  const keep = (target: Expression, isSet: boolean, mayStay: (option: Value) => boolean): void =>
    refineName(frame, target, (value, name) => {
      const kept = optionsOf(value).filter(mayStay);
      const isError = (option: Value): boolean =>
        isSet && option.kind === 'object' && ERROR_NAME.test(name) && !refusalOf(machine, option);
      const isSame = kept.length === 0 || (kept.length === optionsOf(value).length && !kept.some(isError));
      return isSame ? value : either(kept.map((option) => (isError(option) ? failure() : option)));
    });
  if (test.kind === 'not') {
    assume(frame, test.operand, !truth);
  } else if (test.kind !== 'binary') {
    keep(test, truth, (option) => truthOf(machine, option) !== !truth);
  } else if (test.operator === 'and' || test.operator === 'or') {
    const isBoth = truth === (test.operator === 'and');
    for (const [side, other] of [
      [test.left, test.right],
      [test.right, test.left],
    ] as const) {
      if (isBoth || truths?.get(other) === !truth) {
        assume(frame, side, truth);
      }
    }
  } else if (/^[=!]=$/.test(test.operator) && test.right.kind === 'constant' && test.right.value === null) {
    const isNull = truth === (test.operator === '==');
    keep(
      test.left,
      !isNull,
      (option) => (isEqual(machine, option, NOTHING) ?? isEqual(machine, NOTHING, option)) !== !isNull,
    );
  }
}

/** Runs each from the same state, and joins what they leave. Gives the results of those that came to their end. */
export function inBranches(frame: Frame, sides: readonly (() => Held | undefined)[]): Held {
  const { machine, journal: outer } = frame;
  const { thread } = machine;
  const { branch, answer } = thread;
  if (thread.flow !== 'alive') {
    return NOTHING;
  }
  const changed = new Map<Scope, Set<string>>();
  const ends = sides.map((side) => {
    const journal: NonNullable<Frame['journal']> = new Map();
    frame.journal = journal;
    Object.assign(thread, { branch: { parent: branch }, flow: 'alive', answer });
    const result = side();
    const written = new Map<Scope, Map<string, Held | undefined>>();
    for (const [scope, overwritten] of journal) {
      written.set(scope, new Map([...overwritten.keys()].map((key) => [key, scope.variables.get(key)])));
      for (const [key, before] of overwritten) {
        changed.set(scope, (changed.get(scope) ?? new Set()).add(key));
        if (before) {
          scope.variables.set(key, before);
        } else {
          scope.variables.delete(key);
        }
      }
    }
    return { result, written, flow: thread.flow, answer: thread.answer };
  });
  const living = ends.filter(({ flow }) => flow !== 'dead');
  frame.journal = outer;
  thread.branch = branch;
  thread.flow = living.some(({ flow }) => flow === 'alive') ? 'alive' : living.length > 0 ? 'jumped' : 'dead';
  thread.answer = living.length > 0 ? Math.min(...living.map((end) => end.answer)) : answer;
  for (const [scope, keys] of changed) {
    for (const key of keys) {
      const valuesIn = (some: typeof ends): Held[] =>
        some.flatMap(({ written }) => written.get(scope)?.get(key) ?? scope.variables.get(key) ?? []);
      // A closure that a branch returned still needs the variables that it declared.
      const values = valuesIn(living);
      setIn(frame, scope, key, joinHeld(machine, values.length > 0 ? values : valuesIn(ends)));
    }
  }
  return joinHeld(
    machine,
    living.flatMap(({ result }) => result ?? []),
  );
}

/** Runs the side that a condition picks, or both. */
export function choose(
  frame: Frame,
  test: Expression,
  value: Held,
  ifTrue: () => Held | undefined,
  ifFalse: () => Held | undefined,
): Held {
  const { machine } = frame;
  const truth = truthOf(machine, peek(value));
  if (truth !== undefined) {
    return (truth ? ifTrue() : ifFalse()) ?? NOTHING;
  }
  const side = (outcome: boolean, run: () => Held | undefined) => (): Held | undefined => {
    if (machine.isWalking) {
      assume(frame, test, outcome);
    }
    return run();
  };
  return inBranches(frame, [side(true, ifTrue), side(false, ifFalse)]);
}

/** For code that may not run at all. */
export function perhaps(frame: Frame, run: () => Held | undefined): Held {
  return inBranches(frame, [run, () => undefined]);
}
