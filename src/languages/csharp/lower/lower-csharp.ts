import { groupBy } from '../../../base/collections';
import type { ClassDefinition, ModuleDefinition, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { SourceText } from '../../../code/model/file-model';
import { SPECIFIER } from '../library-names';
import { UNNAMED } from '../pages/page-code';
import { isPage } from '../pages/page-files';
import { readPage } from '../pages/read-page';
import { isTypeDeclaration, lowerClass } from './classes';
import { type Context, flattened, imported, inFunction } from './context';
import { lowerPage } from './pages';
import { isStatement, lowerStatements } from './statements';
import { simpleName } from './types';

/** The class that top-level statements are in. */
const PROGRAM = 'Program';

/** A file's namespaces are read as one. */
export function lowerCSharp(root: SyntaxNode, { path, text }: SourceText): ModuleDefinition {
  const page = isPage(path) ? readPage(path, text) : undefined;
  const context: Context = { path, text, page, locals: new Map(), declared: [], body: { yields: false } };
  const nodes = withoutNamespaces(root.children);
  const usings = nodes.filter(({ type }) => type === 'using_directive');
  const statements = nodes.flatMap((node) =>
    node.type === 'global_statement' ? node.children : isStatement(node) ? [node] : [],
  );
  const types = groupBy(nodes.filter(isTypeDeclaration), (node) => simpleName(node.field('name')));
  const blocks = (page && types.get(UNNAMED)) || [];
  const classes = [...types]
    .filter(([, parts]) => parts !== blocks)
    .map(([title, parts]) => ({ at: parts[0] ?? root, definition: lowerClass(context, title, parts) }));
  if (!page && statements.length > 0) {
    addMain(context, root, statements, classes);
  }
  const body = [
    ...usings.flatMap(lowerAlias),
    ...classes.map(({ at, definition }) => declaredClass(at, definition)),
    ...(page && classes.length === 0 ? lowerPage(context, page, root, statements, blocks) : []),
  ];
  const wildcards = usings
    .filter((using) => !using.tokens.includes('='))
    .map((using) => (using.tokens.includes('static') ? SPECIFIER.members : '') + targetOf(using));
  return {
    body,
    wildcards,
    packageName: root.children.find(({ type }) => type.endsWith('namespace_declaration'))?.field('name')
      ?.text,
  };
}

export function declaredClass({ start, end }: Span, definition: ClassDefinition): Statement {
  return {
    kind: 'declare',
    at: { start, end },
    name: definition.name,
    value: { kind: 'class', start, end, definition },
    lazy: true,
  };
}

function withoutNamespaces(nodes: readonly SyntaxNode[]): SyntaxNode[] {
  return nodes.flatMap((node) => {
    if (/^(?:namespace_declaration|declaration_list)$/.test(node.type)) {
      return withoutNamespaces(node.children);
    }
    return node.type === 'ERROR' || node.type.startsWith('preproc_')
      ? withoutNamespaces(flattened([node]))
      : node;
  });
}

function targetOf(using: SyntaxNode): string {
  return (using.children.at(-1)?.text ?? '').replace(/<[\s\S]*|\s|global::/g, '');
}

function lowerAlias(using: SyntaxNode): Statement[] {
  const alias = using.tokens.includes('=') ? using.field('name') : undefined;
  return alias && alias.text !== targetOf(using)
    ? [
        {
          kind: 'declare',
          at: using.span,
          name: alias.text,
          value: imported(using, targetOf(using)),
          lazy: true,
        },
      ]
    : [];
}

function addMain(
  context: Context,
  root: SyntaxNode,
  statements: readonly SyntaxNode[],
  classes: { at: SyntaxNode; definition: ClassDefinition }[],
): void {
  const { start } = statements[0] ?? root;
  const at = { start, end: start };
  const own = classes.find(({ definition }) => definition.name === PROGRAM);
  const definition = own?.definition ?? { name: PROGRAM, bases: [], methods: [], fields: [] };
  const body = lowerStatements(inFunction(context, { locals: new Map([['args', undefined]]) }), statements);
  definition.methods.push({
    ...at,
    name: 'Main',
    role: 'static',
    parameters: [{ ...at, name: 'args' }],
    body,
  });
  classes.push(...(own ? [] : [{ at: root, definition }]));
}
