import type { ModuleDefinition } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { SourceText } from '../../../code/model/file-model';
import { drawnRoutes, isDrawnFile } from '../frameworks/routes';
import { VIEW_CODE } from '../generated-names';
import { Context } from './context';
import { lowerBody } from './statements';

/**
 * Each class, module and constant becomes a name of the top level, with its namespaces before it. The file's
 * `wildcards` are the namespaces that it opens, innermost first, in which its constants are looked up.
 */
export function lowerRuby(root: SyntaxNode, { path, text }: SourceText): ModuleDefinition {
  const context = new Context(path, path === VIEW_CODE);
  if (text.includes('<<')) {
    pairHeredocs(root, context);
  }
  return context.within('body', ({ locals }) => {
    const statements = isDrawnFile(path, text)
      ? drawnRoutes(context, root)
      : lowerBody(context, root.children);
    // It leads to the other files that open the class.
    for (const [specifier, { bases }] of context.classes) {
      bases.unshift({ kind: 'import', start: 0, end: 0, specifier });
    }
    const depth = (name: string): number => name.split('::').length;
    return {
      body: [...context.hoisted, ...statements],
      locals: [...locals],
      wildcards: [...context.namespaces].sort((a, b) => depth(b) - depth(a)),
    };
  });
}

/** The grammar puts a here-document's text wherever its line ends, so it is taken out of the tree. */
function pairHeredocs(root: SyntaxNode, { heredocs }: Context): void {
  const waiting: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    const opener = node.type === 'heredoc_body' ? waiting.shift() : undefined;
    if (opener) {
      heredocs.set(opener, node);
    } else if (node.type === 'heredoc_beginning') {
      waiting.push(node);
    }
    node.children.forEach(visit);
    if (node.child('heredoc_body')) {
      node.children = node.children.filter(({ type }) => type !== 'heredoc_body');
    }
  };
  visit(root);
}
