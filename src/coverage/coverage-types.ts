import type { CoverageDetails } from '../report/details/coverage';
import type { LocalFiles } from '../workspace/local-files';

/** What all reports together say about one of the snapshot's files. */
export interface MeasuredFile {
  file: string;
  /** Hits by line, for every line that counts. */
  lines: Map<number, number>;
  /** By line. Undefined if no report has branch data for the file. */
  branches: Map<number, { covered: number; total: number }> | undefined;
  /** Go only. `go tool cover` counts these, not lines. By the line on which their block starts. */
  statements?: Map<number, { covered: number; total: number }> | undefined;
  /** The file changed after a report on it was written. */
  stale: boolean;
}

export interface CoverageRequest {
  files: LocalFiles;
  /** Absolute paths. If there are any, no other report is looked for. */
  named: readonly string[];
}

export interface Measurement {
  reports: CoverageDetails['reports'];
  /** For each of `reports`, the files that it measures and that seem fresh, with the times of their last change. */
  fresh: Map<string, number>[];
  /** Reports of an earlier run. One that is left out only `inPart` is among `reports` too. */
  outdated: { file: string; inPart: boolean }[];
  /** Sorted. */
  files: MeasuredFile[];
  unmapped: string[];
  /** Reports that could not be used. `cause` is a `FileFault`'s message. */
  faults: { file: string; cause: string }[];
}
