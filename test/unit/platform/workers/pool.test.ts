import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { InputError } from '../../../../src/base/errors';
import { DeadlineError } from '../../../../src/platform/workers/job';
import { WorkerPool } from '../../../../src/platform/workers/pool';
import { bundleWorker } from '../../workspace/bundle-worker';
import { actJob } from './sample-jobs';

const script = bundleWorker('test/unit/platform/workers/sample-worker.ts');
const idleHost = bundleWorker('test/unit/platform/workers/idle-host.ts');

function newPool(size = 1, path = script) {
  const pool = new WorkerPool(path, size);
  onTestFinished(() => pool.dispose());
  return pool;
}

test('uses no more workers than its size', async () => {
  const pool = newPool(2);
  const threads = await Promise.all(Array.from({ length: 20 }, () => pool.run(actJob, 'answer')));
  expect(new Set(threads).size).toBe(2);
});

test('an idle helper takes a job, and a busy one does not', async () => {
  const helper = newPool();
  const pool = new WorkerPool(script, 2, helper);
  onTestFinished(() => pool.dispose());
  const [first, second] = await Promise.all([pool.run(actJob, 'answer'), pool.run(actJob, 'answer')]);
  expect(await helper.run(actJob, 'answer')).toBe(first);
  expect(second).not.toBe(first);
});

test('only one worker outlasts a long pause', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const pool = newPool(3);
  const threads = () => Promise.all([1, 2, 3].map(() => pool.run(actJob, 'answer')));
  const first = await threads();
  vi.advanceTimersByTime(1000);
  expect(new Set(await threads())).toEqual(new Set(first));
  vi.advanceTimersByTime(60_000);
  expect((await threads()).filter((thread) => first.includes(thread))).toHaveLength(1);
});

test('a worker’s heap limit is below the size from which V8 collects late', async () => {
  expect(await newPool().run(actJob, 'heap-limit')).toBeLessThan(2 ** 31);
});

test('a job that fails keeps its message and its worker', async () => {
  const pool = newPool();
  const thread = await pool.run(actJob, 'answer');
  await expect(pool.run(actJob, 'throw')).rejects.toThrow('broken job');
  await expect(pool.run(actJob, 'bad-input')).rejects.toThrow(InputError);
  await expect(pool.run(actJob, 'wrong-output')).rejects.toThrow('expected number');
  await expect(pool.run({ ...actJob, name: 'other' }, 'answer')).rejects.toThrow('no job named "other"');
  expect(await pool.run(actJob, 'answer')).toBe(thread);
});

test('a crash or a deadline fails only its own job', async () => {
  const pool = newPool();
  const results = await Promise.allSettled([
    pool.run(actJob, 'exit'),
    pool.run(actJob, 'spin', { deadlineMs: 20 }),
    pool.run(actJob, 'answer'),
  ]);
  expect(results).toMatchObject([
    { reason: { message: expect.stringContaining('exit code 7') } },
    { reason: expect.any(DeadlineError) },
    { status: 'fulfilled' },
  ]);
});

test('cancelling ends running and waiting jobs, and the pool goes on', async () => {
  const pool = newPool();
  const controller = new AbortController();
  const jobs = [1, 2].map(() => pool.run(actJob, 'spin', { signal: controller.signal }));
  controller.abort();
  const cancelled = { reason: { name: 'AbortError' } };
  expect(await Promise.allSettled(jobs)).toMatchObject([cancelled, cancelled]);
  expect(await pool.run(actJob, 'answer')).toBeGreaterThan(0);
});

test('disposing fails running, waiting and later jobs', async () => {
  const pool = newPool();
  const jobs = Promise.allSettled([pool.run(actJob, 'spin'), pool.run(actJob, 'answer')]);
  await pool.dispose();
  expect((await jobs).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  await expect(pool.run(actJob, 'answer')).rejects.toThrow('shut down');
});

test('a missing worker script is named', async () => {
  await expect(newPool(1, `${script}.missing.js`).run(actJob, 'answer')).rejects.toThrow('missing.js');
});

test('a process waits for a running job but not for an idle worker', async () => {
  const { stdout } = await execa(process.execPath, [idleHost, script], { timeout: 20_000 });
  expect(stdout).toBe('answered');
});
