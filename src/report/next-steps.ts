import type { Problem } from './report';

/** By the message that a view sends for it, in the order in which they are offered. */
export const STEP_LABELS = {
  continue: 'Continue',
  manageTrust: 'Manage Workspace Trust',
  chooseModel: 'Choose Model',
  checkSetup: 'Check Setup',
  showLog: 'Show Log',
} as const;
export type Step = keyof typeof STEP_LABELS;

const NOT_SET_UP = [
  'no-model-ready',
  'model-required',
  'not-installed',
  'version-too-old',
  'bad-address',
  'not-signed-in',
  'bad-key',
  'account-ineligible',
  'permission-denied',
  'model-not-found',
  'network',
  'tool-lock-broken',
  'runtime-error',
];

/** The model could be reached, and another may do better. */
const BEYOND_THE_MODEL = [
  'rate-limited',
  'quota-exhausted',
  'service-unavailable',
  'timeout',
  'blocked',
  'declined',
  'empty-answer',
  'truncated-answer',
  'repeated-answer',
  'invalid-answer',
  'unfounded-answer',
  'unanswered',
  'turn-limit',
  'text-loop',
  'tool-loop',
  'tools-refused',
  'prompt-too-large',
  'context-window',
];

const HELPS_WITH: [Step, string[]][] = [
  ['manageTrust', ['restricted-mode']],
  ['chooseModel', [...NOT_SET_UP, ...BEYOND_THE_MODEL]],
  ['checkSetup', NOT_SET_UP],
  ['showLog', ['runtime-error', 'tool-lock-broken']],
];

/** What the editor can do about these problems. Most are about the project or the request, and get no step. */
export function stepsFor(problems: readonly Problem[]): Step[] {
  // An analysis that needs a model gives its reason for having none only in words.
  const codes = problems.map(({ code, message }) =>
    code === 'model-required' && message.includes('Restricted Mode') ? 'restricted-mode' : code,
  );
  return HELPS_WITH.filter(([, helped]) => codes.some((code) => helped.includes(code))).map(([step]) => step);
}
