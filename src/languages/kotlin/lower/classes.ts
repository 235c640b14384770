import { accessor, assign, DELEGATE, evaluate, member, name, opaque } from '../../../code/ir/build';
import type {
  ClassDefinition,
  Expression,
  ExpressionOf,
  FieldDefinition,
  FunctionDefinition,
  Parameter,
  Span,
  Statement,
} from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { endpointMethods } from '../../java/lower/endpoints';
import { asMapperMethod } from '../../java/mybatis/annotations';
import { plain } from '../tokens';
import { lowerArguments } from './calls';
import { lowerName } from './expressions';
import { hasModifier, lowerAnnotations, lowerFunction, lowerParameter, lowerParameters } from './functions';
import { initialiseProperty, javaGetter, lowerProperty, type Members, ownField } from './properties';
import { type Local, partsOf, type Scope } from './scope';
import { lowerBranch } from './statements';
import { isType, localOfType, lowerType } from './types';

export function isClass({ type }: SyntaxNode): boolean {
  return type === 'class_declaration' || type === 'object_declaration';
}

function membersOf(node: SyntaxNode): SyntaxNode[] {
  return partsOf(node.child('class_body') ?? node.child('enum_class_body'));
}

function classParametersOf(node: SyntaxNode): SyntaxNode[] {
  return partsOf(node.child('primary_constructor')?.child('class_parameters'));
}

function basesOf(node: SyntaxNode): readonly SyntaxNode[] {
  return (node.child('delegation_specifiers')?.children ?? []).flatMap(
    ({ children }) => children.at(-1) ?? [],
  );
}

function baseTypesOf(node: SyntaxNode): Expression[] {
  return basesOf(node).flatMap(
    (base) => lowerType(isType(base) ? base : base.children.find(isType), true) ?? [],
  );
}

/** A call of a property's name calls its value. */
export function withProperties(declarations: readonly SyntaxNode[], outer: Scope, isInClass: boolean): Scope {
  const own = declarations.flatMap((node): [string, Local][] => {
    const variable = node.type === 'class_parameter' ? node : node.child('variable_declaration');
    const type = variable?.children.find(isType);
    const word = variable?.child('identifier')?.text;
    return word && (type || node.child('lambda_literal')) ? [[plain(word), localOfType(type)]] : [];
  });
  return outer.inner({ properties: new Map([...outer.properties, ...own]), exits: new Map(), isInClass });
}

/** The one instance of an `object` is its class, with static members. So are a companion's members its owner's. */
export function lowerClass(node: SyntaxNode, outer: Scope): ExpressionOf<'class'> {
  const title = node.field('name') ?? node;
  const className = plain(node.field('name')?.text ?? '');
  const isObject = node.type === 'object_declaration';
  const members = membersOf(node);
  const scope = withProperties([...classParametersOf(node), ...members], outer, true);
  const companion = members.find(({ type }) => type === 'companion_object');
  const parts = [
    isObject || node.tokens.includes('interface')
      ? { fields: [], methods: [] }
      : lowerConstructors(node, title, scope),
    lowerMembers(members, scope, isObject),
    companion
      ? lowerMembers(membersOf(companion), withProperties(membersOf(companion), scope, true), true)
      : { fields: [], methods: [] },
  ];
  const isEnum = hasModifier(node, 'enum');
  const aliases = isObject ? ['INSTANCE'] : companion ? [companion.field('name')?.text ?? 'Companion'] : [];
  const definition: ClassDefinition = {
    name: className,
    bases: [...baseTypesOf(node), ...(companion ? baseTypesOf(companion) : [])],
    methods: [...parts.flatMap(({ methods }) => methods), ...(isEnum ? [enumLookup(title)] : [])],
    fields: [
      ...parts.flatMap(({ fields }) => fields),
      ...members
        .filter(({ type }) => type === 'enum_entry')
        .map((entry) => lowerEnumEntry(entry, className, scope)),
      ...aliases.map((alias) => ({
        ...title.span,
        name: alias,
        value: name(title, className),
        isStatic: true,
      })),
    ],
    isEnum,
    annotations: lowerAnnotations(node.child('modifiers'), outer),
  };
  return { kind: 'class', ...node.span, definition };
}

export function lowerMembers(members: readonly SyntaxNode[], scope: Scope, isStatic: boolean): Members {
  const fields: FieldDefinition[] = [];
  const methods: FunctionDefinition[] = [];
  for (const node of members) {
    if (isClass(node)) {
      const value = lowerClass(node, scope);
      fields.push({ ...node.span, name: value.definition.name, value, isStatic: true });
    } else if (node.type === 'function_declaration') {
      const method = { ...lowerFunction(node, scope), role: isStatic ? ('static' as const) : undefined };
      methods.push(method.body ? method : asMapperMethod(method));
    } else if (node.type === 'property_declaration') {
      const property = lowerProperty(node, scope, isStatic);
      fields.push(...property.fields);
      methods.push(...property.methods);
    } else if (node.type === 'anonymous_initializer' && isStatic) {
      const body = lowerBranch(node.child('block'), scope);
      methods.push({ ...node.span, name: 'init', role: 'static', parameters: [], body });
    }
  }
  return { fields, methods: [...methods, ...endpointMethods(methods)] };
}

export function lowerObjectLiteral(node: SyntaxNode, outer: Scope, base?: Expression): Expression {
  const members = membersOf(node);
  const scope = withProperties(
    members,
    outer.inner({
      receivers: outer.receivers
        .map((receiver) => Object.assign(receiver, { isUsed: true }))
        .map((receiver) => ({ ...receiver, isCertain: false })),
    }),
    true,
  );
  const at = { start: node.start, end: node.start + 1 };
  const own = lowerMembers(members, scope, false);
  const definition = {
    name: '',
    bases: base ? [base] : baseTypesOf(node),
    methods: [...lowerConstructors(node, at, scope).methods, ...own.methods],
    fields: own.fields,
  };
  return {
    kind: 'call',
    ...node.span,
    callee: { kind: 'class', ...node.span, definition },
    args: [],
    construct: true,
  };
}

function lowerEnumEntry(node: SyntaxNode, className: string, scope: Scope): FieldDefinition {
  const type = name(node, className);
  const args = (): ExpressionOf<'call'>['args'] =>
    lowerArguments(node.child('value_arguments')?.children ?? [], scope);
  const value: Expression = node.child('class_body')
    ? lowerObjectLiteral(node, scope, type)
    : { kind: 'call', ...node.span, callee: type, args: args(), construct: true };
  return { ...node.span, name: plain(node.child('identifier')?.text ?? ''), value, isStatic: true };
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

// Constructors

/** Properties get their first values here, because those may use the primary constructor's parameters. */
function lowerConstructors(node: SyntaxNode, { start, end }: Span, outer: Scope): Members {
  const at = { start, end };
  const className = plain(node.field('name')?.text ?? '');
  const secondaries = membersOf(node).filter(({ type }) => type === 'secondary_constructor');
  const hasPrimary = node.child('primary_constructor') !== undefined || secondaries.length === 0;
  const scope = outer.inner();
  const written = classParametersOf(node);
  const parameters = written.map((part) =>
    lowerParameter(
      part,
      part.child('modifiers'),
      part.tokens.includes('=') ? part.children.at(-1) : undefined,
      scope,
    ),
  );
  const isStored = (position: number): boolean =>
    written[position]?.tokens.some((token) => /^va[lr]$/.test(token)) ?? false;
  const fields = parameters.flatMap(({ start, end, name: field, type }, position) =>
    isStored(position)
      ? {
          start,
          end,
          name: field,
          type,
          annotations: lowerAnnotations(written[position]?.child('modifiers'), outer),
        }
      : [],
  );
  const primary = (): FunctionDefinition => {
    const given = [node, ...basesOf(node)].flatMap((part) => part.child('value_arguments') ?? [])[0];
    const body = [
      ...(given ? [chained({ kind: 'super', ...at }, given, scope)] : []),
      ...fields.map((field) => evaluate(assign(field, ownField(field, field.name), name(field, field.name)))),
      ...initialisers(node, scope),
    ];
    return { ...at, name: className, role: 'constructor', parameters, body };
  };
  const constructors = [
    ...(hasPrimary ? [primary()] : []),
    ...secondaries.map((part) => lowerSecondary(part, node, className, outer.inner())),
  ];
  // The intermediate form cannot name a class's own constructors, so `this(…)` calls copies that are methods.
  const copies =
    secondaries.length > 0
      ? constructors.map((copy) => ({ ...copy, name: `new ${className}`, role: undefined }))
      : [];
  const components = hasModifier(node, 'data')
    ? fields.map((field, position) => accessor(field, `component${position + 1}`, field.name, field.type))
    : [];
  const getters = fields.filter(
    (field) => !written.some((part) => part.start === field.start && hasModifier(part, 'private')),
  );
  return { fields, methods: [...constructors, ...copies, ...components, ...getters.map(javaGetter)] };
}

function chained(callee: Expression, values: SyntaxNode, scope: Scope): Statement {
  return evaluate({ kind: 'call', ...values.span, callee, args: lowerArguments(values.children, scope) });
}

function initialisers(owner: SyntaxNode, scope: Scope): Statement[] {
  const own = membersOf(owner).flatMap((part): Statement[] => {
    if (part.type === 'anonymous_initializer') {
      return [{ kind: 'block', body: lowerBranch(part.child('block'), scope) }];
    }
    return part.type === 'property_declaration' && !part.children.some(isType)
      ? initialiseProperty(part, scope)
      : [];
  });
  return [...delegation(owner, scope), ...own];
}

/** `class A(b: B) : B by b`. The parser has not seen the `by`. */
function delegation(owner: SyntaxNode, scope: Scope): Statement[] {
  return basesOf(owner).flatMap((base) => {
    const [, word] = /^\s*by\s+(\w+)\s*(?:[,{\n]|$)/.exec(scope.source.slice(base.end, base.end + 100)) ?? [];
    const self: Expression = { kind: 'self', ...base.span };
    return word ? evaluate(assign(base, member(base, self, DELEGATE), lowerName(base, word, scope))) : [];
  });
}

function lowerSecondary(
  node: SyntaxNode,
  owner: SyntaxNode,
  className: string,
  scope: Scope,
): FunctionDefinition {
  const at = { start: node.start, end: node.child('function_value_parameters')?.start ?? node.end };
  const parameters: Parameter[] = lowerParameters(node, scope);
  const first = node.child('constructor_delegation_call');
  const delegates = first?.tokens.includes('this');
  const callee: Expression = delegates ? ownField(at, `new ${className}`) : { kind: 'super', ...at };
  const values = first?.child('value_arguments');
  const body = [
    ...(values ? [chained(callee, values, scope)] : []),
    ...(delegates ? [] : initialisers(owner, scope)),
    ...lowerBranch(node.child('block'), scope),
  ];
  return { ...at, name: className, role: 'constructor', parameters, body };
}
