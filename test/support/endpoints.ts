import { expect } from 'vitest';
import { teamRulesSchema } from '../../src/config/team-rules';
import { assumeMasked } from '../../src/report/masked';
import type { EndpointFacts } from '../../src/security/endpoints/facts';
import { endpointFindings } from '../../src/security/endpoints/findings/endpoint-findings';
import { servicesIn } from '../../src/security/endpoints/rpc/proto-services';
import { seedsOf } from '../../src/security/endpoints/seeds';
import type { FlowProject } from '../../src/security/flow/scanner';
import type { RuleDocument } from '../../src/security/rules/compile-rules';
import { rulesWith } from '../../src/security/rules/team';
import { projectOf, testScanner } from './flows';

type Files = Record<string, string>;

const ROUTE_MARK = /(?:\/\/|#) route (.+)$/;

/** Maps them in this thread. `documents` are a team's rule files, and `like` is as for `projectOf`. */
export async function endpointsIn(
  files: Files,
  documents: RuleDocument[] = [],
  scanner = testScanner().scanner,
  like?: FlowProject,
) {
  const project = await projectOf(files, like);
  const rules = rulesWith(documents);
  const { services } = await servicesIn(Object.keys(files), (path) => files[path]);
  const seeds = await seedsOf(project.files, (path) => files[path], rules, services, Object.keys(files));
  const maps = await scanner.endpoints(project, {
    team: teamRulesSchema.parse({}),
    rules: documents,
    seeds,
    depth: 'full',
  });
  const endpoints = maps.flatMap((map) =>
    map.endpoints.map(({ route, behaviour }): EndpointFacts => ({ ...route, ...behaviour! })),
  );
  return {
    endpoints,
    findings: await endpointFindings(endpoints, (path) => assumeMasked(files[path]!), rules),
  };
}

export function hasRouteMarks(text: string) {
  return text.split('\n').some((line) => ROUTE_MARK.test(line));
}

/**
 * A line with a comment such as `// route GET /a/:id authenticated, PUT /a/:id role` must declare exactly those.
 * No other line of a file with such a comment may declare any.
 */
export async function expectRoutes(files: Files, documents?: RuleDocument[]) {
  const marked = Object.entries(files).flatMap(([path, text]) =>
    text
      .split('\n')
      .flatMap((line, index) =>
        (ROUTE_MARK.exec(line)?.[1]?.split(', ') ?? []).map((route) => `${path}:${index + 1} ${route}`),
      ),
  );
  const { endpoints } = await endpointsIn(files, documents);
  const found = endpoints
    .filter(({ at }) => hasRouteMarks(files[at.file]!))
    .map(({ at, method, path, access }) => `${at.file}:${at.line} ${method} ${path} ${access}`);
  expect(found.sort()).toEqual(marked.sort());
  return endpoints;
}
