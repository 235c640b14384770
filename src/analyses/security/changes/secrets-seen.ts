import { pacedEach } from '../../../platform/paced';
import type { Finding } from '../../../report/finding';
import { assumeMasked, type MaskedText } from '../../../report/masked';
import { reportedSecrets, secretFindings } from '../../../security/secret-findings';
import type { FileRoles } from '../../../workspace/roles/file-roles';
import { findSecrets } from '../../../workspace/secrets/find-secrets';
import { KnownValues } from '../../../workspace/secrets/known-values';
import type { Secret } from '../../../workspace/secrets/secret';
import { blankOut, mergeSecrets } from '../../../workspace/secrets/spans';
import type { Snapshot } from '../../../workspace/snapshot-types';
import { withUnixLineEnds } from '../../../workspace/text';

export interface SecretFinding {
  finding: Finding;
  /** Not masked. Only for comparing. */
  value: string;
}

/** The secrets of all sides of a review. A value that is recognised on one side is hidden on all. */
export class SecretsSeen {
  private readonly known = new KnownValues();

  constructor(private readonly roles: FileRoles) {}

  /** Gives the values that are findings in the snapshot. */
  async learnFrom(snapshot: Snapshot): Promise<Set<string>> {
    const masker = await snapshot.masker();
    const holders = masker.paths.filter((path) => masker.secretsIn(path).length > 0);
    const values = new Set<string>();
    await pacedEach(await snapshot.readMany(holders), ({ path, text }) => {
      const secrets = masker.secretsIn(path);
      this.known.learn(text, secrets);
      for (const { start, end } of reportedSecrets({ path, role: this.roles.of(path), text }, secrets)) {
        values.add(withUnixLineEnds(text.slice(start, end)));
      }
    });
    return values;
  }

  /** For a file that no snapshot can hold, such as one that is ignored by now. */
  scan(path: string, raw: string): SecretFinding[] {
    const text = withUnixLineEnds(raw);
    const secrets = findSecrets(text, path);
    this.known.learn(text, secrets);
    const role = this.roles.of(path);
    const reported = reportedSecrets({ path, role, text }, secrets);
    const findings =
      reported.length > 0
        ? secretFindings({ path, role, text, masked: this.mask(text, secrets) }, reported)
        : [];
    return findings.map((finding, index) => ({
      // The file may be private, so the report gets no more of it than the secret's own line.
      finding: { ...finding, excerpt: undefined },
      value: text.slice(reported[index]?.start, reported[index]?.end),
    }));
  }

  /** For text that one side has masked already. */
  hide(text: string): MaskedText {
    return this.mask(text, []);
  }

  hideIn(finding: Finding): Finding {
    const { snippet, excerpt, trace, endpoints } = finding;
    return {
      ...finding,
      snippet: this.hide(snippet),
      excerpt: excerpt && { ...excerpt, text: this.hide(excerpt.text) },
      trace: trace?.map((step) => ({ ...step, snippet: this.hide(step.snippet) })),
      endpoints: endpoints?.map((endpoint) => ({ ...endpoint, path: this.hide(endpoint.path) })),
    };
  }

  private mask(text: string, own: readonly Secret[]): MaskedText {
    return assumeMasked(blankOut(text, mergeSecrets([...own, ...this.known.findIn(text)])));
  }
}
