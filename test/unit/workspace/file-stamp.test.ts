import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, expect, it } from 'vitest';
import { stampOf } from '../../../src/workspace/file-stamp';
import { WorkerPool } from '../../../src/workspace/workers/pool';
import { Workspace } from '../../../src/workspace/workspace';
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

it('never gives text that disagrees with the stamp it gave', async () => {
  writeFileSync(join(root, 'early.js'), 'old');
  writeFileSync(join(root, 'late.js'), 'old');
  await setTimeout(150);
  const snapshot = await new Workspace(root, pool).snapshot({
    exclude: [],
    maxFileBytes: 100,
    mayStartProcesses: false,
  });
  const stamp = snapshot.stamp('early.js');
  expect(stamp).toBeDefined();
  expect(snapshot.stamp('late.js')).toBeDefined();
  await snapshot.read('early.js');
  writeFileSync(join(root, 'early.js'), 'new');
  writeFileSync(join(root, 'late.js'), 'new');

  expect(await snapshot.readMany(snapshot.paths)).toMatchObject([{ path: 'early.js', text: 'old' }]);
  expect(snapshot.stamp('early.js')).toBe(stamp);
  expect(snapshot.skipped()).toEqual([
    { file: 'late.js', reason: 'unreadable', detail: 'It changed during the analysis' },
  ]);
});
