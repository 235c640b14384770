import type { Constant } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';

const ESCAPE = /\\(u+[\da-fA-F]{4}|[0-3]?[0-7]{1,2}|.)/gs;
const ESCAPED: Partial<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  b: '\b',
  f: '\f',
  s: ' ',
  '\n': '',
};

/** Undefined if the node is no literal, or one whose exact value cannot be kept. */
export function literalValue(node: SyntaxNode): Constant | undefined {
  switch (node.type) {
    case 'true':
      return true;
    case 'false':
      return false;
    case 'null_literal':
      return null;
    case 'character_literal':
    case 'string_literal':
      return unquoted(node.text);
    case 'decimal_integer_literal':
    case 'hex_integer_literal':
    case 'binary_integer_literal':
      return integer(node.text.replace(/_|[lL]$/g, ''));
    case 'octal_integer_literal':
      return integer(node.text.replace(/_|[lL]$/g, '').replace(/^0o?/i, '0o'));
    case 'decimal_floating_point_literal':
      return Number.parseFloat(node.text.replaceAll('_', ''));
    default:
      return undefined;
  }
}

function integer(digits: string): number | undefined {
  const value = Number(digits);
  return Number.isSafeInteger(value) ? value : undefined;
}

function unquoted(text: string): string {
  const content = text.startsWith('"""')
    ? text.slice(text.indexOf('\n') + 1, -3).replace(/^[ \t]+/gm, '')
    : text.slice(1, -1);
  return content.replace(ESCAPE, (_, code: string) => {
    if (/^u+\w{4}$/.test(code)) {
      return String.fromCharCode(Number.parseInt(code.slice(-4), 16));
    }
    return /^[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPED[code] ?? code);
  });
}
