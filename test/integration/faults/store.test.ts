import { mkdir, readdir, readFile, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { readEntries } from '../../../src/analyses/security/triage/dismissal-file';
import { rootKey } from '../../../src/platform/hash';
import { DB_JS } from '../../support/answers';
import { projectWith } from '../../support/executor';
import { bundleWorker } from '../../unit/workspace/bundle-worker';
import { nodeOnFullDisk, ON_WINDOWS, polluxIn } from './harness';

const STORE_USER = bundleWorker('test/integration/faults/store-user.ts');
const KILLER = join(import.meta.dirname, 'killer.cjs');
const LEFT_OVER = /\.tmp-|\.lock$/;

async function sharedStore() {
  const project = await projectWith({ 'db.js': DB_JS });
  const { home, root } = project;
  const sample = await project.run({ type: 'overview' });
  await writeFile(join(home, 'sample.json'), JSON.stringify(sample));
  const { history } = project.executor();
  const dataIn = async (...path: string[]) => JSON.parse(await readFile(join(home, ...path), 'utf8')).data;
  const paths = async () => [
    ...(await readdir(home, { recursive: true })).map((name) => join(home, name)),
    ...(await readdir(root, { recursive: true })).map((name) => join(root, name)),
  ];
  return {
    ...project,
    paths,
    user: (name: string, rounds: number, ...parts: string[]) => [
      STORE_USER,
      home,
      root,
      name,
      `${rounds}`,
      ...parts,
    ],
    leftOver: async () => (await paths()).filter((path) => LEFT_OVER.test(path)),
    /** In the words of the store's user. Every listed report is opened. */
    async contents() {
      const entries = await history.list(root);
      const reports = await Promise.all(entries.map(({ id }) => history.load(root, id)));
      const { turns } = await history.conversation(root, sample.id).read();
      const { destinations } = await dataIn('consent', `${rootKey(root)}.json`);
      return [
        ...reports.map((stored) => `history ${stored!.report.id}`),
        ...turns.map(({ id }) => `conversation ${id}`),
        ...destinations.map((id: string) => `consent ${id}`),
        ...(await readEntries(root)).map(({ id }) => `dismissal ${id}`),
      ];
    },
    requests: async () => (await dataIn('quota.json')).today,
  };
}

const writesIn = (stdout: string) =>
  stdout.split('\n').filter((line) => line !== '' && !line.startsWith('quota'));

async function age(paths: string[], ms: number) {
  const then = new Date(Date.now() - ms);
  await Promise.all(paths.map((path) => utimes(path, then, then)));
}

test('a process that is killed at any step of a write loses nothing, and leaves nothing for good', async () => {
  const store = await sharedStore();
  const done = writesIn((await execa(process.execPath, store.user('first', 1))).stdout);
  const littered = new Set<string>();
  let kills = 0;
  // Every other step, which meets each kind of step in one part of the store or another.
  for (let step = 1; ; step += 2) {
    const env = { KILL_AT: `${step}` };
    const run = await execa(process.execPath, ['-r', KILLER, ...store.user(`step${step}`, 1)], {
      env,
      reject: false,
    });
    done.push(...writesIn(run.stdout));
    expect(await store.contents()).toEqual(expect.arrayContaining(done));
    if (run.exitCode === 0) {
      break;
    }
    kills += 1;
    const left = await store.leftOver();
    left.forEach((path) => void littered.add(LEFT_OVER.exec(path)![0]));
    await age(left, 3_600_000);
  }
  expect([kills > 12, [...littered].sort()]).toEqual([true, ['.lock', '.tmp-']]);
  expect([await store.leftOver(), store.logged.filter((line) => line.includes('Cannot'))]).toEqual([[], []]);

  // A report whose entry was never written goes after a day.
  const unlisted = async () => {
    const paths = await store.paths();
    return paths.filter(
      (path) => path.endsWith('.report.json') && !paths.includes(path.replace('.report.', '.entry.')),
    );
  };
  expect(await unlisted()).not.toEqual([]);
  await age(await unlisted(), 25 * 3_600_000);
  await store.run();
  expect(await unlisted()).toEqual([]);
});

test('several processes and the command line keep each other’s writes, also after stale locks', async () => {
  const store = await sharedStore();
  await execa(process.execPath, store.user('first', 1));
  const locks = (await store.paths())
    .filter((path) => /(quota|dismissed|conversation|consent.\w+)\.json$/.test(path))
    .map((path) => `${path}.lock`);
  await Promise.all(locks.map((path) => mkdir(path)));
  await age(locks.slice(0, 2), 60_000);
  // From before the clock was set back.
  await age(locks.slice(2), -3_600_000);

  const [{ report }, ...users] = await Promise.all([
    polluxIn(store.root, store.home).analyse('security'),
    ...['a', 'b', 'c', 'd'].map((name) => execa(process.execPath, store.user(name, 6))),
  ]);
  const done = users.flatMap(({ stdout }) => writesIn(stdout));
  expect([locks.length, done.length]).toEqual([4, 4 * 6 * 4]);
  expect(await store.contents()).toEqual(expect.arrayContaining([...done, `history ${report.id}`]));
  expect([await store.requests(), await store.leftOver()]).toEqual([1 + 4 * 6, []]);
});

test.skipIf(ON_WINDOWS)(
  'on a full disk, a write fails with its cause and the old file stays whole',
  async () => {
    const store = await sharedStore();
    await execa(process.execPath, store.user('first', 1));
    const before = await store.contents();

    const { stdout } = await nodeOnFullDisk(store.user('full', 1, 'history', 'conversation', 'dismissal'));
    expect(stdout.split('\n')).toEqual([
      expect.stringMatching(/^failed Cannot write the stored report .*: EFBIG: file too large/),
      expect.stringMatching(/^failed Cannot write the conversation .*: EFBIG: file too large/),
      expect.stringMatching(/^failed Cannot write \.pollux\/dismissed\.json: EFBIG: file too large/),
    ]);
    expect([await store.contents(), await store.leftOver()]).toEqual([before, []]);
  },
);
