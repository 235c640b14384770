import type { Node } from 'web-tree-sitter';
import { type Callee, collectCalls } from '../../code/index/collect-calls';
import { collectSpans } from '../../code/index/collect-spans';
import { collectSymbols, type Definition } from '../../code/index/collect-symbols';
import type { FactReaders } from '../../code/index/fact-readers';
import { type Call, type CodeSymbol, isCallable } from '../../code/index/file-facts';
import { fieldText, hasChild } from '../../code/syntax/nodes';
import { type Parsed, rangeOf } from '../../code/syntax/parse';
import { importsIn } from './imports';
import { plain } from './tokens';

const SYMBOLS = `[(class_declaration) (object_declaration) (function_declaration) (secondary_constructor)
   (type_alias)] @definition
  (source_file (property_declaration) @definition)
  [(if_expression) (for_statement) (while_statement) (do_while_statement) (catch_block) "&&" "||" "?:"] @branch
  (when_entry . condition: (_)) @branch`;
const CALLS = '[(call_expression) (annotation)] @call';
const SPANS = {
  comments: ['line_comment', 'block_comment'],
  strings: ['string_literal', 'multiline_string_literal', 'character_literal'],
};

export const facts: FactReaders = {
  imports: ({ path, text }) => importsIn(path, text),
  symbols: (parsed) => collectSymbols(parsed, SYMBOLS, define),
  calls: (parsed) =>
    [...outerAnnotations(parsed), ...collectCalls(parsed, CALLS, calleeOf)].sort((a, b) => a.line - b.line),
  spans: (parsed) => collectSpans(parsed, SPANS),
};

/** The parser was given the annotations of the top level as statements. */
function isAnnotation(node: Node): boolean {
  return /^(identifier|(call|navigation)_expression)$/.test(node.type) && node.text.startsWith('@');
}

function annotationsBefore(declaration: Node): Node[] {
  const found: Node[] = [];
  for (
    let node = declaration.previousNamedSibling;
    node && (node.isExtra || isAnnotation(node));
    node = node.previousNamedSibling
  ) {
    found.unshift(...(node.isExtra ? [] : [node]));
  }
  return found;
}

function outerAnnotations({ rootNode }: Parsed): Call[] {
  return rootNode.namedChildren
    .filter(isAnnotation)
    .map((node) => ({ name: /\w+(?=\(|$)/.exec(node.text)?.[0] ?? '', ...rangeOf(node) }));
}

export function modifiersOf(declaration: Node): string[] {
  const modifiers = declaration.namedChildren.find(({ type }) => type === 'modifiers');
  return [...annotationsBefore(declaration), ...(modifiers?.namedChildren ?? [])].map(({ text }) => text);
}

function define(node: Node, outer: CodeSymbol | undefined): Definition {
  const modifiers = modifiersOf(node);
  const variable = node.namedChildren.find(({ type }) => type === 'variable_declaration')?.firstNamedChild;
  const name = fieldText(node, node.type === 'type_alias' ? 'type' : 'name') ?? variable?.text;
  return {
    name: node.type === 'secondary_constructor' ? outer?.name : name && plain(name),
    kind: kindOf(node, modifiers, outer),
    visibility: visibilityOf(modifiers, outer),
    first: annotationsBefore(node)[0],
  };
}

function kindOf(node: Node, modifiers: readonly string[], outer: CodeSymbol | undefined): CodeSymbol['kind'] {
  switch (node.type) {
    case 'class_declaration':
    case 'object_declaration':
      return hasChild(node, 'interface') ? 'interface' : modifiers.includes('enum') ? 'enum' : 'class';
    case 'type_alias':
      return 'type';
    case 'property_declaration':
      return 'variable';
    default:
      return outer && !isCallable(outer) ? 'method' : 'function';
  }
}

function visibilityOf(modifiers: readonly string[], outer: CodeSymbol | undefined): CodeSymbol['visibility'] {
  if (isCallable(outer) || modifiers.includes('private')) {
    return 'private';
  }
  if (modifiers.includes('protected')) {
    return 'protected';
  }
  return modifiers.includes('internal') || (outer && outer.visibility !== 'public') ? 'internal' : 'public';
}

function calleeOf(call: Node): Callee {
  if (call.type === 'annotation') {
    const type = call.descendantsOfType('user_type')[0];
    return { name: type?.namedChildren.findLast((part) => part.type === 'identifier') };
  }
  const first = call.firstNamedChild;
  const callee = first?.type === 'unary_expression' ? first.firstNamedChild : first;
  return callee?.type === 'navigation_expression'
    ? { name: callee.lastNamedChild, receiver: callee.firstNamedChild }
    : { name: callee };
}
