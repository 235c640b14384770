import { posix } from 'node:path';
import { isWithin } from '../../analyses/scope';
import type { Dismissals } from '../../analyses/security/triage/dismissals';
import { groupBy } from '../../base/collections';
import type { RunResult } from '../../executor/run-types';
import { pacedEach, pacedFlatMap, pacedGroupBy } from '../../platform/paced';
import type { Finding, Range, TraceStep } from '../../report/finding';
import { type PlacedFinding, TrackedFile } from './tracked-file';

export type { PlacedFinding };

/** The present text of a file by its relative path, or undefined if there is none. */
export type ReadText = (path: string) => Promise<string | undefined>;

/** Relative paths. A touched path was edited, created or deleted, and may be a folder. */
export interface PathChanges {
  touched: readonly string[];
  created: readonly string[];
  renamed: readonly { from: string; to: string }[];
}

/** A file as a report names it, and perhaps a place in it. `quote` is some text of that place's first line. */
export interface Link {
  file: string;
  range?: Range;
  quote?: string;
}

/** One file's findings with their steps. They hold until that file changes, or one that a step is in. */
interface Traced {
  placed: PlacedFinding[];
  /** Each such file with its own `placed`, which every change makes anew. */
  basis: [TrackedFile, readonly PlacedFinding[]][];
}

/** Keeps the findings and the links of one report on their code. Calls must not overlap. */
export class FindingTracker {
  /** By the path that the report gives. Those without findings or steps join when they are first needed. */
  private readonly files = new Map<string, TrackedFile>();
  private hashes: Readonly<Record<string, string>> = {};
  private readonly renames: PathChanges['renamed'][number][] = [];
  private readonly created = new Set<string>();
  /** Kept until a file changes, since the board, the panel and the history all ask. */
  private all: readonly PlacedFinding[] | undefined;
  private readonly traced = new Map<TrackedFile, Traced>();

  constructor(private readonly read: ReadText) {}

  get placed(): readonly PlacedFinding[] {
    this.all ??= [...this.files.values()].flatMap((file) => this.placedIn(file));
    return this.all;
  }

  /** Where each renamed file is now, by the path that the report gives. */
  get moves(): Record<string, string> {
    const moved = [...this.files].filter(([path, file]) => file.path !== path);
    return Object.fromEntries(moved.map(([path, file]) => [path, file.path]));
  }

  /** Takes up the `moves` of an earlier window, for the files that are missing. */
  async resume(moves: Readonly<Record<string, string>>): Promise<void> {
    for (const [from, to] of Object.entries(moves)) {
      const file = this.files.get(from);
      const text = file?.exists === false ? await this.read(to) : undefined;
      if (file && text !== undefined) {
        file.path = to;
        this.update(file, text);
      }
    }
  }

  /** True if any finding was dismissed or restored. */
  async markDismissed(dismissals: Dismissals): Promise<boolean> {
    let hasChanged = false;
    await pacedEach(this.files.values(), (file) => {
      if (file.markDismissed(dismissals)) {
        hasChanged = true;
        this.all = undefined;
      }
    });
    return hasChanged;
  }

  /** `earlierText` is what the editor held when the run began, for files that were edited during it. */
  async track({ report, fileHashes }: RunResult, earlierText?: ReadonlyMap<string, string>): Promise<void> {
    this.hashes = fileHashes;
    const byFile = groupBy(report.findings, ({ file }) => file);
    const steps = await pacedGroupBy(await pacedFlatMap(report.findings, stepsOf), ({ file }) => file);
    for (const [path, text] of earlierText ?? []) {
      this.remember(path, text);
    }
    for (const path of new Set([...this.files.keys(), ...byFile.keys(), ...steps.keys()])) {
      const file = this.fileAt(path);
      const text = await this.read(file.path);
      file.findings = byFile.get(path) ?? [];
      file.steps = steps.get(path) ?? [];
      this.update(file, text);
    }
    this.all = await pacedFlatMap(this.files.values(), (file) => this.placedIn(file));
  }

  /** Keeps the text of a file that may be about to change, if it is still the analysed one. */
  remember(path: string, text: string): void {
    if (Object.hasOwn(this.hashes, path)) {
      this.fileAt(path).recognise(text);
    }
  }

  /** Where a link leads now. `versions` are read in turn, until one has the text that was analysed. */
  async follow({ file: path, range, quote = '' }: Link, versions: readonly ReadText[] = []): Promise<Link> {
    if (!this.files.has(path) && !Object.hasOwn(this.hashes, path) && !range) {
      return { file: this.renames.reduce(afterRename, path) };
    }
    const file = this.fileAt(path);
    let text = await this.read(file.path);
    if (text === undefined) {
      const alike = [...this.created].filter((other) => posix.extname(other) === posix.extname(path));
      await this.followOutsideRenames([file], alike);
      text = await this.read(file.path);
    }
    if (!range || text === undefined) {
      return { file: file.path, range };
    }
    file.recognise(text);
    for (const read of versions) {
      if (!file.hasAnalysedText) {
        file.recognise(await read(path));
      }
    }
    return { file: file.path, range: file.follow(range, quote, text) };
  }

  /** True if any file with findings or steps was concerned. */
  async apply({ touched, created, renamed }: PathChanges): Promise<boolean> {
    this.renames.push(...renamed);
    for (const path of created) {
      this.created.add(path);
    }
    let concerned = false;
    for (const file of this.files.values()) {
      const pathBefore = file.path;
      file.path = renamed.reduce(afterRename, file.path);
      const isTouched = file.path !== pathBefore || touched.some((path) => isWithin(file.path, path));
      if (isTouched && file.findings.length + file.steps.length > 0) {
        this.update(file, await this.read(file.path));
        concerned = true;
      }
    }
    const gone = [...this.files.values()].filter((file) => !file.exists);
    return (await this.followOutsideRenames(gone, created)) || concerned;
  }

  private update(file: TrackedFile, text: string | undefined): void {
    file.update(text);
    this.all = undefined;
  }

  private placedIn(file: TrackedFile): PlacedFinding[] {
    const known = this.traced.get(file);
    if (known?.basis.every(([other, placed]) => other.placed === placed)) {
      return known.placed;
    }
    const paths = new Set(file.findings.flatMap(stepsOf).map((step) => step.file));
    const sources = [file, ...[...paths].map((path) => this.fileAt(path))];
    const placed = file.placed.map((one) => this.withTrace(one));
    this.traced.set(file, { placed, basis: sources.map((source) => [source, source.placed]) });
    return placed;
  }

  private fileAt(path: string): TrackedFile {
    const file =
      this.files.get(path) ?? new TrackedFile(this.renames.reduce(afterRename, path), this.hashes[path]);
    this.files.set(path, file);
    return file;
  }

  /** A flaw may be mended anywhere on its way, so a changed step makes the finding stale too. */
  private withTrace(placed: PlacedFinding): PlacedFinding {
    let { stale } = placed;
    let hasMoved = false;
    const trace = stepsOf(placed.finding).map((step) => {
      const file = this.fileAt(step.file);
      const { range, stale: hasChanged } = file.placementOfStep(step);
      stale ||= hasChanged;
      if (file.path === step.file && isSameRange(range, step)) {
        return step;
      }
      hasMoved = true;
      return { ...step, ...range, file: file.path };
    });
    return hasMoved || stale !== placed.stale ? { ...placed, stale, trace } : placed;
  }

  /** Another program's rename shows only as a file gone and a new one with the same text. */
  private async followOutsideRenames(files: TrackedFile[], created: readonly string[]): Promise<boolean> {
    const gone = new Set(files);
    const goneBefore = gone.size;
    for (const path of created) {
      if (gone.size === 0) {
        break;
      }
      const text = await this.read(path);
      const file = [...gone].find((candidate) => candidate.recognise(text));
      if (file) {
        file.path = path;
        this.update(file, text);
        gone.delete(file);
      }
    }
    return gone.size < goneBefore;
  }
}

/** Those of a finding in an old commit are not in today's files. */
function stepsOf({ trace = [], commit }: Finding): TraceStep[] {
  return commit === undefined ? trace : [];
}

function afterRename(path: string, { from, to }: PathChanges['renamed'][number]): string {
  return isWithin(path, from) ? to + path.slice(from.length) : path;
}

function isSameRange(a: Range, b: Range): boolean {
  return a.line === b.line && a.column === b.column && a.endLine === b.endLine && a.endColumn === b.endColumn;
}
