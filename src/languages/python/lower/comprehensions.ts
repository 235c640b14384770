import { assign, declare, element, evaluate, index, list, name, temporary } from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerField, lowerPart } from './expressions';
import { forEach } from './loops';
import type { Namespace } from './namespace';

/** Nested loops and tests that fill a new collection. */
export function lowerComprehension(node: SyntaxNode, names: Namespace): Expression {
  const holder = temporary(node, 'collected');
  const result = name(node, holder);
  const pair = node.child('pair');
  const store = pair
    ? assign(pair, index(pair, result, lowerField(pair, 'key', names)), lowerField(pair, 'value', names))
    : assign(node, element(node, result), lowerField(node, 'body', names));

  const loops = node.children.reduceRight(
    (inner: Statement[], clause): Statement[] => {
      if (clause.type === 'if_clause') {
        return [{ kind: 'if', test: lowerPart(clause, names), ifTrue: inner, ifFalse: [] }];
      }
      return clause.type === 'for_in_clause' ? forEach(clause, names, () => inner) : inner;
    },
    [evaluate(store)],
  );
  const empty: Expression = pair ? { kind: 'record', ...node.span, entries: [] } : list(node, []);
  return { kind: 'block', ...node.span, body: [declare(node, holder, empty), ...loops], result };
}
