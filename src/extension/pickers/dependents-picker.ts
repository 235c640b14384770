import { posix } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../base/errors';
import { inLanes } from '../../platform/paced';
import type { ImportEdge } from '../../report/details/architecture';
import type { Report, Scope } from '../../report/report';
import { describeScope } from '../../report/wording';
import type { Backend } from '../backend';
import { type Folder, readCurrentText } from '../editor/documents';
import { describeProgress, withoutLinks } from '../editor/plain-text';
import type { OutputLog } from '../output-log';
import type { Job } from '../reports/report-session';
import { startLocalRun } from '../runs/local-run';
import { dependentsIn } from './dependents';
import { LocationPicker, type Row } from './location-picker';

const OPEN_FILES = 8;
const LONGEST_QUOTE = 200;
const KIND_NOTES: Record<ImportEdge['kind'], string> = {
  static: '',
  dynamic: 'dynamic',
  'same-package': 'same package',
};

/** Lists the imports of a file or folder, from the parsed graph alone. */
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
      const { imports, summary } = dependentsIn(report);
      picker.setRows(await importRows(imports, folder, scope));
      picker.setStatus(summary, { busy: false });
      if (imports.length === 0) {
        picker.close();
        void vscode.window.showInformationMessage(withoutLinks(summary));
      }
    }
    await picker.closed;
  } finally {
    picker.close();
  }
}

/** Each row quotes its line, as the list covers the top of the preview, which is where imports are. */
async function importRows(imports: readonly ImportEdge[], folder: Folder, scope: Scope): Promise<Row[]> {
  const rows: Row[] = [];
  await inLanes(imports, OPEN_FILES, async ({ from, to, line, kind, typeOnly }, index) => {
    const text = (await readCurrentText(folder, from)) ?? '';
    const targetIsObvious = scope.paths.every((path) => path === to);
    const notes = [
      `${from}:${line}`,
      !targetIsObvious && `uses ${to}`,
      KIND_NOTES[kind],
      typeOnly && 'types only',
    ];
    rows[index] = {
      icon: 'references',
      label: posix.basename(from),
      description: notes.filter(Boolean).join(' · '),
      detail: text.split(/\r\n?|\n/, line)[line - 1]?.slice(0, LONGEST_QUOTE),
      location: { file: from, line, column: 1, endLine: line, endColumn: 1 },
    };
  });
  return rows;
}
