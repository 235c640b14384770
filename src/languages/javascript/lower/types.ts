import { member, name } from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';

/** Their value is that of their first type argument, as far as the analysis goes. */
const WRAPPERS = /^(Promise|PromiseLike|Awaited|Readonly|Partial|Required|NonNullable|Pick|Omit)$/;

/** The class or interface that a type names. Primitive and structural types name none. */
export function lowerType(node: SyntaxNode | undefined): Expression | undefined {
  switch (node?.type) {
    case 'type_identifier':
    case 'identifier':
      return name(node, node.text);
    case 'nested_type_identifier':
    case 'nested_identifier':
    case 'member_expression': {
      const owner = lowerType(node.children[0]);
      return owner && member(node, owner, node.children.at(-1)?.text ?? '');
    }
    case 'generic_type': {
      const generic = node.field('name');
      return lowerType(
        WRAPPERS.test(generic?.text ?? '') ? node.field('type_arguments')?.children[0] : generic,
      );
    }
    case 'type_annotation':
    case 'parenthesized_type':
    case 'type_arguments':
    case 'union_type':
    case 'intersection_type':
      return node.children.map(lowerType).find(Boolean);
    default:
      return undefined;
  }
}

/** Types are erased, so a primitive one matters only where a decorator lets a framework convert to it. */
export function lowerPrimitiveType(annotation: SyntaxNode | undefined): Expression | undefined {
  const type = annotation?.child('predefined_type');
  return type && /^(number|boolean|string)$/.test(type.text) ? name(type, type.text) : undefined;
}
