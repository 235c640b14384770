import type { Settings } from '../../config/settings';
import type { TeamRules } from '../../config/team-rules';
import { paced, pacedFlatMap } from '../../platform/paced';
import { type Depth, NO_DEPTH } from '../../report/details/depth';
import type { Quiet } from '../../report/details/security';
import type { Finding } from '../../report/finding';
import type { Problem, Scope } from '../../report/report';
import type { SkippedFile, SkipReason } from '../../report/skip';
import type { EndpointFacts } from '../../security/endpoints/facts';
import { endpointFindings } from '../../security/endpoints/findings/endpoint-findings';
import { Reach } from '../../security/endpoints/reach';
import type { QuickFix } from '../../security/fixes/quick-fix';
import type { Flow, Flows, Sighting, Trial } from '../../security/flow/requests';
import { flowFindings } from '../../security/flow-findings';
import {
  infrastructureFindings,
  uncheckedFiles,
  unreadNotices,
} from '../../security/infrastructure/findings';
import { forVersionsInUse } from '../../security/library-versions';
import type { Rules } from '../../security/rules/rule-types';
import { type ProjectRules, rulesOf } from '../../security/rules/team-files';
import { secretFindings } from '../../security/secret-findings';
import { languageOf } from '../../workspace/languages';
import type { FileRole, FileRoles } from '../../workspace/roles/file-roles';
import type { OnFileProgress } from '../../workspace/snapshot-types';
import type { CodeView } from '../analysis';
import { byRounds } from '../round-progress';
import { coversFile, coversLocation } from '../scope';
import { depthOfRules, notCovered, thinnedNotices, unknownFrameworks } from './not-covered';

export interface RuleQuery {
  settings: Settings;
  scope: Scope;
  /** Default: those of the view. */
  projectRules?: ProjectRules;
  /** Files that count as the application's, whatever their role. */
  ownFiles?: ReadonlySet<string>;
  trial?: Trial;
  progress?: (label: string) => OnFileProgress;
}

export interface RuleResults {
  /** Secrets, flows, missing guards and flaws of infrastructure, with the rules' own settings applied, but not the parts, threshold or dismissals. */
  findings: Finding[];
  /** By the id of their finding, in whose file they lie. */
  fixes: ReadonlyMap<string, QuickFix>;
  /** All of the project's, whatever the scope. */
  endpoints: readonly EndpointFacts[];
  /** Files on which the work was cut short. */
  unfinished: SkippedFile[];
  notices: Problem[];
  /** Faults in the team's rule files. */
  errors: Problem[];
  /** What the rules could not look at, among the files that pass the test. */
  notCovered(isSubject: (path: string) => boolean): Problem[];
  depth: Depth;
  quiet: Quiet;
  /** Only from a trial. */
  sightings?: Sighting[];
}

export const NOTHING_FOUND: RuleResults = {
  fixes: new Map(),
  findings: [],
  endpoints: [],
  unfinished: [],
  notices: [],
  errors: [],
  notCovered: () => [],
  depth: NO_DEPTH,
  quiet: { tests: 0, examples: 0, copied: 0, generated: 0 },
};

/** Everything that the rules find in the scope, or on a way that passes through it. */
export async function findByRules(
  view: CodeView,
  { settings, scope, projectRules, ownFiles, trial, progress }: RuleQuery,
): Promise<RuleResults> {
  const { snapshot, code } = await view.local();
  const masker = await snapshot.masker(progress?.('Scanning for secrets'));
  const files = masker.paths.filter((path) => coversFile(scope, path));
  const graph = await code.importGraph(progress?.('Reading imports'));
  const roles = await code.roles();
  const holders = await snapshot.readMany(masker.holders.filter((path) => coversFile(scope, path)));
  const secrets = await pacedFlatMap(holders, ({ path, text }) => {
    const masked = masker.file(path);
    return masked ? secretFindings({ path, role: roles.of(path), text, masked }, masker.secretsIn(path)) : [];
  });

  const { rules, documents, faults } = projectRules ?? (await rulesOf(snapshot));
  // A flow into the scope can start anywhere.
  const isWanted = wantedFiles(settings, scope, roles, ownFiles);
  const team = teamRulesOf(settings);
  // These come first, since the end of the flows lets go of the parsed code.
  progress?.('Finding endpoints')(0, 0);
  const mapped = await code.endpoints({ isWanted, team, rules, documents, trial });
  const fromEndpoints = await endpointFindings(mapped.endpoints, (path) => masker.file(path), rules);
  const found = await code.flows({
    paths: masker.paths.filter(isWanted),
    team,
    rules: documents,
    trial,
    progressOf: progress && byRounds(progress, 'Following untrusted data'),
  });
  const inScope = found.flows.filter((flow) => isWanted(flow.file) && touches(flow, scope));
  const flows = await forVersionsInUse(inScope, rules, () => view.packages());
  const { indexed } = graph;
  const fixes = new Map<string, QuickFix>();
  const fromFlows = await flowFindings(flows, (path) => masker.file(path), rules, {
    files: indexed.files,
    onFix: (id, fix) => fixes.set(id, fix),
    reach: await Reach.of(mapped.endpoints),
  });
  const deployed = await code.infrastructure({
    isWanted,
    isSubject: (path) => coversFile(scope, path),
    documents,
  });
  const fromInfrastructure = await infrastructureFindings(
    deployed.matches,
    (path) => masker.file(path),
    rules,
  );
  const depth = await paced(() => depthOfRules(files, indexed));
  const unknown = await unknownFrameworks(files.filter(isWanted), graph, rules);
  const partlyParsed = [
    ...new Set([...depth.partlyParsed, ...found.partlyParsed.filter((path) => coversFile(scope, path))]),
  ].sort();
  const quiet = files.filter((path) => !isWanted(path) && languageOf(path).kind === 'code');

  return {
    findings: withRuleSettings(
      [
        ...secrets.filter((finding) => coversLocation(scope, finding)),
        ...fromFlows.filter((finding) => !repeatsSecret(finding, secrets)),
        ...[...fromEndpoints, ...fromInfrastructure].filter((finding) => coversLocation(scope, finding)),
      ],
      settings,
    ),
    fixes,
    sightings: found.sightings,
    endpoints: mapped.endpoints,
    unfinished: [
      ...indexed.unfinished,
      ...unfinishedIn(found),
      ...uncheckedFiles(deployed.faults),
      ...unfinishedRoutes(mapped.unfinished),
    ].filter(({ file }) => coversFile(scope, file)),
    notices: unknownRules(settings, rules),
    errors: ruleErrors(faults),
    notCovered: (isSubject) => [
      ...notCovered(
        files.filter((path) => isWanted(path) && isSubject(path)),
        graph,
        partlyParsed,
        unknown,
      ),
      ...unreadNotices(deployed.faults.filter(({ file }) => coversFile(scope, file) && isSubject(file))),
      ...thinnedNotices(found.thinned.filter(({ file }) => coversFile(scope, file) && isSubject(file))),
    ],
    depth: { ...depth, partlyParsed },
    quiet: countQuiet(
      quiet.map((path) => roles.of(path)),
      snapshot.skipped().filter(({ file }) => coversFile(scope, file)),
    ),
  };
}

export function ruleErrors(faults: ProjectRules['faults']): Problem[] {
  return faults.map(({ file, line, message }) => ({
    code: 'bad-team-rule',
    message: `${file}:${line}: ${message}`,
    remedy: 'None of this file’s rules were applied. Correct it, and scan again.',
    file,
  }));
}

export function unfinishedRoutes(files: readonly string[]): SkippedFile[] {
  return files.map((file) => ({
    file,
    reason: 'deadline',
    detail: 'The search for its endpoints reached its bound',
  }));
}

export function teamRulesOf({ security: { sources, sinks, sanitizers } }: Settings): TeamRules {
  return { sources, sinks, sanitizers };
}

/** Tests, documentation and examples are quiet, unless the user points at them. */
export function wantedFiles(
  { security }: Settings,
  scope: Scope,
  roles: FileRoles,
  ownFiles?: ReadonlySet<string>,
): (path: string) => boolean {
  const named = { paths: scope.paths.filter((path) => !roles.isOwn(path) || !roles.isOwn(`${path}/`)) };
  return (path) =>
    roles.isOwn(path) ||
    ownFiles?.has(path) ||
    (security.includeTests && roles.of(path) !== 'copied') ||
    (named.paths.length > 0 && coversFile(named, path));
}

function countQuiet(roles: readonly FileRole[], skipped: readonly SkippedFile[]): Quiet {
  const withRole = (wanted: FileRole): number => roles.filter((role) => role === wanted).length;
  const withReason = (wanted: SkipReason): number => skipped.filter(({ reason }) => reason === wanted).length;
  return {
    tests: withRole('test'),
    examples: withRole('example'),
    copied: withRole('copied') + withReason('vendored'),
    generated: withReason('generated'),
  };
}

function touches(flow: Flow, scope: Scope): boolean {
  return [flow, ...flow.steps].some((place) => coversLocation(scope, place));
}

export function withRuleSettings(findings: readonly Finding[], { security }: Settings): Finding[] {
  return findings.flatMap((finding) => {
    const severity = security.rules[finding.ruleId ?? ''] ?? finding.severity;
    if (severity === finding.severity) {
      return finding;
    }
    return severity === 'off' ? [] : { ...finding, severity };
  });
}

export function unfinishedIn({ bounded, unparsed }: Flows): SkippedFile[] {
  return [
    ...bounded.map(({ file, line, name }) => ({
      file,
      detail: `The analysis of ${name || 'a function'} on line ${line} reached its bound`,
    })),
    ...unparsed.map((file) => ({ file, detail: 'It is nested too deeply, or too slow to parse' })),
  ].map((skip) => ({ ...skip, reason: 'deadline' }));
}

function unknownRules({ security }: Settings, { weaknesses }: Rules): Problem[] {
  return Object.keys(security.rules)
    .filter((id) => !Object.hasOwn(weaknesses, id) && !/^(secret\/|advisory\/|cwe-\d+$)/.test(id))
    .map((id) => ({
      code: 'setting-ignored',
      message: `"security.rules.${id}" was ignored: there is no such rule.`,
    }));
}

/** A key that is written where it is used is one flaw, and the secret's finding has the exact place. */
function repeatsSecret({ ruleId, file, line, endLine }: Finding, secrets: readonly Finding[]): boolean {
  return (
    ruleId === 'literal-key' &&
    secrets.some(
      (secret) =>
        secret.file === file &&
        secret.line >= line &&
        secret.line <= (endLine ?? line) &&
        secret.confidence !== 'low',
    )
  );
}
