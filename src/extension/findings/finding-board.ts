import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { remember } from '../../base/collections';
import { messageOf } from '../../base/errors';
import { paced } from '../../platform/paced';
import { folderAt } from '../editor/documents';
import type { LiveChecks } from '../live/live-checks';
import type { OutputLog } from '../output-log';
import type { ReportSession } from '../reports/report-session';
import type { ReportSessions } from '../reports/report-sessions';
import type { PlacedFinding } from '../tracking/finding-tracker';
import { isSecurity, type ShownFinding } from './shown-finding';
import { supersededBy } from './supersede';
import { filesInDoubt, withLive } from './with-live';

/** A report on the board, without the findings that later reports have replaced. */
interface Layer {
  session: ReportSession;
  replaced: Set<string>;
  /** Most findings stay as they are from one change to the next. */
  shown: WeakMap<PlacedFinding, ShownFinding>;
  subscription: vscode.Disposable;
}

const STATE_KEY = 'findingBoard';
const savedSchema = z.array(
  z.object({
    key: z.string(),
    replaced: z.array(z.string()),
    moves: z.optional(z.record(z.string(), z.string())),
  }),
);

/** The findings that the editor shows now. They come from several reports, and from checks while typing. */
export class FindingBoard implements vscode.Disposable {
  private layers: Layer[] = [];
  /** Made once after each change, for all who ask. */
  private joined: readonly ShownFinding[] | undefined;
  private ofReports: ShownFinding[] | undefined;
  /** Counts up, so that an announcement on its way gives place to a later one. */
  private version = 0;
  private readonly emitter = new vscode.EventEmitter<void>();
  private readonly folderListener = vscode.workspace.onDidChangeWorkspaceFolders(() =>
    this.remove(({ job }) => !folderAt(job.folder.uri.fsPath)),
  );
  private readonly liveListener: vscode.Disposable;
  private restoring: Promise<void> = Promise.resolve();
  readonly onDidChange = this.emitter.event;

  constructor(
    private readonly state: vscode.Memento,
    private readonly sessions: ReportSessions,
    private readonly live: LiveChecks,
    private readonly log: OutputLog,
  ) {
    this.liveListener = live.onDidChange(() => this.changed());
  }

  get findings(): readonly ShownFinding[] {
    this.joined ??= this.reportedAndLive();
    return this.joined;
  }

  /** Its findings show as they arrive. The evidence for a question is no problem, and stays off the board. */
  async add(session: ReportSession): Promise<void> {
    if (session.job.question === undefined) {
      const layer = this.layerFor(session, []);
      await this.restoring;
      this.layers.push(layer);
      this.changed();
    }
  }

  /** Lets a run that has ended replace what it looked for again. */
  async settle(session: ReportSession): Promise<void> {
    await this.restoring;
    const { report, job } = session;
    const position = this.layers.findIndex((layer) => layer.session === session);
    if (report && position > 0) {
      const foundAgain = new Set(report.findings.map(({ id }) => id));
      for (const layer of this.layers.slice(0, position)) {
        const earlier = layer.session.job;
        if (earlier.folder.uri.fsPath === job.folder.uri.fsPath) {
          const isSuperseded = supersededBy(report, {
            otherAnalysis: earlier.type !== job.type || earlier.name !== job.name,
            sameBase: earlier.since === job.since,
            sameSarif: job.sarifFiles && earlier.sarifFiles?.every((file) => job.sarifFiles?.includes(file)),
          });
          replace(layer, (placed) => foundAgain.has(placed.finding.id) || isSuperseded(placed));
        }
      }
    }
    const useful = this.layers.filter((layer) => layer.session.report && remaining(layer).length > 0);
    this.remove((other) => !other.progress && !useful.some((layer) => layer.session === other));
  }

  remove(matches: (session: ReportSession) => boolean): void {
    const removed = this.layers.filter(({ session }) => matches(session));
    this.layers = this.layers.filter((layer) => !removed.includes(layer));
    for (const layer of removed) {
      layer.subscription.dispose();
    }
    this.save();
    this.changed();
  }

  /** Brings back what was shown before the window was closed, from the stored reports. */
  restore(): Promise<void> {
    this.restoring = this.restoreLayers();
    return this.restoring;
  }

  dispose(): void {
    this.version += 1;
    vscode.Disposable.from(...this.layers.map((layer) => layer.subscription)).dispose();
    this.folderListener.dispose();
    this.liveListener.dispose();
    this.emitter.dispose();
  }

  private save(): void {
    const finished = this.layers.filter(({ session }) => !session.progress);
    const saved = finished.map(({ session: { key, moves }, replaced }) => ({
      key,
      replaced: [...replaced],
      moves,
    }));
    this.log.background(this.state.update(STATE_KEY, saved));
  }

  /** One key moves the findings of each report and of the checks. Listeners hear of them all at once. */
  private changed(): void {
    this.ofReports = undefined;
    this.joined = undefined;
    this.version += 1;
    this.log.background(this.announce(this.version));
  }

  /** In steps, since each is long with thousands of findings. */
  private async announce(version: number): Promise<void> {
    await setImmediate();
    for (const step of [() => this.reported(), () => this.findings, () => this.emitter.fire()]) {
      await paced(() => version === this.version && step());
    }
  }

  private reportedAndLive(): ShownFinding[] {
    let all = this.reported();
    for (const live of this.live.folders) {
      const { folder } = live;
      const isRival = (shown: ShownFinding): boolean =>
        isSecurity(shown) && shown.folder.uri.fsPath === folder.uri.fsPath;
      const current = live.placed.map((placed) => ({ ...placed, folder }));
      const joined = withLive(all.filter(isRival), current, (path) => live.covers(path));
      all = [...all.filter((shown) => !isRival(shown)), ...joined];
    }
    return all;
  }

  /** A finding that several reports have is shown once, from the newest. */
  private reported(): ShownFinding[] {
    if (this.ofReports) {
      return this.ofReports;
    }
    const byFolder = new Map<string, Map<string, ShownFinding>>();
    for (const layer of this.layers) {
      const { session, shown } = layer;
      const { folder } = session.job;
      const byId = remember(byFolder, folder.uri.fsPath, () => new Map<string, ShownFinding>());
      for (const placed of remaining(layer)) {
        if (placed.fileExists || placed.finding.commit !== undefined) {
          const known = shown.get(placed) ?? { folder, session, ...placed };
          shown.set(placed, known);
          byId.set(placed.finding.id, known);
        }
      }
    }
    this.ofReports = [...byFolder.values()].flatMap((byId) => [...byId.values()]);
    return this.ofReports;
  }

  private async restoreLayers(): Promise<void> {
    for (const { key, replaced, moves } of savedSchema.safeParse(this.state.get(STATE_KEY)).data ?? []) {
      try {
        const session = await this.sessions.open(key);
        await session.resume(moves ?? {});
        this.layers.push(this.layerFor(session, replaced));
      } catch (error) {
        this.log.warn(`Earlier findings were not restored: ${messageOf(error)}`);
      }
    }
    this.changed();
  }

  private layerFor(session: ReportSession, replaced: readonly string[]): Layer {
    let { moves } = session;
    const listener = session.onDidChange((change) => {
      if (change === 'code' && !isDeepStrictEqual(moves, session.moves)) {
        ({ moves } = session);
        this.log.background(this.restoring.then(() => this.save()));
      }
      if (change !== 'progress') {
        this.checkAgain(layer);
        this.changed();
      }
    });
    const layer = {
      session,
      replaced: new Set(replaced),
      shown: new WeakMap(),
      subscription: vscode.Disposable.from(listener, session.hold()),
    };
    this.checkAgain(layer);
    return layer;
  }

  /** A flaw can be mended in one file while the file that shows it stays closed. */
  private checkAgain(layer: Layer): void {
    const { job, changedFiles } = layer.session;
    if (job.type === 'security' && changedFiles.length > 0) {
      this.live.include(job.folder, filesInDoubt(remaining(layer), changedFiles));
    }
  }
}

function replace(layer: Layer, matches: (placed: PlacedFinding) => boolean): void {
  for (const { finding } of remaining(layer).filter(matches)) {
    layer.replaced.add(finding.id);
  }
}

function remaining({ session, replaced }: Layer): PlacedFinding[] {
  return session.findings.filter(({ finding }) => !replaced.has(finding.id));
}
