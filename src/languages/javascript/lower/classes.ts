import { temporary } from '../../../code/ir/build';
import type { ClassDefinition, Expression, FieldDefinition, FunctionDefinition } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { lowerExpression } from './expressions';
import { decoratorsOf, lowerFunction } from './functions';
import { writtenKey } from './literals';
import { lowerType } from './types';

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
      definition.methods.push({ ...lowerMethod(part, context), annotations });
    } else if (FIELDS.has(part.type)) {
      definition.fields.push(lowerField(part, context));
    } else if (part.type === 'class_static_block') {
      definition.methods.push({ ...lowerFunction(part, context, temporary(part, 'static')), role: 'static' });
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

function lowerMethod(node: SyntaxNode, context: Context): FunctionDefinition {
  const method = lowerFunction(node, context, '');
  if (node.tokens.includes('get') || node.tokens.includes('static get')) {
    return { ...method, role: 'getter' };
  }
  if (node.tokens.includes('set')) {
    // Reading the property must not find its setter.
    return { ...method, name: `set ${method.name}` };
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
    ...key.span,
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
