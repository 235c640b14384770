import type { SyntaxNode } from '../../../code/ir/syntax-node';

/** A node's children. The grammar counts a backslash at the end of a line as one, wherever it stands. */
export function partsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter(({ type }) => type !== 'line_continuation') ?? [];
}

export function firstPart(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.children.find(({ type }) => type !== 'line_continuation');
}

export function dottedName(node: SyntaxNode | undefined): string {
  return node?.text.replace(/[\s\\]/g, '') ?? '';
}
