import { InputError } from '../../../base/errors';
import { pacedEach } from '../../../platform/paced';
import { NO_DEPTH } from '../../../report/details/depth';
import type { Finding } from '../../../report/finding';
import { isAdvisory } from '../../../report/package-findings';
import { type ChangeOptions, type Changes, changesSince } from '../../../workspace/changes/changed-files';
import { findMergeBase } from '../../../workspace/changes/merge-base';
import { excludedBy } from '../../../workspace/changes/skip-rules';
import type { Analysis, AnalysisContext, CodeView, Merged, Survey } from '../../analysis';
import { isPackageFile } from '../../dependencies/projects';
import { coversFile } from '../../scope';
import { findByRules, type RuleResults, withRuleSettings } from '../rule-findings';
import { securityScan, securitySurvey } from '../security';
import { shownFindings } from '../shown-findings';
import { analyseBase, withoutIgnored } from './base-findings';
import { briefingFor } from './change-briefing';
import { nearChanges } from './changed-lines';
import { type ChangeDetails, describeChanges } from './changes-summary';
import { compareSides, type DiffedFile, filesOf } from './compare';
import { endpointChanges } from './compare-endpoints';
import { findDeletedSecrets } from './deleted-secrets';
import { hunksBetween } from './line-diff';
import { SecretsSeen } from './secrets-seen';

const NOTHING_FOUND: RuleResults = {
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

/** A security review of what differs from the merge base with `since`. */
export function reviewChanges(since: string, sarifFiles: readonly string[]): Analysis {
  return {
    ...securityScan(sarifFiles),
    survey: (context) => survey({ ...context, scope: { paths: context.scope.paths } }, since, sarifFiles),
  };
}

async function survey(
  shared: AnalysisContext,
  since: string,
  sarifFiles: readonly string[],
): Promise<Survey> {
  const context = { ...shared, ...(await shared.local()) };
  const { snapshot, settings, scope, mayStartProcesses, signal } = context;
  const options: ChangeOptions = { mayStartProcesses, signal, maxFileBytes: settings.maxFileBytes };
  const mergeBase = await findMergeBase(snapshot.root, since, options);
  if (snapshot.commit === null) {
    throw new InputError(`The repository around ${snapshot.root} ignores it, so it has no history.`);
  }
  const masker = await snapshot.masker(context.progress('Scanning for secrets'));
  const changes = await changesSince(snapshot, mergeBase, options);

  const seen = new SecretsSeen(await context.code.roles());
  const { base, before, after, files } = await analyseBothSides(context, changes, seen);
  const compared = await compareSides(context, { before, after, files, unread: changes.unread });
  const isExcluded = excludedBy(settings.exclude);
  const history = await findDeletedSecrets({
    root: snapshot.root,
    mergeBase,
    options,
    isWanted: (path) => coversFile(scope, path) && !isExcluded(path) && !changes.skippedTracked.has(path),
    accountedFor: new Set([
      ...(await seen.learnFrom(snapshot)),
      ...(await seen.learnFrom((await base.local()).snapshot)),
    ]),
    takenIds: new Set(after.findings.map(({ id }) => id)),
    seen,
  });
  const deleted = withRuleSettings(history.findings, settings).map(
    (finding): Finding => ({ ...seen.hideIn(finding), change: 'new' }),
  );

  const unknown = withoutIgnored(shownFindings(compared.unknown, settings), snapshot.skipped());
  const affected = compared.findings.filter(({ change }) => change === 'new').flatMap(filesOf);
  const briefing = await briefingFor(shared, {
    files: files.filter(({ file }) => !shared.snapshot.isPrivate(file)),
    affected,
    base,
    wasHidden: changes.wasHidden,
    seen,
  });
  const changed = new Set(files.map(({ file }) => file));
  const inner = await securitySurvey(shared, {
    sarifFiles,
    rules: {
      ...after,
      findings: [...after.findings, ...deleted],
      unfinished: [...after.unfinished, ...before.unfinished.filter(({ file }) => masker.file(file))],
      notices: [...after.notices, ...history.notices, ...unknown.notices],
    },
    isSubject: (path) => changed.has(path),
    reviewFiles: briefing.reviewFiles,
    extraFacts: briefing.extraFacts,
    packageFiles: [...files.map(({ file }) => file), ...changes.skippedTracked].filter(
      (file) => isPackageFile(file) && coversFile(scope, file) && !isExcluded(file),
    ),
    label: labeller([...compared.findings, ...deleted], files, await nearChanges(context, files)),
  });

  const details: ChangeDetails = {
    since: masker.text(since),
    mergeBase,
    files: files.filter(({ file }) => coversFile(scope, file)).map(({ file, status }) => ({ file, status })),
    resolved: shownFindings(compared.resolved, settings).map((finding) => seen.hideIn(finding)),
    unknown: unknown.findings.map((finding) => seen.hideIn(finding)),
    endpoints: endpointChanges(compared.endpoints, (text) => seen.hide(text)),
  };
  return {
    ...inner,
    plan: async (round) => {
      const planned = await inner.plan(round);
      return { ...planned, tasks: planned.tasks.map(briefing.withQuotedFiles) };
    },
    merge: (answers) => withChanges(inner.merge(answers), details),
  };
}

async function analyseBothSides(
  context: AnalysisContext,
  changes: Changes,
  seen: SecretsSeen,
): Promise<{ base: CodeView; before: RuleResults; after: RuleResults; files: DiffedFile[] }> {
  if (changes.files.length + changes.unread.length === 0) {
    return { base: context, before: NOTHING_FOUND, after: NOTHING_FOUND, files: [] };
  }
  // The base goes first, so that the engine is left with today's text for the checks while typing.
  const { view: base, rules: before } = await analyseBase(context, changes, seen);
  const after = await findByRules(context, context);
  const baseMasker = await (await base.local()).snapshot.masker();
  const files: DiffedFile[] = [];
  await pacedEach(changes.files, (file) => {
    // A deleted file that is ignored, generated or oversized was never part of the project.
    if (file.status !== 'deleted' || baseMasker.file(file.file) !== undefined) {
      files.push({ ...file, hunks: hunksBetween(file.oldText, file.text) });
    }
  });
  return { base, before, after, files };
}

/** Only the rules can be run on the base. Other findings go by where they lie. */
function labeller(
  labelled: readonly Finding[],
  files: readonly DiffedFile[],
  isNear: (finding: Finding) => boolean,
): (finding: Finding) => Finding | undefined {
  const byId = new Map(labelled.map(({ id, change }) => [id, change]));
  const changed = new Set(files.map(({ file }) => file));
  return (finding) => {
    if (isAdvisory(finding)) {
      return { ...finding, change: isOnChangedLine(finding, files) ? 'new' : 'unknown' };
    }
    if (finding.origin === 'rule') {
      const change = byId.get(finding.id);
      return change && { ...finding, change };
    }
    const isTouched = finding.origin === 'model' || filesOf(finding).some((file) => changed.has(file));
    return isTouched ? { ...finding, change: isNear(finding) ? 'new' : 'unknown' } : undefined;
  };
}

/** The next line of a manifest is another package, so being near a change means nothing. */
function isOnChangedLine({ file, line }: Finding, files: readonly DiffedFile[]): boolean {
  const hunks = files.find((each) => each.file === file)?.hunks ?? [];
  return hunks.some(({ newLine, newCount }) => newLine <= line && line < newLine + newCount);
}

function withChanges(merged: Merged, changes: ChangeDetails): Merged {
  if (merged.type !== 'security') {
    return merged;
  }
  const opening = describeChanges(changes, merged.findings);
  const hasMore = changes.files.length + merged.findings.length > 0 && merged.summary !== '';
  return {
    ...merged,
    details: { ...merged.details, changes },
    summary: hasMore ? `${opening}\n\n${merged.summary}` : opening,
  };
}
