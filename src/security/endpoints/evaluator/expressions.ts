import { list } from '../../../code/ir/build';
import type { Argument, Expression, ExpressionOf } from '../../../code/ir/ir';
import { evaluateCall } from './calls';
import { areEqual, choose, truthOf } from './conditions';
import type { Frame } from './machine';
import { anyItem, readIndex, readMember, typedLater, writeMember } from './members';
import { readProperty, withItsReceiver, writeProperty } from './receivers';
import { contains, formatted } from './standard';
import { runBlock } from './statements';
import {
  constant,
  either,
  failure,
  force,
  type Held,
  isNothing,
  joinText,
  NOTHING,
  optionsOf,
  originIn,
  peek,
  principal,
  record,
  textOf,
  unknown,
  type Value,
} from './values';
import { importOf, readName, writeName } from './variables';

const MAX_ITEMS = 10_000;

export function evaluate(frame: Frame, expression: Expression): Held {
  const { machine } = frame;
  machine.thread.fuel.left -= 1;
  const held = compute(frame, expression);
  return machine.isWalking ? force(held) : held;
}

function compute(frame: Frame, expression: Expression): Held {
  const { machine } = frame;
  const { observer } = machine.thread;
  const from = (parts: readonly Expression[], make: (...values: Value[]) => Held): Held => {
    const held = parts.map((part) => evaluate(frame, part));
    return machine.lift(held, () => make(...held.map(force)), frame, expression);
  };
  switch (expression.kind) {
    case 'constant':
      return constant(expression.value);
    case 'name': {
      if (expression.receivers) {
        return evaluate(frame, withItsReceiver(frame, expression, 'read'));
      }
      const held = readName(frame, expression);
      return observer.onName?.(frame, expression, held) ?? held;
    }
    case 'self':
    case 'super':
      return frame.self ?? unknown();
    case 'member':
      return from([expression.object], (owner = NOTHING) =>
        expression.isProperty
          ? readProperty(frame, expression, owner)
          : readMember(frame, expression, owner, expression.name, lastName(expression.object)),
      );
    case 'index':
      return from([expression.object, keyOf(expression.index)], (owner = NOTHING, key = NOTHING) => {
        const holder = lastName(expression.object);
        const item = readIndex(frame, expression, owner, key, holder);
        observer.onLookUp?.(holder ?? '', owner, key);
        return expression.withPresence
          ? { kind: 'list', items: [item, fromTruth(contains(frame, expression, owner, key))], isTuple: true }
          : item;
      });
    case 'element':
      return from([expression.of], (owner = NOTHING) => anyItem(frame, owner));
    case 'result':
      return from([expression.of], (all = NOTHING) => resultAt(all, expression.position));
    case 'call':
      return evaluateCall(frame, expression);
    case 'text':
      return from(expression.parts, (...parts) => joinText(parts));
    case 'not':
      return from([expression.operand], (operand) => fromTruth(truthOf(machine, operand), true));
    case 'typeof':
      return from([expression.operand], (operand) =>
        operand?.kind === 'absent' ? constant('undefined') : unknown(),
      );
    case 'is':
      return from([expression.value], (value = NOTHING) =>
        value.kind === 'absent' || isNothing(value)
          ? constant(false)
          : fromTruth(isGivenAs(value, expression.type)),
      );
    case 'binary':
      return /^(and|or|\?\?)$/.test(expression.operator)
        ? logical(frame, expression)
        : from([expression.left, expression.right], (left = NOTHING, right = NOTHING) =>
            operate(frame, expression, left, right),
          );
    case 'conditional':
      return conditional(frame, expression);
    case 'assign':
      return assign(frame, expression);
    case 'list': {
      const { items, isOpen } = spread(frame, expression.items);
      const place = machine.isWalking ? undefined : { frame, at: expression };
      return {
        kind: 'list',
        items,
        isTuple: expression.isTuple,
        isOpen: isOpen || expression.isOpenEnded,
        epoch: machine.thread.epoch,
        place,
      };
    }
    case 'record':
      return recordOf(frame, expression);
    case 'function': {
      const value: Value = { kind: 'function', id: expression.definition.id ?? '', scope: frame.scope };
      value.self = expression.definition.keepsSelf ? frame.self : undefined;
      observer.onFunction?.(frame, value);
      return value;
    }
    case 'class':
      observer.onClass?.(frame, expression.definition.id ?? '');
      return { kind: 'class', id: expression.definition.id ?? '', scope: frame.scope };
    case 'import':
      return importOf(frame, expression);
    case 'cast':
      return typedLater(frame, evaluate(frame, expression.value), expression.type);
    case 'copy':
      return evaluate(frame, expression.value);
    case 'address': {
      // A pointer to a role is there to be filled.
      const held = evaluate(frame, expression.of);
      return held.kind === 'absent' && held.isRole ? unknown() : held;
    }
    case 'block':
      runBlock(frame, expression.body);
      return evaluate(frame, expression.result);
    case 'slice':
      return from([expression.of], derive);
    case 'derived':
    case 'opaque':
      return from(expression.from, derive);
    default:
      return unknown();
  }
}

/** What a framework hands over is of the type that its rule names. */
function isGivenAs(value: Value, type: Expression | undefined): true | undefined {
  return (
    (value.kind === 'object' && value.isGiven && value.names.at(-1)?.endsWith(`.${lastName(type)}`)) ||
    undefined
  );
}

/** Several keys, as a generic type has, are lowered to one opaque value. */
function keyOf(key: Expression): Expression {
  return key.kind === 'opaque' && key.from.length > 1 ? list(key, key.from) : key;
}

export function lastName(expression: Expression | undefined): string | undefined {
  return expression?.kind === 'name' || expression?.kind === 'member' ? expression.name : undefined;
}

export function fromTruth(truth: boolean | undefined, isNegated = false): Value {
  return truth === undefined ? unknown() : constant(truth !== isNegated);
}

function derive(...values: Value[]): Value {
  return values.find(({ kind }) => kind === 'absent') ?? unknown({ origin: originIn(values) });
}

function resultAt(all: Value, position: number): Value {
  return either(
    optionsOf(all).map((option) => {
      if (option.kind === 'list') {
        return force(option.items[position] ?? unknown());
      }
      return position === 0 || option.kind === 'absent' ? option : unknown();
    }),
  );
}

/** The positional ones among arguments or items. */
export function spread(
  frame: Frame,
  given: readonly Argument[],
  keywords?: Map<string, Held>,
): { items: Held[]; isOpen: boolean } {
  const items: Held[] = [];
  let isOpen = false;
  for (const { value, name, spread: isSpread } of given) {
    const held = evaluate(frame, value);
    const first = peek(held);
    const isResults =
      frame.machine.semantics.spreadsResults &&
      value.kind === 'call' &&
      first?.kind === 'list' &&
      first.isTuple;
    const all = isSpread || isResults ? principal(held) : undefined;
    if (name !== undefined) {
      keywords?.set(name, held);
    } else if (all?.kind === 'list') {
      items.push(...all.items.slice(0, Math.max(0, MAX_ITEMS - items.length)));
      isOpen ||= Boolean(all.isOpen);
    } else if (all?.kind === 'object' && !all.isOpen && keywords) {
      for (const [key, field] of all.fields ?? []) {
        keywords.set(key, field);
      }
    } else if (!all || !isNothing(all)) {
      // What cannot be taken apart stays as one item, since it may be a guard.
      items.push(held);
      isOpen ||= all !== undefined;
    }
  }
  return { items, isOpen };
}

function recordOf(frame: Frame, { entries }: ExpressionOf<'record'>): Held {
  const { machine } = frame;
  const parts = entries.map(({ key, value }) => ({
    key: key && evaluate(frame, key),
    value: evaluate(frame, value),
  }));
  return machine.lift(
    parts.map(({ key, value }) => key ?? value),
    () => {
      const { branch, epoch } = machine.thread;
      const made = record([], { branch, epoch });
      for (const { key, value } of parts) {
        const known = key ? force(key) : principal(value);
        if (key && known.kind === 'constant') {
          made.fields?.set(String(known.value), value);
        } else if (!key && known.kind === 'object') {
          for (const [name, field] of known.fields ?? []) {
            made.fields?.set(name, field);
          }
          made.isOpen ||= known.isOpen;
          made.origin ??= known.origin;
        } else {
          made.isOpen ||= key !== undefined;
        }
      }
      return made;
    },
    parts,
  );
}

function conditional(frame: Frame, { test, ifTrue, ifFalse }: ExpressionOf<'conditional'>): Held {
  const isBlank = (part: Expression): boolean => part.kind === 'opaque' && part.from.length === 0;
  if (!isBlank(test) || !isBlank(ifFalse) || ifTrue.kind !== 'call') {
    return choose(
      frame,
      test,
      evaluate(frame, test),
      () => evaluate(frame, ifTrue),
      () => evaluate(frame, ifFalse),
    );
  }
  // This is how a call is lowered whose failure is handled by what follows.
  const { thread } = frame.machine;
  const { flow } = thread;
  const result = evaluate(frame, ifTrue);
  const hasFailed = thread.flow !== flow;
  thread.flow = flow;
  return hasFailed ? failure() : result;
}

function logical(frame: Frame, { operator, left, right }: ExpressionOf<'binary'>): Held {
  const { machine } = frame;
  const first = evaluate(frame, left);
  const known = peek(first);
  const decide = (option: Value): boolean | undefined =>
    operator === '??' && option.kind === 'constant' ? !isNothing(option) : truthOf(machine, option);
  const kept = (value: Value): Value => {
    const options = optionsOf(value).filter((option) => decide(option) !== (operator === 'and'));
    const decided = (option: Value): Value =>
      operator === 'and'
        ? constant(false)
        : option.kind === 'object' && operator === 'or'
          ? { ...option, truth: true }
          : option;
    return either(options.map((option) => (decide(option) === undefined ? decided(option) : option)));
  };
  if (!known) {
    const second = choose(
      frame,
      left,
      first,
      () => evaluate(frame, right),
      () => undefined,
    );
    return machine.defer(() => {
      const truth = decide(force(first));
      return truth === undefined
        ? either([kept(force(first)), force(second)])
        : truth === (operator === 'and')
          ? second
          : first;
    }, [operator, first, second]);
  }
  const other = (): Held => {
    const value = evaluate(frame, right);
    frame.truths?.set(right, truthOf(machine, peek(value)));
    // An empty stand-in for a credential is as absent.
    const isEmpty =
      value.kind === 'list' ? value.items.length === 0 : value.kind === 'constant' && !value.value;
    return known.kind === 'absent' && isEmpty ? known : value;
  };
  frame.truths = (frame.truths ?? new Map()).set(left, decide(known)).set(right, undefined);
  const own = (): Held => kept(known);
  return operator === 'and'
    ? choose(frame, left, fromTruth(decide(known)), other, own)
    : choose(frame, left, fromTruth(decide(known)), own, other);
}

function operate(frame: Frame, expression: ExpressionOf<'binary'>, left: Value, right: Value): Value {
  const { machine } = frame;
  const { operator } = expression;
  if (operator === '==' || operator === '!=') {
    const truth = areEqual(machine, left, right);
    const column = operator === '==' ? lastName(expression.left) : undefined;
    // An ORM makes a condition of it.
    const isColumn = column !== undefined && left.kind === 'object' && left.parent?.kind === 'class';
    return isColumn ? unknown({ compared: { column, value: right } }) : fromTruth(truth, operator === '!=');
  }
  if (operator === 'in') {
    return fromTruth(contains(frame, expression, right, left));
  }
  if (/^[<>]/.test(operator)) {
    // What is absent has no length, no rank and no position.
    const isLess = left.kind === 'absent' ? true : right.kind === 'absent' ? false : undefined;
    return fromTruth(isLess, operator.startsWith('>'));
  }
  if (operator === '+' && left.kind === 'list' && right.kind === 'list') {
    const items = [...left.items, ...right.items].slice(0, MAX_ITEMS);
    return { kind: 'list', items, isOpen: left.isOpen || right.isOpen, epoch: machine.thread.epoch };
  }
  const hasList = (value: Value): boolean =>
    optionsOf(value).some((option) => option.kind === 'list' || (option.kind === 'object' && option.router));
  if (operator === '+' && !machine.isWalking && (hasList(left) || hasList(right))) {
    // What is not known stays as one item, since it may hold routes.
    const partsOf = (value: Value): Held[][] =>
      optionsOf(value).map((option) => (option.kind === 'list' ? option.items : [option]));
    const added = partsOf(right);
    return either(
      partsOf(left).flatMap((start) =>
        added.map((end) => ({
          kind: 'list',
          items: [...start, ...end].slice(0, MAX_ITEMS),
          isOpen: true,
          epoch: 0,
        })),
      ),
    );
  }
  const isText = (value: Value): boolean =>
    optionsOf(value).some((option) => option.kind === 'text' || textOf(option) !== undefined);
  if (operator === '+' && (isText(left) || isText(right))) {
    return joinText([left, right]);
  }
  if (operator === '%' && isText(left)) {
    return formatted(left, right.kind === 'list' ? right.items.map(force) : [right]);
  }
  // Conditions of a query are joined by these.
  return operator === '&' && left.kind === 'object' && left.compared
    ? { kind: 'list', items: [left, right] }
    : derive(left, right);
}

function assign(frame: Frame, { target: written, value }: ExpressionOf<'assign'>): Held {
  const { machine } = frame;
  const target = withItsReceiver(frame, written, 'write');
  const held = evaluate(frame, value);
  if (machine.thread.flow === 'dead') {
    return held;
  }
  if (target.kind === 'name') {
    writeName(frame, target, held);
  } else if (target.kind === 'member' || target.kind === 'index') {
    const owner = force(evaluate(frame, target.object));
    if (target.kind === 'member' && target.isProperty && writeProperty(frame, target, owner, held)) {
      return held;
    }
    const name = target.kind === 'member' ? target.name : textOf(peek(evaluate(frame, target.index)));
    if (name !== undefined) {
      writeMember(frame, target, owner, name, held);
    } else if ((owner.kind === 'object' || owner.kind === 'list') && owner.epoch === machine.thread.epoch) {
      owner.isOpen = true;
    }
  } else if (target.kind === 'element') {
    append(frame, force(evaluate(frame, target.of)), [held]);
  }
  return held;
}

export function append({ machine }: Frame, target: Value, items: readonly Held[]): void {
  for (const option of optionsOf(target)) {
    if (option.kind === 'list' && option.epoch === machine.thread.epoch && option.items.length < MAX_ITEMS) {
      option.items.push(...items);
    }
  }
}
