// What SQL writes to a column, and where rows are fetched. PHP does both through functions that name neither table
// nor column, so they are taken from the statement that the function has last written out.
// rules/php/databases.yml says what the calls that are added here mean.

import {
  binary,
  block,
  call,
  conditional,
  constant,
  declare,
  evaluate,
  list,
  member,
  name,
  not,
  opaque,
  openList,
  temporary,
} from '../../../code/ir/build';
import type { Argument, Expression } from '../../../code/ir/ir';

/** Stands for the part at a position while the statement is read. */
const PART = /…(\d+)…/g;
const VALUE = /…(\d+)…|(\?)|(?<![\w:]):(\w+)/g;
const TABLE = String.raw`[\x60"]?(?:…\d+…|\w+[\x60"]?\.[\x60"]?)?(\w+)[\x60"]?`;
const INSERT = new RegExp(
  String.raw`^\s*(?:insert|replace)\s+(?:ignore\s+)?into\s+${TABLE}\s*\(([^()]*)\)\s*values\s*\(([\s\S]*)`,
  'i',
);
const UPDATE = new RegExp(String.raw`^\s*(?:update|insert\s+into)\s+${TABLE}\s+set\s([\s\S]*)`, 'i');
const READ_TABLE = new RegExp(String.raw`\b(?:from|join)\s+${TABLE}`, 'gi');
const MAX_STATEMENT = 4000;

const FETCHES_ROW =
  /^(?:\w+_fetch_(?:assoc|array|row|object)|fetch(?:_?(?:assoc(?:iative)?|array|row|object))?|get_row)$/i;
const FETCHES_ROWS = /^(?:\w+_fetch_all|fetch_?all(?:associative)?|get_results)$/i;
const COUNTS_ROWS = /(?:rowCount|num_rows)$/i;
/** Comparisons of a count that are true only if there is a row, and those that are true if there is none. */
const SOME_ROW = /^(?:===?[1-9]|>0|>=1|!==?0)$/;
const NO_ROW = /^(?:===?0|<1|<=0|!==?1)$/;
/** With these, a row may come back although a value is in none. */
const MAY_NOT_MATCH = /\b(?:or|not|union|join|case)\b|\b(?:count|sum|min|max|avg|exists)\s*\(/i;

interface Written {
  table: string;
  /** The column of each `?`, by its number from 1, and of each `:name`. */
  columns: Map<string, string>;
}

export class StoredRows {
  private written: Written | undefined;
  private selected: { tables: string[]; columns: string[] } | undefined;
  /** The placeholders that the last query compares with a column, and the variables that were bound to them. */
  private sought: { labels: Set<string>; values: Expression[] } | undefined;

  /** Gives the parts of a text again. If it is a statement, those that it writes are also stored. */
  inStatement(parts: Expression[]): Expression[] {
    const [first] = parts;
    if (
      first?.kind !== 'constant' ||
      !/^\s*(?:select|insert|update|replace|delete)\s/i.test(String(first.value))
    ) {
      return parts;
    }
    const sql = parts
      .map((part, position) => (part.kind === 'constant' ? String(part.value) : `…${position}…`))
      .join('')
      .slice(0, MAX_STATEMENT);
    const { table, values } = writesOf(sql);
    this.written = table === undefined ? undefined : { table, columns: new Map() };
    this.sought = { labels: soughtIn(sql), values: [] };
    if (table === undefined) {
      this.selected = readsOf(sql) ?? this.selected;
      return parts;
    }
    const stored = [...parts];
    let count = 0;
    for (const [column, value] of values) {
      for (const [, position, mark, label] of value.matchAll(VALUE)) {
        const part = stored[Number(position)];
        if (part) {
          stored[Number(position)] = store(table, column, part);
        } else {
          this.written?.columns.set(mark ? String(++count) : (label ?? ''), column);
        }
      }
    }
    return stored;
  }

  /** Gives a call's arguments again. Those that it binds to a placeholder are also stored. */
  inBinding(callee: string, args: Argument[]): Argument[] {
    const [first] = args;
    const bound = (key: Expression | number | undefined, value: Expression): Expression => {
      const label = typeof key === 'object' ? (key.kind === 'constant' ? key.value : '') : key;
      const placeholder = String(label).replace(':', '');
      const column = this.written?.columns.get(placeholder);
      if (this.sought?.labels.has(placeholder) && isPlace(value)) {
        this.sought.values.push(value);
      }
      return this.written && column !== undefined ? store(this.written.table, column, value) : value;
    };
    const skipped = callee === 'bind_param' ? 1 : callee === 'mysqli_stmt_bind_param' ? 2 : undefined;
    return args.map((argument, position) => {
      const { value } = argument;
      if (skipped !== undefined || (/^bind(Param|Value)$/.test(callee) && position === 1)) {
        return {
          ...argument,
          value: bound(skipped === undefined ? first?.value : position - skipped + 1, value),
        };
      }
      if (/^execute(_query)?$/.test(callee) && value.kind === 'list') {
        value.items = value.items.map((item, place) => ({ ...item, value: bound(place + 1, item.value) }));
      } else if (callee === 'execute' && value.kind === 'record') {
        value.entries = value.entries.map((entry) => ({ ...entry, value: bound(entry.key, entry.value) }));
      }
      return argument;
    });
  }

  /** The result of a call, which may also be a row of the tables that were last asked. */
  fetched(callee: string, result: Expression): Expression {
    const isMany = FETCHES_ROWS.test(callee);
    if (!this.selected || !(isMany || FETCHES_ROW.test(callee))) {
      return result;
    }
    const { tables, columns } = this.selected;
    const rows = tables.flatMap((table) => {
      const row = (): Expression => call(result, name(result, '%fetch'), [constant(result, table)]);
      const byPosition = list(
        result,
        columns.map((column) => member(result, row(), column)),
      );
      return /fetch_?row$/i.test(callee) ? byPosition : /array$/i.test(callee) ? [row(), byPosition] : row();
    });
    const { start, end } = result;
    const held = temporary(result, 'row');
    const any = (isMany ? [openList(result, rows)] : rows).reduce(
      (others, row) => conditional(result, opaque(result), row, others),
      name(result, held),
    );
    return block({ start, end }, [declare(result, held, result)], isMany ? any : this.ifFound(any));
  }

  /** Gives a comparison again. If it asks whether the last query gave a row, it also says what was found. */
  counted(left: Expression, token: string, right: Expression, comparison: Expression): Expression {
    const count = left.kind === 'call' ? left.callee : left;
    if (
      !this.sought?.values.length ||
      right.kind !== 'constant' ||
      !('name' in count && COUNTS_ROWS.test(count.name ?? ''))
    ) {
      return comparison;
    }
    const test = `${token}${right.value}`;
    if (NO_ROW.test(test)) {
      return not(comparison, this.ifFound(not(comparison, comparison)));
    }
    return SOME_ROW.test(test) ? this.ifFound(comparison) : comparison;
  }

  /** `result` is true only if the last query gave a row. */
  private ifFound(result: Expression): Expression {
    const values = structuredClone(this.sought?.values ?? []);
    return values.length > 0
      ? binary(result, 'and', call(result, name(result, '%found'), values), result)
      : result;
  }
}

/** Reading it again gives the same, and does nothing else. */
function isPlace(value: Expression): boolean {
  return value.kind === 'member' || value.kind === 'index' ? isPlace(value.object) : value.kind === 'name';
}

function store(table: string, column: string, value: Expression): Expression {
  const { start, end } = value;
  const held = temporary(value, 'stored');
  const row: Expression = {
    kind: 'record',
    start,
    end,
    entries: [{ key: constant(value, column), value: name(value, held) }],
  };
  const storing = call(value, name(value, '%store'), [constant(value, table), row]);
  return value.kind === 'constant'
    ? value
    : block(value, [declare(value, held, value), evaluate(storing)], name(value, held));
}

function writesOf(sql: string): { table?: string; values: [column: string, value: string][] } {
  const [, inserted, columns = '', given = ''] = INSERT.exec(sql) ?? [];
  if (inserted !== undefined) {
    const values = listed(given);
    return {
      table: inserted,
      values: listed(columns).map((column, position) => [columnOf(column), values[position] ?? '']),
    };
  }
  const [, table, assignments = ''] = UPDATE.exec(sql) ?? [];
  const pairs = listed(assignments.split(/\swhere\s/i)[0] ?? '').map((pair) => pair.split('='));
  return { table, values: pairs.map(([column = '', value = '']) => [columnOf(column), value]) };
}

function readsOf(sql: string): { tables: string[]; columns: string[] } | undefined {
  const [, columns] = /^\s*select\s+(?:distinct\s)?([\s\S]*?)\sfrom\s/i.exec(sql) ?? [];
  const tables = [...new Set([...sql.matchAll(READ_TABLE)].map(([, table = '']) => table))];
  return columns === undefined ? undefined : { tables, columns: listed(columns).map(columnOf) };
}

/** The placeholders whose value every row of a query's result has in a column. Each `?` goes by its number from 1. */
function soughtIn(sql: string): Set<string> {
  const labels = new Set<string>();
  let count = 0;
  const isExact = /^\s*select\s/i.test(sql) && !MAY_NOT_MATCH.test(sql);
  for (const { 2: mark, 3: label, index } of isExact ? sql.matchAll(VALUE) : []) {
    const own = mark ? String(++count) : label;
    if (own !== undefined && /[\w`"]\s*=[\s(]*$/.test(sql.slice(0, index).slice(-20))) {
      labels.add(own);
    }
  }
  return labels;
}

function columnOf(written: string): string {
  return /(\w+)\W*$/.exec(written.replace(PART, '').slice(-80))?.[1] ?? '';
}

/** Splits at the commas outside quotes and brackets, up to a bracket that was not opened. */
function listed(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/'[^']*'|"[^"]*"|[\s\S]/g)) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth < 0) {
      break;
    }
    if (token === ',' && depth === 0) {
      items.push('');
    } else {
      items[items.length - 1] += token;
    }
  }
  return items;
}
