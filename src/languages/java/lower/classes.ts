import { evaluate, name, opaque } from '../../../code/ir/build';
import type {
  Expression,
  ExpressionOf,
  FieldDefinition,
  FunctionDefinition,
  Parameter,
} from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerConstructors, ownField } from './constructors';
import { construct, lowerArguments, lowerExpression } from './expressions';
import { forwardingTo, lowerAnnotations, lowerMethod, lowerParameters } from './functions';
import { lowerStatement } from './statements';
import { hasModifier, lowerType, typeOfVariable } from './types';

const TYPE_DECLARATION = /^(class|interface|enum|record|annotation_type)_declaration$/;
const BASE_LISTS = new Set(['superclass', 'super_interfaces', 'extends_interfaces']);

export function isTypeDeclaration({ type }: SyntaxNode): boolean {
  return TYPE_DECLARATION.test(type);
}

export function lowerClass(node: SyntaxNode): ExpressionOf<'class'> {
  const title = node.field('name') ?? node;
  const className = title.text;
  const isEnum = node.type === 'enum_declaration';
  const members = membersOf(node.field('body'));
  const components = lowerParameters(node.field('parameters'));
  const initializers = members.filter(({ type }) => type === 'block').flatMap(lowerStatement);
  const declared = lowerMethods(members);
  const methods = [
    ...lowerConstructors(title, members, { className, components, initializers }),
    ...declared,
    ...accessorsFor(components, declared),
    ...(isEnum ? [enumLookup(title)] : []),
  ];
  const fields = [...components, ...lowerFields(members, className)];
  const definition = { name: className, bases: basesOf(node), methods, fields, isEnum };
  return { kind: 'class', ...node.span, definition: { ...definition, annotations: lowerAnnotations(node) } };
}

export function lowerAnonymousClass(body: SyntaxNode, base: Expression): Expression {
  const members = membersOf(body);
  const { parameters, value } = forwardingTo(base, { kind: 'super', start: base.start, end: base.end });
  const initializers = members.filter(({ type }) => type === 'block').flatMap(lowerStatement);
  const maker: FunctionDefinition = {
    start: base.start,
    end: base.end,
    name: '',
    role: 'constructor',
    parameters,
    body: [evaluate(value), ...initializers],
  };
  const methods = [maker, ...lowerMethods(members)];
  const definition = { name: '', bases: [base], methods, fields: lowerFields(members, '') };
  return { kind: 'class', ...body.span, definition };
}

/** Members outside any class: a compact source file, or what is left of a class that is being typed. */
export function lowerLooseMembers({ span }: SyntaxNode, members: readonly SyntaxNode[]): Expression {
  const statements = members.filter(({ type }) => type !== 'method_declaration').flatMap(lowerStatement);
  const rest: FunctionDefinition = { ...span, name: '', parameters: [], body: statements };
  const methods = [...lowerMethods(members), rest];
  return {
    kind: 'class',
    ...span,
    definition: { name: '', bases: [], methods, fields: lowerFields(members, '') },
  };
}

function membersOf(body: SyntaxNode | undefined): SyntaxNode[] {
  return (body?.children ?? []).flatMap((node) =>
    node.type === 'enum_body_declarations' || node.type === 'ERROR' ? membersOf(node) : [node],
  );
}

function basesOf(node: SyntaxNode): Expression[] {
  return node.children
    .filter(({ type }) => BASE_LISTS.has(type))
    .flatMap((bases) => (bases.child('type_list') ?? bases).children)
    .flatMap((base) => lowerType(base) ?? []);
}

function lowerMethods(members: readonly SyntaxNode[]): FunctionDefinition[] {
  return members.flatMap((node): FunctionDefinition[] => {
    if (node.type === 'static_initializer') {
      const body = node.children.flatMap(lowerStatement);
      return [{ ...node.span, name: 'static', role: 'static', parameters: [], body }];
    }
    return node.type === 'method_declaration' ? [lowerMethod(node)] : [];
  });
}

function accessorsFor(
  components: readonly Parameter[],
  declared: readonly FunctionDefinition[],
): FunctionDefinition[] {
  return components
    .filter((part) => !declared.some((method) => method.name === part.name && method.parameters.length === 0))
    .map((part) => ({
      start: part.start,
      end: part.end,
      name: part.name,
      parameters: [],
      body: [{ kind: 'return', value: ownField(part, part.name) }],
      returnType: part.type,
    }));
}

/** Whatever text it is given, `valueOf` answers with one of the constants. */
function enumLookup(title: SyntaxNode): FunctionDefinition {
  return {
    ...title.span,
    name: 'valueOf',
    role: 'static',
    parameters: [{ ...title.span, name: '%name' }],
    body: [{ kind: 'return', value: opaque(title) }],
    returnType: name(title, title.text),
  };
}

/** Instance fields come first, because a generated constructor's arguments fill them in order. */
function lowerFields(members: readonly SyntaxNode[], className: string): FieldDefinition[] {
  const fields = members.flatMap((node): FieldDefinition[] => {
    if (isTypeDeclaration(node)) {
      const value = lowerClass(node);
      return [{ ...node.span, name: value.definition.name, value, isStatic: true }];
    }
    if (node.type === 'enum_constant') {
      return [lowerEnumConstant(node, className)];
    }
    return node.fields('declarator').map((variable) => lowerVariableField(node, variable));
  });
  return [...fields.filter(({ isStatic }) => !isStatic), ...fields.filter(({ isStatic }) => isStatic)];
}

function lowerEnumConstant(node: SyntaxNode, className: string): FieldDefinition {
  const body = node.field('body');
  const type = name(node, className);
  const value = construct(node, body ? lowerAnonymousClass(body, type) : type, lowerArguments(node));
  return { ...node.span, name: node.field('name')?.text ?? '', value, isStatic: true };
}

function lowerVariableField(declaration: SyntaxNode, variable: SyntaxNode): FieldDefinition {
  const isInInterface = declaration.type === 'constant_declaration';
  const isStatic = isInInterface || hasModifier(declaration, 'static');
  const written = variable.field('value');
  const value = written && lowerExpression(written);
  // Any code may have changed a shared flag or counter by the time that it is read.
  const isSetting =
    isStatic &&
    !isInInterface &&
    !hasModifier(declaration, 'final') &&
    value?.kind === 'constant' &&
    typeof value.value !== 'string';
  return {
    ...variable.span,
    name: variable.field('name')?.text ?? '',
    type: typeOfVariable(declaration, variable),
    value: isSetting ? undefined : value,
    isStatic,
    annotations: lowerAnnotations(declaration),
  };
}
