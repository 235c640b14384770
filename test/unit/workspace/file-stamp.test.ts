import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, expect, it } from 'vitest';
import { WorkerPool } from '../../../src/platform/workers/pool';
import { stampOf } from '../../../src/workspace/file-stamp';
import { hashText } from '../../../src/workspace/text';
import { Workspace } from '../../../src/workspace/workspace';
import { tempFolder } from '../../support/temp-folder';
import { bundleWorker } from './bundle-worker';

const pool = new WorkerPool(bundleWorker());
const root = mkdtempSync(join(tmpdir(), 'pollux-stamp-'));
afterAll(async () => {
  await pool.dispose();
  rmSync(root, { recursive: true });
});

it('gives no stamp while another write could get the same time', () => {
  const writtenAt = (time) => Object.assign(statSync(import.meta.filename), { mtimeMs: time, ctimeMs: time });
  const lastSecond = Math.floor(Date.now() / 1000) * 1000 - 1000;
  expect(stampOf(writtenAt(Date.now() + 60_000.5))).toBeUndefined();
  expect(stampOf(writtenAt(lastSecond))).toBeUndefined();
  expect(stampOf(writtenAt(lastSecond + 0.5))).toBeDefined();
});

it('recognises unchanged files, and never gives text that disagrees with that', async () => {
  const paths = ['edited.js', 'late.js', 'saved.js'];
  const cache = { cacheFolder: await tempFolder({}), log: console };
  const options = { exclude: [], maxFileBytes: 100, mayStartProcesses: false };
  for (const path of paths) {
    writeFileSync(join(root, path), 'old');
  }
  await setTimeout(150);
  const earlier = new Workspace(root, pool, cache);
  await (await earlier.snapshot(options)).hashes(paths);
  await earlier.flush();
  writeFileSync(join(root, 'edited.js'), 'new');

  const snapshot = await new Workspace(root, pool, cache).snapshot(options);
  await snapshot.hashes(paths);
  writeFileSync(join(root, 'late.js'), 'new');
  writeFileSync(join(root, 'saved.js'), 'old');
  expect([...(await snapshot.hashes(paths)).values()]).toEqual(['new', 'old', 'old'].map(hashText));

  expect(await snapshot.readMany(paths)).toMatchObject([
    { path: 'edited.js', text: 'new' },
    { path: 'saved.js', text: 'old' },
  ]);
  expect(snapshot.skipped()).toEqual([
    { file: 'late.js', reason: 'unreadable', detail: 'It changed during the analysis' },
  ]);
});
