import { declare, opaque } from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { declareVariable, valuesFor } from './assignments';
import type { Context } from './context';
import { lowerAll } from './expressions';
import { lowerType, lowerTypeDefinition } from './types';

/** The entries of a declaration, whether or not they are grouped in parentheses. */
export function specsOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.flatMap((child) => (child.type.endsWith('_list') ? child.children : child));
}

export function lowerVariables(node: SyntaxNode, context: Context): Statement[] {
  return specsOf(node).flatMap((spec) => {
    const names = spec.fields('name');
    const { setup, values } = valuesFor(lowerAll(spec.field('value'), context), names.length);
    const type = spec.field('type');
    return [
      ...setup,
      ...names.map((identifier, position) => declareVariable(identifier, type, values[position], context)),
    ];
  });
}

/** A constant without a value repeats the expression before it, with the next `iota`. */
export function lowerConstants(node: SyntaxNode, context: Context): Statement[] {
  let expressions: SyntaxNode | undefined;
  return specsOf(node).flatMap((spec, iota) => {
    expressions = spec.field('value') ?? expressions;
    const values = lowerAll(expressions, { ...context, iota });
    return spec
      .fields('name')
      .map((identifier, position) => declare(identifier, identifier.text, values[position]));
  });
}

export function lowerTypes(node: SyntaxNode): Statement[] {
  return specsOf(node).flatMap((spec) => {
    const identifier = spec.field('name');
    if (!identifier) {
      return [];
    }
    const type = spec.field('type');
    const value: Expression =
      spec.type === 'type_alias'
        ? (lowerType(type) ?? opaque(spec))
        : { kind: 'class', ...spec.span, definition: lowerTypeDefinition(identifier.text, type) };
    return declare(identifier, identifier.text, value);
  });
}
