import { resolve } from 'node:path';
import { remember } from '../base/collections';
import { InputError } from '../base/errors';
import { FileFault } from '../base/file-fault';
import { NOT_TEXT_CAUSE } from '../platform/decode-text';
import { isInside, relativeTo } from '../platform/paths';
import { type LocalFiles, readLocal, readNamed } from '../workspace/local-files';
import { linesOf, withCodeLinesOnly } from './code-lines';
import type { CoverageRequest, Measurement } from './coverage-types';
import { findReports, hasUsualName } from './find-reports';
import type { Entry } from './formats/entry';
import { type ParsedReport, readReport } from './formats/read-report';
import { mapPaths } from './map-paths';
import { MergedFile } from './merge';
import { type DatedReport, LatestRun, SAME_MOMENT_MS } from './outdated';
import { SourceIndex } from './source-index';

const NO_KNOWN_FORMAT =
  'it is not lcov, Istanbul JSON, Cobertura, coverage.py JSON, JaCoCo XML, a Go profile, OpenCover, Clover or SimpleCov';

/** `file` is relative to the root, or absolute if it lies elsewhere. */
interface Candidate {
  file: string;
  read(): ParsedReport | undefined;
}

interface MappedReport extends DatedReport {
  format: ParsedReport['format'];
  statedAt: number | undefined;
  entries: { source: string; entry: Entry }[];
  unmapped: string[];
}

/** Blocks, so call it in a worker. */
export function readReports({ files, named }: CoverageRequest): Measurement {
  if (named.length > 0) {
    const candidates = [...new Set(named.map((written) => resolve(written)))].map((path) => {
      const file = relativeTo(files.root, path) ?? path;
      return { file, read: () => readNamedReport(path, file || '.') };
    });
    return new Reading(files, true).read(candidates);
  }
  const { candidates, faults } = findReports(files);
  const found = new Reading(files, false).read(
    candidates.map((file) => ({ file, read: () => readFoundReport(files, file) })),
  );
  return { ...found, faults: [...found.faults, ...faults] };
}

function readNamedReport(path: string, shown: string): ParsedReport {
  const refusal = (cause: string): InputError =>
    new InputError(`The coverage report ${shown} cannot be used: ${cause}.`);
  let text: string | undefined;
  try {
    text = readNamed(path);
  } catch (error) {
    throw error instanceof FileFault ? refusal(error.message) : error;
  }
  const report = text === undefined ? undefined : readReport(text);
  if (!report) {
    throw refusal(text === undefined ? 'it does not exist' : whyUnknown(text));
  }
  return report;
}

function readFoundReport(files: LocalFiles, file: string): ParsedReport | undefined {
  let text: string | undefined;
  try {
    text = readLocal(files, file);
  } catch (error) {
    // Such as `a.out`, which has only its extension in common with a Go profile.
    if (error instanceof FileFault && error.message === NOT_TEXT_CAUSE && !hasUsualName(file)) {
      return undefined;
    }
    throw error;
  }
  const report = text === undefined ? undefined : readReport(text);
  if (text !== undefined && !report && hasUsualName(file)) {
    throw new FileFault(whyUnknown(text));
  }
  return report;
}

function whyUnknown(text: string): string {
  // Istanbul writes `{}` when no file was measured.
  return ['', '{}'].includes(text.trim()) ? 'it is empty' : NO_KNOWN_FORMAT;
}

class Reading {
  private readonly reports: Measurement['reports'] = [];
  private readonly fresh = new Map<string, Map<string, number>>();
  private readonly outdated: Measurement['outdated'] = [];
  private readonly faults: Measurement['faults'] = [];
  private readonly unmapped = new Set<string>();
  private readonly merged = new Map<string, MergedFile>();
  private readonly lineCounts = new Map<string, number>();
  private readonly run: LatestRun;
  private index: SourceIndex | undefined;

  constructor(
    private readonly files: LocalFiles,
    areNamed: boolean,
  ) {
    this.run = new LatestRun(files, areNamed);
  }

  /** Newest first, so that each report can be judged and merged before the next is in memory. */
  read(candidates: readonly Candidate[]): Measurement {
    const olderThanTheirTime: MappedReport[] = [];
    for (const candidate of candidates.toSorted((a, b) => this.writtenAt(b.file) - this.writtenAt(a.file))) {
      const report = this.map(candidate);
      if (report?.overrun.size === 0) {
        this.merge(report);
      } else if (report) {
        olderThanTheirTime.push(report);
      }
    }
    for (const report of olderThanTheirTime) {
      this.merge(report);
    }
    const positions = new Map(candidates.map(({ file }, position) => [file, position]));
    const asGiven = (a: { file: string }, b: { file: string }): number =>
      (positions.get(a.file) ?? 0) - (positions.get(b.file) ?? 0);
    return {
      reports: this.reports.sort(asGiven),
      fresh: this.reports.map(({ file }) => this.fresh.get(file) ?? new Map()),
      outdated: this.outdated.sort(asGiven),
      files: [...this.merged].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, file]) => file.result()),
      unmapped: [...this.unmapped].sort(),
      faults: this.faults.sort(asGiven),
    };
  }

  private map(candidate: Candidate): MappedReport | undefined {
    const { file } = candidate;
    const report = this.parse(candidate);
    if (!report) {
      return undefined;
    }
    const writtenAt = this.writtenAt(file);
    this.index ??= new SourceIndex(this.files);
    const isHere = isInside(this.files.root, resolve(this.files.root, file));
    const sources = mapPaths(report.entries, isHere ? file : undefined, this.index);
    const entries = report.entries.flatMap((entry) => {
      const source = sources.get(entry);
      return source === undefined ? [] : [{ source, entry }];
    });
    const overrun = entries.filter(
      ({ source, entry }) => !this.changedAfter(source, writtenAt) && this.overruns(entry, source),
    );
    return {
      file,
      format: report.format,
      statedAt: report.statedAt,
      writtenAt,
      sources: new Set(entries.map(({ source }) => source)),
      overrun: new Set(overrun.map(({ source }) => source)),
      entries: entries.map(({ source, entry }) => ({
        source,
        entry: withCodeLinesOnly(entry, source, this.files),
      })),
      unmapped: report.entries.filter((entry) => sources.get(entry) === undefined).map(({ path }) => path),
    };
  }

  private parse(candidate: Candidate): ParsedReport | undefined {
    try {
      const report = candidate.read();
      if (report?.entries.length === 0) {
        throw new FileFault('it lists no files');
      }
      return report;
    } catch (error) {
      if (!(error instanceof FileFault)) {
        throw error;
      }
      this.faults.push({ file: candidate.file, cause: error.message });
      return undefined;
    }
  }

  private merge({ format, statedAt = Infinity, entries, unmapped, ...dated }: MappedReport): void {
    const { file, writtenAt } = dated;
    const current = this.run.admit(dated, () =>
      entries.some(({ source, entry }) => this.merged.get(source)?.wouldChange(entry) ?? true),
    );
    if (current.size < dated.sources.size) {
      this.outdated.push({ file, inPart: current.size > 0 });
      if (current.size === 0) {
        return;
      }
    }
    // Kotlin's compiler numbers the lines that it inlines on from a file's end.
    const isShorter = (source: string): boolean => dated.overrun.has(source) && !source.endsWith('.kt');
    const stale = new Set(
      [...current].filter((source) => this.changedAfter(source, writtenAt) || isShorter(source)),
    );
    const fresh = [...current].filter((source) => !stale.has(source));
    this.fresh.set(file, new Map(fresh.map((source) => [source, this.run.changedAt(source)])));
    for (const { source, entry } of entries.filter((each) => current.has(each.source))) {
      const merged = remember(this.merged, source, () => new MergedFile(source));
      merged.add(entry, format);
      merged.stale ||= stale.has(source);
    }
    for (const path of unmapped) {
      this.unmapped.add(path);
    }
    const counts = { mappedFiles: current.size, staleFiles: stale.size };
    const time = Math.min(writtenAt, statedAt);
    this.reports.push({ file, format, writtenAt: new Date(time).toISOString(), ...counts });
  }

  private overruns({ lines }: Entry, source: string): boolean {
    const count = remember(this.lineCounts, source, () => linesOf(this.files, source).length);
    return [...lines.keys()].some((line) => line > count);
  }

  private writtenAt(report: string): number {
    const time = this.run.changedAt(report);
    return time === Infinity ? Date.now() : time;
  }

  private changedAfter(source: string, time: number): boolean {
    return this.files.buffers.has(source) || this.run.changedAt(source) > time + SAME_MOMENT_MS;
  }
}
