import {
  assign,
  constant,
  declare,
  derived,
  element,
  evaluate,
  index,
  name,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerExpression, lowerField } from './expressions';
import type { Namespace } from './namespace';
import { firstPart, partsOf } from './nodes';
import { operate } from './operators';
import { lowerType } from './types';

const SEQUENCE = /^(pattern_list|tuple_pattern|list_pattern|expression_list|tuple|list)$/;
const WRAPPER = /^(as_pattern_target|parenthesized_expression|list_splat_pattern|list_splat)$/;

/** `a = b`, `a: T = b` and `a := b`. */
export function lowerAssignment(node: SyntaxNode, names: Namespace): Expression {
  const target = node.field('left') ?? node.field('name');
  const right = node.field('right') ?? node.field('value');
  if (!target || !right) {
    return opaque(node);
  }
  const given = lowerExpression(right, names);
  const { type } = lowerType(node.field('type'), names);
  const value: Expression = type ? { kind: 'cast', ...right.span, type, value: given } : given;
  if (!SEQUENCE.test(target.type)) {
    return assignSingle(node, target, value, names);
  }
  const held = name(right, temporary(node, 'assigned'));
  const body = [declare(right, temporary(node, 'assigned'), value), ...bindTarget(target, held, names)];
  return { kind: 'block', ...node.span, body, result: held };
}

export function lowerAugmentedAssignment(node: SyntaxNode, names: Namespace): Expression {
  const target = node.field('left');
  const token = node.tokens[0]?.slice(0, -1) ?? '';
  const value = operate(node, token, lowerField(node, 'left', names), lowerField(node, 'right', names));
  return target ? assignSingle(node, target, value, names) : value;
}

/** Gives a value to a name, a member or a pattern. A comprehension's variables are its own: `isDeclared`. */
export function bindTarget(
  target: SyntaxNode,
  value: Expression,
  names: Namespace,
  isDeclared = false,
): Statement[] {
  const parts = partsOf(target);
  const isBracketed = target.type === 'tuple_pattern' && parts.length === 1 && !target.tokens.includes(',');
  const inner = WRAPPER.test(target.type) || isBracketed ? firstPart(target) : undefined;
  if (inner) {
    return bindTarget(inner, value, names, isDeclared);
  }
  if (!SEQUENCE.test(target.type)) {
    const isOwn = isDeclared && target.type === 'identifier';
    return [
      isOwn ? declare(target, target.text, value) : evaluate(assignSingle(target, target, value, names)),
    ];
  }
  const holder = temporary(target, `unpacked${target.end}-`);
  const items = parts.flatMap((part, position) =>
    bindTarget(part, itemAt(name(target, holder), parts, position), names, isDeclared),
  );
  return [declare(target, holder, value), ...items];
}

/** From a starred item on, positions are not known. */
export function itemAt(whole: Expression, parts: readonly SyntaxNode[], position: number): Expression {
  const star = parts.findIndex(({ text }) => text.startsWith('*'));
  if (star === -1 || position < star) {
    return index(whole, whole, constant(whole, position));
  }
  return position === star ? derived(whole, [whole]) : element(whole, whole);
}

function assignSingle(at: Span, target: SyntaxNode, value: Expression, names: Namespace): Expression {
  if (target.type === 'identifier') {
    names.bind(target.text);
  }
  const place = lowerExpression(target, names);
  // Assigning to a slice puts items somewhere in the list.
  const sliced = place.kind === 'derived' ? place.from[0] : undefined;
  return sliced ? assign(at, element(target, sliced), element(value, value)) : assign(at, place, value);
}
