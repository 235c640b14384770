import { name, PAGE } from '../../../code/ir/build';
import type { ModuleDefinition } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { SourceText } from '../../../code/model/file-model';
import { BLADE_EXTENSION } from '../engines';
import { MAIN_EXPORT } from '../semantics';
import { FileScope } from './file-scope';
import { Scope } from './scope';
import { lowerStatements } from './statements';

const START = { start: 0, end: 0 };

/**
 * Classes, functions and constants are the file's declarations, wherever they stand. All else is its page: a function
 * whose one parameter holds the variables, so that an `include` can give it those of its own.
 */
export function lowerPhp(root: SyntaxNode, source: SourceText): ModuleDefinition {
  // It is read as a template, when something renders it.
  if (source.path.endsWith(BLADE_EXTENSION)) {
    return { body: [] };
  }
  const file = new FileScope(root, source);
  const scope = new Scope(file, { holder: '%variables', isPage: true });
  const body = lowerStatements(scope, root.children);
  if (body.length === 0 && !file.hasMarkup) {
    return { body: file.declarations };
  }
  const definition = { ...START, name: PAGE, parameters: [{ ...START, name: '%variables' }], body };
  file.declare(START, PAGE, { kind: 'function', ...START, definition });
  return { body: file.declarations, exports: [{ name: MAIN_EXPORT, value: name(START, PAGE) }] };
}
