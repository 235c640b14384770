// The values that the evaluator computes with.
import type { Constant, ExpressionOf, Span } from '../../../code/ir/ir';
import type { Input } from '../../../report/details/endpoints';
import type { Router } from '../routing/router';
import type { TableUse } from '../walk/tables';
import type { Branch, Frame, Scope } from './machine';

/** Stands for the part of a text that is not known. */
export const HOLE = '…';
const MAX_OPTIONS = 6;
const MAX_PARTS = 200;
const MAX_TEXT = 8000;
/** Each optional addition to a text doubles the ways in which it can be written out. */
const MAX_WRITTEN_PARTS = 1000;

/** The request gives it, or it is the signed-in user or something of theirs. */
export type Origin = { from: 'user' } | { from: 'caller'; in: Input['in']; name?: string };

/** It ends a request without serving it. One that `denies` does so because of who is asking. */
export interface Refusal {
  denies?: true;
  throws?: true;
  stops?: true;
  /** It sends the caller elsewhere, which a handler also does when its work is done. */
  diverts?: true;
  /** It is no refusal: the request ends there, as it would at the end of its handler. */
  ends?: true;
}

/** A record, an instance, a library's value, or something that is not known. */
export interface ObjectValue {
  kind: 'object';
  /** As rules know it: see rule-types.ts. */
  names: readonly string[];
  /** It may have members besides its `fields`. */
  isOpen: boolean;
  fields?: Map<string, Held>;
  /** The id of its class. */
  type?: string;
  /** The call that made it; or what it is a member of, and under which name. */
  made?: Call;
  parent?: Value;
  step?: string;
  /** The call of its library base's constructor. */
  baseCall?: Call;
  /** Where it was made, which says whether a write to it is sure, and must be undone. */
  branch?: Branch;
  epoch?: number;
  truth?: boolean;
  origin?: Origin;
  /** The framework gave it to the handler, as it does a request and a response. */
  isGiven?: boolean;
  /** Calling it lets the request through. */
  isNext?: boolean;
  /** Null once it is known to be none. */
  refusal?: Refusal | null;
  router?: Router;
  /** It is a decorator that declares a route. */
  decorates?: (handler: Held) => void;
  /** The query that it builds or answers. */
  query?: TableUse;
  /** It is the result of comparing a member of this name with a value. */
  compared?: { column: string; value: Value };
}

export interface FunctionValue {
  kind: 'function';
  id: string;
  scope?: Scope;
  self?: Value;
  /** The name of the function that returned it. */
  label?: string;
  /** The function that its maker was given. */
  wraps?: Held;
  /** The position of the first of its decorators that lie inside the one that declared its route. */
  firstMark?: number;
}

export interface ListValue {
  kind: 'list';
  items: Held[];
  /** It is the several results of one call. */
  isTuple?: boolean;
  /** An annotation wrote it, so it is there and never changes. */
  isFixed?: boolean;
  isOpen?: boolean;
  /** It holds arguments, so what is not known comes after its items. */
  isRest?: boolean;
  /** Where it is written, while the application is set up. */
  place?: { frame: Frame; at: Span };
  epoch?: number;
}

export type Value =
  | { kind: 'constant'; value: Constant }
  | { kind: 'text'; parts: (string | Value)[] }
  | ListValue
  | ObjectValue
  | FunctionValue
  | { kind: 'class'; id: string; scope?: Scope }
  | { kind: 'module'; place: string; file: string }
  | { kind: 'choice'; options: Value[] }
  /** What the supposed caller lacks: a credential, a user or a role, and all that is made from it. */
  | { kind: 'absent'; isRole?: boolean; onUse?: () => void };

/** Computed when it is first needed, so that finding routes reads few files. */
export interface Deferred {
  kind: 'deferred';
  compute: (() => Held) | undefined;
  /** All that `compute` uses. */
  inputs: readonly unknown[] | undefined;
  value?: Value;
}

export type Held = Value | Deferred;

export interface Call {
  frame: Frame;
  at: Span;
  /** The last name of the callee as it is written, or empty. */
  name: string;
  /** The callee's names, if it is a library's. */
  names: readonly string[];
  callee?: Value;
  receiver?: Value;
  args: readonly Held[];
  keywords: ReadonlyMap<string, Held>;
  /** It may have further arguments. */
  isOpen?: boolean;
  construct?: boolean;
  /** A library makes it. */
  isCallback?: boolean;
  written?: ExpressionOf<'call'>;
}

export const NOTHING: Value = { kind: 'constant', value: null };
export const ABSENT: Value = { kind: 'absent' };
export const USER: Origin = { from: 'user' };
const NO_KEYWORDS: Call['keywords'] = new Map();

export function constant(value: Constant): Value {
  return { kind: 'constant', value };
}

export function unknown(parts?: Partial<ObjectValue>): ObjectValue {
  return { kind: 'object', names: [], isOpen: true, ...parts };
}

export function record(fields: Iterable<[string, Held]>, parts?: Partial<ObjectValue>): ObjectValue {
  return { kind: 'object', names: [], isOpen: false, fields: new Map(fields), ...parts };
}

/** An error of which nothing else is known. */
export function failure(): ObjectValue {
  return unknown({ truth: true, refusal: {} });
}

export function callWith(frame: Frame, at: Span, args: readonly Held[], parts?: Partial<Call>): Call {
  return { frame, at, name: '', names: [], args, keywords: NO_KEYWORDS, ...parts };
}

export function argumentsOf({ args, keywords }: Call): readonly Held[] {
  return keywords.size === 0 ? args : [...args, ...keywords.values()];
}

/** One that needs itself is unknown. */
export function force(held: Held): Value {
  if (held.kind !== 'deferred') {
    return held;
  }
  const { compute } = held;
  if (compute) {
    held.compute = undefined;
    held.inputs = undefined;
    held.value = force(compute());
  }
  return held.value ?? unknown();
}

/** Undefined if it would have to be computed. */
export function peek(held: Held | undefined): Value | undefined {
  return held?.kind === 'deferred' ? held.value : held;
}

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === 'choice' ? value.options : [value];
}

export function isNothing(value: Value): boolean {
  return value.kind === 'constant' && value.value === null;
}

export function either(values: readonly Value[]): Value {
  const options: Value[] = [];
  for (const option of values.flatMap(optionsOf)) {
    if (!options.some((other) => isSame(other, option))) {
      options.push(option);
    }
  }
  if (options.length > MAX_OPTIONS) {
    return {
      kind: 'choice',
      options: [...options.slice(0, MAX_OPTIONS - 1), unknown({ origin: originIn(options) })],
    };
  }
  return options.length > 1 ? { kind: 'choice', options } : (options[0] ?? NOTHING);
}

function isSame(a: Value, b: Value): boolean {
  return (
    a === b ||
    (a.kind === 'constant' && b.kind === 'constant' && a.value === b.value) ||
    (a.kind === 'absent' && b.kind === 'absent')
  );
}

/** The option that says most. */
export function principal(held: Held): Value {
  const value = force(held);
  if (value.kind !== 'choice') {
    return value;
  }
  const rank = (option: Value): number =>
    option.kind === 'object'
      ? Number(Boolean(option.router)) * 4 +
        Number(Boolean(option.type ?? option.fields)) +
        Number(hasRealName(option)) +
        1
      : Number(option.kind !== 'constant' && option.kind !== 'absent') * 4;
  return value.options.reduce((best, option) => (rank(option) > rank(best) ? option : best));
}

/** True if a library or a declared type names it, and not only a variable. */
export function hasRealName({ names }: ObjectValue): boolean {
  return names.some((name) => !name.startsWith('?'));
}

/** The items of a list and of the lists in it, or else the value itself. */
export function flatten(values: readonly Held[], depth = 3): Value[] {
  return values.flatMap((held) => {
    const value = force(held);
    return value.kind === 'list' && depth > 0 ? flatten(value.items, depth - 1) : value;
  });
}

const writtenSizes = new WeakMap<Value, number>();

/** The number of a text's parts, with every option of its choices written out. */
function writtenSize(value: string | Value): number {
  if (typeof value === 'string' || (value.kind !== 'text' && value.kind !== 'choice')) {
    return 1;
  }
  const inner: readonly (string | Value)[] = value.kind === 'text' ? value.parts : value.options;
  const size = writtenSizes.get(value) ?? inner.reduce((sum, part) => sum + writtenSize(part), 0);
  writtenSizes.set(value, size);
  return size;
}

/** Of a choice that has grown too large, the option that says most stands for all. */
function withinBound(value: string | Value): string | Value {
  return typeof value !== 'string' && value.kind === 'choice' && writtenSize(value) > MAX_WRITTEN_PARTS
    ? value.options.reduce((best, option) => (writtenSize(option) > writtenSize(best) ? option : best))
    : value;
}

export function joinText(values: readonly (string | Value)[]): Value {
  const parts: (string | Value)[] = [];
  for (const given of values
    .map(withinBound)
    .flatMap((value) => (typeof value !== 'string' && value.kind === 'text' ? value.parts : value))) {
    // What is still unset when a text is made has been set by code that was not run.
    const known = typeof given !== 'string' && isNothing(given) ? unknown() : given;
    const part = typeof known !== 'string' && known.kind === 'constant' ? String(known.value) : known;
    const last = parts.at(-1);
    if (typeof part === 'string' && typeof last === 'string') {
      parts[parts.length - 1] = (last + part).slice(0, MAX_TEXT);
    } else if (part !== '') {
      parts.push(part);
    }
  }
  const [first = ''] = parts;
  return parts.length <= 1 && typeof first === 'string'
    ? constant(first)
    : { kind: 'text', parts: parts.slice(0, MAX_PARTS) };
}

export function textOf(value: Value | undefined): string | undefined {
  return value?.kind === 'constant' && typeof value.value === 'string' ? value.value : undefined;
}

export function originOf(value: Value, depth = 2): Origin | undefined {
  switch (value.kind) {
    case 'object':
      return (
        value.origin ?? (value.isOpen ? undefined : originIn([...(value.fields?.values() ?? [])], depth - 1))
      );
    case 'choice':
      return originIn(value.options, depth);
    case 'list':
      return originIn(value.items, depth - 1);
    case 'text':
      return originIn(
        value.parts.filter((part) => typeof part !== 'string'),
        depth - 1,
      );
    default:
      return undefined;
  }
}

/** The user wins, since what is made from both is not the caller's to choose. */
export function originIn(values: readonly Held[], depth = 2): Origin | undefined {
  let found: Origin | undefined;
  for (const held of depth < 0 ? [] : values) {
    const value = peek(held);
    const origin = value && originOf(value, depth);
    found = origin?.from === 'user' ? origin : (found ?? origin);
  }
  return found;
}

/** The last name by which the code knows it, or empty. */
export function nameOf(value: Value): string {
  switch (value.kind) {
    case 'function':
    case 'class':
      return (value.kind === 'function' && value.label) || nameInId(value.id);
    case 'object':
      return (
        value.step ??
        (value.type === undefined
          ? value.made?.name || (/([\w$-]+)\W*$/.exec(value.names[0] ?? '')?.[1] ?? '')
          : nameInId(value.type))
      );
    case 'choice':
      return nameOf(principal(value));
    default:
      return '';
  }
}

export function nameInId(id: string): string {
  const name = id.slice(Math.max(id.lastIndexOf('|'), id.lastIndexOf('/')) + 1).replace(/~\d+$/, '');
  return name.startsWith('%') ? '' : name;
}
