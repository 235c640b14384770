// A report for a code host, which knows the repository and not the analysed folder.
import { relative, sep } from 'node:path';
import { version } from '../../../package.json';
import { groupBy } from '../../base/collections';
import { FileFault } from '../../base/file-fault';
import { pacedEach } from '../../platform/paced';
import type { Finding } from '../../report/finding';
import { toGitLabSast } from '../../report/gitlab-sast';
import { lineHasher } from '../../report/line-hash';
import { MASK_CHARACTER } from '../../report/masked';
import type { Report } from '../../report/report';
import { toSarif } from '../../report/sarif';
import { builtInRules } from '../../security/rules/built-in';
import { repositoryOf } from '../../workspace/discovery/ignore-rules';
import { readLocal } from '../../workspace/local-files';
import { maskedPath } from '../../workspace/masked-names';
import { maskText } from '../../workspace/secrets/mask';

export async function sarifOf(report: Report, root: string): Promise<string> {
  return toSarif(report, version, {
    folder: folderInRepository(root),
    lineHashes: await lineHashesOf(report.findings, root),
    usualSeverity: (ruleId) => builtInRules().weaknesses[ruleId]?.severity,
  });
}

export function gitLabSastOf(report: Report, root: string): string {
  return toGitLabSast(report, version, folderInRepository(root));
}

/** Empty, or with a trailing `/`. */
function folderInRepository(root: string): string {
  const folder = relative(repositoryOf(root) ?? root, root).replaceAll(sep, '/');
  return folder && `${maskedPath(folder)}/`;
}

/** By the finding's id. A line near a secret gets none, since a guess could be checked against it. */
async function lineHashesOf(findings: readonly Finding[], root: string): Promise<Map<string, string>> {
  const plain = findings.filter(
    ({ commit, excerpt }) => !commit && excerpt && !excerpt.text.includes(MASK_CHARACTER.repeat(4)),
  );
  const hashes = new Map<string, string>();
  await pacedEach([...groupBy(plain, ({ file }) => file)], ([file, own]) => {
    const text = textOf(root, file);
    const hashOf = text === undefined ? undefined : lineHasher(maskText(text));
    for (const { id, line } of own) {
      const hash = hashOf?.(line);
      if (hash) {
        hashes.set(id, hash);
      }
    }
  });
  return hashes;
}

/** Where the file can no longer be read, the finding's id serves as its hash. */
function textOf(root: string, file: string): string | undefined {
  try {
    return readLocal({ root, sources: [], passedOver: [], buffers: new Map() }, file);
  } catch (error) {
    if (error instanceof FileFault) {
      return undefined;
    }
    throw error;
  }
}
