import type { Node } from 'web-tree-sitter';
import { type Callee, collectCalls, splitMember } from '../../code/index/collect-calls';
import { collectSpans } from '../../code/index/collect-spans';
import type { FactReaders } from '../../code/index/fact-readers';
import { javascriptImports } from './imports';
import { javascriptSymbols } from './symbols';

const CALLS = '[(call_expression) (new_expression) (decorator)] @call';
const SPANS = {
  comments: ['comment', 'html_comment', 'hash_bang_line'],
  strings: ['string', 'template_string', 'template_literal_type', 'regex', 'jsx_text'],
};

export const facts: FactReaders = {
  imports: javascriptImports,
  symbols: javascriptSymbols,
  calls: (parsed) => collectCalls(parsed, CALLS, calleeOf),
  spans: (parsed) => collectSpans(parsed, SPANS),
};

function calleeOf(call: Node): Callee {
  // A decorator with arguments holds a call, which is captured by itself.
  let callee =
    call.type === 'decorator'
      ? call.firstNamedChild
      : (call.childForFieldName('function') ?? call.childForFieldName('constructor'));
  // The TypeScript grammar reads `await f<T>()` as a call of `await f`.
  while (callee?.type === 'non_null_expression' || callee?.type === 'await_expression') {
    callee = callee.firstNamedChild;
  }
  return splitMember(callee, 'object', 'property');
}
