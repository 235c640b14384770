// Literals, variables and operators.

import {
  assign,
  binary,
  block,
  call,
  conditional,
  constant,
  declare,
  derived,
  evaluate,
  index,
  member,
  name,
  not,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { BinaryOperator, Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { VARIABLES } from '../../template-engines/page';
import { rackResponse } from '../frameworks/rack';
import { changed, lowerAssignment } from './assignments';
import { lowerCall, lowerSuper, lowerYield } from './calls';
import type { Context } from './context';
import { lowerAlias, lowerClass, lowerMethod, lowerSingleton } from './declarations';
import { lowerBlock } from './functions';
import { callAt, isConstant, textOf } from './nodes';
import { patternTest } from './patterns';
import { CONTROL, lowerControl, resultOf } from './statements';

/** Holds the text that was last matched with a pattern, of which `$1` is a part. */
const MATCHED = '%matched';

const OPERATORS: Partial<Record<string, BinaryOperator>> = {
  '+': '+',
  '-': '-',
  '*': '*',
  '/': '/',
  '%': '%',
  '&': '&',
  '|': '|',
  '^': '^',
  '>>': '>>',
  '==': '==',
  '!=': '!=',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
  '&&': 'and',
  and: 'and',
  '||': 'or',
  or: 'or',
};

const ESCAPES: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t', s: ' ', 0: '\0', '\n': '' };

export function self({ start, end }: Span): Expression {
  return { kind: 'self', start, end };
}

/** A template has its controller's instance variables. */
export function instance({ isView }: Context, at: Span): Expression {
  return isView ? name(at, VARIABLES) : self(at);
}

/** A part that a broken file lacks is unknown, at the place of `around`. */
export function lowerExpression(
  context: Context,
  node: SyntaxNode | undefined,
  around: Span = { start: 0, end: 0 },
): Expression {
  if (!node) {
    return opaque(around);
  }
  const part = (role: string): Expression => lowerExpression(context, node.field(role), node);
  switch (node.type) {
    case 'identifier':
      return context.isLocal(node.text) ? name(node, node.text) : lowerCall(context, callAt(node));
    case 'call':
      return lowerCall(context, callAt(node));
    case 'constant':
    case 'scope_resolution':
      // Rules tell a setting by its value.
      if (node.text.endsWith('::VERIFY_NONE')) {
        return constant(node, 'VERIFY_NONE');
      }
      return isConstant(node)
        ? name(node, node.text)
        : member(node, part('scope'), node.field('name')?.text ?? '');
    case 'self':
      return instance(context, node);
    case 'instance_variable':
      return member(node, instance(context, node), node.text);
    case 'class_variable':
      return member(node, context.owner ? name(node, `::${context.owner.name}`) : self(node), node.text);
    case 'global_variable':
      if (/^\$(?:[1-9~&+]|LAST_MATCH_INFO$)/.test(node.text)) {
        context.addLocal(MATCHED);
        return derived(node, [name(node, MATCHED)]);
      }
      return name(node, node.text);
    case 'assignment':
    case 'operator_assignment':
      return lowerAssignment(context, node);
    case 'element_reference':
      return lowerIndex(context, node);
    case 'binary':
      return lowerBinary(context, node);
    case 'unary':
      return lowerUnary(context, node);
    case 'conditional':
      return conditional(node, part('condition'), part('consequence'), part('alternative'));
    case 'lambda':
      return lowerBlock(context, node);
    case 'yield':
      return lowerYield(context, node);
    case 'super':
      return lowerSuper(context, callAt(node));
    case 'match_pattern':
    case 'test_pattern': {
      const held = temporary(node, 'subject');
      const value = part('value');
      return block(
        node,
        [declare(node, held, value)],
        patternTest(context, node.field('pattern') ?? node.children[0] ?? node, () => name(node, held)),
      );
    }
    case 'method':
    case 'singleton_method':
      return lowerMethod(context, node);
    case 'class':
    case 'module':
      return lowerClass(context, node);
    case 'singleton_class':
      return lowerSingleton(context, node);
    case 'alias':
      return lowerAlias(context, node, node.field('name'), node.field('alias'));
    default:
      return lowerLiteral(context, node) ?? lowerOther(context, node);
  }
}

function lowerOther(context: Context, node: SyntaxNode): Expression {
  const [only, second] = node.children;
  if (/^(?:parenthesized_statements|interpolation)$/.test(node.type) && !second) {
    return only ? lowerExpression(context, only) : constant(node, null);
  }
  return CONTROL.test(node.type)
    ? resultOf(node, (outcome) => lowerControl(context, node, outcome) ?? [])
    : derived(
        node,
        node.children.map((child) => lowerExpression(context, child)),
      );
}

function lowerLiteral(context: Context, node: SyntaxNode): Expression | undefined {
  switch (node.type) {
    case 'integer':
    case 'float': {
      const value = Number(node.text.replaceAll('_', '').replace(/^0(?=\d)/, '0o'));
      return Number.isFinite(value) ? constant(node, value) : opaque(node);
    }
    case 'true':
    case 'false':
      return constant(node, node.type === 'true');
    case 'nil':
      return constant(node, null);
    case 'character':
      return constant(node, node.text.slice(1));
    case 'simple_symbol':
    case 'hash_key_symbol':
      return constant(node, textOf(node) ?? '');
    case 'string':
    case 'bare_string':
    case 'bare_symbol':
    case 'delimited_symbol':
      return lowerText(context, node, node.children);
    case 'chained_string':
      return lowerText(
        context,
        node,
        node.children.flatMap(({ children }) => children),
      );
    case 'heredoc_beginning':
    case 'subshell': {
      const body = context.heredocs.get(node) ?? node;
      const text = lowerText(
        context,
        body,
        body.children.filter(({ type }) => type !== 'heredoc_end'),
      );
      const isCommand = node.type === 'subshell' || node.text.endsWith('`');
      return isCommand ? call(node, member(node, name(node, 'Kernel'), '`'), [text]) : text;
    }
    case 'regex':
      return lowerPattern(context, node);
    case 'array':
    case 'string_array':
    case 'symbol_array':
    case 'right_assignment_list':
      return rackResponse(lowerItems(context, node, node.children));
    case 'splat_argument':
      return lowerItems(context, node, [node]);
    case 'hash':
      return lowerPairs(context, node, node.children);
    case 'range':
      return opaque(
        node,
        node.children.map((child) => lowerExpression(context, child)),
      );
    default:
      return undefined;
  }
}

function lowerText(
  context: Context,
  at: SyntaxNode,
  nodes: readonly SyntaxNode[],
  isPattern = false,
): Expression {
  const parts: Expression[] = [];
  for (const node of nodes) {
    const last = parts.at(-1);
    if (node.type === 'interpolation') {
      parts.push(lowerExpression(context, node));
    } else {
      const isEscape = node.type === 'escape_sequence' && !isPattern;
      const text = isEscape ? (ESCAPES[node.text.slice(1)] ?? node.text.slice(1)) : node.text;
      if (last?.kind === 'constant' && last.end === node.start) {
        Object.assign(last, { value: `${last.value}${text}`, end: node.end });
      } else {
        parts.push(constant(node, text));
      }
    }
  }
  const [only = constant(at, ''), second] = parts;
  return only.kind === 'constant' && !second
    ? constant(at, String(only.value))
    : { kind: 'text', ...at.span, parts };
}

function lowerPattern(context: Context, node: SyntaxNode): Expression {
  const source = lowerText(context, node, node.children, true);
  if (source.kind === 'constant') {
    // Ruby's `m` lets a dot match a line break. Its `^` and `$` always hold at one, so they let further lines through.
    source.patternFlags = (/[a-z]*$/.exec(node.text)?.[0] ?? '').replace('m', 's');
    source.value = String(source.value).replace(/^(?=\^|.*[^\\]\$$)/, '(?m)');
  }
  return {
    kind: 'call',
    ...node.span,
    callee: name(node, 'Regexp'),
    args: [{ value: source }],
    construct: true,
  };
}

export function lowerItems(context: Context, at: SyntaxNode, nodes: readonly SyntaxNode[]): Expression {
  const pairs = nodes.filter(isPair);
  const items = nodes
    .filter((node) => !isPair(node))
    .map((node) =>
      node.type === 'splat_argument'
        ? { value: lowerExpression(context, node.children[0], node), spread: true }
        : { value: lowerExpression(context, node) },
    );
  return {
    kind: 'list',
    ...at.span,
    items: pairs.length > 0 ? [...items, { value: lowerPairs(context, at, pairs) }] : items,
  };
}

export function isPair({ type }: SyntaxNode): boolean {
  return type === 'pair' || type === 'hash_splat_argument';
}

export function lowerPairs(context: Context, at: SyntaxNode, pairs: readonly SyntaxNode[]): Expression {
  const entries = pairs.map((pair) =>
    pair.type === 'pair'
      ? { key: lowerExpression(context, pair.field('key'), pair), value: valueOfPair(context, pair) }
      : { value: lowerExpression(context, pair.children[0], pair) },
  );
  return { kind: 'record', ...at.span, entries };
}

/** Without a value, the key names it. */
export function valueOfPair(context: Context, pair: SyntaxNode): Expression {
  const [key = pair, value] = [pair.field('key'), pair.field('value')];
  if (value) {
    return lowerExpression(context, value);
  }
  return context.isLocal(key.text) ? name(key, key.text) : lowerCall(context, callAt(key));
}

function lowerIndex(context: Context, node: SyntaxNode): Expression {
  const [written = node, first, second] = node.children;
  const owner = lowerExpression(context, node.field('object'), node);
  // The router sets these.
  if (written.text === 'params' && /^(?:controller|action)$/.test(textOf(first) ?? '')) {
    return opaque(node);
  }
  if (textOf(first) === 'tempfile') {
    return call(node, member(node, owner, 'tempfile'), []);
  }
  const keys = node.children.slice(1).map((key) => lowerExpression(context, key));
  const [key = opaque(node)] = keys;
  const isStatement =
    /(?:^|\W|_)(?:db|database)$/i.test(written.text) && /string|heredoc/.test(first?.type ?? '');
  if (written.text === 'Dir' || isStatement) {
    return call(node, member(node, owner, isStatement ? 'fetch' : 'glob'), keys);
  }
  if (/^(?:Set|Hash|Array)$/.test(written.text)) {
    return written.text === 'Hash' ? derived(node, keys) : lowerItems(context, node, node.children.slice(1));
  }
  return second || first?.type === 'range'
    ? { kind: 'slice', ...node.span, of: owner, from: opaque(node, keys) }
    : index(node, owner, key);
}

function lowerBinary(context: Context, node: SyntaxNode): Expression {
  const [operator = ''] = node.tokens;
  const left = lowerExpression(context, node.field('left'), node);
  const right = lowerExpression(context, node.field('right'), node);
  if (operator === '=~' || operator === '!~') {
    const isPatternFirst = node.field('left')?.type === 'regex' || isConstant(node.field('left'));
    const [pattern, text] = isPatternFirst ? [left, right] : [right, left];
    const groups = [
      ...(isPatternFirst ? (node.field('left')?.text ?? '') : '').matchAll(/\(\?<([a-z_]\w*)>/g),
    ];
    const variables = [MATCHED, ...groups.map(([, group = '']) => group)];
    for (const variable of variables) {
      context.addLocal(variable);
    }
    const found = assign(node, name(node, MATCHED), call(node, member(node, pattern, 'match'), [text]));
    const parts = variables
      .slice(1)
      .map((group) => evaluate(assign(node, name(node, group), derived(node, [name(node, MATCHED)]))));
    const matched = block(node, [evaluate(found), ...parts], name(node, MATCHED));
    return operator === '=~' ? not(node, not(node, matched)) : not(node, matched);
  }
  const result = operate(node, operator, left, right);
  return operator === '<<' ? changed(context, node.field('left'), result, node) : result;
}

export function operate(at: Span, operator: string, left: Expression, right: Expression): Expression {
  const known = OPERATORS[operator];
  if (operator === '%' && right.kind === 'list') {
    right.isTuple = true;
  }
  if (known) {
    return binary(at, known, left, right);
  }
  return operator === '<<' || operator === '==='
    ? call(at, member(at, left, operator), [right])
    : opaque(at, [left, right]);
}

function lowerUnary(context: Context, node: SyntaxNode): Expression {
  const [operator] = node.tokens;
  if (operator === 'defined?') {
    return opaque(node);
  }
  const operand = lowerExpression(context, node.field('operand'), node);
  if (operator === '!' || operator === 'not') {
    return not(node, operand);
  }
  if (operand.kind === 'constant' && typeof operand.value === 'number') {
    return operator === '~'
      ? opaque(node)
      : constant(node, operator === '-' ? -operand.value : operand.value);
  }
  return operand;
}
