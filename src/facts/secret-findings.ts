import type { Finding } from '../report/finding';
import type { MaskedText } from '../report/masked';
import type { Secret } from '../workspace/secrets/secret';
import { isTestOrDocsPath } from './file-roles';
import { type Claim, FindingMaker, occurrenceCounter } from './make-finding';

export const SECRETS_CATEGORY = 'secrets';
const TITLE_SUFFIX = ' in source';
const PROSE = /\.(?:mdx?|rst|adoc)$/i;

/** In tests and documentation passwords are made up, and even a real key is seldom a production one. */
export function reportedSecrets(file: string, secrets: readonly Secret[]): Secret[] {
  const reported = secrets.filter((secret) => secret.report);
  if (reported.length === 0 || !(isTestOrDocsPath(file) || PROSE.test(file))) {
    return reported;
  }
  return reported
    .filter(({ evidence }) => evidence === 'shape')
    .map((secret) => (secret.severity === 'critical' ? { ...secret, severity: 'high' } : secret));
}

export function secretFindings(file: string, text: MaskedText, secrets: readonly Secret[]): Finding[] {
  const reported = reportedSecrets(file, secrets);
  if (reported.length === 0) {
    return [];
  }
  const maker = new FindingMaker(file, text);
  const nextOccurrence = occurrenceCounter();
  return reported.map((secret) => {
    const quoted = maker.widen(secret);
    const code = maker.snippetOf(quoted).replace(/\s+/g, ' ');
    return maker.make(claimFor(secret), secret, nextOccurrence(`${secret.ruleId} ${code}`), quoted);
  });
}

/** The kind of secret that a finding is about, such as "AWS access key". */
export function secretTypeOf(finding: Finding): string {
  return finding.title.replace(TITLE_SUFFIX, '');
}

function claimFor(secret: Secret): Claim {
  return {
    origin: 'rule',
    ruleId: secret.ruleId,
    severity: secret.severity,
    category: SECRETS_CATEGORY,
    cwe: secret.cwe,
    title: `${secret.type}${TITLE_SUFFIX}`,
    description:
      'Anyone who can read this file, its history or a build of it can use this credential. ' +
      'Pollux masks the value in everything that it sends or stores.',
    remediation:
      'Revoke or change the credential first: deleting the line leaves it in the history. ' +
      'Then read the new value from an environment variable or a secret manager.',
  };
}
