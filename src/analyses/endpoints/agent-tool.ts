import * as z from 'zod';
import { formatCount, plural } from '../../base/format';
import { oneLine } from '../../base/printable';
import { accessSchema, type Endpoint } from '../../report/details/endpoints';
import { findingSections } from '../../report/document/finding-blocks';
import { describeAccess, describeInputs, endpointName, stepsOf } from '../../report/endpoint-wording';
import type { ReportOf } from '../../report/report';
import { type FoundEndpoint, findEndpoints } from '../../report/routes/find-endpoints';
import { type AgentTool, listed, optionalPath, type Result, sectionsOf, summaryOf } from '../agent-tool';
import type { NoOptions } from '../descriptor';

/** More than this get a line each. */
const MOST_IN_FULL = 10;

const args = z.object({
  path: optionalPath.describe(
    'A file or folder that declares or handles them, relative to the project root. For a URL, use "route".',
  ),
  route: z
    .string()
    .max(2000)
    .optional()
    .describe(
      'A request such as "GET /api/bills/42", a part of a path, or the name of a guard, handler or table.',
    ),
  access: z.enum(accessSchema.options).optional().describe('Only those with this access.'),
});
type Args = z.infer<typeof args>;

export const listEndpoints: AgentTool<'endpoints', NoOptions, Args> = {
  name: 'list_endpoints',
  title: 'Endpoints',
  description:
    'List the routes and RPCs that the project serves, with who can call each, and find those that lack a guard ' +
    `or an owner check. Up to ${MOST_IN_FULL} come with their guards, handler, inputs, tables and sinks. Use it to find the code for a URL.`,
  args,
  options: () => ({}),
  present,
};

function present(report: ReportOf<'endpoints'>, { route = '', access }: Args): Result {
  const all = report.details.endpoints;
  const found = findEndpoints(all, route).filter(({ endpoint }) => !access || endpoint.access === access);
  const isFiltered = route.trim() !== '' || access !== undefined;
  const keyOf = ({ method, path, file }: Pick<Endpoint, 'method' | 'path' | 'file'>): string =>
    `${method} ${path} ${file}`;
  const keys = new Set(found.map(({ endpoint }) => keyOf(endpoint)));
  const findings = report.findings.filter(({ endpoints = [] }) =>
    endpoints.some((one) => keys.has(keyOf(one))),
  );
  const title = `Endpoints (${formatCount(found.length)})`;
  return {
    standing: [
      'Access "unknown" may be guarded or not. Routes of frameworks without rules, and gateways, are not seen.',
      ...(isFiltered
        ? [`Matching the filters: ${formatCount(found.length)} of ${plural(all.length, 'endpoint')}.`]
        : []),
    ],
    sections: [
      ...sectionsOf([summaryOf(report), ...findingSections({ ...report, findings })]),
      found.length > MOST_IN_FULL ? listed(title, found.map(inBrief)) : { title, entries: found.map(inFull) },
    ],
  };
}

function headOf({ endpoint, by }: FoundEndpoint): string {
  const caveat = by === 'end' ? ' (only the end of the URL matches)' : '';
  return `${endpointName(endpoint)}${caveat}: ${describeAccess(endpoint)}`;
}

function inBrief(found: FoundEndpoint): string {
  const { guards, file, line } = found.endpoint;
  const by = guards.length > 0 ? `, by ${guards.map(({ name }) => name).join(', ')}` : '';
  return `${headOf(found)}${by} (${file}:${line})`;
}

function inFull(found: FoundEndpoint): string {
  const { endpoint } = found;
  const steps = stepsOf(endpoint).map(
    ({ title, name, note, file, line }) => `- ${title} ${name}${note && `, ${note}`} (${file}:${line})`,
  );
  const inputs = describeInputs(endpoint);
  return [
    `### ${headOf(found)}`,
    endpoint.doubt && `In doubt: ${endpoint.doubt}`,
    inputs && `Inputs: ${inputs}`,
    ...steps,
  ]
    .flatMap((line) => (line ? oneLine(line) : []))
    .join('\n');
}
