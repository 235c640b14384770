import { binary, declare, name, opaque, temporary } from '../../../code/ir/build';
import type { Expression, Statement, StatementOf } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { lowerAll, lowerExpression, lowerField } from './expressions';
import { lowerStatement, lowerStatements } from './statements';
import { lowerDataType } from './types';

type Case = StatementOf<'switch'>['cases'][number];

export function lowerSwitch(node: SyntaxNode, context: Context, label: string | undefined): Statement {
  const cases = clausesOf(node).map((clause) => ({
    tests: lowerAll(clause.field('value'), context),
    body: caseBody(clause, [], context),
  }));
  const value = node.field('value');
  if (value && value.type !== 'true') {
    return { kind: 'switch', label, subject: lowerExpression(value, context), cases };
  }
  // As a chain of conditions, each case also knows that those before it were false.
  return { kind: 'switch', label, subject: opaque(node), cases: [{ tests: [], body: asConditions(cases) }] };
}

function asConditions(cases: readonly Case[]): Statement[] {
  const bodies = cases.map(({ body }) => body);
  for (let position = bodies.length - 2; position >= 0; position--) {
    const body = bodies[position] ?? [];
    if (body.at(-1)?.kind !== 'break') {
      bodies[position] = [...body, ...(bodies[position + 1] ?? [])];
    }
  }
  const conditions = cases.flatMap(({ tests }, position): Statement[] =>
    tests.length === 0
      ? []
      : [{ kind: 'if', test: anyOf(tests), ifTrue: bodies[position] ?? [], ifFalse: [] }],
  );
  return [...conditions, ...(bodies[cases.findIndex(({ tests }) => tests.length === 0)] ?? [])];
}

function anyOf(tests: readonly Expression[]): Expression {
  return tests.reduce((left, right) => binary(right, 'or', left, right));
}

export function lowerTypeSwitch(node: SyntaxNode, context: Context, label: string | undefined): Statement[] {
  const holder = temporary(node, 'subject');
  const alias = node.field('alias');
  const cases = clausesOf(node).map((clause): Case => {
    const types = clause.fields('type');
    const type = types.length === 1 ? lowerDataType(types[0]) : undefined;
    const binding = alias ? [declare(alias, alias.text, name(alias, holder), type)] : [];
    return { tests: types.map((each) => opaque(each)), body: caseBody(clause, binding, context) };
  });
  return [
    declare(node, holder, lowerField(node, 'value', context)),
    { kind: 'switch', label, subject: opaque(node), cases },
  ];
}

/** One case always runs, so the last stands in for a default. */
export function lowerSelect(node: SyntaxNode, context: Context, label: string | undefined): Statement {
  const cases = clausesOf(node).map(
    (clause, position, clauses): Case => ({
      tests: position === clauses.length - 1 ? [] : [opaque(clause)],
      body: caseBody(clause, lowerStatement(clause.field('communication'), context), context),
    }),
  );
  return { kind: 'switch', label, subject: opaque(node), cases };
}

function clausesOf(node: SyntaxNode): SyntaxNode[] {
  return node.children.filter((child) => child.type.endsWith('_case'));
}

function caseBody(clause: SyntaxNode, first: readonly Statement[], context: Context): Statement[] {
  const nodes = (clause.child('statement_list') ?? clause).children.filter(({ role }) => role === undefined);
  const block: Statement = { kind: 'block', body: [...first, ...lowerStatements(nodes, context)] };
  return nodes.at(-1)?.type === 'fallthrough_statement' ? [block] : [block, { kind: 'break' }];
}
