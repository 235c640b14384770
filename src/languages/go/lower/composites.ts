import { constant, derived, list } from '../../../code/ir/build';
import type { Argument, Expression, Span } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { lowerExpression } from './expressions';
import { lowerType } from './types';

/** The `{…}` of a composite literal. `type` is missing where it is left out and belongs to a named collection. */
export function lowerComposite(
  at: Span,
  type: SyntaxNode | undefined,
  body: SyntaxNode,
  context: Context,
): Expression {
  const { start, end } = at;
  const itemType = type?.field(type.type === 'map_type' ? 'value' : 'element');
  const lowerPart = (part: SyntaxNode | undefined): Expression => {
    const node = unwrapped(part);
    if (!node) {
      return derived(at, []);
    }
    return node.type === 'literal_value'
      ? lowerComposite(node, itemType, node, context)
      : lowerExpression(node, context);
  };
  const keyed = body.children.filter((part) => part.type === 'keyed_element');
  const hasFieldNames =
    !itemType && keyed.every((part) => unwrapped(part.children[0])?.type.endsWith('identifier'));

  if (!hasFieldNames && (keyed.length > 0 || type?.type === 'map_type')) {
    const entries = keyed.map(({ children: [key, value] }) => ({
      key: lowerPart(key),
      value: lowerPart(value),
    }));
    return { kind: 'record', start, end, entries };
  }
  const callee = lowerType(type);
  if (!callee && keyed.length === 0) {
    return list(at, body.children.map(lowerPart));
  }

  const args = body.children.map((part): Argument => {
    if (part.type !== 'keyed_element') {
      return { value: lowerPart(part) };
    }
    const field = { name: part.children[0]?.text ?? '', value: lowerPart(part.children[1]) };
    noteStoredFunction(field, context);
    return field;
  });
  if (callee) {
    return { kind: 'call', start, end, callee, args, construct: true };
  }
  const entries = args.map(({ name = '', value }) => ({ key: constant(value, name), value }));
  return { kind: 'record', start, end, entries };
}

export function noteStoredFunction(field: { name: string; value: Expression }, context: Context): void {
  if (mayNameFunction(field.value)) {
    context.storedFunctions.push(field);
  }
}

/** A method may be taken from an empty struct, as in `store{}.save`. */
function mayNameFunction(value: Expression): boolean {
  if (value.kind !== 'member') {
    return value.kind === 'function' || value.kind === 'name';
  }
  const { object } = value;
  return object.kind === 'call'
    ? object.construct === true && object.args.length === 0
    : mayNameFunction(object);
}

function unwrapped(part: SyntaxNode | undefined): SyntaxNode | undefined {
  return part?.type === 'literal_element' ? part.children[0] : part;
}
