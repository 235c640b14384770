import type { Parser, TreeCursor } from 'web-tree-sitter';
import type { Span } from '../../../code/findings/identity';
import type { Deadline } from '../../../code/syntax/deadline';

/** A copy of a node of the grammar's tree, which outlives that and is quicker to walk. */
export interface Syntax extends Span {
  type: string;
  text: string;
  children: Syntax[];
}

export interface Body {
  attributes: { name: string; node: Syntax; expression: Syntax }[];
  blocks: Block[];
}

export interface Block extends Body, Span {
  type: string;
  labels: string[];
}

/** `gap` is the offset of the first syntax error. */
export function parseHcl(parser: Parser, text: string, deadline: Deadline): Body & { gap?: number } {
  const tree = parser.parse(text, null, { progressCallback: () => deadline.hasPassed() });
  if (!tree) {
    // Otherwise the next file would resume this one.
    parser.reset();
    throw deadline.error();
  }
  const cursor = tree.walk();
  try {
    let faulty = tree.rootNode.hasError ? tree.rootNode : undefined;
    for (let inner = faulty; inner; inner = inner.children.find((child) => child.hasError)) {
      faulty = inner;
    }
    return { ...bodyOf(copy(cursor, text)), gap: faulty?.startIndex };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copy(cursor: TreeCursor, source: string): Syntax {
  const { nodeType: type, startIndex: start, endIndex: end } = cursor;
  const children: Syntax[] = [];
  if (cursor.gotoFirstChild()) {
    do {
      children.push(copy(cursor, source));
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return {
    type,
    start,
    end,
    text: source.slice(start, end),
    children: children.filter((child) => child.type !== 'comment'),
  };
}

export function childrenOf(node: Syntax | undefined, type: string): Syntax[] {
  return node?.children.filter((child) => child.type === type) ?? [];
}

/** What lies whole inside an error is kept. */
function membersOf(node: Syntax): Syntax[] {
  return node.children.flatMap((child) =>
    child.type === 'body' || child.type === 'ERROR' ? membersOf(child) : child,
  );
}

function bodyOf(parent: Syntax): Body {
  const body: Body = { attributes: [], blocks: [] };
  for (const node of membersOf(parent)) {
    const [name = '', ...labels] = node.children
      .filter(({ type }) => type === 'identifier' || type === 'string_lit')
      .map(({ text }) => text.trim().replace(/^"|"$/g, ''));
    const [expression] = childrenOf(node, 'expression');
    if (node.type === 'attribute' && expression) {
      body.attributes.push({ name, node, expression });
    } else if (node.type === 'block') {
      body.blocks.push({ type: name, labels, start: node.start, end: node.end, ...bodyOf(node) });
    }
  }
  return body;
}
