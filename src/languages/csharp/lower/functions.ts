import { block, declare, evaluate, generatorBody, member, opaque } from '../../../code/ir/build';
import type { Argument, Expression, FunctionDefinition, Parameter, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { SPECIFIER } from '../library-names';
import { type Context, flattened, hasModifier, imported, inFunction } from './context';
import { lowerExpression, lowerPart } from './expressions';
import { lowerBody } from './statements';
import { lowerType, simpleName, typeArguments } from './types';

/** Each is a call, of a name without its ending `Attribute`. */
export function lowerAttributes(context: Context, declaration: SyntaxNode): Expression[] {
  return flattened(declaration.children)
    .filter(({ type }) => type === 'attribute_list')
    .flatMap(({ children }) => children.filter(({ type }) => type === 'attribute'))
    .map((mark): Expression => {
      const title = mark.field('name') ?? mark;
      const callee = member(
        title,
        imported(title, SPECIFIER.attribute),
        simpleName(title).replace(/(?<=.)Attribute$/, ''),
      );
      const types = typeArguments(title).flatMap((type) => lowerType(type) ?? []);
      const args = (mark.child('attribute_argument_list')?.children ?? []).map((argument): Argument => {
        const [first, second] =
          argument.children[0]?.type === 'assignment_expression'
            ? argument.children[0].children
            : argument.children;
        return { name: second && first?.text, value: lowerPart(context, argument, second ?? first) };
      });
      return { kind: 'call', ...mark.span, callee, args: [...types.map((value) => ({ value })), ...args] };
    });
}

/** They become the context's variables. */
export function lowerParameters(context: Context, list: SyntaxNode | undefined): Parameter[] {
  const nodes = list?.type === 'implicit_parameter' ? [list] : flattened(list?.children ?? []);
  return nodes.flatMap((node): Parameter[] => {
    // The parts of a `params` array are children of the list itself.
    const isRest = node.role === 'name';
    if (!isRest && !node.type.endsWith('parameter')) {
      return [];
    }
    const title = simpleName(node.field('name') ?? node);
    const type = (isRest ? list : node)?.field('type');
    const fallback = node.tokens.includes('=') ? node.children.at(-1) : undefined;
    context.locals.set(title, type);
    return [
      {
        start: node.start,
        end: node.end,
        name: title,
        type: isRest ? undefined : lowerType(type),
        fallback: fallback && lowerExpression(context, fallback),
        rest: isRest ? 'positional' : undefined,
        isReference: hasModifier(node, 'ref', 'out') || undefined,
        annotations: lowerAttributes(context, node),
      },
    ];
  });
}

/** A block, or an expression after `=>`. */
export function lowerFunctionBody(context: Context, body: SyntaxNode, givesValue = true): Statement[] {
  if (body.type === 'block') {
    const statements = lowerBody(context, body);
    return context.body.yields ? generatorBody(body, statements, false) : statements;
  }
  const value = lowerExpression(context, body, context.returnType);
  return [...context.declared, givesValue ? { kind: 'return', value } : evaluate(value)];
}

/** For what stands outside any statement, as the first value of a field does. */
export function lowerAlone(outer: Context, node: SyntaxNode, expected: SyntaxNode | undefined): Expression {
  const context = inFunction(outer);
  const value = lowerExpression(context, node, expected);
  return context.declared.length > 0 ? block(node, context.declared, value) : value;
}

/** `first` is a list of parameters that come before its own. */
export function lowerFunction(
  outer: Context,
  node: SyntaxNode,
  title: string,
  first?: SyntaxNode,
): FunctionDefinition {
  const returnType = node.field('returns') ?? node.field('type');
  const context = inFunction(outer, { returnType });
  const parameters = [first, node.field('parameters')].flatMap((list) => lowerParameters(context, list));
  const body = node.field('body') ?? node.child('block');
  const { start, end } = node.field('name') ?? node;
  return {
    start,
    end,
    name: title,
    parameters,
    body: body && lowerFunctionBody(context, body, returnType?.text !== 'void'),
    annotations: lowerAttributes(outer, node),
    returnType: lowerType(returnType),
  };
}

export function lowerLambda(context: Context, node: SyntaxNode): Expression {
  const definition = lowerFunction(context, node, '');
  definition.body ??= [{ kind: 'return', value: lowerPart(context, node, undefined) }];
  return { kind: 'function', ...node.span, definition: { ...definition, keepsSelf: true } };
}

export function lowerLocalFunction(context: Context, node: SyntaxNode): Statement {
  const title = simpleName(node.field('name'));
  const definition = { ...lowerFunction(context, node, title), keepsSelf: true };
  return declare(
    node,
    title,
    definition.body ? { kind: 'function', ...node.span, definition } : opaque(node),
  );
}
