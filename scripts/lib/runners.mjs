// How each test runner is told to write its results as JSON, and how those are read.
import { relative } from 'node:path';
import { root } from './shell.mjs';

export const VITEST = {
  options: (file) => ({ args: ['--reporter=default', '--reporter=json', `--outputFile.json=${file}`] }),
  count: (json) => ({
    passed: json.numPassedTests,
    failed: json.numFailedTests,
    skipped: json.numPendingTests,
  }),
  failures: ({ testResults }) =>
    testResults.flatMap(({ name, message, assertionResults }) => [
      ...(message ? [{ title: relative(root, name), message }] : []),
      ...assertionResults
        .filter(({ status }) => status === 'failed')
        .map(({ fullName, failureMessages }) => ({
          title: `${relative(root, name)}: ${fullName}`,
          message: failureMessages.join('\n'),
        })),
    ]),
};

export const PLAYWRIGHT = {
  options: (file) => ({ args: ['--reporter=list,json'], env: { PLAYWRIGHT_JSON_OUTPUT_FILE: file } }),
  count: ({ stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected,
    skipped: stats.skipped,
  }),
  failures: ({ suites }) =>
    suites
      .flatMap(specsOf)
      .filter(({ ok }) => !ok)
      .map(({ file, title, tests }) => ({
        title: `${file}: ${title}`,
        message: tests
          .flatMap(({ results }) => results)
          .flatMap(({ errors }) => errors)
          .map(({ location, message }) => `${location ? `Line ${location.line}: ` : ''}${message}`)
          .join('\n'),
      })),
};

function specsOf({ specs, suites = [] }) {
  return [...specs, ...suites.flatMap(specsOf)];
}
