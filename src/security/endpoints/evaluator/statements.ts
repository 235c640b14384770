import type { Statement, StatementOf } from '../../../code/ir/ir';
import { evaluateCall } from './calls';
import { areEqual, choose, inBranches, perhaps, truthOf } from './conditions';
import { evaluate, lastName } from './expressions';
import type { Frame } from './machine';
import { itemsOf, typedLater } from './members';
import { failure, force, type Held, NOTHING, peek, unknown } from './values';
import { asHeldBy, declareVariable } from './variables';

/** While a request is walked, only a short list of constants is gone through item by item. */
const MAX_TURNS = { setup: 500, walk: 24 };

export function runBlock(frame: Frame, statements: readonly Statement[]): undefined {
  for (const statement of statements) {
    if (!frame.machine.isRunning) {
      return;
    }
    run(frame, statement);
  }
}

export function leave(frame: Frame, value: Held): void {
  const { thread } = frame.machine;
  if (thread.flow !== 'dead') {
    thread.observer.onExit?.(frame, value);
    frame.exits.push({ value, answer: thread.answer });
    thread.flow = 'dead';
  }
}

function run(frame: Frame, statement: Statement): void {
  const { thread } = frame.machine;
  thread.fuel.left -= 1;
  switch (statement.kind) {
    case 'expression':
    case 'spawn': {
      const expression = statement.kind === 'spawn' ? statement.call : statement.expression;
      const held =
        expression.kind === 'call' ? evaluateCall(frame, expression, true) : evaluate(frame, expression);
      // Such a file is loaded for what it does.
      if (expression.kind === 'import') {
        force(held);
      }
      break;
    }
    case 'declare': {
      const { name, value, type, variable = name } = statement;
      const given = value ? evaluate(frame, value) : type ? unknown({ epoch: thread.epoch }) : NOTHING;
      declareVariable(frame, variable, typedLater(frame, asHeldBy(name, given), type));
      break;
    }
    case 'if': {
      const { test, ifTrue, ifFalse } = statement;
      choose(
        frame,
        test,
        evaluate(frame, test),
        () => runBlock(frame, ifTrue),
        () => runBlock(frame, ifFalse),
      );
      break;
    }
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
      runBlock(frame, statement.body);
      if (statement.label !== undefined) {
        land(frame);
      }
      break;
    case 'return':
      leave(frame, statement.value ? evaluate(frame, statement.value) : NOTHING);
      break;
    case 'throw': {
      const thrown = statement.value ? evaluate(frame, statement.value) : failure();
      if (thread.flow !== 'dead') {
        thread.observer.onThrow?.(thrown);
      }
      thread.flow = 'dead';
      break;
    }
    default:
      thread.flow = 'jumped';
  }
}

function land({ machine: { thread } }: Frame): undefined {
  thread.flow = thread.flow === 'jumped' ? 'alive' : thread.flow;
}

export function turnsOf({ machine }: Frame, collection: Held): readonly Held[] | undefined {
  const items = itemsOf(force(collection));
  const isShort = machine.isWalking
    ? items &&
      items.length <= MAX_TURNS.walk &&
      items.length > 0 &&
      items.every(({ kind }) => kind === 'constant' || kind === 'function')
    : items && items.length <= MAX_TURNS.setup;
  return isShort ? items : undefined;
}

function runLoop(frame: Frame, { test, over, body, atLeastOnce }: StatementOf<'loop'>): void {
  const { machine, scope } = frame;
  const collection = over && force(evaluate(frame, over));
  const items = collection && turnsOf(frame, collection);
  const turn = (): undefined => {
    runBlock(frame, body);
    land(frame);
  };
  if (collection && items) {
    frame.turns ??= new Map();
    for (const item of items.slice()) {
      // Each turn's closures keep their own variables.
      frame.scope = { variables: new Map(), parent: scope, epoch: machine.thread.epoch };
      frame.turns.set(collection, item);
      turn();
    }
    frame.scope = scope;
    frame.turns.delete(collection);
  } else if (atLeastOnce) {
    turn();
  } else if (
    collection?.kind !== 'absent' &&
    (!test || truthOf(machine, peek(evaluate(frame, test))) !== false)
  ) {
    perhaps(frame, turn);
  }
}

function runSwitch(frame: Frame, { subject, cases }: StatementOf<'switch'>): void {
  const value = peek(evaluate(frame, subject)) ?? unknown();
  const starts: number[] = [];
  let isDecided = false;
  for (const [position, { tests }] of cases.entries()) {
    const truths: (boolean | undefined)[] = isDecided
      ? []
      : tests.map((test) => areEqual(frame.machine, value, peek(evaluate(frame, test)) ?? unknown()));
    starts.push(...(truths.some((truth) => truth !== false) ? [position] : []));
    isDecided ||= truths.includes(true);
  }
  const otherwise = cases.findIndex(({ tests }) => tests.length === 0);
  const sides = [...starts, ...(isDecided ? [] : [otherwise < 0 ? cases.length : otherwise])].map(
    (start) => (): undefined => {
      for (let position = start; position < cases.length && frame.machine.isRunning; position++) {
        runBlock(frame, cases[position]?.body ?? []);
      }
      land(frame);
    },
  );
  if (sides.length === 1) {
    sides[0]?.();
  } else {
    inBranches(frame, sides);
  }
}

/** Any call may throw, so each handler runs. */
function runTry(frame: Frame, { body, handlers, cleanup }: StatementOf<'try'>): void {
  const { machine, exits, isCatching } = frame;
  const { thread } = machine;
  const { branch } = thread;
  const earlier = exits.length;
  const swallows = ({ types = [], body: own }: (typeof handlers)[number]): boolean =>
    own.at(-1)?.kind !== 'throw' &&
    types.every((type) => /^(Base)?Exception$|^Throwable$/.test(lastName(type) ?? ''));
  const catchesAll = Number(handlers.some(swallows));
  const attempt = (): undefined => {
    // What a `try` sets up is as sure as the code around it.
    thread.branch = branch;
    thread.catchers += catchesAll;
    runBlock(frame, body);
    thread.catchers -= catchesAll;
  };
  const catches = handlers.map((handler) => (): undefined => {
    declareVariable(frame, handler.variable ?? '', failure());
    frame.isCatching = true;
    runBlock(frame, handler.body);
    frame.isCatching = isCatching;
  });
  if (catches.length > 0) {
    inBranches(frame, [attempt, ...catches]);
  } else {
    attempt();
  }
  const { flow } = thread;
  const overrides = cleanup.at(-1)?.kind === 'return';
  if (flow !== 'dead' || (overrides && exits.splice(earlier).length > 0)) {
    thread.flow = 'alive';
    runBlock(frame, cleanup);
    thread.flow = machine.isRunning ? flow : thread.flow;
  }
}
