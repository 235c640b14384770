import { groupBy } from '../../base/collections';
import { LineMap } from '../../base/line-map';
import type { Indexed } from '../../code/index/index-types';
import type { Body, TestFile } from '../../code/tests/test-file';
import { pacedEach } from '../../platform/paced';
import type { Location } from '../../report/finding';
import type { Masker } from '../../workspace/snapshot-types';

export interface JudgedCase extends Location {
  name: string;
  state: 'asserts' | 'skipped' | 'asserts-nothing';
}

/** A test that says so is meant to pass by running to its end. */
const ONLY_RUNS =
  /(not|n.?t|never|without|no)[\s_]*(to[\s_]*|an?[\s_]+)?(throw|rais|crash|fail|panic|error|exception|hang|reject|warn)|smoke|contextLoads/i;

/**
 * The cases of each file that holds any. `files` are tests and their helpers, and `imported` are the files that some
 * other file loads.
 */
export async function judgeCases(
  { files }: Indexed<'tests'>,
  imported: ReadonlySet<string>,
  masker: Masker,
): Promise<Map<string, JudgedCase[]>> {
  const lenders = [...files.values()].filter(
    ({ path, tests }) => tests.cases.length === 0 || imported.has(path) || tests.sharesHelpers,
  );
  const shared = assertingNames(lenders.flatMap(({ tests }) => tests.helpers));
  const cases = new Map<string, JudgedCase[]>();
  await pacedEach(files.values(), ({ path, tests }) => {
    if (tests.cases.length > 0) {
      cases.set(path, judge(path, masker.file(path) ?? '', tests, shared));
    }
  });
  return cases;
}

function judge(
  path: string,
  text: string,
  { cases, helpers }: TestFile,
  shared: ReadonlySet<string>,
): JudgedCase[] {
  const lines = new LineMap(text);
  const ownNames = new Set(helpers.map(({ name }) => name));
  const isSharedHelper = (name: string): boolean => !ownNames.has(name) && shared.has(name);
  const own = assertingNames(
    helpers.map((helper) => ({ ...helper, asserts: helper.asserts || helper.uses.some(isSharedHelper) })),
  );
  return cases.map(({ range, skipped, asserts, uses }) => {
    const name = text
      .slice(lines.offsetOf(range.line, range.column), lines.offsetOf(range.endLine, range.endColumn))
      .replace(/^(['"`])([\s\S]*)\1$/, '$2');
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
