import { call, constant, list, opaque } from '../../../code/ir/build';
import type { Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { lowerExpression } from './expressions';

/** A component is called with its properties. An element escapes what it shows, so the result is harmless. */
export function lowerJsx(node: SyntaxNode, context: Context): Expression {
  const tag = node.field('open_tag') ?? node;
  const entries = tag.fields('attribute').map((attribute) => lowerAttribute(attribute, context));
  const children = (tag === node ? [] : node.children)
    .filter(({ type, role }) => !role && type !== 'jsx_text' && type !== 'html_character_reference')
    .map((child) => lowerExpression(child, context));
  const [only] = children;
  if (only) {
    entries.push({
      key: constant(tag, 'children'),
      value: children.length > 1 ? list(node, children) : only,
    });
  }
  const properties: Expression = { kind: 'record', ...node.span, entries };
  const component = tag.field('name');
  const isComponent = component && /^[A-Z]|\./.test(component.text);
  return opaque(node, [
    isComponent ? call(tag, lowerExpression(component, context), [properties]) : properties,
  ]);
}

function lowerAttribute(node: SyntaxNode, context: Context): { key?: Expression; value: Expression } {
  const [key, value] = node.children;
  if (!key || node.type !== 'jsx_attribute') {
    return { value: lowerExpression(key?.children[0], context) };
  }
  return {
    key: constant(key, key.text),
    value: value ? lowerExpression(value, context) : constant(key, true),
  };
}
