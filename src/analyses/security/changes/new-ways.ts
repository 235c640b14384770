import { ACCESS_LEVELS } from '../../../report/details/endpoints';
import type { Finding } from '../../../report/finding';

/** True if requests reach a flaw through more endpoints than before, or through a more open one. A new name is no new way. */
export function hasNewWayIn(before: Finding, after: Finding): boolean {
  const ranksOf = ({ endpoints = [] }: Finding): number[] =>
    endpoints.map(({ access }) => ACCESS_LEVELS.indexOf(access)).sort((a, b) => a - b);
  const old = ranksOf(before);
  return ranksOf(after).some((rank, position) => rank < (old[position] ?? Number.POSITIVE_INFINITY));
}
