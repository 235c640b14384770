import type { ModuleDefinition } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { Namespace } from './namespace';
import { lowerBlock } from './statements';

export function lowerPython(root: SyntaxNode): ModuleDefinition {
  const names = new Namespace();
  const body = lowerBlock(root, names);
  return { body: [...names.imports, ...body], locals: names.locals, wildcards: names.wildcards };
}
