import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { answer, GITHUB_TOKEN } from '../../support/answers';
import { startBranch } from '../../support/branch';
import { promptOf } from '../../support/gemini-stand-in';
import { terminalIn } from '../../support/pollux-cli';

const GUARD = '  if (!user.isAdmin) throw new Error();\n';
const ADMIN = `const token = '${GITHUB_TOKEN}';\nfunction wipe(user) {\n${GUARD}  db.dropAll();\n}\n`;
const NO_CHECK = {
  severity: 'high',
  category: 'access-control',
  cwe: 862,
  title: 'Anyone can wipe the data',
  file: 'admin.js',
  snippet: 'db.dropAll();',
};

test('--since shows the model a removed guard, and only a new finding trips --fail-on', async () => {
  const { root, google, pollux, ask } = await terminalIn({ 'admin.js': ADMIN });
  startBranch(root);
  await writeFile(join(root, 'admin.js'), ADMIN.replace(GUARD, ''));
  const review = ['security', '--since', 'trunk', '--fail-on', 'high'];
  expect((await pollux(...review, '--runtime', 'none')).exitCode).toBe(0);

  google.setScript([{ text: answer([NO_CHECK]) }, { text: answer() }]);
  const { exitCode, report } = await ask(...review);
  expect(exitCode).toBe(1);
  expect(report.findings.map(({ origin, change }) => `${origin} ${change}`).sort()).toEqual([
    'model new',
    'rule persisting',
  ]);
  expect(promptOf(google.requests[0]!)).toContain(`-|${GUARD}`);
  expect(google.requests.map(({ raw }) => raw).join()).not.toContain(GITHUB_TOKEN);

  expect(await pollux('security', '--since', 'nowhere')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Git knows no branch, tag or commit "nowhere".'),
  });
});
