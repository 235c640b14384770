// What a file declares for others, and the names by which it may use theirs.
import type { Node } from 'web-tree-sitter';
import type { ImportFacts, ImportStatement } from '../../code/index/file-facts';
import { importAt } from '../../code/index/import-statement';
import { fieldText, hasChild } from '../../code/syntax/nodes';
import type { Parsed } from '../../code/syntax/parse';

/** Starts an extension method's name, among the types that are declared or used. */
export const METHOD = '.';

const TYPES = /^(?:class|record|struct|interface|enum|delegate)_declaration$/;
const NAMESPACES = /^(?:namespace_declaration|declaration_list|preproc_(?:if|elif|else))$/;
const EXTENSION =
  /\b(\w+)\s*(?:<[^()]{1,200}>\s*)?\(\s*(?:\[[^\]]{1,99}\]\s*)?(?:ref\s+|in\s+)?this\s+[\w(]/g;
/** Asking the tree for each name would cost several times the parse. */
const NAME = /(?<![\w.])((?:[A-Za-z_]\w*\.)*[A-Z]\w*)|\.([A-Z]\w*)(?=[(<])/g;
/** What is declared or set under such a name is no type. */
const NAMES_MEMBER = /\s*(?:=(?![=>])|\{\s*(?:get|set|init)\b)/y;
const NO_CODE = [
  'comment',
  'string_literal',
  'verbatim_string_literal',
  'raw_string_literal',
  'string_content',
];

export function importsOf(parsed: Parsed): ImportFacts {
  const statements: ImportStatement[] = [];
  const declaredTypes: string[] = [];
  const skipped: Node[] = parsed.rootNode.descendantsOfType(NO_CODE);
  let packageName: string | undefined;
  const visit = (parent: Node, outer: string): void => {
    let namespace = outer;
    for (const node of parent.namedChildren) {
      const name = node.childForFieldName('name');
      if (node.type === 'using_directive') {
        statements.push(usingIn(node));
        skipped.push(node);
      } else if (name && node.type.endsWith('namespace_declaration')) {
        const inner = `${outer}${name.text.replace(/\s/g, '')}.`;
        packageName ??= inner.slice(0, -1);
        skipped.push(name);
        namespace = node.type === 'namespace_declaration' ? namespace : inner;
        visit(node, inner);
      } else if (NAMESPACES.test(node.type)) {
        visit(node, namespace);
      } else if (TYPES.test(node.type)) {
        const methods = [...node.text.matchAll(EXTENSION)].map(([, method]) => METHOD + method);
        declaredTypes.push(
          ...[fieldText(node, 'name'), ...new Set(methods)].map((own) => `${namespace.slice(0, -1)} ${own}`),
        );
      }
    }
  };
  visit(parsed.rootNode, '');
  return { statements, packageName, declaredTypes, usedTypes: namesUsedIn(parsed.text, skipped) };
}

/** A global one counts for other files, as a reference does. An alias or a static one names a type. */
function usingIn(node: Node): ImportStatement {
  const target = (node.lastNamedChild?.text ?? '').replace(/<[\s\S]*|\s|global::/g, '');
  const namesType = hasChild(node, 'static') || hasChild(node, '=');
  return importAt(node, target, {
    kind: hasChild(node, 'global') ? 'reference' : namesType ? 'static-member' : 'import',
  });
}

function namesUsedIn(text: string, skipped: readonly Node[]): { name: string; line: number }[] {
  const gaps = skipped
    .map(({ startIndex, endIndex }) => [startIndex, endIndex] as const)
    .sort(([a], [b]) => a - b);
  const firstUses = new Map<string, number>();
  let [gap, line, lineEnd] = [0, 1, text.indexOf('\n')];
  for (const { 0: whole, 1: dotted, 2: method, index } of text.matchAll(NAME)) {
    while ((gaps[gap]?.[1] ?? text.length) <= index) {
      gap++;
    }
    for (; lineEnd !== -1 && lineEnd < index; lineEnd = text.indexOf('\n', lineEnd + 1)) {
      line++;
    }
    NAMES_MEMBER.lastIndex = index + whole.length;
    const isCall = dotted?.includes('.') && /[(<]/.test(text.charAt(index + whole.length));
    const names = [
      dotted !== undefined &&
        (dotted.includes('.') || !NAMES_MEMBER.test(text)) &&
        /^[A-Z]|^\w+\.[A-Z]\w*\./.test(dotted) &&
        dotted,
      (method ?? isCall) && whole.slice(whole.lastIndexOf('.')),
    ];
    for (const name of (gaps[gap]?.[0] ?? text.length) > index ? names : []) {
      if (name && !firstUses.has(name)) {
        firstUses.set(name, line);
      }
    }
  }
  return [...firstUses].map(([name, first]) => ({ name, line: first }));
}
