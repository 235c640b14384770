// Secrets in all commits. Each value is one finding, in the commit that first added it.
import { InputError } from '../../../base/errors';
import { plural } from '../../../base/format';
import { sentences } from '../../../base/text';
import type { SecurityPart, Settings } from '../../../config/settings';
import { paced, pacedFilter } from '../../../platform/paced';
import type { Finding } from '../../../report/finding';
import { reportedSecrets } from '../../../security/secret-findings';
import { addedTexts } from '../../../workspace/changes/added-text';
import type { ChangeOptions } from '../../../workspace/changes/changed-files';
import { readVersions } from '../../../workspace/changes/history';
import { listVersions, type Version } from '../../../workspace/changes/listings';
import { checkRepository, isShallow, SHALLOW } from '../../../workspace/changes/merge-base';
import { excludedBy, isSkippedByName } from '../../../workspace/changes/skip-rules';
import type { FileRoles } from '../../../workspace/roles/file-roles';
import { findSecrets, findShapedSecrets } from '../../../workspace/secrets/find-secrets';
import type { Analysis, AnalysisContext, Survey } from '../../analysis';
import { coversFile } from '../../scope';
import { idInCommit } from '../changes/deleted-secrets';
import { SecretsSeen } from '../changes/secrets-seen';
import { ALL_PARTS } from '../parts';
import { NOTHING_FOUND, withRuleSettings } from '../rule-findings';
import { securityScan, securitySurvey } from '../security';

/** Each batch starts git, and has all its patches in memory. */
const VERSIONS_A_BATCH = 1500;
const ALL_COMMITS = 2 ** 31 - 1;

export function scanHistory(sarifFiles: readonly string[]): Analysis {
  return { ...securityScan(sarifFiles), survey: (context) => survey(context, sarifFiles) };
}

async function survey(context: AnalysisContext, sarifFiles: readonly string[]): Promise<Survey> {
  const { settings, scope, mayStartProcesses, signal } = context;
  const { snapshot, code } = await context.local();
  const { root } = snapshot;
  const options: ChangeOptions = { mayStartProcesses, signal, maxFileBytes: settings.maxFileBytes };
  await checkRepository(root, options);
  if (snapshot.commit === null) {
    throw new InputError(`Git has no commit of ${root}, so there is no history to search.`);
  }
  const { versions, commitCount } = await listVersions(root, '--all', ALL_COMMITS, options);
  const isExcluded = excludedBy(settings.exclude);
  const roles = await code.rolesForRanking();
  const seen = new SecretsSeen(roles);
  const wanted = versions.filter(
    ({ path }) => coversFile(scope, path) && !isExcluded(path) && !isSkippedByName(path),
  );
  const found = await firstAdditions(context, wanted, { roles, seen, options });
  const present = found.size > 0 ? await seen.learnFrom(snapshot) : new Set();
  const findings = [...found].map(([value, finding]) => seen.hideIn(described(finding, present.has(value))));
  const errors = (await isShallow(root, options)) ? [{ code: 'shallow-clone', message: SHALLOW }] : [];

  const inner = await securitySurvey(
    { ...context, settings: forSecretsAlone(settings) },
    {
      sarifFiles,
      rules: { ...NOTHING_FOUND, findings: withRuleSettings(findings, settings), errors },
      reviewFiles: [],
      packageFiles: [],
    },
  );
  return {
    ...inner,
    isConcern: () => false,
    merge: async (answers) => {
      const merged = await inner.merge(answers);
      const summary = sentences(`${plural(commitCount, 'commit')} searched for secrets.`, merged.summary);
      return merged.type === 'security'
        ? { ...merged, summary, details: { ...merged.details, history: { commits: commitCount } } }
        : merged;
    },
  };
}

/** By the secret's value. A whole file is read only where its new lines hold a value that is not yet known. */
async function firstAdditions(
  { snapshot: { root }, progress }: AnalysisContext,
  versions: readonly Version[],
  { roles, seen, options }: { roles: FileRoles; seen: SecretsSeen; options: ChangeOptions },
): Promise<Map<string, Finding>> {
  const found = new Map<string, Finding>();
  const ids = new Set<string>();
  let done = 0;
  const onProgress = progress('Searching commits');
  for (const batch of batchesOf(versions)) {
    const added = await addedTexts(root, [...new Set(batch.map(({ commit }) => commit))], options);
    const likely = await pacedFilter(batch, ({ path, blob }) => {
      const [text, role] = [added.get(blob), roles.of(path)];
      const find = role === 'own' ? findSecrets : findShapedSecrets;
      return (
        text === null ||
        (text !== undefined &&
          reportedSecrets({ path, role, text }, find(text, path)).some(
            (secret) => !found.has(text.slice(secret.start, secret.end)),
          ))
      );
    });
    for await (const { commit, path, text } of readVersions(root, likely, options)) {
      for (const { finding, value } of await paced(() => seen.scan(path, text))) {
        if (!found.has(value)) {
          const id = idInCommit(finding, commit, ids);
          ids.add(id);
          found.set(value, { ...finding, id, commit });
        }
      }
    }
    done += batch.length;
    onProgress(done, versions.length);
  }
  return found;
}

/** A commit stays whole, since git writes its patch whole. */
function batchesOf(versions: readonly Version[]): Version[][] {
  const batches: Version[][] = [];
  for (const version of versions) {
    const last = batches.at(-1);
    if (last && (last.length < VERSIONS_A_BATCH || last.at(-1)?.commit === version.commit)) {
      last.push(version);
    } else {
      batches.push([version]);
    }
  }
  return batches;
}

function described(finding: Finding, isPresent: boolean): Finding {
  return {
    ...finding,
    description: `Commit ${finding.commit?.slice(0, 8)} added this credential. ${isPresent ? 'It is still in the files.' : 'It is gone from the files, but anyone who gets the repository can still read it.'}`,
    remediation:
      'Revoke or change the credential. Rewriting the history does not reach the copies that others have.',
  };
}

/** No model is shown an old commit. */
function forSecretsAlone(settings: Settings): Settings {
  const parts = Object.fromEntries(ALL_PARTS.map((part) => [part, part === 'secrets'])) as Record<
    SecurityPart,
    boolean
  >;
  return { ...settings, security: { ...settings.security, judge: false, parts } };
}
