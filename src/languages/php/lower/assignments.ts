// Assignments, patterns and references.

import { assign, block, constant, declare, evaluate, index, name, temporary } from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { codeIn, lowerExpression } from './expressions';
import { operate } from './operators';
import type { Scope } from './scope';
import { joined, partsOf } from './texts';

const PLACE =
  /^(variable_name|subscript_expression|member_access_expression|scoped_property_access_expression)$/;

export function lowerAssignment(scope: Scope, node: SyntaxNode): Expression {
  const [left, right] = [node.field('left'), node.field('right')];
  if (!left || !right) {
    return lowerExpression(scope, left);
  }
  if (node.type === 'reference_assignment_expression') {
    return refer(scope, node, left, right);
  }
  const operator = node.type === 'assignment_expression' ? '' : (node.tokens[0] ?? '').slice(0, -1);
  if (operator === '.') {
    const value = joined(scope, right, partsOf(scope, right));
    const { start, end } = node;
    return assignTo(
      scope,
      left,
      { kind: 'text', start, end, parts: [lowerExpression(scope, left), value] },
      node,
    );
  }
  const value = lowerExpression(scope, right);
  const given =
    operator === '' ? byValue(right, value) : operate(node, operator, lowerExpression(scope, left), value);
  return assignTo(scope, left, given, node);
}

/** An array is copied when it is assigned. */
export function byValue({ type, start, end }: Span & { type: string }, value: Expression): Expression {
  return PLACE.test(type) ? { kind: 'copy', start, end, value, isArray: true } : value;
}

function refer(scope: Scope, at: Span, left: SyntaxNode, right: SyntaxNode): Expression {
  // A place that moves on, as in `$node = &$node['next']`, or that calls something, cannot be written out again.
  const isFixed = PLACE.test(right.type) && !right.text.includes(left.text) && !/\(|\[\]/.test(right.text);
  if (left.type !== 'variable_name') {
    return assignTo(scope, left, lowerExpression(scope, right), at);
  }
  const value = lowerExpression(scope, right);
  const place = isFixed ? lowerPlace(scope, right) : undefined;
  scope.refer(left.text, place && ((use) => moved(structuredClone(place), use)));
  return isFixed ? value : scope.write(at, left.text, value);
}

function moved(place: Expression, { start, end }: Span): Expression {
  return { ...place, start, end };
}

export function lowerPlace(scope: Scope, node: SyntaxNode): Expression {
  return node.type === 'variable_name' ? scope.place(node, node.text) : lowerExpression(scope, node);
}

export function assignTo(scope: Scope, target: SyntaxNode, value: Expression, at: Span): Expression {
  switch (target.type) {
    case 'variable_name':
      return scope.write(at, target.text, value);
    case 'by_ref':
      return assignTo(scope, codeIn(target)[0] ?? target, value, at);
    case 'list_literal':
    case 'array_creation_expression':
      return takeApart(scope, target, value);
    default:
      return assign(at, lowerExpression(scope, target), value);
  }
}

function takeApart(scope: Scope, pattern: SyntaxNode, value: Expression): Expression {
  const whole = temporary(pattern, 'whole');
  const body = [declare(pattern, whole, value)];
  const parts = codeIn(pattern).flatMap((part) =>
    part.type === 'array_element_initializer' ? codeIn(part) : part,
  );
  const { text } = scope.file.source;
  let position = 0;
  for (const [order, part] of parts.entries()) {
    const before = parts[order - 1];
    const gap = text.slice(before?.end ?? pattern.start, part.start);
    position += gap.split(',').length - 1;
    const isKey = text.slice(part.end, parts[order + 1]?.start ?? part.end).includes('=>');
    if (!isKey) {
      const key = gap.includes('=>') ? lowerExpression(scope, before) : constant(part, position);
      body.push(evaluate(assignTo(scope, part, index(part, name(part, whole), key), part)));
    }
  }
  return block(pattern, body, name(pattern, whole));
}
