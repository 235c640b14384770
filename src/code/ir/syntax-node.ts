import type { Tree } from 'web-tree-sitter';
import { wasmModule } from '../syntax/grammars';

/** Deeper code is machine-made, and lowering it would overflow the stack. */
const MAX_DEPTH = 400;
const NONE: readonly never[] = [];

/**
 * A plain copy of a tree-sitter node. Each step through the real tree is a call into WebAssembly, so the
 * tree is walked once and lowering reads the copy.
 */
export class SyntaxNode {
  /** Named children, without comments. */
  children: readonly SyntaxNode[] = NONE;
  /** Keywords and operators, such as `static` or `+=`. */
  tokens: readonly string[] = NONE;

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

  /** Spread it only after another property: an object that starts with a spread is slow to extend. */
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

type CursorStep =
  | 'new'
  | 'delete'
  | 'goto_first_child'
  | 'goto_next_sibling'
  | 'goto_parent'
  | 'current_node_type_id'
  | 'current_node_is_named'
  | 'current_field_id'
  | 'start_index'
  | 'end_index';

/**
 * The functions behind `TreeCursor`. They keep the cursor in the module's transfer buffer, which `TreeCursor` copies
 * out and in at every step, at twice the cost of the step. Nothing else may call the module during a walk.
 */
type CursorFunctions = Record<`_ts_tree_cursor_${CursorStep}_wasm`, (tree: number) => number>;

export function copyTree(tree: Tree, text: string): SyntaxCopy {
  const { types, fields } = tree.language;
  const {
    _ts_tree_cursor_new_wasm: open,
    _ts_tree_cursor_delete_wasm: close,
    _ts_tree_cursor_goto_first_child_wasm: toFirstChild,
    _ts_tree_cursor_goto_next_sibling_wasm: toNextSibling,
    _ts_tree_cursor_goto_parent_wasm: toParent,
    _ts_tree_cursor_current_node_type_id_wasm: typeId,
    _ts_tree_cursor_current_node_is_named_wasm: isNamed,
    _ts_tree_cursor_current_field_id_wasm: fieldId,
    _ts_tree_cursor_start_index_wasm: startOf,
    _ts_tree_cursor_end_index_wasm: endOf,
  } = wasmModule as typeof wasmModule & CursorFunctions;
  const at: number = Reflect.get(tree, 0);
  const kinds = types.map((): 'node' | 'token' | 'comment' | undefined => undefined);
  let isCut = false;

  const copy = (type: string, role: string | undefined, depth: number): SyntaxNode => {
    const node = new SyntaxNode(type, startOf(at), endOf(at), role, text);
    isCut ||= depth >= MAX_DEPTH;
    if (depth >= MAX_DEPTH || !toFirstChild(at)) {
      return node;
    }
    const children: SyntaxNode[] = [];
    const tokens: string[] = [];
    do {
      const id = typeId(at);
      const inner = types[id] ?? 'ERROR';
      kinds[id] ??= isNamed(at) ? (inner.endsWith('comment') ? 'comment' : 'node') : 'token';
      if (kinds[id] === 'token') {
        tokens.push(inner);
      } else if (kinds[id] === 'node') {
        children.push(copy(inner, fields[fieldId(at)] ?? undefined, depth + 1));
      }
    } while (toNextSibling(at));
    toParent(at);
    node.children = children;
    node.tokens = tokens;
    return node;
  };

  // Asking for its type leaves the root in the transfer buffer, where a new cursor starts.
  const { type } = tree.rootNode;
  open(at);
  try {
    return { root: copy(type, undefined, 0), isCut };
  } finally {
    close(at);
  }
}
