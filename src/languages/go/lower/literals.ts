import type { Constant } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';

const ESCAPE = /\\(?:[0-7]{3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/g;
const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Undefined if the node is not a literal whose value can be told. */
export function literalValue(node: SyntaxNode): Constant | undefined {
  switch (node.type) {
    case 'interpreted_string_literal':
    case 'rune_literal':
      return node.text.slice(1, -1).replace(ESCAPE, unescaped);
    case 'raw_string_literal':
      return node.text.slice(1, -1);
    case 'int_literal':
      return numberFrom(node.text.replace(/^0(?=[\d_])/, '0o'));
    case 'float_literal':
      return numberFrom(node.text);
    case 'true':
      return true;
    case 'false':
      return false;
    case 'nil':
      return null;
    default:
      return undefined;
  }
}

function numberFrom(text: string): number | undefined {
  const value = Number(text.replaceAll('_', ''));
  return Number.isNaN(value) ? undefined : value;
}

function unescaped(sequence: string): string {
  const letter = sequence.charAt(1);
  if (sequence.length === 2) {
    return CONTROLS[letter] ?? letter;
  }
  const isOctal = /\d/.test(letter);
  return String.fromCodePoint(Number.parseInt(sequence.slice(isOctal ? 1 : 2), isOctal ? 8 : 16));
}
