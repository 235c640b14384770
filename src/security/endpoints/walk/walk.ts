// Watches one request on its way through one step, for one supposed caller.
import type { Span } from '../../../code/ir/ir';
import { fileOf } from '../../../code/model/file-model';
import { holderOf, matchesAny } from '../../rules/patterns';
import { hookOf } from '../access/inherited';
import { refusalOf } from '../access/refusals';
import { guardRuleFor, inheritedGuard, innermost, isEnabled } from '../access/steps';
import { callValue } from '../evaluator/calls';
import { truthOf } from '../evaluator/conditions';
import { type Frame, type Machine, type Observer, siteOf } from '../evaluator/machine';
import { shown, valuesAt } from '../evaluator/operands';
import {
  argumentsOf,
  type Call,
  callWith,
  type FunctionValue,
  flatten,
  force,
  type Held,
  NOTHING,
  nameOf,
  type ObjectValue,
  optionsOf,
  originIn,
  originOf,
  peek,
  textOf,
  USER,
  unknown,
  type Value,
} from '../evaluator/values';
import { marksOfFunction } from '../routing/marks';
import { Answers, isRedirect } from './answers';
import { noteEffects, runStatement } from './effects';
import { ask } from './questions';
import { Reads } from './reads';
import type { Request } from './request';
import { type Check, Trail } from './trail';

/** `anonymous` has no credential, and `member` is signed in but has no role. */
export type Caller = 'anyone' | 'anonymous' | 'member';

/** A name is never enough to call something a guard, but it is enough to doubt that there is none. */
export const SOUNDS_LIKE_GUARD =
  /auth(?!or(?!i[sz]))|logged_?in|login_?(required|check)|(require|check|ensure|is)s?_?login|signed_?in|permi|guard|protect|secured|(require|ensure|check|verify|current|get)s?_?(user|role|admin|session|token|access)(?!_?(setting|config|pref|agent))|(admin|staff|roles?)_?(only|required|allowed)/i;

const OPEN_TABLE = /public|^open|skip|allow_?list|white_?list|anonymous|exempt|unauth|no_?auth|unprotected/i;

const MAKES_ADDRESS = /^(url(_?for)?|reverse|route|\w+_(path|url))$/i;

export const WALK_STEPS = 20_000;
/** How deep calls are followed while so many steps are left. */
const DEPTHS = [
  [15_000, 7],
  [11_000, 3],
  [5000, 1],
] as const;
/** How deep a call is followed that is given nothing of the request's. */
const CLEAN_DEPTH = 3;

export class Walk implements Observer {
  readonly trail = new Trail();
  readonly reads = new Reads(this);
  readonly answers = new Answers(this);
  /** False while the step's arguments are being made. */
  isServing = false;
  /** Set while a policy is asked. It hears of each call first, and all calls are followed. */
  listener: ((call: Call) => Held | undefined) | undefined;

  constructor(
    readonly machine: Machine,
    readonly request: Request,
    readonly caller: Caller,
  ) {}

  isUrgent(): boolean {
    return true;
  }

  follows(id: string, call: Call): 'now' | 'never' {
    // What runs in the browser guards nothing.
    const { clientDirective } = this.request.step.framework;
    if (
      clientDirective &&
      this.machine.program.matches(fileOf(id), new RegExp(`(^|\\n)['"]${clientDirective}['"]`))
    ) {
      return 'never';
    }
    const { fuel } = this.machine.thread;
    const depth = DEPTHS.find(([left]) => fuel.left > left)?.[1] ?? 0;
    const parts = [...(call.receiver ? [call.receiver] : []), ...argumentsOf(call)];
    const matters = parts.some((part) => isOfRequest(part, 1));
    if (call.isCallback || this.listener || this.depth() < (matters ? depth : Math.min(depth, CLEAN_DEPTH))) {
      return 'now';
    }
    this.trail.isThinned ||= matters;
    this.noteUnread(call);
    return 'never';
  }

  /** Counted from the handler, whatever wraps it. */
  private depth(): number {
    const { stack } = this.machine.thread;
    const start = Math.max(
      0,
      stack.findIndex(({ value }) => value.id === this.request.handler?.id),
    );
    return stack.slice(start + 1).filter(({ call }) => !call.isCallback).length;
  }

  onEnter({ id }: FunctionValue, { isCallback }: Call): void {
    const { functions } = this.trail;
    this.trail.doesMore ||= this.trail.entersHandler && !id.includes('%');
    this.trail.entersHandler ||= id === this.request.handler?.id;
    if (!isCallback && !id.includes('%')) {
      functions.set(id, Math.min(this.depth(), functions.get(id) ?? Number.POSITIVE_INFINITY));
    }
  }

  /** Names the code that a place is in: the wrapper, what the handler called, or else the handler itself. */
  checkAt(frame: Frame, at: Span): Check {
    const { stack } = this.machine.thread;
    const own = stack.findIndex(({ value }) => value.id === this.request.handler?.id);
    const called =
      own < 0
        ? stack.findLast(({ value }) => value.label)
        : stack.slice(own + 1).find(({ call }) => !call.isCallback);
    if (own < 0) {
      return {
        name: nameOf(called?.value ?? this.request.step.value),
        at: this.request.step.site,
        kind: 'wrapper',
      };
    }
    return called
      ? {
          name: called.call.name || nameOf(called.value),
          at: siteOf(called.call.frame, called.call.at),
          kind: 'check',
        }
      : { name: 'a check in the handler', at: siteOf(frame, at), kind: 'check' };
  }

  beforeCall(call: Call): Held | undefined {
    const { machine } = this;
    const { callee } = call;
    const heard = this.listener?.(call);
    if (heard) {
      return heard;
    }
    const target = callee?.kind === 'object' ? callee : undefined;
    if (target?.isNext || (target?.parent?.kind === 'object' && target.parent.isNext)) {
      return this.answers.handOn(call);
    }
    // To call a wrapper's serving method is to call the wrapper.
    const { inner, calling } = this.request.step;
    const wrapper = target?.parent?.kind === 'object' && target.parent.made ? target.parent : undefined;
    if (wrapper && wrapper.step === undefined && matchesAny(calling.method ?? [], [call.name])) {
      return callValue(wrapper, { ...call, name: '', receiver: undefined });
    }
    const isOfBase = !callee && matchesAny(calling.method ?? [], [call.name]);
    const known = isOfBase
      ? (inheritedGuard(machine, call.receiver) ??
        guardRuleFor(machine, { ...call, names: call.names.map(holderOf) }))
      : guardRuleFor(machine, call);
    if (known && 'asks' in known.rule) {
      return ask(this, known.rule, call);
    }
    const hook = isOfBase && known && call.receiver && hookOf(machine, call.receiver, known);
    if (hook) {
      const parameters = 'hook' in known.rule ? (known.rule.hook?.parameters ?? []) : [];
      const args = parameters.map((name) =>
        name === 'user' ? this.reads.given(name, call.frame, call.at, unknown()) : unknown(),
      );
      force(callValue(hook, callWith(call.frame, call.at, args, { isOpen: true })));
      return unknown();
    }
    if (
      known &&
      'grants' in known.rule &&
      (known.rule.grants === 'authenticated' || known.rule.grants === 'role')
    ) {
      this.demand(call, known.rule.grants, valuesAt(known.call, known.rule.roles).flatMap(shown));
    }
    if (callee?.kind === 'function') {
      this.checkMarks(call, callee);
      return known ? this.letThrough(call, USER) : runStatement(this, call, callee);
    }
    const wrapped =
      target?.made && target.step === undefined
        ? argumentsOf(target.made)
            .map(force)
            .findLast((part) => innermost(part) || isNext(part))
        : undefined;
    if (wrapped) {
      if (
        !known &&
        (inner || (wrapped.kind === 'function' ? wrapped.id === this.request.handler?.id : !isNext(wrapped)))
      ) {
        this.trail.wrapper ??= target;
        this.trail.doubt ??= `No rule describes ${nameOf(target ?? NOTHING)}`;
      }
      return callValue(wrapped, { ...call, receiver: undefined });
    }
    // A wrapper that is only being made runs nothing yet.
    if (known && call.args.some((held) => held.kind === 'function') && !call.args.some(isNext)) {
      return unknown({ names: call.names, made: call });
    }
    const isGuard = known && 'grants' in known.rule && known.rule.grants !== 'nothing';
    return isGuard || (known && call.args.some(isNext))
      ? this.letThrough(call, isGuard ? USER : undefined)
      : this.reads.beforeCall(call);
  }

  /** A framework checks the annotations of a method that another class calls. */
  private checkMarks(call: Call, { id }: FunctionValue): void {
    const { machine } = this;
    const { owner, definition } = machine.program.function(id) ?? {};
    const isChecked = call.written && !machine.semantics.decoratorsWrap && owner !== call.frame.within;
    for (const mark of isChecked && definition?.annotations?.length ? marksOfFunction(machine, id) : []) {
      const rule = guardRuleFor(machine, mark.call)?.rule;
      if (
        rule &&
        'grants' in rule &&
        (rule.grants === 'role' || rule.grants === 'authenticated') &&
        isEnabled(machine, rule)
      ) {
        this.demand(
          { ...call, name: mark.call.name },
          rule.grants,
          valuesAt(mark.call, rule.roles).flatMap(shown),
        );
      } else if (!rule && SOUNDS_LIKE_GUARD.test(mark.call.name)) {
        this.trail.doubt ??= `No rule describes ${mark.call.name}`;
      }
    }
  }

  private letThrough(call: Call, origin: ObjectValue['origin']): Value {
    if (call.args.some(isNext) && this.machine.isRunning) {
      this.answers.handOn({ ...call, args: [] });
    }
    return unknown({ origin, made: call });
  }

  private demand(call: Call, grants: 'authenticated' | 'role', roles: readonly string[]): void {
    const { trail, caller } = this;
    const check = { ...this.checkAt(call.frame, call.at), name: call.name || nameOf(call.callee ?? NOTHING) };
    trail.identityRead ??= check;
    if (grants === 'role') {
      trail.roleRead ??= check;
      for (const role of roles) {
        trail.roles.add(role);
      }
    }
    if (caller === 'anonymous' || (caller === 'member' && grants === 'role')) {
      trail.denies = true;
      this.machine.thread.flow = 'dead';
    }
  }

  afterLibraryCall(call: Call, result: ObjectValue): Value {
    if (this.answers.endsWith(call, result)) {
      return result;
    }
    const refusal = refusalOf(this.machine, result);
    const isQuery = noteEffects(this, call, result);
    if (!refusal && !isQuery) {
      this.noteUnread(call, result);
    }
    return this.reads.afterCall(call, result);
  }

  private noteUnread(call: Call, result?: ObjectValue): void {
    const { trail, machine } = this;
    this.answers.noteGoingOn();
    trail.doesMore ||=
      trail.entersHandler && !MAKES_ADDRESS.test(call.name) && !(result && isRedirect(machine, result));
    const { name, receiver, args } = call;
    const isKnown = guardRuleFor(machine, call) !== undefined;
    const owner = receiver?.kind === 'object' && !receiver.made && !receiver.origin ? nameOf(receiver) : '';
    const isTable = machine.book.tables.has(name) || machine.book.flow.isStandardMethod(name);
    if (args.some(isNext) && !isKnown) {
      this.answers.handOn({ ...call, args: [] });
      trail.doubt ??= `No rule describes ${name || nameOf(call.callee ?? NOTHING) || 'a middleware'}`;
    } else if (
      !isKnown &&
      !isTable &&
      !call.construct &&
      !(receiver && originOf(receiver)) &&
      SOUNDS_LIKE_GUARD.test(`${owner}.${name}`)
    ) {
      trail.doubt ??= `No rule describes ${name}`;
    }
    const origins = [receiver, ...argumentsOf(call)].map((held) => held && originIn([held], 0)?.from);
    const hasRecord = argumentsOf(call).some(
      (held) => held.kind === 'object' && held.query && held.origin?.from !== 'user',
    );
    trail.mayCheckOwner ||= !isTable && origins.includes('user') && (origins.includes('caller') || hasRecord);
  }

  onThrow(value: Held): void {
    this.answers.onThrow(value);
  }

  onExit(frame: Frame, value: Held): void {
    this.answers.onExit(frame, value);
  }

  onWrite(frame: Frame, at: Span, owner: ObjectValue, name: string, value: Held): void {
    this.answers.onWrite(frame, at, owner, name, value);
  }

  onName(frame: Frame, at: Span & { name: string }, held: Held): Value | undefined {
    const { contextReads } = this.machine.book;
    const value = contextReads.has(at.name) ? force(held) : undefined;
    const isImported = value?.kind === 'object' && !value.made && !value.parent && !value.origin;
    const [rule] = isImported ? contextReads.find(value.names) : [];
    return isImported && rule ? this.reads.given(rule.gives, frame, at, value) : undefined;
  }

  onRead(frame: Frame, at: Span, owner: ObjectValue, member: ObjectValue): Value {
    return this.reads.member(frame, at, owner, member);
  }

  onLookUp(holder: string, owner: Value, key: Value): void {
    const { path } = this.request;
    const entry = owner.kind === 'object' && textOf(key) === path ? peek(owner.fields?.get(path)) : undefined;
    this.trail.isExempt ||=
      entry !== undefined && truthOf(this.machine, entry) !== false && OPEN_TABLE.test(holder);
  }

  onCompare(left: Value, right: Value): boolean | undefined {
    const { trail } = this;
    for (const [one, other] of [
      [left, right],
      [right, left],
    ] as const) {
      const isKnown = optionsOf(other).every(({ kind }) => kind === 'constant');
      trail.mayCheckOwner ||= originOf(one)?.from === 'user' && !isKnown;
      if (one.kind === 'absent' && one.isRole) {
        this.noteRoles([other]);
      }
      // A browser's preflight is let through, and is never served.
      if (
        other.kind === 'object' &&
        /^(Method)?OPTIONS$/i.test(textOf(one) ?? (one.kind === 'object' ? nameOf(one) : '')) &&
        /method/i.test(nameOf(other))
      ) {
        return false;
      }
    }
    return undefined;
  }

  noteRoles(values: readonly Held[]): void {
    const named = flatten(values).filter(
      (value) =>
        textOf(value) ||
        (value.kind === 'object' && !value.origin && !value.isGiven && /^[A-Z]/.test(nameOf(value))),
    );
    for (const role of named.flatMap(shown)) {
      this.trail.roles.add(role);
    }
  }
}

function isOfRequest(held: Held, depth: number): boolean {
  const value = peek(held);
  if (value?.kind !== 'object') {
    return (
      value !== undefined &&
      (value.kind === 'absent' || value.kind === 'function' || originOf(value) !== undefined)
    );
  }
  const fields = depth > 0 && value.fields ? [...value.fields.values()] : [];
  return (
    Boolean(value.origin ?? value.isGiven ?? value.isNext ?? value.query) ||
    fields.some((field) => isOfRequest(field, depth - 1))
  );
}

function isNext(held: Held): boolean {
  const value = peek(held);
  return value?.kind === 'object' && value.isNext === true;
}
