// What accepted proposals do to a scan.
import type { ProjectFile } from '../../config/project-files';
import type { AccessChange, Affected, Effect, TeachDetails } from '../../report/details/teach';
import type { Finding } from '../../report/finding';
import type { SkippedFile } from '../../report/skip';
import type { EndpointFacts } from '../../security/endpoints/facts';
import type { Sighting } from '../../security/flow/requests';
import { type ProjectRules, rulesOf } from '../../security/rules/team-files';
import { type Accepted, makesSafe, overlaps } from '../../security/teach/proposal';
import { type PlannedChange, planChanges, type RuleFolder } from '../../security/teach/rule-changes';
import type { AnalysisContext } from '../analysis';
import { findByRules } from '../security/rule-findings';
import { shownFindings } from '../security/shown-findings';

/** A rule holds everywhere, whichever folder it was learned in. */
const WHOLE_PROJECT = { paths: [] };

export interface Tried extends Pick<TeachDetails, 'rules' | 'refused' | 'changes' | 'effect'> {
  unfinished: SkippedFile[];
}

export const NOTHING_TRIED: Tried = { rules: [], refused: [], changes: [], unfinished: [] };

/** The team's rules as they would be. `fault` is the first thing wrong with the files that change. */
export async function rulesAfter(
  { snapshot }: AnalysisContext,
  accepted: readonly Accepted[],
  folder: RuleFolder,
): Promise<ProjectRules & { fault: string | undefined }> {
  const changed: ProjectFile[] = planChanges(accepted, folder).map(({ file, text }) => ({
    path: file,
    text,
  }));
  const isChanged = (file: string): boolean => changed.some(({ path }) => path === file);
  const rules = await rulesOf(snapshot, [...folder.files.filter(({ path }) => !isChanged(path)), ...changed]);
  return { ...rules, fault: rules.faults.find(({ file }) => isChanged(file))?.message };
}

export async function tryRules(
  context: AnalysisContext,
  accepted: readonly Accepted[],
  folder: RuleFolder,
): Promise<Tried> {
  if (accepted.length === 0) {
    return NOTHING_TRIED;
  }
  const { settings } = context;
  const query = (label: string): Parameters<typeof findByRules>[1] => ({
    settings,
    scope: WHOLE_PROJECT,
    progress: () => context.progress(label),
  });
  const before = await findByRules(context, query('Scanning without the proposed rules'));
  const after = await findByRules(context, {
    ...query('Scanning with the proposed rules'),
    projectRules: await rulesAfter(context, accepted, folder),
    trial: {},
  });
  const sitesOf = ({ call }: Accepted): Sighting[] =>
    after.sightings?.filter(({ name }) => name === call) ?? [];
  // One that applied nowhere had no part in the scan, so the scan holds without it.
  const kept = accepted.filter((rule) =>
    rule.role === 'guard'
      ? doubtsBy(rule, after.endpoints) < doubtsBy(rule, before.endpoints)
      : sitesOf(rule).length > 0,
  );
  const { removed, ...others } = compare(
    shownFindings(before.findings, settings),
    shownFindings(after.findings, settings),
  );
  const hiders = new Map(removed.map((finding) => [finding, hidersOf(finding, kept, sitesOf)]));
  return {
    rules: kept.map((rule) => {
      const { call, role, weaknesses, operands, grants, reason, place } = rule;
      const hides = removed.filter((finding) => hiders.get(finding)?.includes(rule)).map(affected);
      return { call, role, weaknesses, operands, grants, reason, file: place.file, line: place.line, hides };
    }),
    refused: accepted
      .filter((rule) => !kept.includes(rule))
      .map(({ call, role }) => ({ call, role, reason: 'In a scan, the rule applied to no code.' })),
    changes: planChanges(kept, folder).map(withoutText),
    effect:
      kept.length > 0
        ? {
            ...others,
            removed: removed.map(affected),
            endpoints: accessChanges(before.endpoints, after.endpoints),
          }
        : undefined,
    unfinished: [...before.unfinished, ...after.unfinished],
  };
}

function doubtsBy({ call }: Accepted, endpoints: readonly EndpointFacts[]): number {
  return endpoints.filter(({ undescribed }) => undescribed.some((step) => step.call === call)).length;
}

function accessChanges(before: readonly EndpointFacts[], after: readonly EndpointFacts[]): AccessChange[] {
  const keyOf = ({ method, path, at }: EndpointFacts): string => `${method} ${path} ${at.file}:${at.line}`;
  const earlier = new Map(before.map((endpoint) => [keyOf(endpoint), endpoint.access]));
  return after.flatMap((endpoint) => {
    const { method, path, at, access } = endpoint;
    const was = earlier.get(keyOf(endpoint)) ?? access;
    return was === access ? [] : { method, path, file: at.file, line: at.line, was, access };
  });
}

function withoutText({ file, hash, insertions, diff }: PlannedChange): TeachDetails['changes'][number] {
  return { file, hash, insertions, diff };
}

/** The code is the same on both sides, so a place is all the identity that a finding needs. */
function compare(
  before: readonly Finding[],
  after: readonly Finding[],
): Omit<Effect, 'removed'> & { removed: Finding[] } {
  const keyOf = ({ ruleId, file, line, column }: Finding): string => `${ruleId} ${file}:${line}:${column}`;
  const earlier = new Map(before.map((finding) => [keyOf(finding), finding.confidence ?? 'high']));
  const later = new Set(after.map(keyOf));
  return {
    added: after.filter((finding) => !earlier.has(keyOf(finding))).map(affected),
    removed: before.filter((finding) => !later.has(keyOf(finding))),
    changed: after
      .map((finding) => ({ ...affected(finding), was: earlier.get(keyOf(finding)) }))
      .filter(({ was, confidence }) => was !== undefined && was !== confidence),
  };
}

function affected({ title, ruleId = '', severity, confidence = 'high', file, line }: Finding): Affected {
  return { title, ruleId, severity, confidence, file, line };
}

/** The rules on its trace. A check stands beside the way of the data, so failing that, those in one of its files. */
function hidersOf(
  finding: Finding,
  rules: readonly Accepted[],
  sitesOf: (rule: Accepted) => Sighting[],
): Accepted[] {
  const places = [finding, ...(finding.trace ?? [])];
  const isOnTrace = (rule: Accepted): boolean =>
    sitesOf(rule).some((site) => places.some((place) => overlaps(site, place)));
  const isInFile = (rule: Accepted): boolean =>
    sitesOf(rule).some((site) => places.some(({ file }) => file === site.file));
  const able = rules.filter((rule) => makesSafe(rule) && rule.weaknesses.includes(finding.ruleId ?? ''));
  const choices = [able.filter(isOnTrace), able.filter(isInFile), rules.filter(isOnTrace), able];
  return choices.find(({ length }) => length > 0) ?? [];
}
