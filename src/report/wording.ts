import { formatCount, plural } from '../base/format';
import { type Finding, lastLineOf } from './finding';
import type { Outcome, Problem, Report, Scope } from './report';

export const OUTCOME_LABELS: Record<Outcome, string> = {
  complete: 'Complete',
  partial: 'Partial',
  refused: 'Refused',
  failed: 'Failed',
  cancelled: 'Cancelled',
  planned: 'Dry run',
};

/** One sentence on how far the report can be relied on. Every view and export opens with it. */
export function describeOutcome(report: Report): string {
  const read = plural(report.analyzedFiles.length, 'file');
  switch (report.outcome) {
    case 'complete':
      return report.runtime === 'none'
        ? `${read} analysed on this machine. No model took part.`
        : `${read} analysed on this machine, and ${formatCount(report.modelFiles.length)} seen by the model.`;
    case 'partial':
      return 'Some of the work was not done, so there may be more than this report shows.';
    case 'refused':
      return 'The model declined the request. Only local results are shown.';
    case 'failed':
      return `${describeFailure(report)} Only local results are shown.`;
    case 'cancelled':
      return report.errors.some(({ code }) => code === 'model-required')
        ? 'Nothing was sent. Only local results are shown.'
        : 'The run was stopped. What had finished is shown.';
    case 'planned':
      return 'Nothing was sent. Only local results are shown.';
  }
}

function describeFailure({ runtime, activity }: Report): string {
  if (runtime === 'none') {
    return 'No model took part.';
  }
  return activity.requests === 0 ? 'The model could not be used.' : 'The model gave no usable answer.';
}

export function describeProblem({ message, remedy, helpUrl }: Problem): string {
  return [message, remedy, helpUrl].filter(Boolean).join(' ');
}

/** Only a complete run may say that there is nothing. */
export function describeNoFindings({ outcome, runtime, notices }: Report): string {
  if (outcome !== 'complete') {
    return 'The analysis was not carried out in full, so an empty list does not mean that the code is clean.';
  }
  if (runtime === 'none' && notices.some(({ code }) => code === 'not-covered')) {
    return 'The local rules found nothing, but they do not cover all of this code. No model reviewed it.';
  }
  return runtime === 'none'
    ? 'The local rules found nothing to list. No model reviewed this code.'
    : 'No findings in what was checked.';
}

/** What the judge adds to a verdict. */
export function describeProposals({ proposedSeverity, duplicateOf }: Finding): string[] {
  return [
    ...(proposedSeverity ? [`model proposes ${proposedSeverity}`] : []),
    ...(duplicateOf ? ['same flaw as another finding'] : []),
  ];
}

export function describeScope(scope: Scope): string {
  const [first] = scope.paths;
  if (first === undefined) {
    return 'whole folder';
  }
  if (scope.selection) {
    const { line } = scope.selection;
    const last = lastLineOf(scope.selection);
    return line === last ? `${first}, line ${line}` : `${first}, lines ${line}–${last}`;
  }
  return scope.paths.length <= 2 ? scope.paths.join(', ') : `${first} and ${scope.paths.length - 1} more`;
}

/** High confidence goes without saying. */
export function describeConfidence({ confidence = 'high' }: Finding): string | undefined {
  return confidence === 'high' ? undefined : `${confidence} confidence`;
}

export function describeExpiry(lastDay: string): string {
  return `dismissal expired after ${lastDay}`;
}
