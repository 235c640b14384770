import { assign, declare, element, evaluate, name, opaque, temporary } from '../../../code/ir/build';
import type { Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { noteStoredFunction } from './composites';
import type { Context } from './context';
import { lowerAll, lowerExpression, lowerField, operate } from './expressions';
import { lowerType, zeroValue } from './types';

interface Values {
  /** Must run before the values are read. */
  setup: Statement[];
  values: Expression[];
}

/** Takes a single call apart if it must give several values. */
export function spreadResults(given: Expression[], count: number): Values {
  const [only] = given;
  if (!only || given.length > 1 || count <= 1) {
    return { setup: [], values: given };
  }
  const { start, end } = only;
  const holder = temporary(only, 'results');
  const values = Array.from(
    { length: count },
    (_, position): Expression => ({
      kind: 'result',
      start,
      end,
      of: name(only, holder),
      position,
      isLast: position === count - 1,
    }),
  );
  return { setup: [declare(only, holder, only)], values };
}

/** All values are computed before any is stored, as in `a, b = b, a`. */
export function valuesFor(given: Expression[], count: number): Values {
  if (given.length <= 1) {
    return spreadResults(given, count);
  }
  return {
    setup: given.map((value) => declare(value, temporary(value, 'value'), value)),
    values: given.map((value) =>
      value.kind === 'constant' ? value : name(value, temporary(value, 'value')),
    ),
  };
}

export function declareVariable(
  identifier: SyntaxNode,
  type: SyntaxNode | undefined,
  given: Expression | undefined,
  context: Context,
): Statement {
  const { text } = identifier;
  if (text === '_') {
    return evaluate(given ?? opaque(identifier));
  }
  const value = given && namedAfter(given, text);
  if (!context.addressed.has(text)) {
    return declare(identifier, text, value ?? zeroValue(type), lowerType(type));
  }
  // Only a value with an identity can be written to through a pointer. Any type gives it one.
  const initial = value?.kind === 'constant' ? undefined : value;
  return declare(identifier, text, initial, lowerType(type) ?? opaque(identifier));
}

export function namedAfter(value: Expression, target: string): Expression {
  if (value.kind === 'function') {
    value.definition.name ||= target;
  }
  return value;
}

/** Gives values to the `left` of an assignment, a short declaration, a range or a receive. */
export function bindLeft(node: SyntaxNode, given: Expression[], context: Context): Statement[] {
  const targets = node.field('left')?.children ?? [];
  const { setup, values } = valuesFor(given, targets.length);
  const isDeclaration = node.tokens.includes(':=');
  const stores = targets.map((target, position) => {
    const value = values[position] ?? opaque(target);
    return isDeclaration || target.text === '_'
      ? declareVariable(target, undefined, value, context)
      : store(node, target, value, context);
  });
  return targets.length > 0 ? [...setup, ...stores] : given.map(evaluate);
}

export function lowerAssignment(node: SyntaxNode, context: Context): Statement[] {
  const given = lowerAll(node.field('right'), context);
  const [token = '='] = node.tokens;
  const [target] = node.field('left')?.children ?? [];
  return token === '=' || token === ':=' || !target || !given[0]
    ? bindLeft(node, given, context)
    : [update(node, target, token.slice(0, -1), given[0], context)];
}

export function update(
  at: Span,
  target: SyntaxNode,
  token: string,
  operand: Expression,
  context: Context,
): Statement {
  return store(at, target, operate(at, token, lowerExpression(target, context), operand), context);
}

function store(at: Span, node: SyntaxNode, value: Expression, context: Context): Statement {
  const isThroughPointer = node.type === 'unary_expression' && node.tokens[0] === '*';
  const target = isThroughPointer
    ? element(node, lowerField(node, 'operand', context))
    : lowerExpression(node, context);
  if (target.kind === 'member') {
    noteStoredFunction({ name: target.name, value }, context);
  }
  const isNamed = target.kind === 'name' || target.kind === 'member';
  return evaluate(assign(at, target, isNamed ? namedAfter(value, target.name) : value));
}
