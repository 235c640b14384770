import type { Severity } from '../../report/finding';

/** Where a secret is. It never holds the value. */
export interface Secret {
  /** Stable, such as `secret/aws-access-key`. */
  ruleId: string;
  /** For people, such as "AWS access key". */
  type: string;
  severity: Severity;
  cwe: number;
  /** Offsets of the value in the file's text, in UTF-16 units. */
  start: number;
  end: number;
  /** `shape`: a provider's token or a private key, recognisable by itself. `context`: told by its name or place. */
  evidence: 'shape' | 'context';
  /** False for a doubtful match: it is masked to be safe, but is no finding. */
  report: boolean;
}
