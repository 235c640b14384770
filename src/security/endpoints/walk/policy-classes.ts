// Pundit's way: the class that is named after a record has a method for each action, which says whether a user may.
import type { Expression } from '../../../code/ir/ir';
import { constantOfPath } from '../../../languages/ruby/inflections';
import { callMember, construct } from '../evaluator/calls';
import { truthOf } from '../evaluator/conditions';
import { lastName } from '../evaluator/expressions';
import type { Machine } from '../evaluator/machine';
import { methodOf } from '../evaluator/members';
import { valuesAt } from '../evaluator/operands';
import { type Call, callWith, force, nameInId, principal, textOf, type Value } from '../evaluator/values';
import type { Decision, Question } from './questions';

export function askPolicyClass({ call, action, user }: Question): Decision {
  const { frame, at } = call;
  const { machine } = frame;
  const [record, query] = call.args.map(principal);
  const method = query ? textOf(query) : action && `${action}?`;
  const type = record && policyOf(call, record);
  if (!record || !method || type === undefined || !methodOf(machine, type, method)) {
    return 'unread';
  }
  const policy = force(
    construct({ kind: 'class', id: type }, callWith(frame, at, [user('pundit_user'), record])),
  );
  const truth = truthOf(machine, force(callMember(policy, callWith(frame, at, [], { name: method }))));
  return truth === undefined ? 'maybe' : truth ? 'yes' : 'no';
}

function policyOf(call: Call, record: Value): string | undefined {
  const { machine, file } = call.frame;
  const [given] = valuesAt(call, 'policy_class');
  if (given) {
    return given.kind === 'class' ? given.id : undefined;
  }
  const written = call.written?.args[0]?.value;
  // A list puts namespaces before the record.
  const parts =
    record.kind === 'list'
      ? record.items.map((item, position) =>
          classNameOf(
            machine,
            principal(item),
            written?.kind === 'list' ? written.items[position]?.value : undefined,
          ),
        )
      : [classNameOf(machine, record, written)];
  const model = parts.includes(undefined)
    ? undefined
    : machine.resolution.name(file, parts.at(-1) ?? '', false);
  if (!model || (model.kind === 'class' && methodOf(machine, model.id, 'policy_class'))) {
    return undefined;
  }
  const found = machine.resolution.name(file, `::${parts.join('::')}Policy`, false);
  return found.kind === 'class' ? found.id : undefined;
}

/** Of a class, a symbol, an instance, or what a model's finder gave. Failing those, a variable is named after its class. */
export function classNameOf(machine: Machine, value: Value, written?: Expression): string | undefined {
  const own =
    textOf(value) ??
    knownClassOf(machine, value) ??
    lastName(written?.kind === 'call' ? written.callee : written);
  return own && constantOfPath(own.replace(/^@|^current_/, ''));
}

function knownClassOf(machine: Machine, value: Value): string | undefined {
  if (value.kind !== 'object') {
    return value.kind === 'class' ? nameInId(value.id) : undefined;
  }
  const { type, made, parent, names } = value;
  if (type !== undefined) {
    return nameInId(type);
  }
  if (made) {
    const from = made.construct
      ? made.callee
      : machine.book.tables.has(made.name)
        ? made.receiver
        : undefined;
    return from && knownClassOf(machine, from);
  }
  return parent ? undefined : names.find((name) => /^[A-Z][\w.]*$/.test(name))?.replaceAll('.', '::');
}
