import { member } from '../../../code/ir/build';
import type { Argument, Expression } from '../../../code/ir/ir';
import type { SyntaxNode } from '../../../code/ir/syntax-node';
import { lowerBuiltIn } from './built-ins';
import { lowerArguments, lowerField } from './expressions';
import type { Namespace } from './namespace';
import { partsOf } from './nodes';

export function lowerCall(node: SyntaxNode, names: Namespace): Expression {
  const list = node.field('arguments');
  const args = lowerArguments(list?.type === 'generator_expression' ? [list] : partsOf(list), names);
  const callee = lowerField(node, 'function', names);
  const call = { kind: 'call', ...node.span, callee, args } as const;
  if (callee.kind === 'name' && callee.name === 'super') {
    return { kind: 'super', ...node.span };
  }
  if (callee.kind !== 'member') {
    return lowerBuiltIn(call, names) ?? call;
  }

  const namesBase = isCallOnBase(node.field('function')?.field('object'), args, names);
  if (namesBase || callee.object.kind === 'super') {
    const base: Expression = { kind: 'super', ...node.span };
    return {
      ...call,
      callee: callee.name === '__init__' ? base : member(callee, base, callee.name),
      args: namesBase ? args.slice(1) : args,
    };
  }
  return lowerBuiltIn(call, names) ?? call;
}

/** `Base.method(self, …)` is the older way to write `super().method(…)`. */
function isCallOnBase(object: SyntaxNode | undefined, [first]: Argument[], { method }: Namespace): boolean {
  return (
    first?.value.kind === 'name' &&
    first.value.name === method?.receiver &&
    method.bases.includes(object?.text ?? '')
  );
}
