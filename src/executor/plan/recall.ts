import type { Memory } from '../../analyses/analysis';
import { DISMISSED_PATH, readEntries } from '../../analyses/security/triage/dismissal-file';
import { hasExpired } from '../../analyses/security/triage/expiry';
import { InputError, messageOf } from '../../base/errors';
import { FileFault } from '../../base/file-fault';
import { masked } from '../../report/masked';
import type { Problem } from '../../report/report';
import { StoreError } from '../../store/versioned-file';
import { readNamed } from '../../workspace/local-files';
import type { Masker } from '../../workspace/snapshot-types';
import type { RunRequest } from '../run-types';
import type { Services } from '../services';

/** Gathers what prompts are told beside the repository's notes. A part that cannot be read is left out, with a notice. */
export async function recall(
  request: RunRequest,
  services: Services,
  masker: Masker,
  addNotice: (notice: Problem) => void,
): Promise<Memory> {
  const { settings, root, type } = request;
  const optional = async <T>(
    name: string,
    read: () => T | Promise<T>,
    file?: string,
  ): Promise<T | undefined> => {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof FileFault || error instanceof StoreError || error instanceof InputError)) {
        throw error;
      }
      addNotice({ code: 'notes-unreadable', message: `The prompts lack ${name}: ${messageOf(error)}`, file });
      return undefined;
    }
  };

  const own = await optional(`your notes (${services.notesFile})`, () => readNamed(services.notesFile));
  // An overview that was told the one before it would never be found in the cache.
  const wantsOverview = settings.memory.overview && type !== 'overview';
  const overview =
    wantsOverview && (await optional('the overview', () => latestOverview(root, services, masker)));
  const dismissed =
    settings.memory.dismissals && (await optional('the dismissals', () => readEntries(root), DISMISSED_PATH));
  const isReadable = masker.file(DISMISSED_PATH) !== undefined;
  return {
    role: masker.text(settings.systemPrompt.trim()),
    ownNotes: masker.text(own?.trim() ?? ''),
    overview: overview ? masker.text(overview.replaceAll('</', '< /')) : masked``,
    dismissals: (dismissed && isReadable ? dismissed : []).flatMap(({ file, title, rule, reason, until }) =>
      file && reason && !hasExpired(until)
        ? [{ file, title: masker.text(title ?? rule ?? ''), reason: masker.text(reason) }]
        : [],
    ),
  };
}

/** The newest that a model wrote of the whole project, unless it rests on a file that may no longer be sent. */
async function latestOverview(
  root: string,
  { history }: Services,
  masker: Masker,
): Promise<string | undefined> {
  for (const { id, type, scope, outcome } of await history.list(root)) {
    const isWhole = type === 'overview' && scope.paths.length === 0 && outcome === 'complete';
    const report = isWhole ? (await history.load(root, id))?.report : undefined;
    if (report && report.models.length > 0) {
      return report.modelFiles.every((file) => masker.file(file) !== undefined) ? report.summary : undefined;
    }
  }
  return undefined;
}
