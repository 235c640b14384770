// What Rails and Sinatra do by custom, written out as calls. No rule could say it, since no code does.

import { block, constant, evaluate, member, name } from '../../../code/ir/build';
import type { Expression, Span } from '../../../code/ir/ir';
import { FRAMEWORK } from '../generated-names';
import { lowerArguments, plainCall } from '../lower/calls';
import type { Context } from '../lower/context';
import { type CallNode, isConstant, textOf } from '../lower/nodes';
import { controllerMacro, lowerFormat, lowerPermit, lowerRespondTo } from './controllers';
import { lowerBuild, lowerWhereNot, modelMacro, withRowAt } from './models';
import { lowerRoutes } from './routes';
import { sinatraMacro } from './sinatra';
import { lowerRender, lowerSinatraView } from './views';

/** A call that only the rules know. */
export function framework({ start, end }: Span, method: string, args: readonly Expression[]): Expression {
  const at = { start, end: start };
  return {
    kind: 'call',
    start,
    end,
    callee: member(at, name(at, FRAMEWORK), method),
    args: args.map((value) => ({ value })),
  };
}

/** For a call in the body of a class or a file. */
export function frameworkMacro(context: Context, written: CallNode): Expression | undefined {
  return sinatraMacro(context, written) ?? controllerMacro(context, written) ?? modelMacro(context, written);
}

export function frameworkCall(context: Context, written: CallNode): Expression | undefined {
  switch (written.method) {
    case 'render':
    case 'render_to_string':
      return lowerRender(context, written);
    case 'erb':
    case 'haml':
      return lowerSinatraView(context, written);
    case 'current_user':
      return written.receiver
        ? undefined
        : {
            kind: 'cast',
            ...written.node.span,
            type: name(written.node, 'User'),
            value: plainCall(context, written),
          };
    case 'new':
      return lowerBuild(context, written);
    case 'not':
      return lowerWhereNot(context, written);
    case 'redirect_to':
    case 'url_for':
      return withRowAt(0, context, written);
    case 'link_to':
    case 'button_to':
      return written.block ? lowerLinkAround(context, written) : withRowAt(1, context, written);
    case 'link_to_if':
    case 'link_to_unless':
      return withRowAt(2, context, written);
    case 'respond_to':
      return lowerRespondTo(context, written);
    case 'slice':
      return textOf(written.args[0]) === undefined || (written.args[0]?.type === 'string' && !written.args[1])
        ? undefined
        : lowerPermit(context, written);
    case 'permit':
    case 'expect':
      return lowerPermit(context, written);
    case 'draw':
    case 'append':
    case 'prepend':
      return lowerRoutes(context, written);
    case 'perform_later':
    case 'perform_now':
    case 'perform_async':
      return lowerJob(context, written);
    default:
      return lowerFormat(context, written);
  }
}

/** With a block, the address comes first. */
function lowerLinkAround(context: Context, written: CallNode): Expression {
  const { node, positional } = written;
  const link = withRowAt(0, context, { ...written, block: undefined });
  if (link.kind === 'call' && positional.length > 0) {
    link.args.unshift({ value: constant(node, '') });
  }
  return block(node, [evaluate(plainCall(context, { ...written, args: [] }))], link);
}

/** Active Job and Sidekiq hand the arguments to `perform`. */
function lowerJob(context: Context, written: CallNode): Expression | undefined {
  const { node, receiver } = written;
  if (!isConstant(receiver)) {
    return undefined;
  }
  const job: Expression = {
    kind: 'call',
    ...node.span,
    callee: name(receiver, receiver.text),
    args: [],
    construct: true,
  };
  return {
    kind: 'call',
    ...node.span,
    callee: member(node, job, 'perform'),
    args: lowerArguments(context, written),
  };
}
