import type { Dismissals } from '../../analyses/security/triage/dismissals';
import { oneAtATime } from '../../base/async';
import type { Settings } from '../../config/settings';
import type { LiveResult } from '../../executor/live/live-types';
import type { Endpoint } from '../../report/details/endpoints';
import type { PlacedFinding, ReadText } from '../tracking/finding-tracker';
import { type Check, LiveFindings } from './live-findings';

/** What the checks need of the editor, for one folder. Paths are relative. */
export interface CheckHost {
  read: ReadText;
  openTexts(paths: readonly string[]): Map<string, string>;
  unsavedTexts(): Map<string, string>;
  settings(): Promise<Settings>;
  dismissals(): Promise<Dismissals | undefined>;
  check(request: Omit<Check, 'findings'>, settings: Settings): Promise<LiveResult>;
  onChange(): void;
}

/** What the last full check found of the endpoints in the open files. */
export interface MappedEndpoints {
  endpoints: readonly Endpoint[];
  /** What it read, by path. */
  texts: ReadonlyMap<string, string>;
}

/** Decides what the rules must check next in one folder, and keeps the results. */
export class FolderChecks {
  mapped: MappedEndpoints | undefined;
  private readonly findings: LiveFindings;
  /** Every file that was shown, and those whose findings an edit elsewhere may have mended. */
  private readonly wanted = new Set<string>();
  private readonly typedIn = new Set<string>();
  private readonly broken = new Set<string>();
  /** The last text of each open file that parsed. It stands in for half-typed code. */
  private readonly lastWhole = new Map<string, string>();
  private needsFullCheck = false;
  private readonly quiet = new Set<string>();
  private readonly inTurn = oneAtATime();

  constructor(private readonly host: CheckHost) {
    this.findings = new LiveFindings(host.read);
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
    const settings = await this.host.settings();
    if (!settings.security.asYouType) {
      await this.clear();
    } else if (typedIn.length > 0) {
      await this.checkTyped(typedIn, settings);
    } else {
      await this.checkAll(settings);
    }
  }

  /** Moves the findings with their code, until the next check. */
  follow(touched: readonly string[]): Promise<void> {
    return this.show(() => this.findings.follow(touched));
  }

  showDismissals(): Promise<void> {
    return this.show(async () => true);
  }

  private async checkTyped(paths: readonly string[], settings: Settings): Promise<void> {
    const texts = this.host.openTexts(paths);
    const request = { files: [...texts.keys()], buffers: this.buffersWith(texts), whileTyping: true };
    const { findings, broken } = await this.run(request, settings);
    const now = this.host.openTexts(request.files);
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
    for (const [path, text] of this.host.openTexts(files)) {
      if (!this.broken.has(path) && !(this.typedIn.has(path) && this.lastWhole.has(path))) {
        this.lastWhole.set(path, text);
      }
    }
    const unsettled = [...this.lastWhole].filter(([path]) => this.broken.has(path) || this.typedIn.has(path));
    const request = { files, buffers: this.buffersWith(unsettled), whileTyping: false };
    const texts = new Map([...this.host.openTexts(files), ...request.buffers]);
    const { findings, endpoints = [] } = await this.run(request, settings);
    this.mapped = endpoints.length > 0 ? { endpoints, texts } : undefined;
    await this.accept({ ...request, findings });
  }

  private async run(request: Omit<Check, 'findings'>, settings: Settings): Promise<LiveResult> {
    const result = await this.host.check(request, settings);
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

  private buffersWith(texts: Iterable<[string, string]>): Map<string, string> {
    return new Map([...this.host.unsavedTexts(), ...texts]);
  }

  /** Runs a step on the findings in its turn, and shows them if it says that they changed. */
  private show(step: () => Promise<boolean>): Promise<void> {
    return this.inTurn(async () => {
      if (await step()) {
        const dismissals = await this.host.dismissals();
        if (dismissals) {
          this.findings.markDismissed(dismissals);
        }
        this.host.onChange();
      }
    });
  }
}
