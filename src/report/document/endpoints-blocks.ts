import { formatCount } from '../../base/format';
import type { ChangedEndpoint, Endpoint, EndpointChanges } from '../details/endpoints';
import {
  describeAccess,
  describeGuards,
  describeWeakening,
  endpointName,
  methodOf,
} from '../endpoint-wording';
import { isCounted } from '../finding';
import type { ReportOf } from '../report';
import { type Block, list, section, table } from './blocks';

const FIRST_FINDINGS = 10;

export function endpointsBlocks({ details: { endpoints }, findings }: ReportOf<'endpoints'>): Block[] {
  // The findings in full come after a table that may be long.
  const missing = findings
    .filter(isCounted)
    .map(
      ({ severity, title, file, line, endpoints: [first] = [] }) =>
        `${severity.toUpperCase()}: ${title} (${first ? `${endpointName(first)}, ` : ''}${file}:${line})`,
    );
  const doubts = new Map<string, number>();
  for (const { access, doubt } of endpoints) {
    if (access === 'unknown' && doubt !== undefined) {
      doubts.set(doubt, (doubts.get(doubt) ?? 0) + 1);
    }
  }
  return [
    ...section('Missing checks', list(missing, FIRST_FINDINGS)),
    ...section(
      'Endpoints',
      table(['Method', 'Path', 'Access', 'Guards', 'Tables', 'Place'], endpoints.map(rowOf)),
    ),
    ...section(
      'Why access is unknown',
      table(
        ['Reason', 'Endpoints'],
        [...doubts].map(([doubt, count]) => [doubt, String(count)]),
      ),
    ),
  ];
}

export function endpointChangeBlocks(changes: EndpointChanges | undefined): Block[] {
  const part = <One extends ChangedEndpoint>(
    title: string,
    all: readonly One[] = [],
    describe: (endpoint: One) => string,
  ): Block[] =>
    section(
      `${title} (${formatCount(all.length)})`,
      list(all.map((one) => `${endpointName(one)} (${one.file}:${one.line}): ${describe(one)}`)),
    );
  return [
    ...part('Endpoints that lost a guard or became public', changes?.weakened, describeWeakening),
    ...part('Endpoints added', changes?.added, describeGuards),
    ...part('Endpoints removed', changes?.removed, (one) => `was ${describeAccess(one)}`),
  ];
}

function rowOf(endpoint: Endpoint): string[] {
  const { path, guards, tables, file, line } = endpoint;
  return [
    methodOf(endpoint),
    path,
    describeAccess(endpoint),
    guards.map(({ name }) => name).join(', '),
    [...new Set(tables.map((use) => use.table))].join(', '),
    `${file}:${line}`,
  ];
}
