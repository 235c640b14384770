// Strings, and text that is put together.

import { constant, index } from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerExpression } from './expressions';
import { withPlaces } from './output';
import type { Scope } from './scope';

const LITERAL_PARTS = new Set(['string_content', 'escape_sequence', 'nowdoc_string']);
const ESCAPES: Partial<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '\\': '\\',
  '"': '"',
  $: '$',
  0: '\0',
};
const DELIMITED = /^([^\w\s\\({[<])([\s\S]+)\1([eimsxADSUXJun]*)$/;
/** Outside a call that takes a pattern, only such a text is sure to be one. */
const SURELY_PATTERN = /^[/#~@](?:\^|\\A|\[\^)/;

export function isString({ type }: SyntaxNode): boolean {
  return type === 'string' || type === 'encapsed_string';
}

/** Undefined unless it is a string without anything filled in. */
export function literalOf(node: SyntaxNode | undefined): string | undefined {
  if (!node || !isString(node) || !node.children.every(({ type }) => LITERAL_PARTS.has(type))) {
    return undefined;
  }
  const content = node.text.replace(/^b?['"]|['"]$/gi, '');
  return node.type === 'string' ? content.replace(/\\(['\\])/g, '$1') : unescaped(content);
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole);
}

export function lowerString(scope: Scope, node: SyntaxNode): Expression {
  const literal = literalOf(node);
  return (
    (literal !== undefined && SURELY_PATTERN.test(literal) && patternOf(node)) ||
    joined(scope, node, partsOf(scope, node))
  );
}

/** A pattern without its delimiters. Its source starts with a flag that makes it less safe: `m`, or the `e` that runs code. */
export function patternOf(node: SyntaxNode): Expression | undefined {
  const [, , source, flags = ''] = DELIMITED.exec(literalOf(node) ?? '') ?? [];
  const { start, end } = node;
  return source === undefined
    ? undefined
    : {
        kind: 'constant',
        start,
        end,
        value: (/[em]/.exec(flags)?.[0].replace(/./, '(?$&)') ?? '') + source,
        patternFlags: flags,
      };
}

/** The pieces of a string or of a row of `.`, in order. */
export function partsOf(scope: Scope, whole: SyntaxNode): Expression[] {
  const operands: SyntaxNode[] = [];
  let node: SyntaxNode | undefined = whole;
  for (; node?.type === 'binary_expression' && node.tokens.includes('.'); node = node.field('left')) {
    operands.unshift(...node.fields('right'));
  }
  return [...(node ? [node] : []), ...operands].flatMap((operand) =>
    /^(string|encapsed_string|heredoc|nowdoc|shell_command_expression)$/.test(operand.type) &&
    (operand === whole || operand.type !== 'shell_command_expression')
      ? filledIn(scope, operand)
      : lowerExpression(scope, operand),
  );
}

function filledIn(scope: Scope, node: SyntaxNode): Expression[] {
  const literal = literalOf(node);
  const isDocument = node.type.endsWith('doc');
  const body = isDocument ? node.field('value') : node;
  if (literal !== undefined || !body) {
    return [constant(node, literal ?? '')];
  }
  const parts: Expression[] = [];
  let start = isDocument ? body.start : node.start + 1;
  const addUpTo = (end: number, isBeforeCode: boolean): void => {
    const written = scope.file.source.text.slice(start, end);
    // The braces around what is filled in are not printed.
    const text = (parts.length > 0 ? written.replace(/^\}/, '') : written).replace(
      isBeforeCode ? /\{$/ : /$^/,
      '',
    );
    parts.push(
      ...(text === '' ? [] : [constant({ start, end }, node.type === 'nowdoc' ? text : unescaped(text))]),
    );
  };
  for (const inner of body.children.filter(({ type }) => !LITERAL_PARTS.has(type))) {
    addUpTo(inner.start, true);
    parts.push(interpolated(scope, inner));
    start = inner.end;
  }
  addUpTo(isDocument ? body.end : node.end - 1, false);
  return parts;
}

/** In a string, the key of `$a[key]` and the name in `${name}` need no quotes. */
function interpolated(scope: Scope, node: SyntaxNode): Expression {
  const [first, key] = node.children;
  const isBare = scope.file.source.text[node.start - 1] !== '{';
  if (node.type === 'subscript_expression' && first && key?.type === 'name' && isBare) {
    return index(node, lowerExpression(scope, first), constant(key, key.text));
  }
  return node.type === 'dynamic_variable_name' && first?.type === 'name'
    ? scope.read(node, `$${first.text}`)
    : lowerExpression(scope, node);
}

export function joined(scope: Scope, { start, end }: Span, given: Expression[]): Expression {
  const parts = scope.rows.inStatement(given);
  const [only, second] = parts;
  return only?.kind === 'constant' && !second ? only : withPlaces({ kind: 'text', start, end, parts });
}
