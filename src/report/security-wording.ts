// How a security report opens, in every format and in the editor.
import { formatCount, plural } from '../base/format';
import { summaryWithoutLookups } from './dependency-wording';
import type { SecurityDetails } from './details/security';
import type { Lead } from './fix-first';
import type { Problem, ReportOf } from './report';

/** Empty if it is the only one of its kind. */
export function describeOthers({ kind, others }: Lead): string {
  if (others === 0) {
    return '';
  }
  if (kind === 'secrets') {
    return plural(others, 'more secret');
  }
  return kind === 'advisories'
    ? plural(others, 'more advisory', 'more advisories')
    : `${formatCount(others)} more like it`;
}

/** A security report lists these under "Not covered", after what to fix first. */
export function isGapNotice({ code }: Problem): boolean {
  return code === 'not-covered';
}

/** Empty if something looked at every part that is on. */
export function describeUncheckedParts({ parts }: SecurityDetails): string {
  const names = parts.filter((part) => part.enabled && part.checkedBy.length === 0).map(({ name }) => name);
  return names.length > 0
    ? `Not checked in full, since no model reviewed the code: ${names.join(', ')}.`
    : '';
}

/** For where "Not covered" stands beside the summary. */
export function summaryWithoutGaps(report: ReportOf<'security'>): string {
  const said = describeUncheckedParts(report.details);
  const summary = summaryWithoutLookups(report);
  return said ? summary.replace(summary.includes(` ${said}`) ? ` ${said}` : said, '').trim() : summary;
}
