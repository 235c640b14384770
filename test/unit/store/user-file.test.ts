import { execFileSync } from 'node:child_process';
import { chmod, link, lstat, open, readdir, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeUserFile } from '../../../src/store/user-file';
import { tempFolder } from '../../support/temp-folder';

async function folderWithReport() {
  const folder = await tempFolder({ report: 'last week' });
  const at = (name: string) => join(folder, name);
  return {
    folder,
    at,
    write: (name: string, text = 'new') => writeUserFile(at(name), Buffer.from(text)),
    read: (name: string) => readFile(at(name), 'utf8'),
  };
}

test('every name of a file gets the new text, longer or shorter', async () => {
  const { at, write, read } = await folderWithReport();
  await link(at('report'), at('copy'));
  for (const text of ['longer than last week’s', 'short']) {
    await write('report', text);
    expect(await read('copy')).toBe(text);
  }
});

describe.skipIf(process.platform === 'win32')('on Unix', () => {
  test('a file is replaced whole, with its mode, and nothing is left beside it', async () => {
    const { folder, at, write, read } = await folderWithReport();
    await chmod(at('report'), 0o660);
    const reader = await open(at('report'));
    await write('report');
    expect([await reader.readFile('utf8'), await read('report')]).toEqual(['last week', 'new']);
    await reader.close();
    expect((await lstat(at('report'))).mode & 0o777).toBe(0o660);
    expect(await readdir(folder)).toEqual(['report']);
  });

  test.each(['report', 'not-yet'])('a link to %s stays a link', async (target) => {
    const { at, write, read } = await folderWithReport();
    await symlink(target, at('latest'));
    await write('latest');
    expect([(await lstat(at('latest'))).isSymbolicLink(), await read(target)]).toEqual([true, 'new']);
  });

  test('a named pipe is written to', async () => {
    const { at, write, read } = await folderWithReport();
    execFileSync('mkfifo', [at('pipe')]);
    expect((await Promise.all([read('pipe'), write('pipe')]))[0]).toBe('new');
  });

  test('an open descriptor is written to, as `--output /dev/stdout >> log` needs', async () => {
    const { at, read } = await folderWithReport();
    const log = await open(at('report'), 'a');
    await writeUserFile(`/dev/fd/${log.fd}`, Buffer.from(', today'));
    await log.appendFile(', later');
    await log.close();
    expect(await read('report')).toBe('last week, today, later');
  });
});
