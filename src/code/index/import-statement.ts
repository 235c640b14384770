import type { Node } from 'web-tree-sitter';
import { maskText } from '../../workspace/secrets/mask';
import { rangeOf } from '../syntax/parse';
import type { ImportStatement } from './file-facts';

/** A URL, a query string or loader options can hold a credential. A plain path or name is kept as it is. */
const PLAIN = /^(?:node:)?[^:?=\s]*$/;

export function importAt(
  node: Node,
  specifier: string,
  rest: Partial<ImportStatement> = {},
): ImportStatement {
  return {
    specifier: PLAIN.test(specifier) ? specifier : maskText(specifier),
    kind: 'import',
    typeOnly: false,
    names: [],
    deferred: false,
    ...rangeOf(node),
    ...rest,
  };
}
