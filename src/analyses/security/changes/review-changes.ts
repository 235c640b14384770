import { pacedEach } from '../../../platform/paced';
import type { Finding } from '../../../report/finding';
import { isAdvisory } from '../../../report/package-findings';
import { type Changes, changesSince } from '../../../workspace/changes/changed-files';
import { excludedBy } from '../../../workspace/changes/skip-rules';
import type { Analysis, AnalysisContext, CodeView, Merged, Survey } from '../../analysis';
import { isPackageFile } from '../../dependencies/projects';
import { coversFile } from '../../scope';
import { findByRules, NOTHING_FOUND, ruleErrors, wantedFiles, withRuleSettings } from '../rule-findings';
import { securityScan, securitySurvey } from '../security';
import { shownFindings } from '../shown-findings';
import { analyseBase, type BaseQuery, withoutIgnored } from './base-findings';
import { briefingFor } from './change-briefing';
import { gapsOfChange } from './change-gaps';
import { nearChanges } from './changed-lines';
import { labelAdvisories } from './changed-packages';
import { type ChangeDetails, describeChanges, describeWeakening } from './changes-summary';
import { compareSides, type DiffedFile, filesOf, type Sides } from './compare';
import { endpointChanges } from './compare-endpoints';
import { findDeletedSecrets } from './deleted-secrets';
import { hunksBetween } from './line-diff';
import { startReview } from './review-start';
import { SecretsSeen } from './secrets-seen';

/** A security review of what differs from the merge base with `since`, or without that, of what is staged. */
export function reviewChanges({
  since,
  sarifFiles,
}: {
  since: string | undefined;
  sarifFiles: readonly string[];
}): Analysis {
  return {
    ...securityScan(sarifFiles),
    survey: (context) => survey({ ...context, scope: { paths: context.scope.paths } }, since, sarifFiles),
  };
}

async function survey(
  given: AnalysisContext,
  since: string | undefined,
  sarifFiles: readonly string[],
): Promise<Survey> {
  const { shared, mergeBase, commit, projectRules, hidden, weakened, options } = await startReview(
    given,
    since,
  );
  const context = { ...shared, ...(await shared.local()) };
  const { snapshot, settings, scope } = context;
  const masker = await snapshot.masker();
  const changes = await changesSince(snapshot, commit, options);

  const seen = new SecretsSeen(await context.code.roles());
  const sides = await analyseBothSides(context, changes, { seen, projectRules, localTexts: hidden.texts });
  const { base, before, after, files } = sides;
  const compared = await compareSides(context, { ...sides, unread: changes.unread });
  const isExcluded = excludedBy(settings.exclude);
  const accountedFor = new Set([
    ...(await seen.learnFrom(snapshot)),
    ...(await seen.learnFrom((await base.local()).snapshot)),
  ]);
  const history =
    since === undefined
      ? { findings: [], notices: [] }
      : await findDeletedSecrets({
          root: snapshot.root,
          mergeBase,
          options,
          isWanted: (path) =>
            coversFile(scope, path) && !isExcluded(path) && !changes.skippedTracked.has(path),
          accountedFor,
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
  const skipped = [...changes.skippedTracked.values()].filter(({ file }) => coversFile(scope, file));
  const packageFiles = [...changed, ...skipped.map(({ file }) => file)].filter(
    (file) => isPackageFile(file) && coversFile(scope, file) && !isExcluded(file),
  );
  const gaps = gapsOfChange({ commit, hidden, masker, scope, before, after, changed });
  const inner = await securitySurvey(shared, {
    sarifFiles,
    rules: {
      ...after,
      findings: [...after.findings, ...deleted],
      unfinished: [
        ...after.unfinished,
        ...before.unfinished.filter(({ file }) => masker.file(file)),
        ...gaps.own,
      ],
      errors: [
        ...ruleErrors(projectRules.faults.filter(({ file }) => commit.listing.touched.has(file))),
        ...gaps.errors,
      ],
      notices: [
        ...after.notices,
        ...history.notices,
        ...unknown.notices,
        ...ruleErrors(projectRules.faults.filter(({ file }) => !commit.listing.touched.has(file))),
      ],
    },
    isSubject: (path) => changed.has(path),
    reviewFiles: briefing.reviewFiles,
    extraFacts: briefing.extraFacts,
    packageFiles,
    labelAdvisories: (findings) =>
      labelAdvisories(shared, { commit, view: base, paths: packageFiles }, findings),
    label: labeller(
      [...compared.findings, ...deleted],
      changed,
      changes.skippedTracked,
      await nearChanges(context, files),
    ),
  });

  // They are no source, but their packages were read.
  const lockfiles = skipped.filter(({ file }) => packageFiles.includes(file));
  const details: ChangeDetails = {
    since: masker.text(since ?? 'HEAD'),
    isStaged: since === undefined || undefined,
    mergeBase,
    files: [
      ...files.filter(({ file }) => coversFile(scope, file)).map(({ file, status }) => ({ file, status })),
      ...lockfiles.map(({ file }) => ({
        file,
        status: commit.listing.base.has(file) ? ('modified' as const) : ('added' as const),
      })),
    ],
    notRead: [
      ...skipped.filter((skip) => !lockfiles.includes(skip)),
      ...gaps.own.filter(({ file }) => !changes.skippedTracked.has(file)),
    ],
    weakened,
    resolved: shownFindings(compared.resolved, settings).map((finding) => seen.hideIn(finding)),
    unknown: unknown.findings.map((finding) => seen.hideIn(finding)),
    endpoints: endpointChanges(compared.endpoints, (text) => seen.hide(text)),
  };
  return {
    ...inner,
    isConcern: (gap) => gaps.isConcern(gap) || (gap.reason === 'malformed' && packageFiles.length > 0),
    plan: async (round) => {
      const planned = await inner.plan(round);
      return { ...planned, tasks: planned.tasks.map(briefing.withQuotedFiles) };
    },
    merge: async (answers) => withChanges(await inner.merge(answers), details),
  };
}

async function analyseBothSides(
  context: AnalysisContext,
  changes: Changes,
  query: BaseQuery,
): Promise<Omit<Sides, 'unread'> & { base: CodeView }> {
  if (changes.files.length + changes.unread.length === 0) {
    return { base: context, before: NOTHING_FOUND, after: NOTHING_FOUND, files: [], isWanted: () => true };
  }
  // The base goes first, so that the engine is left with today's text for the checks while typing.
  const { view: base, rules: before } = await analyseBase(context, changes, query);
  const earlier = await base.local();
  const oldRoles = await earlier.code.roles();
  const ownFiles = new Set(
    changes.files.flatMap(({ file, status }) => (status === 'modified' && oldRoles.isOwn(file) ? file : [])),
  );
  const after = await findByRules(context, { ...context, projectRules: query.projectRules, ownFiles });
  const baseMasker = await earlier.snapshot.masker();
  const files: DiffedFile[] = [];
  await pacedEach(changes.files, (file) => {
    // A deleted file that is ignored, generated or oversized was never part of the project.
    if (file.status !== 'deleted' || baseMasker.file(file.file) !== undefined) {
      files.push({ ...file, hunks: hunksBetween(file.oldText, file.text) });
    }
  });
  const isWanted = wantedFiles(context.settings, context.scope, await context.code.roles(), ownFiles);
  return { base, before, after, files, isWanted };
}

/** Only the rules can be run on the base. Other findings go by where they lie. */
function labeller(
  labelled: readonly Finding[],
  changed: ReadonlySet<string>,
  changedUnread: Changes['skippedTracked'],
  isNear: (finding: Finding) => boolean,
): (finding: Finding, isOfWholeFile: boolean) => Finding | undefined {
  const byId = new Map(labelled.map(({ id, change }) => [id, change]));
  return (finding, isOfWholeFile) => {
    if (isAdvisory(finding)) {
      return finding;
    }
    if (finding.origin === 'rule') {
      const change = byId.get(finding.id);
      return change && { ...finding, change };
    }
    if (changedUnread.has(finding.file) || (isOfWholeFile && changed.has(finding.file))) {
      return { ...finding, change: 'new' };
    }
    const isTouched = finding.origin === 'model' || filesOf(finding).some((file) => changed.has(file));
    return isTouched ? { ...finding, change: isNear(finding) ? 'new' : 'unknown' } : undefined;
  };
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
    summary: [describeWeakening(changes, merged.findings), opening, hasMore && merged.summary]
      .filter(Boolean)
      .join('\n\n'),
  };
}
