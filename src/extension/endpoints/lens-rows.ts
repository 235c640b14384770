// What stands above the handlers of one file.
import { groupBy } from '../../base/collections';
import { plural } from '../../base/format';
import { firstFew, shorten } from '../../base/text';
import { ACCESS_LEVELS, type Endpoint } from '../../report/details/endpoints';
import { ACCESS_LOOKS, accessLabel, endpointName } from '../../report/endpoint-wording';
import { plainLine, withoutIcons } from '../editor/plain-text';
import { TextChange } from '../tracking/range-tracking';

const MOST_A_LINE = 3;
const LONGEST_NAME = 70;

export interface LensRow {
  line: number;
  title: string;
  tooltip: string;
  /** What a click lists. */
  endpoints: Endpoint[];
}

/** `analysed` is the text that the endpoints' lines refer to. A line that has changed since has no lens. */
export function lensRows(
  all: readonly Endpoint[],
  path: string,
  analysed: string,
  current: string,
): LensRow[] {
  // A route whose handler is in another file has a lens too.
  const lineOf = ({ handler, file, line }: Endpoint): number | undefined =>
    handler?.file === path ? handler.line : file === path ? line : undefined;
  const byLine = groupBy(all.filter(lineOf), (endpoint) => lineOf(endpoint) ?? 1);
  const change = byLine.size > 0 && analysed !== current ? new TextChange(analysed, current) : undefined;
  return [...byLine].flatMap(([line, endpoints]) => {
    const now = change?.followLink({ line, column: 1, endLine: line, endColumn: 1 });
    return now?.stale ? [] : rowsFor(endpoints).map((row) => ({ ...row, line: now?.range.line ?? line }));
  });
}

/** The most open come first, so that none hides among the rest. */
function rowsFor(endpoints: readonly Endpoint[]): Omit<LensRow, 'line'>[] {
  const sorted = endpoints.toSorted(
    (a, b) => ACCESS_LEVELS.indexOf(a.access) - ACCESS_LEVELS.indexOf(b.access),
  );
  const rest = sorted.length > MOST_A_LINE ? sorted.splice(MOST_A_LINE - 1) : [];
  const more = { title: plural(rest.length, 'more endpoint'), tooltip: 'List them', endpoints: rest };
  return [...sorted.map(rowOf), ...(rest.length > 0 ? [more] : [])];
}

function rowOf(endpoint: Endpoint): Omit<LensRow, 'line'> {
  const { access, guards, doubt } = endpoint;
  const { icon, meaning } = ACCESS_LOOKS[access];
  const names = [...new Set(guards.map(({ name }) => name))];
  const parts = [
    access === 'unknown' ? 'Access unknown' : accessLabel(endpoint),
    shorten(endpointName(endpoint), LONGEST_NAME),
    firstFew(names, 2),
  ];
  return {
    // An ordinary space after an icon is not drawn.
    title: `$(${icon})\u00a0${withoutIcons(parts.filter(Boolean).join(' · '))}`,
    tooltip: plainLine(
      [meaning, doubt, 'Click for its guards, tables and sinks.'].filter(Boolean).join('. '),
    ),
    endpoints: [endpoint],
  };
}
