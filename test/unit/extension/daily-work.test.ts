import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { describeChecks, editedText, failsChecks } from '../../../src/extension/fixes/fix-text';
import { baseRefs } from '../../../src/extension/pickers/base-refs';
import type { ProposedEdit } from '../../../src/report/details/edit';
import { tempFolder } from '../../support/temp-folder';

test('a preview holds every replacement, and failed checks are said plainly', () => {
  const edit: ProposedEdit = {
    file: 'a.js',
    replacements: [
      { line: 1, column: 1, endLine: 1, endColumn: 1, text: 'top\n' },
      { line: 2, column: 2, endLine: 3, endColumn: 2, text: '-' },
    ],
    syntax: 'broken',
    finding: 'remains',
    newFindings: ['Open redirect'],
  };
  expect(editedText('ab\r\ncd\r\nef', edit)).toBe('top\nab\nc-f');
  expect(describeChecks(edit)).toBe(
    'The file would no longer parse. The finding remains. It adds 1 finding: Open redirect.',
  );
  expect(failsChecks(edit)).toBe(true);
  expect(failsChecks({ ...edit, syntax: 'unknown', finding: 'gone', newFindings: [] })).toBe(false);
});

test('the remote’s default branch is the first base, and a folder without commits is told so', async () => {
  const root = await tempFolder({});
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: root,
    });
  git('init', '--quiet', '--initial-branch=main');
  await expect(baseRefs(root)).rejects.toThrow('at least one commit');
  git('commit', '--quiet', '--allow-empty', '--message=First');
  expect((await baseRefs(root)).map(({ label }) => label)).toEqual(['main', 'HEAD']);
  git('update-ref', 'refs/remotes/origin/stable', 'HEAD');
  git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/stable');
  expect((await baseRefs(root)).map(({ label }) => label)).toEqual(['origin/stable', 'HEAD', 'main']);
});
