import * as z from 'zod/mini';
import { formatCount, plural } from '../base/format';
import { outcomeSchema, tokenUsageSchema } from './report';
import { OUTCOME_LABELS } from './wording';

/** What one run spent. It holds no code, no question and no argument of a tool. */
export const runUsageSchema = z.object({
  id: z.string(),
  startedAt: z.string(),
  project: z.string(),
  /** Such as "Security" or "Conversation". */
  title: z.string(),
  /** Missing while the run goes on, and after a crash. */
  outcome: z.optional(outcomeSchema),
  runtime: z.string(),
  models: z.array(z.string()),
  tokens: tokenUsageSchema,
  requests: z.int(),
  retries: z.int(),
  /** Tasks that the fallback model answered. */
  fallbacks: z.int(),
  cachedTasks: z.int(),
  toolCalls: z.array(z.object({ tool: z.string(), calls: z.int(), denied: z.int() })),
});
export type RunUsage = z.infer<typeof runUsageSchema>;

export const usageSchema = z.object({
  /** Since local midnight, in every folder. */
  today: z.object({ requests: z.int(), requestLimit: z.int(), tokens: z.int() }),
  /** Newest first. */
  runs: z.array(runUsageSchema),
});
export type Usage = z.infer<typeof usageSchema>;

export const USAGE_IS_LOCAL = 'Counted on this machine, for all folders. Nothing is reported to anyone.';
export const NO_USAGE = 'No run has asked a model yet.';

export function describeToday({ today }: Usage): [name: string, value: string][] {
  return [
    ['Requests', `${formatCount(today.requests)} of the quota of ${formatCount(today.requestLimit)}`],
    ['Tokens', formatCount(today.tokens)],
  ];
}

export function countToolCalls({ toolCalls }: RunUsage): number {
  return toolCalls.reduce((sum, { calls }) => sum + calls, 0);
}

export function describeEnd({ outcome }: RunUsage): string {
  return outcome ? OUTCOME_LABELS[outcome] : 'Unfinished';
}

/** In local time, such as "2026-03-04 09:30". */
export function describeStart({ startedAt }: RunUsage): string {
  return new Date(startedAt).toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' });
}

/** What a row of figures leaves out. */
export function describeRun({
  runtime,
  models,
  tokens,
  toolCalls,
}: RunUsage): [name: string, value: string][] {
  const tools = toolCalls.map(
    ({ tool, calls, denied }) =>
      `${tool} ${plural(calls, 'time')}${denied > 0 ? ` (${formatCount(denied)} denied)` : ''}`,
  );
  return [
    ['Model', `${models.join(', ') || 'No answer'} via ${runtime}`],
    ['Tokens', `${formatCount(tokens.prompt)} in, ${formatCount(tokens.completion)} out`],
    ['Tools', tools.join(', ') || 'None'],
  ];
}
