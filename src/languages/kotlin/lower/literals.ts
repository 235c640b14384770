import { constant } from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerExpression, lowerName } from './expressions';
import type { Scope } from './scope';

const ESCAPE = /\\(u[\da-fA-F]{4}|.)/g;
const ESCAPED: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b' };

export function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPED[code] ?? code),
  );
}

/** Undefined where the exact value cannot be kept. */
export function numberIn({ type, text }: SyntaxNode): number | undefined {
  const value = Number(text.replace(type === 'float_literal' ? /_|[fF]$/g : /_|[uU]?[lL]?$/g, ''));
  return type === 'float_literal' || Number.isSafeInteger(value) ? value : undefined;
}

/** The parser sees only the `${…}` of a string, so the rest is read from the text. */
export function lowerString(node: SyntaxNode, scope: Scope): Expression {
  const isRaw = node.type === 'multiline_string_literal';
  const quote = isRaw ? 3 : 1;
  const dollars = /\$*$/.exec(scope.source.slice(Math.max(0, node.start - 9), node.start))?.[0].length || 1;
  const parts: Expression[] = [];
  let start = node.start + quote;
  for (const part of node.children.filter(({ type }) => type === 'interpolation')) {
    parts.push(...piecesOf({ start, end: part.start - dollars + 1 }, isRaw, dollars, scope));
    parts.push(...part.children.map((inner) => lowerExpression(inner, scope)));
    start = part.end;
  }
  parts.push(...piecesOf({ start, end: node.end - quote }, isRaw, dollars, scope));
  const texts = parts.flatMap((part) => (part.kind === 'constant' ? String(part.value) : []));
  return texts.length === parts.length
    ? constant(node, texts.join(''))
    : { kind: 'text', ...node.span, parts };
}

/** Plain text, and the variables that are named in it. */
function piecesOf({ start, end }: Span, isRaw: boolean, dollars: number, scope: Scope): Expression[] {
  const pieces: Expression[] = [];
  let from = start;
  const addText = (to: number): void => {
    const text = scope.source.slice(from, to);
    pieces.push(...(text === '' ? [] : [constant({ start: from, end: to }, isRaw ? text : unescaped(text))]));
  };
  const pattern = isRaw ? /(\$+)([\p{L}_][\p{L}\p{N}_]*)/gu : /\\.|(\$+)([\p{L}_][\p{L}\p{N}_]*)/gu;
  for (const { 1: marks = '', 2: word = '', index } of scope.source.slice(start, end).matchAll(pattern)) {
    if (marks.length >= dollars) {
      const first = start + index + marks.length;
      addText(first - dollars);
      from = first + word.length;
      pieces.push(lowerName({ start: first, end: from }, word, scope));
    }
  }
  addText(end);
  return pieces;
}
