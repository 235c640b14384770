import { statSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { remember } from '../base/collections';
import { codeOf } from '../base/errors';
import { LANGUAGES } from '../languages/registry';
import { foldersAbove } from '../platform/paths';
import type { LocalFiles } from '../workspace/local-files';
import { FileRoles } from '../workspace/roles/file-roles';

/** A checkout or an unpacked archive writes a report and its sources in any order. */
export const SAME_MOMENT_MS = 2000;
/** As long as a CI job may take on GitHub. */
const LONGEST_RUN_MS = 6 * 3_600_000;
/** What a path says of the format. The rest of it tells one suite or shard from another. */
const FORMAT_WORDS =
  /\.\w+$|(?<![a-z])(?:l?cov|cover(?:age)?|cobertura|jacoco|opencover|clover|resultset|final|reports?)(?![a-z])/g;

/** A report, as far as it takes to tell which run it is of. */
export interface DatedReport {
  file: string;
  writtenAt: number;
  sources: ReadonlySet<string>;
  /** Sources that lack a line which it counts, though their times say that they have not changed. */
  overrun: ReadonlySet<string>;
}

/** Tells the reports of earlier runs from the parts and shards of the latest. It is given them newest first. */
export class LatestRun {
  private readonly reports: DatedReport[] = [];
  private readonly times = new Map<string, number>();
  private tests: string[] | undefined;

  /** Reports that the user named belong together, unless the code shows that they do not. */
  constructor(
    private readonly files: LocalFiles,
    private readonly areNamed: boolean,
  ) {}

  /** Infinite for a file that is gone or cannot be reached. Reading it says which. */
  changedAt(file: string): number {
    return remember(this.times, file, () => {
      try {
        return statSync(resolve(this.files.root, file)).mtimeMs;
      } catch (error) {
        if (codeOf(error) === undefined) {
          throw error;
        }
        return Infinity;
      }
    });
  }

  /** Gives the sources for which the report still counts. `differs` says if it would change the figures. */
  admit(report: DatedReport, differs: () => boolean): ReadonlySet<string> {
    const outdated = new Set(this.reports.flatMap((newer) => this.replacedBy(newer, report, differs)));
    const sources = new Set([...report.sources].filter((source) => !outdated.has(source)));
    if (sources.size > 0) {
      this.reports.push({ ...report, sources });
    }
    return sources;
  }

  private replacedBy(newer: DatedReport, older: DatedReport, differs: () => boolean): string[] {
    const all = [...older.sources];
    const shared = all.filter((source) => newer.sources.has(source));
    const changedBetween = (file: string): boolean =>
      this.changedAt(file) > older.writtenAt + SAME_MOMENT_MS &&
      this.changedAt(file) <= newer.writtenAt + SAME_MOMENT_MS;
    const gap = newer.writtenAt - older.writtenAt;
    if (shared.length === 0) {
      return !this.areNamed && all.every(changedBetween) && areOfOneProject(older, newer) ? all : [];
    }
    const isOfOtherCode =
      shared.some((source) => older.overrun.has(source) && !newer.overrun.has(source)) ||
      (gap > SAME_MOMENT_MS && [...all, ...this.testsOf(older)].some(changedBetween));
    // A run writes all its formats at once, and they agree.
    const isLeftOver =
      gap > LONGEST_RUN_MS || (gap > SAME_MOMENT_MS && suiteOf(older) === suiteOf(newer) && differs());
    if (!isOfOtherCode && (this.areNamed || !isLeftOver)) {
      return [];
    }
    // Another package's report may overlap in a library that both use, and is all there is on the rest.
    const overlapsMost = shared.length * 2 >= Math.min(all.length, newer.sources.size);
    return overlapsMost && areOfOneProject(older, newer) ? all : shared;
  }

  private testsOf(report: DatedReport): string[] {
    this.tests ??= FileRoles.byLayoutOf(this.files.sources, LANGUAGES.roleSigns).withRole('test');
    const [project, extensions] = [projectOf(report), extensionsOf(report)];
    return this.tests.filter((path) => path.startsWith(project) && extensions.has(extname(path)));
  }
}

function suiteOf({ file }: DatedReport): string {
  return (
    file
      .toLowerCase()
      .replace(FORMAT_WORDS, '')
      .match(/[\p{L}\d]+/gu) ?? []
  ).join(' ');
}

/** The nearest folder above the report that holds something which it measures. */
function projectOf({ file, sources }: DatedReport): string {
  return foldersAbove(file).findLast((folder) => [...sources].some((path) => path.startsWith(folder))) ?? '';
}

function extensionsOf({ sources }: DatedReport): Set<string> {
  return new Set([...sources].map((path) => extname(path)));
}

function areOfOneProject(a: DatedReport, b: DatedReport): boolean {
  const extensions = extensionsOf(a);
  return projectOf(a) === projectOf(b) && [...extensionsOf(b)].some((each) => extensions.has(each));
}
