import type { Span } from '../../../code/ir/ir';
import { matchesAny } from '../../rules/patterns';
import type { Condition, Operand } from '../../rules/rule-types';
import { SAFE } from '../../rules/safety';
import { fieldsOf, knownItems, readIndex } from './fields';
import type { Frame } from './frame';
import { safetyOf } from './memory';
import { namesOf, type Thing } from './thing';
import { constantValue, textsOf, truthOf, UNKNOWN_TEXT, UNSET, type Value } from './value';

/** A call with its arguments evaluated. */
export interface Call {
  at: Span;
  /** The last name of the callee as it is written, or empty. */
  method: string;
  receiver: Value | undefined;
  positional: readonly Value[];
  keywords: ReadonlyMap<string, Value>;
  /** What a spread may put in any position, or under any keyword, that is not given. */
  spread?: Value;
  construct: boolean;
}

export const NO_KEYWORDS: ReadonlyMap<string, Value> = new Map();

export function callWith(at: Span, positional: readonly Value[], receiver?: Value): Call {
  return { at, method: '', receiver, positional, keywords: NO_KEYWORDS, construct: false };
}

export function argumentsOf({ positional, keywords, spread }: Call): Value[] {
  return [...positional, ...keywords.values(), ...(spread ? [spread] : [])];
}

/** The values that an operand names. A field that is known to be absent gives none. */
export function operandValues(frame: Frame, call: Call, operand: Operand): Value[] {
  return operand.split('|').flatMap((choice) => {
    const [head = '', ...fields] = choice.split('.');
    return fields.reduce(
      (values, field) => values.flatMap((value) => fieldIfPresent(frame, value, field, call.at)),
      headValues(call, head),
    );
  });
}

function headValues(call: Call, head: string): Value[] {
  const { receiver, positional, keywords, spread } = call;
  if (head === 'this') {
    return receiver ? [receiver] : [];
  }
  if (head === 'last') {
    return positional.slice(-1);
  }
  const position = Number.parseInt(head, 10);
  if (head.endsWith('+')) {
    return argumentsOf(call).slice(Math.min(position, positional.length));
  }
  const value = (Number.isNaN(position) ? keywords.get(head) : positional[position]) ?? spread;
  return value ? [value] : [];
}

function fieldIfPresent(frame: Frame, owner: Value, field: string, at: Span): Value[] {
  const lacksIt = (thing: Thing): boolean =>
    (thing.fields?.get(field)?.value ?? UNSET) === UNSET &&
    (thing.isMadeHere || !thing.isOpen) &&
    thing.rest.value === UNSET;
  const isAbsent =
    owner.constant !== undefined ||
    (owner.things.length > 0 &&
      owner.things.every(lacksIt) &&
      (owner.taints.length === 0 || owner.things.every((thing) => thing.isMadeHere)));
  return isAbsent ? [] : [readIndex(frame, owner, constantValue(field), at)];
}

export function conditionsHold(frame: Frame, call: Call, conditions: readonly Condition[] = []): boolean {
  return conditions.every((condition) => {
    const values = operandValues(frame, call, condition.on);
    const holds = condition.off
      ? values.every((value) => truthOf(value) === false)
      : values.some((value) => passes(frame, value, condition));
    return holds !== (condition.not ?? false);
  });
}

function passes(frame: Frame, value: Value, condition: Condition): boolean {
  const { is, matches, named, labelled, unchecked, acceptsAll } = condition;
  return (
    (!unchecked || value.taints.some((taint) => taint.kind === 'input' && safetyOf(taint) !== SAFE)) &&
    (!acceptsAll || value.things.some((thing) => checksNothing(thing, acceptsAll))) &&
    (is === undefined || value.constant === is) &&
    (!matches || shownAs(frame, value).some((text) => matches.test(text))) &&
    (!named || matchesAny(named, namesOf(value))) &&
    (!labelled || value.things.some((thing) => hasLabel(frame, thing, labelled)))
  );
}

function checksNothing({ code, prototype }: Thing, method: RegExp): boolean {
  const methods = prototype?.code?.kind === 'class' ? prototype.code.definition.methods : [];
  return (code?.kind === 'function' ? [code.definition] : methods).some(({ name, role, body }) => {
    const [first] = body ?? [];
    const returnsTrue =
      first?.kind === 'return' &&
      (!first.value || (first.value.kind === 'constant' && first.value.value === true));
    return body !== undefined && !role && method.test(name) && (!first || returnsTrue);
  });
}

/** A label also holds for whatever is got from the labelled thing, such as a parser from its factory. */
function hasLabel(frame: Frame, start: Thing, label: string): boolean {
  for (let thing: Thing | undefined = start; thing; thing = thing.origin?.parent) {
    const cell = thing.fields?.get(labelField(label));
    if (cell && !frame.memory.read(cell).unset) {
      return true;
    }
  }
  return false;
}

export function labelField(label: string): string {
  return `%${label}`;
}

export function shownAs(frame: Frame, value: Value): readonly string[] {
  if (value.constant !== undefined || value.texts || value.things.length === 0) {
    return textsOf(value);
  }
  const items =
    knownItems(frame, value) ??
    value.things.flatMap((thing) => [
      ...fieldsOf(frame, thing).map(([, field]) => field),
      frame.memory.read(thing.rest),
    ]);
  const alternatives = Math.max(1, ...items.map((item) => textsOf(item).length));
  return Array.from(
    { length: alternatives },
    (_, choice) => items.map((item) => textsOf(item)[choice] ?? textsOf(item)[0]).join(' ') || UNKNOWN_TEXT,
  );
}
