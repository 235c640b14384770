import type { Expression, Statement, StatementOf } from '../../../code/ir/ir';
import { assignVariable, valueOfType } from './declarations';
import { evaluate } from './expressions';
import type { Frame, JumpTarget } from './frame';
import { compareEqual } from './guards';
import { Cell, type Path } from './memory';
import { checkReturn } from './sinks';
import { openThing } from './thing';
import { evaluateApart } from './top-level';
import { join, joinAll, NOTHING, thingValue, truthOf, UNKNOWN, type Value } from './value';

/** A loop is run again while that teaches something new. Deeply nested ones get fewer turns. */
const LOOP_TURNS = [5, 4, 3, 2];

export function runStatements(frame: Frame, statements: readonly Statement[]): void {
  for (const statement of statements) {
    if (!frame.isReachable) {
      return;
    }
    runStatement(frame, statement);
  }
}

function runBlock(frame: Frame, statements: readonly Statement[]): Value {
  frame.inScope(frame.scope.inner(), () => runStatements(frame, statements));
  return UNKNOWN;
}

function runStatement(frame: Frame, statement: Statement): void {
  switch (statement.kind) {
    case 'expression':
      evaluate(frame, statement.expression);
      break;
    case 'declare':
      runDeclaration(frame, statement);
      break;
    case 'if':
      branchOn(frame, evaluate(frame, statement.test), (truth) =>
        runBlock(frame, truth ? statement.ifTrue : statement.ifFalse),
      );
      break;
    case 'loop':
      runLoop(frame, statement);
      break;
    case 'switch':
      runSwitch(frame, statement);
      break;
    case 'try':
      runTry(frame, statement);
      break;
    case 'block':
      withJumpTarget(frame, 'block', statement.label, () => runBlock(frame, statement.body));
      break;
    case 'return':
      frame.leave(frame.returns, returnedValue(frame, statement.value));
      break;
    case 'throw': {
      const value = statement.value && evaluate(frame, statement.value);
      frame.run.thrown.at(-1)?.push(value ?? UNKNOWN);
      frame.isReachable = false;
      break;
    }
    default:
      jump(frame, statement);
  }
}

/** Follows only the branch that a constant condition allows, and both otherwise. */
export function branchOn(frame: Frame, test: Value, follow: (truth: boolean) => Value): Value {
  const known = truthOf(test);
  if (!frame.isReachable) {
    return UNKNOWN;
  }
  if (known !== undefined) {
    return follow(known);
  }
  return frame.eitherOf(
    [true, false].map((truth) => () => {
      frame.assume(test, truth);
      return follow(truth);
    }),
  );
}

export function returnedValue(frame: Frame, expression: Expression | undefined): Value {
  if (!expression) {
    return NOTHING;
  }
  const value = evaluate(frame, expression);
  checkReturn(frame, value, expression);
  return value;
}

function runDeclaration(frame: Frame, { name, at, type, value, lazy }: StatementOf<'declare'>): void {
  const { scope } = frame;
  const initialise = (inner: Frame): Value => {
    const initial = value ? evaluate(inner, value) : thingValue(openThing(inner.memory.now, []));
    return assignVariable(inner, name, type ? valueOfType(inner, initial, type) : initial, at);
  };
  const cell = new Cell(UNKNOWN, frame.memory.now);
  if (lazy) {
    cell.pending = () => evaluateApart(scope, initialise);
  } else {
    cell.value = initialise(frame);
  }
  if (type) {
    cell.type = type;
  }
  scope.declare(name, cell);
}

function withJumpTarget(
  frame: Frame,
  kind: JumpTarget['kind'],
  label: string | undefined,
  work: (target: JumpTarget) => void,
): void {
  const target: JumpTarget = { kind, label, breaks: { mark: frame.memory.mark(), paths: [] } };
  frame.jumps.push(target);
  work(target);
  frame.jumps.pop();
  if (target.breaks.paths.length > 0) {
    frame.leave(target.breaks);
    frame.arrive(target.breaks);
  }
}

function jump(frame: Frame, { kind, label }: Extract<Statement, { kind: 'break' | 'continue' }>): void {
  const target = frame.jumps.findLast((candidate) => {
    if (label !== undefined) {
      return candidate.label === label;
    }
    return candidate.kind === 'loop' || (kind === 'break' && candidate.kind === 'switch');
  });
  const destination = kind === 'break' ? target?.breaks : target?.continues;
  if (destination) {
    frame.leave(destination);
  }
}

function runLoop(frame: Frame, loop: StatementOf<'loop'>): void {
  const turns = LOOP_TURNS[frame.jumps.filter(({ kind }) => kind === 'loop').length] ?? 1;
  withJumpTarget(frame, 'loop', loop.label, (target) => {
    const leaveIfDone = (): void => {
      branchOn(frame, loop.test ? evaluate(frame, loop.test) : UNKNOWN, (goesOn) => {
        if (!goesOn) {
          frame.leave(target.breaks);
        }
        return UNKNOWN;
      });
    };
    const runBody = (): void => {
      target.continues = { mark: frame.memory.mark(), paths: [] };
      runBlock(frame, loop.body);
      if (target.continues.paths.length > 0) {
        frame.leave(target.continues);
        frame.arrive(target.continues);
      }
      runStatements(frame, loop.update ?? []);
    };

    if (loop.atLeastOnce) {
      runBody();
    }
    let hasGrown = true;
    for (let turn = 0; turn < turns && hasGrown && frame.isReachable; turn++) {
      const mark = frame.memory.mark();
      const before = frame.memory.pathFrom(mark, UNKNOWN);
      leaveIfDone();
      runBody();
      hasGrown =
        frame.isReachable && frame.memory.merge(mark, [before, frame.memory.pathFrom(mark, UNKNOWN)]);
    }
    if (frame.isReachable) {
      leaveIfDone();
    }
    frame.isReachable = false;
  });
}

function runSwitch(frame: Frame, { subject, cases, label }: StatementOf<'switch'>): void {
  const value = evaluate(frame, subject);
  const tests = cases.map((branch) =>
    branch.tests.map((test) => compareEqual(frame, value, evaluate(frame, test))),
  );
  const certain = tests.findIndex((matches) => matches.some((match) => truthOf(match) === true));

  frame.inScope(frame.scope.inner(), () =>
    withJumpTarget(frame, 'switch', label, ({ breaks: { mark } }) => {
      let fallen: Path[] = [];
      const enter = (matches: readonly Value[]): void => {
        const entries = matches
          .filter((match) => truthOf(match) !== false)
          .map((match) => {
            frame.memory.undo(mark);
            frame.assume(match, true);
            return frame.memory.pathFrom(mark, UNKNOWN);
          });
        frame.arrive({ mark, paths: [...fallen, ...entries] });
      };
      const otherwise = certain === -1 ? [UNKNOWN] : [];
      for (const [position, branch] of cases.entries()) {
        const matches = certain === -1 || position <= certain ? (tests[position] ?? []) : [];
        enter(branch.tests.length === 0 ? otherwise : matches);
        runStatements(frame, branch.body);
        fallen = [];
        frame.leave({ mark, paths: fallen });
      }
      enter(cases.some((branch) => branch.tests.length === 0) ? [] : otherwise);
    }),
  );
}

/** An exception may come at any point, so a handler sees every value that a variable had in the body. */
function runTry(frame: Frame, { body, handlers, cleanup }: StatementOf<'try'>): void {
  const { memory, run } = frame;
  const mark = memory.mark();
  const everHeld = new Map<Cell, Value>();
  const thrown: Value[] = [];
  memory.observers.push({
    onWrite: (cell, value) => everHeld.set(cell, join(everHeld.get(cell) ?? cell.value, value)),
  });
  run.thrown.push(handlers.length > 0 ? thrown : (run.thrown.at(-1) ?? thrown));
  try {
    runBlock(frame, body);
  } finally {
    run.thrown.pop();
    memory.observers.pop();
  }

  const interrupted: Path = { values: everHeld, checks: new Map(), result: UNKNOWN };
  const ends = { mark, paths: [] };
  frame.leave(ends);
  for (const handler of handlers) {
    frame.arrive({ mark, paths: [interrupted] });
    frame.inScope(frame.scope.inner(), () => {
      const error = joinAll([thingValue(openThing(memory.now, [])), ...thrown]);
      frame.scope.declare(handler.name ?? '', new Cell(error, memory.now));
      runStatements(frame, handler.body);
    });
    frame.leave(ends);
  }

  // After a return or a throw the clean-up still runs, though nothing after it does.
  const goesOn = ends.paths.length > 0;
  frame.arrive(goesOn ? ends : { mark, paths: [interrupted] });
  runBlock(frame, cleanup);
  frame.isReachable &&= goesOn;
}
