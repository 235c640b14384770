import { call, constant, list } from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { lowerExpression, lowerItems, templateParts } from './expressions';
import { fixedText } from './literals';

export function lowerCall(node: SyntaxNode, context: Context): Expression {
  const { start, end } = node;
  const target = node.field('function') ?? node.field('constructor');
  const given = node.field('arguments');
  if (given?.type === 'template_string') {
    return lowerTaggedTemplate(node, given, context);
  }
  const [first] = given?.children ?? [];
  const isImport = target?.type === 'import' || (target?.type === 'identifier' && target.text === 'require');
  const specifier = isImport ? fixedText(first) : undefined;
  if (specifier !== undefined) {
    return { kind: 'import', start, end, specifier };
  }

  const callee: Expression =
    target?.type === 'import'
      ? { kind: 'name', ...target.span, name: 'import' }
      : lowerExpression(target, context);
  const args = lowerItems(given?.children ?? [], context);
  const isReplace = callee.kind === 'member' && callee.name === 'replace';
  if (isReplace && first?.type === 'regex' && !first.field('flags')?.text.includes('g')) {
    // Without that flag a pattern is replaced only once, as plain text is.
    args[0] = { value: constant(first, first.field('pattern')?.text ?? '') };
  }
  return { kind: 'call', start, end, callee, args, construct: node.type === 'new_expression' };
}

/** A tag gets the fixed text apart from the values, which is what lets it bind or escape them. */
function lowerTaggedTemplate(node: SyntaxNode, template: SyntaxNode, context: Context): Expression {
  const tag = node.field('function');
  const parts = templateParts(template, context);
  if (tag?.text === 'String.raw') {
    return { kind: 'text', ...node.span, parts };
  }
  const isValue = (position: number): boolean =>
    template.children[position]?.type === 'template_substitution';
  const texts = parts.filter((_, position) => !isValue(position));
  const values = parts.filter((_, position) => isValue(position));
  return call(node, lowerExpression(tag, context), [list(template, texts), ...values]);
}
