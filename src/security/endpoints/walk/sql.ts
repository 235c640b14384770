// The tables and the conditions of a statement's text.
import type { Endpoint } from '../../../report/details/endpoints';
import { flatten, force, type Held, principal, textOf, type Value } from '../evaluator/values';

type Action = Endpoint['tables'][number]['does'];

export interface SqlUse {
  table: string;
  does: Action;
  /** A value is missing where it is not known what fills its placeholder. */
  compared: { column: string; value: Value | undefined; placeholder: string }[];
}

const ACTIONS: Record<string, Action> = {
  select: 'read',
  with: 'read',
  from: 'read',
  insert: 'create',
  replace: 'create',
  update: 'update',
  delete: 'delete',
};
const STATEMENT = /^[\s(]*(select|from|with|insert|replace|update|delete)\s/i;
const TABLE =
  /(?<!\bfor\s|\bkey\s|\bdo\s)\b(?:from|join|into|update)\s+(?:fetch\s+)?(?:[\w"`[\]]+\.)?["`[]?([a-z_]\w*)/gi;
/** A part that is not known is its position between two marks. */
const MARK = '\uE000';
const PLACEHOLDER = `\\?\\d*|%s|\\$\\d+|%\\(\\w+\\)s|[:@]\\w+|${MARK}\\d+${MARK}`;
const CONDITION = new RegExp(
  `(\\w+)["\`\\]]?\\s*(?:=|\\bin\\b|\\blike\\b)\\s*(?:any\\s*)?[('"%\\s]*(${PLACEHOLDER})`,
  'gi',
);

/** For values that a row of calls gathers, as `.addValue('id', id)` does. */
function addedAs(name: string, value: Value | undefined): Held | undefined {
  const { args: [key, given] = [], receiver } = (value?.kind === 'object' && value.made) || {};
  return key && textOf(force(key)) === name ? given : receiver && addedAs(name, receiver);
}

/** Empty if it is no statement. A list is the fixed parts of a tagged template. */
export function readSql(statement: Value, given: readonly Value[]): SqlUse[] {
  const holes: Value[] = [];
  const hole = (value: Value): string => `${MARK}${holes.push(value) - 1}${MARK}`;
  const written = (value: Value): string => {
    const options =
      value.kind === 'choice'
        ? value.options.filter((option) => option.kind === 'text' || textOf(option))
        : [];
    if (options.length > 0) {
      // A statement that grows by its conditions has all of them in its longest form.
      return options.map(written).reduce((a, b) => (b.length > a.length ? b : a));
    }
    return value.kind === 'text'
      ? value.parts.map((part) => (typeof part === 'string' ? part : written(part))).join('')
      : (textOf(value) ?? hole(value));
  };
  const text =
    statement.kind === 'list'
      ? statement.items
          .map(
            (part, position) =>
              written(force(part)) +
              given
                .slice(position, position + 1)
                .map(hole)
                .join(''),
          )
          .join('')
      : written(statement);
  const does = ACTIONS[STATEMENT.exec(text)?.[1]?.toLowerCase() ?? ''];
  if (!does) {
    return [];
  }
  const bound = flatten(given, 1);
  const filling = (placeholder: string, offset: number): Value | undefined => {
    if (placeholder.startsWith(MARK)) {
      return holes[Number(placeholder.slice(1, -1))];
    }
    if (/^(\?\d*|%s|\$\d+)$/.test(placeholder)) {
      return bound[
        /\d/.test(placeholder)
          ? Number(placeholder.slice(1)) - 1
          : (text.slice(0, offset).match(/\?|%s/g)?.length ?? 0)
      ];
    }
    const name = /\w+/.exec(placeholder)?.[0] ?? '';
    const held = bound
      .map(principal)
      .map((value) =>
        value.kind === 'object' ? (value.fields?.get(name) ?? addedAs(name, value)) : undefined,
      )
      .find(Boolean);
    return held && force(held);
  };
  const start = text.search(/\bwhere\b/i);
  const compared = [...text.matchAll(CONDITION)]
    .filter(({ index }) => start >= 0 && index > start)
    .map(({ 1: column = '', 2: placeholder = '', index }) => ({
      column,
      value: filling(placeholder, index),
      placeholder: placeholder.slice(1) || String(text.slice(0, index).split('?').length),
    }));
  const tables = [...new Set([...text.matchAll(TABLE)].map(([, table = '']) => table))];
  return tables.map((table, position) => ({
    table,
    does: position === 0 ? does : 'read',
    compared: position === 0 ? compared : [],
  }));
}
