// Calls, with their arguments and blocks.

import {
  BLOCK,
  binary,
  block,
  call,
  conditional,
  constant,
  declare,
  evaluate,
  index,
  isOfType,
  member,
  name,
  not,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { Argument, Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { frameworkCall, frameworkMacro } from '../frameworks/frameworks';
import { formBuilder } from '../frameworks/views';
import { changed } from './assignments';
import type { Context } from './context';
import { lowerMacro } from './declarations';
import { instance, isPair, lowerExpression, lowerPairs, self, valueOfPair } from './expressions';
import {
  FORWARDED,
  functionOf,
  leaving,
  lowerBlock,
  lowerFunction,
  lowerInline,
  parametersOf,
} from './functions';
import { bodyOf, type CallNode, callAt, isWrittenBlock, textOf } from './nodes';
import { BLOCK_RESULT, inJump, lowerBody, resultOf, returned } from './statements';

/** Each is the method without its `!`, whose result takes the place of its receiver. */
const CHANGES_IN_PLACE =
  /^(?:g?sub|tr|delete(?:_prefix|_suffix)?|[lr]?strip|chomp|chop|squeeze|squish|downcase|upcase|capitalize|encode|scrub|map|collect|select|filter|reject|compact|flatten|uniq|reverse|sort|sort_by|slice|except|transform_values)!$/;

/** They hand their block one item, which for a hash is a pair. */
const GIVES_PAIRS =
  /^(?:each|each_pair|each_entry|map|collect|flat_map|collect_concat|filter_map|sort_by|min_by|max_by|group_by|partition|sum|count|to_h|any\?|all\?|none\?)$/;

/** They run their block then and there, so it is a part of the function around it. */
const RUNS_AT_ONCE =
  /^(?:transaction|with_lock|synchronize|timeout|with_locale|use_zone|unscoped|silence|suppress|benchmark|times|capture|content_for|content_tag|cache|link_to|button_to|form_(?:for|with|tag)|simple_form_for|fields_for)$/;

const SENDS = /^(?:send|public_send|__send__|try!?)$/;

/** The request, which a template's variables never hide. */
const OF_REQUEST = /^(?:params|request|cookies|session|flash|headers|response)$/;

export function lowerCall(context: Context, given: CallNode): Expression {
  const written = isAsBare(given) ? { ...given, receiver: undefined } : given;
  const isMacro = !written.receiver && context.scope.kind === 'body' && !context.isView;
  const { blockReturns } = context.home;
  const value =
    (isMacro ? (lowerMacro(context, written) ?? frameworkMacro(context, written)) : undefined) ??
    frameworkCall(context, written) ??
    (written.receiver ? lowerOnValue(context, written, written.receiver) : lowerBare(context, written)) ??
    plainCall(context, written);
  if (context.home.blockReturns === blockReturns || context.scope !== context.home) {
    return value;
  }
  // One of its blocks may have returned from the method.
  const { node } = written;
  const result = temporary(node, 'result');
  const leave: Statement = {
    kind: 'if',
    test: opaque(node),
    ifTrue: [returned(name(node, BLOCK_RESULT))],
    ifFalse: [],
  };
  context.home.blockReturns = blockReturns;
  return block(node, [declare(node, result, value), leave], name(node, result));
}

/** The request and the helpers are the same, through whichever object they are reached. */
function isAsBare({ receiver, method }: CallNode): boolean {
  const holder = receiver?.type === 'call' ? receiver.field('method')?.text : receiver?.text;
  return OF_REQUEST.test(method)
    ? holder === 'self' || holder === 'controller'
    : /^(?:helpers|url_helpers|main_app|@?view_context|@view|@template)$/.test(holder ?? '');
}

/** What Kernel has that is more than a call. */
function lowerBare(context: Context, written: CallNode): Expression | undefined {
  const { node, method, positional, block: given } = written;
  const [first, second] = positional;
  switch (method) {
    case 'super':
      return lowerSuper(context, written);
    case 'raise':
    case 'fail': {
      const error = first && lowerExpression(context, first);
      const isClass = error?.kind === 'name' && /^[A-Z:]/.test(error.name);
      const args = second ? [{ value: lowerExpression(context, second) }] : [];
      const value: Expression | undefined = isClass
        ? { kind: 'call', ...node.span, callee: error, args, construct: true }
        : error;
      return leaving(node, { kind: 'throw', value });
    }
    case 'lambda':
    case 'proc':
      return isWrittenBlock(given) ? lowerBlock(context, given) : undefined;
    case 'loop':
      return isWrittenBlock(given)
        ? resultOf(node, () => [
            {
              kind: 'loop',
              atLeastOnce: true,
              body: inJump(context, undefined, () => lowerBody(context, bodyOf(given))),
            },
          ])
        : undefined;
    case 'block_given?':
    case '__FILE__':
    case '__dir__':
    case '__method__':
      return opaque(node);
    case 'method': {
      const target = textOf(first);
      return target === undefined
        ? undefined
        : functionOf(node, (item) => call(node, name(node, target), [item]));
    }
    default:
      return lowerReflection(context, written, () => instance(context, node));
  }
}

/** What every object has that the intermediate form has a word for. */
function lowerOnValue(context: Context, written: CallNode, receiver: SyntaxNode): Expression | undefined {
  const { node, method, positional, block: given } = written;
  const subject = (): Expression => lowerExpression(context, receiver);
  const [first, second] = positional;
  if (written.args.length === 0 && !given) {
    switch (method) {
      case 'nil?':
        return binary(node, '==', subject(), constant(node, null));
      case 'blank?':
        return not(node, subject());
      case 'present?':
        return not(node, not(node, subject()));
      case 'presence':
      case 'freeze':
      case 'itself':
        return subject();
      case 'class':
        return receiver.type === 'self' && context.owner
          ? name(node, `::${context.owner.name}`)
          : opaque(node, [subject()]);
      default:
    }
  }
  if (first && !second && /^(?:is_a|kind_of|instance_of)\?$/.test(method)) {
    // No request holds a symbol or a number that could do harm.
    return /^(?:Symbol|Integer|Numeric|Float)$/.test(first.text)
      ? binary(node, '==', { kind: 'typeof', ...node.span, operand: subject() }, constant(node, 'number'))
      : isOfType(node, subject(), lowerExpression(context, first));
  }
  if (first && !second && (method === 'in?' || method === 'presence_in')) {
    const [value, list] = [subject(), lowerExpression(context, first)];
    return method === 'in?' ? binary(node, 'in', value, list) : opaque(node, [value, list]);
  }
  if (first && method === 'dig') {
    return positional.reduce((owner, key) => index(node, owner, lowerExpression(context, key)), subject());
  }
  if (
    /^(?:(?:deep_|reverse_)?merge|with_defaults)$/.test(method) &&
    !given &&
    !/^URI\b|ur[il]$/.test(receiver.text)
  ) {
    const pairs = written.args.filter(isPair);
    const others = [
      ...positional.map((other) => lowerExpression(context, other)),
      ...(pairs.length > 0 ? [lowerPairs(context, node, pairs)] : []),
    ];
    const all =
      method.startsWith('merge') || method.startsWith('deep')
        ? [subject(), ...others]
        : [...others, subject()];
    return { kind: 'record', ...node.span, entries: all.map((value) => ({ value })) };
  }
  if (method === 'each_with_object' && first && isWrittenBlock(given)) {
    // As `inject`, whose block has its parameters the other way round.
    const [items, fold] = [subject(), lowerFunction(context, given)];
    fold.parameters.reverse();
    const pairs =
      parametersOf(given)[0]?.type === 'identifier' ? items : call(node, member(node, items, '%pairs'), []);
    return call(node, member(node, pairs, 'inject'), [
      lowerExpression(context, first),
      { kind: 'function', ...given.span, definition: fold },
    ]);
  }
  if (method === 'new' && /^(?:Proc|Hash|Array|Set|String)$/.test(receiver.text)) {
    return lowerCoreValue(context, written, receiver.text);
  }
  if (CHANGES_IN_PLACE.test(method) || /^(?:concat|prepend|insert|replace)$/.test(method)) {
    return changed(
      context,
      receiver,
      plainCall(context, { ...written, method: method.replace('!', '') }),
      node,
    );
  }
  return lowerReflection(context, written, subject);
}

function lowerCoreValue(
  context: Context,
  { node, positional: [first], block: given }: CallNode,
  type: string,
): Expression | undefined {
  if (type === 'Proc') {
    return isWrittenBlock(given) ? lowerBlock(context, given) : undefined;
  }
  if (type === 'Hash') {
    return { kind: 'record', ...node.span, entries: [] };
  }
  if (type === 'Array' && first) {
    return undefined;
  }
  return first
    ? lowerExpression(context, first)
    : type === 'String'
      ? constant(node, '')
      : { kind: 'list', ...node.span, items: [] };
}

/** With a constant name, it is the call or the variable that it names. */
function lowerReflection(
  context: Context,
  written: CallNode,
  subject: () => Expression,
): Expression | undefined {
  const { node, method, args, positional } = written;
  const title = textOf(args[0]);
  if (title === undefined) {
    return undefined;
  }
  if (
    SENDS.test(method) &&
    /^\w+[?!]?$/.test(title) &&
    (args[0]?.type === 'simple_symbol' || method !== 'send')
  ) {
    return lowerCall(context, {
      ...written,
      method: title,
      args: args.slice(1),
      positional: positional.slice(1),
    });
  }
  if (method === 'instance_variable_get') {
    return member(node, subject(), title);
  }
  return method === 'instance_variable_set'
    ? {
        kind: 'assign',
        ...node.span,
        target: member(node, subject(), title),
        value: lowerExpression(context, args[1], node),
      }
    : undefined;
}

export function plainCall(context: Context, written: CallNode): Expression {
  const { node, receiver, method, block: given } = written;
  if (isWrittenBlock(given) && RUNS_AT_ONCE.test(method)) {
    const made = plainCall(context, { ...written, block: undefined });
    const builder = formBuilder(context, written);
    return resultOf(node, (outcome) => [
      lowerInline(context, given, outcome, builder ?? made),
      ...(parametersOf(given).length > 0 ? [] : [evaluate(made)]),
    ]);
  }
  const isConstruction = method === 'new' && (receiver !== undefined || context.owner !== undefined);
  const takesPair = receiver !== undefined && GIVES_PAIRS.test(method) && parametersOf(given).length > 1;
  const at = { start: node.start, end: node.field('method')?.end ?? node.end };
  // A model's finders are its own, though no code defines them.
  const object = receiver
    ? lowerExpression(context, receiver)
    : context.owner && method.startsWith('find_by_')
      ? self(at)
      : undefined;
  const owner = object && takesPair ? call(at, member(at, object, '%pairs'), []) : object;
  const args = [...lowerArguments(context, written), ...blockArgument(context, given, takesPair)];
  if (isConstruction) {
    return { kind: 'call', ...node.span, callee: owner ?? self(node), args, construct: true };
  }
  if (!receiver) {
    context.owner?.used.add(method);
  }
  const make = (callee: Expression): Expression => ({
    kind: 'call',
    ...node.span,
    callee,
    args,
    mayRead: args.length === 0 || undefined,
  });
  if (owner) {
    return make(member(at, owner, method));
  }
  // A variable of the same name does not hide a method that is given arguments.
  const bare = make(context.isLocal(method) ? member(at, instance(context, at), method) : name(at, method));
  const mayBeVariable =
    context.isView && args.length === 0 && /^[a-z_]\w*(?<!_path)$/.test(method) && !OF_REQUEST.test(method);
  if (context.isView && method === 'local_assigns') {
    return instance(context, node);
  }
  // A variable, or a method of the controller. It has no receiver, all of whose data would be in the result.
  return mayBeVariable
    ? conditional(node, opaque(node), make(block(at, [], member(at, instance(context, at), method))), bare)
    : bare;
}

export function lowerArguments(context: Context, { node, args }: CallNode): Argument[] {
  const pairs = args.filter(isPair);
  const isNamed = pairs.every((pair) => pair.type !== 'pair' || textOf(pair.field('key')) !== undefined);
  const lowered = (isNamed ? args : args.filter((argument) => !isPair(argument))).flatMap(
    (argument): Argument[] => {
      const inner = (held: string): Expression =>
        argument.children[0] ? lowerExpression(context, argument.children[0]) : name(argument, held);
      switch (argument.type) {
        case 'pair':
          return [{ name: textOf(argument.field('key')), value: valueOfPair(context, argument) }];
        case 'splat_argument':
          return [{ value: inner(FORWARDED.positional), spread: true }];
        case 'hash_splat_argument':
          return [{ value: inner(FORWARDED.keyword), spread: true }];
        case 'forward_argument':
          return forwarded(argument);
        default:
          return [{ value: lowerExpression(context, argument) }];
      }
    },
  );
  return isNamed ? lowered : [...lowered, { value: lowerPairs(context, node, pairs) }];
}

export function forwarded(at: Span): Argument[] {
  return [
    { value: name(at, FORWARDED.positional), spread: true },
    { value: name(at, FORWARDED.keyword), spread: true },
    { value: name(at, BLOCK), name: BLOCK },
  ];
}

function blockArgument(context: Context, given: SyntaxNode | undefined, takesPair = false): Argument[] {
  if (!given) {
    return [];
  }
  if (given.type !== 'block_argument') {
    return [{ name: BLOCK, value: lowerBlock(context, given, { takesPair }) }];
  }
  const [inner] = given.children;
  const method = inner?.type === 'simple_symbol' ? textOf(inner) : undefined;
  const value =
    method === undefined
      ? inner
        ? lowerExpression(context, inner)
        : name(given, BLOCK)
      : functionOf(given, (item) => ({
          kind: 'call',
          ...given.span,
          callee: member(given, item, method),
          args: [],
          mayRead: true,
        }));
  return [{ name: BLOCK, value }];
}

export function lowerYield(context: Context, node: SyntaxNode): Expression {
  const args = lowerArguments(context, callAt(node));
  // In a layout it stands for the page, which is read by itself.
  return context.isLocal(BLOCK)
    ? { kind: 'call', ...node.span, callee: name(node, BLOCK), args }
    : opaque(node);
}

/** Without arguments or brackets, it hands on those of its method. */
export function lowerSuper(context: Context, written: CallNode): Expression {
  const { node, block: given } = written;
  const definition = context.home.node;
  const title = definition?.field('name')?.text ?? '';
  const own = parametersOf(definition).flatMap((parameter): Argument[] => {
    const held = parameter.type === 'identifier' ? parameter.text : parameter.field('name')?.text;
    const keyword = parameter.type === 'keyword_parameter' ? held : undefined;
    return held === undefined || parameter.type === 'block_parameter'
      ? []
      : [{ value: name(node, held), name: keyword, spread: parameter.type.endsWith('splat_parameter') }];
  });
  const inherited =
    context.isLocal(BLOCK) && title !== 'initialize' ? [{ name: BLOCK, value: name(node, BLOCK) }] : [];
  const args = [
    ...(node.field('arguments') ? lowerArguments(context, written) : own),
    ...(given ? blockArgument(context, given) : inherited),
  ];
  const base: Expression = { kind: 'super', ...node.span };
  return {
    kind: 'call',
    ...node.span,
    callee: title === 'initialize' ? base : member(node, base, title),
    args,
  };
}
