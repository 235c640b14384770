// Calls in a language where code only sends messages: a bare name may be a method, and a call may be a read.
import { BLOCK } from '../../../code/ir/build';
import type { ExpressionOf } from '../../../code/ir/ir';
import { GLOBAL_MARK } from '../../../code/model/file-model';
import type { Method } from '../../../code/model/hierarchy';
import type { PatternIndex } from '../../rules/patterns';
import type { Frame, Machine } from './machine';
import { methodOf } from './members';
import type { Call, Value } from './values';

/** The running object, if a bare call is one of its methods. */
export function implicitReceiver(
  { machine, self }: Frame,
  { callee, construct }: ExpressionOf<'call'>,
): Value | undefined {
  if (!machine.semantics.implicitReceiver || construct || callee.kind !== 'name') {
    return undefined;
  }
  const type = self?.kind === 'class' ? self.id : self?.kind === 'object' ? self.type : undefined;
  const isGlobal = callee.variable?.startsWith(GLOBAL_MARK) ?? true;
  return isGlobal && type !== undefined && methodOf(machine, type, callee.name) ? self : undefined;
}

/** Where a class and its instances each have a method of this name, the receiver's own. */
export function methodOfSide(
  { semantics, hierarchy }: Machine,
  type: string,
  name: string,
  receiver: Value,
): Method | undefined {
  return (semantics.staticsApart ? hierarchy.lineage(type).classes : [])
    .flatMap((id) => hierarchy.methodsOf(id))
    .find(
      (method) => method.name === name && method.role === (receiver.kind === 'class' ? 'static' : undefined),
    );
}

/** True where a call that `mayRead` has no rule under the callee's names. */
export function isRead({ written, frame, name }: Call, names: readonly string[]): boolean {
  const { contextCalls, guards, tables, flow } = frame.machine.book;
  const indexes: PatternIndex<unknown>[] = [contextCalls, guards, tables, flow.calls];
  return (
    written?.mayRead === true &&
    !flow.isStandardMethod(name) &&
    indexes.every((index) => index.find(names).length === 0)
  );
}

/** To the standard methods, a block is the last argument. */
export function withBlockLast(call: Call): Call {
  const given = call.keywords.get(BLOCK);
  return given ? { ...call, args: [...call.args, given] } : call;
}
