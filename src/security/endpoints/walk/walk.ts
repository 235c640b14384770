// Watches one request on its way through one step, for one supposed caller.
import type { Span } from '../../../code/ir/ir';
import { fileOf } from '../../../code/model/file-model';
import type { Input } from '../../../report/details/endpoints';
import { holderOf, matchesAny } from '../../rules/patterns';
import { hookOf } from '../access/inherited';
import { refusalBy, refusalOf, refusalsIn } from '../access/refusals';
import { guardRuleFor, inheritedGuard, innermost, isEnabled } from '../access/steps';
import { callValue } from '../evaluator/calls';
import { truthOf } from '../evaluator/conditions';
import { ANSWER, type Frame, type Machine, type Observer, siteOf } from '../evaluator/machine';
import { shown, valuesAt } from '../evaluator/operands';
import {
  argumentsOf,
  type Call,
  callWith,
  type FunctionValue,
  flatten,
  force,
  type Held,
  hasRealName,
  isNothing,
  NOTHING,
  nameOf,
  type ObjectValue,
  optionsOf,
  originIn,
  originOf,
  peek,
  type Refusal,
  textOf,
  USER,
  unknown,
  type Value,
} from '../evaluator/values';
import type { SavedBehaviour } from '../facts';
import { marksOfFunction } from '../routing/marks';
import { noteEffects, runStatement } from './effects';
import { Reads } from './reads';
import type { Request } from './request';
import type { TableUse } from './tables';

/** `anonymous` has no credential, and `member` is signed in but has no role. */
export type Caller = 'anyone' | 'anonymous' | 'member';

/** A name is never enough to call something a guard, but it is enough to doubt that there is none. */
export const SOUNDS_LIKE_GUARD =
  /auth(?!or(?!i[sz]))|logged_?in|login_?(required|check)|(require|check|ensure|is)s?_?login|signed_?in|permi|guard|protect|secured|(require|ensure|check|verify|current|get)s?_?(user|role|admin|session|token|access)(?!_?(setting|config|pref|agent))|(admin|staff|roles?)_?(only|required|allowed)/i;

const OPEN_TABLE = /public|^open|skip|allow_?list|white_?list|anonymous|exempt|unauth|no_?auth|unprotected/i;

const REDIRECTS = /^(send|respond|permanent|local|httpresponse)?redirect/i;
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

type Check = Pick<SavedBehaviour['guards'][number], 'name' | 'at' | 'kind'>;

/** What a run left. */
export class Trail {
  /** On some path the request is served, or handed on. */
  passes = false;
  /** On some path it is turned away for who is asking. */
  denies = false;
  /** A denial was thrown where any error is caught, or returned to the project's own code. */
  deniesInTry = false;
  /** On some path a handler redirects, and not to a page for signing in. */
  isDiverted = false;
  /** The handler makes a redirect; and it calls, writes or answers anything else. */
  redirects = false;
  doesMore = false;
  doubt: string | undefined;
  /** A library's wrapper that no rule describes. */
  wrapper: ObjectValue | undefined;
  /** Where the user or a credential was first read, and where a role was. */
  identityRead: Check | undefined;
  roleRead: Check | undefined;
  usesAbsentUser = false;
  readsPath = false;
  entersHandler = false;
  /** Its path was found in a table of those that need no sign-in. */
  isExempt = false;
  /** It tells the framework who the user is, so turning some away is no demand. */
  signsIn = false;
  mayCheckOwner = false;
  /** The steps ran out; or only some calls were not followed. */
  isCut = false;
  isThinned = false;
  readonly roles = new Set<string>();
  /** The keywords and positions under which a decorator hands the user on. */
  readonly users = new Set<string | number>();
  readonly inputs: Input[] = [];
  readonly tables: TableUse[] = [];
  readonly sinks: SavedBehaviour['sinks'] = [];
  readonly templates = new Set<string>();
  readonly models = new Set<string>();
  /** With the depth of each. */
  readonly functions = new Map<string, number>();
}

export class Walk implements Observer {
  readonly trail = new Trail();
  readonly reads = new Reads(this);
  /** False while the step's arguments are being made. */
  isServing = false;
  hasExited = false;
  /** Something was called after the code had asked for what this caller lacks. */
  private hasGoneOn = false;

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
    if (call.isCallback || this.depth() < (matters ? depth : Math.min(depth, CLEAN_DEPTH))) {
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
    const target = callee?.kind === 'object' ? callee : undefined;
    if (target?.isNext || (target?.parent?.kind === 'object' && target.parent.isNext)) {
      return this.handOn(call);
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
      this.handOn({ ...call, args: [] });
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

  /** A call of `next`, which refuses if it is given an error. */
  handOn(call: Call): Value {
    const { thread } = this.machine;
    const [first] = call.args;
    const refusals = first ? refusalsIn(this.machine, first, call) : [undefined];
    this.noteDenial(refusals);
    if (refusals.every(Boolean)) {
      thread.answer = Math.max(thread.answer, ANSWER.refused);
    } else if (this.isServing && thread.answer !== ANSWER.stopped && thread.flow !== 'dead') {
      this.trail.passes = true;
      const { wraps, parameters } = this.request.step.calling;
      const positions = call.args.slice(parameters[0] === '' ? 1 : 0).entries();
      for (const [key, held] of wraps ? [...positions, ...call.keywords] : []) {
        if (originIn([held], 0)?.from === 'user') {
          this.trail.users.add(key);
        }
      }
    }
    return unknown();
  }

  afterLibraryCall(call: Call, result: ObjectValue): Value {
    const { machine } = this;
    const { thread } = machine;
    const refusal = refusalOf(machine, result);
    const isTurnedAway = refusal?.ends && this.leavesAtOnce(call, refusal);
    if (isTurnedAway || (refusal?.ends && !refusal.throws)) {
      if (isTurnedAway) {
        this.trail.denies = true;
      } else {
        this.end(NOTHING, call);
      }
      thread.flow = 'dead';
      return result;
    }
    this.trail.redirects ||= this.trail.entersHandler && isRedirect(machine, result);
    const parts = [call.receiver, ...argumentsOf(call)].map(peek).filter((part) => part?.kind === 'object');
    const isAnswer = parts.some(({ isGiven, origin }) => isGiven && !origin);
    // An error that is handed to the response is one that the caller gets.
    const given = isAnswer
      ? parts.filter((part) => part !== call.receiver).map((part) => refusalOf(machine, part))
      : [];
    const found = [refusal, ...given].filter((one) => one !== undefined);
    this.trail.isDiverted ||= Boolean(refusal?.diverts && !refusal.denies && this.request.handler);
    if (found.length > 0 && (isAnswer || refusal?.throws)) {
      this.noteDenial(found);
      thread.answer = Math.max(
        thread.answer,
        found.some(({ stops }) => stops) ? ANSWER.stopped : ANSWER.refused,
      );
      thread.flow = refusal?.throws ? 'dead' : thread.flow;
    }
    const isQuery = noteEffects(this, call, result);
    if (!refusal && !isQuery) {
      this.noteUnread(call, result);
    }
    return this.reads.afterCall(call, result);
  }

  /** True once the code has asked for the user or the role that this caller lacks. */
  private hasAsked(): boolean {
    const { caller, trail } = this;
    return caller !== 'anyone' && (caller === 'member' ? trail.roleRead : trail.identityRead) !== undefined;
  }

  /** To stop right after the question, with nothing done and nothing given, is to turn the caller away. */
  private leavesAtOnce({ args: [answer] }: Call, { throws }: Refusal): boolean {
    const { tables, sinks } = this.trail;
    const givesNothing = throws || answer === undefined || textOf(force(answer)) === '';
    return this.hasAsked() && !this.hasGoneOn && tables.length + sinks.length === 0 && givesNothing;
  }

  private noteUnread(call: Call, result?: ObjectValue): void {
    const { trail, machine } = this;
    this.hasGoneOn ||= this.hasAsked();
    trail.doesMore ||=
      trail.entersHandler && !MAKES_ADDRESS.test(call.name) && !(result && isRedirect(machine, result));
    const { name, receiver, args } = call;
    const isKnown = guardRuleFor(machine, call) !== undefined;
    const owner = receiver?.kind === 'object' && !receiver.made && !receiver.origin ? nameOf(receiver) : '';
    const isTable = machine.book.tables.has(name) || machine.book.flow.isStandardMethod(name);
    if (args.some(isNext) && !isKnown) {
      this.handOn({ ...call, args: [] });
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

  private noteDenial(refusals: readonly (Refusal | undefined)[]): void {
    if (refusals.some((refusal) => refusal?.denies)) {
      this.trail.denies = true;
    }
  }

  onThrow(value: Held): void {
    const { stack, catchers } = this.machine.thread;
    const refusals = stack[0] ? refusalsIn(this.machine, value, stack[0].call) : [];
    if (catchers > 0) {
      this.trail.deniesInTry ||= refusals.some((refusal) => refusal?.denies);
    } else {
      this.noteDenial(refusals);
    }
  }

  onExit(frame: Frame, value: Held): void {
    const { thread } = this.machine;
    const [root, inner] = thread.stack;
    const { handler } = this.request;
    // What a handler returns from a `catch` is an error, whatever it looks like.
    if (frame.isCatching && handler && this.isServing && (!inner || frame.code.id === handler.id)) {
      thread.answer = Math.max(thread.answer, ANSWER.refused);
    }
    // A caller may turn the error among several results into another.
    if (root && inner && this.caller !== 'anyone' && value.kind === 'list' && value.isTuple) {
      this.trail.deniesInTry ||= refusalsIn(this.machine, value, root.call).some(
        (refusal) => refusal?.denies,
      );
    }
    if (root && !inner && this.isServing) {
      this.end(value, root.call);
    }
  }

  /** One path has come to the step's end. */
  end(held: Held, call: Call): void {
    const { machine, trail } = this;
    const { answer } = machine.thread;
    const { continues } = this.request.step.calling;
    const refusals = refusalsIn(machine, held, call);
    const isByTruth = continues === 'by-true' || continues === 'by-false';
    this.hasExited = true;
    for (const view of this.request.step.rendersViews && this.request.handler ? optionsOf(force(held)) : []) {
      // The rest names a fragment, or says where else to go.
      const [name] = /^[\w./-]+(?=\s*::|$)/.exec(textOf(view) ?? '') ?? [];
      if (name !== undefined) {
        trail.templates.add(name);
      }
    }
    this.noteDenial(refusals);
    const options = optionsOf(force(held));
    const isSentOn = (option: Value): boolean => isRedirect(machine, option);
    trail.redirects ||= options.some(isSentOn);
    trail.doesMore ||= !options.every((option) => isSentOn(option) || isNothing(option));
    const isFalse = (option: Value): boolean =>
      continues === 'by-true'
        ? truthOf(machine, option) === false
        : option.kind === 'constant' && option.value === false;
    trail.denies ||=
      /^(by-true|unless-false)$/.test(continues) && !this.request.handler && options.some(isFalse);
    const isServed = options.some(
      (option, position) =>
        !refusals[position] &&
        (!isByTruth || this.request.handler || truthOf(machine, option) !== (continues === 'by-false')),
    );
    if (this.request.handler || continues === 'by-return' || isByTruth) {
      trail.passes ||= isServed && answer === ANSWER.open;
    } else if (continues === 'by-nothing') {
      trail.passes ||=
        answer === ANSWER.open &&
        options.some((option, position) => !refusals[position] && mayBeNothing(option));
    } else if (continues === 'unless-false') {
      trail.passes ||= options.some((option, position) => !refusals[position] && !isFalse(option));
    } else if (continues === 'unless-stopped') {
      trail.passes ||= answer !== ANSWER.stopped;
    }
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

  /** A status that is assigned is one that is sent. */
  onWrite(frame: Frame, at: Span, owner: ObjectValue, name: string, value: Held): void {
    this.trail.doesMore ||= this.trail.entersHandler;
    const refusal = owner.isGiven
      ? refusalBy(this.machine, callWith(frame, at, [value], { name }))
      : undefined;
    if (refusal) {
      this.noteDenial([refusal]);
      this.machine.thread.answer = Math.max(this.machine.thread.answer, ANSWER.refused);
    }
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

/** With the rest of a chain that starts with one, and the name of a view that stands for one. */
function isRedirect(machine: Machine, value: Value): boolean {
  if (value.kind !== 'object' || !value.made) {
    return textOf(value)?.startsWith('redirect:') ?? false;
  }
  const { name, callee, receiver } = value.made;
  return (
    REDIRECTS.test(name || nameOf(callee ?? NOTHING)) ||
    refusalOf(machine, value)?.diverts === true ||
    (receiver?.kind === 'object' && receiver !== value && isRedirect(machine, receiver))
  );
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

/** What a library makes is taken for an answer. */
function mayBeNothing(value: Value): boolean {
  return value.kind === 'object'
    ? value.isOpen && !(value.made && hasRealName(value))
    : value.kind === 'absent' || isNothing(value);
}

function isNext(held: Held): boolean {
  const value = peek(held);
  return value?.kind === 'object' && value.isNext === true;
}
