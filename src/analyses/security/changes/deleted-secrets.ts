import { formatCount } from '../../../base/format';
import { withKind } from '../../../code/findings/identity';
import { digest } from '../../../platform/hash';
import { paced } from '../../../platform/paced';
import type { Finding } from '../../../report/finding';
import type { Problem } from '../../../report/report';
import type { ChangeOptions } from '../../../workspace/changes/changed-files';
import { readVersions } from '../../../workspace/changes/history';
import { listVersions } from '../../../workspace/changes/listings';
import { withUnixLineEnds } from '../../../workspace/text';
import type { SecretsSeen } from './secrets-seen';

export const MAX_COMMITS = 500;

export interface HistoryQuery {
  root: string;
  mergeBase: string;
  options: ChangeOptions;
  isWanted(path: string): boolean;
  /** Values that are findings in the base or today, and so need none from here. */
  accountedFor: ReadonlySet<string>;
  takenIds: ReadonlySet<string>;
  seen: SecretsSeen;
}

/** Secrets that a commit of the branch added and that are in no file now. Pushing would publish them. */
export async function findDeletedSecrets(
  query: HistoryQuery,
): Promise<{ findings: Finding[]; notices: Problem[] }> {
  const { root, options, seen } = query;
  const { versions, commitCount } = await listVersions(
    root,
    `${query.mergeBase}..HEAD`,
    MAX_COMMITS,
    options,
  );
  const wanted = versions.filter(({ path }) => query.isWanted(path));
  const values = new Set(query.accountedFor);
  const ids = new Set(query.takenIds);
  const findings: Finding[] = [];
  for await (const { commit, path, text, earlierText } of readVersions(root, wanted, options)) {
    for (const { finding, value } of await paced(() => seen.scan(path, text))) {
      const isAdded = !values.has(value) && !withUnixLineEnds(earlierText).includes(value);
      if (isAdded) {
        const id = idInCommit(finding, commit, ids);
        values.add(value);
        ids.add(id);
        findings.push(inCommit({ ...finding, id }, commit));
      }
    }
  }
  return { findings, notices: commitCount > MAX_COMMITS ? [limitNotice(commitCount)] : [] };
}

/** Where an id does not tell one value from another, the commit does. */
export function idInCommit({ id, valueId }: Finding, commit: string, taken: ReadonlySet<string>): string {
  return freeId(valueId === undefined ? id : withKind(id, commit), taken);
}

/** Masks look alike, so a secret that was replaced in place may have the id of its successor. */
function freeId(id: string, taken: ReadonlySet<string>): string {
  return taken.has(id) ? freeId(digest(id).slice(0, id.length), taken) : id;
}

function inCommit(finding: Finding, commit: string): Finding {
  return {
    ...finding,
    commit,
    description: `Commit ${commit.slice(0, 8)} of this branch added this credential. It is gone from the files, but anyone who gets the branch can still read it.`,
    remediation:
      'If the branch was pushed, revoke or change the credential. If not, rewrite the commits that hold it before you push.',
  };
}

function limitNotice(commitCount: number): Problem {
  return {
    code: 'history-limit',
    message: `Only the latest ${MAX_COMMITS} of ${formatCount(commitCount)} commits were searched for deleted secrets, which is the limit.`,
    remedy: 'Compare with a later commit, or search the history with a dedicated tool.',
  };
}
