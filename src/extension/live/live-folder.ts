import * as vscode from 'vscode';
import { oneAtATime } from '../../base/async';
import type { Settings } from '../../config/settings';
import type { LiveResult } from '../../executor/live/live-types';
import type { Endpoint } from '../../report/details/endpoints';
import type { Backend } from '../backend';
import { type Folder, openDocuments, readCurrentText, unsavedBuffers } from '../editor/documents';
import type { FileWatcher } from '../editor/file-watcher';
import type { OutputLog } from '../output-log';
import type { PlacedFinding } from '../tracking/finding-tracker';
import type { DismissalStore } from '../triage/dismissal-store';
import { type Check, LiveFindings } from './live-findings';

export interface LiveParts {
  backend: Backend;
  watcher: FileWatcher;
  dismissals: DismissalStore;
  log: OutputLog;
}

/** What the last full check found of the endpoints in the open files. */
export interface MappedEndpoints {
  endpoints: readonly Endpoint[];
  /** What it read, by path. */
  texts: ReadonlyMap<string, string>;
}

/** Decides what the rules must check next in one folder, and keeps the results. */
export class LiveFolder implements vscode.Disposable {
  mapped: MappedEndpoints | undefined;
  private readonly findings = new LiveFindings((path) => readCurrentText(this.folder, path));
  /** Every file that was shown, and those whose findings an edit elsewhere may have mended. */
  private readonly wanted = new Set<string>();
  private readonly typedIn = new Set<string>();
  private readonly broken = new Set<string>();
  /** The last text of each open file that parsed. It stands in for half-typed code. */
  private readonly lastWhole = new Map<string, string>();
  private needsFullCheck = false;
  private readonly quiet = new Set<string>();
  private readonly inTurn = oneAtATime();
  private readonly canceller = new AbortController();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    readonly folder: Folder,
    private readonly parts: LiveParts,
    private readonly onChange: () => void,
  ) {
    const { watcher, dismissals, log } = parts;
    this.subscriptions = vscode.Disposable.from(
      watcher.watch(folder, ({ touched }) => log.background(this.show(() => this.findings.follow(touched)))),
      dismissals.watch(folder, () => log.background(this.show(async () => true))),
    );
  }

  get placed(): PlacedFinding[] {
    return this.findings.placed;
  }

  get hasWork(): boolean {
    return this.typedIn.size > 0 || this.needsFullCheck;
  }

  /** Tests are quiet here, but a scan that was pointed at one has findings that must stay. */
  covers(path: string): boolean {
    return this.findings.checked.has(path) && !this.quiet.has(path);
  }

  shown(path: string): void {
    this.needsFullCheck ||= !this.wanted.has(path) || !this.lastWhole.has(path);
    this.wanted.add(path);
  }

  /** True if the file is new to the checks. */
  include(path: string): boolean {
    const isNew = !this.wanted.has(path);
    this.needsFullCheck ||= isNew;
    this.wanted.add(path);
    return isNew;
  }

  edited(path: string): void {
    this.include(path);
    this.typedIn.add(path);
  }

  /** Closing without saving brings back the text on disk. */
  closed(path: string): void {
    this.typedIn.delete(path);
    this.broken.delete(path);
    this.lastWhole.delete(path);
    this.needsFullCheck ||= this.wanted.has(path);
  }

  refresh(): void {
    this.needsFullCheck ||= this.wanted.size > 0;
  }

  clear(): Promise<void> {
    this.wanted.clear();
    this.mapped = undefined;
    return this.show(async () => {
      this.findings.clear();
      return true;
    });
  }

  /** Typing comes first, so that a full check knows which buffers are half-typed. */
  async checkNext(): Promise<void> {
    const typedIn = [...this.typedIn];
    this.typedIn.clear();
    this.needsFullCheck &&= typedIn.length > 0;
    const { settings } = await this.parts.backend.settings(this.folder);
    if (!settings.security.asYouType) {
      await this.clear();
    } else if (typedIn.length > 0) {
      await this.checkTyped(typedIn, settings);
    } else {
      await this.checkAll(settings);
    }
  }

  dispose(): void {
    this.canceller.abort();
    this.subscriptions.dispose();
  }

  private async checkTyped(paths: readonly string[], settings: Settings): Promise<void> {
    const texts = this.openTexts(paths);
    const request = { files: [...texts.keys()], buffers: this.buffersWith(texts), whileTyping: true };
    const { findings, broken } = await this.run(request, settings);
    const now = this.openTexts(request.files);
    if (request.files.some((path) => now.get(path) !== texts.get(path))) {
      // Overtaken by more typing. That has queued its own file, but not the others.
      for (const path of now.keys()) {
        this.typedIn.add(path);
      }
      return;
    }
    for (const [path, text] of texts) {
      if (broken.includes(path)) {
        this.broken.add(path);
      } else {
        this.broken.delete(path);
        this.lastWhole.set(path, text);
      }
    }
    await this.accept({
      ...request,
      files: request.files.filter((path) => !broken.includes(path)),
      findings: findings.filter(({ file }) => !this.broken.has(file)),
    });
  }

  private async checkAll(settings: Settings): Promise<void> {
    const files = [...this.wanted];
    for (const [path, text] of this.openTexts(files)) {
      if (!this.broken.has(path) && !(this.typedIn.has(path) && this.lastWhole.has(path))) {
        this.lastWhole.set(path, text);
      }
    }
    const unsettled = [...this.lastWhole].filter(([path]) => this.broken.has(path) || this.typedIn.has(path));
    const request = { files, buffers: this.buffersWith(unsettled), whileTyping: false };
    const texts = new Map([...this.openTexts(files), ...request.buffers]);
    const { findings, endpoints = [] } = await this.run(request, settings);
    this.mapped = endpoints.length > 0 ? { endpoints, texts } : undefined;
    await this.accept({ ...request, findings });
  }

  private async run(request: Omit<Check, 'findings'>, settings: Settings): Promise<LiveResult> {
    const executor = await this.parts.backend.executor();
    const root = this.folder.uri.fsPath;
    const trusted = vscode.workspace.isTrusted;
    const result = await executor.checkFiles({
      ...request,
      root,
      settings,
      trusted,
      signal: this.canceller.signal,
    });
    for (const path of request.files) {
      this.quiet[result.quiet.includes(path) ? 'add' : 'delete'](path);
    }
    return result;
  }

  private accept(check: Check): Promise<void> {
    return this.show(async () => {
      for (const path of await this.findings.accept(check)) {
        this.wanted.add(path);
        this.needsFullCheck = true;
      }
      return true;
    });
  }

  private openTexts(paths: readonly string[]): Map<string, string> {
    const open = [...openDocuments(this.folder)].filter(([path]) => paths.includes(path));
    return new Map(open.map(([path, document]) => [path, document.getText()]));
  }

  private buffersWith(texts: Iterable<[string, string]>): Map<string, string> {
    return new Map([...unsavedBuffers(this.folder), ...texts]);
  }

  /** Runs a step on the findings in its turn, and shows them if it says that they changed. */
  private show(step: () => Promise<boolean>): Promise<void> {
    return this.inTurn(async () => {
      if (await step()) {
        const dismissals = await this.parts.dismissals.of(this.folder);
        if (dismissals) {
          this.findings.markDismissed(dismissals);
        }
        this.onChange();
      }
    });
  }
}
