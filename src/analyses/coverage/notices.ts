import { isAbsolute } from 'node:path';
import { plural } from '../../base/format';
import { firstFew } from '../../base/text';
import type { Measurement } from '../../coverage/coverage-types';
import type { CoverageDetails } from '../../report/details/coverage';
import type { Problem } from '../../report/report';

const NAMES_SHOWN = 3;

export function noticesOf(details: CoverageDetails, { reports, outdated, faults }: Measurement): Problem[] {
  const stale = details.files.filter((file) => file.stale).map(({ file }) => file);
  const notices: Problem[] = [];
  if (reports.length === 0 && faults.length === 0) {
    notices.push({
      code: 'no-coverage-report',
      message: 'No coverage report was found, so nothing was measured and the threshold was not checked.',
      remedy: 'Run the tests with coverage, or name a report with --report.',
    });
  } else if (!details.measured && reports.some(({ mappedFiles }) => mappedFiles > 0)) {
    notices.push({
      code: 'scope-not-measured',
      message: 'The coverage reports count no line in this scope, so the threshold was not checked.',
    });
  }
  if (outdated.length > 0) {
    const names = outdated.map(({ file, inPart }) =>
      inPart ? `${file} (for the files that both name)` : file,
    );
    notices.push({
      code: 'outdated-coverage',
      message: `Left out in favour of a later run: ${firstFew(names, NAMES_SHOWN)}.`,
      remedy: 'Delete what is left over. If these reports are of the same code, name them all with --report.',
      file: firstInRoot(outdated),
    });
  }
  if (stale.length > 0) {
    notices.push({
      code: 'stale-coverage',
      message: `${plural(stale.length, 'file')} changed after coverage was measured, so lines may be off: ${firstFew(stale, NAMES_SHOWN)}.`,
      remedy: 'Run the tests with coverage again.',
    });
  }
  if (details.unmapped.length > 0) {
    notices.push({
      code: 'unmapped-coverage',
      message: `${plural(details.unmapped.length, 'path')} in the reports matched no analysed file, and counted in no total: ${firstFew(details.unmapped, NAMES_SHOWN)}.`,
    });
  }
  return notices;
}

function firstInRoot(reports: readonly { file: string }[]): string | undefined {
  return reports.find(({ file }) => !isAbsolute(file))?.file;
}

/** Reports that say nothing about this folder must not pass for a met threshold. */
export function errorsOf({ reports, files }: Measurement): Problem[] {
  if (reports.length === 0 || files.length > 0) {
    return [];
  }
  return [
    {
      code: 'coverage-not-mapped',
      message: `Nothing in ${firstFew(
        reports.map(({ file }) => file),
        NAMES_SHOWN,
      )} matches a file in this folder.`,
      remedy:
        'Check that the report belongs to this project, and that it measured the sources and not a build.',
      file: firstInRoot(reports),
    },
  ];
}
