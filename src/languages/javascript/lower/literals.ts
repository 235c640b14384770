import { call, constant, name, opaque } from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,5})\}|(.))/gis;
const SHORT_ESCAPES = new Map(
  Object.entries({ n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', '0': '\0', '\n': '' }),
);

export function withoutEscapes(text: string): string {
  return text.replace(ESCAPE, (_, byte?: string, unit?: string, point?: string, other: string = '') => {
    const digits = byte ?? unit ?? point;
    return digits ? String.fromCodePoint(Number.parseInt(digits, 16)) : (SHORT_ESCAPES.get(other) ?? other);
  });
}

/** The text of a string, or of a template without substitutions. */
export function fixedText(node: SyntaxNode | undefined): string | undefined {
  const isFixed =
    node?.type === 'string' || (node?.type === 'template_string' && !node.child('template_substitution'));
  return isFixed ? withoutEscapes(node.text.slice(1, -1)) : undefined;
}

/** A property, import or export name, which may be written in quotes. */
export function writtenKey(node: SyntaxNode | undefined): string {
  return fixedText(node) ?? node?.text ?? '';
}

export function lowerNumber(node: SyntaxNode): Expression {
  const value = Number(node.text.replace(/_|n$/g, ''));
  return Number.isNaN(value) ? opaque(node) : constant(node, value);
}

export function lowerRegex(node: SyntaxNode): Expression {
  // With this flag `^` and `$` hold at every line, so the pattern must not look anchored.
  const prefix = node.field('flags')?.text.includes('m') ? '(?m)' : '';
  return call(node, name(node, 'RegExp'), [constant(node, prefix + (node.field('pattern')?.text ?? ''))]);
}
