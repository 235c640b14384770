import { plural } from '../../../base/format';
import { firstFew, sentences } from '../../../base/text';
import type { SecurityDetails } from '../../../report/details/security';
import { describeEndpointChanges } from '../../../report/endpoint-wording';
import { type Finding, isCounted } from '../../../report/finding';
import { isPrivate, SKIP_REASONS, type SkippedFile } from '../../../report/skip';

export type ChangeDetails = NonNullable<SecurityDetails['changes']>;

const MOST_NAMED = 5;

function code(text: string): string {
  return `\`${text.replace(/[`\r\n]/g, "'")}\``;
}

/** Comes before all else, so that whoever approves the change sees it. Empty if there is nothing to say. */
export function describeWeakening({ weakened = [] }: ChangeDetails, findings: readonly Finding[]): string {
  const dismissed = findings.filter(({ change, dismissal }) => change === 'new' && dismissal);
  const few = (items: string[]): string => firstFew(items, MOST_NAMED);
  return sentences(
    weakened.length > 0 &&
      `**This change touches what Pollux checks, so it was reviewed by the policy of its base:** ${few(weakened.map(({ file, message }) => `${code(file)} ${message.replace(/".*"|security\.\S+/g, code)}`))}.`,
    dismissed.length > 0 &&
      `**It dismisses ${plural(dismissed.length, 'finding')} of its own:** ${few(dismissed.map(({ file, line }) => code(`${file}:${line}`)))}.`,
  );
}

/** Opens the summary. What is dismissed or of low confidence is not counted. */
export function describeChanges(changes: ChangeDetails, findings: readonly Finding[]): string {
  const since = code(changes.since);
  const { notRead = [] } = changes;
  const count = (change: Finding['change']): number =>
    findings.filter((finding) => finding.change === change && isCounted(finding)).length;
  const unknown = count('unknown') + changes.unknown.length;
  if (changes.files.length + notRead.length + findings.length + unknown === 0) {
    return changes.isStaged ? 'Nothing is staged.' : `No changes to review since ${since}.`;
  }
  const counts = [
    plural(count('new'), 'new finding'),
    `${count('persisting')} persisting`,
    `${changes.resolved.length} resolved`,
    ...(unknown > 0 ? [`${unknown} unknown`] : []),
  ];
  return sentences(
    `${plural(changes.files.length + notRead.length, 'file')} ${changes.isStaged ? 'staged' : `changed since ${since}`}: ${counts.join(', ')}.`,
    notRead.length > 0 && `Not read: ${describeNotRead(notRead)}.`,
    changes.endpoints && describeEndpointChanges(changes.endpoints),
  );
}

/** A summary may go to a model or an agent, so a private file is only counted. */
function describeNotRead(notRead: readonly SkippedFile[]): string {
  const hidden = notRead.filter(isPrivate).length;
  const named = notRead
    .filter((skip) => !isPrivate(skip))
    .map(({ file, reason }) => `${code(file)} (${SKIP_REASONS[reason].toLowerCase()})`);
  return firstFew(
    [...(hidden > 0 ? [plural(hidden, 'excluded or ignored file')] : []), ...named],
    MOST_NAMED,
  );
}
