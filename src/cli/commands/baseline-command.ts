import { writeBaseline } from '../../analyses/security/triage/baseline';
import { BASELINE_PATH } from '../../analyses/security/triage/dismissal-file';
import { plural } from '../../base/format';
import { printable } from '../../base/printable';
import type { Report } from '../../report/report';
import type { Options } from '../options';
import { runAnalysis } from './analysis-command';

/** Returns the exit code. A model's findings differ from run to run, so none is asked unless it is named. */
export function runBaseline(
  own: { history?: boolean; sarifFiles?: string[] },
  paths: string[],
  options: Options,
): Promise<number> {
  const digest = async (report: Report, root: string): Promise<string> => {
    const errors = report.errors.map(({ message }) => `${printable(message)}\n`).join('');
    if (report.type !== 'security' || (report.outcome !== 'complete' && report.outcome !== 'partial')) {
      return `${errors}The scan did not finish, so ${BASELINE_PATH} was not written.\n`;
    }
    const count = await writeBaseline(root, report, Boolean(own.sarifFiles?.length));
    return `${errors}Wrote ${BASELINE_PATH}, with ${plural(count, 'known finding')}. Commit it, and only new findings trip --fail-on.\n`;
  };
  return runAnalysis(
    { type: 'security', own, paths, digest },
    { ...options, runtime: options.runtime ?? 'none' },
  );
}
