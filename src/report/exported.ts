import type { Report } from './report';

/** A report as it may leave this machine. Findings stand in several places, such as among a review's resolved ones. */
export function forExport(report: Report): unknown {
  return JSON.parse(JSON.stringify(report, (key, value: unknown) => (key === 'valueId' ? undefined : value)));
}
