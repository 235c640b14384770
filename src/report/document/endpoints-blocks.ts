import type { Endpoint, EndpointsDetails } from '../details/endpoints';
import { type Block, section, table } from './blocks';

export function endpointsBlocks({ endpoints }: EndpointsDetails): Block[] {
  const doubts = new Map<string, number>();
  for (const { access, doubt } of endpoints) {
    if (access === 'unknown' && doubt !== undefined) {
      doubts.set(doubt, (doubts.get(doubt) ?? 0) + 1);
    }
  }
  return [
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

function rowOf({ kind, method, path, access, roles, guards, tables, file, line }: Endpoint): string[] {
  return [
    method === 'ANY' && kind !== 'http' ? kind : method,
    path,
    roles.length > 0 ? `${access}: ${roles.join(', ')}` : access,
    guards.map(({ name }) => name).join(', '),
    [...new Set(tables.map((use) => use.table))].join(', '),
    `${file}:${line}`,
  ];
}
