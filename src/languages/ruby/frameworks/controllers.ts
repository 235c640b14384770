// A Rails controller: the filters before its actions, the view after them, and its strong parameters.

import {
  block,
  constant,
  declare,
  evaluate,
  index,
  list,
  name,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { Argument, Expression, FunctionDefinition, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerArguments, plainCall } from '../lower/calls';
import type { Context, Owner } from '../lower/context';
import { addMethod } from '../lower/declarations';
import { lowerExpression, self } from '../lower/expressions';
import { lowerFunction, lowerInline, parametersOf } from '../lower/functions';
import {
  bodyOf,
  type CallNode,
  callAt,
  isWrittenBlock,
  itemsOf,
  optionsIn,
  textOf,
  textsOf,
} from '../lower/nodes';
import { firstOf, lowerBody, resultOf } from '../lower/statements';
import { framework } from './frameworks';
import { folderOf, renderPage } from './views';

const ADDS = /^(?:prepend_|append_)?(?:before|around)_(?:action|filter)$/;
const SKIPS = /^skip_(?:before_|around_)?(?:action|filter)$/;
/** Each adds a filter of a library's, which rules know by this name. */
const OWN_FILTER =
  /^(?:(?:load_and_)?authorize_resource|http_basic_authenticate_with|acts_as_token_authentication_handler_for)$/;
const SKIPPED_BY: Partial<Record<string, string[]>> = {
  allow_unauthenticated_access: ['require_authentication'],
  skip_authorize_resource: ['authorize_resource', 'load_and_authorize_resource'],
  skip_load_and_authorize_resource: ['authorize_resource', 'load_and_authorize_resource'],
};

/** After one of these, an action renders no view of its own. */
const ANSWERS = /^(?:render|redirect_to|redirect_back|head|send_file|send_data)$/;

/** Each way to add or skip a filter becomes one of two annotations of the class. */
export function annotate(
  { definition }: Owner,
  at: Span,
  does: 'before_action' | 'skip_before_action',
  methods: readonly string[],
  options: Argument[],
): void {
  const args = [...methods.map((method) => ({ value: constant(at, method) })), ...options];
  definition.annotations = [
    ...(definition.annotations ?? []),
    { kind: 'call', start: at.start, end: at.end, callee: name(at, does), args },
  ];
}

export function controllerMacro(context: Context, written: CallNode): Expression | undefined {
  const { owner } = context;
  const { node, method, positional, options, block: given } = written;
  const names = textsOf(positional);
  if (owner && method === 'layout') {
    owner.layout = positional[0]?.type === 'string' ? names[0] : undefined;
  }
  for (const helper of method === 'helper_method' ? names : []) {
    owner?.used.add(helper);
  }
  const skipped = SKIPS.test(method)
    ? names
    : Object.hasOwn(SKIPPED_BY, method)
      ? SKIPPED_BY[method]
      : undefined;
  if (!owner || !(skipped || ADDS.test(method) || OWN_FILTER.test(method))) {
    return undefined;
  }
  const blocks = [
    ...positional.filter(({ type }) => type === 'lambda'),
    ...(isWrittenBlock(given) ? [given] : []),
  ].map((body) => {
    const title = `${method} ${owner.definition.name} ${owner.definition.methods.length + 1}`;
    addMethod(context, lowerFunction(context, body, { title, isMethod: true }));
    return title;
  });
  const methods = skipped ?? (OWN_FILTER.test(method) ? [method] : [...names, ...blocks]);
  const isConditional = options.has('if') || options.has('unless');
  const limits = lowerArguments(context, {
    ...written,
    args: written.args.filter((pair) =>
      /^(?:only|except|class|parent)$/.test(textOf(pair.field('key')) ?? ''),
    ),
  });
  const condition = isConditional ? [{ name: 'if', value: constant(node, true) }] : [];
  const resource = OWN_FILTER.test(method)
    ? names.slice(0, 1).map((own) => ({ name: 'name', value: constant(node, own) }))
    : [];
  annotate(owner, node, skipped ? 'skip_before_action' : 'before_action', methods, [
    ...limits,
    ...condition,
    ...resource,
  ]);
  for (const own of skipped ? [] : methods) {
    const only = options.has('only') ? textsOf([options.get('only')]) : undefined;
    owner.filters.push({
      method: own,
      only,
      except: textsOf([options.get('except')]),
      isConditional,
    });
    owner.used.add(own);
  }
  return skipped ? plainCall(context, written) : opaque(node);
}

export function bareCall(at: Span, method: string): Statement {
  return evaluate({
    kind: 'call',
    start: at.start,
    end: at.end,
    callee: name(at, method),
    args: [],
    mayRead: true,
  });
}

/** An action has the request, runs after its class's filters, and ends by rendering the view of its name. */
export function finishController(owner: Owner): void {
  const { name: title, bases, methods } = owner.definition;
  if (!/.Controller$/.test(title) || /^(?:Application|Base)Controller$/.test(title) || bases.length === 0) {
    return;
  }
  const isAction = ({ name: own, isPublic, role, parameters }: FunctionDefinition): boolean =>
    isPublic === true &&
    !role &&
    parameters.length === 0 &&
    /^\w+$/.test(own) &&
    !owner.used.has(own) &&
    !/_params$|^current_/.test(own);
  for (const action of methods.filter(isAction)) {
    const at = { start: action.start, end: action.end };
    const filters = owner.filters
      .filter(
        ({ method, only, except }) =>
          methods.some((own) => own.name === method) &&
          (only?.includes(action.name) ?? true) &&
          !except.includes(action.name),
      )
      .map(
        ({ method, isConditional }): Statement =>
          isConditional
            ? { kind: 'if', test: opaque(at), ifTrue: [bareCall(at, method)], ifFalse: [] }
            : bareCall(at, method),
      );
    const view = (): Statement[] =>
      renderPage(at, constant(at, `${folderOf(owner)}/${action.name}`), self(at), owner.layout).map(evaluate);
    action.body = [bareCall(at, 'params'), ...filters, ...ending(action.body ?? [], view)];
  }
}

/** Puts `view` at the end of each path that has not answered. A path that returns by itself has. */
function ending(body: readonly Statement[], view: () => Statement[]): Statement[] {
  const last = body.at(-1);
  const before = body.slice(0, -1);
  if (last?.kind === 'if') {
    return [...before, { ...last, ifTrue: ending(last.ifTrue, view), ifFalse: ending(last.ifFalse, view) }];
  }
  if (last?.kind === 'try' || last?.kind === 'block') {
    return [...before, { ...last, body: ending(last.body, view) }];
  }
  if (last?.kind !== 'return' || !last.value) {
    return [...body, ...view()];
  }
  const { value } = last;
  const made = value.kind === 'block' ? value.result : value;
  const hasAnswered =
    made.kind === 'constant' ||
    (made.kind === 'call' && made.callee.kind === 'name' && ANSWERS.test(made.callee.name));
  return hasAnswered ? [...body] : [...before, evaluate(value), ...view()];
}

/** One of its formats answers. */
export function lowerRespondTo(context: Context, { node, block: given }: CallNode): Expression | undefined {
  const [format] = parametersOf(given);
  if (!format) {
    return undefined;
  }
  const isFormat = (part: SyntaxNode): boolean =>
    part.type === 'call' && part.field('receiver')?.text === format.text;
  context.addLocal(format.text);
  return resultOf(node, (outcome) => {
    const before = lowerBody(
      context,
      bodyOf(given).filter((part) => !isFormat(part)),
    );
    const formats = bodyOf(given)
      .filter(isFormat)
      .map((part) => {
        const { block: answer } = callAt(part);
        return {
          test: opaque(part),
          body: isWrittenBlock(answer) ? [lowerInline(context, answer, outcome)] : [],
        };
      });
    return [...before, ...firstOf(formats.slice(0, -1), formats.at(-1)?.body ?? [])];
  });
}

/** A format that stands in a branch of its `respond_to`. */
export function lowerFormat(
  context: Context,
  { node, receiver, block: answer }: CallNode,
): Expression | undefined {
  return receiver?.text === 'format' && isWrittenBlock(answer)
    ? resultOf(node, (outcome) =>
        firstOf([{ test: opaque(node), body: [lowerInline(context, answer, outcome)] }], []),
      )
    : undefined;
}

/** What `permit` gives has only the keys that it names, so it is a hash of those. */
export function lowerPermit(
  context: Context,
  { node, receiver, method, args }: CallNode,
): Expression | undefined {
  if (!receiver || args.length === 0 || (method === 'expect' && receiver.text !== 'params')) {
    return undefined;
  }
  const held = temporary(node, 'parameters');
  const opening = declare(node, held, lowerExpression(context, receiver));
  const [only, second] = args;
  const key = method === 'expect' && !second ? textOf(only?.field('key') ?? only) : undefined;
  const all = permitted(node, args, () => name(node, held));
  const keys = list(
    node,
    textsOf(args).map((own) => constant(node, own)),
  );
  return block(
    node,
    [opening, evaluate(method === 'slice' ? keys : framework(node, 'permit', [keys]))],
    key === undefined ? all : index(node, all, constant(node, key)),
  );
}

function permitted(at: SyntaxNode, filters: readonly SyntaxNode[], owner: () => Expression): Expression {
  const nodes = filters
    .flatMap(itemsOf)
    .flatMap((filter) => (filter.type === 'hash' ? filter.children : filter));
  const entry = (key: string, inner?: SyntaxNode): { key: Expression; value: Expression } => {
    const field = (): Expression => index(at, owner(), constant(at, key));
    return {
      key: constant(at, key),
      value: inner?.children.length ? permitted(at, [inner], field) : field(),
    };
  };
  const entries = [
    ...textsOf(nodes).map((key) => entry(key)),
    ...[...optionsIn(nodes)].map(([key, inner]) => entry(key, inner)),
  ];
  // Keys that a variable lists may be any.
  const isWhole = nodes.every((filter) => textOf(filter.field('key') ?? filter) !== undefined);
  const others = isWhole
    ? []
    : [
        {
          key: opaque(at),
          value: { kind: 'text' as const, ...at.span, parts: [index(at, owner(), opaque(at))] },
        },
      ];
  return { kind: 'record', ...at.span, entries: [...entries, ...others] };
}
