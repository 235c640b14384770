import { estimateTokens } from '../runtimes/tokens';
import type { Task } from './analysis';

/** The size of a task's first request, without its hint. */
export function taskTokens({ system, history = [], prompt }: Task): number {
  return estimateTokens(system, ...history.map(({ text }) => text), prompt);
}
