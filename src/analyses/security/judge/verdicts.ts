import { plural } from '../../../base/format';
import { paced, pacedFlatMap, pacedMap } from '../../../platform/paced';
import { type Finding, isAtLeast, withVerdict } from '../../../report/finding';
import type { MaskedText } from '../../../report/masked';
import { isAdvisory } from '../../../report/package-findings';
import type { Problem, Rejection } from '../../../report/report';
import type { CheckedAnswer } from '../../analysis';

const MAX_REASON_LENGTH = 1000;

/** A model cannot see the text of an earlier commit, and does not know today's advisories. */
export function canBeJudged(finding: Finding): boolean {
  return !finding.dismissal && finding.commit === undefined && !isAdvisory(finding);
}

/** Nothing is folded away without a reason that the reader can weigh. */
export function usableVerdicts({ verdicts }: CheckedAnswer): CheckedAnswer['verdicts'] {
  return verdicts.filter(({ verdict, reason }) => verdict !== 'disputed' || reason.trim() !== '');
}

export function missingVerdicts(
  answers: readonly CheckedAnswer[],
  given: ReadonlyMap<MaskedText, ReadonlySet<string>>,
): Problem[] {
  const missing = answers
    .filter(({ whole }) => whole)
    .flatMap((answer) => {
      const said = new Set(usableVerdicts(answer).map(({ id }) => id));
      return [...(given.get(answer.task.prompt) ?? [])].filter((id) => !said.has(id));
    });
  const message = `The model gave no verdict on ${plural(missing.length, 'finding')}.`;
  return missing.length > 0
    ? [{ code: 'unanswered', message, remedy: 'Continue, or choose another model.' }]
    : [];
}

/**
 * `given` holds the ids of each judging prompt. A verdict on any other id does not count. A model's duplicate is
 * merged away, and one of a rule or a scanner is only marked, so that no model can make that disappear.
 */
export async function withVerdicts(
  findings: readonly Finding[],
  answers: readonly CheckedAnswer[],
  given: ReadonlyMap<MaskedText, ReadonlySet<string>>,
): Promise<{ findings: Finding[]; merged: Rejection[] }> {
  if (answers.length === 0) {
    return { findings: [...findings], merged: [] };
  }
  const verdicts = new Map(
    await pacedFlatMap(answers, (answer) => {
      const ids = given.get(answer.task.prompt);
      return usableVerdicts(answer)
        .filter(({ id }) => ids?.has(id))
        .map(
          (said) =>
            [said.id, ids?.has(said.duplicateOf ?? '') ? said : { ...said, duplicateOf: '' }] as const,
        );
    }),
  );
  const byId = await paced(() => new Map(findings.map((finding) => [finding.id, finding])));
  const judged = await pacedMap(findings, (finding) => {
    const {
      verdict = 'unreviewed',
      reason = '',
      severity,
      duplicateOf = '',
    } = verdicts.get(finding.id) ?? {};
    const verdictReason = reason.trim().slice(0, MAX_REASON_LENGTH);
    const [kept, ofKept] = [byId.get(duplicateOf), verdicts.get(duplicateOf)];
    // The one that stays must stand for both: confirmed, no duplicate itself, and at least as severe.
    const isDuplicate =
      kept &&
      ofKept?.verdict === 'confirmed' &&
      !ofKept.duplicateOf &&
      isAtLeast(kept.severity, finding.severity);
    const isProposed =
      verdictReason !== '' && verdict === 'confirmed' && severity && severity !== finding.severity;
    return {
      ...withVerdict(finding, verdictReason ? { verdict, verdictReason } : { verdict }),
      ...(isProposed && { proposedSeverity: severity }),
      ...(isDuplicate && { duplicateOf }),
    };
  });
  const isMerged = ({ duplicateOf, origin, change }: Finding): boolean =>
    duplicateOf !== undefined && origin === 'model' && byId.get(duplicateOf)?.change === change;
  return {
    findings: judged.filter((finding) => !isMerged(finding)),
    merged: judged.filter(isMerged).map(({ title, file }) => ({ title, file, reason: 'duplicate' })),
  };
}
