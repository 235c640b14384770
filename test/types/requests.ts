// `npm run typecheck` is this file's test: it fails if a marked line is accepted, or another is refused.
import type { RunSubject } from '../../src/executor/run-types';

const scope = { paths: [] };
const review = { since: 'main' };

export const accepted: RunSubject[] = [
  { type: 'security', scope, ...review, sarifFiles: ['/a.sarif'] },
  { type: 'coverage', scope, coverageReports: ['/lcov.info'] },
  { type: 'ask', scope, question: 'Why?', piped: 'a diff' },
  { type: 'custom', scope, name: 'logging', focus: 'errors' },
];

export const refused: RunSubject[] = [
  // @ts-expect-error Another analysis's option.
  { type: 'overview', scope, since: 'main' },
  // @ts-expect-error The same through a spread, where excess properties are not checked.
  { type: 'coverage', scope, ...review },
  // @ts-expect-error Only a question comes with piped text.
  { type: 'search', scope, question: 'login', piped: 'a diff' },
  // @ts-expect-error No question.
  { type: 'verify', scope },
  // @ts-expect-error No name.
  { type: 'custom', scope },
  // @ts-expect-error No finding.
  { type: 'fix', scope },
];
