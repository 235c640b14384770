// The tests of `when` and `in`.

import {
  assign,
  binary,
  block,
  call,
  constant,
  element,
  evaluate,
  index,
  isOfType,
  member,
  name,
  opaque,
} from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { lowerExpression } from './expressions';
import { isConstant, textOf } from './nodes';

/** What `===` does. */
export function caseTest(context: Context, node: SyntaxNode, subject: Expression): Expression {
  if (node.type === 'splat_argument') {
    return binary(node, 'in', subject, lowerExpression(context, node.children[0], node));
  }
  const value = lowerExpression(context, node);
  if (node.type === 'regex') {
    return call(node, member(node, value, 'match?'), [subject]);
  }
  if (isConstant(node)) {
    // One in capitals holds a value, which may be a pattern.
    return /[a-z]\w*$/.test(node.text)
      ? isOfType(node, subject, value)
      : call(node, member(node, value, '==='), [subject]);
  }
  return /^(?:range|lambda)$/.test(node.type) ? opaque(node, [value]) : binary(node, '==', subject, value);
}

/** It binds the pattern's variables as it goes. */
export function patternTest(context: Context, node: SyntaxNode, subject: () => Expression): Expression {
  const bound = (variable: string, value: Expression): Expression => {
    context.addLocal(variable);
    return block(node, [evaluate(assign(node, name(node, variable), value))], constant(node, true));
  };
  const all = (tests: readonly Expression[]): Expression =>
    tests.reduce((both, test) => binary(node, 'and', both, test), opaque(node));
  const parts = node.children.filter(({ role }) => role !== 'class');
  switch (node.type) {
    case 'identifier':
      return bound(node.text, subject());
    case 'splat_parameter':
    case 'hash_splat_parameter':
      return bound(node.field('name')?.text ?? '_', subject());
    case 'as_pattern':
    case 'parenthesized_pattern':
      return all(parts.map((part) => patternTest(context, part, subject)));
    case 'alternative_pattern':
      return parts
        .map((part) => patternTest(context, part, subject))
        .reduce((any, test) => binary(node, 'or', any, test));
    case 'array_pattern':
    case 'find_pattern': {
      const rest = parts.findIndex(({ type }) => type === 'splat_parameter');
      return all(
        parts.map((part, position) =>
          patternTest(context, part, () => {
            if (part.type === 'splat_parameter') {
              return subject();
            }
            return rest !== -1 && position > rest
              ? element(part, subject())
              : index(part, subject(), constant(part, position));
          }),
        ),
      );
    }
    case 'hash_pattern':
      return all(parts.map((part) => patternTest(context, part, subject)));
    case 'keyword_pattern': {
      const key = textOf(node.field('key')) ?? '';
      const field = (): Expression => index(node, subject(), constant(node, key));
      const inner = node.field('value');
      return inner ? patternTest(context, inner, field) : bound(key, field());
    }
    case 'variable_reference_pattern':
    case 'expression_reference_pattern':
      return binary(node, '==', subject(), lowerExpression(context, parts[0], node));
    default:
      return caseTest(context, node, subject());
  }
}
