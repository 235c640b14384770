import { expect, test } from 'vitest';
import { filesInDoubt } from '../../../src/extension/findings/with-live';
import { FindingTracker, type ReadText } from '../../../src/extension/tracking/finding-tracker';
import { hashText } from '../../../src/workspace/text';

const NOTHING = { touched: [], created: [], renamed: [] };
const TEXTS = {
  'src/caller.js': 'start();\nfind(req.query.id);\n',
  'src/sink.js': 'function find(id) {\n  db.query(id);\n}\n',
  'src/other.js': "import a from './a';\n  import b from './b';\n",
};
const SINK = { file: 'src/sink.js', line: 2, column: 3, endLine: 2, endColumn: 15, snippet: 'db.query(id)' };
const SOURCE = { file: 'src/caller.js', line: 2, column: 6, endLine: 2, endColumn: 18 };
const FLOW = {
  id: 'flow',
  origin: 'rule',
  ...SINK,
  trace: [{ ...SOURCE, snippet: 'find(req.query.id);' }, SINK],
};
const lineLink = (line: number) => ({ line, column: 1, endLine: line, endColumn: 1 });
const IMPORT = { file: 'src/other.js', range: lineLink(2) };
const EDITED = `import a from './a';\n  import c from './c';\n  import b from './b';\n`;

/** `changed` is what happened before the report was opened. */
async function setUp(changed = {}) {
  const disk = new Map<string, string>(Object.entries({ ...TEXTS, ...changed }));
  const tracker = new FindingTracker(async (path) => disk.get(path));
  const fileHashes = Object.fromEntries(Object.entries(TEXTS).map(([path, text]) => [path, hashText(text)]));
  await tracker.track({ report: { findings: [FLOW] }, fileHashes } as never);
  const write = (path: string, text: string) => {
    disk.set(path, text);
    return tracker.apply({ ...NOTHING, touched: [path] });
  };
  return { disk, tracker, write };
}

test('the steps of a trace follow an edit in a file that has no finding', async () => {
  const { tracker, write } = await setUp();
  expect(await write('src/caller.js', `// New.\n${TEXTS['src/caller.js']}`)).toBe(true);
  expect(tracker.placed).toMatchObject([{ stale: false, trace: [{ line: 3, column: 6 }, { line: 2 }] }]);
  const { file, ...range } = SOURCE;
  expect(await tracker.follow({ file, range })).toEqual({ file, range: { ...range, line: 3, endLine: 3 } });
});

test('a finding is stale while a step of its trace is changed or gone, also after a restart', async () => {
  const { disk, tracker, write } = await setUp({ 'src/caller.js': 'start();\nfind(1);\n' });
  expect(tracker.placed).toMatchObject([{ stale: true }]);
  await write('src/caller.js', TEXTS['src/caller.js']);
  expect(tracker.placed).toMatchObject([{ stale: false }]);
  disk.delete('src/caller.js');
  await tracker.apply({ ...NOTHING, touched: ['src/caller.js'] });
  expect(tracker.placed).toMatchObject([{ stale: true }]);
});

test('a change on the way of a rule’s finding has its own file checked again', async () => {
  const { placed } = (await setUp()).tracker;
  expect([...filesInDoubt(placed, ['src/caller.js'])]).toEqual(['src/sink.js']);
  expect([...filesInDoubt(placed, ['src/other.js'])]).toEqual([]);
  const imported = placed.map((one) => ({ ...one, finding: { ...one.finding, origin: 'import' as const } }));
  expect([...filesInDoubt(imported, ['src/caller.js'])]).toEqual([]);
});

test('a link to a line follows it by the text that was open before the edit', async () => {
  const { tracker, write } = await setUp();
  tracker.remember('src/other.js', TEXTS['src/other.js']);
  await write('src/other.js', EDITED);
  expect((await tracker.follow(IMPORT)).range).toEqual(lineLink(3));
});

test('without that text, it takes an earlier version that is the analysed one, or else its quote', async () => {
  const follow = async (link: object, ...texts: string[]) => {
    const { tracker } = await setUp({ 'src/other.js': EDITED });
    const versions = texts.map(
      (text): ReadText =>
        async () =>
          text,
    );
    return (await tracker.follow({ ...IMPORT, ...link }, versions)).range?.line;
  };
  expect(await follow({}, 'another version', TEXTS['src/other.js'])).toBe(3);
  expect(await follow({ quote: "'./b'" }, 'another version')).toBe(3);
  expect(await follow({ quote: 'not there' })).toBe(2);
});

test('links follow a rename, by the editor or by another program', async () => {
  const { disk, tracker } = await setUp();
  disk.delete('src/other.js');
  disk.set('src/moved.js', TEXTS['src/other.js']);
  await tracker.apply({ ...NOTHING, touched: ['src/other.js'], created: ['src/moved.js'] });
  expect(await tracker.follow(IMPORT)).toEqual({ ...IMPORT, file: 'src/moved.js' });

  await tracker.apply({ ...NOTHING, renamed: [{ from: 'src', to: 'lib' }] });
  expect(await tracker.follow({ file: 'src/logo.png' })).toEqual({ file: 'lib/logo.png' });
  expect(tracker.placed[0]?.trace?.map(({ file }) => file)).toEqual(['lib/caller.js', 'lib/sink.js']);
});
