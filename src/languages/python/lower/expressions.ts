import { assign, constant, derived, element, index, member, name, not, opaque } from '../../../code/ir/build';
import type { Argument, Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { baseNameOf } from './built-ins';
import { lowerCall } from './calls';
import { lowerComprehension } from './comprehensions';
import { lowerLambda, YIELDED } from './functions';
import { lowerNumber, lowerString } from './literals';
import type { Namespace } from './namespace';
import { firstPart, partsOf } from './nodes';
import { lowerBinary, lowerComparison, lowerUnary } from './operators';
import { lowerAssignment, lowerAugmentedAssignment } from './targets';

export function lowerExpression(node: SyntaxNode, names: Namespace): Expression {
  switch (node.type) {
    case 'identifier':
      return name(node, node.text);
    case 'string':
    case 'concatenated_string':
      return lowerString(node, names);
    case 'integer':
    case 'float':
      return lowerNumber(node);
    case 'true':
    case 'false':
      return constant(node, node.type === 'true');
    case 'none':
      return constant(node, null);
    case 'attribute':
      return lowerAttribute(node, names);
    case 'subscript':
      return lowerSubscript(node, names);
    case 'call':
      return lowerCall(node, names);
    case 'binary_operator':
    case 'boolean_operator':
      return lowerBinary(node, names);
    case 'comparison_operator':
      return lowerComparison(node, names);
    case 'unary_operator':
      return lowerUnary(node, names);
    case 'not_operator':
      return not(node, lowerField(node, 'argument', names));
    case 'conditional_expression':
      return lowerConditional(node, names);
    case 'parenthesized_expression':
    case 'await':
      return lowerPart(node, names);
    case 'assignment':
    case 'named_expression':
      return lowerAssignment(node, names);
    case 'augmented_assignment':
      return lowerAugmentedAssignment(node, names);
    case 'list':
    case 'tuple':
    case 'set':
    case 'expression_list':
    case 'pattern_list':
      return {
        kind: 'list',
        ...node.span,
        items: lowerArguments(partsOf(node), names),
        isTuple: node.type !== 'list' && node.type !== 'set',
      };
    case 'dictionary':
      return lowerDictionary(node, names);
    case 'list_comprehension':
    case 'set_comprehension':
    case 'dictionary_comprehension':
    case 'generator_expression':
      return lowerComprehension(node, names);
    case 'lambda':
      return lowerLambda(node, names);
    case 'yield':
      return lowerYield(node, names);
    default:
      return derived(node, lowerAll(partsOf(node), names));
  }
}

export function lowerAll(nodes: readonly SyntaxNode[], names: Namespace): Expression[] {
  return nodes.map((node) => lowerExpression(node, names));
}

/** In broken code any part may be missing. */
export function lowerField(node: SyntaxNode, role: string, names: Namespace): Expression {
  const child = node.field(role);
  return child ? lowerExpression(child, names) : opaque(node);
}

export function lowerPart(node: SyntaxNode, names: Namespace): Expression {
  const child = firstPart(node);
  return child ? lowerExpression(child, names) : opaque(node);
}

/** A call's arguments or a list's items. */
export function lowerArguments(nodes: readonly SyntaxNode[], names: Namespace): Argument[] {
  return nodes.map((node) => {
    if (node.type === 'keyword_argument') {
      return { name: node.field('name')?.text ?? '', value: lowerField(node, 'value', names) };
    }
    return node.type.endsWith('_splat')
      ? { spread: true, value: lowerPart(node, names) }
      : { value: lowerExpression(node, names) };
  });
}

function lowerAttribute(node: SyntaxNode, names: Namespace): Expression {
  const object = lowerField(node, 'object', names);
  const field = node.field('attribute')?.text ?? '';
  return (field === 'name' && baseNameOf(node, object)) || member(node, object, field);
}

function lowerSubscript(node: SyntaxNode, names: Namespace): Expression {
  const object = lowerField(node, 'value', names);
  const keys = node.fields('subscript');
  if (keys.some(({ type }) => type === 'slice')) {
    return derived(node, [object, opaque(node, lowerAll(keys, names))]);
  }
  const [key, ...others] = lowerAll(keys, names);
  return index(node, object, key && others.length === 0 ? key : opaque(node, key ? [key, ...others] : []));
}

function lowerConditional(node: SyntaxNode, names: Namespace): Expression {
  const parts = lowerAll(partsOf(node), names);
  const [ifTrue, test, ifFalse] = parts;
  return ifTrue && test && ifFalse
    ? { kind: 'conditional', ...node.span, test, ifTrue, ifFalse }
    : derived(node, parts);
}

function lowerDictionary(node: SyntaxNode, names: Namespace): Expression {
  const entries = partsOf(node).map((entry) =>
    entry.type === 'pair'
      ? { key: lowerField(entry, 'key', names), value: lowerField(entry, 'value', names) }
      : { value: lowerPart(entry, names) },
  );
  return { kind: 'record', ...node.span, entries };
}

/** A generator is taken to be the list of all that it yields. */
function lowerYield(node: SyntaxNode, names: Namespace): Expression {
  const given = lowerPart(node, names);
  const value = node.tokens.includes('from') ? element(node, given) : given;
  const result = name(node, YIELDED);
  names.yields ??= 'items';
  return opaque(node, [assign(node, names.yields === 'one' ? result : element(node, result), value)]);
}
