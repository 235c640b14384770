import {
  assign,
  binary,
  block,
  call,
  conditional,
  constant,
  declare,
  derived,
  element,
  evaluate,
  increment,
  index,
  isOfType,
  KEYS,
  member,
  name,
  not,
  opaque,
  openList,
  temporary,
} from '../../../code/ir/build';
import { C_OPERATORS, isBitOperator } from '../../../code/ir/c-operators';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { LIBRARY_NAMESPACE } from '../library-names';
import { lowerInvocation } from './calls';
import { branchesOf, type Context, declareAhead, holding, libraryName, self } from './context';
import {
  lowerAnonymous,
  lowerArray,
  lowerCollection,
  lowerCopy,
  lowerCreation,
  lowerTuple,
  tupleKey,
} from './creation';
import { afterSetting, frameworkMember, isRequest } from './frameworks';
import { lowerLambda } from './functions';
import { literalValue, pieceOf } from './literals';
import { lowerSwitchExpression, matching } from './patterns';
import { lowerQuery } from './queries';
import { isStatement, lowerStatement } from './statements';
import { castTo, lowerType, simpleName } from './types';

const HAS_FRACTION = /\d\.|\.\d|\d[dDfFmM]\b|\((?:double|float|decimal)\)/;
const FRACTIONAL = /^(?:double|float|decimal)$/;
/** Rules go by these constants of the platform, which are lowered to their own text. */
const SETTING =
  /^(?:CipherMode|CookieSecurePolicy|DtdProcessing|HttpOnlyPolicy|RegexOptions\.NonBacktracking|SameSiteMode|SecurityProtocolType|SslProtocols|TypeNameHandling|CommandType)$/;

/** `this` and `base` are tokens of the node around them. Half-typed code may lack the child. */
export function lowerPart(
  context: Context,
  node: SyntaxNode,
  child: SyntaxNode | undefined,
  expected?: SyntaxNode,
): Expression {
  if (child) {
    return lowerExpression(context, child, expected);
  }
  return node.tokens.includes('this') || node.tokens.includes('base') ? self(node) : opaque(node);
}

export function lowerField(
  context: Context,
  node: SyntaxNode,
  role: string,
  expected?: SyntaxNode,
): Expression {
  return lowerPart(context, node, node.field(role), expected);
}

/** `expected` is the type that `new()` or a tuple takes on there. */
export function lowerExpression(context: Context, node: SyntaxNode, expected?: SyntaxNode): Expression {
  const [first] = node.children;
  switch (node.type) {
    case 'identifier':
    case 'generic_name':
      return lowerName(context, node);
    case 'parenthesized_expression':
    case 'await_expression':
    case 'checked_expression':
    case 'ref_expression':
    case 'argument':
    case 'arrow_expression_clause':
      return lowerPart(
        context,
        node,
        node.children.findLast(({ role }) => role !== 'name'),
        expected,
      );
    case 'member_access_expression':
      return lowerMember(context, node, node.field('expression'), simpleName(node.field('name')));
    case 'conditional_access_expression': {
      const step = node.children.at(-1) ?? node;
      return step.type === 'member_binding_expression'
        ? lowerMember(context, node, node.field('condition'), simpleName(step.field('name')))
        : lowerIndex(context, node, node.field('condition'), step);
    }
    case 'element_access_expression':
      return lowerIndex(context, node, node.field('expression'), node.field('subscript') ?? node);
    case 'invocation_expression':
      return lowerInvocation(context, node);
    case 'assignment_expression':
      return lowerAssignment(context, node);
    case 'binary_expression':
      return operate(
        node,
        node.tokens.find((token) => token !== 'this') ?? '',
        lowerField(context, node, 'left'),
        lowerField(context, node, 'right', expected),
      );
    case 'prefix_unary_expression':
    case 'postfix_unary_expression':
      return lowerUnary(node, lowerPart(context, node, first));
    case 'conditional_expression':
      return conditional(
        node,
        lowerField(context, node, 'condition'),
        lowerField(context, node, 'consequence', expected),
        lowerField(context, node, 'alternative', expected),
      );
    case 'cast_expression':
      return converted(node, node.field('type'), lowerField(context, node, 'value'));
    case 'as_expression':
      return castTo(node.field('right'), lowerField(context, node, 'left'));
    case 'is_expression':
      return isOfType(
        node,
        lowerField(context, node, 'left'),
        lowerType(node.field('right')) ?? opaque(node),
      );
    case 'is_pattern_expression':
      return holding(node, lowerField(context, node, 'expression'), (subject) =>
        matching(context, node.field('pattern') ?? node, subject),
      );
    case 'switch_expression':
      return lowerSwitchExpression(context, node, expected);
    case 'query_expression':
      return lowerQuery(context, node);
    case 'lambda_expression':
    case 'anonymous_method_expression':
      return lowerLambda(context, node);
    case 'interpolated_string_expression':
      return lowerInterpolation(context, node, expected);
    case 'throw_expression':
      return block(node, [{ kind: 'throw', value: lowerPart(context, node, first) }], opaque(node));
    case 'declaration_expression':
      return declareAhead(context, node.field('name') ?? node, lowerType(node.field('type')));
    case 'typeof_expression':
      return lowerType(first) ?? opaque(node);
    case 'default_expression':
    case 'sizeof_expression':
      return opaque(node);
    case 'preproc_if':
      return branchesOf(node)
        .map(([value]) => lowerPart(context, node, value, expected))
        .reduce((a, b) => conditional(node, opaque(node), a, b));
    default:
      return lowerValue(context, node, expected);
  }
}

function lowerValue(context: Context, node: SyntaxNode, expected: SyntaxNode | undefined): Expression {
  switch (node.type) {
    case 'object_creation_expression':
    case 'implicit_object_creation_expression':
      return lowerCreation(context, node, node.field('type') ?? expected);
    case 'anonymous_object_creation_expression':
      return lowerAnonymous(context, node);
    case 'array_creation_expression':
    case 'implicit_array_creation_expression':
    case 'stackalloc_expression':
    case 'implicit_stackalloc_expression':
      return lowerArray(context, node);
    case 'initializer_expression':
    case 'element_binding_expression':
    case 'collection_expression':
      return lowerCollection(context, node, expected);
    case 'tuple_expression':
      return lowerTuple(context, node, expected);
    case 'with_expression':
      return lowerCopy(context, node);
    default: {
      // The parser was given a text in the place of an empty collection.
      if (node.type === 'string_literal' && node.text.startsWith('[')) {
        return { kind: 'list', ...node.span, items: [] };
      }
      const value = literalValue(node);
      return value === undefined ? (lowerType(node) ?? unknown(context, node)) : constant(node, value);
    }
  }
}

function unknown(context: Context, node: SyntaxNode): Expression {
  return derived(
    node,
    node.children.map((child) =>
      isStatement(child)
        ? block(child, lowerStatement(context, child), opaque(child))
        : lowerExpression(context, child),
    ),
  );
}

function lowerName({ locals, owner, member: property }: Context, node: SyntaxNode): Expression {
  const identifier = simpleName(node);
  const isStatic = locals.has(identifier) ? undefined : owner?.methods.get(identifier);
  if (owner && isStatic !== undefined) {
    return member(node, isStatic ? name(node, owner.name) : self(node), identifier);
  }
  const isBacking = identifier === 'field' && !locals.has(identifier) && !owner?.fields.has(identifier);
  return isBacking ? member(node, self(node), `${property} value`) : name(node, identifier);
}

export function lowerOwner(
  context: Context,
  node: SyntaxNode,
  object: SyntaxNode | undefined,
  step: string,
): Expression {
  return (object && frameworkMember(context, object, step)) ?? lowerPart(context, node, object);
}

function lowerMember(
  context: Context,
  node: SyntaxNode,
  object: SyntaxNode | undefined,
  field: string,
): Expression {
  const written = object && object.end - object.start < 100 ? object.text : '';
  const holder = written.slice(written.lastIndexOf('.') + 1);
  if (LIBRARY_NAMESPACE.test(written)) {
    return libraryName(node, field);
  }
  if (SETTING.test(holder)) {
    return constant(node, `${holder}.${field}`);
  }
  if (/^[sS]tring$/.test(holder) && field === 'Empty') {
    return constant(node, '');
  }
  if (written === 'ViewBag' || written === 'this.ViewBag') {
    return index(node, name(node, 'ViewData'), constant(node, field));
  }
  const owner = lowerOwner(context, node, object, field);
  // A task is taken for its result.
  if (field === 'Result' && owner.kind === 'call') {
    return owner;
  }
  const own = member(node, owner, field);
  if (owner.kind === 'name' && (field === 'Keys' || field === 'Values')) {
    const items = openList(node, [field === 'Keys' ? member(node, owner, KEYS) : element(node, owner)]);
    return /^[a-z_]/.test(owner.name) ? items : own;
  }
  return own;
}

function lowerIndex(
  context: Context,
  node: SyntaxNode,
  object: SyntaxNode | undefined,
  subscript: SyntaxNode,
): Expression {
  const whole = lowerOwner(context, node, object, '[');
  const owner = object && isRequest(context, object) ? member(object, whole, 'Params') : whole;
  const [range] = subscript.children[0]?.children ?? [];
  if (range?.type === 'range_expression') {
    const bound = (isStart: boolean): Expression | undefined => {
      const part = range.children.find((child) => (child.start === range.start) === isStart);
      return part && lowerExpression(context, part);
    };
    return { kind: 'slice', ...node.span, of: owner, from: bound(true), to: bound(false) };
  }
  return subscript.children.reduce((outer, key) => index(node, outer, lowerExpression(context, key)), owner);
}

function lowerInterpolation(
  context: Context,
  node: SyntaxNode,
  expected: SyntaxNode | undefined,
): Expression {
  const [opener = ''] = /^[$@]+(?:"{3})?/.exec(node.text) ?? [];
  const parts = node.children.flatMap((part) => {
    if (part.type === 'interpolation') {
      return lowerPart(
        context,
        part,
        part.children.find(({ type }) => !type.startsWith('interpolation_')),
      );
    }
    return /_content$|^escape_sequence$/.test(part.type) ? constant(part, pieceOf(part.text, opener)) : [];
  });
  const text: Expression = { kind: 'text', ...node.span, parts };
  return simpleName(expected) === 'FormattableString' ? formattable(text) : text;
}

/** Such a string keeps its values apart from its text. */
export function formattable(text: Expression): Expression {
  return call(text, libraryName(text, 'FormattableString'), [text]);
}

/** A whole number and one with a fraction divide differently, so a value that changes kind is no longer known. */
export function asNumber(at: SyntaxNode, type: SyntaxNode | undefined, value: Expression): Expression {
  const changes =
    FRACTIONAL.test(type?.text ?? '') ||
    (at.type === 'cast_expression' &&
      type?.type === 'predefined_type' &&
      type.text !== 'string' &&
      type.text !== 'object' &&
      value.kind === 'constant');
  return changes ? binary(at, '*', value, opaque(at)) : value;
}

function converted(node: SyntaxNode, type: SyntaxNode | undefined, value: Expression): Expression {
  return simpleName(type) === 'MarkupString'
    ? call(node, libraryName(node, 'MarkupString'), [value])
    : castTo(type, asNumber(node, type, value));
}

function operate(node: SyntaxNode, written: string, left: Expression, right: Expression): Expression {
  const operator =
    written === '/' && HAS_FRACTION.test(node.text)
      ? '/'
      : isBitOperator(written) || written === '??'
        ? written
        : C_OPERATORS[written];
  return operator ? binary(node, operator, left, right) : derived(node, [left, right]);
}

function lowerUnary(node: SyntaxNode, operand: Expression): Expression {
  const isPostfix = node.type === 'postfix_unary_expression';
  const token = node.tokens.find((one) => one !== 'this');
  switch (token) {
    case '++':
    case '--':
      return increment(node, operand, token === '++' ? 1 : -1, isPostfix);
    case '!':
      return isPostfix ? operand : not(node, operand);
    // An index with `^` counts from the end.
    case '-':
    case '^':
      return binary(node, '-', constant(node, 0), operand);
    case '~':
      return binary(node, '^', operand, constant(node, -1));
    default:
      return operand;
  }
}

function lowerAssignment(context: Context, node: SyntaxNode): Expression {
  const left = node.field('left');
  const operator = (node.tokens.find((token) => token.endsWith('=')) ?? '=').slice(0, -1);
  const written = left?.text.replace(/^this\./, '') ?? '';
  const value = lowerField(
    context,
    node,
    'right',
    context.locals.get(written) ?? context.owner?.fields.get(written),
  );
  if (left?.type === 'tuple_expression') {
    return block(node, takenApart(context, left, value), opaque(node));
  }
  if (written === '_' && !context.locals.has(written)) {
    return value;
  }
  const target = lowerField(context, node, 'left');
  if (operator === '') {
    return afterSetting(assign(node, target, value));
  }
  // A delegate that is added may be the one that is called.
  return assign(node, target, value.kind === 'function' ? value : operate(node, operator, target, value));
}

/** Gives each part of a tuple, or of what can be deconstructed, to its variable. */
export function takenApart(context: Context, pattern: SyntaxNode, value: Expression): Statement[] {
  const held = temporary(pattern, 'parts');
  const parts = pattern.children.flatMap((child, position): Statement[] => {
    const place = child.type === 'argument' ? (child.children.at(-1) ?? child) : child;
    const part = member(place, name(place, held), tupleKey(position));
    if (/^tuple_|^parenthesized_variable/.test(place.type)) {
      return takenApart(context, place, part);
    }
    const target =
      pattern.type === 'tuple_expression' ? lowerExpression(context, place) : declareAhead(context, place);
    return place.text === '_' || target.kind === 'opaque' ? [] : [evaluate(assign(place, target, part))];
  });
  return [declare(pattern, held, value), ...parts];
}
