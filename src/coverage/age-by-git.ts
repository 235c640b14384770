// A checkout or a download gives an old report a new time. Git still knows what has changed since it was made.
import { isAbsolute } from 'node:path';
import { remember } from '../base/collections';
import { isShallow } from '../workspace/changes/merge-base';
import { type GitOptions, runGit } from '../workspace/git';
import { maskedPath } from '../workspace/masked-names';
import type { Measurement } from './coverage-types';
import { SAME_MOMENT_MS } from './outdated';

type Report = Measurement['reports'][number];

/** Corrects the reports' times, and marks the files that have changed since as stale. */
export async function withAgesByGit(
  measurement: Measurement,
  root: string,
  options: GitOptions,
): Promise<Measurement> {
  const history = new History(root, options);
  const stale = new Set<string>();
  const reports: Report[] = [];
  for (const [position, report] of measurement.reports.entries()) {
    const { time, changed } = await history.since(report, measurement.fresh[position] ?? new Map());
    for (const file of changed) {
      stale.add(file);
    }
    const staleFiles = report.staleFiles + changed.length;
    reports.push({ ...report, writtenAt: new Date(time).toISOString(), staleFiles });
  }
  const files = measurement.files.map((file) => (stale.has(file.file) ? { ...file, stale: true } : file));
  return { ...measurement, reports, files };
}

class History {
  private readonly changes = new Map<string, Promise<Set<string>>>();
  private tracked: Promise<Set<string>> | undefined;

  constructor(
    private readonly root: string,
    private readonly options: GitOptions,
  ) {}

  async since(
    { file, writtenAt }: Report,
    fresh: ReadonlyMap<string, number>,
  ): Promise<{ time: number; changed: string[] }> {
    const own = Date.parse(writtenAt);
    const committed = await this.commitOf(file);
    const time = Math.min(own, committed?.time ?? own);
    const later = [...fresh.keys()].filter(
      (source) => committed || (fresh.get(source) ?? 0) > time + SAME_MOMENT_MS,
    );
    if (later.length === 0) {
      return { time, changed: [] };
    }
    const before = `--min-age=${Math.ceil((time + SAME_MOMENT_MS) / 1000)}`;
    const base = committed?.commit ?? (await this.output(['rev-list', '-1', before, 'HEAD'])).trim();
    if (base === '') {
      // All that a shallow clone knows is that its code is newer than the report.
      return { time, changed: (await isShallow(this.root, this.options)) ? later : [] };
    }
    const changed = await this.changedSince(base);
    return { time, changed: later.filter((source) => changed.has(source)) };
  }

  /** The commit that wrote a report which has not been written again. */
  private async commitOf(file: string): Promise<{ commit: string; time: number } | undefined> {
    this.tracked ??= this.paths(['ls-files', '-z']);
    if (isAbsolute(file) || !(await this.tracked).has(file) || (await this.changedSince('HEAD')).has(file)) {
      return undefined;
    }
    const written = await this.output(['log', '-1', '--format=%H %ct', '--', `:(literal)${file}`]);
    const [commit, seconds] = written.trim().split(' ');
    // A commit's time is rounded down.
    return commit ? { commit, time: (Number(seconds) + 1) * 1000 } : undefined;
  }

  private changedSince(commit: string): Promise<Set<string>> {
    return remember(this.changes, commit, () =>
      this.paths(['diff', '--name-only', '-z', '--no-renames', '--relative', commit, '--']),
    );
  }

  private async paths(command: Parameters<typeof runGit>[1]): Promise<Set<string>> {
    return new Set((await this.output(command)).split('\0').map(maskedPath));
  }

  /** Empty without git or a commit. */
  private async output(command: Parameters<typeof runGit>[1]): Promise<string> {
    const result = await runGit(this.root, command, this.options);
    return result?.exitCode === 0 ? result.stdout : '';
  }
}
