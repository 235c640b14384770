// Methods, blocks and lambdas as functions.

import { BLOCK, block, constant, declare, evaluate, name, opaque, temporary } from '../../../code/ir/build';
import type { Expression, FunctionDefinition, Parameter, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { assignTo, takenApart } from './assignments';
import type { Context, Scope } from './context';
import { lowerExpression } from './expressions';
import { bodyOf } from './nodes';
import { inJump, lowerBody, type Outcome, returned } from './statements';

/** Where a method keeps what `...`, or a `*` or `**` without a name, is given. */
export const FORWARDED = { positional: '%others', keyword: '%options' } as const;

export interface Shape {
  title?: string;
  /** Where its name is written. */
  at?: Span;
  /** It has an object of its own, and none of the variables around it. */
  isMethod?: boolean;
  /** Its several parameters take its one argument apart. */
  takesPair?: boolean;
}

export function lowerFunction(
  context: Context,
  node: SyntaxNode,
  { title = '', at = node, isMethod, takesPair }: Shape = {},
): FunctionDefinition {
  const isDefinition = node.type.endsWith('method');
  const lower = (scope: Scope): FunctionDefinition => {
    scope.node = node;
    const written = parametersOf(node);
    const opening: Statement[] = [];
    const parameters =
      takesPair && written.length > 1
        ? [takePair(context, node, written, opening)]
        : written.flatMap((parameter) => lowerParameter(context, parameter, opening));
    if (!isDefinition && written.length === 0) {
      parameters.push(...implicitParameters(context, node));
    }
    if (
      isDefinition &&
      !parameters.some((parameter) => parameter.name === BLOCK) &&
      /\b(?:yield|super)\b/.test(node.text)
    ) {
      scope.declared.add(BLOCK);
      parameters.push({ ...node.span, name: BLOCK });
    }
    const body = [
      ...opening,
      ...lowerBody(context, bodyOf(node), title === 'initialize' ? evaluate : returned),
    ];
    return {
      start: at.start,
      end: at.end,
      name: title,
      parameters,
      body,
      locals: [...scope.locals],
      keepsSelf: !isMethod,
    };
  };
  return context.within(isMethod ? 'method' : 'block', lower);
}

export function lowerBlock(context: Context, node: SyntaxNode, shape?: Shape): Expression {
  return { kind: 'function', ...node.span, definition: lowerFunction(context, node, shape) };
}

export function parametersOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.field('parameters')?.children.filter(({ role }) => role !== 'locals') ?? [];
}

function takePair(
  context: Context,
  node: SyntaxNode,
  written: readonly SyntaxNode[],
  opening: Statement[],
): Parameter {
  const pair = temporary(node, 'pair');
  shadow(context, written);
  opening.push(evaluate(takenApart(context, written, name(node, pair), node)));
  return { ...node.span, name: pair };
}

/** A block's parameters hide the variables around it. */
function shadow(context: Context, nodes: readonly SyntaxNode[]): void {
  for (const { type, text, children } of nodes) {
    if (type === 'identifier') {
      context.scope.locals.add(text);
    }
    shadow(context, children);
  }
}

function lowerParameter(context: Context, node: SyntaxNode, opening: Statement[]): Parameter[] {
  const title = node.type === 'identifier' ? node.text : node.field('name')?.text;
  const one = (own: string, parts?: Partial<Parameter>): Parameter => {
    context.scope.declared.add(own);
    return { start: node.start, end: node.end, name: own, ...parts };
  };
  switch (node.type) {
    case 'splat_parameter':
      return [one(title ?? FORWARDED.positional, { rest: 'positional' })];
    case 'hash_splat_parameter':
      return [one(title ?? FORWARDED.keyword, { rest: 'keyword' })];
    case 'forward_parameter':
      return [
        one(FORWARDED.positional, { rest: 'positional' }),
        one(FORWARDED.keyword, { rest: 'keyword' }),
        one(BLOCK),
      ];
    case 'block_parameter':
      if (title !== undefined) {
        context.scope.declared.add(title);
        opening.push({ ...declare(node, title, name(node, BLOCK)), isSilent: true } as Statement);
      }
      return [one(BLOCK)];
    case 'destructured_parameter': {
      const whole = temporary(node, 'argument');
      shadow(context, [node]);
      opening.push(evaluate(assignTo(context, node, name(node, whole), node)));
      return [one(whole)];
    }
    default: {
      const fallback = node.field('value');
      return title === undefined
        ? []
        : [one(title, { fallback: fallback && lowerExpression(context, fallback) })];
    }
  }
}

/** `it`, or `_1` and `_2`. */
function implicitParameters(context: Context, node: SyntaxNode): Parameter[] {
  const { text } = node;
  const names = /\b_2\b/.test(text)
    ? ['_1', '_2']
    : /\b_1\b/.test(text)
      ? ['_1']
      : /[{(]\s*it\b|\bit[.[]/.test(text) && !context.isLocal('it')
        ? ['it']
        : [];
  return names.map((own) => {
    context.scope.declared.add(own);
    return { start: node.start, end: node.start, name: own };
  });
}

/** A block that is known to run at once, as statements of the function around it. Its first parameter gets `given`. */
export function lowerInline(
  context: Context,
  node: SyntaxNode,
  outcome: Outcome,
  given: Expression = opaque(node),
): Statement {
  const { declared } = context.scope;
  const parameters = parametersOf(node).filter(({ type }) => type === 'identifier');
  const added = parameters.map(({ text }) => text).filter((own) => !declared.has(own));
  const label = temporary(node, 'block');
  for (const own of added) {
    declared.add(own);
  }
  const opening = parameters.map((one, position) =>
    declare(one, one.text, position === 0 ? given : opaque(one)),
  );
  const body = inJump(context, label, () => lowerBody(context, bodyOf(node), outcome));
  for (const own of added) {
    declared.delete(own);
  }
  return { kind: 'block', body: [...opening, ...body], label };
}

/** A function whose result `make` builds from its one parameter. */
export function functionOf({ start, end }: Span, make: (parameter: Expression) => Expression): Expression {
  const at = { start, end };
  const own = temporary(at, 'item');
  const definition = {
    start,
    end,
    name: '',
    parameters: [{ start, end, name: own }],
    body: [returned(make(name(at, own)))],
    keepsSelf: true,
  };
  return { kind: 'function', start, end, definition };
}

/** A method that a macro defines. */
export function methodOf(
  { start, end }: Span,
  title: string,
  result: Expression,
  parameters: Partial<Parameter>[] = [],
): FunctionDefinition {
  return {
    start,
    end,
    name: title,
    parameters: parameters.map((one) => ({ start, end, name: '', ...one })),
    body: [returned(result)],
  };
}

/** An expression that leaves the function, as `raise` does. */
export function leaving(at: Span, statement: Statement): Expression {
  return block(at, [statement], constant(at, null));
}
