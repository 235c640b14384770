import * as z from 'zod';
import type { Task } from '../../analyses/analysis';
import type { Log } from '../../base/log';
import type { Settings } from '../../config/settings';
import { digest } from '../../platform/hash';
import { assumeMasked, type Masked } from '../../report/masked';
import { type CacheLimits, DiskCache } from '../../store/disk-cache';
import { StoreError } from '../../store/versioned-file';
import { rawAnswerSchema } from '../check/find-answer';
import { observationSchema, stillHold } from '../tools/gate';
import { type AskDelegate, toolsFor } from '../tools/task-tools';
import type { Tool, ToolContext } from '../tools/tool';
import { withMovedLines } from './moved-lines';

const entrySchema = z.object({
  answer: rawAnswerSchema,
  /** The model ids that the service reported. */
  models: z.array(z.string()),
  fromFallback: z.boolean(),
  tokens: z.int(),
  observations: z.array(observationSchema),
  /** Files that the model saw beyond the prompt, through its tools or the editor hint. */
  filesRead: z.array(z.string()),
  /** The hint is not in the key, but the code that it quoted must still be the same. */
  quoted: z.object({ file: z.string(), digest: z.string() }).optional(),
  /** For a movable task: the line on which each of its pieces started. */
  starts: z.array(z.int()).optional(),
});

/** A task that was answered. Its quotes are anchored afresh each time it is used. */
export type FinishedTask = z.infer<typeof entrySchema>;

export function openAnswerStore(folder: string): DiskCache<FinishedTask> {
  return new DiskCache(folder, { name: 'cache entry', version: 1, schema: entrySchema });
}

export function cacheLimitsOf({ cache }: Settings): CacheLimits {
  return { ttlMs: cache.ttlHours * 3_600_000, maxBytes: cache.maxMegabytes * 1024 * 1024 };
}

export interface CacheScope {
  destination: string;
  settings: Settings;
  tools: ToolContext;
  log: Log;
  /** Told when an answer cannot be stored. The run goes on. */
  onUnwritable(error: StoreError): void;
}

/** One run's view of the stored answers. */
export class TaskCache {
  private readonly limits: CacheLimits;

  constructor(
    private readonly store: DiskCache<FinishedTask>,
    private readonly scope: CacheScope,
  ) {
    this.limits = cacheLimitsOf(scope.settings);
  }

  /** `recall` stands in for the task's delegates, when its tool calls are tried again. */
  async find(task: Task, model: string, recall?: AskDelegate): Promise<Masked<FinishedTask> | undefined> {
    if (!this.scope.settings.cache.enabled) {
      return undefined;
    }
    const keys = [false, ...(this.scope.settings.fallbackModel ? [true] : [])];
    for (const fromFallback of keys) {
      const entry = await this.read(this.keyOf(task, model, fromFallback));
      if (entry && (await this.isCurrent(entry, toolsFor(task, recall)))) {
        const { answer, starts } = entry;
        return task.movable && starts
          ? { ...entry, answer: withMovedLines(answer, starts, task.movable.pieces) }
          : entry;
      }
    }
    return undefined;
  }

  async keep(task: Task, model: string, finished: Masked<FinishedTask>): Promise<void> {
    if (!this.scope.settings.cache.enabled) {
      return;
    }
    const file = task.hint?.quotedFile;
    const quoted = file === undefined ? undefined : { file, digest: this.digestOf(file) };
    try {
      const key = this.keyOf(task, model, finished.fromFallback);
      const starts = task.movable?.pieces.map(({ firstLine }) => firstLine);
      await this.store.set(key, assumeMasked({ ...finished, quoted, starts }), this.limits);
    } catch (error) {
      if (!(error instanceof StoreError)) {
        throw error;
      }
      this.scope.onUnwritable(error);
    }
  }

  private async read(key: string): Promise<Masked<FinishedTask> | undefined> {
    try {
      return await this.store.get(key, this.limits);
    } catch (error) {
      if (!(error instanceof StoreError)) {
        throw error;
      }
      this.scope.log.warn(`${error.message} The task is asked again.`);
      return undefined;
    }
  }

  private async isCurrent({ quoted, observations }: FinishedTask, tools: readonly Tool[]): Promise<boolean> {
    const quoteHolds = !quoted || quoted.digest === this.digestOf(quoted.file);
    return quoteHolds && (await stillHold(observations, tools, this.scope.tools));
  }

  /** A fallback's answer is filed under both names, so it never passes for the first model's own. */
  keyOf(task: Task, model: string, fromFallback = false): string {
    const { destination, settings } = this.scope;
    const models = fromFallback ? [model, settings.fallbackModel] : [model];
    const tools = toolsFor(task).map((tool) => tool.declaration);
    const { system, toolAdvice, history } = task;
    const prompt = task.movable?.key ?? task.prompt;
    return digest(system, toolAdvice, history, prompt, tools, destination, models, settings.temperature);
  }

  private digestOf(file: string): string {
    return digest(this.scope.tools.masker.file(file));
  }
}
