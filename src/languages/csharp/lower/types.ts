import { member, name, opaque } from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { LIBRARY_NAMESPACE } from '../library-names';
import { libraryName } from './context';

/** A task is taken for its result. */
const WRAPPER = /^(?:Task|ValueTask|ActionResult|Nullable)$/;
const CONTAINER = /(?:List|Set|Dictionary|Queue|Stack|Collection|Enumerable|Queryable|Array|Span)$/;
const SAYS_NOTHING = /^(?:var|void|object|Object|dynamic)$/;
/** Text is copied through their arrays. */
const PIECES_OF_TEXT = /^(?:byte|char|int)$/i;

/** Without its namespace and its type arguments. */
export function simpleName(node: SyntaxNode | undefined): string {
  if (node?.type === 'generic_name' || node?.type === 'nullable_type') {
    return simpleName(node.children[0]);
  }
  const last = node?.type.endsWith('qualified_name') ? node.field('name') : undefined;
  return last ? simpleName(last) : (node?.text ?? '').replace(/^@/, '');
}

export function typeArguments(node: SyntaxNode | undefined): readonly SyntaxNode[] {
  const last = node?.type === 'qualified_name' ? node.field('name') : node;
  return last?.type === 'nullable_type'
    ? typeArguments(last.children[0])
    : (last?.child('type_argument_list')?.children ?? []);
}

/** The type of the value that it stands for in the end. */
export function unwrapped(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (node && /^(?:nullable|ref|scoped)_type$/.test(node.type)) {
    return unwrapped(node.children[0]);
  }
  const [inner] = WRAPPER.test(simpleName(node)) ? typeArguments(node) : [];
  return inner ? unwrapped(inner) : node;
}

export function itemType(collection: SyntaxNode | undefined): SyntaxNode | undefined {
  const node = unwrapped(collection);
  return node?.type === 'array_type' ? node.field('type') : typeArguments(node).at(-1);
}

/** Undefined where the type says nothing about the value itself. */
export function lowerType(written: SyntaxNode | undefined, isBase = false): Expression | undefined {
  const node = unwrapped(written);
  const title = simpleName(node);
  if (!node || SAYS_NOTHING.test(title)) {
    return undefined;
  }
  switch (node.type) {
    case 'predefined_type':
    case 'identifier':
    case 'alias_qualified_name':
      return name(node, title === 'string' ? 'String' : title);
    case 'generic_name': {
      const holds = typeArguments(node).map((part) => lowerType(part) ?? opaque(part));
      return {
        kind: 'name',
        ...node.span,
        name: title,
        holds: isBase || CONTAINER.test(title) ? holds : undefined,
      };
    }
    case 'qualified_name': {
      const outer = node.field('qualifier');
      return LIBRARY_NAMESPACE.test(outer?.text ?? '')
        ? libraryName(node, title)
        : member(node, lowerType(outer) ?? opaque(node), title);
    }
    case 'array_type': {
      const items = PIECES_OF_TEXT.test(simpleName(node.field('type')))
        ? undefined
        : lowerType(node.field('type'));
      return items && { kind: 'name', ...node.span, name: '%array', holds: [items] };
    }
    default:
      return undefined;
  }
}

export function castTo(typeNode: SyntaxNode | undefined, value: Expression): Expression {
  const type = lowerType(typeNode);
  return type ? { kind: 'cast', start: value.start, end: value.end, type, value } : value;
}
