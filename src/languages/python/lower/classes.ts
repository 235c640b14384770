import { temporary } from '../../../code/ir/build';
import type { ClassDefinition, Expression, FieldDefinition } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerExpression, lowerPart } from './expressions';
import { lowerFunction } from './functions';
import { Namespace } from './namespace';
import { firstPart, partsOf } from './nodes';
import { lowerType } from './types';

const HOLDS_STATEMENTS = /^(block|ERROR|(if|try|with|for)_statement|(elif|else|except|finally)_clause)$/;

export function lowerClass(
  node: SyntaxNode,
  decorators: readonly SyntaxNode[],
  outer: Namespace,
): Expression {
  const bases = partsOf(node.field('superclasses'))
    .filter(({ type, text }) => type !== 'keyword_argument' && text !== 'object')
    .map((base) => (base.type === 'subscript' && base.field('value')) || base);
  const baseNames = bases.map(({ text }) => text);
  const definition: ClassDefinition = {
    name: node.field('name')?.text ?? '',
    bases: bases.map((base) => lowerExpression(base, outer)),
    methods: [],
    fields: [],
    annotations: decorators.map((decorator) => lowerPart(decorator, outer)),
  };

  // What the body binds is not visible in its methods, so it gets a namespace apart.
  const names = new Namespace(outer);
  const addMember = (member: SyntaxNode, marks: readonly SyntaxNode[] = []): void => {
    const inner = member.field('definition');
    if (inner) {
      addMember(inner, decoratorsOf(member));
    } else if (member.type === 'function_definition') {
      definition.methods.push(lowerFunction(member, marks, outer, baseNames));
    } else if (member.type === 'class_definition') {
      const value = lowerClass(member, marks, outer);
      definition.fields.push({
        ...member.span,
        name: member.field('name')?.text ?? '',
        value,
        isStatic: true,
      });
    } else if (member.type === 'expression_statement') {
      definition.fields.push(...fieldOf(firstPart(member), names));
    } else if (HOLDS_STATEMENTS.test(member.type)) {
      for (const child of member.children) {
        addMember(child);
      }
    }
  };
  for (const member of partsOf(node.field('body'))) {
    addMember(member);
  }
  return { kind: 'class', ...node.span, definition };
}

export function decoratorsOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.filter(({ type }) => type === 'decorator');
}

/** An annotated name is a field of each instance, as in a data class. Any other belongs to the class. */
function fieldOf(node: SyntaxNode | undefined, names: Namespace): FieldDefinition[] {
  if (!node || node.type === 'string' || node.type === 'ellipsis') {
    return [];
  }
  const left = node.type === 'assignment' ? node.field('left') : undefined;
  if (left?.type !== 'identifier') {
    return [
      {
        ...node.span,
        name: temporary(node, 'statement'),
        value: lowerExpression(node, names),
        isStatic: true,
      },
    ];
  }
  const annotation = node.field('type');
  const right = node.field('right');
  const isConstant = /^[A-Z][A-Z\d_]+$/.test(left.text) && right !== undefined;
  return [
    {
      ...node.span,
      name: left.text,
      type: lowerType(annotation, names).type,
      value: right && lowerExpression(right, names),
      isStatic: !annotation || isConstant || annotation.text.includes('ClassVar'),
    },
  ];
}
