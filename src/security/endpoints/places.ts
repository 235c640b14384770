// Sites, and the lines that they stand for.
import { LineMap } from '../../base/line-map';
import type { Span } from '../../code/ir/ir';
import { fileOf, idOf } from '../../code/model/file-model';
import type { Program } from '../../code/model/program';
import { type Location, locationSchema } from '../../report/finding';
import { classCodeOf } from './evaluator/machine';
import type { EndpointMap, SavedMap } from './facts';

const WHOLE = '@whole';
const START = '@start';
const LINE = '@line';

/** The site of all of a function's lines. */
export function wholeOf(id: string): string {
  return id + WHOLE;
}

export function startOf(file: string): string {
  return idOf(file, START);
}

/** For a file that is not code. */
export function lineOf(file: string, line: number): string {
  return idOf(file, LINE + line);
}

/** Defines the query, and gives what turns a saved map into one with lines. */
export function defineLocating(program: Program): (saved: SavedMap) => EndpointMap {
  const { queries } = program;
  const lines = queries.define('endpoint-lines', {
    compute: (path) => {
      const text = program.text(path)?.text ?? '';
      return { hash: program.hash(path), text, map: new LineMap(text) };
    },
    isBulky: true,
    describe: ({ hash }) => hash ?? '',
  });
  const locate = queries.define('endpoint-place', {
    compute: (site): Location => {
      const cut = site.lastIndexOf('@');
      const [id, part] = [site.slice(0, cut), site.slice(cut)];
      const file = fileOf(id);
      if (part === START) {
        return { file, line: 1, column: 1, endLine: 1, endColumn: 1 };
      }
      if (part.startsWith(LINE)) {
        const line = Number(part.slice(LINE.length));
        return { file, line, column: 1, endLine: line, endColumn: 1 };
      }
      const { text, map } = lines(file);
      const offsets = [...(program.function(id) ?? classCodeOf(program, id)).fingerprint.positions.keys()];
      const [start = 0, end = 0] = part
        .slice(1)
        .split('-')
        .map((position) => offsets[Number(position)]);
      const span = part === WHOLE ? extentOf(offsets, text, map) : { start, end };
      return { file, ...map.rangeOf(span.start, Math.max(span.start, span.end)) };
    },
    schema: locationSchema,
  });
  const placed = <Fact extends { at: string }>(fact: Fact): Omit<Fact, 'at'> & { at: Location } => ({
    ...fact,
    at: locate(fact.at),
  });
  return ({ endpoints, unfinished }) => ({
    unfinished,
    endpoints: endpoints.map(({ route, behaviour }) => ({
      route: placed(route),
      behaviour: behaviour && {
        ...behaviour,
        handler: behaviour.handler && placed(behaviour.handler),
        undescribed: behaviour.undescribed.map((one) => ({
          ...placed(one),
          definition: one.definition === undefined ? undefined : locate(one.definition),
        })),
        guards: behaviour.guards.map(placed),
        tables: behaviour.tables.map(placed),
        sinks: behaviour.sinks.map(placed),
        functions: behaviour.functions.map(placed),
      },
    })),
  });
}

/** The IR has no place for what closes a body, so that is found by indentation. */
function extentOf(offsets: readonly number[], text: string, map: LineMap): Span {
  const real = offsets.filter((offset) => offset > 0);
  const start = offsets[0] === 0 ? 0 : real.reduce((a, b) => Math.min(a, b), text.length);
  const lineText = (line: number): string => text.slice(map.startOf(line), map.endOf(line));
  const indent = lineText(map.lineAt(start)).search(/\S/);
  const first = map.lineAt(start);
  let last = map.lineAt(real.reduce((a, b) => Math.max(a, b), start));
  const isClosed = (line: number): boolean => line > first && lineText(line).search(/\S/) <= indent;
  for (
    let line = last + 1;
    line <= map.lineCount && !isClosed(last) && (last > first || /[{(:]\s*$/.test(lineText(first)));
    line++
  ) {
    const own = lineText(line).search(/\S/);
    if (own > indent || (own === indent && /^\s*([)\]}]|end\b)/.test(lineText(line)))) {
      last = line;
    } else if (own >= 0) {
      break;
    }
  }
  return { start, end: map.endOf(last) };
}
