import { constant, derived, evaluate, index, member, name, opaque } from '../../../code/ir/build';
import type { Argument, Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerCall } from './calls';
import { lowerClass } from './classes';
import type { Context } from './context';
import { lowerFunction } from './functions';
import { lowerJsx } from './jsx';
import { fixedText, lowerNumber, lowerRegex, withoutEscapes, writtenKey } from './literals';
import { lowerAssignment, lowerBinary, lowerCompoundAssignment, lowerUnary, lowerUpdate } from './operators';
import { lowerStatements } from './statements';
import { lowerType } from './types';

const NOWHERE = { start: 0, end: 0 };

/** `holder` is the name that a function or class without one takes. A missing node is a syntax error. */
export function lowerExpression(node: SyntaxNode | undefined, context: Context, holder = ''): Expression {
  if (!node) {
    return opaque(NOWHERE);
  }
  const { start, end } = node;
  const part = (role: string): Expression => lowerExpression(node.field(role), context);
  switch (node.type) {
    case 'identifier':
    case 'shorthand_property_identifier':
    case 'shorthand_property_identifier_pattern':
    case 'meta_property': {
      const { text } = node;
      context.usage.readsArguments ||= text === 'arguments';
      return name(node, text);
    }
    case 'this':
      return { kind: 'self', start, end };
    case 'super':
      return { kind: 'super', start, end };
    case 'null':
    case 'undefined':
      return constant(node, null);
    case 'true':
    case 'false':
      return constant(node, node.type === 'true');
    case 'number':
      return lowerNumber(node);
    case 'string':
      return constant(node, fixedText(node) ?? '');
    case 'template_string':
      return { kind: 'text', start, end, parts: templateParts(node, context) };
    case 'regex':
      return lowerRegex(node);
    case 'member_expression':
      return member(node, part('object'), node.field('property')?.text ?? '');
    case 'subscript_expression':
      return index(node, part('object'), part('index'));
    case 'call_expression':
    case 'new_expression':
      return lowerCall(node, context);
    case 'binary_expression':
      return lowerBinary(node, context);
    case 'unary_expression':
      return lowerUnary(node, context);
    case 'update_expression':
      return lowerUpdate(node, context);
    case 'assignment_expression':
      return lowerAssignment(node, context);
    case 'augmented_assignment_expression':
      return lowerCompoundAssignment(node, context);
    case 'ternary_expression': {
      const test = part('condition');
      return {
        kind: 'conditional',
        start,
        end,
        test,
        ifTrue: part('consequence'),
        ifFalse: part('alternative'),
      };
    }
    case 'sequence_expression': {
      const body = node.children.slice(0, -1).map((child) => evaluate(lowerExpression(child, context)));
      return { kind: 'block', start, end, body, result: lowerExpression(node.children.at(-1), context) };
    }
    case 'array':
      return { kind: 'list', start, end, items: lowerItems(node.children, context) };
    case 'object':
      return {
        kind: 'record',
        start,
        end,
        entries: node.children.map((child) => lowerEntry(child, context)),
      };
    case 'arrow_function':
    case 'function_expression':
    case 'function_declaration':
    case 'generator_function':
    case 'generator_function_declaration':
    case 'method_definition':
      return { kind: 'function', start, end, definition: lowerFunction(node, context, holder) };
    case 'class':
      return lowerClass(node, context, holder);
    case 'jsx_element':
    case 'jsx_self_closing_element':
      return lowerJsx(node, context);
    case 'parenthesized_expression':
    case 'await_expression':
    case 'non_null_expression':
    case 'satisfies_expression':
    case 'instantiation_expression':
    case 'computed_property_name':
    case 'template_substitution':
    case 'jsx_expression':
    case 'decorator':
      return lowerExpression(node.children[0], context, holder);
    case 'as_expression':
      return cast(node, lowerExpression(node.children[0], context, holder), node.children[1]);
    case 'type_assertion':
      return cast(node, lowerExpression(node.children[1], context, holder), node.children[0]);
    case 'yield_expression':
      return opaque(node, lowerChildren(node, context));
    default:
      return /_(statement|declaration|block)$/.test(node.type)
        ? { kind: 'block', start, end, body: lowerStatements(node.children, context), result: opaque(node) }
        : derived(node, lowerChildren(node, context));
  }
}

function lowerChildren(node: SyntaxNode, context: Context): Expression[] {
  return node.children.map((child) => lowerExpression(child, context));
}

export function cast(at: SyntaxNode, value: Expression, typeNode: SyntaxNode | undefined): Expression {
  const type = lowerType(typeNode);
  return type ? { kind: 'cast', ...at.span, type, value } : value;
}

export function templateParts(node: SyntaxNode, context: Context): Expression[] {
  return node.children.map((child) =>
    child.type === 'template_substitution'
      ? lowerExpression(child, context)
      : constant(child, withoutEscapes(child.text)),
  );
}

export function lowerItems(nodes: readonly SyntaxNode[], context: Context): Argument[] {
  return nodes.map((node) =>
    node.type === 'spread_element'
      ? { value: lowerExpression(node.children[0], context), spread: true }
      : { value: lowerExpression(node, context) },
  );
}

export function lowerKey(node: SyntaxNode | undefined, context: Context): Expression {
  return node && node.type !== 'computed_property_name'
    ? constant(node, writtenKey(node))
    : lowerExpression(node, context);
}

function lowerEntry(node: SyntaxNode, context: Context): { key?: Expression; value: Expression } {
  switch (node.type) {
    case 'pair': {
      const key = node.field('key');
      return {
        key: lowerKey(key, context),
        value: lowerExpression(node.field('value'), context, writtenKey(key)),
      };
    }
    case 'shorthand_property_identifier':
      return { key: constant(node, node.text), value: name(node, node.text) };
    case 'method_definition': {
      const method = lowerExpression(node, context);
      const isAccessor = node.tokens.includes('get') || node.tokens.includes('set');
      return {
        key: lowerKey(node.field('name'), context),
        value: isAccessor ? opaque(node, [method]) : method,
      };
    }
    default:
      return { value: lowerExpression(node.type === 'spread_element' ? node.children[0] : node, context) };
  }
}
