import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Quota } from '../../../src/executor/ask/quota';
import { answer } from '../../support/answers';
import { DB_JS } from '../../support/beyond-rules';
import { projectWith } from '../../support/executor';
import { tempFolder } from '../../support/temp-folder';

const log = { info() {}, warn() {}, error() {} };

test('the minute slides, the day resets at midnight, and both survive a restart', async () => {
  const path = join(await tempFolder(), 'quota.json');
  const noon = new Date(2030, 0, 1, 12).getTime();
  const midnight = new Date(2030, 0, 2).getTime();
  const takeAt = (time: number) => new Quota(path, log, () => time).take({ perMinute: 2, perDay: 3 });

  expect(await takeAt(noon)).toEqual({ status: 'granted' });
  expect(await takeAt(noon + 10_000)).toEqual({ status: 'granted' });
  expect(await takeAt(noon + 20_000)).toEqual({ status: 'wait', until: noon + 60_000 });
  expect(await takeAt(noon + 60_000)).toEqual({ status: 'granted' });
  expect(await takeAt(noon + 3_600_000)).toEqual({ status: 'day-spent', resetsAt: midnight });
  expect(await takeAt(midnight)).toEqual({ status: 'granted' });
});

test('several users of one file never exceed the limit together', async () => {
  const path = join(await tempFolder(), 'quota.json');
  const takes = Array.from({ length: 12 }, () => new Quota(path, log).take({ perMinute: 5, perDay: 100 }));
  expect((await Promise.all(takes)).filter(({ status }) => status === 'granted')).toHaveLength(5);
});

test('tool rounds are requests, and a spent day fails at once with the reset time', async () => {
  const project = await projectWith({ 'db.js': DB_JS }, [{ text: answer(), calls: [['list_files', {}]] }]);
  const settings = { quota: { perDay: 2 }, cache: { enabled: false } };
  expect((await project.run({ settings })).activity.requests).toBe(2);
  await project.restart();
  const report = await project.run({ settings });
  expect(report).toMatchObject({
    outcome: 'failed',
    activity: { requests: 0 },
    errors: [{ code: 'daily-limit' }],
  });
  expect(report.errors[0]!.message).toMatch(/resets on .*00:00/);
});

test('waiting is visible, does not use up the time limit, and can be cancelled', async () => {
  const project = await projectWith({ 'db.js': DB_JS }, [{ text: answer() }]);
  const settings = { quota: { perMinute: 1 }, cache: { enabled: false } };
  await project.run({ settings });
  const waits: string[] = [];
  const run = project.start({ settings: { ...settings, timeoutSeconds: 0.5 } }, (event) => {
    if (
      event.type === 'progress' &&
      event.progress.phase === 'waiting' &&
      waits.push(event.progress.message) === 2
    ) {
      run.cancel();
    }
  });
  expect((await run.result).report).toMatchObject({ outcome: 'cancelled', errors: [] });
  expect(waits[0]).toMatch(/^Waiting \d+ s for the quota/);
});
