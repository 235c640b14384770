import type { Node } from 'web-tree-sitter';
import { type Callee, collectCalls } from '../../code/index/collect-calls';
import { collectSpans } from '../../code/index/collect-spans';
import { collectSymbols, type Definition } from '../../code/index/collect-symbols';
import type { FactReaders } from '../../code/index/fact-readers';
import type { CodeSymbol } from '../../code/index/file-facts';
import { fieldText } from '../../code/syntax/nodes';
import { importsOf } from './imports';
import { UNNAMED } from './pages/page-code';

const KINDS: Partial<Record<string, CodeSymbol['kind']>> = {
  class_declaration: 'class',
  record_declaration: 'class',
  struct_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  delegate_declaration: 'type',
  local_function_statement: 'function',
};

const SYMBOLS = `[(class_declaration) (record_declaration) (struct_declaration) (interface_declaration) (enum_declaration)
  (delegate_declaration) (method_declaration) (constructor_declaration) (local_function_statement)
  (property_declaration)] @definition
[(if_statement) (for_statement) (foreach_statement) (while_statement) (do_statement) (catch_clause)
  (conditional_expression) (switch_expression_arm) "case" "&&" "||" "??"] @branch`;

const CALLS = '[(invocation_expression) (object_creation_expression) (attribute)] @call';

const SPANS = {
  comments: ['comment'],
  strings: [
    'string_literal',
    'verbatim_string_literal',
    'raw_string_literal',
    'interpolated_string_expression',
    'character_literal',
  ],
};

export const facts: FactReaders = {
  imports: importsOf,
  symbols: (parsed) => collectSymbols(parsed, SYMBOLS, define),
  calls: (parsed) => collectCalls(parsed, CALLS, calleeOf),
  spans: (parsed) => collectSpans(parsed, SPANS),
};

/** A property counts only if it has code of its own. */
function define(node: Node, outer: CodeSymbol | undefined): Definition | undefined {
  const name = fieldText(node, 'name');
  const isPlainProperty =
    node.type === 'property_declaration' && !/=>|\b(?:get|set|init)\s*\{/.test(node.text);
  return name === UNNAMED || isPlainProperty
    ? undefined
    : { name, kind: KINDS[node.type] ?? 'method', visibility: visibilityOf(node, outer) };
}

function visibilityOf(node: Node, outer: CodeSymbol | undefined): CodeSymbol['visibility'] {
  const modifiers = node.namedChildren.filter(({ type }) => type === 'modifier').map(({ text }) => text);
  if (modifiers.includes('protected')) {
    return 'protected';
  }
  if (modifiers.includes('public') || outer?.kind === 'interface') {
    return !outer || outer.visibility === 'public' ? 'public' : 'internal';
  }
  return modifiers.includes('internal') || (!outer && KINDS[node.type] !== undefined)
    ? 'internal'
    : 'private';
}

function calleeOf(call: Node): Callee {
  const whole =
    call.childForFieldName('function') ?? call.childForFieldName('type') ?? call.childForFieldName('name');
  const isConditional = whole?.type === 'conditional_access_expression';
  const last = (isConditional ? whole.lastNamedChild : whole)?.childForFieldName('name') ?? whole;
  return {
    name: last?.type === 'generic_name' ? last.firstNamedChild : last,
    receiver: last?.id === whole?.id ? undefined : whole?.firstChild,
  };
}
