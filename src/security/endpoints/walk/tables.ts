// Applies the `tables` rules: which tables a call reads or writes, and on what conditions.
import type { Endpoint, TableCondition } from '../../../report/details/endpoints';
import type { TableRule } from '../../rules/endpoint-schema';
import { siteOf } from '../evaluator/machine';
import { holds, rulesFor, shown, valuesAt } from '../evaluator/operands';
import {
  argumentsOf,
  type Call,
  force,
  joinText,
  nameOf,
  type ObjectValue,
  optionsOf,
  originIn,
  originOf,
  peek,
  principal,
  record,
  textOf,
  USER,
  type Value,
} from '../evaluator/values';
import { readSql, type SqlUse } from './sql';
import type { Walk } from './walk';

export interface TableUse extends Pick<Endpoint['tables'][number], 'table' | 'does' | 'conditions'> {
  at: string;
  /** For each condition of a statement, the name or the number that its value is bound by. */
  placeholders?: readonly string[];
}

const MAX_NESTING = 5;
const MANAGED = /([A-Z]\w*)\.objects$/;
/** Keys that join conditions or compare, and are no columns. */
const OPERATOR =
  /^(\$\w+|AND|OR|NOT|and|or|not|in|is|some|every|equals|eq|contains|[lg]te?|startsWith|mode)$/;

export function noteTables(walk: Walk, call: Call, result: ObjectValue): void {
  for (const rule of rulesFor(walk.machine.book.tables, call)) {
    const uses = holds(call, rule.when)
      ? rule.sql
        ? bySql(rule, call)
        : byOperands(walk, rule, call, result.query)
      : [];
    if (uses.length > 0) {
      noteUses(walk, uses, result, originIn(valuesAt(call, rule.values))?.from === 'caller');
      return;
    }
  }
}

/** The first is the query that `result` builds or answers. */
export function noteUses(
  walk: Walk,
  uses: readonly TableUse[],
  result: ObjectValue,
  writesInput: boolean,
): void {
  const { trail, request } = walk;
  const [use] = uses;
  trail.tables.push(...uses.filter((one) => one !== result.query));
  const origins = new Set(use?.conditions.map(({ from }) => from));
  // A row that only the user picks is theirs, and any other is nobody's word.
  Object.assign(result, {
    query: use,
    origin: origins.has('user') && !origins.has('caller') ? USER : undefined,
  });
  const isChosen = origins.has('caller') || writesInput;
  // What is checked only after this is checked too late.
  trail.passes ||= request.handler !== undefined && walk.isServing && use?.does !== 'read' && isChosen;
}

export function usesIn(statement: readonly SqlUse[], call: Call): TableUse[] {
  return statement.map(({ table, does, compared }) => ({
    table,
    does,
    conditions: compared.map(({ column, value }) => conditionOn(column, value)),
    placeholders: compared.map(({ placeholder }) => placeholder),
    at: siteOf(call.frame, call.at),
  }));
}

function bySql(rule: TableRule, call: Call): TableUse[] {
  const values = valuesAt(call, rule.sql);
  // What turns rows into objects may stand before the values.
  const isValue = (value: Value): boolean =>
    value.kind !== 'function' && !/^class$|Mapper$/i.test(nameOf(value));
  for (const [position, value] of values.entries()) {
    const bound = rule.bound ? valuesAt(call, rule.bound) : values.slice(position + 1).filter(isValue);
    const uses = usesIn(readSql(value, bound), call);
    if (uses.length > 0) {
      return uses;
    }
  }
  return [];
}

/** A reference such as `Note::getOwnerId` names its property. */
function columnsIn({ machine }: Walk, value: Value): string[] {
  return value.kind === 'function'
    ? [...(machine.program.function(value.id)?.callees ?? [])].map((getter) =>
        getter.replace(/^(?:get|is)(.)/, (_, first: string) => first.toLowerCase()),
      )
    : shown(value);
}

/** A rule without `table` adds to the query that its receiver has begun. */
function byOperands(walk: Walk, rule: TableRule, call: Call, begun: TableUse | undefined): TableUse[] {
  if (rule.placeholder !== undefined) {
    const [key] = valuesAt(call, rule.placeholder).flatMap(shown);
    const [value] = valuesAt(call, rule.value);
    begun?.conditions.forEach((condition, position) => {
      Object.assign(
        condition,
        begun.placeholders?.[position] === key && conditionOn(condition.column, value),
      );
    });
    return begun ? [begun] : [];
  }
  const [column] = valuesAt(call, rule.column).flatMap((value) => columnsIn(walk, value));
  const conditions = [
    ...valuesAt(call, rule.where).flatMap(
      (value) => clauseIn(value, rule, call) ?? conditionsIn(value, undefined, 0),
    ),
    ...valuesAt(call, rule.id).map((value) => conditionOn('id', value)),
    ...(column === undefined
      ? []
      : valuesAt(call, rule.value)
          .slice(0, 1)
          .map((value) => conditionOn(column, value))),
  ];
  // A query or a row that is given in a table's place keeps its conditions.
  const [given] = valuesAt(call, rule.table)
    .filter((value) => value !== call.receiver)
    .map(principal);
  if (given?.kind === 'object' && given.query && given.made) {
    const does = rule.does === 'create' ? 'update' : (rule.does ?? 'read');
    given.query.conditions.push(...conditions);
    return [Object.assign(given.query, { does })];
  }
  const table = valuesAt(call, rule.table)
    .map((value) => tableNamed(walk, principal(value)))
    .find(Boolean);
  const isBegun = begun && (table === undefined || begun.table === '' || rule.keepsTable);
  if (isBegun) {
    // Saving a new row again is still a part of making it.
    const does = begun.does === 'create' && rule.does === 'update' ? 'create' : (rule.does ?? begun.does);
    Object.assign(begun, { does, table: begun.table || (table ?? '') });
    begun.conditions.push(...conditions);
    return [begun];
  }
  // A builder may be told its table later.
  const mayBegin =
    table !== undefined ||
    (rule.does !== undefined &&
      rule.table === undefined &&
      (rule.where === undefined || rule.bound !== undefined));
  return mayBegin
    ? [{ table: table ?? '', does: rule.does ?? 'read', conditions, at: siteOf(call.frame, call.at) }]
    : [];
}

/** With `bound`, a text is what follows `WHERE`, an instance has columns, and what the request gives is a key. */
function clauseIn(value: Value, { bound }: TableRule, call: Call): TableCondition[] | undefined {
  const known = principal(value);
  if (bound === undefined) {
    return undefined;
  }
  if (known.kind === 'object' && known.made?.construct && known.type !== undefined) {
    return [...(known.fields ?? [])].map(([column, held]) => conditionOn(column, force(held)));
  }
  if (known.kind === 'object' && known.origin && known.type === undefined) {
    return [conditionOn('id', known)];
  }
  const isText = known.kind === 'text' || textOf(known) !== undefined;
  const [use] = isText ? readSql(joinText(['select from t where ', known]), valuesAt(call, bound)) : [];
  return use?.compared.map(({ column, value: other }) => conditionOn(column, other));
}

/** A text, a class, an instance, what is reached through a class, or else the last member. */
function tableNamed(walk: Walk, value: Value): string | undefined {
  let owner: Value | undefined = value;
  while (owner?.kind === 'object' && owner.type === undefined) {
    owner = owner.parent ?? owner.made?.receiver;
  }
  const type = owner?.kind === 'class' ? owner.id : value.kind === 'object' ? value.type : undefined;
  if (type !== undefined) {
    walk.trail.models.add(type);
    return nameOf({ kind: 'class', id: type });
  }
  // A library's model is known only by the name before its manager.
  const model =
    value.kind === 'object'
      ? value.names.map((name) => MANAGED.exec(name)?.[1]).findLast(Boolean)
      : undefined;
  return (
    textOf(value) ??
    model ??
    (value.kind === 'object' ? (value.step ?? /\.([A-Z_]+)$/.exec(value.names.join())?.[1]) : undefined)
  );
}

export function conditionOn(column: string, value: Value | undefined): TableCondition {
  return { column, from: (value && originOf(value)?.from) ?? 'other' };
}

/** From a record of columns, a comparison, a list of them, or a call that joins them. */
function conditionsIn(value: Value, column: string | undefined, depth: number): TableCondition[] {
  // Of several records of conditions, the last is the one that holds when nothing else is asked for.
  const records = optionsOf(value).filter((option) => option.kind === 'object' && !option.isOpen);
  const known = records.at(-1) ?? principal(value);
  if (depth > MAX_NESTING) {
    return [];
  }
  if (
    known.kind === 'list' &&
    (column === undefined || known.items.some((item) => item.kind === 'object' && !item.isOpen))
  ) {
    return known.items.flatMap((item) => conditionsIn(force(item), column, depth + 1));
  }
  if (known.kind === 'object' && known.compared) {
    return [conditionOn(known.compared.column, known.compared.value)];
  }
  const [label, item] =
    known.kind === 'object' ? ['Key', 'Value'].map((part) => peek(known.fields?.get(part))) : [];
  const named = textOf(label);
  if (named !== undefined && item) {
    return conditionsIn(record([[named, item]]), column, depth + 1);
  }
  if (known.kind === 'object' && known.fields && known.type === undefined && !known.made) {
    const own = [...known.fields].flatMap(([key, held]) => {
      const name = OPERATOR.test(key)
        ? column
        : column === undefined || column.includes('_')
          ? key
          : `${column}.${key}`;
      return conditionsIn(force(held), name, depth + 1);
    });
    return known.isOpen ? [...own, conditionOn('…', known)] : own;
  }
  if (column !== undefined) {
    return known.kind === 'constant' && known.value === null ? [] : [conditionOn(column, value)];
  }
  const [first, second] = known.kind === 'object' && known.made ? argumentsOf(known.made).map(force) : [];
  if (first?.kind === 'object' && first.step !== undefined && !first.origin && second) {
    return [conditionOn(first.step, second)];
  }
  if (first?.kind === 'object' && first.step !== undefined && !second && /null/i.test(nameOf(known))) {
    return [];
  }
  const { name = '', receiver } = (known.kind === 'object' && known.made) || {};
  if (
    first &&
    receiver?.kind === 'object' &&
    receiver.step !== undefined &&
    /^(eq|equal|in|like)$/.test(name)
  ) {
    return [conditionOn(receiver.step, first)];
  }
  const earlier = receiver?.kind === 'object' && receiver.made && /^(and|or)$/.test(name) ? [receiver] : [];
  const joined =
    known.kind === 'object' && known.made
      ? [...earlier, ...argumentsOf(known.made)].flatMap((held) =>
          conditionsIn(force(held), undefined, depth + 1),
        )
      : [];
  // Conditions that cannot be read may hold anything.
  return joined.length > 0 || known.kind === 'constant' ? joined : [conditionOn('…', known)];
}
