// What a file requires, and the constants by which it has others loaded.

import type { Node } from 'web-tree-sitter';
import type { ImportFacts, ImportStatement } from '../../code/index/file-facts';
import { importAt } from '../../code/index/import-statement';
import { ancestorsOf, fieldText } from '../../code/syntax/nodes';
import type { Parsed } from '../../code/syntax/parse';
import { constantOfPath, singular } from './inflections';

const QUERY = `[(class) (module)] @owner
(assignment left: (constant) @value)
[(constant) (scope_resolution)] @use
(call !receiver method: (identifier) @_name (#any-of? @_name "require" "require_relative" "require_dependency" "autoload" "load")) @import
(call !receiver method: (identifier) @_name (#any-of? @_name "has_many" "has_one" "belongs_to")) @association`;

/** `File.expand_path('../a', __FILE__)`, `File.join(__dir__, 'a')` and `"#{__dir__}/a"`. */
const BESIDE =
  /^(?:File\.expand_path\(['"]([\w./-]+)['"], *(__FILE__|__dir__)\)|File\.join\((?:__dir__|File\.dirname\(__FILE__\)), *['"]([\w./-]+)['"]\)|"#\{__dir__\}\/([\w./-]+)")$/;

/** The name of a used type is the namespaces around it, innermost first, and then the constant, with spaces. */
export function importsOf(parsed: Parsed): ImportFacts {
  const statements: ImportStatement[] = [];
  const declared = new Set<string>();
  const used = new Map<string, number>();
  const around: { name: string; end: number }[] = [];
  const qualified = (written: string): string =>
    written.startsWith('::') || !around[0] ? written.replace(/^::/, '') : `${around[0].name}::${written}`;
  let readTo = 0;
  for (const { name: capture, node } of parsed.captures(QUERY)) {
    parsed.checkDeadline();
    while ((around[0]?.end ?? Number.POSITIVE_INFINITY) <= node.startIndex) {
      around.shift();
    }
    const constant =
      capture === 'association'
        ? modelOf(node)
        : capture === 'use' && node.startIndex >= readTo
          ? node.text
          : '';
    if (capture === 'owner') {
      const name = qualified(fieldText(node, 'name') ?? '');
      declared.add(name);
      around.unshift({ name, end: node.endIndex });
      readTo = node.childForFieldName('name')?.endIndex ?? readTo;
    } else if (capture === 'value') {
      declared.add(qualified(node.text));
    } else if (capture === 'import') {
      statements.push(...requiredBy(node));
    } else if (/^[\w:]+$/.test(constant)) {
      const key = [...around.map(({ name }) => name), constant].join(' ');
      used.set(key, used.get(key) ?? node.startPosition.row + 1);
      readTo = capture === 'use' ? node.endIndex : readTo;
    }
  }
  return {
    statements,
    declaredTypes: [...declared],
    usedTypes: [...used].map(([name, line]) => ({ name, line })),
  };
}

function modelOf({ text }: Node): string {
  const [, macro, title = ''] = /^(\w+)[ (]+:(\w+)/.exec(text) ?? [];
  return (
    /class_name\W+([\w:]+)/.exec(text)?.[1] ?? constantOfPath(macro === 'has_many' ? singular(title) : title)
  );
}

function requiredBy(call: Node): ImportStatement[] {
  const method = fieldText(call, 'method');
  const argument = call.childForFieldName('arguments')?.namedChild(method === 'autoload' ? 1 : 0)?.text ?? '';
  const plain = /^(['"])([^'"#\s]+)\1$/.exec(argument)?.[2];
  const [, expanded, base, joined, filled] = BESIDE.exec(argument) ?? [];
  const relative =
    (base === '__FILE__' ? expanded?.replace(/^\.\.\//, '') : expanded) ??
    joined ??
    filled ??
    (method === 'require_relative' ? plain : undefined);
  const specifier = relative === undefined ? plain : relative.startsWith('.') ? relative : `./${relative}`;
  if (specifier === undefined) {
    return [];
  }
  const deferred = ancestorsOf(call).some(({ type }) => type.endsWith('method'));
  return [
    importAt(call, specifier, {
      kind: method === 'autoload' ? 'dynamic' : relative === undefined ? 'require' : 'import',
      deferred,
    }),
  ];
}
