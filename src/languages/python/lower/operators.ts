import { binary, constant, derived, member, not, opaque } from '../../../code/ir/build';
import type { BinaryOperator, Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerAll, lowerField } from './expressions';
import type { Namespace } from './namespace';
import { partsOf } from './nodes';

const OPERATORS = new Map<string, BinaryOperator>([
  ...(['+', '-', '*', '/', '%', 'and', 'or', '==', '!=', '<', '<=', '>', '>=', 'in'] as const).map(
    (operator) => [operator, operator] as const,
  ),
  ['//', 'div'],
  ['<>', '!='],
  ['is', '=='],
  ['is not', '!='],
]);

export function lowerBinary(node: SyntaxNode, names: Namespace): Expression {
  return operate(
    node,
    node.tokens[0] ?? '',
    lowerField(node, 'left', names),
    lowerField(node, 'right', names),
  );
}

export function operate(at: Span, token: string, left: Expression, right: Expression): Expression {
  if (token === 'not in') {
    return not(at, binary(at, 'in', left, right));
  }
  if (token === '%' && right.kind === 'list') {
    // As a call, each value stays paired with its own placeholder.
    return {
      kind: 'call',
      start: at.start,
      end: at.end,
      callee: member(at, left, 'format'),
      args: right.items,
    };
  }
  const operator = OPERATORS.get(token);
  const repeats = token === '*' && [left, right].some(({ kind }) => kind === 'text' || kind === 'list');
  return operator && !repeats ? binary(at, operator, left, right) : derived(at, [left, right]);
}

/** `a < b < c` is `a < b and b < c`. */
export function lowerComparison(node: SyntaxNode, names: Namespace): Expression {
  const operands = lowerAll(partsOf(node), names);
  const [first = opaque(node, operands), ...others] = node.tokens.flatMap((token, position) => {
    const [left, right] = operands.slice(position, position + 2);
    return left && right ? operate(node, token, left, right) : [];
  });
  return others.reduce((all, next) => binary(node, 'and', all, next), first);
}

export function lowerUnary(node: SyntaxNode, names: Namespace): Expression {
  const operand = lowerField(node, 'argument', names);
  if (node.tokens[0] === '-' && operand.kind === 'constant' && typeof operand.value === 'number') {
    return constant(node, -operand.value);
  }
  return derived(node, [operand]);
}
