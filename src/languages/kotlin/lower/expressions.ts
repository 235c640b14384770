import {
  assign,
  binary,
  block,
  call,
  conditional,
  constant,
  derived,
  evaluate,
  increment,
  isOfType,
  list,
  member,
  name,
  not,
  opaque,
} from '../../../code/ir/build';
import { C_OPERATORS } from '../../../code/ir/c-operators';
import type { BinaryOperator, Constant, Expression, Span } from '../../../code/ir/ir';
import { SyntaxNode } from '../../../code/ir/syntax-node';
import { plain } from '../tokens';
import { bareCallee, lowerCall, methodCall } from './calls';
import { lowerObjectLiteral } from './classes';
import { lowerAnonymousFunction, lowerLambda, lowerReference } from './functions';
import { lowerString, numberIn, unescaped } from './literals';
import { readReceiver, type Scope } from './scope';
import { isJump, lowerAsValue, lowerStatement } from './statements';
import { castTo, dotted, isType, lowerType } from './types';

const WORDS = new Map<string, Constant>([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const OPERATORS: Partial<Record<string, BinaryOperator>> = {
  ...C_OPERATORS,
  '===': '==',
  '!==': '!=',
  '?:': '??',
};
const POSTFIX = /^(call|navigation|index|unary)_expression$/;
const PACKAGE = /^[a-z_]\w*(\.[a-z_]\w*)*$/;
const STANDARD_PACKAGE = /^(javax?|jakarta|kotlinx?)(\.|$)/;
/** A class or an object, and not a constant. */
const TYPE_NAME = /^[A-Z]\w*[a-z]\w*$/;

/** Half-typed code may lack the part. */
export function lowerPart(part: SyntaxNode | undefined, whole: Span, scope: Scope): Expression {
  return part ? lowerExpression(part, scope) : opaque(whole);
}

export function lowerExpression(written: SyntaxNode, scope: Scope): Expression {
  const node = withPrefixOutside(written, scope);
  const [first, second] = node.children;
  if (isJump(node)) {
    return block(node, lowerStatement(node, scope), opaque(node));
  }
  switch (node.type) {
    case 'identifier':
      return lowerName(node, plain(node.text), scope);
    case 'this_expression':
      return lowerThis(node, first?.text, scope);
    case 'super_expression':
      return { kind: 'super', ...node.span, of: node.children.find(isType)?.text };
    case 'string_literal':
    case 'multiline_string_literal':
      return lowerString(node, scope);
    case 'character_literal':
      return constant(node, unescaped(node.text.slice(1, -1)));
    case 'number_literal':
    case 'float_literal': {
      const value = numberIn(node);
      return value === undefined ? opaque(node) : constant(node, value);
    }
    case 'parenthesized_expression':
    case 'annotated_expression':
    case 'labeled_expression':
    case 'spread_expression':
      return lowerPart(node.children.at(-1), node, scope);
    case 'collection_literal':
      return list(node, lowerAll(node.children, scope));
    case 'navigation_expression':
      return node.tokens.includes('::') ? lowerReference(node, scope) : lowerNavigation(node, scope);
    case 'callable_reference':
      return lowerReference(node, scope);
    case 'index_expression':
      return methodCall(node, lowerPart(first, node, scope), 'get', lowerAll(node.children.slice(1), scope));
    case 'call_expression':
      return lowerCall(node, scope);
    case 'infix_expression':
      return lowerInfix(node, scope);
    case 'binary_expression':
      return operate(
        node,
        node.tokens[0] ?? '',
        lowerPart(first, node, scope),
        lowerPart(second, node, scope),
      );
    case 'unary_expression':
      return lowerUnary(node, scope);
    case 'in_expression':
    case 'is_expression':
      return lowerTest(node, lowerPart(first, node, scope), second, scope);
    case 'as_expression':
      return castTo(lowerType(second), lowerPart(first, node, scope));
    case 'range_expression':
      return opaque(node, lowerAll(node.children, scope));
    case 'assignment':
      return lowerAssignment(node, scope);
    case 'lambda_literal':
      return lowerLambda(node, scope);
    case 'anonymous_function':
      return lowerAnonymousFunction(node, scope);
    case 'object_literal':
      return lowerObjectLiteral(node, scope);
    default:
      return lowerAsValue(node, scope) ?? derived(node, lowerAll(node.children, scope));
  }
}

function lowerAll(nodes: readonly SyntaxNode[], scope: Scope): Expression[] {
  return nodes.map((node) => lowerExpression(node, scope));
}

/** The grammar reads `!a.b()` as `(!a).b()`. */
function withPrefixOutside(node: SyntaxNode, { source }: Scope): SyntaxNode {
  if (!POSTFIX.test(node.type) || !/[!+-]/.test(source.charAt(node.start))) {
    return node;
  }
  const remade = (old: SyntaxNode, { start, end }: Span, children: SyntaxNode[]): SyntaxNode =>
    Object.assign(new SyntaxNode(old.type, start, end, old.role, source), { children, tokens: old.tokens });
  const hoisted = (outer: SyntaxNode): SyntaxNode => {
    const [first, ...rest] = outer.children;
    const prefix =
      first && POSTFIX.test(outer.type) && first.start === outer.start ? hoisted(first) : undefined;
    const operand = prefix?.type === 'unary_expression' ? prefix.children[0] : undefined;
    return prefix && operand && operand.start > prefix.start
      ? remade(prefix, outer, [remade(outer, { start: operand.start, end: outer.end }, [operand, ...rest])])
      : outer;
  };
  return hoisted(node);
}

export function lowerName(at: Span, word: string, scope: Scope): Expression {
  const local = scope.find(word);
  if (local) {
    local.isUsed = true;
    return name(at, local.variable ?? word);
  }
  const value = WORDS.get(word);
  if (value !== undefined) {
    return constant(at, value);
  }
  if (word === 'this') {
    return lowerThis(at, undefined, scope);
  }
  if (word === 'javaClass') {
    return methodCall(at, lowerThis(at, undefined, scope), 'getClass', []);
  }
  return word === 'field' && scope.backingField
    ? member(at, { kind: 'self', start: at.start, end: at.end }, scope.backingField)
    : bareCallee(at, word, scope);
}

export function lowerThis({ start, end }: Span, label: string | undefined, scope: Scope): Expression {
  const at = { start, end };
  const named = scope.receivers.find((receiver) => receiver.label === label);
  if (label !== undefined) {
    return named ? readReceiver(at, named) : { kind: 'self', ...at, of: label };
  }
  const [innermost] = scope.receivers;
  const certain = scope.receivers.find(({ isCertain }) => isCertain);
  const outer: Expression = certain ? readReceiver(at, certain) : { kind: 'self', ...at };
  if (!innermost || innermost === certain) {
    return outer;
  }
  const own = readReceiver(at, innermost);
  return certain || scope.isInClass ? conditional(at, opaque(at), own, outer) : own;
}

/** With `isCalled`, it is a method. */
export function lowerNavigation(node: SyntaxNode, scope: Scope, isCalled = false): Expression {
  const [owner, last] = node.children;
  const word = plain(last?.text ?? '');
  const path = owner?.type === 'identifier' || owner?.type === 'navigation_expression' ? owner.text : '';
  const isQualified =
    (/^[A-Z]/.test(word) || STANDARD_PACKAGE.test(path)) &&
    PACKAGE.test(path) &&
    !scope.find(path.replace(/\..*/, ''));
  if (isQualified) {
    return dotted(node, [...path.split('.'), word]) ?? opaque(node);
  }
  if (owner?.text === 'this' && scope.receivers[0]?.isCertain === false) {
    return bareCallee(node, word, scope);
  }
  const [, entry] = (word === 'name' && /^[A-Z]\w*[a-z]\w*\.([A-Z][A-Z\d_]*)$/.exec(path)) || [];
  if (entry !== undefined) {
    return constant(node, entry);
  }
  const object = lowerPart(owner, node, scope);
  if (word === 'Companion' || (/^(java|kotlin)$/.test(word) && owner?.text.endsWith('::class'))) {
    return object;
  }
  if (word === 'javaClass') {
    return methodCall(node, object, 'getClass', []);
  }
  const isStatic = (object.kind === 'name' || object.kind === 'member') && TYPE_NAME.test(object.name);
  const isProperty = !isCalled && !isStatic && object.kind !== 'super' && /^[a-z]/.test(word);
  return { kind: 'member', ...node.span, object, name: word, isProperty: isProperty || undefined };
}

function lowerInfix(node: SyntaxNode, scope: Scope): Expression {
  const [left, word, right] = node.children;
  const [receiver, argument] = [lowerPart(left, node, scope), lowerPart(right, node, scope)];
  const method = plain(word?.text ?? '');
  if (/^(until|downTo|step)$/.test(method)) {
    return opaque(node, [receiver, argument]);
  }
  return method === 'to'
    ? list(node, [receiver, argument])
    : call(node, member({ start: node.start, end: word?.end ?? node.end }, receiver, method), [argument]);
}

function operate(at: SyntaxNode, written: string, left: Expression, right: Expression): Expression {
  const operator =
    written === '/' && /\d\.\d|\d[fF]\b|to(Double|Float)/.test(at.text) ? '/' : OPERATORS[written];
  return operator ? binary(at, operator, left, right) : derived(at, [left, right]);
}

function lowerUnary(node: SyntaxNode, scope: Scope): Expression {
  const [written] = node.children;
  const operand = lowerPart(written, node, scope);
  const [operator] = node.tokens;
  switch (operator) {
    case '!':
      return not(node, operand);
    case '-':
      return binary(node, '-', constant(node, 0), operand);
    case '+':
      // A builder of markup adds text so.
      return scope.receivers.length > 0 && written?.type !== 'number_literal'
        ? call(node, bareCallee(node, 'unaryPlus', scope), [operand])
        : operand;
    case '++':
    case '--':
      return operand.kind === 'name' || operand.kind === 'member'
        ? increment(node, operand, operator === '++' ? 1 : -1, operand.start === node.start)
        : opaque(node, [operand]);
    default:
      return operand;
  }
}

/** `in` and `is`, also as the conditions of `when`. */
export function lowerTest(
  node: SyntaxNode,
  subject: Expression,
  right: SyntaxNode | undefined,
  scope: Scope,
): Expression {
  const [operator = ''] = node.tokens;
  const type = operator.endsWith('is') ? lowerType(right) : undefined;
  const test = operator.endsWith('in')
    ? binary(node, 'in', subject, lowerPart(right, node, scope))
    : type
      ? // After the test, code may use the subject as of that type.
        isOfType(node, castTo(lowerType(right), subject), type)
      : opaque(node, [subject]);
  return operator.startsWith('!') ? not(node, test) : test;
}

function lowerAssignment(node: SyntaxNode, scope: Scope): Expression {
  const [left, right] = node.children;
  const operator = (node.tokens[0] ?? '=').slice(0, -1);
  const given = lowerPart(right, node, scope);
  const combined = operator === '' ? given : operate(node, operator, lowerPart(left, node, scope), given);
  const value = operator === '+' && combined.kind === 'binary' ? { ...combined, isInPlace: true } : combined;
  if (left?.type === 'index_expression') {
    const keys = lowerAll(left.children.slice(1), scope);
    return methodCall(node, lowerPart(left.children[0], node, scope), 'set', [...keys, value]);
  }
  const target = lowerPart(left, node, scope);
  return target.kind === 'name' || target.kind === 'member'
    ? assign(node, target, value)
    : block(node, [evaluate(target)], value);
}
