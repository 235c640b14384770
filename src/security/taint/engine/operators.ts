import type { BinaryOperator, Constant, ExpressionOf } from '../../../code/ir/ir';
import { appendAll, newList } from './collections';
import { evaluate } from './expressions';
import { elementOf } from './fields';
import type { Frame } from './frame';
import { compareEqual, comparePosition, contains, negate } from './guards';
import { branchOn } from './statements';
import { deriveTaints, mergeTaints } from './taint';
import { concatenate, format } from './text';
import { namesOf, openThing } from './thing';
import { constantValue, thingValue, UNKNOWN, type Value } from './value';

type Arithmetic = Exclude<BinaryOperator, 'and' | 'or' | '??' | 'in' | '==' | '!='>;

const ARITHMETIC: Record<Arithmetic, (a: number, b: number) => Constant> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  div: (a, b) => Math.trunc(a / b),
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export function evaluateBinary(frame: Frame, { operator, left, right }: ExpressionOf<'binary'>): Value {
  const a = evaluate(frame, left);
  if (operator === 'and' || operator === 'or') {
    const goesOnIf = operator === 'and';
    return branchOn(frame, a, (truth) => (truth === goesOnIf ? evaluate(frame, right) : { ...a, truth }));
  }
  if (operator === '??') {
    return branchOn(frame, compareEqual(frame, a, constantValue(null)), (isNull) =>
      isNull ? evaluate(frame, right) : a,
    );
  }

  const b = evaluate(frame, right);
  switch (operator) {
    case '==':
      return compareEqual(frame, a, b);
    case '!=':
      return negate(compareEqual(frame, a, b));
    case 'in':
      return contains(frame, b, a);
    default:
      return calculate(frame, operator, a, b);
  }
}

function calculate(frame: Frame, operator: Arithmetic, a: Value, b: Value): Value {
  if (typeof a.constant === 'number' && typeof b.constant === 'number') {
    return constantValue(ARITHMETIC[operator](a.constant, b.constant));
  }
  if (operator === '+') {
    return isList(frame, a) && frame.unit.language === 'python'
      ? joinLists(frame, a, b)
      : concatenate(frame, [a, b]);
  }
  if (/[<>]/.test(operator)) {
    return comparePosition(a, operator, b);
  }
  if (frame.unit.language === 'python' && operator === '%') {
    return format(frame, a, b.things.length > 0 ? [elementOf(frame, b)] : [b]);
  }
  const taints = mergeTaints(a.taints, b.taints);
  if (frame.unit.language === 'python' && operator === '/') {
    // With pathlib this joins a path.
    const names = [
      ...namesOf(a)
        .filter((name) => name.startsWith('pathlib.'))
        .slice(0, 1),
      '?path',
    ];
    return thingValue(openThing(frame.memory.now, names), deriveTaints(taints, '(/'));
  }
  // A number cannot carry an attack, but it is as predictable as what it was made from.
  return { ...UNKNOWN, taints: taints.filter(({ kind }) => kind === 'random') };
}

function isList(frame: Frame, { things }: Value): boolean {
  return things.some(
    (thing) => !thing.isOpen && typeof frame.memory.read(thing.length).constant === 'number',
  );
}

function joinLists(frame: Frame, a: Value, b: Value): Value {
  const list = newList(frame, []);
  appendAll(frame, list, a);
  appendAll(frame, list, b);
  return list;
}
