import { expect, test, vi } from 'vitest';
import { loadDismissals } from '../../../src/analyses/security/triage/dismissals';
import { FindingMaker } from '../../../src/code/findings/make-finding';
import { ChangedFiles } from '../../../src/extension/tracking/changed-files';
import { FindingTracker } from '../../../src/extension/tracking/finding-tracker';
import { maskText } from '../../../src/workspace/secrets/mask';
import { hashText } from '../../../src/workspace/text';
import { tempFolder } from '../../support/temp-folder';

const TOKEN = ['ghp', 'x7Kq2Lm9Vb4Tn8Rw3Zc6Yd1Hs5Jf0Pg2AeUi'].join('_');
const SOURCE = `start();\r\nlogin('${TOKEN}');\r\nstop();\r\n`;
const NOTHING = { touched: [], created: [], renamed: [] };

function setUp(now = SOURCE) {
  const start = SOURCE.indexOf(TOKEN);
  const finding = new FindingMaker('src/a.js', maskText(SOURCE)).make(
    {} as never,
    { start, end: start + TOKEN.length },
    0,
  );
  const report = { findings: [finding], scope: { paths: [] }, skippedFiles: [{ file: 'src/x.js' }] };
  const result = { report, fileHashes: { 'src/a.js': hashText(SOURCE) } } as never;
  const disk = new Map([['src/a.js', now]]);
  const read = async (path: string) => disk.get(path);
  return { disk, result, tracker: new FindingTracker(read), changed: new ChangedFiles(result, read) };
}

test('a masked finding is found again in a file that changed while the editor was closed', async () => {
  const { tracker, result } = setUp(`// New.\r\n${SOURCE}`);
  await tracker.track(result);
  expect(tracker.placed).toMatchObject([{ stale: false, range: { line: 3, column: 8, endColumn: 48 } }]);
});

test('the text from the start of a run places a finding whose code changed during it', async () => {
  const { tracker, result } = setUp(`// New.\r\n${SOURCE.replace(TOKEN, 'none')}`);
  await tracker.track(result, new Map([['src/a.js', SOURCE]]));
  expect(tracker.placed).toMatchObject([{ stale: true, range: { line: 3, column: 8, endColumn: 12 } }]);
});

test('findings follow a renamed folder, and are stale while their file is gone', async () => {
  const { tracker, result, disk } = setUp();
  await tracker.track(result);
  disk.clear();
  disk.set('lib/a.js', SOURCE);
  await tracker.apply({ ...NOTHING, touched: ['src'], renamed: [{ from: 'src', to: 'lib' }] });
  expect(tracker.placed).toMatchObject([{ file: 'lib/a.js', fileExists: true, stale: false }]);

  disk.clear();
  await tracker.apply({ ...NOTHING, touched: ['lib'] });
  expect(tracker.placed).toMatchObject([{ fileExists: false, stale: true }]);
});

test('changed files are those edited, deleted or added, until that is undone', async () => {
  const { changed, disk } = setUp();
  const created = ['src/b.js', 'src/x.js', 'src/debug.log', 'out/a.js'];
  for (const path of created) {
    disk.set(path, 'new');
  }
  disk.delete('src/a.js');
  await changed.apply({ ...NOTHING, touched: ['src', ...created], created });
  expect(changed.paths).toEqual(['src/a.js', 'src/b.js']);

  disk.set('src/a.js', SOURCE.replaceAll('\r\n', '\n'));
  disk.delete('src/b.js');
  await changed.apply({ ...NOTHING, touched: ['src/a.js', 'src/b.js'] });
  expect(changed.paths).toEqual([]);
});

test('dismissals are applied again only to a file that changed, or when they are read anew', async () => {
  const { tracker, result, disk } = setUp();
  const dismissals = await loadDismissals(await tempFolder());
  const apply = vi.spyOn(dismissals, 'apply');
  await tracker.track(result);
  await tracker.markDismissed(dismissals);
  const [before] = tracker.placed;

  await tracker.apply({ ...NOTHING, touched: ['src/other.js'] });
  expect(await tracker.markDismissed(dismissals)).toBe(false);
  expect(apply).toHaveBeenCalledTimes(1);
  expect(tracker.placed[0]).toBe(before);

  disk.set('src/a.js', SOURCE.replace('login', '// pollux-ignore: a sample\r\nlogin'));
  await tracker.apply({ ...NOTHING, touched: ['src/a.js'] });
  expect(await tracker.markDismissed(dismissals)).toBe(true);
  expect(tracker.placed).toMatchObject([{ range: { line: 3 }, finding: { dismissal: { by: 'comment' } } }]);

  const readAnew = { apply: (findings) => findings.map((finding) => ({ ...finding, dismissal: undefined })) };
  expect(await tracker.markDismissed(readAnew)).toBe(true);
  expect(tracker.placed[0]?.finding.dismissal).toBeUndefined();
});
