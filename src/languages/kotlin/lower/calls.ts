import { call, EXTENDED, member, name, opaque } from '../../../code/ir/build';
import type { Argument, Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { plain } from '../tokens';
import { lowerExpression, lowerName, lowerNavigation, lowerPart, lowerThis } from './expressions';
import { lowerLambda } from './functions';
import { type Local, readReceiver, type Scope } from './scope';
import { lowerStandardCall } from './standard-calls';
import { castTo, typeArgumentIn } from './types';

/** A call as it is written. */
export interface WrittenCall {
  at: SyntaxNode;
  callee: SyntaxNode;
  /** The callee's last name, or empty. */
  word: string;
  receiver: SyntaxNode | undefined;
  /** It is written with `?.`. */
  isSafe: boolean;
  values: readonly SyntaxNode[];
  /** The lambda after the brackets. */
  lambda: SyntaxNode | undefined;
  /** What `return@` leaves that lambda by. */
  label: string;
  typeArgument(): Expression | undefined;
}

/** Their result is of their type argument. */
const GIVES_TYPE =
  /^(receive(Nullable|OrNull)?|get(OrFail|Bean|OrNull)?|inject|instance|resolve|principal|(read|convert)Value|decodeFrom\w+|fromJson|(await)?[bB]ody(OrNull)?|enumValueOf)$/;
/** Their lambda is given a value of their type argument. */
const PASSES_TYPE = /^(get|post|put|patch|delete|head|options|handle|resource)$/;
/** The keyword under which rules find that type. */
const REIFIED = 'reified';

export function methodCall(
  at: Span,
  receiver: Expression,
  method: string,
  args: readonly Expression[],
): Expression {
  return call(at, member({ start: at.start, end: receiver.end }, receiver, method), args);
}

/** A name that no variable has. Classes and constants are not sought among the receivers. */
export function bareCallee({ start, end }: Span, word: string, scope: Scope): Expression {
  const receivers = /^[A-Z][a-z]/.test(word) ? [] : scope.receiversAt({ start, end });
  return { kind: 'name', start, end, name: word, receivers: receivers.length > 0 ? receivers : undefined };
}

function writtenCall(at: SyntaxNode, { source }: Scope): WrittenCall {
  const trailing = at.child('annotated_lambda');
  const [first = at] = at.children;
  // The grammar reads `f(a) { }` as a call of what `f(a)` gives.
  const isSplit =
    trailing &&
    !at.child('value_arguments') &&
    first.type === 'call_expression' &&
    !first.child('annotated_lambda');
  const head = isSplit ? first : at;
  const [callee = at] = head.children;
  const isMember = callee.type === 'navigation_expression';
  const last = isMember ? callee.children[1] : callee;
  const word = last?.type === 'identifier' ? plain(last.text) : '';
  const brackets = head.child('value_arguments');
  const between = { start: callee.end, end: (brackets ?? trailing ?? at).start };
  return {
    at,
    callee,
    word,
    receiver: isMember ? callee.children[0] : undefined,
    isSafe: callee.tokens.includes('?.'),
    values: brackets?.children ?? [],
    lambda: trailing?.child('lambda_literal'),
    label: trailing?.child('label')?.text.slice(0, -1) ?? word,
    typeArgument: () => typeArgumentIn(between, source.slice(between.start, between.end)),
  };
}

export function lowerArguments(values: readonly SyntaxNode[], scope: Scope): Argument[] {
  return values.map((argument) => {
    const keyword = argument.tokens.includes('=') ? argument.children[0]?.text : undefined;
    const written = argument.type === 'value_argument' ? argument.children.at(-1) : argument;
    const isSpread = argument.tokens.includes('*') || written?.type === 'spread_expression';
    return {
      value: lowerPart(written, argument, scope),
      name: keyword && plain(keyword),
      spread: (isSpread && keyword === undefined) || undefined,
    };
  });
}

export function lowerCall(node: SyntaxNode, scope: Scope): Expression {
  const written = writtenCall(node, scope);
  const value = lowerStandardCall(written, scope) ?? lowerPlainCall(written, scope);
  return GIVES_TYPE.test(written.word) && !written.lambda ? castTo(written.typeArgument(), value) : value;
}

export function lowerPlainCall(written: WrittenCall, scope: Scope): Expression {
  const { at, callee, word, receiver, values, lambda } = written;
  const args = lowerArguments(values, scope);
  if (lambda) {
    const type = PASSES_TYPE.test(word) ? written.typeArgument() : undefined;
    args.push(...(type ? [{ name: REIFIED, value: written.typeArgument() ?? type }] : []));
    args.push({ value: lowerLambda(lambda, scope, written, type), isTrailing: true });
  }
  const variable = scope.find(word);
  const held = variable ?? (scope.functions.has(word) ? undefined : scope.properties.get(word));
  if (held && !held.isPlain && (!receiver || held.takes)) {
    return callOfValue(written, held, args, scope);
  }
  if (word === '') {
    return {
      kind: 'call',
      ...at.span,
      callee: member(callee, lowerExpression(callee, scope), 'invoke'),
      args,
    };
  }
  const target = receiver ? lowerNavigation(callee, scope, true) : bareCallee(callee, word, scope);
  // Names in capitals are also those of a builder's methods, such as `GET`.
  const isMade =
    /^[A-Z]/.test(word) &&
    !(scope.receivers.length > 0 && /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/.test(word));
  const maker = isMade && target.kind === 'name' ? name(callee, word) : target;
  return { kind: 'call', ...at.span, callee: maker, args, construct: isMade || undefined };
}

/** A function with a receiver gets it from before the dot, as its first argument, or from the code around. */
function callOfValue(
  { at, callee, word, receiver }: WrittenCall,
  { takes }: Local,
  given: Argument[],
  scope: Scope,
): Expression {
  const target = member(callee, lowerName(callee, word, scope), 'invoke');
  if (!takes) {
    return { kind: 'call', ...at.span, callee: target, args: given };
  }
  const isFirst = !receiver && given.length > takes.parameters;
  const [innermost] = scope.receivers;
  const implied = (): Expression =>
    innermost ? readReceiver(callee, innermost) : lowerThis(callee, undefined, scope);
  const subject = receiver
    ? lowerExpression(receiver, scope)
    : isFirst
      ? (given[0]?.value ?? opaque(at))
      : implied();
  const args = [...given.slice(Number(isFirst)), { name: EXTENDED, value: castTo(takes.receiver, subject) }];
  return { kind: 'call', ...at.span, callee: target, args };
}
