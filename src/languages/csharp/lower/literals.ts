import type { Constant } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';

const ESCAPE = /\\(u[\da-fA-F]{4}|x[\da-fA-F]{1,4}|.)/gs;
const ESCAPED: Partial<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  b: '\b',
  f: '\f',
  v: '\v',
  0: '\0',
};

/** Undefined if the node is no literal, or one whose exact value cannot be kept. */
export function literalValue({ type, text }: SyntaxNode): Constant | undefined {
  switch (type) {
    case 'boolean_literal':
      return text === 'true';
    case 'null_literal':
      return null;
    case 'character_literal':
    case 'string_literal':
      return unescaped(text.replace(/u8$/i, '').slice(1, -1));
    case 'verbatim_string_literal':
      return text.replace(/u8$/i, '').slice(2, -1).replaceAll('""', '"');
    case 'raw_string_literal':
      return text.replace(/^"{3,}(?:[ \t]*\n)?|(?:\n[ \t]*)?"{3,}(?:u8)?$/g, '').replace(/^[ \t]+/gm, '');
    case 'integer_literal': {
      const value = Number(text.replace(/_|[uUlL]+$/g, ''));
      return Number.isSafeInteger(value) ? value : undefined;
    }
    case 'real_literal':
      return Number.parseFloat(text.replaceAll('_', ''));
    default:
      return undefined;
  }
}

/** A piece of an interpolated string, which starts with `opener`. */
export function pieceOf(piece: string, opener: string): string {
  if (opener.endsWith('"""')) {
    return piece;
  }
  const text = piece.replace(/([{}])\1/g, '$1');
  return opener.includes('@') ? text.replaceAll('""', '"') : unescaped(text);
}

function unescaped(content: string): string {
  return content.replace(ESCAPE, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPED[code] ?? code),
  );
}
