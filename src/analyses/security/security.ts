import { plural } from '../../base/format';
import { paced, pacedFilter, pacedFlatMap, pacedGroupBy } from '../../platform/paced';
import { NO_DEPTH } from '../../report/details/depth';
import { compareFindings, type Finding } from '../../report/finding';
import type { MaskedText } from '../../report/masked';
import type { Problem } from '../../report/report';
import { Reach } from '../../security/endpoints/reach';
import type { Masker } from '../../workspace/snapshot-types';
import {
  type Analysis,
  type AnalysisContext,
  type CheckedAnswer,
  type Merged,
  NOTHING_PLANNED,
  type Planned,
  type Round,
  type Survey,
} from '../analysis';
import { knownEndpoints } from '../known-endpoints';
import { asModelsWords, mergeFindings, mergeRecommendations, mergeSummaries } from '../merge-answers';
import { coversFile } from '../scope';
import { importFindings, readScannerLogs } from './import/import-sarif';
import { withoutValues } from './import/imported-secrets';
import { type JudgePlan, planJudging } from './judge/judge-plan';
import { canBeJudged, missingVerdicts, withVerdicts } from './judge/verdicts';
import { findAdvisories } from './package-advisories';
import { profileOf } from './profile';
import { planReview } from './review/review-plan';
import { findByRules, type RuleResults } from './rule-findings';
import { withoutDuplicates } from './same-flaw';
import { countedSummary, possibleLeads, securityDetails } from './security-details';
import { aboveThreshold, wantedFindings } from './shown-findings';
import { isDismissalFile } from './triage/dismissal-file';
import { loadDismissals, subjectOf, withMaskedReason } from './triage/dismissals';

/** Of the token budget. The review may not spend it, or a large project would get no verdicts. */
const JUDGING_SHARE = 0.2;

export interface SurveyOptions {
  sarifFiles: readonly string[];
  /** In place of running the rules on the scope. */
  rules?: RuleResults;
  /** In place of every file in the scope. */
  reviewFiles?: readonly string[];
  /** More facts for the review task that covers these files. */
  extraFacts?: (paths: readonly string[], masker: Masker) => MaskedText | undefined;
  /** In place of the scope, when advisories are looked up. */
  packageFiles?: string[];
  /** Marks the advisories that were found. */
  labelAdvisories?(findings: readonly Finding[]): Promise<Finding[]>;
  /** The files of which the report should say what the rules did not cover. Default: all. */
  isSubject?: (path: string) => boolean;
  /** Marks or drops a finding, before it is judged and counted. */
  label?(finding: Finding, isOfWholeFile: boolean): Finding | undefined;
}

export function securityScan(sarifFiles: readonly string[]): Analysis {
  return {
    needsModel: false,
    quotesEvidence: false,
    readsIgnored: true,
    survey: (context) => securitySurvey(context, { sarifFiles }),
    blank: (settings) => ({
      type: 'security',
      details: securityDetails([], 0, settings, { rules: false, model: false, depth: NO_DEPTH }),
    }),
  };
}

/** Rules and other scanners first, then a round of review, then a round of judging. */
export async function securitySurvey(context: AnalysisContext, options: SurveyOptions): Promise<Survey> {
  const { snapshot, settings, scope } = context;
  const dismissals = await loadDismissals(snapshot.root);
  const logs = await readScannerLogs(options.sarifFiles);
  const shared = await snapshot.masker(context.progress('Scanning for secrets'));
  const local = await context.local();
  const masker = await local.snapshot.masker();
  const files = masker.paths.filter((path) => coversFile(scope, path));
  const isShared = (path: string): boolean => shared.has(path);
  const mayGoOut = (finding: Finding): boolean =>
    [finding, ...(finding.trace ?? [])].every(({ file }) => isShared(file));
  const rules = options.rules ?? (await findByRules(context, context));
  const imported = await importFindings(logs, context, masker, rules.findings);
  // Last, so that cancelling a look-up that hangs loses nothing else.
  const advisories = await findAdvisories(context, shared, options.packageFiles);
  for (const one of new Set([shared, masker])) {
    one.hide(imported.secrets);
  }
  const known = [
    ...rules.findings,
    ...imported.findings,
    ...((await options.labelAdvisories?.(advisories.findings)) ?? advisories.findings),
  ].map((finding) => withoutValues(finding, imported.secrets));
  const subject = subjectOf(local.snapshot, masker, context);
  await dismissals.follow(known, subject);

  const profile = await profileOf(rules.endpoints, settings, masker);
  const errors = [...rules.errors, ...imported.errors, ...advisories.errors];
  let judging: ReadonlyMap<MaskedText, ReadonlySet<string>> = new Map();
  let reviewPlan = NOTHING_PLANNED;
  const reviewsAmong = (answers: readonly CheckedAnswer[]): CheckedAnswer[] =>
    answers.filter(({ task }) => !judging.has(task.prompt));

  const reach = await Reach.of(rules.endpoints);
  /** The rules have named those of their own findings. */
  const withEndpoints = (finding: Finding): Finding =>
    finding.origin === 'rule' ? finding : { ...finding, endpoints: reach.ofPlace(finding) };

  function marked(findings: readonly Finding[]): Finding[] {
    const labelled = wantedFindings(findings, settings)
      .map(withEndpoints)
      .flatMap((finding) =>
        options.label ? (options.label(finding, imported.ofWholeFiles.has(finding.id)) ?? []) : finding,
      );
    return dismissals
      .apply(labelled, (path) => masker.file(path))
      .map((finding) => withMaskedReason(finding, masker));
  }

  /** A file at a time, and not at each merge: with thousands of findings that would stall the editor. */
  async function markKnown(): Promise<Finding[]> {
    const all = await pacedFlatMap((await pacedGroupBy(known, ({ file }) => file)).values(), marked);
    return paced(() => all.sort(compareFindings));
  }
  let markedKnown = await markKnown();

  function findingsWith(reviews: readonly CheckedAnswer[]): Finding[] {
    return [...markedKnown, ...marked(withoutDuplicates(mergeFindings(reviews), known).kept)];
  }

  async function review(round: Round): Promise<Planned> {
    const reserve = settings.security.judge ? JUDGING_SHARE : 0;
    const { extraFacts } = options;
    const reviewed = {
      // A path or a guard that an ignored file gives must not go out.
      endpoints: local.snapshot === snapshot ? rules.endpoints : await knownEndpoints(context, settings),
      gapsIn: (paths: ReadonlySet<string>) => [
        ...rules.notCovered((path) => paths.has(path)).map(({ message }) => message),
        ...rules.unfinished.flatMap(({ file }) =>
          paths.has(file) ? `The rules did not finish ${file}.` : [],
        ),
      ],
      files: (options.reviewFiles ?? files).filter((path) => isShared(path) && !isDismissalFile(path)),
      known: await pacedFilter(rules.findings, mayGoOut),
      extraFacts: extraFacts && ((paths: readonly string[]) => extraFacts(paths, shared)),
    };
    const tokenBudget = Math.floor(round.tokenBudget * (1 - reserve));
    const planned = await planReview(context, { ...round, tokenBudget }, reviewed);
    const forecast: Planned['forecast'] = async () => ({
      description: 'a second look at each finding',
      tasks: (await judgingTasks({ ...round, layouts: new Map(round.layouts) })).tasks,
    });
    return settings.security.judge ? { ...planned, reserve, forecast } : planned;
  }

  /** Sized by the share and not by what is left, which differs from run to run. */
  async function judgingTasks(round: Round): Promise<JudgePlan> {
    const findings = await pacedFilter(
      aboveThreshold(findingsWith(round.answers), settings),
      (finding) => canBeJudged(finding) && mayGoOut(finding),
    );
    return planJudging(context, { ...round, tokenBudget: settings.tokenBudget * JUDGING_SHARE }, findings);
  }

  async function judge(round: Round): Promise<Planned> {
    const hasFailed = reviewPlan.tasks.length > 0 && !round.answers.some(({ whole }) => whole);
    if (!settings.security.judge || judging.size > 0 || hasFailed) {
      return NOTHING_PLANNED;
    }
    const { tasks, given } = await judgingTasks(round);
    judging = given;
    return { tasks, leftOut: [] };
  }

  async function plan(round: Round): Promise<Planned> {
    if (round.index > 0) {
      await dismissals.follow([...known, ...mergeFindings(round.answers)], subject);
      markedKnown = await markKnown();
      errors.push(...missingVerdicts(round.answers, judging));
      return judge(round);
    }
    reviewPlan = await review(round);
    if (reviewPlan.tasks.length > 0) {
      return reviewPlan;
    }
    // A round without tasks would end the run.
    const { leftOut, tooLarge } = reviewPlan;
    return { tasks: (await judge(round)).tasks, leftOut, tooLarge };
  }

  async function merge(answers: readonly CheckedAnswer[]): Promise<Merged> {
    const reviews = reviewsAmong(answers);
    const judged = judging;
    const all = findingsWith(reviews);
    const shown = await paced(() => aboveThreshold(all, settings));
    const { findings, merged } = await withVerdicts(shown, answers, judged);
    const countOpen = (some: readonly Finding[]): number => some.filter(({ dismissal }) => !dismissal).length;
    const checks = { rules: true, model: reviews.some(({ whole }) => whole), depth: rules.depth };
    const belowThreshold = countOpen(all) - countOpen(shown);
    const leads = await possibleLeads(findings);
    const details = {
      ...(await paced(() => securityDetails(findings, belowThreshold, settings, checks, leads))),
      quiet: rules.quiet,
      profile: profile.length > 0 ? profile : undefined,
      advisories: advisories.state,
    };
    return {
      type: 'security',
      details,
      summary: [countedSummary(findings, details), asModelsWords(mergeSummaries(reviews))]
        .filter(Boolean)
        .join('\n\n'),
      findings,
      recommendations: mergeRecommendations(reviews),
      rejected: [...withoutDuplicates(mergeFindings(reviews), known).dropped, ...merged],
    };
  }

  const notices = [
    ...(await paced(() => rules.notCovered(options.isSubject ?? (() => true)))),
    ...keptHome(files.filter((path) => !isShared(path) && snapshot.isPrivate(path))),
    ...rules.notices,
    ...imported.notices,
    ...advisories.notices,
  ];
  const unfinished = [...rules.unfinished, ...advisories.unfinished];
  return { analyzedFiles: files, unfinished, notices, errors, plan, merge };
}

function keptHome(files: readonly string[]): Problem[] {
  const message = `Git tracks ${plural(files.length, 'ignored file')}, which only the rules on this machine have read.`;
  return files.length > 0 ? [{ code: 'scanned-locally', message }] : [];
}
