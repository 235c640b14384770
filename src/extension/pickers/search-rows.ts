import { posix } from 'node:path';
import { plural } from '../../base/format';
import type { SearchMatch } from '../../report/details/search';
import type { ReportOf } from '../../report/report';
import { OUTCOME_LABELS } from '../../report/wording';
import type { Row } from './location-picker';

export function matchRow(match: SearchMatch): Row {
  return {
    icon: match.origin === 'model' ? 'sparkle' : 'symbol-method',
    label: match.symbol ?? posix.basename(match.file),
    description: `${match.file}:${match.line}`,
    detail: match.reason,
    location: match,
  };
}

/** One line on a search that has ended. A model that failed must not pass for one that agreed. */
export function describeSearch({ details, outcome, runtime, errors }: ReportOf<'search'>): string {
  const count =
    details.matches.length === 0 ? 'No matches' : plural(details.matches.length, 'match', 'matches');
  if (outcome !== 'complete') {
    return `${count}. ${OUTCOME_LABELS[outcome]}: ${errors[0]?.message ?? 'there may be more.'}`;
  }
  return runtime === 'none' ? `${count}, searched on this machine only` : `${count}, ranked by the model`;
}
