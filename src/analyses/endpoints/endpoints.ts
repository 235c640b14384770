import { formatCount, plural } from '../../base/format';
import { accessSchema, type Endpoint } from '../../report/details/endpoints';
import type { Location } from '../../report/finding';
import type { EndpointFacts } from '../../security/endpoints/facts';
import { endpointFindings } from '../../security/endpoints/findings/endpoint-findings';
import { rulesOf } from '../../security/rules/team-files';
import { type Analysis, type AnalysisContext, NOTHING_PLANNED, type Survey } from '../analysis';
import { coversFile, coversLocation } from '../scope';
import {
  ruleErrors,
  teamRulesOf,
  unfinishedRoutes,
  wantedFiles,
  withRuleSettings,
} from '../security/rule-findings';
import { shownFindings } from '../security/shown-findings';
import { loadDismissals, subjectOf, withMaskedReason } from '../security/triage/dismissals';

export const endpoints: Analysis = {
  needsModel: false,
  quotesEvidence: false,
  survey,
  blank: () => ({ type: 'endpoints', details: { endpoints: [] } }),
};

const ACCESS_WORDS = {
  public: 'public',
  authenticated: 'for signed-in users',
  role: 'for a role',
  unknown: 'of unknown access',
};

async function survey(context: AnalysisContext): Promise<Survey> {
  const { snapshot, settings, scope, code } = context;
  const masker = await snapshot.masker(context.progress('Reading files'));
  await code.importGraph(context.progress('Reading imports'));
  const { rules, documents, faults } = await rulesOf(snapshot);
  const isWanted = wantedFiles(settings, scope, await code.roles());
  context.progress('Finding endpoints')(0, 0);
  // An endpoint in the scope is mounted, guarded and compared anywhere.
  const found = await code.endpoints({ isWanted, team: teamRulesOf(settings), rules, documents });
  const listed = found.endpoints.filter(
    ({ at, handler }) => coversLocation(scope, at) || (handler && coversLocation(scope, handler.at)),
  );
  const flaws = (await endpointFindings(found.endpoints, (path) => masker.file(path), rules)).filter(
    (finding) => coversLocation(scope, finding),
  );
  const dismissals = await loadDismissals(snapshot.root);
  await dismissals.follow(flaws, subjectOf(snapshot, masker, context));
  const findings = dismissals.apply(shownFindings(withRuleSettings(flaws, settings), settings), (path) =>
    masker.file(path),
  );
  return {
    analyzedFiles: masker.paths.filter((path) => coversFile(scope, path)),
    unfinished: unfinishedRoutes(found.unfinished).filter(({ file }) => coversFile(scope, file)),
    errors: ruleErrors(faults),
    plan: async () => NOTHING_PLANNED,
    merge: () => ({
      type: 'endpoints',
      details: { endpoints: listed.map(reported) },
      summary: summaryOf(listed),
      findings: findings.map((finding) => withMaskedReason(finding, masker)),
      recommendations: [],
    }),
  };
}

function summaryOf(listed: readonly EndpointFacts[]): string {
  const counts = accessSchema.options.flatMap((access) => {
    const count = listed.filter((endpoint) => endpoint.access === access).length;
    return count > 0 ? `${formatCount(count)} ${ACCESS_WORDS[access]}` : [];
  });
  return listed.length > 0
    ? `${plural(listed.length, 'endpoint')}: ${counts.join(', ')}.`
    : 'No endpoints were found. Pollux sees only those of frameworks that it has rules for.';
}

function onLine<Fact extends { at: Location }>({
  at,
  ...fact
}: Fact): Omit<Fact, 'at'> & { file: string; line: number } {
  return { ...fact, file: at.file, line: at.line };
}

export function reported(facts: EndpointFacts): Endpoint {
  const { kind, framework, method, path, at, access, doubt, roles, guards, handler, inputs, tables, sinks } =
    facts;
  return {
    ...onLine({ method, path, at }),
    access,
    doubt,
    roles,
    guards: guards.map(onLine),
    kind,
    framework,
    handler: handler && { ...onLine(handler), endLine: handler.at.endLine },
    inputs,
    tables: tables.map(onLine),
    sinks: sinks.map(onLine),
  };
}
