import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chmod, cp, link, mkdir, readdir, readFile, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { rootKey } from '../../../src/platform/hash';
import { answer, DB_JS } from '../../support/answers';
import { projectWith } from '../../support/executor';
import { CLI } from '../../support/pollux-cli';
import { tempFolder } from '../../support/temp-folder';
import { nodeOnFullDisk, ON_WINDOWS, polluxIn } from './harness';

const MANY_FILES = Object.fromEntries(
  Array.from({ length: 80 }, (_, index) => [`src/part${index}.js`, `require('./part${index + 1}');\n`]),
);

async function filesIn(folder: string) {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

describe.skipIf(ON_WINDOWS)('a full disk', () => {
  const args = [CLI, 'architecture', '--runtime', 'none', '--format', 'json'];
  const place = async () => ({ cwd: await tempFolder(MANY_FILES), env: { POLLUX_HOME: await tempFolder() } });

  test('costs no result, and the report says that it was not saved', async () => {
    const options = await place();
    const { stdout, exitCode } = await nodeOnFullDisk(args, options);
    const { details, notices } = JSON.parse(stdout);
    expect([exitCode, details.files.length]).toEqual([0, 80]);
    expect(notices).toContainEqual({
      code: 'store-unwritable',
      message: expect.stringMatching(/not saved.*EFBIG/),
    });
    expect(await filesIn(join(options.env.POLLUX_HOME, 'history'))).toEqual([]);
  });

  test('fails a run whose stdout is a file', async () => {
    const { stderr, exitCode } = await nodeOnFullDisk(args, await place(), '> report.json');
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Cannot write to stdout: EFBIG')]);
  });

  test.each([1, 2])('leaves an earlier --output file with %i names as it was', async (names) => {
    const folder = await tempFolder({ report: 'last week' });
    const file = join(folder, 'report');
    if (names > 1) {
      await link(file, join(folder, 'copy'));
    }
    const { exitCode, stderr } = await nodeOnFullDisk([...args, '--output', file], await place());
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/EFBIG.*went to stdout instead/)]);
    expect(await readFile(file, 'utf8')).toBe('last week');
    expect(await readdir(folder)).toHaveLength(names);
  });

  test.skipIf(!existsSync('/dev/full'))('sends the result of --output to stdout', async () => {
    const { cwd, env } = await place();
    const { exitCode, stderr, report } = await polluxIn(cwd, env.POLLUX_HOME).analyse(
      'architecture',
      '--output',
      '/dev/full',
    );
    expect([exitCode, report.outcome]).toEqual([2, 'complete']);
    expect(stderr).toMatch(/ENOSPC: no space left on device.*went to stdout instead/);
  });

  test.skipIf(!existsSync('/dev/full'))('fails a run whose stdout is a device', async () => {
    const { stderr, exitCode } = await nodeOnFullDisk(args, await place(), '> /dev/full');
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Cannot write to stdout: ENOSPC')]);
  });
});

/** Permissions do not bind root, so under root a copy of the command line runs as the user `nobody`. */
async function ordinaryUser() {
  if (process.getuid?.() !== 0) {
    return [CLI];
  }
  const copy = await tempFolder();
  await cp(dirname(CLI), copy, {
    recursive: true,
    filter: (path) => !/\.map$|(extension|webview)[^/]*$/.test(path),
  });
  execFileSync('chmod', ['-R', 'a+rX', copy]);
  return [
    '--import',
    'data:text/javascript,process.getuid()===0&&process.setuid(65534)',
    join(copy, 'cli.js'),
  ];
}

test.skipIf(ON_WINDOWS)(
  'a read-only store and unreadable files are named, and the rest is analysed',
  async () => {
    const project = await projectWith({ 'db.js': DB_JS, 'closed.js': DB_JS, 'closed/a.js': DB_JS });
    const { root, home } = project;
    const earlier = await project.run({ type: 'architecture' });
    await project.restart();
    execFileSync('chmod', ['-R', 'a+rX,a-w', home, root]);
    onTestFinished(() => void execFileSync('chmod', ['-R', 'u+rwX', home, root]));
    await Promise.all(['closed.js', 'closed'].map((name) => chmod(join(root, name), 0)));

    const { exitCode, report } = await polluxIn(root, home, await ordinaryUser()).analyse('security');
    expect([exitCode, report.outcome, report.analyzedFiles]).toEqual([3, 'partial', ['db.js']]);
    expect(report.skippedFiles).toEqual([
      { file: 'closed.js', reason: 'unreadable', detail: 'EACCES' },
      { file: 'closed/', reason: 'unreadable', detail: 'EACCES' },
    ]);
    expect(report.notices).toContainEqual({
      code: 'store-unwritable',
      message: expect.stringMatching(/not saved.*permission denied/),
    });
    expect(await project.executor().history.list(root)).toMatchObject([{ id: earlier.id }]);
  },
);

test.skipIf(ON_WINDOWS)('--output writes a file in a read-only folder', async () => {
  const [root, home] = [await tempFolder({ 'db.js': DB_JS, 'report.txt': '' }), await tempFolder()];
  await Promise.all([chmod(join(root, 'report.txt'), 0o666), chmod(root, 0o555), chmod(home, 0o777)]);
  onTestFinished(() => chmod(root, 0o700));
  const args = [...(await ordinaryUser()), 'overview', '--runtime', 'none', '--output', 'report.txt'];
  execFileSync(process.execPath, args, { cwd: root, env: { POLLUX_HOME: home }, stdio: 'pipe' });
  expect(await readFile(join(root, 'report.txt'), 'utf8')).toContain('Complete.');
});

const DAMAGE: Record<string, (path: string, bytes: Buffer) => unknown> = {
  'cut off': (path, bytes) => writeFile(path, bytes.subarray(0, bytes.length / 2)),
  zeroed: (path, bytes) => writeFile(path, Buffer.alloc(bytes.length)),
  'of another shape': (path) => writeFile(path, '{"formatVersion":1,"data":[7]}'),
  'a folder': (path) => mkdir(path),
  ...(!ON_WINDOWS && {
    'a link loop': (path: string) => symlink(path, path),
    'a named pipe': (path: string) => execFileSync('mkfifo', [path]),
  }),
};

test('whatever is in the place of each stored file, a run gives the same result', async () => {
  const project = await projectWith({ 'db.js': DB_JS, 'app.js': "require('./db');\n" }, [{ text: answer() }]);
  const run = async () => {
    const { outcome, details } = await project.run({ type: 'architecture', consent: async () => true });
    await project.restart();
    return { outcome, details };
  };
  const expected = await run();
  const stored = await Promise.all(
    (await filesIn(project.home)).map(async (path) => ({ path, bytes: await readFile(path) })),
  );
  expect([expected.outcome, ...(await readdir(project.home)).sort()]).toEqual([
    'complete',
    'cache',
    'consent',
    'history',
    'quota.json',
    'usage',
  ]);

  for (const [name, damage] of Object.entries(DAMAGE)) {
    for (const { path, bytes } of stored) {
      await rm(path, { recursive: true, force: true });
      await damage(path, bytes);
    }
    expect({ name, ...(await run()) }).toEqual({ name, ...expected });
  }
});

test('a request count that cannot be written still holds', async () => {
  const project = await projectWith({ 'db.js': DB_JS }, [{ text: answer() }]);
  const settings = { cache: { enabled: false }, quota: { perDay: 1 } };
  await project.run({ type: 'ask', question: 'Why?', settings });
  await project.restart();
  // A stale lock that cannot be broken, whoever runs the test.
  const lock = join(project.home, 'quota.json.lock');
  await mkdir(`${lock}.lock/in-the-way`, { recursive: true });
  await mkdir(lock);
  await Promise.all([lock, `${lock}.lock`].map((path) => utimes(path, 1, 1)));
  const { errors } = await project.run({ type: 'ask', question: 'Why?', settings });
  expect([errors[0]?.code, project.runtime.calls.length]).toEqual(['daily-limit', 1]);
});

describe('from a newer version', () => {
  test.each([
    ['report', '"formatVersion":1', '"formatVersion":2', 'a newer Pollux wrote it. Update Pollux'],
    [
      'report',
      '"type":"search"',
      '"type":"licences"',
      'it has the type "licences", which this version does not know. Update Pollux',
    ],
    ['conversation', '"formatVersion":1', '"formatVersion":2', 'a newer Pollux wrote it. Update Pollux'],
  ])(
    'a %s with %s changed to %s is named as such, and outlasts 30 later ones',
    async (kind, from, to, message) => {
      const project = await projectWith({ 'db.js': DB_JS });
      const { root, home } = project;
      const { history } = project.executor();
      const result = await project.start({ type: 'search', question: 'find' }).result;
      const { id } = result.report;
      await history.conversation(root, id).update((current) => current);
      const changed = new Map<string, string>();
      for (const each of from.includes('type') ? [kind, 'entry'] : [kind]) {
        const path = join(home, 'history', rootKey(root), `${id}.${each}.json`);
        changed.set(path, (await readFile(path, 'utf8')).replace(from, to));
        await writeFile(path, changed.get(path)!);
      }

      for (let later = 0; later < 31; later++) {
        const report = { ...result.report, id: `later-${later}`, startedAt: '2999-01-01T00:00:00.000Z' };
        await history.save(root, { ...result, report });
      }
      const reading = kind === 'report' ? history.load(root, id) : history.conversation(root, id).read();
      await expect(reading).rejects.toThrow(message);
      for (const [path, text] of changed) {
        expect(await readFile(path, 'utf8')).toBe(text);
      }
    },
  );
});
