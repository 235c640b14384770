// Control flow. Any of it has a value, so each branch is told what to do with its last one.

import {
  assign,
  binary,
  block,
  constant,
  declare,
  element,
  evaluate,
  name,
  not,
  opaque,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Span, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { assignTo } from './assignments';
import type { Context } from './context';
import { lowerExpression, lowerItems } from './expressions';
import { caseTest, patternTest } from './patterns';

/** What becomes of a value. */
export type Outcome = (value: Expression) => Statement;

export const returned: Outcome = (value) => ({ kind: 'return', value });

/** Holds what a block returns from the method around it. */
export const BLOCK_RESULT = '%returned';

const CLAUSES = new Set(['rescue', 'else', 'ensure']);

export function lowerBody(
  context: Context,
  nodes: readonly SyntaxNode[],
  outcome: Outcome = evaluate,
): Statement[] {
  const plain = nodes.filter(({ type }) => !CLAUSES.has(type) && type !== 'empty_statement');
  const rescues = nodes.filter(({ type }) => type === 'rescue');
  const [otherwise, ensure] = ['else', 'ensure'].map((type) => nodes.find((node) => node.type === type));
  const all = [...plain, ...(otherwise?.children ?? [])];
  const body = all.flatMap((node) => lowerStatement(context, node, node === all.at(-1) ? outcome : evaluate));
  if (rescues.length === 0 && !ensure) {
    return body;
  }
  const handlers = rescues.map((rescue) => {
    const error = temporary(rescue, 'error');
    const [target] = rescue.field('variable')?.children ?? [];
    const types = rescue.field('exceptions')?.children.map((type) => lowerExpression(context, type));
    const caught = target ? [evaluate(assignTo(context, target, name(target, error), target))] : [];
    const own = lowerBody(context, rescue.field('body')?.children ?? [], outcome);
    const catchesAll = types?.some(
      (type) => type.kind !== 'name' || /^(StandardError|Exception)$/.test(type.name),
    );
    return { name: error, types: catchesAll ? undefined : types, body: [...caught, ...own] };
  });
  return [{ kind: 'try', body, handlers, cleanup: lowerBody(context, ensure?.children ?? []) }];
}

/** The value of statements, where an expression is needed. */
export function resultOf(at: Span, lower: (outcome: Outcome) => Statement[]): Expression {
  const result = temporary(at, 'value');
  const body = lower((value) => evaluate(assign(value, name(value, result), value)));
  return block(at, [declare(at, result, constant(at, null)), ...body], name(at, result));
}

function lowerStatement(context: Context, node: SyntaxNode, outcome: Outcome): Statement[] {
  return lowerControl(context, node, outcome) ?? [outcome(lowerExpression(context, node))];
}

export const CONTROL =
  /^(?:(?:if|unless|while|until)(?:_modifier)?|elsif|for|case|case_match|begin|then|else|do|rescue_modifier|return|break|next|redo|retry|begin_block|end_block|parenthesized_statements|ERROR)$/;

/** Undefined for a node that is not `CONTROL`. */
export function lowerControl(context: Context, node: SyntaxNode, outcome: Outcome): Statement[] | undefined {
  const part = (role: string, own = outcome): Statement[] => {
    const found = node.field(role);
    return found ? lowerStatement(context, found, own) : [];
  };
  const value = (role: string): Expression =>
    lowerExpression(context, node.field(role) ?? node.children[0], node);
  switch (node.type) {
    case 'if':
    case 'elsif':
    case 'unless':
    case 'if_modifier':
    case 'unless_modifier': {
      // The body comes first in the text, and so do the variables that it makes.
      const before = part('body');
      const test = value('condition');
      const [taken, other] = [[...before, ...part('consequence')], part('alternative')];
      const [ifTrue, ifFalse] = node.type.startsWith('unless') ? [other, taken] : [taken, other];
      return [{ kind: 'if', test, ifTrue, ifFalse }];
    }
    case 'while':
    case 'until':
    case 'while_modifier':
    case 'until_modifier': {
      const test = value('condition');
      const body = inJump(context, undefined, () => part('body', evaluate));
      const atLeastOnce = node.field('body')?.type === 'begin';
      return [
        { kind: 'loop', test: node.type.startsWith('until') ? not(test, test) : test, body, atLeastOnce },
      ];
    }
    case 'for': {
      const items = temporary(node, 'items');
      const over = lowerExpression(context, node.field('value')?.children[0], node);
      const target = node.field('pattern') ?? node;
      const item = evaluate(assignTo(context, target, element(target, name(target, items)), target));
      const body = [item, ...inJump(context, undefined, () => part('body', evaluate))];
      return [
        {
          kind: 'block',
          body: [declare(node, items, over), { kind: 'loop', over: name(node, items), body }],
        },
      ];
    }
    case 'case':
    case 'case_match':
      return lowerCase(context, node, outcome);
    case 'rescue_modifier':
      return [{ kind: 'try', body: part('body'), handlers: [{ body: part('handler') }], cleanup: [] }];
    case 'return':
    case 'break':
    case 'next':
      return lowerJump(context, node, outcome);
    case 'redo':
    case 'retry':
      return [];
    default:
      return CONTROL.test(node.type) ? lowerBody(context, node.children, outcome) : undefined;
  }
}

export function inJump<T>({ scope }: Context, label: string | undefined, lower: () => T): T {
  scope.jumps.push(label);
  const result = lower();
  scope.jumps.pop();
  return result;
}

function lowerJump(context: Context, node: SyntaxNode, outcome: Outcome): Statement[] {
  const { scope, home } = context;
  const given = node.child('argument_list')?.children ?? [];
  const [first, second] = given;
  const value =
    second || first?.type === 'pair'
      ? lowerItems(context, node, given)
      : first
        ? lowerExpression(context, first)
        : constant(node, null);
  if (node.type !== 'return' && scope.jumps.length > 0) {
    const label = scope.jumps.at(-1);
    return [
      outcome === returned ? evaluate(value) : outcome(value),
      { kind: label !== undefined || node.type === 'break' ? 'break' : 'continue', label },
    ];
  }
  if (
    node.type === 'return' &&
    scope.kind === 'block' &&
    scope.node?.type !== 'lambda' &&
    home.kind === 'method'
  ) {
    home.locals.add(BLOCK_RESULT);
    home.blockReturns += 1;
    return [evaluate(assign(node, name(node, BLOCK_RESULT), value)), { kind: 'return' }];
  }
  return [returned(value)];
}

function lowerCase(context: Context, node: SyntaxNode, outcome: Outcome): Statement[] {
  const written = node.field('value');
  const held = temporary(node, 'subject');
  const opening = written ? [declare(node, held, lowerExpression(context, written))] : [];
  const subject = (): Expression => name(written ?? node, held);
  const clauses = node.children
    .filter(({ type }) => type === 'when' || type === 'in_clause')
    .map((clause) => {
      const tests = clause.fields('pattern').map((pattern) => {
        const [inner = pattern] = pattern.type === 'pattern' ? pattern.children : [];
        if (clause.type === 'in_clause') {
          return patternTest(context, inner, subject);
        }
        return written ? caseTest(context, inner, subject()) : lowerExpression(context, inner);
      });
      const matches = tests.reduce(
        (all, test) => binary(clause, 'or', all, test),
        tests.shift() ?? opaque(clause),
      );
      const guard = clause.field('guard');
      const holds = guard && lowerExpression(context, guard.field('condition'), guard);
      const test = holds
        ? binary(clause, 'and', matches, guard.type === 'if_guard' ? holds : not(holds, holds))
        : matches;
      return { test, body: lowerBody(context, clause.field('body')?.children ?? [], outcome) };
    });
  const otherwise = node.child('else');
  // A value that no pattern matches is an error.
  const last: Statement[] = otherwise
    ? lowerBody(context, otherwise.children, outcome)
    : node.type === 'case_match'
      ? [{ kind: 'throw' }]
      : [];
  return [{ kind: 'block', body: [...opening, ...firstOf(clauses, last)] }];
}

/** With more, a chain of `else` would be too deep, and each is taken to be tried whatever came before it. */
const MAX_CHAIN = 60;

export function firstOf(
  clauses: readonly { test: Expression; body: Statement[] }[],
  last: Statement[],
): Statement[] {
  const apart = clauses
    .slice(0, -MAX_CHAIN)
    .map(({ test, body }): Statement => ({ kind: 'if', test, ifTrue: body, ifFalse: [] }));
  const chain = clauses
    .slice(-MAX_CHAIN)
    .reduceRight(
      (ifFalse, { test, body }): Statement[] => [{ kind: 'if', test, ifTrue: body, ifFalse }],
      last,
    );
  return [...apart, ...chain];
}
