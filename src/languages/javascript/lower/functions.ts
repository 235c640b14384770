import { assign, declare, evaluate, member, name, temporary } from '../../../code/ir/build';
import type { Expression, FunctionDefinition, Parameter, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { type Context, newContext } from './context';
import { lowerExpression } from './expressions';
import { writtenKey } from './literals';
import { bindPattern, isPattern } from './patterns';
import { lowerStatements } from './statements';
import { lowerPrimitiveType, lowerType } from './types';

export function lowerFunction(node: SyntaxNode, outer: Context, holder: string): FunctionDefinition {
  const isArrow = node.type === 'arrow_function';
  const context = newContext(isArrow ? outer.usage : undefined);
  const nameNode = node.field('name');
  const written = node.field('parameters')?.children ?? node.fields('parameter');
  const opening: Statement[] = [];
  const parameters = written
    .filter((parameter) => parameter.type !== 'decorator' && parameter.field('pattern')?.type !== 'this')
    .map((parameter) => lowerParameter(parameter, opening, context));

  const body = lowerBody(node.field('body'), context);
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
    ...pattern.span,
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
