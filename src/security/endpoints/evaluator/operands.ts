// The parts of a call that rules speak of.
import { matchesAny, type PatternIndex } from '../../rules/patterns';
import type { Condition, Operand } from '../../rules/rule-types';
import {
  argumentsOf,
  type Call,
  flatten,
  force,
  type Held,
  HOLE,
  nameOf,
  optionsOf,
  principal,
  record,
  type Value,
} from './values';

type Test = Pick<Condition, 'on' | 'is' | 'matches' | 'named' | 'not'> & {
  isFunction?: true;
  isRecord?: true;
  written?: RegExp;
};

/** What is known to be absent gives nothing. */
export function heldAt(call: Call, operand: Operand | undefined): Held[] {
  return (operand?.split('|') ?? []).flatMap((choice) => {
    const [head = '', ...fields] = choice.split('.');
    return fields.reduce(
      (values, field) => values.flatMap((value) => partOf(principal(value), field)),
      headOf(call, head),
    );
  });
}

export function valuesAt(call: Call, operand: Operand | undefined): Value[] {
  return heldAt(call, operand).map(force);
}

function headOf(call: Call, head: string): Held[] {
  const { receiver, args, keywords } = call;
  if (head === 'keywords') {
    return [record(keywords)];
  }
  const position = Number.parseInt(head, 10);
  if (head.endsWith('+')) {
    return argumentsOf(call).slice(Math.min(position, args.length));
  }
  const found =
    head === 'this'
      ? receiver
      : head === 'last'
        ? args.at(-1)
        : Number.isNaN(position)
          ? keywords.get(head)
          : args[position];
  return found ? [found] : [];
}

/** The parts of what a library call made are that call's operands. */
function partOf(owner: Value, field: string): Held[] {
  if (owner.kind === 'list') {
    const position = Number.parseInt(field, 10);
    return Number.isNaN(position)
      ? []
      : owner.items.slice(position, field.endsWith('+') ? undefined : position + 1);
  }
  if (owner.kind !== 'object') {
    return [];
  }
  const own = owner.fields?.get(field);
  return own ? [own] : owner.made ? headOf(owner.made, field) : [];
}

/** Its known texts, those of its items, or else its last name. */
export function shown(value: Value): string[] {
  return flatten([value])
    .flatMap(optionsOf)
    .map((option) => {
      if (option.kind === 'text') {
        return option.parts.map((part) => (typeof part === 'string' ? part : HOLE)).join('');
      }
      return option.kind === 'constant' ? String(option.value) : nameOf(option);
    })
    .filter((text) => text !== '');
}

export function namesOf(value: Value): readonly string[] {
  if (value.kind === 'object') {
    return value.router ? [value.router.name, ...value.names] : value.names;
  }
  return value.kind === 'function' || value.kind === 'class' ? [`?${nameOf(value)}`] : [];
}

export function holds(call: Call, tests: readonly Test[] = []): boolean {
  return tests.every(({ on, is, matches, named, isFunction, isRecord, written, not = false }) => {
    if (written) {
      const argument = call.written?.args[Number(on)]?.value;
      return written.test(argument && 'name' in argument ? argument.name : '') !== not;
    }
    const passes = (value: Value): boolean =>
      (is === undefined || (value.kind === 'constant' && value.value === is)) &&
      (!matches || shown(value).some((text) => matches.test(text))) &&
      (!named || matchesAny(named, namesOf(principal(value)))) &&
      (!isRecord || (value.kind === 'object' && value.fields !== undefined)) &&
      (!isFunction || value.kind === 'function');
    const isBare = is === undefined && !matches && !named && !isFunction && !isRecord;
    return (isBare ? heldAt(call, on).length > 0 : valuesAt(call, on).some(passes)) !== not;
  });
}

/** For the rules of the flow engine, whose other tests need what only that engine knows. */
export function mayHold(call: Call, conditions: readonly Condition[] = []): boolean {
  const isKnown = (condition: Condition): boolean =>
    Object.keys(condition).every((key) => /^(on|is|matches|named|not)$/.test(key));
  return holds(call, conditions.filter(isKnown));
}

/** Most members are named in no rule, and their long names need not be looked up. */
export function rulesFor<Rule>(index: PatternIndex<Rule>, { callee, names }: Call): readonly Rule[] {
  const step =
    callee?.kind === 'object' && callee.parent?.kind === 'object' && !callee.made ? callee.step : undefined;
  return step !== undefined && names[0]?.endsWith(step) && !index.has(step) ? [] : index.find(names);
}
