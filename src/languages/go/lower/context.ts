import type { Expression, ModuleDefinition } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';

/** What lowering must know about the code around a node. */
export interface Context {
  /** Collected for the whole file. */
  readonly storedFunctions: NonNullable<ModuleDefinition['storedFunctions']>;
  /** Variables whose address is taken, so that other code can write to them. */
  readonly addressed: ReadonlySet<string>;
  /** Those of the function around the node. */
  readonly results: readonly { name: string | undefined; type: Expression | undefined }[];
  readonly iota?: number;
}

/** Goes by the text, since one name too many only makes a constant unknown. */
export function addressedIn(node: SyntaxNode): Set<string> {
  return new Set(node.text.match(/(?<=(?<!&)&)[\p{L}_][\p{L}\d_]*/gu));
}
