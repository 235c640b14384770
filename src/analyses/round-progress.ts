import type { OnFileProgress } from '../workspace/snapshot-types';

/** Shows each of the solver's rounds as a step of its own. One count for all would stand at its end for most of the time. */
export function byRounds(
  progress: (label: string) => OnFileProgress,
  label: string,
): (round: number) => OnFileProgress {
  return (round) => progress(round === 1 ? label : `${label}, round ${round}`);
}
