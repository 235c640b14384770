import * as z from 'zod';
import { parseJson } from '../../base/json';

/** Enough for any real reply, and it keeps a reply of nothing but `{"` from taking quadratic time. */
const MAX_BROKEN_OBJECTS = 64;
const OBJECT_START = /\{\s*"/g;
const ANSWER_START = /^\{\s*"(summary|findings|recommendations|verdicts|details)"/;
/**
 * Thoughts may hold drafts of the answer. Some chat templates write the opening tag themselves, and then the
 * closing one starts a line, which it cannot do inside a JSON string.
 */
const THOUGHTS = /^(?:\s*<think>.*?(?:<\/think>|$)|.*?\n<\/think>)/s;
const REFUSAL =
  /\b(cannot|can['’]t|unable to|won['’]t|will not|not able to) (help|assist|fulfil|comply|provide|perform|analy[sz]e|scan)/i;

export const rawAnswerSchema = z.looseObject({ summary: z.string(), findings: z.array(z.unknown()) });
export type RawAnswer = z.infer<typeof rawAnswerSchema>;

export type UnusableCode =
  | 'empty-answer'
  | 'truncated-answer'
  | 'repeated-answer'
  | 'invalid-answer'
  | 'unfounded-answer'
  | 'declined';

export type FoundAnswer =
  | { usable: true; answer: RawAnswer }
  /** `finished` holds the findings that were written out whole before the answer went wrong. */
  | { usable: false; code: UnusableCode; finished: unknown[] };

interface Candidate {
  start: number;
  kind: 'answer' | 'finding' | 'unclosed' | 'other';
  value?: unknown;
}

/**
 * Finds the one JSON answer in a reply, which may be fenced or have prose around it. A small model may hand back
 * the example from its `instructions`, which is no answer.
 */
export function findAnswer(written: string, instructions = ''): FoundAnswer {
  const reply = written.replace(THOUGHTS, '');
  const candidates = scanObjects(reply).filter((candidate) => !isEcho(candidate, instructions));
  const answers = candidates.filter(({ kind }) => kind === 'answer');
  const unclosed = candidates.filter(({ kind }) => kind === 'unclosed');
  const last = answers.at(-1);

  if (last && unclosed.every(({ start }) => start < last.start)) {
    const answer = rawAnswerSchema.parse(last.value);
    const isAlone = answers.length === 1 && unclosed.length === 0;
    // A client's hidden retry starts the answer again. An empty last try must not erase an earlier one.
    if (isAlone || answer.findings.length > 0) {
      return { usable: true, answer: { ...answer, findings: answers.flatMap(findingsIn) } };
    }
  }
  return { usable: false, code: faultOf(reply, answers, unclosed), finished: candidates.flatMap(findingsIn) };
}

function isEcho({ value }: Candidate, instructions: string): boolean {
  const summary = rawAnswerSchema.safeParse(value).data?.summary;
  return Boolean(summary) && instructions.includes(`"summary": ${JSON.stringify(summary)}`);
}

function faultOf(reply: string, answers: Candidate[], unclosed: Candidate[]): UnusableCode {
  if (reply.trim() === '') {
    return 'empty-answer';
  }
  if (answers.length > 0) {
    return 'repeated-answer';
  }
  if (unclosed.length > 0) {
    return 'truncated-answer';
  }
  return !reply.includes('{') && REFUSAL.test(reply) ? 'declined' : 'invalid-answer';
}

function findingsIn({ kind, value }: Candidate): unknown[] {
  if (kind === 'answer') {
    return rawAnswerSchema.parse(value).findings;
  }
  return kind === 'finding' ? [value] : [];
}

/** The outermost objects that parse. Inside one that does not, the search goes on. */
function scanObjects(reply: string): Candidate[] {
  const candidates: Candidate[] = [];
  const starts = new RegExp(OBJECT_START);
  let broken = 0;
  for (let match = starts.exec(reply); match; match = starts.exec(reply)) {
    const start = match.index;
    const end = closingOf(reply, start);
    const value = end === undefined ? undefined : parseJson(reply.slice(start, end));
    if (end !== undefined && value !== undefined) {
      candidates.push({ start, kind: kindOf(value), value });
      starts.lastIndex = end;
      continue;
    }
    const isAnswer =
      ANSWER_START.test(reply.slice(start, start + 200)) || reply.slice(0, start).trim() === '';
    const hasInnerAnswer = end !== undefined && reply.slice(start, end).split('"summary"').length > 2;
    broken += 1;
    if ((isAnswer && (end === undefined || hasInnerAnswer)) || broken > MAX_BROKEN_OBJECTS) {
      candidates.push({ start, kind: 'unclosed' });
    }
    if (broken > MAX_BROKEN_OBJECTS) {
      break;
    }
  }
  return candidates;
}

function kindOf(value: unknown): Candidate['kind'] {
  if (rawAnswerSchema.safeParse(value).success) {
    return 'answer';
  }
  return z.object({ file: z.string(), snippet: z.string() }).safeParse(value).success ? 'finding' : 'other';
}

/** The offset after the brace that closes the one at `start`. */
function closingOf(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (inString && character === '\\') {
      at += 1;
    } else if (character === '"') {
      inString = !inString;
    } else if (!inString && character === '{') {
      depth += 1;
    } else if (!inString && character === '}') {
      depth -= 1;
      if (depth === 0) {
        return at + 1;
      }
    }
  }
  return undefined;
}
