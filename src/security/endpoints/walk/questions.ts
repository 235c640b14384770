// A library's check that demands nothing by itself: it asks the project's own code whether this user may do this.
import type { GuardRule } from '../../rules/endpoint-schema';
import { invoke } from '../evaluator/calls';
import { methodOf } from '../evaluator/members';
import {
  type Call,
  callWith,
  force,
  type Held,
  nameOf,
  principal,
  unknown,
  type Value,
} from '../evaluator/values';
import { askAbility } from './abilities';
import { askPolicyClass } from './policy-classes';
import type { Walk } from './walk';

export type Decision = 'yes' | 'no' | 'maybe' | 'unread';

export interface Question {
  call: Call;
  /** The class and the name of the method that serves the route. */
  controller: string | undefined;
  action: string | undefined;
  /** The result of the controller's method, if it has one of this name. */
  own: (method: string) => Value | undefined;
  /** The caller, unless the controller has this method to say who is asking. */
  user: (method?: string) => Value;
  /** While `run` runs, a result of the listener's takes a call's place. */
  listen: <Result>(listener: NonNullable<Walk['listener']>, run: () => Result) => Result;
}

const ASKERS = { 'policy-class': askPolicyClass, ability: askAbility };

/** Gives the record that was asked about. */
export function ask(walk: Walk, { asks }: Extract<GuardRule, { asks: unknown }>, call: Call): Held {
  const { machine, trail } = walk;
  const { identityRead, roleRead } = trail;
  const question = questionOf(walk, call);
  // A call that is not followed may be the one that allows it.
  const decision = question.listen(
    () => undefined,
    () => ASKERS[asks](question),
  );
  const check = { ...walk.checkAt(call.frame, call.at), name: call.name };
  trail.identityRead = identityRead ?? (trail.identityRead && check);
  trail.roleRead = roleRead ?? (trail.roleRead && check);
  // The answer is for this action only.
  trail.readsPath = true;
  trail.asksPolicy = true;
  if (decision === 'unread') {
    trail.doubt ??= `The policy that ${call.name} asks was not found`;
  } else if (decision !== 'yes') {
    trail.denies = true;
    machine.thread.flow = decision === 'no' ? 'dead' : machine.thread.flow;
  }
  return call.args[asks === 'ability' ? 1 : 0] ?? unknown();
}

function questionOf(walk: Walk, call: Call): Question {
  const { machine, request } = walk;
  const { frame, at } = call;
  const handler = request.handler ?? principal(request.route?.handler.value ?? unknown());
  // An action that only has a view is known by its class.
  const owner =
    handler.kind === 'function' ? handler.self : handler.kind === 'object' ? handler.parent : undefined;
  const controller = owner?.kind === 'class' ? owner.id : owner?.kind === 'object' ? owner.type : undefined;
  const own = (name: string): Value | undefined => {
    const method = controller === undefined ? undefined : methodOf(machine, controller, name);
    const self = frame.self ?? unknown({ type: controller, epoch: machine.thread.epoch });
    return (
      method && force(invoke({ kind: 'function', id: method.id, self }, callWith(frame, at, [], { name })))
    );
  };
  return {
    call,
    controller,
    action: nameOf(handler) || undefined,
    own,
    user: (method) =>
      (method === undefined ? undefined : own(method)) ??
      own('current_user') ??
      walk.reads.given('user', frame, at, unknown({ truth: true })),
    listen: (listener, run) => {
      const outer = walk.listener;
      walk.listener = listener;
      const result = run();
      walk.listener = outer;
      return result;
    },
  };
}
