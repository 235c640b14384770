import type { Node } from 'web-tree-sitter';
import { type Callee, collectCalls } from '../../code/index/collect-calls';
import { collectSpans } from '../../code/index/collect-spans';
import { collectSymbols, type Definition } from '../../code/index/collect-symbols';
import type { FactReaders } from '../../code/index/fact-readers';
import {
  type CodeSymbol,
  type ImportFacts,
  type ImportStatement,
  isCallable,
} from '../../code/index/file-facts';
import { importAt } from '../../code/index/import-statement';
import { fieldText } from '../../code/syntax/nodes';
import type { Parsed } from '../../code/syntax/parse';
import { HOLE, includedPath, namesRouteFile } from './include-paths';
import { ANY_NAMESPACE, CONTROLLER_ACTION, type NameKind, Names, specifierOf } from './names';

const KINDS: Partial<Record<string, CodeSymbol['kind']>> = {
  class_declaration: 'class',
  trait_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  function_definition: 'function',
  method_declaration: 'method',
  const_element: 'variable',
};

const NAME = '[(name) (qualified_name) (relative_name)]';
const TYPES = '(class_declaration) (trait_declaration) (interface_declaration) (enum_declaration)';
const IMPORTS = `(namespace_definition) @namespace (namespace_use_declaration) @use
  [(include_expression) (include_once_expression) (require_expression) (require_once_expression)] @include
  [${TYPES} (function_definition)] @declared (program (const_declaration (const_element) @declared))
  (named_type ${NAME} @class) (object_creation_expression ${NAME} @class) (base_clause ${NAME} @class)
  (class_interface_clause ${NAME} @class) (use_declaration ${NAME} @class) (attribute ${NAME} @class)
  (scoped_call_expression scope: ${NAME} @class) (scoped_property_access_expression scope: ${NAME} @class)
  (class_constant_access_expression . ${NAME} @class) (binary_expression "instanceof" right: ${NAME} @class)
  (function_call_expression function: ${NAME} @function)`;
const ROUTE_FILES = `[(member_call_expression name: (name) @callee) (scoped_call_expression name: (name) @callee)]`;
/** Found in the text, because a query for every name and string would cost more than the parse. */
const CONSTANT =
  /(?<![\w$'"\\]|::|->)[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b(?!\s*\(|::)|(?<=[.(=,] ?|(?:include|require|_once) )[A-Z]{3,}(?=\s*[.,;)])/g;
const NAMED_CODE = /(?<=['"])(?:[\w\\]+@\w+|[\w\\]+Controller|[a-z]\w*_\w+|[a-z]+[A-Z]\w+)(?=['"]\s*[,)\]])/g;
const TAKES_CALLBACK = /callback|\b(?:add_\w+|register_\w+|array_\w+|call_user_func\w*|u[ak]?sort)\s*\(/;
/** A template's calls are in its text. */
const TEMPLATE_CALL = /(?<![\w$@>:\\.-])[a-z_]\w*(?=\()/gi;

const SYMBOLS = `[${TYPES} (function_definition) (method_declaration)] @definition
  (program (const_declaration (const_element) @definition))
  [(if_statement) (else_if_clause) (for_statement) (foreach_statement) (while_statement) (do_statement)
   (catch_clause) (conditional_expression) (case_statement) (match_conditional_expression)
   "&&" "||" "and" "or" "??"] @branch`;

const CALLS = `[(function_call_expression) (member_call_expression) (nullsafe_member_call_expression)
  (scoped_call_expression) (object_creation_expression) (attribute)] @call`;

const SPANS = { comments: ['comment'], strings: ['string', 'encapsed_string', 'heredoc', 'nowdoc', 'text'] };

export const facts: FactReaders = {
  imports: importsOf,
  symbols: (parsed) => collectSymbols(parsed, SYMBOLS, define),
  calls: (parsed) => collectCalls(parsed, CALLS, calleeOf),
  spans: (parsed) => collectSpans(parsed, SPANS),
};

/** What a file uses without a `use` line is a `require`. A constant that holds a path is a `reference`. */
function importsOf(parsed: Parsed): ImportFacts {
  const names = new Names();
  const statements = new Map<string, ImportStatement>();
  const declaredTypes = new Set<string>();
  let packageName: string | undefined;
  const add = (node: Node, specifier: string, kind: ImportStatement['kind']): void => {
    if (!statements.has(specifier)) {
      statements.set(specifier, importAt(node, specifier, { kind }));
    }
  };
  for (const { name: capture, node } of parsed.captures(IMPORTS)) {
    if (capture === 'namespace') {
      names.enter(fieldText(node, 'name') ?? '');
      packageName ??= fieldText(node, 'name');
    } else if (capture === 'use') {
      for (const specifier of names.use(node.text)) {
        add(node, specifier, 'import');
      }
    } else if (capture === 'include') {
      const path = includedPath(node.namedChildren.find(({ type }) => type !== 'comment')?.text ?? '');
      add(node, path, path.includes(HOLE, 1) ? 'dynamic' : 'import');
    } else if (capture === 'declared') {
      declaredTypes.add(names.own(declaredKind(node), nameOf(node) ?? ''));
    } else if (node.text === 'define') {
      const [name, value] = node.nextNamedSibling?.namedChildren ?? [];
      const [, constant] = /^['"](\w+)['"]$/.exec(name?.text ?? '') ?? [];
      if (constant !== undefined) {
        declaredTypes.add(specifierOf('const', constant));
      }
      if (constant !== undefined && value && /__(DIR|FILE)__/.test(value.text)) {
        add(node, `${constant}=${includedPath(value.text)}`, 'reference');
      }
    } else if (!/^(self|static|parent)$/i.test(node.text)) {
      add(node, names.resolve(capture === 'class' ? 'class' : 'function', node.text), 'require');
    }
  }
  for (const { node } of /routes|Route::/.test(parsed.text) ? parsed.captures(ROUTE_FILES) : []) {
    for (const argument of /^(group|\w+Rout\w+)$/.test(node.text)
      ? (node.nextNamedSibling?.namedChildren ?? [])
      : []) {
      const code = argument.lastNamedChild?.text ?? '';
      if (namesRouteFile(node.text, code)) {
        add(argument, includedPath(code), 'import');
      }
    }
  }
  for (const [specifier, offset] of namedInText(parsed)) {
    const node = statements.has(specifier) ? null : parsed.rootNode.descendantForIndex(offset);
    if (node && node.type !== 'comment') {
      add(node, specifier, 'require');
    }
  }
  return { statements: [...statements.values()], packageName, declaredTypes: [...declaredTypes] };
}

function* namedInText({ text }: Parsed): Generator<[specifier: string, offset: number]> {
  for (const { 0: name, index } of text.matchAll(CONSTANT)) {
    yield [specifierOf('const', name), index];
  }
  for (const { 0: name, index } of text.matchAll(NAMED_CODE)) {
    const [, controller] = CONTROLLER_ACTION.exec(name.endsWith('Controller') ? `${name}@any` : name) ?? [];
    if (controller !== undefined) {
      yield [ANY_NAMESPACE + controller.replace(/\\+/g, '\\'), index];
    } else if (TAKES_CALLBACK.test(text.slice(Math.max(0, index - 200), index))) {
      yield [specifierOf('function', name), index];
    }
  }
  for (const { 0: name, index } of /\{\{|\{!!/.test(text) ? text.matchAll(TEMPLATE_CALL) : []) {
    yield [specifierOf('function', name), index];
  }
}

function declaredKind({ type }: Node): NameKind {
  return type === 'function_definition' ? 'function' : type === 'const_element' ? 'const' : 'class';
}

function nameOf(declaration: Node): string | undefined {
  return fieldText(declaration, 'name') ?? declaration.firstNamedChild?.text;
}

function define(node: Node, outer: CodeSymbol | undefined): Definition {
  const modifier = node.children.find(({ type }) => type === 'visibility_modifier')?.text.toLowerCase();
  const own = modifier === 'private' || modifier === 'protected' ? modifier : 'public';
  return {
    name: nameOf(node),
    kind: KINDS[node.type] ?? 'function',
    // A function is global wherever it is declared, but a class in one has no name to be reached by.
    visibility: node.type === 'method_declaration' && isCallable(outer) ? 'private' : own,
  };
}

function calleeOf(call: Node): Callee {
  const name = call.childForFieldName('name') ?? call.childForFieldName('function') ?? call.firstNamedChild;
  const receiver = call.childForFieldName('object') ?? call.childForFieldName('scope');
  return {
    name: name?.type === 'qualified_name' ? name.lastNamedChild : name?.type === 'name' ? name : undefined,
    receiver: receiver?.type === 'qualified_name' ? receiver.lastNamedChild : receiver,
  };
}
