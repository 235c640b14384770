import { binary, constant, derived, element, index, member, name, not, opaque } from '../../../code/ir/build';
import { C_OPERATORS } from '../../../code/ir/c-operators';
import type { Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerCall, lowerConversion } from './calls';
import { lowerComposite } from './composites';
import type { Context } from './context';
import { lowerFunction } from './functions';
import { literalValue } from './literals';
import { lowerStatements } from './statements';
import { cast, lowerDataType, lowerType } from './types';

export function lowerExpression(node: SyntaxNode, context: Context): Expression {
  const part = (role: string): Expression => lowerField(node, role, context);
  switch (node.type) {
    case 'identifier':
      return name(node, node.text);
    case 'iota':
      return context.iota === undefined ? name(node, node.text) : constant(node, context.iota);
    case 'selector_expression':
      return member(node, part('operand'), node.field('field')?.text ?? '');
    case 'index_expression':
      return index(node, part('operand'), part('index'));
    case 'slice_expression':
      return lowerSlice(node, context);
    case 'call_expression':
      return lowerCall(node, context);
    case 'type_conversion_expression':
      return lowerConversion(node, context);
    case 'type_assertion_expression':
      return cast(node, part('operand'), lowerDataType(node.field('type')));
    case 'type_instantiation_expression':
      return lowerType(node.field('type')) ?? opaque(node);
    case 'unary_expression':
      return lowerUnary(node, part('operand'));
    case 'binary_expression':
      return operate(node, node.tokens[0] ?? '', part('left'), part('right'));
    case 'func_literal':
      return { kind: 'function', ...node.span, definition: lowerFunction(node, context) };
    case 'composite_literal':
      return lowerComposite(node, node.field('type'), node.field('body') ?? node, context);
    case 'parenthesized_expression':
      return node.children[0] ? lowerExpression(node.children[0], context) : opaque(node);
    case 'block':
      return {
        kind: 'block',
        ...node.span,
        body: lowerStatements(node.children, context),
        result: opaque(node),
      };
    default: {
      const value = literalValue(node);
      return value === undefined ? derived(node, lowerAll(node, context)) : constant(node, value);
    }
  }
}

export function lowerField(node: SyntaxNode, role: string, context: Context): Expression {
  const child = node.field(role);
  return child ? lowerExpression(child, context) : opaque(node);
}

/** The expressions of a list. */
export function lowerAll(node: SyntaxNode | undefined, context: Context): Expression[] {
  return node?.children.map((child) => lowerExpression(child, context)) ?? [];
}

export function operate(at: Span, token: string, left: Expression, right: Expression): Expression {
  const operator = C_OPERATORS[token];
  // Bit operations give an unknown number, which is as predictable as its operands.
  return operator
    ? binary(at, operator, left, right)
    : binary(at, '*', binary(at, '*', opaque(at), left), right);
}

function lowerUnary(node: SyntaxNode, operand: Expression): Expression {
  switch (node.tokens[0]) {
    case '!':
      return not(node, operand);
    case '<-':
      return element(node, operand);
    case '-':
      return binary(node, '-', constant(node, 0), operand);
    case '^':
      return opaque(node, [operand]);
    default:
      return operand;
  }
}

function lowerSlice(node: SyntaxNode, context: Context): Expression {
  const [whole = opaque(node), ...bounds] = lowerAll(node, context);
  const [from, to] = [node.field('start'), node.field('end')].map((bound) => bound && literalValue(bound));
  if (bounds.length > 0 && bounds.every(({ kind }) => kind === 'constant')) {
    return {
      kind: 'slice',
      ...node.span,
      of: whole,
      from: Number(from ?? 0),
      to: to === undefined ? to : Number(to),
    };
  }
  return bounds.length === 0 ? whole : derived(node, [whole, opaque(node, bounds)]);
}
