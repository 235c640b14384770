import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { expectRoutes, hasRouteMarks } from '../../../support/endpoints';
import { expectFlows } from '../../../support/flows';

const FOLDER = join(import.meta.dirname, '../../../../rules');

const FILES = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.yml'))
  .map((path) => ({ path, ...(load(readFileSync(join(FOLDER, path), 'utf8')) as object) }) as RuleFile);

interface RuleFile {
  path: string;
  examples?: Record<string, string>;
  [section: string]: unknown;
}

/** The engine's own tests cover the standard operations and channels. */
function isLibrary(file: RuleFile) {
  const isOfEndpoints = 'routing' in file || 'guards' in file;
  return (
    ['sources', 'parameters', 'sinks', 'misuses', 'models', 'dataClasses'].some((key) => key in file) ||
    ('examples' in file && !isOfEndpoints && !('infrastructure' in file))
  );
}

test.each(FILES.filter(isLibrary))('the examples of $path hold', async ({ examples = {} }) => {
  const code = Object.values(examples).join('\n');
  expect(code, 'It needs a line that is reported, marked "! weakness"').toMatch(/(\/\/|#) ! [\w -]+$/m);
  expect(code, 'It needs a line that is not reported, marked "ok"').toMatch(/(\/\/|#) ok$/m);
  await expectFlows(examples);
});

test.each(
  FILES.filter((file) => 'routing' in file || Object.values(file.examples ?? {}).some(hasRouteMarks)),
)('the routes of $path hold', async ({ examples = {} }) => {
  expect(Object.values(examples).some(hasRouteMarks), 'It needs a line marked "route GET /path access"').toBe(
    true,
  );
  await expectRoutes(examples);
});
