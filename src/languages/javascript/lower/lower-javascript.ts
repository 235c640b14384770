import type { ModuleDefinition } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { newContext } from './context';
import { exportsOf } from './modules';
import { lowerStatements } from './statements';

/** JavaScript and TypeScript, with or without JSX. */
export function lowerJavaScript(root: SyntaxNode): ModuleDefinition {
  const context = newContext();
  const body = lowerStatements(root.children, context);
  return { body, locals: [...context.locals], ...exportsOf(root) };
}
