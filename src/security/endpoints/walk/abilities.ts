// CanCanCan's way: making a user's `Ability` lists what they can and cannot do, and a later entry overrides an earlier one.
import { constantOfPath, lastPart, singular } from '../../../languages/ruby/inflections';
import { construct } from '../evaluator/calls';
import type { Machine } from '../evaluator/machine';
import { valuesAt } from '../evaluator/operands';
import {
  argumentsOf,
  type Call,
  callWith,
  flatten,
  force,
  NOTHING,
  nameInId,
  principal,
  textOf,
  type Value,
} from '../evaluator/values';
import { classNameOf } from './policy-classes';
import type { Decision, Question } from './questions';

const USUAL_ALIASES = [
  ['read', ['index', 'show']],
  ['create', ['new']],
  ['update', ['edit']],
] as const;
/** Such a call may add any entry. */
const RUNS_ANYTHING = /^((public_)?send|instance_e(val|xec)|merge)$/;

interface Entry {
  call: Call;
  /** It is reached whatever the conditions that could not be decided. */
  isSure: boolean;
}

export function askAbility(question: Question): Decision {
  const { machine, file } = question.call.frame;
  const { action, subject } = askedIn(question);
  const entries = action && subject ? entriesOf(question) : undefined;
  if (!action || !subject || !entries) {
    return 'unread';
  }
  const actions = new Set(['manage', action]);
  const aliases = entries.flatMap(({ call }) =>
    call.name === 'alias_action'
      ? [[textOf(valuesAt(call, 'to')[0]) ?? '', flatten(call.args).map(textOf)] as const]
      : [],
  );
  // A set's loop also meets what is added on the way.
  for (const known of actions) {
    for (const [alias] of [...USUAL_ALIASES, ...aliases].filter(([, meant]) =>
      meant.some((one) => one === known),
    )) {
      actions.add(alias);
    }
  }
  const model = machine.resolution.name(file, subject, false);
  const bases = model.kind === 'class' ? machine.hierarchy.lineage(model.id).classes.map(nameInId) : [];
  const subjects = new Set(['All', subject, ...bases].map(lastPart));
  return entries.reduce<Decision>((before, { call, isSure }) => {
    const truths = RUNS_ANYTHING.test(call.name) ? [undefined] : matchesOf(machine, call, actions, subjects);
    const outcome = call.name === 'cannot' ? 'no' : 'yes';
    if (call.name === 'alias_action' || truths.includes(false) || before === outcome) {
      return before;
    }
    return isSure && !truths.includes(undefined) ? outcome : 'maybe';
  }, 'no');
}

/** A filter asks about its controller's resource, or else whether the parent of that may be shown. */
function askedIn({ call, action, controller }: Question): { action?: string; subject?: string } {
  const { machine } = call.frame;
  const [asked, record] = call.args.map(principal);
  if (call.written) {
    return {
      action: textOf(asked),
      subject: record && classNameOf(machine, record, call.written.args[1]?.value),
    };
  }
  const own = controller && singular(lastPart(nameInId(controller)).replace(/Controller$/, ''));
  const [name, type, parent] = ['name', 'class', 'parent'].map((key) => valuesAt(call, key)[0]);
  const resource = name ? constantOfPath(textOf(name) ?? '') : own;
  const isParent = parent ? parent.kind !== 'constant' || Boolean(parent.value) : resource !== own;
  return { action: isParent ? 'show' : action, subject: (type && classNameOf(machine, type)) ?? resource };
}

/** Undefined if there is no ability to read. */
function entriesOf({ call: { frame, at }, user, own, listen }: Question): Entry[] | undefined {
  const { machine, file } = frame;
  const { branch } = machine.thread;
  const entries: Entry[] = [];
  const made = listen(
    (call) => {
      const isEntry =
        /^(can|cannot|alias_action)$/.test(call.name) ||
        (RUNS_ANYTHING.test(call.name) &&
          !call.receiver &&
          !isKnown(call.args[0] && principal(call.args[0])));
      if (!isEntry || call.callee?.kind === 'function') {
        return undefined;
      }
      entries.push({ call, isSure: machine.thread.branch === branch && call.frame.exits.length === 0 });
      return NOTHING;
    },
    () => {
      const chosen = own('current_ability');
      const usual = chosen ? undefined : machine.resolution.name(file, 'Ability', false);
      return usual?.kind === 'class'
        ? force(construct({ kind: 'class', id: usual.id }, callWith(frame, at, [user()])))
        : chosen && principal(chosen);
    },
  );
  return machine.thread.flow === 'dead' || (made?.kind === 'object' && made.type !== undefined)
    ? entries
    : undefined;
}

/** What the caller lacks adds nothing, and an ability of the project's has been run. */
function isKnown(value: Value | undefined): boolean {
  return (
    value?.kind === 'absent' ||
    (value?.kind === 'object' && value.made?.construct === true && value.type !== undefined)
  );
}

/** Whether an entry is for this action, for this subject, and for the record. */
function matchesOf(
  machine: Machine,
  call: Call,
  actions: ReadonlySet<string>,
  subjects: ReadonlySet<string>,
): (boolean | undefined)[] {
  const isAmong = (
    position: number,
    wanted: ReadonlySet<string>,
    nameOf: (value: Value) => string | undefined,
  ): boolean | undefined => {
    const names = flatten(call.args.slice(position, position + 1)).map(nameOf);
    return (
      names.some((name) => name !== undefined && wanted.has(lastPart(name))) ||
      (names.includes(undefined) ? undefined : false)
    );
  };
  const conditions = argumentsOf(call).slice(2).map(force);
  return [
    isAmong(0, actions, textOf),
    isAmong(1, subjects, (value) => classNameOf(machine, value)),
    // No record is of a user who is not there.
    conditions.some((value) => value.kind === 'absent' && !value.isRole)
      ? false
      : conditions.length === 0 || undefined,
  ];
}
