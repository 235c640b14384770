// What a request's code reads: its inputs, its credentials, the signed-in user and their roles.
import type { Span } from '../../../code/ir/ir';
import type { Input } from '../../../report/details/endpoints';
import { INPUT } from '../../flow/rule-book';
import type { ContextRule } from '../../rules/endpoint-schema';
import { matchesAny } from '../../rules/patterns';
import { fromTruth } from '../evaluator/expressions';
import type { Frame } from '../evaluator/machine';
import { holds, mayHold, rulesFor, shown, valuesAt } from '../evaluator/operands';
import {
  ABSENT,
  type Call,
  constant,
  force,
  type Held,
  type ObjectValue,
  type Origin,
  peek,
  textOf,
  USER,
  unknown,
  type Value,
} from '../evaluator/values';
import { isAmong } from '../routing/route-patterns';
import { metadataOf } from './metadata';
import { markAskedFor, testPath } from './route-checks';
import type { Walk } from './walk';

type Given = Extract<ContextRule, { gives: unknown }>['gives'];

/** A header or a cookie of such a name says who is asking. */
const CREDENTIAL =
  /^(?!.*[cx]srf)(?:.*(authorization|token|api.?key|session|jwt|secret)|auth|sid$|x-(?!.*(idempot|cache)).*-key$)/i;
/** A member or a method of such a name says what a user may do. */
const ROLE =
  /^(get_?|user_?)?(roles?|role_?(id|name)s?|permissions?|perms|scopes?|authorities|privileges?)$|^(is_?|get_?is)?(super_?)?(admin(istrator)?|super_?user|staff|moderator)$|^(has|is_?in|is_?user_?in)_?(any_?|all_?)?(role|perm|scope|authorit)|^can_?(manage|invite|organize|admin)/i;
/** Code that finds no token often hands on an empty one, from which such a call gets nothing. */
const READS_TOKEN = /(jwt|token).*\.(parse|verify|validate|decode)\w*$/i;
const PLACES: [Input['in'], RegExp][] = [
  ['header', /header|^get$/i],
  ['cookie', /cookie/i],
  ['query', /query|search|^args$|^GET$|url/i],
  ['body', /body|json|form|data|file|text|bind|decode|^POST$/i],
  ['path', /param|vars|pathv/i],
];

export function placeNamed(name: string): Input['in'] {
  return PLACES.find(([, sign]) => sign.test(name))?.[0] ?? 'other';
}

export class Reads {
  constructor(private readonly walk: Walk) {}

  member(frame: Frame, at: Span, owner: ObjectValue, member: ObjectValue): Value {
    const { book } = frame.machine;
    const name = member.step ?? '';
    const holders = (): string[] => member.names.map((whole) => whole.slice(0, -name.length - 1));
    const rule =
      (book.contextReads.has(name) ? book.contextReads.find(member.names)[0] : undefined) ??
      book.keyedBy(name).find(({ of }) => matchesAny(of, [...owner.names, ...holders()]));
    // An address that the code has put together is not the request's.
    if (rule && !(rule.gives === 'path' && owner.made?.construct && !owner.origin)) {
      return this.given(rule.gives, frame, at, member);
    }
    const { origin } = owner;
    if (origin?.from === 'caller') {
      const place =
        origin.in === 'other' || /^(searchParams|query|headers|cookie.)$/.test(name)
          ? placeNamed(name)
          : origin.in;
      const isWhole = origin.name !== undefined || place !== origin.in || name === 'searchParams';
      return isWhole
        ? { ...member, origin: { ...origin, in: origin.name === undefined ? place : origin.in } }
        : this.input(frame, at, member, { ...origin, name });
    }
    if (
      book.flow.reads.has(name) &&
      book.flow.reads.find(member.names).some(({ kind = INPUT, key }) => kind === INPUT && !key)
    ) {
      return { ...member, origin: { from: 'caller', in: placeNamed(name) } };
    }
    return (
      (ROLE.test(name) &&
        !/^[A-Z_]+$/.test(name) &&
        owner.parent?.kind !== 'class' &&
        this.isOfSomeone(owner) &&
        this.role(frame, at, name)) ||
      member
    );
  }

  /** A table or a module may be called `role` too. */
  private isOfSomeone({ origin, isGiven, query, made, type }: ObjectValue): boolean {
    return Boolean(
      origin ??
        isGiven ??
        query ??
        (type === undefined ? made && !made.construct && made.args.length > 0 : true),
    );
  }

  private role(frame: Frame, at: Span, name: string): Value | undefined {
    const { walk } = this;
    walk.trail.roleRead ??= walk.checkAt(frame, at);
    const [, own] =
      /^(?:is_?|get_?is)?((?:super_?)?(?:admin|super_?user|staff|moderator)\w*|can\w+)$/i.exec(name) ?? [];
    if (own !== undefined) {
      walk.trail.roles.add(own.charAt(0).toLowerCase() + own.slice(1));
    }
    return walk.caller === 'anyone' ? undefined : { kind: 'absent', isRole: true };
  }

  input(frame: Frame, at: Span, value: ObjectValue, origin: Origin & { from: 'caller' }): Value {
    const { name = '' } = origin;
    // A token in the query may be a link's own, unless a middleware reads it.
    const isEarly = origin.in === 'query' && this.walk.isServing && !this.walk.trail.entersHandler;
    if ((origin.in === 'header' || origin.in === 'cookie' || isEarly) && CREDENTIAL.test(name)) {
      return this.given('credential', frame, at, value);
    }
    if (name !== 'length') {
      this.walk.trail.inputs.push({ name, in: origin.in });
    }
    return { ...value, origin };
  }

  given(gives: Given, frame: Frame, at: Span, value: ObjectValue): Value {
    const { walk } = this;
    const { trail, request } = walk;
    if (gives === 'next') {
      return { ...value, isNext: true };
    }
    if (gives === 'variables' || gives === 'query' || gives === 'body' || gives === 'cookie') {
      return { ...value, origin: { from: 'caller', in: gives === 'variables' ? 'path' : placeNamed(gives) } };
    }
    if (gives === 'role') {
      trail.identityRead ??= walk.checkAt(frame, at);
      walk.noteRoles(value.made?.args ?? []);
      return this.role(frame, at, '') ?? { ...value, origin: USER };
    }
    if (gives === 'tenant') {
      return { ...value, origin: USER, isGiven: false };
    }
    if (gives === 'service') {
      trail.readsPath = true;
      return constant(request.path.split('/').at(-2) ?? '');
    }
    if (gives === 'method') {
      trail.readsPath = true;
      return request.method === 'ANY' ? value : constant(request.method);
    }
    if (gives === 'sign-in') {
      trail.signsIn = true;
      return value;
    }
    if (gives === 'path' || gives === 'local-path') {
      const base = gives === 'path' ? '' : (request.step.base ?? '').replace(/\/$/, '');
      trail.readsPath = true;
      // A handler's own variables are the caller's to choose.
      return request.handler && (trail.entersHandler || !walk.isServing)
        ? { ...value, origin: { from: 'caller', in: 'other' } }
        : constant(request.path.slice(base.length) || '/');
    }
    trail.identityRead ??= walk.checkAt(frame, at);
    if (walk.caller !== 'anonymous') {
      return { ...value, origin: USER, isGiven: false };
    }
    return gives === 'user'
      ? { kind: 'absent', onUse: () => Object.assign(trail, { usesAbsentUser: true }) }
      : ABSENT;
  }

  beforeCall(call: Call): Held | undefined {
    const { walk } = this;
    const { frame, at, names, name, receiver } = call;
    const { book, thread } = walk.machine;
    const rule = rulesFor(book.contextCalls, call).find(({ when }) => holds(call, when));
    if (
      (rule && 'gives' in rule && rule.gives === 'next') ||
      rulesFor(book.contextReads, call)[0]?.gives === 'next'
    ) {
      return walk.answers.handOn(call);
    }
    if (rule && 'gives' in rule) {
      return this.given(
        rule.gives,
        frame,
        at,
        unknown({ made: call, names: names.map((own) => `${own}()`) }),
      );
    }
    if (rule && 'input' in rule) {
      return unknown({ made: call, origin: { from: 'caller', in: rule.input } });
    }
    if (rule && ('metadata' in rule || 'matchesPath' in rule)) {
      const maker = (call.callee?.kind === 'object' && call.callee.made) || call;
      walk.trail.readsPath = true;
      return 'metadata' in rule
        ? metadataOf(
            walk.request,
            valuesAt(call, rule.metadata)[0] ?? unknown(),
            valuesAt(call, rule.targets),
          )
        : fromTruth(isAmong(walk.request, valuesAt(maker, rule.matchesPath)));
    }
    if (rule && !('verifies' in rule)) {
      return 'marked' in rule ? markAskedFor(walk, rule, call) : testPath(walk, rule, call);
    }
    const isUnverified = rule && valuesAt(call, rule.verifies).some((value) => value.kind === 'absent');
    if (isUnverified && !call.args.some((held) => held.kind === 'function')) {
      thread.flow = 'dead';
      return ABSENT;
    }
    const isEmpty =
      walk.caller === 'anonymous' && walk.trail.identityRead && textOf(peek(call.args[0])) === '';
    if (isEmpty && READS_TOKEN.test(names[0] ?? '')) {
      return ABSENT;
    }
    if (receiver?.kind === 'absent' && receiver.isRole) {
      walk.noteRoles(call.args);
    }
    const asksRole = ROLE.test(name) && (receiver?.kind !== 'object' || receiver.origin?.from !== 'caller');
    if (asksRole) {
      walk.noteRoles(call.args);
    }
    return asksRole ? this.role(frame, at, name) : undefined;
  }

  afterCall(call: Call, result: ObjectValue): Value {
    const { frame, at, receiver, name } = call;
    const rules = rulesFor(frame.machine.book.flow.calls, call).filter(({ rule }) =>
      mayHold(call, rule.when),
    );
    for (const { role, rule } of rules) {
      const isInput =
        role === 'model' &&
        rule.writes &&
        (rule.writes.from ? valuesAt(call, rule.writes.from).some(isFromCaller) : !rule.writes.kind);
      for (const target of isInput && role === 'model' ? valuesAt(call, rule.writes?.into) : []) {
        this.fill(target, placeNamed(name));
      }
    }
    const key = call.args.map((held) => textOf(force(held))).find(Boolean);
    const isSource = rules.some(({ role, rule }) => role === 'source' && (rule.kind ?? INPUT) === INPUT);
    const from =
      receiver?.kind === 'object' && receiver.origin?.from === 'caller' ? receiver.origin : undefined;
    const isLookUp = from && from.name === undefined && /^(get|Get|getAll|getlist|Value)$/.test(name);
    if (!isSource && !isLookUp) {
      return result;
    }
    const origin = { from: 'caller', in: isLookUp ? from.in : placeNamed(name) } as const;
    const named = key ?? (isLookUp ? call.args.map(force).flatMap(shown)[0] : undefined);
    return named === undefined
      ? { ...result, origin }
      : this.input(frame, at, result, { ...origin, name: named });
  }

  /** A framework has written the request into it. */
  fill(target: Value, place: Input['in']): void {
    const { machine, trail } = this.walk;
    if (target.kind === 'object' && target.epoch === machine.thread.epoch) {
      Object.assign(target, {
        origin: { from: 'caller', in: place },
        isOpen: true,
        fields: undefined,
        made: undefined,
      });
      for (const id of target.type === undefined ? [] : machine.hierarchy.lineage(target.type).classes) {
        const fields = machine.program.class(id)?.fields.filter(({ isStatic }) => !isStatic) ?? [];
        trail.models.add(id);
        trail.inputs.push(...fields.map(({ name }) => ({ name, in: place })));
      }
    }
  }
}

function isFromCaller(value: Value): boolean {
  return value.kind === 'object' && value.origin?.from === 'caller';
}
