import { distinctBy } from '../../base/collections';
import type { Requirement, VerifyDetails, VerifyEvidence } from '../../report/details/verify';
import { LOW_CONFIDENCE } from './answer-schema';
import type { EvidenceKinds } from './evidence-kinds';
import type { Judged } from './read-answer';
import { combineVerdicts, lowestConfidence } from './verdicts';

type Cause = NonNullable<Requirement['lowered']>['because'];

/** Where code checks the model's verdict: it can only go down, to what the evidence bears. */
export function weigh({ quotes, ...judged }: Judged, kinds: EvidenceKinds): Requirement {
  const subject = [...judged.under, judged.text].join(' ');
  const evidence = onceEach(quotes.map((quote) => ({ ...quote, kind: kinds.kindOf(quote, subject) })));
  const requirement = { ...judged, evidence };
  const from = judged.implemented;
  if (from === null) {
    return { ...requirement, confidence: null };
  }
  const hasCode = evidence.some(isCode);
  const because = faultOf(requirement, hasCode);
  if (from === 'no' || because === undefined || (from === 'partly' && hasCode)) {
    return requirement;
  }
  return {
    ...requirement,
    implemented: hasCode ? 'partly' : 'no',
    confidence: Math.min(judged.confidence ?? LOW_CONFIDENCE, LOW_CONFIDENCE),
    lowered: { from, because },
  };
}

export function overall(requirements: Requirement[]): Omit<VerifyDetails, 'question' | 'isList'> {
  const implemented = combineVerdicts(requirements.map((requirement) => requirement.implemented));
  const unmet = requirements.filter((item) => item.implemented === 'no' || item.implemented === 'partly');
  return {
    implemented,
    confidence: implemented === null ? null : lowestConfidence(requirements),
    evidence: onceEach(requirements.flatMap(({ evidence }) => evidence.filter(isCode))),
    missing: [...new Set(unmet.flatMap(({ text, missing }) => (missing.length > 0 ? missing : text)))],
    requirements,
  };
}

function faultOf({ failedQuotes, evidence, missing }: Requirement, hasCode: boolean): Cause | undefined {
  if (failedQuotes.length > 0) {
    return 'failed-quote';
  }
  if (!hasCode) {
    return evidence.length > 0 ? 'not-code' : 'no-evidence';
  }
  return missing.length > 0 ? 'missing' : undefined;
}

function isCode({ kind }: VerifyEvidence): boolean {
  return kind === 'code';
}

function onceEach(evidence: readonly VerifyEvidence[]): VerifyEvidence[] {
  const placeOf = ({ file, line, column, endLine, endColumn }: VerifyEvidence): string =>
    [file, line, column, endLine, endColumn].join(':');
  return distinctBy(evidence, placeOf);
}
