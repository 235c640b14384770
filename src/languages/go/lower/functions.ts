import { declare, name, temporary } from '../../../code/ir/build';
import type { Expression, FunctionDefinition, Parameter, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { declareVariable, spreadResults } from './assignments';
import type { Context } from './context';
import { lowerAll } from './expressions';
import { lowerStatements } from './statements';
import { cast, lowerType } from './types';

interface Slot {
  at: SyntaxNode;
  identifier: SyntaxNode | undefined;
  type: SyntaxNode | undefined;
  isVariadic: boolean;
}

/** A declared function, a method or a function literal. */
export function lowerFunction(node: SyntaxNode, outer: Context): FunctionDefinition {
  const identifier = node.field('name');
  const results = slotsOf(node.field('result'));
  const context: Context = {
    ...outer,
    results: results.map((slot) => ({ name: slot.identifier?.text, type: lowerType(slot.type) })),
  };
  const block = node.field('body');
  const body = block && [
    ...slotsOf(node.field('receiver')).flatMap(declareReceiver),
    ...results.flatMap((slot) =>
      slot.identifier ? declareVariable(slot.identifier, slot.type, undefined, context) : [],
    ),
    ...lowerStatements(block.children, context),
  ];
  return {
    ...(identifier?.span ?? { start: node.start, end: node.start + 'func'.length }),
    name: identifier?.text ?? '',
    parameters: slotsOf(node.field('parameters')).map(lowerParameter),
    body,
    keepsSelf: node.type !== 'method_declaration',
    returnType: results.length === 1 ? context.results[0]?.type : undefined,
  };
}

export function receiverTypeOf(method: SyntaxNode): Expression | undefined {
  return lowerType(slotsOf(method.field('receiver'))[0]?.type);
}

/** One for each name in a list such as `(a, b string)`, or for a bare result type. */
function slotsOf(node: SyntaxNode | undefined): Slot[] {
  if (node?.type !== 'parameter_list') {
    return node ? [{ at: node, identifier: undefined, type: node, isVariadic: false }] : [];
  }
  return node.children.flatMap((declaration) => {
    const names = declaration.fields('name');
    return (names.length > 0 ? names : [undefined]).map((identifier) => ({
      at: identifier ?? declaration,
      identifier,
      type: declaration.field('type'),
      isVariadic: declaration.type === 'variadic_parameter_declaration',
    }));
  });
}

function lowerParameter({ at, identifier, type, isVariadic }: Slot): Parameter {
  const parameter = { ...at.span, name: identifier?.text ?? temporary(at, 'unnamed') };
  return isVariadic ? { ...parameter, rest: 'positional' } : { ...parameter, type: lowerType(type) };
}

function declareReceiver({ identifier, type }: Slot): Statement[] {
  return identifier
    ? [declare(identifier, identifier.text, { kind: 'self', ...identifier.span }, lowerType(type))]
    : [];
}

export function lowerReturn(node: SyntaxNode, context: Context): Statement[] {
  const { results } = context;
  const given = lowerAll(node.child('expression_list'), context);
  const named = results.flatMap((result) => (result.name === undefined ? [] : name(node, result.name)));
  const { setup, values } = spreadResults(given.length > 0 ? given : named, results.length);
  if (values.length <= 1) {
    return [{ kind: 'return', value: values[0] }];
  }
  const typed = values.map((value, position) => cast(value, value, results[position]?.type));
  return [...setup, { kind: 'return', value: tuple(node, typed) }];
}

function tuple({ start, end }: Span, values: readonly Expression[]): Expression {
  return { kind: 'list', start, end, isTuple: true, items: values.map((value) => ({ value })) };
}
