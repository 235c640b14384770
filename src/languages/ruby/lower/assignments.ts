import {
  assign,
  binary,
  block,
  call,
  constant,
  declare,
  element,
  evaluate,
  index,
  member,
  name,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { lowerConstant } from './declarations';
import { lowerExpression, operate } from './expressions';
import { isConstant } from './nodes';

export function lowerAssignment(context: Context, node: SyntaxNode): Expression {
  const [left = node, right] = [node.field('left'), node.field('right')];
  if (isConstant(left)) {
    return lowerConstant(context, node, left, right);
  }
  if (left.type === 'identifier') {
    context.addLocal(left.text);
  }
  const value = lowerExpression(context, right, node);
  if (node.type === 'assignment') {
    return assignTo(context, left, value, node);
  }
  const operator = node.tokens.at(-1)?.slice(0, -1) ?? '';
  const before = lowerExpression(context, left);
  if (operator === '||' || operator === '&&') {
    return binary(node, operator === '||' ? 'or' : 'and', before, assignTo(context, left, value, node));
  }
  return assignTo(context, left, operate(node, operator, before, value), node);
}

export function assignTo(context: Context, target: SyntaxNode, value: Expression, at: Span): Expression {
  switch (target.type) {
    case 'identifier':
      context.addLocal(target.text);
      return assign(at, name(target, target.text), value);
    case 'call': {
      const owner = lowerExpression(context, target.field('receiver'), target);
      const method = target.field('method')?.text ?? '';
      // In Active Model these are one method.
      return method === 'attributes' && target.field('receiver')?.type !== 'self'
        ? call(at, member(target, owner, 'assign_attributes'), [value])
        : assign(at, member(target, owner, method), value);
    }
    case 'element_reference': {
      const [owner, key] = [0, 1].map((position) =>
        lowerExpression(context, target.children[position], target),
      );
      return owner && key ? assign(at, index(target, owner, key), value) : value;
    }
    case 'left_assignment_list':
    case 'destructured_left_assignment':
    case 'destructured_parameter':
      return takenApart(context, target.children, value, at);
    case 'instance_variable':
    case 'class_variable':
    case 'global_variable':
      return assign(at, lowerExpression(context, target), value);
    default:
      return value;
  }
}

export function takenApart(
  context: Context,
  targets: readonly SyntaxNode[],
  value: Expression,
  at: Span,
): Expression {
  const whole = temporary(at, 'whole');
  const isRest = ({ type }: SyntaxNode): boolean => type === 'rest_assignment' || type === 'splat_parameter';
  const rest = targets.findIndex(isRest);
  const parts = targets.map((target, position) => {
    const of = name(target, whole);
    if (isRest(target)) {
      const others: Expression = { kind: 'slice', ...target.span, of, from: constant(target, position) };
      return assignTo(context, target.children[0] ?? target, others, target);
    }
    const item =
      rest !== -1 && position > rest ? element(target, of) : index(target, of, constant(target, position));
    return assignTo(context, target, item, target);
  });
  return block(at, [declare(at, whole, value), ...parts.map(evaluate)], name(at, whole));
}

/** A method that changes a text in place, as an assignment to the variable that its chain starts with. */
export function changed(
  context: Context,
  receiver: SyntaxNode | undefined,
  value: Expression,
  at: Span,
): Expression {
  if (receiver?.type === 'binary' && receiver.tokens.includes('<<')) {
    return changed(context, receiver.field('left'), value, at);
  }
  const isVariable =
    receiver?.type === 'instance_variable' ||
    (receiver?.type === 'identifier' && context.isLocal(receiver.text));
  return isVariable ? assignTo(context, receiver, value, at) : value;
}
