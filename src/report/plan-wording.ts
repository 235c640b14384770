import { formatCount, plural } from '../base/format';
import type { Plan, Terms } from './plan';

export const CONTINUE_ADVICE = 'Continue (--continue) does the rest, and pays for no finished task again.';

type Line = [name: string, value: string];

/** What a plan costs, as a name and a value a line. Every preview shows the same. */
export function describeCosts(plan: Plan): Line[] {
  const { tasks, files, requests, estimatedTokens, later, leftOut, tokenBudget } = plan;
  const cached = tasks.filter((task) => task.cached).length;
  const sent = `${plural(files.length, 'file')} in ${plural(tasks.length - cached, 'task')}`;
  const lines: [string, string | false | undefined][] = [
    [
      'Sent',
      requests === 0
        ? 'nothing at first'
        : `${sent}, at least ${plural(requests, 'request')}, about ${plural(estimatedTokens, 'token')}`,
    ],
    ['From the cache', cached > 0 && `${plural(cached, 'task')}, at no cost`],
    ['Then', later && describeLater(later)],
    [
      'Budget',
      tokenBudget !== undefined &&
        `${formatCount(tokenBudget)} tokens for the whole run, with its tool calls and answers`,
    ],
    [
      'Over the budget',
      leftOut &&
        `${plural(leftOut.files, 'file')} in ${plural(leftOut.tasks, 'task')}, about ${plural(leftOut.estimatedTokens, 'token')}`,
    ],
  ];
  return [...present(lines), ...describeTerms(plan.terms)];
}

export function describeTerms({ cost, dataUse }: Terms = {}): Line[] {
  return present([
    ['Cost', cost],
    ['Use of your code', dataUse],
  ]);
}

function present(lines: [string, string | false | undefined][]): Line[] {
  return lines.filter((line): line is Line => typeof line[1] === 'string');
}

function describeLater({ description, requests, estimatedTokens }: NonNullable<Plan['later']>): string {
  return requests === 0
    ? description
    : `${description}. So far that is ${plural(requests, 'task')}, about ${plural(estimatedTokens, 'token')}`;
}
