// The code of a page. A view is one function, which an action calls. Any other page is a part of its class.
import { posix } from 'node:path';
import { assign, call, evaluate, member, name, opaque } from '../../../code/ir/build';
import type { FieldDefinition, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { RENDER } from '../../../code/templates';
import { declaredFunction, runtime, START, VARIABLES, variables } from '../../template-engines/page';
import { SPECIFIER } from '../library-names';
import { type PageCode, UNNAMED } from '../pages/page-code';
import { classOfFile, isRazor, NAMES_CLASS, PAGE_CLASS, RENDER_PAGE } from '../pages/page-files';
import { lowerClass, membersOf, ownerOf } from './classes';
import { type Context, imported, inFunction, libraryName } from './context';
import { lowerPart } from './expressions';
import { rendering } from './frameworks';
import { lowerAttributes, lowerLocalFunction } from './functions';
import { declaredClass } from './lower-csharp';
import { lowerStatements } from './statements';
import { lowerType, simpleName } from './types';

const BASES: Partial<Record<string, string>> = {
  '.aspx': 'Page',
  '.ascx': 'UserControl',
  '.master': 'MasterPage',
  '.razor': 'ComponentBase',
};

/** Undefined unless the reader of the page has written the statement. */
export function lowerPageUse(context: Context, node: SyntaxNode): Statement[] | undefined {
  const { page, path } = context;
  const [use, partial] = [page?.uses.get(node.start), page?.partials.get(node.start)];
  if (use === undefined && partial === undefined) {
    return undefined;
  }
  const value = use === 'named' ? opaque(node) : lowerPart(context, node, node.children[0]);
  if (partial !== undefined) {
    return [evaluate(rendering(node, [partial], value))];
  }
  if (use === 'bound') {
    return [evaluate(assign(node, value, call(node, libraryName(node, 'bind'), [])))];
  }
  // A component's attributes are set by the DOM, so they need no quotes.
  const isSafe = use === 'text' || use === 'named' || (path.endsWith('.razor') && use !== 'url');
  const at = { start: node.start, end: Math.min(node.end, context.text.length) };
  return [
    evaluate(isSafe ? value : call(at, runtime(at, isRazor(path) ? 'razor' : 'aspx', use ?? ''), [value])),
  ];
}

/** `blocks` hold its members. */
export function lowerPage(
  context: Context,
  page: PageCode,
  root: SyntaxNode,
  statements: readonly SyntaxNode[],
  blocks: readonly SyntaxNode[],
): Statement[] {
  const { path, text } = context;
  const extension = posix.extname(path).toLowerCase();
  if (extension === '.cshtml') {
    const routed = {
      ...lowerClass(context, classOfFile(path), []),
      annotations: blocks.flatMap((block) => lowerAttributes(context, block)),
    };
    routed.methods.push({
      ...START,
      name: RENDER_PAGE,
      parameters: [],
      body: [evaluate(call(START, name(START, RENDER), []))],
    });
    return [
      lowerView(context, statements, blocks),
      ...(/^\W?@page\b/m.test(text) ? [declaredClass(root, { ...routed, name: PAGE_CLASS })] : []),
    ];
  }
  const title = (isRazor(path) ? undefined : NAMES_CLASS.exec(text)?.[1]) ?? classOfFile(path);
  const definition = lowerClass(context, title, blocks);
  const directives = statements.filter((node) => isDirective(context, node));
  const injected = directives.flatMap((node): FieldDefinition[] => {
    const declaration = node.child('variable_declaration');
    const own = simpleName(declaration?.child('variable_declarator')?.field('name'));
    return [{ start: node.start, end: node.end, name: own, type: lowerType(declaration?.field('type')) }];
  });
  const inner = inFunction(context, { owner: { ...ownerOf(title, blocks), hasBases: true } });
  const body = lowerStatements(
    inner,
    statements.filter((node) => !directives.includes(node)),
  );
  definition.methods.push({
    ...START,
    name: RENDER_PAGE,
    parameters: [],
    body: [...handlersOf(context), ...body],
  });
  definition.fields.push(
    ...injected,
    ...page.controls.map(({ start, end, id, type }) => ({
      start,
      end,
      name: id,
      type: libraryName({ start, end }, type),
    })),
  );
  definition.bases.push(
    imported(START, SPECIFIER.part + title),
    libraryName(START, BASES[extension] ?? 'IHttpHandler'),
  );
  return [declaredClass(root, definition)];
}

/** The methods that the framework calls by their names, or because the markup names them. Each may run. */
function handlersOf({ path, text }: Context): Statement[] {
  const pattern = isRazor(path)
    ? /\s(?:@on\w+|On\w*Submit)="@?(\w+)"|\b(On(?:Initialized|ParametersSet)(?:Async)?)\(/g
    : /\sOn[A-Z]\w+\s*=\s*"(\w+)"/g;
  const named = [...text.matchAll(pattern)].map((match) => match[1] ?? match[2] ?? '');
  return [...new Set([...(isRazor(path) ? [] : ['Page_Load']), ...named])].map((method) => ({
    kind: 'if',
    test: opaque(START),
    ifTrue: [
      evaluate(
        opaque(START, [
          call(START, name(START, method), [opaque(START), opaque(START)].slice(isRazor(path) ? 2 : 0)),
        ]),
      ),
    ],
    ifFalse: [],
  }));
}

function isDirective({ text }: Context, node: SyntaxNode): boolean {
  return node.type === 'local_declaration_statement' && text[node.start] === '@';
}

function lowerView(
  outer: Context,
  statements: readonly SyntaxNode[],
  blocks: readonly SyntaxNode[],
): Statement {
  const model = statements.find((node) => isDirective(outer, node) && node.text.endsWith(` ${UNNAMED};`));
  const methods = membersOf(blocks).filter(({ type }) => type === 'method_declaration');
  const context = inFunction(outer, {
    locals: new Map(methods.map((node) => [simpleName(node.field('name')), undefined])),
  });
  const given = ['Model', 'ViewData'].map(
    (variable): Statement => ({
      kind: 'declare',
      at: START,
      name: variable,
      value: member(START, variables(START), variable),
      type: variable === 'Model' ? lowerType(model?.child('variable_declaration')?.field('type')) : undefined,
      isSilent: true,
    }),
  );
  // Only a whole view has a layout.
  const layout = /^\s*@?\{?\s*Layout\s*=\s*"([^"]+)"/m.exec(outer.text)?.[1];
  const isWhole = !posix.basename(outer.path).startsWith('_') && !/\bLayout\s*=\s*null/.test(outer.text);
  const around = layout ?? (isWhole ? '_Layout' : undefined);
  const body = [
    ...given,
    ...methods.map((node) => lowerLocalFunction(context, node)),
    ...lowerStatements(
      context,
      statements.filter((node) => node !== model),
    ),
    ...(around === undefined ? [] : [evaluate(rendering(START, [around], name(START, 'Model')))]),
  ];
  return declaredFunction(RENDER, [VARIABLES], body);
}
