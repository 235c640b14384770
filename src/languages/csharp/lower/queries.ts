// A query expression is the loop that it stands for. Each of its variables holds any one item.
import {
  assign,
  block,
  declare,
  element,
  evaluate,
  name,
  opaque,
  openList,
  temporary,
} from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import type { Context } from './context';
import { entry } from './creation';
import { lowerPart } from './expressions';
import { lowerType } from './types';

export function lowerQuery(outer: Context, node: SyntaxNode): Expression {
  const context = { ...outer, locals: new Map(outer.locals) };
  const rows = temporary(node, 'rows');
  const bind = (variable: SyntaxNode | undefined, value: Expression, type?: SyntaxNode): Statement[] => {
    context.locals.set(variable?.text ?? '', type);
    return variable ? [declare(variable, variable.text, value, lowerType(type))] : [];
  };
  const from = (position: number): Statement[] => {
    const clause = node.children[position];
    const parts = clause?.children.filter(({ role }) => role !== 'type') ?? [];
    const part = (at: number): Expression => lowerPart(context, clause ?? node, parts[at]);
    switch (clause?.type) {
      case undefined:
        return [];
      case 'from_clause':
      case 'join_clause': {
        const item = bind(parts[0], element(clause, part(1)), clause.field('type'));
        const group = clause.child('join_into_clause')?.children[0];
        return [
          ...item,
          ...bind(group, openList(clause, [name(clause, parts[0]?.text ?? '')])),
          ...from(position + 1),
        ];
      }
      case 'let_clause':
        return [...bind(parts[0], part(1)), ...from(position + 1)];
      case 'where_clause':
        return [{ kind: 'if', test: part(0), ifTrue: from(position + 1), ifFalse: [] }];
      case 'select_clause':
      case 'group_clause': {
        const value = clause.type === 'select_clause' ? part(0) : entry(clause, part(1), part(0));
        const next = node.children[position + 1];
        return next
          ? [...bind(next, value), ...from(position + 2)]
          : [evaluate(assign(clause, element(clause, name(node, rows)), value))];
      }
      default:
        return from(position + 1);
    }
  };
  const turn: Statement = { kind: 'if', test: opaque(node), ifTrue: from(0), ifFalse: [] };
  return block(node, [declare(node, rows, openList(node)), turn], name(node, rows));
}
