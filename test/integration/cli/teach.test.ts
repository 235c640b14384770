import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { terminalIn } from '../../support/pollux-cli';
import { LESSONS, TAUGHT_FILES } from '../../support/taught-project';

test('prints the rules and their effect, writes them only with --write, and CI then needs no model', async () => {
  const { root, google, pollux } = await terminalIn(TAUGHT_FILES, LESSONS);
  const shown = await pollux('teach', '--runtime', 'gemini-cli');
  expect(shown.exitCode).toBe(0);
  expect(shown.stdout).toMatch(
    /Hides: Cross-site.*\+ {2}- call: "acme-html\.tidy".*they add\n- Command injection at src\/worker\.js:3.*No use has the argument “3”/s,
  );
  expect(shown.stderr).toContain('Add --write');
  expect(existsSync(join(root, '.pollux'))).toBe(false);

  const written = await pollux('teach', '--runtime', 'gemini-cli', '--write');
  expect(written.stderr).toContain('Wrote .pollux/rules/taught-javascript.yml.');
  const scan = await pollux('security', '--runtime', 'none', '--format', 'json', '--fail-on', 'high');
  expect(scan.exitCode).toBe(1);
  expect(JSON.parse(scan.stdout).findings).toMatchObject([{ ruleId: 'command-injection', line: 3 }]);
  expect(google.requests).toHaveLength(2);
});
