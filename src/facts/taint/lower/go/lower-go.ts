import type { ModuleDefinition } from '../../ir';
import type { SyntaxNode } from '../syntax-node';

export function lowerGo(_root: SyntaxNode): ModuleDefinition {
  return { body: [] };
}
