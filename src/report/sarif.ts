import type { Report } from './report';

export function toSarif(_report: Report, _toolVersion: string): string {
  throw new Error('SARIF is not written yet.');
}
