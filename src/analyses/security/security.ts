import type { Settings } from '../../config/settings';
import { SECRETS_CATEGORY } from '../../facts/secret-findings';
import { compareFindings, type Finding, isAtLeast } from '../../report/finding';
import {
  type Analysis,
  type AnalysisContext,
  type CheckedAnswer,
  type Merged,
  NOTHING_PLANNED,
  type Survey,
} from '../analysis';
import { mergeFindings, mergeRecommendations, mergeSummaries } from '../merge-answers';
import { coversFile } from '../scope';
import { isSwitchedOff } from './parts';
import { planReview } from './review-plan';
import { findByRules } from './rule-findings';
import { countedSummary, securityDetails } from './security-details';

export const security: Analysis = {
  takesQuestion: false,
  needsModel: false,
  quotesEvidence: false,
  survey,
  blank: (settings) => ({
    type: 'security',
    details: securityDetails([], 0, settings, { rules: false, model: false }),
  }),
};

async function survey(context: AnalysisContext): Promise<Survey> {
  const masker = await context.snapshot.masker(context.progress('Scanning for secrets'));
  const files = masker.paths.filter((path) => coversFile(context.scope, path));
  const { findings: ruleFindings, unfinished, notices } = await findByRules(context, context);

  return {
    analyzedFiles: files,
    unfinished,
    notices,
    plan: async (round) =>
      round.index === 0 ? planReview(context, round, files, ruleFindings) : NOTHING_PLANNED,
    merge: (answers) => merge(ruleFindings, answers, context.settings),
  };
}

function merge(
  ruleFindings: readonly Finding[],
  answers: readonly CheckedAnswer[],
  settings: Settings,
): Merged {
  const modelFindings = mergeFindings(answers)
    .filter((finding) => !ruleFindings.some((rule) => isSameFlaw(rule, finding)))
    .map((finding): Finding => ({ ...finding, verdict: 'unreviewed' }));
  const wanted = [...ruleFindings, ...modelFindings].filter((finding) => !isSwitchedOff(finding, settings));
  const findings = wanted
    .filter((finding) => isAtLeast(finding.severity, settings.security.severityThreshold))
    .sort(compareFindings);

  const checks = { rules: true, model: answers.some((answer) => answer.whole) };
  const details = securityDetails(findings, wanted.length - findings.length, settings, checks);
  return {
    type: 'security',
    details,
    summary: [countedSummary(findings, details), mergeSummaries(answers)].filter(Boolean).join('\n\n'),
    findings,
    recommendations: mergeRecommendations(answers),
  };
}

function isSameFlaw(a: Finding, b: Finding): boolean {
  const overlap = a.file === b.file && a.line <= b.endLine && b.line <= a.endLine;
  const bothSecrets = a.category === SECRETS_CATEGORY && b.category === SECRETS_CATEGORY;
  return overlap && (bothSecrets || (a.cwe !== undefined && a.cwe === b.cwe));
}
