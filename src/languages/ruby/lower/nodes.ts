// The parts of Ruby's syntax, as they are written.

import type { SyntaxNode } from '../../../code/ir/syntax-node';

export interface CallNode {
  node: SyntaxNode;
  receiver: SyntaxNode | undefined;
  method: string;
  /** With the pairs, and without the block. */
  args: readonly SyntaxNode[];
  positional: readonly SyntaxNode[];
  /** The pairs with constant keys, also from braces at the end. */
  options: ReadonlyMap<string, SyntaxNode>;
  /** Written out, or given with `&`. */
  block: SyntaxNode | undefined;
}

/** A bare word is a call too, unless it is a variable. */
export function callAt(node: SyntaxNode): CallNode {
  const given = (node.field('arguments') ?? node.child('argument_list'))?.children ?? [];
  const args = given.filter(({ type }) => type !== 'block_argument');
  const last = args.at(-1);
  return {
    node,
    receiver: node.field('receiver'),
    method: node.type === 'call' ? (node.field('method')?.text ?? 'call') : node.text,
    args,
    positional: args.filter(({ type }) => type !== 'pair' && type !== 'hash_splat_argument'),
    options: optionsIn(last?.type === 'hash' ? last.children : args),
    block: node.field('block') ?? given.find(({ type }) => type === 'block_argument'),
  };
}

export function optionsIn(pairs: readonly SyntaxNode[]): Map<string, SyntaxNode> {
  return new Map(
    pairs.flatMap((pair): [string, SyntaxNode][] => {
      const [key, value] = [
        pair.type === 'pair' ? textOf(pair.field('key')) : undefined,
        pair.field('value'),
      ];
      return key !== undefined && value ? [[key, value]] : [];
    }),
  );
}

/** Of a symbol, or of a string with nothing filled in. */
export function textOf(node: SyntaxNode | undefined): string | undefined {
  switch (node?.type) {
    case 'simple_symbol':
      return node.text.slice(1);
    case 'hash_key_symbol':
      return node.text;
    case 'string':
    case 'bare_string':
    case 'bare_symbol':
    case 'delimited_symbol':
      return node.child('interpolation') ? undefined : node.children.map(({ text }) => text).join('');
    default:
      return undefined;
  }
}

/** Those of a list, or else the node itself. */
export function itemsOf(node: SyntaxNode | undefined): readonly SyntaxNode[] {
  return node?.type.endsWith('array') ? node.children : node ? [node] : [];
}

export function textsOf(nodes: readonly (SyntaxNode | undefined)[]): string[] {
  return nodes.flatMap(itemsOf).flatMap((item) => textOf(item) ?? []);
}

export function isConstant(node: SyntaxNode | undefined): node is SyntaxNode & { type: 'constant' } {
  return (
    node?.type === 'constant' ||
    (node?.type === 'scope_resolution' && /^(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*$/.test(node.text))
  );
}

/** The statements of a block, a lambda, a method or a class, with their `rescue` and `ensure`. */
export function bodyOf(node: SyntaxNode | undefined): readonly SyntaxNode[] {
  const body = node?.field('body');
  if (body?.type === 'block' || body?.type === 'do_block') {
    return bodyOf(body);
  }
  return body?.type === 'body_statement' || body?.type === 'block_body' ? body.children : body ? [body] : [];
}

export function isWrittenBlock(node: SyntaxNode | undefined): node is SyntaxNode & { type: 'block' } {
  return node?.type === 'block' || node?.type === 'do_block';
}
