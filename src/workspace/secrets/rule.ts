import type { Severity } from '../../report/finding';
import type { NameKind } from './names';
import type { Span } from './reading/literals';
import type { Secret } from './secret';

export type SecretKind = Pick<Secret, 'ruleId' | 'type' | 'severity' | 'cwe' | 'evidence'>;

/** A finding, masked without a finding, or left as it is. */
export type Judgement = 'report' | 'mask' | 'ignore';

export function secretKind(id: string, type: string, severity: Severity, cwe = 798): SecretKind {
  return { ruleId: `secret/${id}`, type, severity, cwe, evidence: 'context' };
}

/** A kind that is recognisable wherever it stands. */
export function shapedKind(id: string, type: string, severity: Severity, cwe?: number): SecretKind {
  return { ...secretKind(id, type, severity, cwe), evidence: 'shape' };
}

const SECRET = secretKind('secret', 'Secret value', 'high');

export const KINDS: Record<NameKind, SecretKind> = {
  password: secretKind('password', 'Password', 'high'),
  secret: SECRET,
  key: secretKind('key', 'API or encryption key', 'high'),
  token: secretKind('token', 'Access token', 'high'),
  related: SECRET,
};

/** The secret at a span, or none if it is to be ignored. */
export function secretAt(kind: SecretKind, { start, value }: Span, judgement: Judgement): Secret[] {
  if (judgement === 'ignore') {
    return [];
  }
  return [{ ...kind, start, end: start + value.length, report: judgement === 'report' }];
}

/** Keeps a value masked that turns out to be no finding. */
export function unreportedIf(isDoubtful: boolean, judgement: Judgement): Judgement {
  return isDoubtful && judgement === 'report' ? 'mask' : judgement;
}
