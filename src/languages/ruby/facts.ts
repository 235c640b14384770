import type { Node } from 'web-tree-sitter';
import { collectCalls } from '../../code/index/collect-calls';
import { collectSpans } from '../../code/index/collect-spans';
import { collectSymbols, type Definition } from '../../code/index/collect-symbols';
import type { FactReaders } from '../../code/index/fact-readers';
import { type CodeSymbol, isCallable } from '../../code/index/file-facts';
import { fieldText } from '../../code/syntax/nodes';
import { importsOf } from './imports';
import { lastPart } from './inflections';

const SYMBOLS = `[(class) (module) (method) (singleton_method) (assignment left: (constant))] @definition
(call !receiver method: (identifier) @definition (#eq? @definition "scope"))
[(if) (elsif) (unless) (while) (until) (for) (when) (in_clause) (rescue) (conditional) (if_modifier) (unless_modifier)
  (while_modifier) (until_modifier) (rescue_modifier) "and" "or" "&&" "||"] @branch`;

const SPANS = {
  comments: ['comment', 'uninterpreted'],
  strings: ['string', 'heredoc_body', 'regex', 'subshell', 'string_array'],
};

export const facts: FactReaders = {
  imports: importsOf,
  symbols: (parsed) => collectSymbols(parsed, SYMBOLS, define),
  calls: (parsed) =>
    collectCalls(parsed, '(call) @call', (call) => ({
      name: call.childForFieldName('method'),
      receiver: call.childForFieldName('receiver'),
    })),
  spans: (parsed) => collectSpans(parsed, SPANS),
};

function define(node: Node, outer: CodeSymbol | undefined): Definition | undefined {
  switch (node.type) {
    case 'class':
    case 'module': {
      const written = fieldText(node, 'name') ?? '';
      const parent = written.split('::').at(-2) || undefined;
      return { name: lastPart(written), kind: 'class', visibility: 'public', parent };
    }
    case 'assignment': {
      const isClass = /^(?:(?:Struct|Class)\.new|Data\.define)\b/.test(fieldText(node, 'right') ?? '');
      return { name: fieldText(node, 'left'), kind: isClass ? 'class' : 'variable', visibility: 'public' };
    }
    case 'identifier': {
      const whole = node.parent ?? node;
      const [, name] = /^scope[ (]+:(\w+)\s*,\s*(?:->|lambda|proc)/.exec(whole.text) ?? [];
      return outer ? { name, kind: 'method', visibility: 'public', whole } : undefined;
    }
    default:
      return {
        name: fieldText(node, 'name'),
        kind: outer && !isCallable(outer) ? 'method' : 'function',
        visibility: visibilityOf(node),
      };
  }
}

const VISIBILITY = /^(?:public|protected|private)$/;

/** By the word before its `def`, or else the last that stands alone above it. */
function visibilityOf(method: Node): CodeSymbol['visibility'] {
  const { parent } = method;
  const words =
    parent?.type === 'argument_list'
      ? [fieldText(parent.parent, 'method')?.replace('_class_method', '')]
      : (method.type === 'method' ? (parent?.namedChildren ?? []) : [])
          .filter(({ type, startIndex }) => type === 'identifier' && startIndex < method.startIndex)
          .map(({ text }) => text);
  const word = words.findLast((other) => VISIBILITY.test(other ?? ''));
  return word === 'private' || word === 'protected' ? word : 'public';
}
