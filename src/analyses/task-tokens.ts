import { memoise } from '../base/collections';
import { estimateTokens } from '../runtimes/tokens';
import type { Task } from './analysis';

/** The size of a task's first request, without its hint. */
export function taskTokens(task: Task): number {
  return sizeOf(task);
}

/** The budget asks for every task's size before each request. */
const sizeOf = memoise(({ system, history = [], prompt }: Task): number =>
  estimateTokens(system, ...history.map(({ text }) => text), prompt),
);
