import { posix } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { inLanes } from '../../platform/paced';
import type { ImportEdge } from '../../report/details/architecture';
import type { Report, ReportOf } from '../../report/report';
import { describeScope } from '../../report/wording';
import type { Backend } from '../backend';
import { type Folder, readCurrentText } from '../editor/documents';
import { describeProgress, withoutLinks } from '../editor/plain-text';
import type { OutputLog } from '../output-log';
import type { Job } from '../reports/report-session';
import { startLocalRun } from '../runs/local-run';
import { dependentsIn, describeUses } from './dependents';
import { LocationPicker, type Row } from './location-picker';

interface Place {
  file: string;
  line: number;
  notes: (string | false)[];
}

const OPEN_FILES = 8;
const LONGEST_QUOTE = 200;
const KIND_NOTES: Record<ImportEdge['kind'], string> = {
  static: '',
  dynamic: 'dynamic',
  'same-package': 'same package',
};

/** Lists the imports of a file or folder, or the uses of a selected name, from the parsed graph alone. */
export async function pickDependent(
  { folder, scope }: Pick<Job, 'folder' | 'scope'>,
  backend: Backend,
  log: OutputLog,
): Promise<void> {
  if (scope.paths.length === 0) {
    throw new InputError('Nothing lies outside the whole folder. Choose a file or a folder inside it.');
  }
  const picker = new LocationPicker(folder, `What depends on ${describeScope(scope)}?`, log);
  try {
    const run = await startLocalRun(backend, { type: 'architecture', folder, scope }, (event) => {
      if (event.type === 'progress') {
        picker.setStatus(`${describeProgress(event.progress)}…`, { busy: true });
      }
    });
    const cancel = (): void => run.cancel();
    picker.closed.then(cancel, cancel);
    const report: Report = (await run.result).report;
    if (report.type === 'architecture' && report.outcome !== 'cancelled') {
      const { places, summary } = answerIn(report);
      picker.setRows(await rowsOf(places, folder));
      picker.setStatus(summary, { busy: false });
      if (places.length === 0) {
        picker.close();
        void vscode.window.showInformationMessage(withoutLinks(summary));
      }
    }
    await picker.closed;
  } finally {
    picker.close();
  }
}

function answerIn(report: ReportOf<'architecture'>): { places: Place[]; summary: string } {
  const { symbol } = report.details;
  if (symbol) {
    return {
      places: symbol.uses.map((use) => ({ ...use, notes: [] })),
      summary: describeUses(symbol, report.outcome),
    };
  }
  // A selection that is no name stands for its file.
  const { paths } = report.scope;
  const { imports, summary } = dependentsIn({ ...report, scope: { paths } });
  const places = imports.map(({ from, to, line, kind, typeOnly }) => ({
    file: from,
    line,
    notes: [paths.some((path) => path !== to) && `uses ${to}`, KIND_NOTES[kind], typeOnly && 'types only'],
  }));
  return { places, summary };
}

/** Each row quotes its line, as the list covers the top of the preview, which is where imports are. */
async function rowsOf(places: readonly Place[], folder: Folder): Promise<Row[]> {
  const rows: Row[] = [];
  await inLanes(places, OPEN_FILES, async ({ file, line, notes }, index) => {
    const text = (await readCurrentText(folder, file)) ?? '';
    rows[index] = {
      icon: 'references',
      label: posix.basename(file),
      description: [`${file}:${line}`, ...notes].filter(Boolean).join(' · '),
      detail: text
        .split(/\r\n?|\n/, line)
        [line - 1]?.trim()
        .slice(0, LONGEST_QUOTE),
      location: { file, line, column: 1, endLine: line, endColumn: 1 },
    };
  });
  return rows;
}
