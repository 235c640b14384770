import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { WorkerPool } from '../../../src/platform/workers/pool';
import { scanSecretsJob } from '../../../src/workspace/jobs';
import type { SnapshotOptions } from '../../../src/workspace/snapshot-types';
import { hashText } from '../../../src/workspace/text';
import { Workspace } from '../../../src/workspace/workspace';
import { whileEditing } from '../../support/edited-projects';
import { tempFolder } from '../../support/temp-folder';
import { bundleWorker } from './bundle-worker';

const pool = new WorkerPool(bundleWorker());
afterAll(() => pool.dispose());

const LOCAL = { exclude: [], maxFileBytes: 200, mayStartProcesses: false, staysLocal: true };
const PASSWORD = 'Tr0ub4dor&3';
const ENVIRONMENT = `DB_PASSWORD=${PASSWORD}\n`;

async function newCache() {
  const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  return { cacheFolder: await tempFolder({}), log };
}

async function seenBy(workspace: Workspace, options: SnapshotOptions = LOCAL) {
  const snapshot = await workspace.snapshot(options);
  const masker = await snapshot.masker();
  const beforeReading = { skipped: snapshot.skipped(), hashes: await snapshot.hashes(snapshot.paths) };
  await workspace.flush();
  return {
    ...beforeReading,
    holders: masker.holders,
    files: masker.paths.map((path) => [path, masker.file(path), masker.secretsIn(path)]),
    free: masker.text(`Is ${PASSWORD} good?`),
  };
}

function savedFiles(cacheFolder: string): string[] {
  return readdirSync(cacheFolder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(cacheFolder, name));
}

test('a long-lived workspace and one from the cache see what a fresh one sees, whatever was edited', async () => {
  const code = [
    `// a\nconst password = "${PASSWORD}";\n`,
    `// a\r\nconst password = "${PASSWORD}";\r\n`,
    '// a\nconst password = "Zq81kfP0x!7";\n',
    `check("${PASSWORD}", "Zq81kfP0x!7");\n`,
    '// @generated\nrun();\n',
    `// ${'long '.repeat(30)}\n`,
  ];
  const versions = {
    'a.js': code,
    'lib/b.js': code,
    '.env': [ENVIRONMENT, 'DB_PASSWORD=Zq81kfP0x!7\n', 'PORT=1\n'],
    '.gitignore': ['.env\n', 'lib/\n', '# nothing\n'],
    notes: [`Try ${PASSWORD}.`, '\0\u0001\u0002\0\u0003'],
  };
  const choices: SnapshotOptions[] = [
    LOCAL,
    LOCAL,
    { ...LOCAL, staysLocal: false },
    { ...LOCAL, buffers: new Map([['a.js', 'const password = "typed-9Xk2!";']]) },
    { ...LOCAL, maxFileBytes: 100 },
  ];
  await whileEditing(versions, async (root) => {
    const cache = await newCache();
    const longLived = new Workspace(root, pool);
    let step = 0;
    return async () => {
      const options = choices[step++ % choices.length];
      const fresh = await seenBy(new Workspace(root, pool), options);
      expect(await seenBy(longLived, options)).toEqual(fresh);
      expect(await seenBy(new Workspace(root, pool, cache), options)).toEqual(fresh);
      expect(cache.log.warn).not.toHaveBeenCalled();
    };
  });
});

test('a new process searches only what has changed, though no value and no hash of a secret was saved', async () => {
  const root = await tempFolder({ '.env': ENVIRONMENT, 'a.js': 'one();', 'b.js': 'two();' });
  const cache = await newCache();
  await setTimeout(120);
  await seenBy(new Workspace(root, pool, cache));
  const saved = savedFiles(cache.cacheFolder).map((path) => readFileSync(path, 'utf8'));
  expect(saved).toEqual([expect.stringContaining(hashText('one();'))]);
  expect(saved[0]).not.toContain(PASSWORD);
  expect(saved[0]).not.toContain(hashText(ENVIRONMENT));

  writeFileSync(join(root, 'b.js'), 'three();');
  const run = vi.spyOn(pool, 'run');
  onTestFinished(() => run.mockRestore());
  expect((await seenBy(new Workspace(root, pool, cache))).holders).toEqual(['.env']);
  const scans = run.mock.calls.filter(([job]) => job.name === scanSecretsJob.name);
  expect(scans.map(([, input]) => input)).toMatchObject([[{ path: 'b.js' }]]);
});

test.each([
  ['is cut off', (text: string) => text.slice(0, 60), 1],
  ['has a wrong field', (text: string) => text.replace('"secrets":[', '"secrets":[1,'), 1],
  [
    'comes from another build',
    (text: string) => text.replace('"build":"', '"build":"x').replace('"report":true', '"report":false'),
    0,
  ],
])('a saved list that %s is not used', async (_, change, warnings) => {
  const root = await tempFolder({ '.env': ENVIRONMENT });
  const cache = await newCache();
  await setTimeout(120);
  const fresh = await seenBy(new Workspace(root, pool, cache));
  const [saved = ''] = savedFiles(cache.cacheFolder);
  writeFileSync(saved, change(readFileSync(saved, 'utf8')));
  expect(await seenBy(new Workspace(root, pool, cache))).toEqual(fresh);
  expect(cache.log.warn).toHaveBeenCalledTimes(warnings);
});

test('a value that one run was told to hide is not hidden in the next', async () => {
  const workspace = new Workspace(await tempFolder({ 'a.js': `// See ${PASSWORD}` }), pool);
  const first = await (await workspace.snapshot(LOCAL)).masker();
  first.hide([PASSWORD]);
  expect(first.file('a.js')).toBe('// See ***********');
  expect((await (await workspace.snapshot(LOCAL)).masker()).file('a.js')).toContain(PASSWORD);
});
