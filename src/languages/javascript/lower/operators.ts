import { assign, binary, constant, declare, name, not, opaque, temporary } from '../../../code/ir/build';
import type { BinaryOperator, Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { lowerExpression } from './expressions';
import { bindPattern, isPattern } from './patterns';

const OPERATORS = new Map<string, BinaryOperator>([
  ...(['+', '-', '*', '/', '%', '==', '!=', '<', '<=', '>', '>=', '??', 'in'] as const).map(
    (operator) => [operator, operator] as const,
  ),
  ['===', '=='],
  ['!==', '!='],
  ['&&', 'and'],
  ['||', 'or'],
]);

export function lowerBinary(node: SyntaxNode, context: Context): Expression {
  const left = lowerExpression(node.field('left'), context);
  return operate(node, node.tokens[0] ?? '', left, lowerExpression(node.field('right'), context));
}

function operate(at: Span, token: string, left: Expression, right: Expression): Expression {
  const operator = OPERATORS.get(token);
  if (operator) {
    return binary(at, operator, left, right);
  }
  return token === 'instanceof' ? opaque(at, [left, right]) : someNumber(at, binary(at, '*', left, right));
}

/** Arithmetic whose result is not worked out. Unlike an opaque value, it stays as predictable as its operand. */
function someNumber(at: Span, operand: Expression): Expression {
  return binary(at, '*', operand, opaque(at));
}

export function lowerUnary(node: SyntaxNode, context: Context): Expression {
  const operand = lowerExpression(node.field('argument'), context);
  switch (node.tokens[0]) {
    case '!':
      return not(node, operand);
    case 'typeof':
      return { kind: 'typeof', ...node.span, operand };
    case '-':
      return binary(node, '*', operand, constant(node, -1));
    case '+':
      return binary(node, '*', operand, constant(node, 1));
    case '~':
      // `~list.indexOf(item)` is an old way to say that it is there.
      return operand.kind === 'call' && operand.callee.kind === 'member' && operand.callee.name === 'indexOf'
        ? binary(node, '!=', operand, constant(node, -1))
        : someNumber(node, operand);
    default:
      return opaque(node, [operand]);
  }
}

export function lowerUpdate(node: SyntaxNode, context: Context): Expression {
  const target = lowerTarget(node.field('argument'), context);
  // A subtraction, because `+` could also join text.
  const step = constant(node, node.tokens.includes('++') ? -1 : 1);
  // Its value is left unknown, since it may be that from before or after the step.
  return opaque(node, [assign(node, target, binary(node, '-', target, step))]);
}

export function lowerTarget(node: SyntaxNode | undefined, context: Context): Expression {
  const target = lowerExpression(node, context);
  return target.kind === 'cast' ? target.value : target;
}

export function lowerAssignment(node: SyntaxNode, context: Context): Expression {
  const left = node.field('left');
  if (left && isPattern(left)) {
    const whole = name(node, temporary(node, 'assigned'));
    const body = [
      declare(node, temporary(node, 'assigned'), lowerExpression(node.field('right'), context)),
      ...bindPattern(left, whole, 'assign', context),
    ];
    return { kind: 'block', ...node.span, body, result: whole };
  }
  const target = lowerTarget(left, context);
  const isNamed = (target.kind === 'name' || target.kind === 'member') && target.name !== 'exports';
  return assign(node, target, lowerExpression(node.field('right'), context, isNamed ? target.name : ''));
}

export function lowerCompoundAssignment(node: SyntaxNode, context: Context): Expression {
  const target = lowerTarget(node.field('left'), context);
  const token = (node.tokens[0] ?? '').slice(0, -1);
  return assign(node, target, operate(node, token, target, lowerExpression(node.field('right'), context)));
}
