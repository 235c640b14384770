import { member, name } from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';

const PRIMITIVES = new Set(['integral_type', 'floating_point_type', 'boolean_type']);

/** Undefined where the type says nothing about the value itself: `var`, `void` and arrays. */
export function lowerType(node: SyntaxNode | undefined): Expression | undefined {
  switch (node?.type) {
    case undefined:
      return undefined;
    case 'type_identifier':
    case 'identifier':
      return node.text === 'var' ? undefined : name(node, node.text);
    case 'scoped_type_identifier':
    case 'scoped_identifier': {
      const outer = lowerType(node.children[0]);
      return outer && member(node, outer, node.children.at(-1)?.text ?? '');
    }
    case 'generic_type': {
      const raw = lowerType(node.children[0]);
      return raw && { ...raw, ...node.span };
    }
    case 'annotated_type':
      return lowerType(node.children.at(-1));
    default:
      return node && PRIMITIVES.has(node.type) ? name(node, node.text) : undefined;
  }
}

/** The type of one variable. Brackets after its name make it an array. */
export function typeOfVariable(declaration: SyntaxNode, variable = declaration): Expression | undefined {
  return variable.field('dimensions') ? undefined : lowerType(declaration.field('type'));
}

export function hasModifier(declaration: SyntaxNode, modifier: string): boolean {
  return declaration.child('modifiers')?.tokens.includes(modifier) ?? false;
}
