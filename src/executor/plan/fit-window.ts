import type { Planned, Task } from '../../analyses/analysis';
import { taskLimit } from '../../analyses/prompts/window';
import { taskTokens } from '../../analyses/task-tokens';
import { formatCount } from '../../base/format';
import type { Problem } from '../../report/report';
import type { RunModels } from '../models/choose-models';

/** Below this, a model sees much less than the analyses would send. */
const SMALL_WINDOW = 32_000;

/** Takes out the tasks that no plan could make small enough, such as one with a very long line. */
export function fitWindow(planned: Planned, models: RunModels): Planned {
  const fits = (task: Task): boolean => taskTokens(task) <= taskLimit(models[task.tier]);
  // A task that quotes no file could not be listed, so it stays, and fails with its size.
  const oversized = planned.tasks.filter((task) => !fits(task) && task.files.length > 0);
  const lost = oversized.flatMap(({ reviews, files }) => (reviews.length > 0 ? reviews : files));
  return {
    ...planned,
    tasks: planned.tasks.filter((task) => !oversized.includes(task)),
    tooLarge: [...(planned.tooLarge ?? []), ...lost],
  };
}

export function describeWindow({ review, fallback }: RunModels): string {
  const isFallbacks = fallback?.contextWindow === review.contextWindow;
  const owner = isFallbacks ? `the fallback model ${fallback.name}` : review.name;
  return `the context window of ${owner} (${formatCount(review.contextWindow)} tokens)`;
}

/** Tells the reader that the model had less to go on than usual. */
export function limitsNotice(models: RunModels): Problem | undefined {
  const { contextWindow, supportsTools, name } = models.review;
  const limits = [
    contextWindow < SMALL_WINDOW &&
      `Requests were kept within ${describeWindow(models)}, so each held little code.`,
    !supportsTools && `${name} had no tools, and saw only what its requests held.`,
  ].filter((limit) => limit !== false);
  return limits.length > 0 ? { code: 'small-model', message: limits.join(' ') } : undefined;
}
