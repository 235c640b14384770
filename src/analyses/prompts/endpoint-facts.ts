// What a model is told of endpoints.
import { groupBy } from '../../base/collections';
import { collapseSpaces, firstFew, shorten } from '../../base/text';
import { assumeMasked, type MaskedText } from '../../report/masked';
import type { EndpointFacts } from '../../security/endpoints/facts';
import { titleOf } from '../../security/endpoints/findings/flaw';
import type { Masker } from '../../workspace/snapshot-types';

const MAX_NAMED = 6;
const MAX_LINE_LENGTH = 700;
const ORIGINS = { caller: 'request', user: 'signed-in user', other: 'other' };

export const ENDPOINTS_HEADING =
  'Endpoints, with the access that their guards give. A guard may still be unsound, and the lists of data may lack some.';

/** Where its code is read: the handler, or else the declaration. */
export function homeOf({ handler, at }: EndpointFacts): EndpointFacts['at'] {
  return handler?.at ?? at;
}

/** One line each, under the name of the handler's file. */
export function endpointLines(endpoints: readonly EndpointFacts[], describe = inFull): string[] {
  return [...groupBy(endpoints, (endpoint) => homeOf(endpoint).file)].flatMap(([file, inFile]) => [
    `In ${JSON.stringify(file)}:`,
    ...inFile.map((endpoint) => `- ${shorten(collapseSpaces(describe(endpoint)), MAX_LINE_LENGTH)}`),
  ]);
}

export function inBrief(endpoint: EndpointFacts): string {
  const { access, guards, roles, kind } = endpoint;
  return [
    `${titleOf(endpoint)} (${kind === 'http' ? '' : `${kind}, `}line ${homeOf(endpoint).line}): ${access}`,
    guards.length > 0 && ` by ${named(guards.map(({ name }) => name))}`,
    roles.length > 0 && ` [${named(roles)}]`,
  ]
    .filter(Boolean)
    .join('');
}

export function inFull(endpoint: EndpointFacts): string {
  const { doubt, tables, templates } = endpoint;
  const data = tables.map(({ does, table, conditions }) => {
    const where = conditions
      .map(({ column, from }) => (column === '…' ? column : `${column}: ${ORIGINS[from]}`))
      .join(', ');
    return `${does}s ${table}${where && ` (${where})`}`;
  });
  return [
    inBrief(endpoint),
    doubt && `Unsure: ${doubt}`,
    data.length > 0 && `Data: ${named(data)}`,
    templates.length > 0 && `Renders ${named(templates)}`,
  ]
    .filter(Boolean)
    .join('. ');
}

/** For lines made of paths and of the code model's names and constants, which it masks. None can close a tag. */
export function asFacts(lines: readonly string[], masker: Masker): MaskedText {
  return masker.withoutKnown(assumeMasked(lines.join('\n').replaceAll('</', '< /')));
}

function named(names: readonly string[]): string {
  return firstFew([...new Set(names)], MAX_NAMED);
}
