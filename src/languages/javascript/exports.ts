import type { Node } from 'web-tree-sitter';
import { fieldText } from '../../code/syntax/nodes';

/** `exports`, `module.exports`, or one of their properties. */
export const EXPORT_TARGET = /^(?:module\.)?exports(?:\.[\w$]+)?$/;

/** The top-level names that a file exports apart from their declarations, in ESM or CommonJS. */
export function exportedNames(program: Node): Set<string> {
  const names = new Set<string>();
  for (const statement of program.namedChildren) {
    for (const name of namesExportedBy(statement)) {
      if (name) {
        names.add(name);
      }
    }
  }
  return names;
}

function namesExportedBy(statement: Node): (string | undefined)[] {
  if (statement.type === 'export_statement') {
    return statement.childForFieldName('source') ? [] : statement.namedChildren.flatMap(namesIn);
  }
  if (statement.type === 'expression_statement') {
    const { value, isExported } = throughAssignments(statement.firstNamedChild);
    return isExported && value ? namesIn(value) : [];
  }
  if (statement.type === 'variable_declaration' || statement.type === 'lexical_declaration') {
    return statement.namedChildren
      .filter((declarator) => throughAssignments(declarator.childForFieldName('value')).isExported)
      .map((declarator) => fieldText(declarator, 'name'));
  }
  return [];
}

/** The end of a chain such as `a = module.exports = value`. */
function throughAssignments(start: Node | null): { value: Node | null; isExported: boolean } {
  let value = start;
  let isExported = false;
  while (value?.type === 'assignment_expression' || value?.type === 'parenthesized_expression') {
    isExported ||= EXPORT_TARGET.test(fieldText(value, 'left') ?? '');
    value = value.lastNamedChild;
  }
  return { value, isExported };
}

function namesIn(node: Node): (string | undefined)[] {
  switch (node.type) {
    case 'identifier':
      return [node.text];
    case 'export_clause':
      return node.namedChildren.map((specifier) => fieldText(specifier, 'name'));
    case 'object':
      return node.namedChildren.map((entry) =>
        entry.type === 'pair' ? fieldText(entry, 'value') : entry.text,
      );
    case 'new_expression':
      return [fieldText(node, 'constructor')];
    case 'call_expression':
      // As in `export default connect(mapState)(View)`.
      return node.childForFieldName('arguments')?.namedChildren.map(({ text }) => text) ?? [];
    default:
      return [];
  }
}
