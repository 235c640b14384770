// Annotations in a doc comment, which Symfony read before PHP had attributes.

import { constant, list } from '../../../code/ir/build';
import type { Argument, Expression, Span } from '../../../code/ir/ir';
import type { FileScope } from './file-scope';

const ANNOTATION = /@(Route|Method|IsGranted|Security|Template)\(((?:"[^"]*"|[^"()])*)\)/g;
const ARGUMENT = /(?:(\w+)\s*=\s*)?(?:"([^"]*)"|\{((?:"[^"]*"|[^"{}])*)\})/g;
const MAX_COMMENT = 4000;

export function docAnnotations(file: FileScope, { start }: Span): Expression[] {
  const { text } = file.source;
  if (
    !text
      .slice(Math.max(0, start - 40), start)
      .trimEnd()
      .endsWith('*/')
  ) {
    return [];
  }
  const from = Math.max(text.lastIndexOf('/**', start), start - MAX_COMMENT, 0);
  return [...text.slice(from, start).matchAll(ANNOTATION)].map(
    ({ 0: whole, 1: title = '', 2: inside = '', index }) => {
      const at = { start: from + index, end: from + index + whole.length };
      const args = [...inside.matchAll(ARGUMENT)].map(([, name, one, many = '']): Argument => {
        const items = [...many.matchAll(/"([^"]*)"/g)].map(([, item = '']) => constant(at, item));
        return { name, value: one === undefined ? list(at, items) : constant(at, one) };
      });
      return { kind: 'call', ...at, callee: file.reference('class', at, title), args };
    },
  );
}
