import { compareFindings, type Finding, type Location } from '../../report/finding';
import type { Rejection } from '../../report/report';
import { SECRETS_CATEGORY } from '../../security/secret-findings';

/** CWEs that reviewers and scanners use for one and the same flaw, with the category that it is shown under. */
const FAMILIES: readonly { category: string; cwes: readonly number[] }[] = [
  { category: 'injection', cwes: [89, 564, 943] },
  { category: 'injection', cwes: [77, 78, 88] },
  { category: 'injection', cwes: [94, 95, 96, 917, 1336] },
  // JavaScript in a database query is called either.
  { category: 'injection', cwes: [94, 95, 943] },
  { category: 'injection', cwes: [91, 643] },
  { category: 'injection', cwes: [611, 776, 827] },
  { category: 'encoding', cwes: [79, 80, 83, 116] },
  { category: 'validation', cwes: [22, 23, 35, 36, 73] },
  { category: 'secrets', cwes: [259, 321, 798] },
  { category: 'cryptography', cwes: [326, 327, 328, 759, 760, 916] },
  { category: 'cryptography', cwes: [330, 331, 335, 338] },
  { category: 'configuration', cwes: [295, 297, 599] },
  { category: 'configuration', cwes: [614, 1004, 1275] },
  { category: 'configuration', cwes: [346, 942] },
  { category: 'configuration', cwes: [215, 489] },
  { category: 'authentication', cwes: [345, 347] },
  { category: 'access-control', cwes: [284, 285, 306, 639, 862, 863] },
  { category: 'error-disclosure', cwes: [200, 201, 209, 497, 526] },
  { category: 'logging', cwes: [312, 532] },
];

export function areSiblings(a: number | undefined, b: number | undefined): boolean {
  if (a === undefined || b === undefined) {
    return false;
  }
  return a === b || FAMILIES.some(({ cwes }) => cwes.includes(a) && cwes.includes(b));
}

export function categoryOfFamily(cwe: number): string | undefined {
  return FAMILIES.find(({ cwes }) => cwes.includes(cwe))?.category;
}

/** True if `claim` says again what `known` says, at its sink or anywhere on the way there. */
export function isSameFlaw(known: Finding, claim: Finding): boolean {
  const overlaps = ({ file, line, endLine }: Location): boolean =>
    file === claim.file && line <= claim.endLine && claim.line <= endLine;
  if (known.commit !== undefined) {
    return false;
  }
  if (areSiblings(known.cwe, claim.cwe)) {
    return overlaps(known) || (known.trace ?? []).some(overlaps);
  }
  const categoryDecides = claim.cwe === undefined || claim.category === SECRETS_CATEGORY;
  return categoryDecides && known.category === claim.category && overlaps(known);
}

/** Of a model's claims about one flaw the most severe is kept, unless the flaw is `known` already. */
export function withoutDuplicates(
  claims: readonly Finding[],
  known: readonly Finding[],
): { kept: Finding[]; dropped: Rejection[] } {
  const kept: Finding[] = [];
  const dropped: Rejection[] = [];
  for (const claim of claims.toSorted(compareFindings)) {
    // A claim without a CWE says too little of its kind for two to be merged by it.
    const repeats = (other: Finding): boolean =>
      isSameFlaw(other, claim) &&
      (claim.cwe !== undefined || other.title === claim.title || other.line === claim.line);
    if (known.some((finding) => isSameFlaw(finding, claim)) || kept.some(repeats)) {
      dropped.push({ title: claim.title, file: claim.file, reason: 'duplicate' });
    } else {
      kept.push(claim);
    }
  }
  return { kept, dropped };
}
