import { plural } from '../../../base/format';
import { sentences } from '../../../base/text';
import type { SecurityDetails } from '../../../report/details/security';
import { describeEndpointChanges } from '../../../report/endpoint-wording';
import { type Finding, isCounted } from '../../../report/finding';

export type ChangeDetails = NonNullable<SecurityDetails['changes']>;

/** Opens the summary. What is dismissed or of low confidence is not counted. */
export function describeChanges(changes: ChangeDetails, findings: readonly Finding[]): string {
  const since = `\`${changes.since.replaceAll('`', "'")}\``;
  const count = (change: Finding['change']): number =>
    findings.filter((finding) => finding.change === change && isCounted(finding)).length;
  const unknown = count('unknown') + changes.unknown.length;
  if (changes.files.length + findings.length + unknown === 0) {
    return `No changes to review since ${since}.`;
  }
  const counts = [
    plural(count('new'), 'new finding'),
    `${count('persisting')} persisting`,
    `${changes.resolved.length} resolved`,
    ...(unknown > 0 ? [`${unknown} unknown`] : []),
  ];
  return sentences(
    `${plural(changes.files.length, 'file')} changed since ${since}: ${counts.join(', ')}.`,
    changes.endpoints && describeEndpointChanges(changes.endpoints),
  );
}
