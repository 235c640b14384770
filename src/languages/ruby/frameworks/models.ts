// The methods that a model's macros define.

import { member, name, opaque } from '../../../code/ir/build';
import type { Argument, Expression } from '../../../code/ir/ir';
import { constantOfPath, pathOfConstant, singular } from '../inflections';
import { plainCall } from '../lower/calls';
import type { Context } from '../lower/context';
import { addMethod } from '../lower/declarations';
import { self } from '../lower/expressions';
import { lowerFunction, methodOf } from '../lower/functions';
import { type CallNode, callAt, textOf } from '../lower/nodes';

export function modelMacro(
  context: Context,
  { node, method, positional: [first, second], options }: CallNode,
): Expression | undefined {
  const title = textOf(first);
  if (!context.owner || title === undefined) {
    return undefined;
  }
  const body =
    second?.type === 'call' ? callAt(second).block : second?.type === 'lambda' ? second : undefined;
  if (method === 'scope' && body) {
    addMethod(context, lowerFunction(context, body, { title, at: first, isMethod: true }), true);
    return opaque(node);
  }
  if (
    !/^(?:has_many|has_one|belongs_to|has_and_belongs_to_many)$/.test(method) ||
    options.has('polymorphic')
  ) {
    return undefined;
  }
  const isMany = method.endsWith('many');
  const model = textOf(options.get('class_name')) ?? constantOfPath(isMany ? singular(title) : title);
  const holder = method === 'belongs_to' ? title : pathOfConstant(context.owner.definition.name);
  const key = textOf(options.get('foreign_key')) ?? `${holder}_id`;
  const [column, own] = method === 'belongs_to' ? ['id', key] : [key, 'id'];
  const args: Argument[] = [{ name: column, value: member(node, self(node), own) }];
  const callee = member(node, name(node, model), isMany ? 'where' : 'find_by');
  addMethod(context, methodOf(first ?? node, title, { kind: 'call', ...node.span, callee, args }));
  return opaque(node);
}

/** On an association, `new` is `build`. */
export function lowerBuild(context: Context, written: CallNode): Expression | undefined {
  const isAssociation = /[^s]s$/.test(written.receiver?.field('method')?.text ?? '');
  return isAssociation ? plainCall(context, { ...written, method: 'build' }) : undefined;
}

/** As one call, `where_not`. A rule for the two steps would keep every chain of `where` apart by its names. */
export function lowerWhereNot(context: Context, written: CallNode): Expression | undefined {
  const before = written.receiver && callAt(written.receiver);
  return before?.method === 'where' && before.args.length === 0
    ? plainCall(context, { ...written, receiver: before.receiver, method: 'where_not' })
    : undefined;
}

/** What is named after a model is one of its rows, for which Rails makes an address of this site. */
export function withRowAt(position: number, context: Context, written: CallNode): Expression {
  const made = plainCall(context, written);
  const [, word] = /^@?(?:\w+\.)?([a-z_]+)$/.exec(written.positional[position]?.text ?? '') ?? [];
  const target = made.kind === 'call' ? made.args[position] : undefined;
  if (
    target &&
    word !== undefined &&
    !/ur[il]|link|path|page|site|location|target|redirect|destination/.test(word)
  ) {
    const { value } = target;
    target.value = {
      kind: 'cast',
      start: value.start,
      end: value.end,
      type: name(value, constantOfPath(word)),
      value,
    };
  }
  return made;
}
