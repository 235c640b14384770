// Which template a call renders, and with which variables.

import { block, conditional, constant, element, evaluate, name, opaque } from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { VIEW_FOLDER } from '../generated-names';
import { pathOfConstant, plural, singular } from '../inflections';
import { plainCall } from '../lower/calls';
import type { Context, Owner } from '../lower/context';
import { instance, isPair, lowerExpression, lowerPairs } from '../lower/expressions';
import { type CallNode, textOf } from '../lower/nodes';
import { framework } from './frameworks';

/** `admin/users` for `Admin::UsersController`. */
export function folderOf({ name: title }: Owner): string {
  return pathOfConstant(title).replace(/_controller$/, '');
}

export function renderPage(
  at: Span,
  view: Expression,
  variables: Expression,
  layout = 'application',
): Expression[] {
  return [view, constant(at, `layouts/${layout}`)].map((page) =>
    framework(at, 'view', [page, { ...variables }]),
  );
}

export function lowerRender(context: Context, written: CallNode): Expression | undefined {
  const { node, receiver, positional, options, args } = written;
  const { owner, isView } = context;
  const [first] = positional;
  if (receiver) {
    return undefined;
  }
  const isController = !isView && /Controller$|^$/.test(owner?.name ?? '');
  const named = ['partial', 'template', 'action', ...(isView ? ['layout'] : [])].find((key) =>
    options.has(key),
  );
  const isPartial =
    named === undefined
      ? !isController && !context.path.includes('controllers/')
      : named === 'partial' || named === 'layout';
  const title = textOf(named === undefined ? first : options.get(named));
  const rendered =
    named === undefined && title === undefined ? first : (options.get('collection') ?? options.get('object'));
  const path = title ?? partialFor(rendered);
  if (path === undefined) {
    return undefined;
  }
  const [, folder, base = ''] = /^\/?(?:(.*)\/)?([^/.]*)/.exec(path) ?? [];
  const file = `/${isPartial || title === undefined ? '_' : ''}${base}`;
  const view = (): Expression =>
    folder === undefined && isView
      ? { kind: 'text', ...node.span, parts: [name(node, VIEW_FOLDER), constant(node, file)] }
      : constant(node, (folder ?? (owner ? folderOf(owner) : '')) + file);
  const locals = options.get('locals') ?? (named === undefined && isPartial ? positional[1] : undefined);
  const pairs = named === undefined && isPartial && !locals ? args.filter(isPair) : [];
  const sets = [
    ...(locals ? [lowerExpression(context, locals)] : []),
    ...(pairs.length > 0 ? [lowerPairs(context, node, pairs)] : []),
    ...(rendered ? [itemAs(context, rendered, textOf(options.get('as')) ?? base)] : []),
  ];
  const calls = [
    ...(isPartial || title === undefined
      ? [framework(node, 'view', [view(), instance(context, node)])]
      : renderPage(node, view(), instance(context, node), textOf(options.get('layout')) ?? owner?.layout)),
    ...sets.map((variables) => framework(node, 'view', [view(), variables])),
  ];
  // Rows choose no path.
  const isRows =
    title === undefined && rendered === first && !/page|template|view|partial|path|name|action/.test(base);
  return block(node, calls.map(evaluate), isRows ? opaque(node) : plainCall(context, written));
}

/** Rails goes by the class of the rows. Their variable is usually named after that. */
function partialFor(rows: SyntaxNode | undefined): string | undefined {
  const [, word] = /^@?(?:\w+\.)*([a-z_]+)$/.exec(rows?.text ?? '') ?? [];
  return word === undefined ? undefined : `${plural(singular(word))}/${singular(word)}`;
}

function itemAs(context: Context, node: SyntaxNode, title: string): Expression {
  const value = conditional(
    node,
    opaque(node),
    lowerExpression(context, node),
    element(node, lowerExpression(context, node)),
  );
  return { kind: 'record', ...node.span, entries: [{ key: constant(node, title), value }] };
}

/** What a form's block is given. Its row stays whole in `object`. */
export function formBuilder(
  context: Context,
  { node, method, positional, options }: CallNode,
): Expression | undefined {
  if (!/form_(?:for|with)$|^fields_for$/.test(method)) {
    return undefined;
  }
  const model = options.get('model') ?? positional[method === 'fields_for' ? 1 : 0];
  const row = model?.type === 'array' ? model.children.at(-1) : model;
  const value = row ? lowerExpression(context, row) : opaque(node);
  return { kind: 'record', ...node.span, entries: [{ key: constant(node, 'object'), value }] };
}

/** A symbol names a file. A string is the template itself. */
export function lowerSinatraView(context: Context, written: CallNode): Expression | undefined {
  const { node, receiver, positional, options } = written;
  const [first] = positional;
  const title = first?.type === 'call' && first.text.endsWith('.to_sym') ? first.field('receiver') : first;
  if (!receiver && first && /^(?:string|heredoc_beginning)$/.test(first.type)) {
    const page = framework(node, written.method, [lowerExpression(context, first), instance(context, node)]);
    return block(node, [evaluate(plainCall(context, written))], page);
  }
  if (receiver || !title || (title === first && !title.type.endsWith('symbol'))) {
    return undefined;
  }
  const locals = options.get('locals') ?? positional[2];
  const layout = options.get('layout');
  const pages = [title, ...(context.isView || layout?.type === 'false' ? [] : [layout])];
  const calls = pages.flatMap((page) =>
    [instance(context, node), ...(locals ? [lowerExpression(context, locals)] : [])].map((variables) =>
      framework(node, 'page', [page ? lowerExpression(context, page) : constant(node, 'layout'), variables]),
    ),
  );
  return opaque(node, calls);
}
