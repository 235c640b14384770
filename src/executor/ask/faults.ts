import type { Problem } from '../../report/report';
import type { UnusableCode } from '../check/find-answer';
import type { Fault } from './retry';

/** After one of these, every other task of the run would fail the same way. */
const FATAL = new Set([
  'not-installed',
  'version-too-old',
  'bad-address',
  'not-signed-in',
  'bad-key',
  'account-ineligible',
  'permission-denied',
  'model-not-found',
  'quota-exhausted',
  'daily-limit',
  'tool-lock-broken',
]);

export function isFatal(fault: Fault): boolean {
  return FATAL.has(fault.code) || fault.window !== undefined;
}

export function isRefusal(fault: Problem): boolean {
  return fault.code === 'blocked' || fault.code === 'declined';
}

export const CANCELLED: Problem = { code: 'cancelled', message: 'The run was cancelled.' };

export const OVER_BUDGET: Problem = {
  code: 'budget',
  message: 'The task’s next request did not fit the budget.',
};

export const READING_CUT: Problem = {
  code: 'reading-cut',
  message:
    'The token budget left the model no room to read on, so an answer may rest on less code than it wanted.',
  remedy: 'Raise the tokenBudget setting (--token-budget).',
};

export const TOOL_LOOP: Problem = {
  code: 'tool-loop',
  message: 'The model kept repeating one tool call, so its task was stopped.',
  remedy: 'Run again, or choose another model.',
};

export function timedOut(seconds: number): Problem {
  return {
    code: 'timeout',
    message: `The model did not finish a task within the time limit of ${seconds} s.`,
    remedy: 'Analyse a smaller part, or raise the timeoutSeconds setting (--timeout).',
  };
}

export function dailyLimit(limit: number, resetsAt: number): Problem {
  const time = new Date(resetsAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'long' });
  return {
    code: 'daily-limit',
    message: `Today's quota of ${limit} model requests is spent. It resets on ${time}.`,
    remedy: 'Wait until then, or raise the quota.perDay setting.',
  };
}

const UNUSABLE: Record<UnusableCode, string> = {
  'empty-answer': 'The model’s answer was empty.',
  'truncated-answer': 'The model’s answer was cut off before its end.',
  'repeated-answer': 'The model’s answer was repeated, and its versions cannot be told apart.',
  'invalid-answer': 'The model’s answer was not the JSON that was asked for.',
  'unfounded-answer': 'The model’s answer rests on code or files that are not there, so it is not shown.',
  declined: 'The model declined the request.',
};

export function unusable(code: UnusableCode): Problem {
  return {
    code,
    message: UNUSABLE[code],
    remedy: 'Run again, analyse a smaller part, or choose another model.',
  };
}
