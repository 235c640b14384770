// A stored report in a new window, after its files were renamed or added to.
import { readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { settingsSchema } from '../../../src/config/settings';
import { ChangedFiles } from '../../../src/extension/tracking/changed-files';
import { filesSince } from '../../../src/extension/tracking/changes-since';
import { FindingTracker } from '../../../src/extension/tracking/finding-tracker';
import { projectWith } from '../../support/executor';
import { CALCULATOR } from '../../support/notes-project';

async function scanned() {
  const project = await projectWith({
    'src/sum.js': CALCULATOR,
    'src/other.js': 'run();\n',
    '.gitignore': '*.tmp.js\n',
  });
  const { root } = project;
  const result = await project.start().result;
  const read = (path: string) => readFile(join(root, path), 'utf8').catch(() => undefined);
  return {
    ...project,
    move: (from: string, to: string) => rename(join(root, from), join(root, to)),
    reopen: async (moves = {}) => {
      const [tracker, changed] = [new FindingTracker(read), new ChangedFiles(result, read)];
      await tracker.track(result);
      await tracker.resume(moves);
      const listed = await project.executor().listFiles(root, settingsSchema.parse({}));
      const changes = { touched: [], created: await filesSince(root, result, listed), renamed: [] };
      await tracker.apply(changes);
      await changed.apply(changes);
      return { tracker, added: changed.paths };
    },
  };
}

test.each([
  ['src/sum.js', 'total.js', 'total.js'],
  ['src', 'lib', 'lib/sum.js'],
])('findings follow %s to %s, though no window saw it', async (from, to, file) => {
  const { move, reopen } = await scanned();
  await move(from, to);
  expect((await reopen()).tracker.placed).toMatchObject([{ file, fileExists: true, stale: false }]);
});

test('a file that was renamed and then edited is found by what the earlier window noted', async () => {
  const { move, write, reopen } = await scanned();
  const { tracker } = await reopen();
  await move('src/sum.js', 'src/total.js');
  await write('src/total.js', `// Adds.\n${CALCULATOR}`);
  await tracker.apply({ touched: [], created: [], renamed: [{ from: 'src/sum.js', to: 'src/total.js' }] });

  expect((await reopen()).tracker.placed).toMatchObject([{ fileExists: false }]);
  expect((await reopen(tracker.moves)).tracker.placed).toMatchObject([
    { file: 'src/total.js', stale: false, range: { line: 5 } },
  ]);
  await move('src/total.js', 'src/sum.js');
  expect((await reopen(tracker.moves)).tracker.placed).toMatchObject([{ file: 'src/sum.js' }]);
});

test('a file that was added while the report was closed is a change, unless it is ignored', async () => {
  const { write, reopen } = await scanned();
  expect((await reopen()).added).toEqual([]);
  await write('src/new.js', 'run();\n');
  await write('src/new.tmp.js', 'run();\n');
  expect((await reopen()).added).toEqual(['src/new.js']);
});
