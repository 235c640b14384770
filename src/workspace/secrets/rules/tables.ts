import { type Role, secretsAmong } from '../judge-value';
import { kindOfName, NAME_KEYWORDS } from '../names';
import { argumentsAt } from '../reading/expressions';
import { keywords } from '../reading/keywords';
import { candidates, endOf, lineEnd, type Span } from '../reading/literals';
import type { Source } from '../reading/source';
import type { Secret } from '../secret';

const INSERT_WORD = keywords('insert ');
const DELIMITERS = ['\t', '|', ';', ',', '  '];
const MAX_HEADER = 2000;
/** A title may stand above a file's header. Further down, a line that reads like one is more likely a row. */
const HEADER_REACH = 200;
const INSERT = /INSERT (?:IGNORE )?INTO [^\s(]{1,100}\s{0,20}\(([^()]{1,2000})\)\s{0,80}VALUES\s{0,80}\(/gi;
const NEXT_ROW = /\s{0,80},\s{0,200}\(/y;

/** Values in a column that is headed by a secret's name: in CSV, Markdown, aligned text, and SQL's INSERT. */
export function findInTables(source: Source): Secret[] {
  return [
    ...(source.context.syntax === 'prose' ? inDelimitedText(source) : []),
    ...(source.mentions(INSERT_WORD) ? inInserts(source) : []),
  ];
}

function roleOf(heading: string): Role | undefined {
  const kind =
    /^[\p{L}\d _.*`"'[\]()-]{1,40}$/u.test(heading) && heading.split(' ').length <= 4
      ? kindOfName(heading)
      : undefined;
  return kind && { name: heading, kind };
}

function inDelimitedText(source: Source): Secret[] {
  const { text, context } = source;
  const secrets: Secret[] = [];
  let end = 0;
  for (const { start, value: line } of source.linesMentioning(NAME_KEYWORDS)) {
    // A row of the table above.
    if (start < end) {
      continue;
    }
    end = start + line.length;
    const certainty = /\.[ct]sv$/.test(context.name) && start < HEADER_REACH ? 'certain' : 'possible';
    const delimiter =
      line.length <= MAX_HEADER ? DELIMITERS.find((each) => line.trim().includes(each)) : undefined;
    const roles = delimiter ? cellsOf(line, start, delimiter).map(({ value }) => roleOf(value)) : [];
    while (delimiter && roles.some((role) => role && role.kind !== 'related') && end < text.length) {
      const next = lineEnd(text, end + 1);
      const row = text.slice(end + 1, next);
      const cells = cellsOf(row, end + 1, delimiter);
      // A spreadsheet may leave out empty rows and the empty cells at a row's end.
      if (certainty === 'possible' && cells.length !== roles.length) {
        break;
      }
      for (const [column, cell] of cells.entries()) {
        const role = roles[column];
        secrets.push(...(role ? secretsAmong(role, candidates(cell, certainty), context) : []));
      }
      end = next;
    }
  }
  return secrets;
}

const CELLS = new Map(
  DELIMITERS.map((delimiter) => {
    const cell =
      delimiter === '  '
        ? String.raw`(\S+(?: \S+){0,20})`
        : `(?<=^|[${delimiter}]) *(?:"((?:[^"]|""){0,4096})"|([^${delimiter}]*))`;
    return [delimiter, new RegExp(cell, 'dg')];
  }),
);

function cellsOf(line: string, offset: number, delimiter: string): Span[] {
  return [...line.matchAll(CELLS.get(delimiter) ?? /$/g)].map((match) => {
    const group = match[1] === undefined ? 2 : 1;
    const value = match[group]?.trimEnd() ?? '';
    const start = offset + (match.indices?.[group]?.[0] ?? 0);
    return /^`.+`$/.test(value) ? { start: start + 1, value: value.slice(1, -1) } : { start, value };
  });
}

function inInserts({ text, context }: Source): Secret[] {
  const secrets: Secret[] = [];
  for (const { 0: opening, 1: columns = '', index } of text.matchAll(INSERT)) {
    const roles = columns.split(',').map((column) => roleOf(column.trim()));
    let position: number | undefined = roles.some(Boolean) ? index + opening.length : undefined;
    while (position !== undefined) {
      const { list, end } = argumentsAt(text, position);
      for (const [column, { literal }] of list.entries()) {
        const role = roles[column];
        secrets.push(...(role ? secretsAmong(role, candidates(literal, 'certain'), context) : []));
      }
      position = endOf(NEXT_ROW, text, end);
    }
  }
  return secrets;
}
