import { assign, call, constant, derived, element, index, list, opaque } from '../../../code/ir/build';
import type { Argument, Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { lowerExpression } from './expressions';
import { cast, listOfUnknownLength, lowerType, NUMBER_TYPE, PLAIN_TYPE } from './types';

export function lowerCall(node: SyntaxNode, context: Context): Expression {
  const target = withoutTypeArguments(node.field('function'));
  const given = node.field('arguments')?.children ?? [];
  const builtInName = target?.type === 'identifier' ? target.text : '';
  if (builtInName === 'make' || builtInName === 'new') {
    return lowerAllocation(node, given);
  }
  const args = given.map((argument): Argument => {
    const spread = argument.type === 'variadic_argument';
    return { value: lowerExpression((spread && argument.children[0]) || argument, context), spread };
  });
  const builtIn = lowerBuiltIn(node, builtInName, args);
  if (builtIn) {
    return builtIn;
  }
  const callee = target ? lowerExpression(target, context) : opaque(node);
  return { kind: 'call', ...node.span, callee: withBrackets(callee, node.field('type_arguments')), args };
}

/** The grammar also takes a call of a generic function for a conversion. */
export function lowerConversion(node: SyntaxNode, context: Context): Expression {
  const type = node.field('type');
  const operand = node.field('operand');
  const value = operand ? lowerExpression(operand, context) : opaque(node);
  const callee = lowerType(type);
  return callee && type?.type !== 'parenthesized_type'
    ? call(node, withBrackets(callee, type?.field('type_arguments')), [value])
    : cast(node, value, callee);
}

/** Syntax cannot tell `convert[User](x)` from `handlers[name](x)`, so the callee may be either. */
function withBrackets(callee: Expression, brackets: SyntaxNode | undefined): Expression {
  const key = brackets?.text.slice(1, -1) ?? '';
  if (!/^[\w.]+$/.test(key) || isPredeclared(key)) {
    return callee;
  }
  const { start, end } = callee;
  return {
    kind: 'conditional',
    start,
    end,
    test: opaque(callee),
    ifTrue: callee,
    ifFalse: element(callee, callee),
  };
}

function isPredeclared(text: string): boolean {
  return PLAIN_TYPE.test(text) || NUMBER_TYPE.test(text);
}

/** `first[string](items)` looks like a call of an element. */
function withoutTypeArguments(target: SyntaxNode | undefined): SyntaxNode | undefined {
  const key = target?.type === 'index_expression' ? (target.field('index')?.text ?? '') : '';
  return isPredeclared(key) ? target?.field('operand') : target;
}

function lowerBuiltIn(node: SyntaxNode, builtIn: string, args: readonly Argument[]): Expression | undefined {
  const [first, second] = args.map(({ value }) => value);
  if (!first || builtIn === '') {
    return undefined;
  }
  switch (builtIn) {
    case 'append':
      return { kind: 'list', ...node.span, items: [{ value: first, spread: true }, ...args.slice(1)] };
    case 'len':
    case 'cap':
      return opaque(node, [first]);
    case 'copy':
      return second && opaque(node, [assign(node, element(first, first), derived(second, [second]))]);
    case 'delete':
      return second?.kind === 'constant'
        ? assign(node, index(node, first, second), constant(node, null))
        : undefined;
    case 'string':
      return { kind: 'text', ...node.span, parts: [first] };
    case 'panic':
      return { kind: 'block', ...node.span, body: [{ kind: 'throw', value: first }], result: opaque(node) };
    default:
      if (NUMBER_TYPE.test(builtIn)) {
        return cast(node, first, lowerType(node.field('function')));
      }
      return PLAIN_TYPE.test(builtIn) ? first : undefined;
  }
}

function lowerAllocation(node: SyntaxNode, [type, length]: readonly SyntaxNode[]): Expression {
  switch (type?.type) {
    case 'map_type':
      return { kind: 'record', ...node.span, entries: [] };
    case 'channel_type':
      return list(node, []);
    case 'slice_type':
      return length?.text === '0' ? list(node, []) : listOfUnknownLength(node);
    default:
      return cast(node, opaque(node), lowerType(type) ?? opaque(node));
  }
}
