import type { Tree } from 'web-tree-sitter';

/** Deeper code is machine-made, and lowering it would overflow the stack. */
const MAX_DEPTH = 400;

/**
 * A plain copy of a tree-sitter node. Each step through the real tree is a call into WebAssembly, so the
 * tree is walked once and lowering reads the copy.
 */
export class SyntaxNode {
  /** Named children, without comments. */
  readonly children: SyntaxNode[] = [];
  /** Keywords and operators, such as `static` or `+=`. */
  readonly tokens: string[] = [];

  constructor(
    readonly type: string,
    readonly start: number,
    readonly end: number,
    /** The field of its parent that it fills. */
    readonly role: string | undefined,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  get span(): { start: number; end: number } {
    return { start: this.start, end: this.end };
  }

  /** Only named children fill fields here; an operator is among the `tokens`. */
  field(role: string): SyntaxNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  child(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
  }
}

export interface SyntaxCopy {
  root: SyntaxNode;
  /** True if something was nested too deeply, and is left without children. */
  isCut: boolean;
}

export function copyTree(tree: Tree, text: string): SyntaxCopy {
  const { language } = tree;
  const cursor = tree.walk();
  const root = new SyntaxNode(cursor.nodeType, cursor.startIndex, cursor.endIndex, undefined, text);
  const parents = [root];
  const isNamed: boolean[] = [];
  let isCut = false;
  try {
    let hasNode = cursor.gotoFirstChild();
    for (let parent = parents.at(-1); hasNode && parent; parent = parents.at(-1)) {
      const id = cursor.nodeTypeId;
      const type = language.types[id] ?? 'ERROR';
      isNamed[id] ??= cursor.nodeIsNamed;
      if (!isNamed[id]) {
        parent.tokens.push(type);
      } else if (!type.endsWith('comment')) {
        const role = language.fields[cursor.currentFieldId] ?? undefined;
        const node = new SyntaxNode(type, cursor.startIndex, cursor.endIndex, role, text);
        parent.children.push(node);
        isCut ||= parents.length >= MAX_DEPTH;
        if (parents.length < MAX_DEPTH && cursor.gotoFirstChild()) {
          parents.push(node);
          continue;
        }
      }
      while (hasNode && !cursor.gotoNextSibling()) {
        parents.pop();
        hasNode = parents.length > 0 && cursor.gotoParent();
      }
    }
    return { root, isCut };
  } finally {
    cursor.delete();
  }
}
