import { stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { codeOf } from '../base/errors';
import { plural } from '../base/format';
import type { Settings } from '../config/settings';
import type { StoredReport } from '../store/history';
import type { Snapshot } from '../workspace/snapshot-types';
import { chooseRuntime } from './models/choose-runtime';
import type { RunRequest } from './run-types';
import type { Services } from './services';

/** The rest of a day's quota is kept for what the user asks for. */
const QUOTA_SHARE = 0.8;
/** In a small set of files, such as a project's manifests, this share is enough of a change. */
const ENOUGH_OF_FEW = 0.1;

/** The request as a run that nobody started may make it: it asks nobody, and leaves some of the quota. */
export function unasked(request: RunRequest): RunRequest {
  const { settings } = request;
  const quota = { ...settings.quota, perDay: Math.max(1, Math.floor(settings.quota.perDay * QUOTA_SHARE)) };
  return {
    ...request,
    settings: { ...settings, quota },
    consent: 'stored-only',
    lookupConsent: 'stored-only',
  };
}

/** Why an `unasked` request should not run now, or undefined if it is due. */
export async function whyNotDue(request: RunRequest, services: Services): Promise<string | undefined> {
  const { settings, root, trusted } = request;
  if (!trusted) {
    return 'The workspace is in Restricted Mode.';
  }
  const last = await lastRun(request, services);
  if (last && Date.now() - Date.parse(last.report.startedAt) < settings.autoRun.pauseMinutes * 60_000) {
    return `The last run began less than ${plural(settings.autoRun.pauseMinutes, 'minute')} ago.`;
  }
  if (last) {
    const { exclude, maxFileBytes } = settings;
    const snapshot = await services
      .projectAt(root)
      .workspace.snapshot({ exclude, maxFileBytes, mayStartProcesses: true });
    const changed = await countChanges(last, snapshot);
    if (changed < enoughFor(last, settings)) {
      return `${plural(changed, 'file')} changed since the last run.`;
    }
  }
  return whyNoModel(request, services);
}

/** A run without its model would put poorer findings in place of the last run's. */
async function whyNoModel(request: RunRequest, { consents, quota }: Services): Promise<string | undefined> {
  const choice = await chooseRuntime(request, consents, new AbortController().signal);
  if (choice.kind !== 'model') {
    return choice.kind === 'none' ? choice.why?.message : choice.problem.message;
  }
  const { day } = await quota.left(request.settings.quota);
  return day > 0 ? undefined : 'The rest of today’s quota is kept for your own runs.';
}

async function lastRun(
  { root, type, name }: RunRequest,
  { history }: Services,
): Promise<StoredReport | undefined> {
  for (const entry of await history.list(root)) {
    const isSame = entry.type === type && entry.name === name && entry.scope.paths.length === 0;
    const stored = isSame ? await history.loadIfUsable(root, entry.id) : undefined;
    // A review of changes is no scan of the project.
    if (stored && !(stored.report.type === 'security' && stored.report.details.changes)) {
      return stored;
    }
  }
  return undefined;
}

function enoughFor({ fileHashes }: StoredReport, { autoRun }: Settings): number {
  const share = Math.ceil(Object.keys(fileHashes).length * ENOUGH_OF_FEW);
  return Math.max(1, Math.min(autoRun.changedFiles, share));
}

/** Files that were edited or deleted, and newer ones of a kind that the analysis read. */
async function countChanges({ report, fileHashes }: StoredReport, snapshot: Snapshot): Promise<number> {
  const analysed = Object.keys(fileHashes);
  const now = await snapshot.hashes(analysed);
  let changed = analysed.filter((path) => now.get(path) !== fileHashes[path]).length;

  const kinds = new Set(analysed.map((path) => posix.extname(path)));
  const others = snapshot.paths.filter(
    (path) => !Object.hasOwn(fileHashes, path) && (kinds.size === 0 || kinds.has(posix.extname(path))),
  );
  for (const path of others) {
    changed += Number((await writtenAt(join(snapshot.root, path))) > Date.parse(report.startedAt));
  }
  return changed;
}

async function writtenAt(path: string): Promise<number> {
  try {
    return (await stat(path)).mtimeMs;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') {
      return 0;
    }
    throw error;
  }
}
