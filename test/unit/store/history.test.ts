// @module-tag slow
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rootKey } from '../../../src/platform/hash';
import { answer, DB_JS } from '../../support/answers';
import { branchOf } from '../../support/branch';
import { projectWith } from '../../support/executor';

test('reports are kept across restarts, the latest 30 of each analysis', async () => {
  const project = await projectWith({ 'db.js': DB_JS });
  const overview = await project.run({ type: 'overview' });
  let latest = await project.run();
  for (let run = 0; run < 31; run++) {
    latest = await project.run();
  }
  await project.run({ foreground: false });
  await project.restart();

  const { history } = project.executor();
  const ids = (await history.list(project.root)).map(({ id }) => id);
  expect([ids.length, ids[0], ids.at(-1)]).toEqual([31, latest.id, overview.id]);
  expect((await history.load(project.root, latest.id))!.report).toEqual(latest);
});

test('small local runs push out no model’s report, conversation or report of the whole folder', async () => {
  const project = await projectWith({ 'db.js': DB_JS }, [{ text: answer() }]);
  const { history } = project.executor();
  const small = { scope: { paths: ['db.js'] } };
  const local = { settings: { runtime: 'none' } } as const;
  const kept = [
    await project.run(small),
    await project.run(local),
    await project.run({ ...small, ...local }),
  ];
  await history.conversation(project.root, kept[2]!.id).update((empty) => empty);
  const dropped = await project.run({ ...small, ...local });
  for (let run = 0; run < 30; run++) {
    await project.run({ ...small, ...local });
  }

  const ids = (await history.list(project.root)).map(({ id }) => id);
  expect(kept[0]!.models).not.toEqual([]);
  expect(ids.slice(30)).toEqual(kept.map(({ id }) => id).reverse());
  expect(await history.load(project.root, dropped.id)).toBeUndefined();
});

test('the entry of a review of changes names its base', async () => {
  const branch = await branchOf({ 'db.js': DB_JS });
  await branch.review();
  expect(await branch.executor().history.list(branch.root)).toMatchObject([{ since: 'trunk' }]);
});

test('a report from a newer version is named as such, and left as it is', async () => {
  const project = await projectWith({ 'db.js': DB_JS });
  const { id } = await project.run();
  const folder = join(project.home, 'history', rootKey(project.root));
  const newer = '{"formatVersion":99,"data":{}}';
  const files = (await readdir(folder)).map((name) => join(folder, name));
  await Promise.all(files.map((file) => writeFile(file, newer)));

  await project.run();
  await expect(project.executor().history.load(project.root, id)).rejects.toThrow('a newer Pollux wrote it');
  expect(await Promise.all(files.map((file) => readFile(file, 'utf8')))).toEqual([newer, newer]);
});
