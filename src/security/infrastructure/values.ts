// The one tree that every format is read into, and that the rules look at.
import type { Span } from '../../code/findings/identity';

interface Placed extends Span {
  /** It was written elsewhere, as a variable's value is. So the places of its parts do not count. */
  isBorrowed?: boolean;
}

export type Value = Placed &
  (
    | { kind: 'text'; text: string }
    | { kind: 'list'; items: Value[] }
    | { kind: 'map'; fields: Map<string, Value> }
    | { kind: 'unknown' }
  );

/** What a rule names by its type: a cloud resource, a service, a step, an instruction. */
export interface Resource {
  type: string;
  value: Value;
}

/** What a reader makes of one file. */
export interface Reading {
  resources: Resource[];
  /** The offset of the first thing that could not be read, if the rest was. */
  gap?: number;
  /** Parts that a template may leave out. */
  optional?: Span[];
}

/** Nothing of the file could be read. The parser's words are dropped, since they may quote a secret. */
export class SyntaxFault extends Error {
  constructor(readonly offset: number) {
    super('The file is not in its format.');
  }
}

/** Stands for the unknown part of a text. */
export const HOLE = '‹?›';

export function textAt({ start, end }: Span, text: string | number | boolean): Value {
  return { kind: 'text', text: String(text), start, end };
}

export function listAt({ start, end }: Span, items: Value[]): Value {
  return { kind: 'list', items, start, end };
}

export function mapAt({ start, end }: Span, entries: Iterable<readonly [string, Value | undefined]>): Value {
  const fields = new Map<string, Value>();
  for (const [name, value] of entries) {
    if (value) {
      fields.set(name, value);
    } else {
      fields.delete(name);
    }
  }
  return { kind: 'map', fields, start, end };
}

export function unknownAt({ start, end }: Span): Value {
  return { kind: 'unknown', start, end };
}

export function borrowed(value: Value, { start, end }: Span): Value {
  return { ...value, start, end, isBorrowed: true };
}

/** A map with fields that a reader has worked out. */
export function extended(value: Value, more: Record<string, Value | undefined>): Value {
  return mapAt(value, [...entriesOf(value), ...Object.entries(more)]);
}

export function fieldOf(value: Value | undefined, ...names: string[]): Value | undefined {
  return names.reduce((part, name) => (part?.kind === 'map' ? part.fields.get(name) : undefined), value);
}

export function textOf(value: Value | undefined): string | undefined {
  return value?.kind === 'text' ? value.text : undefined;
}

export function entriesOf(value: Value | undefined): [string, Value][] {
  return value?.kind === 'map' ? [...value.fields] : [];
}

/** A single value counts as a list of one. */
export function itemsOf(value: Value | undefined): Value[] {
  return value?.kind === 'list' ? value.items : value ? [value] : [];
}

/** Rebuilds a tree from the top. A part that aliases share is rebuilt once. */
export function rebuilt(
  root: Value,
  replace: (value: Value, rebuild: (part: Value) => Value) => Value | undefined,
): Value {
  const done = new Map<Value, Value>();
  function rebuild(value: Value): Value {
    const known = done.get(value);
    if (known) {
      return known;
    }
    done.set(value, unknownAt(value));
    const result = replace(value, rebuild) ?? withParts(value);
    done.set(value, result);
    return result;
  }
  function withParts(value: Value): Value {
    if (value.kind === 'map') {
      return { ...value, fields: new Map([...value.fields].map(([name, part]) => [name, rebuild(part)])) };
    }
    return value.kind === 'list' ? { ...value, items: value.items.map(rebuild) } : value;
  }
  return rebuild(root);
}
