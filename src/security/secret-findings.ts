import { type Claim, FindingMaker, occurrenceCounter } from '../code/findings/make-finding';
import { digest } from '../platform/hash';
import { type Finding, isAtLeast } from '../report/finding';
import type { MaskedText } from '../report/masked';
import type { FileRole } from '../workspace/roles/file-roles';
import type { Secret } from '../workspace/secrets/secret';
import { standInAt } from '../workspace/secrets/stand-ins';
import { withUnixLineEnds } from '../workspace/text';

export const SECRETS_CATEGORY = 'secrets';
const TITLE_SUFFIX = ' in source';
/** Tests make their own key pairs and tokens, but a provider's key in one was issued by that provider. */
const SELF_MADE = /private-key|jwt/;
/** Too much to search through, whatever one knows of the rest of the line. */
const UNGUESSABLE = /^(?=[\s\S]{32})(?=[\s\S]*\d[\s\S]*\d[\s\S]*\d)(?![\s\S]*[a-z]{8})/;

/** Words, years and repeats, of which people make their passwords. */
const MEMORABLE = /\p{Lu}?\p{Ll}{3,}|\p{Lu}{4,}|\d{4}|(.)\1{2,}/gu;
const RANDOM_CHARACTERS = 12;

/** A file, as it is and masked. */
export interface SecretHolder {
  path: string;
  role: FileRole;
  text: string;
  masked: MaskedText;
}

/** In tests and documentation passwords are made up, and even a real key is seldom a production one. */
export function reportedSecrets(
  { path, role, text }: Omit<SecretHolder, 'masked'>,
  secrets: readonly Secret[],
): Secret[] {
  const reported = secrets.filter((secret) => secret.report && !standInAt(path, text, secret)?.isCertain);
  if (role === 'own') {
    return reported;
  }
  return reported
    .filter(({ evidence }) => evidence === 'shape')
    .map((secret) => {
      const most = SELF_MADE.test(secret.ruleId) ? 'low' : 'high';
      return isAtLeast(secret.severity, most) ? { ...secret, severity: most } : secret;
    });
}

export function secretFindings(
  { path, role, text, masked }: SecretHolder,
  secrets: readonly Secret[],
): Finding[] {
  const reported = reportedSecrets({ path, role, text }, secrets);
  if (reported.length === 0) {
    return [];
  }
  const maker = new FindingMaker(path, masked);
  const nextOnLine = occurrenceCounter();
  return reported.map((secret) => {
    const standIn = standInAt(path, text, secret);
    const { own, shown } = marksOf(withUnixLineEnds(text.slice(secret.start, secret.end)), secret);
    const occurrence = nextOnLine(`${secret.ruleId} ${maker.lines.lineAt(secret.start)}`);
    const findingWith = (mark: string): Finding =>
      maker.make(claimFor(secret, standIn?.reason), secret, {
        quoted: maker.widen(secret),
        variant: `${mark} ${occurrence}`,
      });
    return own === shown ? findingWith(own) : { ...findingWith(shown), valueId: findingWith(own).id };
  });
}

/**
 * Makes another value another finding. `own` stays in the repository, which holds the value too. `shown` is exported,
 * and even one byte of a hash would rule out 255 of 256 guesses, so a value that a person may have chosen gives none.
 */
function marksOf(value: string, { evidence }: Secret): { own: string; shown: string } {
  const whole = digest(value);
  if (evidence === 'shape' && value.length >= 20) {
    return { own: whole, shown: whole };
  }
  const byte = whole.slice(0, 2);
  const isRandom = value.replace(MEMORABLE, '').length >= RANDOM_CHARACTERS;
  return { own: UNGUESSABLE.test(value) ? whole : byte, shown: isRandom ? byte : '' };
}

export function isSecret({ ruleId }: Finding): boolean {
  return ruleId?.startsWith('secret/') ?? false;
}

/** The kind of secret that a finding is about, such as "AWS access key". */
export function secretTypeOf(finding: Finding): string {
  return finding.title.replace(TITLE_SUFFIX, '');
}

function claimFor(secret: Secret, doubt: string | undefined): Claim {
  return {
    origin: 'rule',
    ruleId: secret.ruleId,
    severity: secret.severity,
    ...(doubt !== undefined && { confidence: 'low' }),
    category: SECRETS_CATEGORY,
    cwe: secret.cwe,
    title: `${secret.type}${TITLE_SUFFIX}`,
    description: [
      'Anyone who can read this file, its history or a build of it can use this credential.',
      ...(doubt === undefined ? [] : [doubt]),
      'Pollux masks the value in everything that it sends or stores.',
    ].join(' '),
    remediation:
      'Revoke or change the credential first: deleting the line leaves it in the history. ' +
      'Then read the new value from an environment variable or a secret manager.',
  };
}
