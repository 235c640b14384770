import type { BinaryOperator, BitOperator } from './ir';

/** The operators that Java and Go have from C, where `/` between integers rounds. */
export const C_OPERATORS: Partial<Record<string, BinaryOperator>> = {
  '+': '+',
  '-': '-',
  '*': '*',
  '/': 'div',
  '%': '%',
  '==': '==',
  '!=': '!=',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
  '&&': 'and',
  '||': 'or',
};

export function isBitOperator(token: string): token is BitOperator {
  return /^([&|^]|<<|>>)$/.test(token);
}
