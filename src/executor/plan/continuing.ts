import { InputError } from '../../base/errors';
import { formatCount, plural } from '../../base/format';
import { CONTINUE_ADVICE } from '../../report/plan-wording';
import type { Outcome, Problem } from '../../report/report';
import type { RunAccount } from '../run-account';
import type { RunRequest } from '../run-types';

/** Faults that pass with time. */
const PASSING = new Set(['daily-limit', 'quota-exhausted', 'rate-limited', 'service-unavailable', 'network']);
const RAISE = 'a smaller part, or raise the tokenBudget setting (--token-budget).';

export const NOTHING_TO_CONTINUE: Problem = {
  code: 'nothing-to-continue',
  message: 'The cache held no finished task of this analysis, so it started from the beginning.',
};

export function checkContinue({ continues, settings }: RunRequest): void {
  if (continues && !settings.cache.enabled) {
    throw new InputError(
      'Continue takes the finished tasks from the cache, which is off (--no-cache, or the cache.enabled setting). ' +
        'Turn it on, or run again with a larger token budget.',
    );
  }
}

/** Whether Continue would do the rest without paying again for what is done. */
export function canContinue(request: RunRequest, account: RunAccount, outcome: Outcome): boolean {
  const isReport =
    request.foreground && request.type !== 'turn' && request.type !== 'fix' && outcome !== 'planned';
  const isSplit = request.type === 'security' || request.type === 'custom';
  const wasCutShort = outcome === 'cancelled' && account.runtime !== 'none';
  const wouldFit = account.passedOver.some((tokens) => tokens <= request.settings.tokenBudget);
  const hasRest = wasCutShort || wouldFit || account.tasksFailed > 0;
  const isWorthIt = isSplit || account.answers.some(({ whole }) => whole);
  return isReport && hasRest && isWorthIt && keepsAnswers(request, account);
}

export function withContinueAdvice(fault: Problem): Problem {
  return PASSING.has(fault.code)
    ? { ...fault, remedy: [fault.remedy, CONTINUE_ADVICE].filter(Boolean).join(' ') }
    : fault;
}

export function budgetError(request: RunRequest, account: RunAccount, files: number): Problem {
  const { length } = account.passedOver;
  const tasks = length > 0 ? plural(length, 'task') : 'The request';
  const what = files > 0 ? plural(files, 'file') : tasks;
  return {
    code: 'budget',
    message: `${what} did not fit the budget of ${formatCount(request.settings.tokenBudget)} tokens.`,
    remedy: budgetRemedy(request, account),
  };
}

function budgetRemedy(request: RunRequest, account: RunAccount): string {
  if (canContinue(request, account, 'partial')) {
    return `${CONTINUE_ADVICE} It has a fresh budget. Or analyse ${RAISE}`;
  }
  const why = keepsAnswers(request, account) ? '' : ' Continue needs the cache, which is off or unwritable.';
  return `Analyse ${RAISE}${why}`;
}

function keepsAnswers({ settings }: RunRequest, account: RunAccount): boolean {
  return settings.cache.enabled && !account.lostAnswers;
}
