// What the lowering knows around the code that it is in.
import { block, declare, member, name, opaque, temporary } from '../../../code/ir/build';
import type { Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { SPECIFIER } from '../library-names';
import type { PageCode } from '../pages/page-code';

export interface Context {
  path: string;
  text: string;
  page?: PageCode;
  owner?: Owner;
  /** The name of the method or property. */
  member?: string;
  /** The parameters and variables so far, each with its type as it is written. */
  locals: Map<string, SyntaxNode | undefined>;
  /** What the current statement declares within its expressions, as `out var` does. */
  declared: Statement[];
  returnType?: SyntaxNode;
  /** Shared by the statements of one function. */
  body: { yields: boolean };
}

/** The class, as far as this file declares it. */
export interface Owner {
  name: string;
  /** Its bases and its attributes, as they are written. */
  header: string;
  hasBases: boolean;
  /** For each method, whether it is static. */
  methods: Map<string, boolean>;
  fields: Map<string, SyntaxNode | undefined>;
}

export function inFunction(outer: Context, more: Partial<Context> = {}): Context {
  return {
    ...outer,
    locals: new Map(outer.locals),
    declared: [],
    returnType: undefined,
    body: { yields: false },
    ...more,
  };
}

export function self({ start, end }: Span): Expression {
  return { kind: 'self', start, end };
}

export function imported({ start, end }: Span, specifier: string): Expression {
  return { kind: 'import', start, end, specifier };
}

/** A library's name, even if the project has a class of that name. */
export function libraryName(at: Span, identifier: string): Expression {
  return member(at, imported(at, SPECIFIER.library), identifier);
}

export function record({ start, end }: Span, entries: { key?: Expression; value: Expression }[]): Expression {
  return { kind: 'record', start, end, entries };
}

/** Evaluates a value once for several uses. */
export function holding(at: Span, value: Expression, use: (held: Expression) => Expression): Expression {
  if (value.kind === 'name' || value.kind === 'self') {
    return use(value);
  }
  const held = temporary(at, 'held');
  return block(at, [declare(at, held, value)], use(name(at, held)));
}

/** Declares a variable before the current statement. */
export function declareAhead(context: Context, variable: SyntaxNode, type?: Expression): Expression {
  if (variable.text === '_') {
    return opaque(variable);
  }
  context.locals.set(variable.text, undefined);
  context.declared.push(declare(variable, variable.text, undefined, type));
  return name(variable, variable.text);
}

export function hasModifier(node: SyntaxNode, ...words: string[]): boolean {
  return node.children.some(({ type, text }) => type === 'modifier' && words.includes(text));
}

/** The children that a condition of the preprocessor may let in. A release has none of those for debugging. */
export function branchesOf(node: SyntaxNode): SyntaxNode[][] {
  const other = node.field('alternative');
  const own = node.children.filter(({ role }) => role !== 'condition' && role !== 'alternative');
  const condition = node.field('condition')?.text;
  if (node.type === 'preproc_else' || condition === 'true' || condition === '!DEBUG') {
    return [own];
  }
  return [
    ...(condition === 'false' || condition === 'DEBUG' ? [] : [own]),
    ...(other ? branchesOf(other) : [[]]),
  ];
}

/** Opens conditions of the preprocessor, and what the parser could not follow. */
export function flattened(nodes: readonly SyntaxNode[]): SyntaxNode[] {
  return nodes.flatMap((node) => {
    if (node.type.startsWith('preproc_')) {
      return node.type.startsWith('preproc_if') ? flattened(branchesOf(node).flat()) : [];
    }
    return node.type === 'ERROR' ? flattened(node.children) : node;
  });
}
