import { assign, evaluate, name } from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Namespace } from './namespace';
import { dottedName } from './nodes';

export function lowerImport(node: SyntaxNode, names: Namespace): Statement[] {
  const from = node.field('module_name');
  if (node.child('wildcard_import')) {
    names.module.wildcards.push(dottedName(from));
  }
  return node.fields('name').flatMap((item) => {
    const imported = dottedName(item.field('name') ?? item);
    const alias = item.field('alias')?.text;
    const [top = '', ...inner] = imported.split('.');
    const what = from
      ? { specifier: dottedName(from), member: imported }
      : { specifier: imported, up: alias ? 0 : inner.length };
    return bindImport(item, alias ?? top, { kind: 'import', ...item.span, ...what }, names);
  });
}

/** Only a name's first binding can be lazy; a later one is an assignment like any other. */
function bindImport(at: SyntaxNode, bound: string, value: Expression, names: Namespace): Statement[] {
  if (names.binds(bound)) {
    return [evaluate(assign(at, name(at, bound), value))];
  }
  names.bind(bound);
  names.imports.push({ kind: 'declare', name: bound, at: at.span, value, lazy: true });
  return [];
}
