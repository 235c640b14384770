// How each path of a request ends: served, handed on, sent elsewhere or refused.
import type { Span } from '../../../code/ir/ir';
import { refusalBy, refusalOf, refusalsIn } from '../access/refusals';
import { truthOf } from '../evaluator/conditions';
import { ANSWER, type Frame, type Machine } from '../evaluator/machine';
import {
  argumentsOf,
  type Call,
  callWith,
  force,
  type Held,
  hasRealName,
  isNothing,
  NOTHING,
  nameOf,
  type ObjectValue,
  optionsOf,
  originIn,
  peek,
  type Refusal,
  textOf,
  unknown,
  type Value,
} from '../evaluator/values';
import type { Walk } from './walk';

const REDIRECTS = /^(send|respond|permanent|local|httpresponse)?redirect/i;

export class Answers {
  hasExited = false;
  /** Something was called after the code had asked for what this caller lacks. */
  private hasGoneOn = false;

  constructor(private readonly walk: Walk) {}

  /** A call of `next`, which refuses if it is given an error. */
  handOn(call: Call): Value {
    const { thread } = this.walk.machine;
    const [first] = call.args;
    const refusals = first ? refusalsIn(this.walk.machine, first, call) : [undefined];
    this.noteDenial(refusals);
    if (refusals.every(Boolean)) {
      thread.answer = Math.max(thread.answer, ANSWER.refused);
    } else if (this.walk.isServing && thread.answer !== ANSWER.stopped && thread.flow !== 'dead') {
      this.walk.trail.passes = true;
      const { wraps, parameters } = this.walk.request.step.calling;
      const positions = call.args.slice(parameters[0] === '' ? 1 : 0).entries();
      for (const [key, held] of wraps ? [...positions, ...call.keywords] : []) {
        if (originIn([held], 0)?.from === 'user') {
          this.walk.trail.users.add(key);
        }
      }
    }
    return unknown();
  }

  /** Notes what a library's call answers. True if the request ends there. */
  endsWith(call: Call, result: ObjectValue): boolean {
    const { machine } = this.walk;
    const { thread } = machine;
    const refusal = refusalOf(machine, result);
    const isTurnedAway = refusal?.ends && this.leavesAtOnce(call, refusal);
    if (isTurnedAway || (refusal?.ends && !refusal.throws)) {
      if (isTurnedAway) {
        this.walk.trail.denies = true;
      } else {
        this.end(NOTHING, call);
      }
      thread.flow = 'dead';
      return true;
    }
    this.walk.trail.redirects ||= this.walk.trail.entersHandler && isRedirect(machine, result);
    const parts = [call.receiver, ...argumentsOf(call)].map(peek).filter((part) => part?.kind === 'object');
    const isAnswer = parts.some(({ isGiven, origin }) => isGiven && !origin);
    // An error that is handed to the response is one that the caller gets.
    const given = isAnswer
      ? parts.filter((part) => part !== call.receiver).map((part) => refusalOf(machine, part))
      : [];
    const found = [refusal, ...given].filter((one) => one !== undefined);
    this.walk.trail.isDiverted ||= Boolean(refusal?.diverts && !refusal.denies && this.walk.request.handler);
    if (found.length > 0 && (isAnswer || refusal?.throws)) {
      this.noteDenial(found);
      thread.answer = Math.max(
        thread.answer,
        found.some(({ stops }) => stops) ? ANSWER.stopped : ANSWER.refused,
      );
      thread.flow = refusal?.throws ? 'dead' : thread.flow;
    }
    return false;
  }

  noteGoingOn(): void {
    this.hasGoneOn ||= this.hasAsked();
  }

  /** True once the code has asked for the user or the role that this caller lacks. */
  private hasAsked(): boolean {
    const { caller, trail } = this.walk;
    return caller !== 'anyone' && (caller === 'member' ? trail.roleRead : trail.identityRead) !== undefined;
  }

  /** To stop right after the question, with nothing done and nothing given, is to turn the caller away. */
  private leavesAtOnce({ args: [answer] }: Call, { throws }: Refusal): boolean {
    const { tables, sinks } = this.walk.trail;
    const givesNothing = throws || answer === undefined || textOf(force(answer)) === '';
    return this.hasAsked() && !this.hasGoneOn && tables.length + sinks.length === 0 && givesNothing;
  }

  private noteDenial(refusals: readonly (Refusal | undefined)[]): void {
    if (refusals.some((refusal) => refusal?.denies)) {
      this.walk.trail.denies = true;
    }
  }

  onThrow(value: Held): void {
    const { stack, catchers } = this.walk.machine.thread;
    const refusals = stack[0] ? refusalsIn(this.walk.machine, value, stack[0].call) : [];
    if (catchers > 0) {
      this.walk.trail.deniesInTry ||= refusals.some((refusal) => refusal?.denies);
    } else {
      this.noteDenial(refusals);
    }
  }

  onExit(frame: Frame, value: Held): void {
    const { thread } = this.walk.machine;
    const [root, inner] = thread.stack;
    const { handler } = this.walk.request;
    // What a handler returns from a `catch` is an error, whatever it looks like.
    if (frame.isCatching && handler && this.walk.isServing && (!inner || frame.code.id === handler.id)) {
      thread.answer = Math.max(thread.answer, ANSWER.refused);
    }
    // A caller may turn the error among several results into another.
    if (root && inner && this.walk.caller !== 'anyone' && value.kind === 'list' && value.isTuple) {
      this.walk.trail.deniesInTry ||= refusalsIn(this.walk.machine, value, root.call).some(
        (refusal) => refusal?.denies,
      );
    }
    if (root && !inner && this.walk.isServing) {
      this.end(value, root.call);
    }
  }

  /** One path has come to the step's end. */
  end(held: Held, call: Call): void {
    const { machine, trail } = this.walk;
    const { answer } = machine.thread;
    const { continues } = this.walk.request.step.calling;
    const refusals = refusalsIn(machine, held, call);
    const isByTruth = continues === 'by-true' || continues === 'by-false';
    this.hasExited = true;
    for (const view of this.walk.request.step.rendersViews && this.walk.request.handler
      ? optionsOf(force(held))
      : []) {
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
      /^(by-true|unless-false)$/.test(continues) && !this.walk.request.handler && options.some(isFalse);
    const isServed = options.some(
      (option, position) =>
        !refusals[position] &&
        (!isByTruth || this.walk.request.handler || truthOf(machine, option) !== (continues === 'by-false')),
    );
    if (this.walk.request.handler || continues === 'by-return' || isByTruth) {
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

  /** A status that is assigned is one that is sent. */
  onWrite(frame: Frame, at: Span, owner: ObjectValue, name: string, value: Held): void {
    this.walk.trail.doesMore ||= this.walk.trail.entersHandler;
    const refusal = owner.isGiven
      ? refusalBy(this.walk.machine, callWith(frame, at, [value], { name }))
      : undefined;
    if (refusal) {
      this.noteDenial([refusal]);
      this.walk.machine.thread.answer = Math.max(this.walk.machine.thread.answer, ANSWER.refused);
    }
  }
}

/** With the rest of a chain that starts with one, and the name of a view that stands for one. */
export function isRedirect(machine: Machine, value: Value): boolean {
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

/** What a library makes is taken for an answer. */
function mayBeNothing(value: Value): boolean {
  return value.kind === 'object'
    ? value.isOpen && !(value.made && hasRealName(value))
    : value.kind === 'absent' || isNothing(value);
}
