import type { Severity } from '../../report/finding';
import type { KnownAdvisory } from './lookup-types';
import type { OsvAffected, OsvRecord } from './osv-record';

type Rating = Pick<KnownAdvisory, 'severity' | 'score'>;

const LABELS = new Map<string, Severity>([
  ['critical', 'critical'],
  ['high', 'high'],
  ['moderate', 'medium'],
  ['medium', 'medium'],
  ['low', 'low'],
  // RustSec's advisories that report no flaw.
  ['unmaintained', 'info'],
  ['notice', 'info'],
]);

/** `records` are aliases of one another, the most trusted first. `entries` are their parts about one package. */
export async function rate(records: readonly OsvRecord[], entries: readonly OsvAffected[]): Promise<Rating> {
  if (records.some(({ id }) => id.startsWith('MAL-'))) {
    return { severity: 'critical', score: null };
  }
  const sources = [...entries, ...records];
  // Aliases may disagree, or join several flaws. The worst counts.
  const scores = (await Promise.all(sources.map(newestScore))).filter((score) => score !== undefined);
  if (scores.length > 0) {
    const score = Math.max(...scores);
    return { severity: severityOf(score), score };
  }
  const labelled = sources
    .flatMap(({ database_specific: own }) => [own?.severity, own?.informational])
    .map((label) => LABELS.get(label?.trim().toLowerCase() ?? ''));
  return { severity: labelled.find((severity) => severity !== undefined) ?? null, score: null };
}

async function newestScore({ severity }: Pick<OsvRecord, 'severity'>): Promise<number | undefined> {
  for (const prefix of ['CVSS:4.', 'CVSS:3.']) {
    const vector = severity?.find(({ score }) => score.startsWith(prefix))?.score;
    const score = vector === undefined ? undefined : await scoreOf(vector);
    if (score !== undefined) {
      return score;
    }
  }
  return undefined;
}

/** Undefined for a vector that is malformed or incomplete, which the library would score as harmless. */
async function scoreOf(vector: string): Promise<number | undefined> {
  const { Cvss3P0, Cvss3P1, Cvss4P0 } = await import('ae-cvss-calculator');
  const Cvss3 = vector.startsWith('CVSS:3.0') ? Cvss3P0 : Cvss3P1;
  try {
    const parsed = vector.startsWith('CVSS:4.') ? new Cvss4P0(vector) : new Cvss3(vector);
    return parsed.isBaseFullyDefined() ? parsed.calculateScores().base : undefined;
  } catch {
    return undefined;
  }
}

function severityOf(score: number): Severity {
  if (score >= 9) {
    return 'critical';
  }
  if (score >= 7) {
    return 'high';
  }
  if (score >= 4) {
    return 'medium';
  }
  return score > 0 ? 'low' : 'info';
}
