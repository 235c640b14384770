import type { Node } from 'web-tree-sitter';
import type { ImportFacts, ImportStatement } from '../../code/index/file-facts';
import { importAt } from '../../code/index/import-statement';
import { ancestorsOf, hasChild } from '../../code/syntax/nodes';
import type { Parsed } from '../../code/syntax/parse';

/**
 * Every import has one of these words, so the tree is asked only about the places where they stand. That is
 * several times faster than a query, which visits every node.
 */
const IMPORT_WORDS = /\bimport\b|\brequire(?=\s*[(</])|\bfrom(?=\s*['"/])|\/\/\/\s*<reference\b/g;
/** The end of every import: one of those words, right before its specifier or a comment. */
export const MAY_IMPORT = /\bimport\s*[('"/]|\brequire\s*[(/]|\bfrom\s*['"/]|\/\/\/\s*<reference\b/;
const REFERENCE = /^\/\/\/\s*<reference\s+path\s*=\s*(['"])(.+?)\1/;
const IMPORT_TYPE = /^import\((['"])(.*)\1\)$/;
const BROKEN_IMPORT = /^(?:from|import)\s*(['"])([^'"\n]+)\1/;

const FUNCTIONS = new Set([
  'arrow_function',
  'function_declaration',
  'function_expression',
  'generator_function',
  'generator_function_declaration',
  'method_definition',
]);
const TYPES = new Set([
  'ambient_declaration',
  'asserts_annotation',
  'implements_clause',
  'interface_declaration',
  'type_alias_declaration',
  'type_annotation',
  'type_arguments',
  'type_parameters',
  'type_predicate_annotation',
  'type_query',
]);

export function javascriptImports(parsed: Parsed): ImportFacts {
  const statements = new Map<string, ImportStatement>();
  for (const { 0: word, index } of parsed.text.matchAll(IMPORT_WORDS)) {
    parsed.checkDeadline();
    const token = parsed.rootNode.descendantForIndex(index, index + word.length);
    const statement = token?.startIndex === index ? importOfToken(token, word, parsed) : undefined;
    if (statement?.specifier) {
      statements.set(`${statement.line}:${statement.column}`, statement);
    }
  }
  return { statements: [...statements.values()] };
}

function importOfToken(token: Node, word: string, parsed: Parsed): ImportStatement | undefined {
  const { type } = token;
  if (type === 'comment') {
    const path = REFERENCE.exec(token.text)?.[2];
    return path ? importAt(token, path, { kind: 'reference', typeOnly: true }) : undefined;
  }
  if (type !== word && !type.endsWith('identifier')) {
    return undefined;
  }
  if (token.endIndex > token.startIndex + word.length) {
    // See the gaps in syntax.ts.
    const specifier = IMPORT_TYPE.exec(token.text)?.[2];
    return specifier ? importAt(token, specifier, { typeOnly: true }) : undefined;
  }
  let parent = token.parent;
  if (
    parent?.type === 'import' ||
    (parent?.type === 'member_expression' && parent.text === 'module.require')
  ) {
    parent = parent.parent;
  }
  switch (parent?.type) {
    case 'import_statement':
      // Its `from` would only find it again.
      return word === 'import' ? ofStatement(parent, 'import') : undefined;
    case 'export_statement':
      return ofStatement(parent, 'reexport');
    case 'import_require_clause':
      return ofRequireClause(parent);
    case 'call_expression':
      return word === 'from' ? undefined : ofCall(parent, word === 'import' ? 'dynamic' : 'require');
    default:
      return parsed.hasErrors ? ofBrokenStatement(token, parsed.text) : undefined;
  }
}

function ofStatement(statement: Node, kind: 'import' | 'reexport'): ImportStatement | undefined {
  const specifier = literal(statement.childForFieldName('source'));
  return specifier ? importAt(statement, specifier, { kind, typeOnly: isTypeOnly(statement) }) : undefined;
}

function isTypeOnly(statement: Node): boolean {
  const { text } = statement;
  if (!text.includes('type')) {
    return false;
  }
  if (hasChild(statement, 'type') || hasChild(statement, 'typeof') || /^export\s+type\b/.test(text)) {
    return true;
  }
  const clause = statement.namedChildren.find(({ type }) => type.endsWith('_clause'));
  const list = clause?.type === 'import_clause' ? clause.firstNamedChild : clause;
  const names = list?.namedChildren.filter(({ type }) => type.endsWith('_specifier')) ?? [];
  return names.length > 0 && names.every((name) => hasChild(name, 'type'));
}

function ofRequireClause(clause: Node): ImportStatement | undefined {
  const specifier = literal(clause.childForFieldName('source'));
  const statement = clause.parent ?? clause;
  const typeOnly = hasChild(statement, 'type');
  return specifier ? importAt(statement, specifier, { kind: 'require', typeOnly }) : undefined;
}

function ofCall(call: Node, kind: 'dynamic' | 'require'): ImportStatement | undefined {
  const argument = call.childForFieldName('arguments')?.namedChildren.find(({ type }) => type !== 'comment');
  const specifier = literal(argument);
  if (!specifier) {
    return undefined;
  }
  const ancestors = ancestorsOf(call);
  if (kind === 'dynamic' && ancestors.some((ancestor) => putsInType(ancestor, call))) {
    return importAt(call, specifier, { typeOnly: true });
  }
  return importAt(call, specifier, { kind, deferred: ancestors.some(({ type }) => FUNCTIONS.has(type)) });
}

function putsInType(ancestor: Node, call: Node): boolean {
  if (ancestor.type === 'as_expression' || ancestor.type === 'satisfies_expression') {
    return call.startIndex >= (ancestor.firstNamedChild?.endIndex ?? 0);
  }
  return TYPES.has(ancestor.type);
}

/** Next to a syntax error the parser can lose a statement, but it still tells code from strings and comments. */
function ofBrokenStatement(token: Node, text: string): ImportStatement | undefined {
  const found = BROKEN_IMPORT.exec(text.slice(token.startIndex, token.startIndex + 500));
  if (!found?.[2] || found[0].includes('\n')) {
    return undefined;
  }
  return importAt(token, found[2], { endColumn: token.startPosition.column + 1 + found[0].length });
}

function literal(node: Node | null | undefined): string | undefined {
  const isFixed =
    node?.type === 'string' || (node?.type === 'template_string' && !hasChild(node, 'template_substitution'));
  return isFixed ? node.text.slice(1, -1) : undefined;
}
