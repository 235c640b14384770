import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { InputError } from '../../base/errors';
import { plural } from '../../base/format';
import { type Endpoint, endpointSchema } from '../../report/details/endpoints';
import { ACCESS_LOOKS, accessLabel, endpointName, stepsOf } from '../../report/endpoint-wording';
import type { Location } from '../../report/finding';
import type { Report } from '../../report/report';
import { type FoundEndpoint, findEndpoints } from '../../report/routes/find-endpoints';
import type { Backend } from '../backend';
import { type Folder, folderAt } from '../editor/documents';
import { describeProgress, withoutLinks } from '../editor/plain-text';
import type { OutputLog } from '../output-log';
import { LocationPicker, type Row } from '../pickers/location-picker';
import { startLocalRun } from '../runs/local-run';

/** Each key sends the rows to the window again. */
const MOST_ROWS = 200;

const lensSchema = z.object({ root: z.string(), endpoints: z.array(endpointSchema) });

/** From a URL, or some words, to the handler. */
export async function pickEndpoint(folder: Folder, backend: Backend, log: OutputLog): Promise<void> {
  const picker = new LocationPicker(folder, `Go to an endpoint of ${folder.name}`, log);
  try {
    const run = await startLocalRun(backend, { type: 'endpoints', folder, scope: { paths: [] } }, (event) => {
      if (event.type === 'progress') {
        picker.setStatus(`${describeProgress(event.progress)}…`, { busy: true });
      }
    });
    const cancel = (): void => run.cancel();
    picker.closed.then(cancel, cancel);
    const report: Report = (await run.result).report;
    if (report.type === 'endpoints' && report.outcome !== 'cancelled') {
      const { endpoints } = report.details;
      const among = `${plural(endpoints.length, 'endpoint')}${report.outcome === 'complete' ? '' : ', and some may be missing'}`;
      picker.setStatus(`Paste a URL, or type a path, guard or table (${among})`, { busy: false });
      picker.findRows((typed) => findEndpoints(endpoints, typed).slice(0, MOST_ROWS).map(endpointRow));
      if (endpoints.length === 0) {
        picker.close();
        void vscode.window.showInformationMessage(withoutLinks(report.errors[0]?.message ?? report.summary));
      }
    }
    await picker.closed;
  } finally {
    picker.close();
  }
}

/** For a click on a lens: the steps of its endpoint, or of several their routes. */
export async function pickStep(argument: unknown, log: OutputLog): Promise<void> {
  const { root = '', endpoints = [] } = lensSchema.safeParse(argument).data ?? {};
  const [folder, [first]] = [folderAt(root), endpoints];
  if (!folder || !first) {
    throw new InputError('Click the line above a handler to follow its endpoint.');
  }
  const isOne = endpoints.length === 1;
  const picker = new LocationPicker(
    folder,
    isOne ? endpointName(first) : plural(endpoints.length, 'endpoint'),
    log,
  );
  picker.setStatus(
    isOne ? [ACCESS_LOOKS[first.access].meaning, first.doubt].filter(Boolean).join('. ') : '',
    { busy: false },
  );
  picker.setRows(
    isOne
      ? stepsOf(first).map((step) => ({
          icon: step.icon,
          label: `${step.title}: ${step.name}`,
          description: [step.note, `${step.file}:${step.line}`].filter(Boolean).join(' · '),
          location: startOf(step),
        }))
      : endpoints.map((endpoint) => ({
          ...endpointRow({ endpoint, by: 'words' }),
          location: startOf(endpoint),
        })),
  );
  await picker.closed;
}

function endpointRow({ endpoint, by }: FoundEndpoint): Row {
  const code = endpoint.handler ?? { ...endpoint, name: '' };
  return {
    icon: ACCESS_LOOKS[endpoint.access].icon,
    label: endpointName(endpoint),
    description: `${accessLabel(endpoint)}${by === 'end' ? ' · only the end of the URL matches' : ''}`,
    detail: [code.name, `${code.file}:${code.line}`].filter(Boolean).join(' · '),
    location: startOf(code),
  };
}

function startOf({ file, line }: Pick<Endpoint, 'file' | 'line'>): Location {
  return { file, line, column: 1, endLine: line, endColumn: 1 };
}
