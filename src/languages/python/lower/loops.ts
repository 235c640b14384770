import { declare, element, list, name, opaque, temporary } from '../../../code/ir/build';
import type { Expression, Statement } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerField } from './expressions';
import type { Namespace } from './namespace';
import { lowerBlock } from './statements';
import { bindTarget } from './targets';

/** `for` and `while`. A `break` skips the `else`, so with one it leaves a block around both. */
export function lowerLoop(node: SyntaxNode, names: Namespace): Statement[] {
  const otherwise = node.child('else_clause');
  const outerLabel = names.breakLabel;
  const label = otherwise && temporary(node, 'loop');
  const body = (): Statement[] => lowerBlock(node.field('body'), names);

  names.breakLabel = label;
  const loop: Statement[] =
    node.type === 'for_statement'
      ? forEach(node, names, body)
      : [{ kind: 'loop', test: lowerField(node, 'condition', names), body: body() }];
  names.breakLabel = outerLabel;
  return otherwise
    ? [{ kind: 'block', label, body: [...loop, ...lowerBlock(otherwise.field('body'), names)] }]
    : loop;
}

/** A `for` statement, or a comprehension's `for` clause. */
export function forEach(node: SyntaxNode, names: Namespace, body: () => Statement[]): Statement[] {
  const held: Statement[] = [];
  const hold = (items: Expression): Expression => {
    const holder = temporary(items, 'items');
    held.push(declare(items, holder, items));
    return element(items, name(items, holder));
  };
  const item = itemOf(lowerField(node, 'right', names), names, hold);
  const target = node.field('left');
  const binding = target ? bindTarget(target, item, names, node.type === 'for_in_clause') : [];
  return [...held, { kind: 'loop', body: [...binding, ...body()] }];
}

/** `enumerate` and `zip` give tuples whose parts have nothing to do with each other. */
function itemOf(items: Expression, names: Namespace, hold: (items: Expression) => Expression): Expression {
  if (items.kind !== 'call' || items.callee.kind !== 'name' || !names.isBuiltIn(items.callee.name)) {
    return hold(items);
  }
  const given = items.args.filter((argument) => !argument.name).map(({ value }) => value);
  const [first] = given;
  if (items.callee.name === 'enumerate' && first) {
    return list(items, [opaque(items), hold(first)]);
  }
  const isZip = items.callee.name === 'zip' && !items.args.some(({ spread }) => spread);
  return isZip ? list(items, given.map(hold)) : hold(items);
}
