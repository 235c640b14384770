import { realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { codeOf, InputError, messageOf } from '../base/errors';
import type { Log } from '../base/log';
import { oneLine } from '../base/printable';
import { type LoadedSettings, loadSettings, readSettingsFile } from '../config/load-settings';
import type { Settings } from '../config/settings';
import { Executor } from '../executor/executor';
import { createRuntimes } from '../runtimes/create-runtimes';
import type { Runtime } from '../runtimes/runtime';
import { polluxHome } from '../store/home';
import { maskText } from '../workspace/secrets/mask';
import type { Options } from './options';

/** What a command needs to run: the folder, the settings with the flags applied, and the runtimes. */
export interface Host extends LoadedSettings {
  root: string;
  runtimes: Runtime[];
  log: Log;
}

export async function prepareHost(options: Options): Promise<Host> {
  const root = await findRoot(options.root);
  const home = polluxHome();
  const userFile = join(home, 'settings.json');
  const user = await readSettingsFile(userFile);
  const loaded = await loadSettings({ root, configFile: options.config, user, userSource: userFile });
  const { settings } = await loadSettings({
    user: withFlags(loaded.settings, options),
    userSource: 'the command line',
  });

  const log = createLog(options.verbose);
  if (settings.runtime === 'vscode') {
    throw new InputError('The vscode runtime works only inside the editor. Choose another with --runtime.');
  }
  const runtimes = createRuntimes(settings, { home, untrustedFolders: [root], log });
  return { root, settings, notices: loaded.notices, runtimes, log };
}

export function createExecutor(log: Log, { isForOneRun = true } = {}): Executor {
  return new Executor({ home: polluxHome(), workerScript: join(__dirname, 'worker.js'), isForOneRun, log });
}

function withFlags(settings: Settings, options: Options): Settings {
  return {
    ...settings,
    runtime: options.runtime ?? settings.runtime,
    model: options.model ?? settings.model,
    fallbackModel: options.fallbackModel ?? settings.fallbackModel,
    timeoutSeconds: options.timeout ?? settings.timeoutSeconds,
    tokenBudget: options.tokenBudget ?? settings.tokenBudget,
    cache: { ...settings.cache, enabled: settings.cache.enabled && options.cache },
    lookups: { ...settings.lookups, enabled: settings.lookups.enabled || options.lookups },
  };
}

export async function findRoot(written: string): Promise<string> {
  const root = await realpath(resolve(written)).catch((error: unknown) => {
    const cause = codeOf(error) === 'ENOENT' ? 'it does not exist' : messageOf(error);
    throw new InputError(`Cannot analyse the folder ${written}: ${cause}.`);
  });
  if (!(await stat(root)).isDirectory()) {
    throw new InputError(`--root must be a folder, and ${written} is a file. Name it as a path instead.`);
  }
  return root;
}

/** Warnings and errors that matter to the result are also in the report, so the log can stay silent. */
export function createLog(verbose: boolean): Log {
  const writer = (level: string) => (message: string) => {
    if (verbose) {
      process.stderr.write(`[${level}] ${oneLine(maskText(message))}\n`);
    }
  };
  return { info: writer('info'), warn: writer('warn'), error: writer('error') };
}
