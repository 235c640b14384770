import { constant, member, name, opaque } from '../../../code/ir/build';
import type { Argument, Expression, ExpressionOf } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { type Context, libraryName } from './context';
import { formattable, lowerExpression, lowerOwner } from './expressions';
import { impliedArguments, isInherited, keepsValuesApart, withView } from './frameworks';
import { castTo, lowerType, simpleName, typeArguments } from './types';

/** They give what they are called on, as a task is taken for its result. */
const AWAITING = /^(?:ConfigureAwait|GetAwaiter|GetResult|AsTask)$/;
/** Their type argument is the type of what they give. */
const GIVES_TYPE =
  /^(?:Get(?:Required)?(?:Keyed)?Service|Resolve|CreateInstance|Deserialize\w*|Read\w*Async|ToObject|Get(?:Value)?|Value|Parse)$/;
/** Each has a twin that takes the type as its first argument. */
const TAKES_TYPE = /^(?:UseMiddleware|MapHub|MapGrpcService|AddEndpointFilter|Add|AddService)$/;

export function lowerArguments(context: Context, list: SyntaxNode | undefined): Argument[] {
  return (list?.children ?? []).map((argument) => ({
    name: argument.field('name')?.text,
    value: argument.text.endsWith(' _') ? opaque(argument) : lowerExpression(context, argument),
    isOutput: argument.tokens.includes('out') || undefined,
  }));
}

export function lowerInvocation(context: Context, node: SyntaxNode): Expression {
  const target = node.field('function') ?? node;
  const isConditional = target.type === 'conditional_access_expression';
  const title = (isConditional ? target.children.at(-1) : target)?.field('name') ?? target;
  const method = /name$|identifier/.test(title.type) ? simpleName(title) : '';
  const list = node.field('arguments');
  if (title === target && method === 'nameof') {
    return constant(node, (list?.text ?? '').replace(/^.*[.(]|\)$/gs, '').trim());
  }
  const callee =
    title === target ? bareCallee(context, target, method) : memberCallee(context, target, method);
  if (callee.kind === 'member' && AWAITING.test(method)) {
    return callee.object;
  }
  const args = lowerArguments(context, list);
  args.push(...impliedArguments(context, callee, args.length));
  const [first] = args;
  if (first?.value.kind === 'text' && keepsValuesApart(context, method)) {
    first.value = formattable(first.value);
  }
  const [given, other] = typeArguments(title);
  const type =
    given &&
    !other &&
    TAKES_TYPE.test(method) &&
    (args.length === 0 || !method.startsWith('Add')) &&
    lowerType(given);
  const leading = type && method === 'MapGrpcService' ? castTo(given, opaque(title)) : type;
  const made: ExpressionOf<'call'> = {
    kind: 'call',
    ...node.span,
    callee,
    args: leading ? [{ value: leading }, ...args] : args,
  };
  return GIVES_TYPE.test(method) && !other ? castTo(given, made) : withView(context, made, method);
}

function bareCallee(context: Context, target: SyntaxNode, method: string): Expression {
  if (method === '') {
    return lowerExpression(context, target);
  }
  if (context.locals.has(method)) {
    return member(target, name(target, method), 'Invoke');
  }
  return isInherited(context, method) ? libraryName(target, method) : name(target, method);
}

function memberCallee(context: Context, target: SyntaxNode, method: string): Expression {
  const object = target.field('expression') ?? target.field('condition');
  const owner: Expression =
    !object && target.tokens.includes('base')
      ? { kind: 'super', ...target.span }
      : lowerOwner(context, target, object, method);
  const isOwn = owner.kind === 'self' || owner.kind === 'super';
  return isOwn && isInherited(context, method) ? libraryName(target, method) : member(target, owner, method);
}
