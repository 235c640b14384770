import { constant, opaque } from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerField } from './expressions';
import type { Namespace } from './namespace';

const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|[\n\\'"nrt0])/g;
const ESCAPED: Record<string, string> = { '\n': '', n: '\n', r: '\r', t: '\t', 0: '\0' };
/** A format such as `{count:d}` fails on anything but a number. */
const NUMERIC_FORMAT = /^:[^{}]*[bdeEfFgGoxX%]$/;

export function lowerNumber(node: SyntaxNode): Expression {
  const value = Number(node.text.replaceAll('_', ''));
  return Number.isNaN(value) ? opaque(node) : constant(node, value);
}

/** A string, an f-string, or several in a row. */
export function lowerString(node: SyntaxNode, names: Namespace): Expression {
  const strings = node.type === 'string' ? [node] : node.children;
  const parts = strings.flatMap((string) => partsOfString(string, names));
  const texts = parts.flatMap((part) => (part.kind === 'constant' ? String(part.value) : []));
  return texts.length === parts.length
    ? constant(node, texts.join(''))
    : { kind: 'text', ...node.span, parts };
}

function partsOfString(node: SyntaxNode, names: Namespace): Expression[] {
  const prefix = node.child('string_start')?.text.toLowerCase() ?? '';
  return node.children.flatMap((part) => {
    if (part.type === 'string_content') {
      const text = prefix.includes('f') ? part.text.replace(/([{}])\1/g, '$1') : part.text;
      return constant(part, prefix.includes('r') ? text : unescaped(text));
    }
    return part.type === 'interpolation' ? lowerInterpolation(part, names) : [];
  });
}

function lowerInterpolation(node: SyntaxNode, names: Namespace): Expression {
  const value = lowerField(node, 'expression', names);
  if (!NUMERIC_FORMAT.test(node.field('format_specifier')?.text ?? '')) {
    return value;
  }
  return { kind: 'binary', ...node.span, operator: '*', left: value, right: constant(node, 1) };
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPED[code] ?? code),
  );
}
