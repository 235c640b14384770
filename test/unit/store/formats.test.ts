// A sample of every stored format, as its version of Pollux wrote it. Never edit one: add a new folder.
import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSettings } from '../../../src/config/load-settings';
import { openPlanStore } from '../../../src/executor/ask/plan-memory';
import { Quota } from '../../../src/executor/ask/quota';
import { rootKey } from '../../../src/platform/hash';
import { toMarkdown } from '../../../src/report/markdown';
import { ConsentStore } from '../../../src/store/consent-store';
import { History } from '../../../src/store/history';
import { UsageLog } from '../../../src/store/usage-log';
import { tempFolder } from '../../support/temp-folder';

const V1 = join(import.meta.dirname, '../../fixtures/formats/v1');
const ROOT = '/projects/notes-app';
const log = { info() {}, warn: (message: string) => expect.fail(message), error() {} };

test('version 1 reports open whole', async () => {
  const home = await tempFolder();
  await cp(join(V1, 'history'), join(home, rootKey(ROOT)), { recursive: true });
  const history = new History(home, log);
  const entries = await history.list(ROOT);
  expect(entries.map(({ type }) => type)).toEqual(
    expect.arrayContaining([
      'security',
      'overview',
      'ask',
      'architecture',
      'search',
      'coverage',
      'verify',
      'teach',
      'dependencies',
      'custom',
    ]),
  );
  for (const { id } of entries) {
    const stored = await history.load(ROOT, id);
    const written = JSON.parse(await readFile(join(V1, 'history', `${id}.report.json`), 'utf8'));
    expect(stored).toMatchObject(written.data);
    expect(toMarkdown(stored!.report)).toContain('notes-app');
  }
});

test('version 1 consent, request count and project configuration still hold', async () => {
  expect(await new ConsentStore(join(V1, 'consent'), log).has(ROOT, 'sample')).toBe(true);
  const quota = new Quota(join(V1, 'quota.json'), log, () => 1_800_000_000_000);
  expect(await quota.left({ perMinute: 60, perDay: 1000 })).toEqual({ minute: 59, day: 999 });
  const loaded = await loadSettings({ configFile: join(V1, 'config.json'), user: {}, userSource: '' });
  expect(loaded).toMatchObject({
    notices: [],
    settings: { exclude: ['legacy/**'], security: { severityThreshold: 'low' } },
  });
});

test('a version 1 plan and usage record still open', async () => {
  const plans = await tempFolder();
  await cp(join(V1, 'plans'), plans, { recursive: true });
  const forEver = { ttlMs: Number.POSITIVE_INFINITY, maxBytes: Number.POSITIVE_INFINITY };
  expect(await openPlanStore(plans).get('sample', forEver)).toMatchObject({
    layouts: { review: [['a.js'], ['b.js']] },
    tokenBudget: 25_000,
  });
  expect(await new UsageLog(join(V1, 'usage'), log).list()).toMatchObject([
    { title: 'Security', project: 'notes-app', requests: 1 },
  ]);
});
