import {
  accessor,
  assign,
  block,
  call,
  componentName,
  declare,
  evaluate,
  member,
  name,
  opaque,
} from '../../../code/ir/build';
import type {
  Expression,
  ExpressionOf,
  FieldDefinition,
  FunctionDefinition,
  Parameter,
  Span,
  Statement,
} from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { asMapperMethod } from '../mybatis/annotations';
import { endpointMethods } from './endpoints';
import { construct, lowerArguments, lowerExpression, lowerField } from './expressions';
import { lombokMethods } from './lombok';
import { lowerBody, lowerStatement } from './statements';

// Classes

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
    ...endpointMethods(declared),
    ...accessorsFor(components, declared),
    ...(isEnum ? [enumLookup(title)] : []),
  ];
  const fields = [...components, ...lowerFields(members, className)];
  const annotations = lowerAnnotations(node);
  const definition = { name: className, bases: basesOf(node), methods, fields, isEnum, annotations };
  methods.push(...lombokMethods(title.span, definition));
  return { kind: 'class', ...node.span, definition };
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
    .flatMap((base) => lowerType(base, true) ?? []);
}

function lowerMethods(members: readonly SyntaxNode[]): FunctionDefinition[] {
  return members.flatMap((node): FunctionDefinition[] => {
    if (node.type === 'static_initializer') {
      const body = node.children.flatMap(lowerStatement);
      return [{ start: node.start, end: node.end, name: 'static', role: 'static', parameters: [], body }];
    }
    return node.type === 'method_declaration' ? [lowerMethod(node)] : [];
  });
}

function accessorsFor(
  components: readonly Parameter[],
  declared: readonly FunctionDefinition[],
): FunctionDefinition[] {
  const isDeclared = (title: string): boolean =>
    declared.some((method) => method.name === title && method.parameters.length === 0);
  return components.flatMap((part, position) =>
    [componentName(position), part.name]
      .filter((title) => !isDeclared(title))
      .map((title) => accessor(part, title, part.name, part.type)),
  );
}

/** Whatever text it is given, `valueOf` answers with one of the constants. */
function enumLookup(title: SyntaxNode): FunctionDefinition {
  return {
    start: title.start,
    end: title.end,
    name: 'valueOf',
    role: 'static',
    parameters: [{ start: title.start, end: title.end, name: '%name' }],
    body: [{ kind: 'return', value: opaque(title) }],
    returnType: name(title, title.text),
  };
}

/** Instance fields come first, because a generated constructor's arguments fill them in order. */
function lowerFields(members: readonly SyntaxNode[], className: string): FieldDefinition[] {
  const fields = members.flatMap((node): FieldDefinition[] => {
    if (isTypeDeclaration(node)) {
      const value = lowerClass(node);
      return [{ start: node.start, end: node.end, name: value.definition.name, value, isStatic: true }];
    }
    if (node.type === 'enum_constant') {
      return [lowerEnumConstant(node, className)];
    }
    return node.fields('declarator').map((variable) => lowerVariableField(node, variable));
  });
  const blocks = members.filter(({ type }) => type === 'static_initializer');
  const statics = fields.filter(({ isStatic }) => isStatic);
  return [
    ...fields.filter(({ isStatic }) => !isStatic),
    ...(blocks.length > 0 ? afterBlocks(statics, blocks) : statics),
  ];
}

/** A block that sets up more fields than this is not copied into each. */
const MAX_FIELDS_A_BLOCK = 4;

/** A static field starts with what the static blocks leave in it. */
function afterBlocks(fields: readonly FieldDefinition[], blocks: readonly SyntaxNode[]): FieldDefinition[] {
  const changes = blocks.map((node) => {
    const words = new Set(node.text.match(/(?<![\w.])\w+(?=\s*[.[=])/g));
    return {
      node,
      changed: fields.filter((field) => words.has(field.name) && field.value?.kind !== 'class'),
    };
  });
  return fields.map((field) => {
    const body = changes
      .filter(({ changed }) => changed.length <= MAX_FIELDS_A_BLOCK && changed.includes(field))
      .flatMap(({ node }) => node.children.flatMap(lowerStatement));
    const first = declare(field, field.name, field.value, field.type);
    return body.length > 0
      ? { ...field, value: block(field, [first, ...body], name(field, field.name)) }
      : field;
  });
}

function lowerEnumConstant(node: SyntaxNode, className: string): FieldDefinition {
  const body = node.field('body');
  const type = name(node, className);
  const value = construct(node, body ? lowerAnonymousClass(body, type) : type, lowerArguments(node));
  return { start: node.start, end: node.end, name: node.field('name')?.text ?? '', value, isStatic: true };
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
    start: variable.start,
    end: variable.end,
    name: variable.field('name')?.text ?? '',
    type: typeOfVariable(declaration, variable),
    value: isSetting ? undefined : value,
    isStatic,
    annotations: lowerAnnotations(declaration),
  };
}

// Constructors

interface ConstructorContext {
  className: string;
  /** Instance initializer blocks, which run after the base's constructor. */
  initializers: Statement[];
  /** A record's components. */
  components: Parameter[];
}

function ownField({ start, end }: Span, field: string): Expression {
  return member({ start, end }, { kind: 'self', start, end }, field);
}

function lowerConstructors(
  owner: SyntaxNode,
  members: readonly SyntaxNode[],
  context: ConstructorContext,
): FunctionDefinition[] {
  const { className, components, initializers } = context;
  const nodes = members.filter(({ type }) => type.endsWith('constructor_declaration'));
  const constructors = nodes.map((node) => lowerConstructor(node, context));
  const isImplicit =
    components.length > 0
      ? !constructors.some(({ parameters }) => parameters.length === components.length)
      : constructors.length === 0 && initializers.length > 0;
  if (isImplicit) {
    const body = [...initializers, ...storeComponents(components)];
    constructors.push({
      start: owner.start,
      end: owner.end,
      name: className,
      parameters: components,
      body,
      role: 'constructor',
    });
  }

  // The intermediate form cannot name a class's own constructors, so `this(…)` calls copies that are methods.
  const delegates = nodes.some((node) => chainedCall(node)?.field('constructor')?.type === 'this');
  const copies = delegates ? constructors : [];
  return [...constructors, ...copies.map((copy) => ({ ...copy, name: `new ${className}`, role: undefined }))];
}

function chainedCall(node: SyntaxNode): SyntaxNode | undefined {
  return node.field('body')?.child('explicit_constructor_invocation');
}

function lowerConstructor(node: SyntaxNode, context: ConstructorContext): FunctionDefinition {
  const { className, components, initializers } = context;
  const title = node.field('name') ?? node;
  const chained = chainedCall(node);
  const delegates = chained?.field('constructor')?.type === 'this';
  const callee: Expression = delegates
    ? ownField(title, `new ${className}`)
    : { kind: 'super', ...title.span };
  const statements = (node.field('body')?.children ?? []).filter((statement) => statement !== chained);
  const isCompact = node.type === 'compact_constructor_declaration';
  return {
    start: title.start,
    end: title.end,
    name: className,
    role: 'constructor',
    isPublic: hasModifier(node, 'public') || undefined,
    parameters: isCompact ? components : lowerParameters(node.field('parameters')),
    body: [
      evaluate(call(chained ?? title, callee, chained ? lowerArguments(chained) : [])),
      ...(delegates ? [] : initializers),
      ...statements.flatMap(lowerStatement),
      ...(isCompact ? storeComponents(components) : []),
    ],
  };
}

function storeComponents(components: readonly Parameter[]): Statement[] {
  return components.map((part) => evaluate(assign(part, ownField(part, part.name), name(part, part.name))));
}

// Functions

const ARGUMENTS = '%arguments';
/** In `User::getName` the first argument is the receiver; in `Encode::forHtml` it is an argument. */
const ACCESSOR = /^(get|is)[A-Z]|^(toString|name|id|value)$/;

function lowerAnnotations(declaration: SyntaxNode): Expression[] {
  const marks = declaration.child('modifiers')?.children ?? [];
  return marks.map((mark): Expression => {
    const callee = lowerType(mark.field('name')) ?? opaque(mark);
    const args = (mark.field('arguments')?.children ?? []).map((argument) =>
      argument.type === 'element_value_pair'
        ? { name: argument.field('key')?.text, value: lowerField(argument, 'value') }
        : { value: lowerExpression(argument) },
    );
    return { kind: 'call', ...mark.span, callee, args };
  });
}

function lowerParameters(node: SyntaxNode | undefined): Parameter[] {
  const parameters = node?.type === 'identifier' ? [node] : (node?.children ?? []);
  return parameters.flatMap((parameter): Parameter[] => {
    const { start, end } = parameter;
    const annotations = lowerAnnotations(parameter);
    switch (parameter.type) {
      case 'identifier':
        return [{ start, end, annotations, name: parameter.text }];
      case 'formal_parameter':
        return [
          {
            start,
            end,
            annotations,
            name: parameter.field('name')?.text ?? '',
            type: typeOfVariable(parameter),
          },
        ];
      case 'spread_parameter': {
        const variable = parameter.child('variable_declarator')?.field('name');
        return [{ start, end, annotations, name: variable?.text ?? '', rest: 'positional' }];
      }
      default:
        return [];
    }
  });
}

function lowerMethod(node: SyntaxNode): FunctionDefinition {
  const title = node.field('name') ?? node;
  const body = node.field('body');
  const method: FunctionDefinition = {
    start: title.start,
    end: title.end,
    name: title.text,
    parameters: lowerParameters(node.field('parameters')),
    body: body && lowerBody(body),
    annotations: lowerAnnotations(node),
    returnType: typeOfVariable(node),
    role: hasModifier(node, 'static') ? 'static' : undefined,
    isPublic: hasModifier(node, 'public') || hasModifier(node, 'default') || undefined,
  };
  return body ? method : asMapperMethod(method);
}

export function lowerLambda(node: SyntaxNode): Expression {
  const body = node.field('body');
  return closure(
    node,
    lowerParameters(node.field('parameters')),
    body?.type === 'block' ? lowerBody(body) : [{ kind: 'return', value: lowerField(node, 'body') }],
  );
}

export function lowerMethodReference(node: SyntaxNode): Expression {
  const [ownerNode, ...rest] = node.children;
  const owner = ownerNode ? lowerExpression(ownerNode) : opaque(node);
  const method = rest.at(-1)?.text ?? '';
  const first = name(node, '%first');
  const withFirst = (value: Expression): Expression =>
    closure(node, [{ start: node.start, end: node.end, name: '%first' }], [{ kind: 'return', value }]);

  if (node.tokens.includes('new')) {
    const { parameters, value } = forwardingTo(node, owner);
    return closure(node, parameters, [{ kind: 'return', value: { ...value, construct: true } }]);
  }
  if (/(^|\.)[A-Z]\w*[a-z]\w*$/.test(ownerNode?.text ?? '') && ACCESSOR.test(method)) {
    const receiver: Expression = { kind: 'cast', ...node.span, type: owner, value: first };
    return withFirst(call(node, member(node, receiver, method), []));
  }
  const { parameters, value } = forwardingTo(node, member(node, owner, method));
  return closure(node, parameters, [{ kind: 'return', value }]);
}

export function identity(at: Span): Expression {
  return closure(
    at,
    [{ start: at.start, end: at.end, name: '%first' }],
    [{ kind: 'return', value: name(at, '%first') }],
  );
}

/** The parts of a function that hands all its arguments on. */
function forwardingTo(
  { start, end }: Span,
  callee: Expression,
): { parameters: Parameter[]; value: ExpressionOf<'call'> } {
  const args = [{ value: name({ start, end }, ARGUMENTS), spread: true }];
  return {
    parameters: [{ start, end, name: ARGUMENTS, rest: 'positional' }],
    value: { kind: 'call', start, end, callee, args },
  };
}

function closure({ start, end }: Span, parameters: Parameter[], body: Statement[]): Expression {
  return {
    kind: 'function',
    start,
    end,
    definition: { start, end, name: '', parameters, body, keepsSelf: true },
  };
}

// Types

/** Not `int`: text is copied through its arrays. */
const IDS = /^(Long|Integer|long|UUID)$/;
const CONTAINER =
  /(List|Set|Map|Queue|Deque)$|^(Collection|Iterable|Iterator|Enumeration|Optional|Stream|Mono|Flux)$/;
const PRIMITIVES = new Set(['integral_type', 'floating_point_type', 'boolean_type']);

/** Undefined where the type says nothing about the value itself: `var`, `void` and most arrays. */
export function lowerType(node: SyntaxNode | undefined, isBase = false): Expression | undefined {
  switch (node?.type) {
    case undefined:
      return undefined;
    case 'type_identifier':
    case 'identifier':
      return node.text === 'var' ? undefined : name(node, node.text);
    case 'scoped_type_identifier':
    case 'scoped_identifier': {
      const outer = lowerType(node.children[0]);
      return outer && member(node, outer, node.children.at(-1)?.text ?? '');
    }
    case 'generic_type': {
      const raw = lowerType(node.children[0]);
      const given = node.child('type_arguments')?.children ?? [];
      const holds = given.map(
        (part) => lowerType(part.type === 'wildcard' ? part.children.at(-1) : part) ?? opaque(part),
      );
      return raw?.kind === 'name' && (isBase || CONTAINER.test(raw.name))
        ? { ...raw, ...node.span, holds }
        : raw && { ...raw, ...node.span };
    }
    case 'array_type': {
      const items = node.field('element');
      return items && IDS.test(items.text)
        ? { kind: 'name', ...node.span, name: '%array', holds: [name(items, items.text)] }
        : undefined;
    }
    case 'annotated_type':
      return lowerType(node.children.at(-1));
    default:
      return node && PRIMITIVES.has(node.type) ? name(node, node.text) : undefined;
  }
}

/** The type of one variable. Brackets after its name make it an array. */
export function typeOfVariable(declaration: SyntaxNode, variable = declaration): Expression | undefined {
  return variable.field('dimensions') ? undefined : lowerType(declaration.field('type'));
}

function hasModifier(declaration: SyntaxNode, modifier: string): boolean {
  return declaration.child('modifiers')?.tokens.includes(modifier) ?? false;
}
