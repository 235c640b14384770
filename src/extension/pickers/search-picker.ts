import { posix } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { plural } from '../../base/format';
import type { SearchMatch } from '../../report/details/search';
import type { Report, ReportOf } from '../../report/report';
import { OUTCOME_LABELS } from '../../report/wording';
import { describeProgress } from '../editor/plain-text';
import type { OutputLog } from '../output-log';
import type { ReportSession } from '../reports/report-session';
import { LocationPicker, type Row } from './location-picker';

const OPEN_REPORT: Row = { icon: 'open-preview', label: 'Open as Report' };

/** Shows the matches of a search as they arrive. Resolves to true if the user went on to its report. */
export async function pickSearchMatch(session: ReportSession, log: OutputLog): Promise<boolean> {
  const { folder, question } = session.job;
  const picker = new LocationPicker(folder, `Search: ${question}`, log, OPEN_REPORT);
  let listed: Report | undefined;

  const update = (): void => {
    const { report, progress, failure } = session.state;
    if (failure !== undefined) {
      picker.close();
      return;
    }
    picker.setAside(progress?.phase === 'consent');
    if (report?.type === 'search' && report !== listed) {
      listed = report;
      picker.setRows([...report.details.matches.map(matchRow), OPEN_REPORT]);
    }
    if (progress) {
      const note = report ? 'Matches so far. ' : '';
      picker.setStatus(`${note}${describeProgress(progress)}…`, { busy: true });
    } else if (report?.type === 'search') {
      picker.setStatus(describeSearch(report), { busy: false });
    }
  };

  const following = vscode.Disposable.from(session.onDidChange(update), session.hold());
  try {
    update();
    const wantsReport = (await picker.closed) === OPEN_REPORT;
    if (session.state.failure !== undefined) {
      throw new InputError(session.state.failure);
    }
    if (wantsReport) {
      await vscode.commands.executeCommand('pollux.openReport', session.key);
    }
    return wantsReport;
  } finally {
    following.dispose();
  }
}

function matchRow(match: SearchMatch): Row {
  return {
    icon: match.origin === 'model' ? 'sparkle' : 'symbol-method',
    label: match.symbol ?? posix.basename(match.file),
    description: `${match.file}:${match.line}`,
    detail: match.reason,
    location: match,
  };
}

/** One line on a search that has ended. A model that failed must not pass for one that agreed. */
function describeSearch({ details, outcome, runtime, errors }: ReportOf<'search'>): string {
  const count =
    details.matches.length === 0 ? 'No matches' : plural(details.matches.length, 'match', 'matches');
  if (outcome !== 'complete') {
    return `${count}. ${OUTCOME_LABELS[outcome]}: ${errors[0]?.message ?? 'there may be more.'}`;
  }
  return runtime === 'none' ? `${count}, searched on this machine only` : `${count}, ranked by the model`;
}
