import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../base/errors';
import { EDITOR_SETTINGS_VARIABLE } from '../../config/editor-settings';
import { type LoadedSettings, loadSettings, readSettingsFile } from '../../config/load-settings';
import { ScopeError } from '../../executor/check-request';
import type { Executor } from '../../executor/executor';
import type { RunRequest } from '../../executor/run-types';
import { parseJsonc } from '../../platform/jsonc';
import { isInside } from '../../platform/paths';
import type { Progress } from '../../report/progress';
import type { Report, Scope } from '../../report/report';
import { isPrivate } from '../../report/skip';
import { polluxHome } from '../../store/home';
import type { Options } from '../options';
import type { Job } from './tools';

export interface CallContext {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

/** Runs agents' jobs in one root: with no model, and with nothing kept in the history. */
export class Analyser {
  constructor(
    private readonly executor: Executor,
    private readonly root: string,
    private readonly options: Options,
  ) {}

  async run(job: Job, { signal, onProgress }: CallContext): Promise<Report> {
    const request = await this.requestFor(job);
    signal.throwIfAborted();
    const run = this.executor.start(request, (event) => {
      if (event.type === 'progress') {
        onProgress(event.progress);
      }
    });
    signal.addEventListener('abort', () => run.cancel(), { once: true });
    try {
      const { report } = await run.result;
      if (report.outcome === 'cancelled') {
        throw new Error('The analysis was cancelled.');
      }
      return report;
    } catch (error) {
      const isUnknown = error instanceof ScopeError && (!error.reason || isPrivate({ reason: error.reason }));
      throw isUnknown ? noSuchPath(request.scope, this.root) : error;
    }
  }

  private async requestFor(job: Job): Promise<RunRequest> {
    const { root, options } = this;
    const { settings, notices } = await currentSettings(root);
    const { lookups } = settings;
    return {
      ...job.request,
      root,
      scope: scopeFor(job.path, [root, resolve(options.root)]),
      settings: {
        ...job.adjust(settings),
        runtime: 'none',
        lookups: { ...lookups, enabled: lookups.enabled || options.lookups },
      },
      notices,
      runtimes: [],
      trusted: true,
      consent: 'stored-only',
      lookupConsent: options.lookups ? 'given' : 'stored-only',
      offline: options.offline,
      foreground: true,
      forAgent: true,
    };
  }
}

/** Read for each call, so that a new exclude holds at once and a mended file needs no restart. */
async function currentSettings(root: string): Promise<LoadedSettings> {
  const fromEditor = process.env[EDITOR_SETTINGS_VARIABLE];
  if (!fromEditor) {
    const userSource = join(polluxHome(), 'settings.json');
    return loadSettings({ root, user: await readSettingsFile(userSource), userSource });
  }
  const { value, error } = parseJsonc(fromEditor);
  if (error) {
    throw new InputError(`${EDITOR_SETTINGS_VARIABLE} is not valid JSON: ${error}.`);
  }
  return loadSettings({ root, user: value, userSource: 'the editor’s Pollux settings' });
}

/**
 * The disk is not asked: a scope only selects among the snapshot's files. `roots` are the names of the
 * root, the real one first, since an agent may know it through a link.
 */
export function scopeFor(written: string | undefined, roots: readonly string[]): Scope {
  const path = (written ?? '').replaceAll('\\', '/');
  const root = (isAbsolute(path) ? roots : roots.slice(0, 1)).find((name) =>
    isInside(name, resolve(name, path)),
  );
  if (root === undefined) {
    throw new InputError(`${path} is outside the project. Give a path relative to its root, ${roots[0]}.`);
  }
  const inside = relative(root, resolve(root, path)).split(sep).join('/');
  return { paths: inside === '' ? [] : [inside] };
}

/** Ignored and missing paths get one answer, so that an agent cannot learn which is which. */
function noSuchPath({ paths }: Scope, root: string): InputError {
  return new InputError(
    `${paths.join(', ')} is not among the files that Pollux reads: it does not exist, or is ignored. ` +
      `Paths are relative to ${root}. Use search_code or get_overview to find one.`,
  );
}
