// How sure a flow is, from what the engine had to assume.
import { CONFIDENCES, type Confidence } from '../report/finding';
import type { Doubt } from './flow/heap/doubts';
import type { Flow } from './flow/requests';
import type { VersionedFlow } from './library-versions';
import type { Advice, Rules } from './rules/rule-types';

const DOUBTS: Partial<Record<Doubt, { confidence: Confidence; reason: string }>> = {
  guessed: {
    confidence: 'medium',
    reason:
      'On the way, a call was matched by its name or has no rule, or the data went through a field that other code shares.',
  },
  unread: {
    confidence: 'low',
    reason:
      'On the way, the data was given to code that could not be read, whose result may hold nothing of it.',
  },
  checked: {
    confidence: 'low',
    reason: 'The data meets a check or a sanitizer whose effect could not be worked out.',
  },
  placed: {
    confidence: 'low',
    reason:
      'On the way, the data’s key or position was not known, so it may be in another field or parameter.',
  },
  inner: {
    confidence: 'low',
    reason: 'The package’s main module does not offer this function, so only its own code may call it.',
  },
  step: {
    confidence: 'low',
    reason:
      'A variable of this route cannot hold `/`, so it reaches one folder up, or further only by `\\` on Windows.',
  },
  encoded: {
    confidence: 'low',
    reason: 'The data is an address that was not decoded, and browsers encode `<` and `"` in it.',
  },
  found: {
    confidence: 'low',
    reason: 'The data is used only once a query has found it in a table, so it must first be stored there.',
  },
  whole: { confidence: 'low', reason: 'The whole value is given, so that may be what the code is for.' },
};

const UNKNOWN_VERSION = {
  confidence: 'medium',
  reason:
    'Only some versions of the library have this flaw, and Maven’s local repository lacks the POMs that set its version. Run `mvn dependency:resolve` before the scan.',
} as const;

export interface Assessment {
  confidence: Confidence;
  /** Sentences that say where the data comes from, and why the finding is in doubt. */
  notes: string[];
}

export function assess(
  flow: VersionedFlow,
  { kinds, weaknesses }: Rules,
  advice: Advice | undefined,
): Assessment {
  const name = kindOf(flow) ?? '';
  const kind = kinds[name];
  const doubts = [
    ...flow.doubts.flatMap((doubt) => DOUBTS[doubt] ?? []),
    ...(flow.lacksPoms ? [UNKNOWN_VERSION] : []),
  ];
  const levels = [
    kind?.confidence,
    weaknesses[flow.rule]?.doubtedFrom.includes(name) ? 'low' : undefined,
    advice?.confidence,
    ...doubts.map(({ confidence }) => confidence),
  ];
  return {
    confidence: CONFIDENCES.findLast((level) => levels.includes(level)) ?? 'high',
    notes: [kind?.note, advice?.note, ...doubts.map(({ reason }) => reason)].flatMap((note) => note ?? []),
  };
}

/** Undefined for a weakness that needs no flow. */
export function kindOf({ steps: [first] }: Flow): string | undefined {
  return first?.action === 'source' ? first.subject : undefined;
}
