import type { Severity } from '../../report/finding';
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

/** The secret at `start`, or none if it is to be ignored. */
export function secretAt(kind: SecretKind, start: number, value: string, judgement: Judgement): Secret[] {
  if (judgement === 'ignore') {
    return [];
  }
  return [{ ...kind, start, end: start + value.length, report: judgement === 'report' }];
}

/** The first group that took part in a match made with the `d` flag, or else the whole match. */
export function capturedBy(match: RegExpMatchArray): { start: number; value: string } {
  const group = Math.max(
    0,
    match.findIndex((text, index) => index > 0 && text !== undefined),
  );
  return { start: match.indices?.[group]?.[0] ?? match.index ?? 0, value: match[group] ?? '' };
}
