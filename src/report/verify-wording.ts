import { formatCount, plural } from '../base/format';
import type { Implemented, Requirement, VerifyDetails, VerifyEvidence } from './details/verify';
import type { Severity } from './finding';

export type Standing = Implemented | 'unchecked';

const STANDING_LABELS: Record<Standing, string> = {
  yes: 'Met',
  partly: 'Partly met',
  no: 'Not met',
  unchecked: 'Not checked',
};

export const NOT_PROVEN = 'Not proven';

export const VERDICT_LABELS: Record<Standing, string> = {
  yes: 'Implemented',
  partly: 'Partly implemented',
  no: 'Not implemented',
  unchecked: 'No verdict',
};

export const UNCOUNTED_KINDS: Record<Exclude<VerifyEvidence['kind'], 'code'>, string> = {
  test: 'a test',
  comment: 'a comment',
  documentation: 'documentation',
};

const LOWERED_BECAUSE: Record<NonNullable<Requirement['lowered']>['because'], string> = {
  'failed-quote': 'its evidence failed the check',
  'no-evidence': 'it quoted no code',
  'not-code': 'it quoted only documentation, comments or tests',
  missing: 'it also listed something as missing',
};

const UNMET_SEVERITIES: Partial<Record<Standing, Severity>> = { no: 'high', partly: 'medium' };

const HEADING = /^ {0,3}#{1,6}[ \t]+(\S.*)/;
const LIST_ITEM = /^\s*(?:[-*+•◦▪]|\d+[.)])[ \t]+(?:\[[ xX]\][ \t]+)?(\S.*)/;

/** A claim in few words, for a tab or a row. A list goes by its first heading, or else by its first item. */
export function claimTitle(claim: string): string {
  const lines = claim.split(/\r?\n/);
  const matching = (pattern: RegExp): string[] => lines.flatMap((line) => pattern.exec(line)?.[1] ?? []);
  const [first, ...others] = matching(LIST_ITEM);
  if (first === undefined) {
    return claim;
  }
  const more = others.length > 0 ? ` (and ${formatCount(others.length)} more)` : '';
  return matching(HEADING)[0] ?? first + more;
}

export function standingOf({ implemented }: { implemented: Implemented | null }): Standing {
  return implemented ?? 'unchecked';
}

/** What each unmet requirement weighs as a finding, for `--fail-on`. */
export function unmetSeverities({ requirements }: VerifyDetails): Severity[] {
  return requirements.flatMap((requirement) => UNMET_SEVERITIES[standingOf(requirement)] ?? []);
}

/** A model's failure to show something is weaker than its report that the thing is absent. */
export function labelOf(requirement: Requirement): string {
  const standing = standingOf(requirement);
  return requirement.lowered && standing === 'no' ? NOT_PROVEN : STANDING_LABELS[standing];
}

/** What code has against the model's answer. Empty if nothing. */
export function describeDoubts(requirement: Requirement): string {
  return `${describeLowering(requirement)} ${describeFailedQuotes(requirement)}`.trim();
}

function describeLowering({ lowered }: Requirement): string {
  return lowered
    ? `Lowered by Pollux: the model said “${lowered.from}”, but ${LOWERED_BECAUSE[lowered.because]}.`
    : '';
}

function describeFailedQuotes({ failedQuotes }: Requirement): string {
  const files = [...new Set(failedQuotes)].filter(Boolean).join(', ');
  return failedQuotes.length > 0
    ? `${plural(failedQuotes.length, 'quote')} could not be found${files && ` in ${files}`}.`
    : '';
}

export function describeConfidence(confidence: number | null): string {
  return confidence === null ? '' : `${Math.round(confidence * 100)}% confidence`;
}

/** Such as "3 requirements: 1 met, 2 not met". */
export function describeTally(requirements: readonly Requirement[]): string {
  const counts = [...Object.values(STANDING_LABELS), NOT_PROVEN].flatMap((label) => {
    const count = requirements.filter((requirement) => labelOf(requirement) === label).length;
    return count > 0 ? `${formatCount(count)} ${label.toLowerCase()}` : [];
  });
  return `${plural(requirements.length, 'requirement')}: ${counts.join(', ')}`;
}
