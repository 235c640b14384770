import { formatCount, plural } from '../../base/format';
import type { Plan } from '../../report/plan';
import { describeCosts, describeTerms } from '../../report/plan-wording';
import { SKIP_REASONS } from '../../report/skip';

/** What a yes allows, in plain text. */
export function describePlan(plan: Plan): string {
  const reasons = new Map<string, number>();
  for (const { reason } of plan.withheld) {
    reasons.set(SKIP_REASONS[reason], (reasons.get(SKIP_REASONS[reason]) ?? 0) + 1);
  }
  return [
    `To: ${plan.destination}`,
    `Model: ${plan.model}`,
    ...describeCosts({ ...plan, terms: undefined }).map(([name, value]) => `${name}: ${value}`),
    `The model may ask to read any of ${plural(plan.readableFiles, 'file')}, and can change nothing.`,
    '',
    // In paragraphs of their own, since they may decide the answer.
    ...describeTerms(plan.terms).map(([name, value]) => `${name}: ${value}.\n`),
    `Masked: ${plural(plan.maskedSecrets, 'detected secret')}`,
    `Withheld: ${plan.withheld.length === 0 ? 'nothing' : plural(plan.withheld.length, 'file or folder', 'files and folders')}`,
    ...[...reasons].map(([reason, count]) => `• ${reason}: ${formatCount(count)}`),
    '',
    'A yes is remembered for this folder and destination. “Pollux: Forget Consent to Send Code” takes it back.',
  ].join('\n');
}
