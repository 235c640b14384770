import { accessor, assign, declare, evaluate, member, name, opaque } from '../../../code/ir/build';
import type {
  ClassDefinition,
  Expression,
  FieldDefinition,
  FunctionDefinition,
  Parameter,
  Statement,
} from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { SPECIFIER } from '../library-names';
import { lowerArguments } from './calls';
import { type Context, flattened, hasModifier, imported, inFunction, type Owner, self } from './context';
import { tupleKey } from './creation';
import { areaOf, asCalledByFramework, boundValue } from './frameworks';
import { lowerAlone, lowerAttributes, lowerFunction, lowerFunctionBody, lowerParameters } from './functions';
import { initialValueOf } from './statements';
import { lowerType, simpleName } from './types';

export function isTypeDeclaration({ type }: SyntaxNode): boolean {
  return /^(?:class|struct|interface|enum|record)_declaration$/.test(type);
}

export function membersOf(parts: readonly SyntaxNode[]): SyntaxNode[] {
  return parts.flatMap((part) => flattened(part.field('body')?.children ?? []));
}

function declaratorsOf(field: SyntaxNode): { declarator: SyntaxNode; type: SyntaxNode | undefined }[] {
  const declaration = field.child('variable_declaration');
  return (declaration?.children ?? [])
    .filter(({ type }) => type === 'variable_declarator')
    .map((declarator) => ({ declarator, type: declaration?.field('type') }));
}

export function ownerOf(className: string, parts: readonly SyntaxNode[]): Owner {
  const header = parts.flatMap(({ children }) =>
    children.filter(({ type }) => /^(?:attribute|base)_list$/.test(type)),
  );
  const owner: Owner = {
    name: className,
    header: header.map(({ text }) => text).join(' '),
    hasBases:
      header.some(({ type }) => type === 'base_list') || parts.some((part) => hasModifier(part, 'partial')),
    methods: new Map(),
    fields: new Map(),
  };
  for (const node of membersOf(parts)) {
    if (node.type === 'method_declaration') {
      owner.methods.set(simpleName(node.field('name')), hasModifier(node, 'static'));
    } else if (node.type === 'property_declaration') {
      owner.fields.set(simpleName(node.field('name')), node.field('type'));
    }
    for (const { declarator, type } of declaratorsOf(node)) {
      owner.fields.set(simpleName(declarator.field('name')), type);
    }
  }
  return owner;
}

/** `parts` are all of one file that have this name. */
export function lowerClass(outer: Context, className: string, parts: readonly SyntaxNode[]): ClassDefinition {
  const context = inFunction(outer, { owner: ownerOf(className, parts), locals: new Map() });
  const members = membersOf(parts);
  const fields = members.flatMap((node) => lowerFields(context, node));
  const primary = parts.flatMap((part) => primaryMembers(context, part, fields));
  const constructors = [
    ...primary.filter(({ role }) => role),
    ...members.flatMap((node) => lowerConstructor(context, node)),
  ];
  // The intermediate form cannot name a class's own constructors, so `this(…)` calls copies that are methods.
  const delegates = members.some((node) => node.child('constructor_initializer')?.tokens.includes('this'));
  const made = constructors.filter(({ role }) => role === 'constructor');
  const copies = delegates
    ? made.map((copy) => ({ ...copy, name: `new ${className}`, role: undefined }))
    : [];
  const bases = parts
    .flatMap((part) => (part.type === 'enum_declaration' ? [] : (part.child('base_list')?.children ?? [])))
    .flatMap(
      (base) =>
        lowerType(base.type === 'primary_constructor_base_type' ? base.field('type') : base, true) ?? [],
    );
  const others = parts.filter((part) => hasModifier(part, 'partial')).slice(0, 1);
  return {
    name: className,
    bases: [
      ...others.map((part) => imported(part.field('name') ?? part, SPECIFIER.part + className)),
      ...bases,
    ],
    methods: [...constructors, ...copies, ...members.flatMap((node) => lowerMethods(context, node))],
    fields,
    isEnum: parts[0]?.type === 'enum_declaration',
    annotations: [...parts.flatMap((part) => lowerAttributes(context, part)), ...areaOf(context, parts[0])],
  };
}

function hasCode(property: SyntaxNode): boolean {
  return (
    property.field('value')?.type === 'arrow_expression_clause' ||
    (property.field('accessors')?.children ?? []).some((one) => one.field('body'))
  );
}

/** A property without code is a field. */
function lowerFields(context: Context, node: SyntaxNode): FieldDefinition[] {
  const title = simpleName(node.field('name'));
  if (isTypeDeclaration(node)) {
    const value: Expression = { kind: 'class', ...node.span, definition: lowerClass(context, title, [node]) };
    return [{ start: node.start, end: node.end, name: title, value, isStatic: true }];
  }
  if (node.type === 'enum_member_declaration') {
    const value: Expression = {
      kind: 'call',
      ...node.span,
      callee: name(node, context.owner?.name ?? ''),
      args: [],
      construct: true,
    };
    return [{ start: node.start, end: node.end, name: title, value, isStatic: true }];
  }
  const variables =
    node.type === 'property_declaration' && !hasCode(node)
      ? [{ at: node, title, type: node.field('type'), written: node.field('value') }]
      : declaratorsOf(node).map(({ declarator, type }) => ({
          at: declarator,
          title: simpleName(declarator.field('name')),
          type,
          written: initialValueOf(declarator),
        }));
  return variables.map(({ at, title: own, type, written }) => {
    const isStatic = hasModifier(node, 'static', 'const');
    const value = written && lowerAlone(context, written, type);
    // Any code may have changed a shared flag or counter by the time that it is read.
    const isSetting =
      isStatic &&
      !hasModifier(node, 'const', 'readonly') &&
      value?.kind === 'constant' &&
      typeof value.value !== 'string';
    const annotations = lowerAttributes(context, node);
    const field = { start: at.start, end: at.end, name: own, type: lowerType(type), isStatic, annotations };
    return { ...field, value: boundValue(context, node, field) ?? (isSetting ? undefined : value) };
  });
}

function lowerMethods(outer: Context, node: SyntaxNode): FunctionDefinition[] {
  const title = simpleName(node.field('name'));
  const context = { ...outer, member: title };
  switch (node.type) {
    case 'method_declaration': {
      const role = hasModifier(node, 'static') ? 'static' : undefined;
      const isPublic = hasModifier(node, 'public') || undefined;
      return [asCalledByFramework(context, node, { ...lowerFunction(context, node, title), role, isPublic })];
    }
    case 'property_declaration':
    case 'indexer_declaration':
      return hasCode(node) ? lowerAccessors(context, node) : [];
    case 'operator_declaration':
      return [lowerOperator(context, node)];
    case 'conversion_operator_declaration':
    case 'destructor_declaration':
      return [{ ...lowerFunction(context, node, '%operator'), role: 'static' }];
    case 'constructor_declaration':
      // The grammar takes a block of extension members for a constructor with local functions.
      return (title === 'extension' ? (node.field('body')?.children ?? []) : [])
        .filter(({ type }) => type === 'local_function_statement')
        .map((one) => ({
          ...lowerFunction(context, one, simpleName(one.field('name')), node.field('parameters')),
          role: 'static',
        }));
    default:
      return [];
  }
}

/** `+` becomes a method of its left operand. */
function lowerOperator(context: Context, node: SyntaxNode): FunctionDefinition {
  const definition = lowerFunction(context, node, '%operator');
  const [left, ...others] = definition.parameters;
  if (!left || others.length === 0 || !node.tokens.includes('+')) {
    return { ...definition, role: 'static' };
  }
  return {
    ...definition,
    name: 'op_Addition',
    parameters: others,
    body: [declare(left, left.name, self(left)), ...(definition.body ?? [])],
  };
}

function lowerAccessors(outer: Context, node: SyntaxNode): FunctionDefinition[] {
  const [type, arrow] = [node.field('type'), node.field('value')];
  const isIndexer = node.type === 'indexer_declaration';
  const accessors =
    arrow?.type === 'arrow_expression_clause' ? [arrow] : (node.field('accessors')?.children ?? []);
  return accessors.map((one) => {
    const isGetter = one === arrow || one.tokens.includes('get');
    const context = inFunction(outer, { returnType: type });
    const { start, end } = one === arrow ? (node.field('name') ?? one) : one;
    const given: Parameter[] = isGetter ? [] : [{ start, end, name: 'value', type: lowerType(type) }];
    const parameters = [...lowerParameters(context, node.field('parameters')), ...given];
    context.locals.set(isGetter ? '' : 'value', type);
    const body = one === arrow ? arrow : one.field('body');
    const backing = member(one, self(one), `${outer.member} value`);
    const implied: Statement = isGetter
      ? { kind: 'return', value: backing }
      : evaluate(assign(one, backing, name(one, 'value')));
    return {
      start,
      end,
      name: isIndexer ? `${isGetter ? 'get' : 'set'}_Item` : (outer.member ?? ''),
      role: isIndexer ? undefined : isGetter ? 'getter' : 'setter',
      isStaticGetter: (isGetter && hasModifier(node, 'static')) || undefined,
      parameters,
      body: body ? lowerFunctionBody(context, body, isGetter) : [implied],
      returnType: isGetter ? lowerType(type) : undefined,
    };
  });
}

function callOfBase(
  context: Context,
  at: SyntaxNode,
  list: SyntaxNode | undefined,
  callee?: Expression,
): Statement {
  return evaluate({
    kind: 'call',
    ...at.span,
    callee: callee ?? { kind: 'super', ...at.span },
    args: lowerArguments(context, list),
  });
}

function lowerConstructor(outer: Context, node: SyntaxNode): FunctionDefinition[] {
  const title = node.field('name');
  if (node.type !== 'constructor_declaration' || !title || title.text === 'extension') {
    return [];
  }
  const context = inFunction(outer);
  const parameters = lowerParameters(context, node.field('parameters'));
  const chained = node.child('constructor_initializer');
  const own = chained?.tokens.includes('this')
    ? member(chained, self(chained), `new ${title.text}`)
    : undefined;
  // Without it, a partial class would take its other part for its base.
  const opening =
    chained || !context.owner?.hasBases || /\bpartial\b/.test(context.text)
      ? []
      : [callOfBase(context, title, undefined)];
  const first = chained ? [callOfBase(context, chained, chained.child('argument_list'), own)] : opening;
  const isStatic = hasModifier(node, 'static');
  const body = node.field('body');
  return [
    {
      start: title.start,
      end: title.end,
      name: isStatic ? 'static' : title.text,
      role: isStatic ? 'static' : 'constructor',
      parameters,
      body: [
        ...context.declared,
        ...(isStatic ? [] : first),
        ...(body ? lowerFunctionBody(inFunction(context), body, false) : []),
      ],
    },
  ];
}

/** The parameters of a primary constructor become fields. The other fields' first values may use them, so it sets those too. */
function primaryMembers(outer: Context, node: SyntaxNode, fields: FieldDefinition[]): FunctionDefinition[] {
  const list = node.child('parameter_list');
  if (!list) {
    return [];
  }
  const context = inFunction(outer);
  const parameters = lowerParameters(context, list);
  const added = parameters.filter((parameter) => !fields.some((field) => field.name === parameter.name));
  const valued = fields.filter(({ value, isStatic }) => value && !isStatic);
  const stores = [...added.map((part) => ({ ...part, value: name(part, part.name) })), ...valued].map(
    (field) => evaluate(assign(field, member(field, self(field), field.name), field.value ?? opaque(field))),
  );
  for (const field of valued) {
    field.value = undefined;
  }
  fields.unshift(
    ...added.map(({ start, end, name: title, type, annotations }) => ({
      start,
      end,
      name: title,
      type,
      annotations,
    })),
  );
  const bases = node.child('base_list');
  const given = (bases?.child('primary_constructor_base_type') ?? bases)?.child('argument_list');
  const { start, end } = node.field('name') ?? node;
  const body = [...(given ? [callOfBase(context, given, given)] : []), ...stores];
  return [
    { start, end, name: outer.owner?.name ?? '', role: 'constructor', parameters, body },
    ...(node.type === 'record_declaration' ? parameters : []).map(
      (part, position): FunctionDefinition => ({
        ...accessor(part, tupleKey(position), part.name, part.type),
        role: 'getter',
      }),
    ),
  ];
}
