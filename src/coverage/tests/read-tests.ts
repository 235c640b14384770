import { groupBy } from '../../base/collections';
import { PARSE_DEADLINE_MS } from '../../code/syntax/deadline';
import type { Body, TestFile } from '../../code/tests/test-file';
import { inLanes, pacedEach } from '../../platform/paced';
import { DeadlineError } from '../../platform/workers/job';
import type { WorkerPool } from '../../platform/workers/pool';
import type { Location } from '../../report/finding';
import type { SkippedFile } from '../../report/skip';
import type { OnFileProgress, SourceFile } from '../../workspace/snapshot-types';
import { readTestsJob } from './test-job';

export interface JudgedCase extends Location {
  /** Not masked. */
  name: string;
  state: 'asserts' | 'skipped' | 'asserts-nothing';
}

export interface ReadTests {
  /** Only files that hold a case, in the order given. */
  cases: Map<string, JudgedCase[]>;
  unfinished: SkippedFile[];
}

interface ReadOptions {
  pool: WorkerPool;
  signal: AbortSignal;
  onProgress: OnFileProgress;
  /** Files that some other file loads. */
  imported: ReadonlySet<string>;
}

/** A test that says so is meant to pass by running to its end. */
const ONLY_RUNS =
  /(not|n.?t|never|without|no)[\s_]*(to[\s_]*|an?[\s_]+)?(throw|rais|crash|fail|panic|error|exception|hang|reject|warn)|smoke|contextLoads/i;

/** `files` are tests and their helpers, in a parsed language. */
export async function readTests(files: readonly SourceFile[], options: ReadOptions): Promise<ReadTests> {
  const { pool, signal, onProgress, imported } = options;
  const read = new Map<string, TestFile>();
  const unfinished: SkippedFile[] = [];
  await inLanes(files, pool.size, async ({ path, text }) => {
    try {
      read.set(
        path,
        await pool.run(readTestsJob, { path, text }, { signal, deadlineMs: 3 * PARSE_DEADLINE_MS }),
      );
    } catch (error) {
      if (!(error instanceof DeadlineError)) {
        throw error;
      }
      unfinished.push({ file: path, reason: 'deadline', detail: error.message });
    }
    onProgress(read.size + unfinished.length, files.length);
  });

  const lenders = [...read].filter(
    ([path, file]) => file.cases.length === 0 || imported.has(path) || file.sharesHelpers,
  );
  const shared = assertingNames(lenders.flatMap(([, { helpers }]) => helpers));
  const cases = new Map<string, JudgedCase[]>();
  await pacedEach(files, ({ path }) => {
    const file = read.get(path);
    if (file && file.cases.length > 0) {
      cases.set(path, judge(path, file, shared));
    }
  });
  return { cases, unfinished };
}

function judge(path: string, { cases, helpers }: TestFile, shared: ReadonlySet<string>): JudgedCase[] {
  const ownNames = new Set(helpers.map(({ name }) => name));
  const isSharedHelper = (name: string): boolean => !ownNames.has(name) && shared.has(name);
  const own = assertingNames(
    helpers.map((helper) => ({ ...helper, asserts: helper.asserts || helper.uses.some(isSharedHelper) })),
  );
  return cases.map(({ name, range, skipped, asserts, uses }) => {
    const isChecked =
      asserts || ONLY_RUNS.test(name) || uses.some((used) => own.has(used) || isSharedHelper(used));
    const state = isChecked ? 'asserts' : 'asserts-nothing';
    return { file: path, ...range, name, state: skipped ? 'skipped' : state };
  });
}

/** The helpers that assert, by themselves or through others. */
function assertingNames(helpers: readonly (Body & { name: string })[]): Set<string> {
  const mentions = helpers.flatMap(({ name, uses }) => uses.map((used) => ({ user: name, used })));
  const users = groupBy(mentions, ({ used }) => used);
  const names = new Set(helpers.filter(({ asserts }) => asserts).map(({ name }) => name));
  for (const name of names) {
    for (const { user } of users.get(name) ?? []) {
      names.add(user);
    }
  }
  return names;
}
