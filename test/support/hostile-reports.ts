// Reports of every type, in which every text that a repository or a model can choose is hostile.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { type Report, reportSchema } from '../../src/report/report';
import { architectureReport, explainedFileReport, richOverviewReport } from '../views/code-samples';
import { coverageReport, unmeasuredReport } from '../views/coverage-samples';
import { dependenciesReport } from '../views/dependency-samples';
import { endpointsReport } from '../views/endpoint-samples';
import { REPORT_SCENES } from '../views/samples';
import { changesReport, triagedReport } from '../views/security-samples';

export const HOSTILE = [
  '\u001b[2J\u001b]0;title\u0007\u009b2J\r\u202e &#x202e;',
  '<img src=x onerror=alert(1)></script><script>alert(1)</script>',
  '[run](command:example.run) ![pixel](https://example.com/p.png) $(bug) {0} | `',
  '"] click n0 call alert()',
  '# Forged',
  '\nForged\n===\n```',
].join('\n');

/** What drives a terminal or reorders text. */
export const CONTROL = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/u;

const HISTORY = join(import.meta.dirname, '../fixtures/formats/v1/history');
const stored = readdirSync(HISTORY)
  .filter((name) => name.endsWith('.report.json'))
  .map((name) => JSON.parse(readFileSync(join(HISTORY, name), 'utf8')).data.report);

/** The values of the schema's enums and literals. */
const fixedWords = new Set<unknown>();
JSON.stringify(z.toJSONSchema(reportSchema, { unrepresentable: 'any' }), (key, value) => {
  for (const word of key === 'enum' || key === 'const' ? [value].flat() : []) {
    fixedWords.add(word);
  }
  return value;
});

function poisoned(report: unknown): Report {
  const isPolluxOwn = (text: string) => fixedWords.has(text) || /^(\d{4}-\d\d-\d\d|https:)/.test(text);
  const poison = (key: string, value: unknown) =>
    typeof value === 'string' && key !== 'id' && !isPolluxOwn(value) ? `${value}${HOSTILE}` : value;
  return reportSchema.parse(JSON.parse(JSON.stringify(report, poison)));
}

export const HOSTILE_REPORTS = [
  ...stored,
  architectureReport,
  explainedFileReport,
  richOverviewReport,
  coverageReport(),
  unmeasuredReport,
  dependenciesReport(),
  endpointsReport,
  changesReport,
  triagedReport,
  REPORT_SCENES.failed.state.report,
  REPORT_SCENES.planned.state.report,
].map(poisoned);
