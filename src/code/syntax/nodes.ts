import type { Node } from 'web-tree-sitter';

export function fieldText(node: Node | null | undefined, field: string): string | undefined {
  return node?.childForFieldName(field)?.text || undefined;
}

export function hasChild(node: Node | null | undefined, type: string): boolean {
  return node?.children.some((child) => child.type === type) ?? false;
}

/** From the root down to the node's parent. One descent, where each `parent` would be a descent of its own. */
export function ancestorsOf(node: Node): Node[] {
  const ancestors: Node[] = [];
  let current: Node | null = node.tree.rootNode;
  while (current && current.id !== node.id) {
    ancestors.push(current);
    current = current.childWithDescendant(node);
  }
  return ancestors;
}
