import type { Task } from '../../analyses/analysis';
import { taskTokens } from '../../analyses/task-tokens';
import type { Plan } from '../../report/plan';
import { estimateTokens } from '../../runtimes/tokens';
import type { Masker, Snapshot } from '../../workspace/snapshot-types';
import type { Ration } from '../ask/budget';

export interface Preview extends Ration, Pick<Plan, 'destination' | 'model' | 'terms' | 'tokenBudget'> {
  /** The tasks of later rounds that are known and not cached. */
  later?: { description: string; tasks: readonly Task[] };
}

export const NOBODY: Preview = {
  destination: 'nobody',
  model: 'none',
  taken: [],
  cached: new Set(),
  passedOver: [],
};

export function describePlan(preview: Preview, snapshot: Snapshot, masker: Masker): Plan {
  const { destination, model, terms, tokenBudget, taken, cached, passedOver, later } = preview;
  return {
    destination,
    model,
    terms,
    tasks: taken.map((task) => ({
      label: task.label,
      files: filesOf(task),
      estimatedTokens: tokensOf(task),
      cached: cached.has(task) || undefined,
    })),
    ...costOf(taken.filter((task) => !cached.has(task))),
    readableFiles: taken.length > 0 ? masker.paths.length : 0,
    later: later && { description: later.description, ...costOf(later.tasks) },
    tokenBudget,
    leftOut: describeLeftOut(passedOver),
    maskedSecrets: masker.paths.reduce((sum, path) => sum + masker.secretsIn(path).length, 0),
    withheld: snapshot.skipped(),
  };
}

function describeLeftOut(tasks: readonly Task[]): Plan['leftOut'] {
  const files = new Set(tasks.flatMap(({ reviews }) => reviews)).size;
  const { estimatedTokens } = costOf(tasks);
  return tasks.length > 0 ? { tasks: tasks.length, files, estimatedTokens } : undefined;
}

function costOf(tasks: readonly Task[]): Pick<Plan, 'files' | 'requests' | 'estimatedTokens'> {
  return {
    files: [...new Set(tasks.flatMap(filesOf))].sort(),
    requests: tasks.length,
    estimatedTokens: tasks.reduce((sum, task) => sum + tokensOf(task), 0),
  };
}

function filesOf({ files, hint }: Task): string[] {
  return [...new Set(hint?.quotedFile ? [...files, hint.quotedFile] : files)];
}

function tokensOf(task: Task): number {
  return taskTokens(task) + estimateTokens(task.hint?.text);
}
