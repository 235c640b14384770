import { assign, declare, evaluate, generatorBody, member, name, temporary } from '../../../code/ir/build';
import type {
  ClassDefinition,
  Expression,
  FieldDefinition,
  FunctionDefinition,
  Parameter,
  Span,
  Statement,
} from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { serverDirective } from './directives';
import { lowerExpression, writtenKey } from './expressions';
import { type Context, newContext } from './lower-javascript';
import { bindPattern, isPattern, lowerStatements } from './statements';

// Classes

const METHODS = new Set(['method_definition', 'abstract_method_signature']);
const FIELDS = new Set(['field_definition', 'public_field_definition']);

/** `outerMarks` are the decorators that stand before an `export`. */
export function lowerClass(
  node: SyntaxNode,
  context: Context,
  holder: string,
  outerMarks: readonly Expression[] = [],
): Expression {
  const definition: ClassDefinition = {
    name: node.field('name')?.text ?? holder,
    bases: (node.child('class_heritage')?.children ?? []).flatMap((clause) => basesIn(clause, context)),
    methods: [],
    fields: [],
    annotations: [...outerMarks, ...decoratorsOf(node, context)],
  };
  // In TypeScript's grammar a method's decorators are its elder siblings.
  const waiting: Expression[] = [];
  for (const part of node.field('body')?.children ?? []) {
    if (part.type === 'decorator') {
      waiting.push(lowerExpression(part, context));
    } else if (METHODS.has(part.type)) {
      const annotations = [...waiting.splice(0), ...decoratorsOf(part, context)];
      const isHidden = ['private', 'protected'].includes(part.child('accessibility_modifier')?.text ?? '');
      const isPublic = isHidden ? false : undefined;
      definition.methods.push(Object.assign(lowerMethod(part, context), { annotations, isPublic }));
    } else if (FIELDS.has(part.type)) {
      definition.fields.push(lowerField(part, context));
    } else if (part.type === 'class_static_block') {
      // It runs before the class's name has its value.
      const { body = [], ...rest } = lowerFunction(part, context, temporary(part, 'static'));
      const own = declare(part, definition.name, { kind: 'self', ...part.span });
      definition.methods.push({ ...rest, body: [own, ...body], role: 'static' });
    }
  }
  if (definition.methods.length === 0 && definition.fields.some(({ value }) => value)) {
    // An instance is made to analyse a method, and only then are its fields' functions seen.
    const at = (node.field('name') ?? node).span;
    definition.methods.push({ ...at, name: temporary(node, 'fields'), parameters: [], body: [] });
  }
  return { kind: 'class', ...node.span, definition };
}

function basesIn(clause: SyntaxNode, context: Context): Expression[] {
  if (clause.type === 'implements_clause') {
    return clause.children.flatMap((type) => lowerType(type) ?? []);
  }
  return [lowerExpression(clause.type === 'extends_clause' ? clause.field('value') : clause, context)];
}

export function lowerMethod(node: SyntaxNode, context: Context): FunctionDefinition {
  const method = lowerFunction(node, context, '');
  if (node.tokens.includes('get') || node.tokens.includes('static get')) {
    return { ...method, role: 'getter' };
  }
  if (node.tokens.includes('set')) {
    return { ...method, role: 'setter' };
  }
  if (node.tokens.includes('static')) {
    return { ...method, role: 'static' };
  }
  return method.name === 'constructor' ? { ...method, role: 'constructor' } : method;
}

function lowerField(node: SyntaxNode, context: Context): FieldDefinition {
  const key = node.field('name') ?? node.field('property') ?? node;
  const value = node.field('value');
  return {
    start: key.start,
    end: key.end,
    name: writtenKey(key),
    type: lowerType(node.field('type')),
    value: value && lowerExpression(value, context, writtenKey(key)),
    isStatic: node.tokens.includes('static'),
    annotations: decoratorsOf(node, context),
  };
}

/** One with methods can lead a call to the classes that implement it. Any other stands for what it extends. */
export function lowerInterface(node: SyntaxNode, context: Context): Expression | undefined {
  const bases = (node.child('extends_type_clause')?.children ?? []).flatMap((type) => lowerType(type) ?? []);
  const methods = (node.field('body')?.children ?? [])
    .filter(({ type }) => type === 'method_signature')
    .map((method) => lowerFunction(method, context, ''));
  const definition = { name: node.field('name')?.text ?? '', bases, methods, fields: [] };
  return methods.length > 0 ? { kind: 'class', ...node.span, definition } : bases[0];
}

// Functions

/** Only the body of such a function knows it by its name. */
const NAMES_ITSELF = new Set(['function_expression', 'generator_function']);

export function lowerFunction(node: SyntaxNode, outer: Context, holder: string): FunctionDefinition {
  const isArrow = node.type === 'arrow_function';
  const context = newContext(isArrow ? outer.usage : undefined);
  const nameNode = node.field('name');
  const written = node.field('parameters')?.children ?? node.fields('parameter');
  const opening: Statement[] = [];
  const parameters = written
    .filter((parameter) => parameter.type !== 'decorator' && parameter.field('pattern')?.type !== 'this')
    .map((parameter) => lowerParameter(parameter, opening, context));

  const statements = lowerBody(node.field('body'), context);
  const body =
    statements && node.tokens.includes('*')
      ? generatorBody(nameNode ?? node, statements, /[=(,[:+]\s*yield\b|return yield\b/.test(node.text))
      : statements;
  if (
    nameNode &&
    NAMES_ITSELF.has(node.type) &&
    nameNode.text !== holder &&
    node.field('body')?.text.includes(`${nameNode.text}(`)
  ) {
    opening.unshift(declare(nameNode, nameNode.text, { kind: 'callee', ...nameNode.span }));
  }
  if (!isArrow && context.usage.readsArguments) {
    opening.push(declareArguments(node, parameters));
  }
  return {
    start: nameNode?.start ?? node.start,
    end: nameNode?.end ?? Math.min(node.end, node.field('parameters')?.end ?? node.start + 1),
    name: nameNode ? writtenKey(nameNode) : holder,
    parameters,
    body: body && [...opening, ...body],
    locals: [...context.locals],
    keepsSelf: isArrow,
    annotations: serverDirective(node.field('body')),
    returnType: lowerType(node.field('return_type')),
  };
}

function lowerBody(body: SyntaxNode | undefined, context: Context): Statement[] | undefined {
  if (body?.type === 'statement_block') {
    return lowerStatements(body.children, context);
  }
  return body && [{ kind: 'return', value: lowerExpression(body, context) }];
}

export function decoratorsOf(node: SyntaxNode, context: Context): Expression[] {
  return node.children
    .filter(({ type }) => type === 'decorator')
    .map((mark) => lowerExpression(mark, context));
}

/** Adds to `opening` what the function must do with it first. */
function lowerParameter(node: SyntaxNode, opening: Statement[], context: Context): Parameter {
  const hasFallback = node.type === 'assignment_pattern';
  const written = node.field(hasFallback ? 'left' : 'pattern') ?? node;
  const isRest = written.type === 'rest_pattern';
  const pattern = (isRest && written.children[0]) || written;
  const fallback = hasFallback ? node.field('right') : node.field('value');
  const annotations = decoratorsOf(node, context);
  const type = node.field('type');

  const variable = isPattern(pattern) ? temporary(pattern, 'argument') : pattern.text;
  if (isPattern(pattern)) {
    opening.push(...bindPattern(pattern, name(pattern, variable), 'let', context));
  }
  if (node.child('accessibility_modifier') || node.tokens.includes('readonly')) {
    const field = member(pattern, { kind: 'self', ...pattern.span }, variable);
    opening.push(evaluate(assign(pattern, field, name(pattern, variable))));
  }
  return {
    start: pattern.start,
    end: pattern.end,
    name: variable,
    type: lowerType(type) ?? (annotations.length > 0 ? lowerPrimitiveType(type) : undefined),
    fallback: fallback && lowerExpression(fallback, context),
    rest: isRest ? 'positional' : undefined,
    annotations,
  };
}

/** `arguments` is the named parameters and the rest, for which this adds a parameter if there is none. */
function declareArguments({ start }: Span, parameters: Parameter[]): Statement {
  const at = { start, end: start };
  if (!parameters.at(-1)?.rest) {
    parameters.push({ ...at, name: temporary(at, 'rest'), rest: 'positional' });
  }
  const items = parameters.map((parameter) => ({
    value: name(parameter, parameter.name),
    spread: parameter.rest !== undefined,
  }));
  return declare(at, 'arguments', { kind: 'list', ...at, items });
}

// Types

/** Their value is that of their first type argument, as far as the analysis goes. */
const WRAPPERS = /^(Promise|PromiseLike|Awaited|Readonly|Partial|Required|NonNullable|Pick|Omit)$/;

/** The class or interface that a type names. Primitive and structural types name none. */
export function lowerType(node: SyntaxNode | undefined): Expression | undefined {
  switch (node?.type) {
    case 'type_identifier':
    case 'identifier':
      return name(node, node.text);
    case 'nested_type_identifier':
    case 'nested_identifier':
    case 'member_expression': {
      const owner = lowerType(node.children[0]);
      return owner && member(node, owner, node.children.at(-1)?.text ?? '');
    }
    case 'generic_type': {
      const generic = node.field('name');
      return lowerType(
        WRAPPERS.test(generic?.text ?? '') ? node.field('type_arguments')?.children[0] : generic,
      );
    }
    case 'type_annotation':
    case 'parenthesized_type':
    case 'type_arguments':
    case 'union_type':
    case 'intersection_type':
      return node.children.map(lowerType).find(Boolean);
    default:
      return undefined;
  }
}

/** Types are erased, so a primitive one matters only where a decorator lets a framework convert to it. */
function lowerPrimitiveType(annotation: SyntaxNode | undefined): Expression | undefined {
  const type = annotation?.child('predefined_type');
  return type && /^(number|boolean|string)$/.test(type.text) ? name(type, type.text) : undefined;
}
