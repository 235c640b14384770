import * as vscode from 'vscode';
import type { Log } from '../base/log';
import type { LoadedSettings } from '../config/load-settings';
import type { Settings } from '../config/settings';
import type { Executor } from '../executor/executor';
import type { Runtime } from '../runtimes/runtime';
import { polluxHome } from '../store/home';
import { type Folder, openFolders } from './editor/documents';
import { editorFetch } from './editor/editor-fetch';
import { excludeGlobs } from './editor/files-exclude';
import { StoredKeys } from './models/stored-keys';

/** The way to the executor, settings and runtimes. Each is loaded on first use, to keep activation light. */
export class Backend {
  readonly keys: StoredKeys;
  private loaded: Promise<Executor> | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: Log,
  ) {
    this.keys = new StoredKeys(context.secrets);
  }

  executor(): Promise<Executor> {
    const workerScript = this.context.asAbsolutePath('dist/worker.js');
    this.loaded ??= import('../executor/executor').then(
      ({ Executor }) => new Executor({ home: polluxHome(), workerScript, log: this.log, fetch: editorFetch }),
    );
    return this.loaded;
  }

  async settings(folder?: Folder): Promise<LoadedSettings> {
    const { loadSettings } = await import('../config/load-settings');
    const all = vscode.workspace.getConfiguration(undefined, folder?.uri);
    const { settings, notices } = await loadSettings({
      root: folder?.uri.fsPath,
      // The editor hands out proxies; the loader wants plain data.
      user: JSON.parse(JSON.stringify(all.get('pollux', {}))),
      userSource: 'the editor’s Pollux settings',
    });
    const exclude = [...settings.exclude, ...excludeGlobs(all.get('files.exclude'))];
    return { settings: { ...settings, exclude }, notices };
  }

  async runtimes(settings: Settings): Promise<Runtime[]> {
    const { createRuntimes, modelsFor } = await import('../runtimes/create-runtimes');
    const { EditorRuntime } = await import('./models/editor-runtime');
    const { EDITOR_MODELS: editor } = await import('./models/editor-client');
    const { model, lightModel, fallbackModel } = modelsFor('vscode', settings);
    return createRuntimes(settings, {
      home: polluxHome(),
      untrustedFolders: openFolders().map((folder) => folder.uri.fsPath),
      storedKey: (owner) => this.keys.get(owner),
      own: [new EditorRuntime({ editor, model, otherModels: [lightModel, fallbackModel], log: this.log })],
      fetch: editorFetch,
      log: this.log,
    });
  }

  /** Cancels every run, and waits until its processes are gone. */
  async shutDown(): Promise<void> {
    await (await this.loaded)?.dispose();
  }
}
