import { constant, list, member, name, opaque } from '../../../code/ir/build';
import type { ClassDefinition, Expression, FieldDefinition, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';

export const NUMBER_TYPE = /^(u?int(8|16|32|64|ptr)?|float(32|64)|complex(64|128))$/;
/** The language's own types that say nothing about a value. */
export const PLAIN_TYPE = /^(string|byte|rune|error|any)$/;
const TEXT_TYPE = /^(\*|\[\]|map\[string\])*string$/;

/** The name of a type, without pointers and type arguments. Undefined if it has none that matters. */
export function lowerType(node: SyntaxNode | undefined): Expression | undefined {
  switch (node?.type) {
    case 'type_identifier':
    case 'identifier':
      return PLAIN_TYPE.test(node.text) ? undefined : name(node, node.text);
    case 'qualified_type':
      return member(node, name(node, node.field('package')?.text ?? ''), node.field('name')?.text ?? '');
    case 'pointer_type':
    case 'parenthesized_type':
    case 'generic_type':
    case 'type_elem':
      return lowerType(node.children[0]);
    case 'struct_type':
      return { kind: 'class', ...node.span, definition: lowerTypeDefinition('', node) };
    default:
      return undefined;
  }
}

/** For where decoded data gets its type: there it matters that text cannot be an object. */
export function lowerDataType(node: SyntaxNode | undefined): Expression | undefined {
  return node && TEXT_TYPE.test(node.text) ? name(node, 'string') : lowerType(node);
}

export function typeName(type: Expression | undefined): string | undefined {
  return type?.kind === 'name' || type?.kind === 'member' ? type.name : undefined;
}

export function cast({ start, end }: Span, value: Expression, type: Expression | undefined): Expression {
  return type ? { kind: 'cast', start, end, type, value } : value;
}

export function listOfUnknownLength({ start, end }: Span): Expression {
  return { kind: 'list', start, end, items: [{ value: opaque({ start, end }), spread: true }] };
}

/** What a variable starts as. Undefined where an unknown value of the type says more. */
export function zeroValue(type: SyntaxNode | undefined): Expression | undefined {
  switch (type?.type) {
    case 'slice_type':
      return list(type, []);
    case 'array_type':
      return listOfUnknownLength(type);
    case 'type_identifier':
      return zeroConstant(type);
    default:
      return undefined;
  }
}

function zeroConstant(type: SyntaxNode): Expression | undefined {
  switch (type.text) {
    case 'string':
      return constant(type, '');
    case 'bool':
      return constant(type, false);
    case 'error':
      return constant(type, null);
    default:
      return NUMBER_TYPE.test(type.text) ? constant(type, 0) : undefined;
  }
}

export function lowerTypeDefinition(identifier: string, type: SyntaxNode | undefined): ClassDefinition {
  const definition: ClassDefinition = { name: identifier, bases: [], methods: [], fields: [] };
  if (type?.type === 'struct_type') {
    for (const field of type.child('field_declaration_list')?.children ?? []) {
      addField(definition, field);
    }
  } else if (type?.type === 'interface_type') {
    for (const part of type.children) {
      const method = part.type === 'method_elem' ? part.field('name') : undefined;
      definition.methods.push(...(method ? [{ ...method.span, name: method.text, parameters: [] }] : []));
      addBase(definition, lowerType(part));
    }
  } else {
    addBase(definition, lowerType(type));
  }
  return definition;
}

function addBase({ bases }: ClassDefinition, base: Expression | undefined): void {
  if (base && !NUMBER_TYPE.test(typeName(base) ?? '')) {
    bases.push(base);
  }
}

/** An embedded type is a base, and also a field that is named after it. */
function addField(definition: ClassDefinition, field: SyntaxNode): void {
  const type = lowerDataType(field.field('type'));
  const names = field.fields('name');
  const fields: FieldDefinition[] = names.map((node) => ({ ...node.span, name: node.text, type }));
  if (names.length === 0) {
    fields.push({ ...field.span, name: typeName(type) ?? '', type });
    addBase(definition, type);
  }
  definition.fields.push(...fields);
}
