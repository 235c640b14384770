import { expect, test } from 'vitest';
import { json, npmFiles } from '../../support/shop-project';
import { fixture, read } from './ecosystems/support';

const pinsOf = async (files: Record<string, string>) =>
  (await read(files)).project.nodes.flatMap(({ name, pin }) => (pin ? `${name} ${pin.range} ${pin.by}` : []));

test.each([
  ['npm', { overrides: { a: { '@s/b@1': { '.': '1.0.0' } } } }, '"overrides"'],
  ['yarn', { resolutions: { '**/a/@s/b': '1.0.0' } }, '"resolutions"'],
  ['pnpm', { pnpm: { overrides: { 'a@>0.1>@s/b@>=0.5': '1.0.0' } } }, '"pnpm.overrides"'],
])('%s: an override is known by its last name', async (manager, fields, by) => {
  const manifest = json({
    dependencies: { '@s/b': '1.0.0', c: '1.0.0' },
    packageManager: `${manager}@1.0.0`,
    ...fields,
  });
  expect(await pinsOf({ 'package.json': manifest })).toEqual([`@s/b 1.0.0 ${by} in package.json`]);
});

test('uv’s overrides come from its lockfile', async () => {
  const files = fixture('uv');
  const lock = files['uv.lock']!.replace(
    '[manifest]',
    '[manifest]\noverrides = [{ name = "MarkupSafe", specifier = "<9" }]',
  );
  expect(await pinsOf({ ...files, 'uv.lock': lock })).toEqual([
    'markupsafe <9 "override-dependencies" under [tool.uv]',
  ]);
});

test('a published lockfile holds what lies below it, and the project’s own bundle holds nothing', async () => {
  const version = '1.0.0';
  const { project } = await read(
    npmFiles(
      { dependencies: { a: '1', own: '1' } },
      {
        a: { version, hasShrinkwrap: true, dependencies: { b: '1' } },
        'a/node_modules/b': { version },
        own: { version, inBundle: true, dependencies: { c: '1' } },
        'own/node_modules/c': { version, inBundle: true },
      },
    ),
  );
  expect(project.nodes.flatMap(({ dependencies }) => dependencies.map(({ fixedBy }) => fixedBy))).toEqual([
    'a',
    undefined,
  ]);
});
