// @module-tag slow
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { type Published, startNpmRegistry } from '../../../support/npm-registry';
import { osvRecord } from '../../../support/package-services';
import { json } from '../../../support/shop-project';
import { tempFolder } from '../../../support/temp-folder';
import { dependenciesOf } from './run';

const release = (name: string, version: string, fields = {}): Published => ({
  manifest: { name, version, ...fields },
});

test('npm, given each command, leaves only the advisories that the advice says it cannot fix', {
  timeout: 90_000,
}, async () => {
  const fixes = {
    fits: '1.1.0',
    exact: '1.1.0',
    major: '2.0.0',
    loose: '1.1.0',
    held: '1.1.0',
    forced: '1.1.0',
    packed: '1.1.0',
    both: '1.1.0',
  };
  const dependencies = { loose: '^1.0.0', held: '1.0.0', forced: '^1.0.0', both: '^1.0.0' };
  const published = [
    ...Object.keys(fixes).map((name) => release(name, '1.0.0')),
    release('parent', '1.0.0', { dependencies }),
    {
      ...release('bundler', '1.0.0', { dependencies: { packed: '^1.0.0' }, bundleDependencies: ['packed'] }),
      files: { 'node_modules/packed/package.json': json({ name: 'packed', version: '1.0.0' }) },
    },
  ];
  const registry = await startNpmRegistry(published);
  const manifest = {
    name: 'app',
    dependencies: { fits: '^1.0.0', exact: '1.0.0', parent: '^1.0.0', bundler: '^1.0.0', both: '^1.0.0' },
    devDependencies: { major: '^1.0.0' },
    overrides: { forced: '1.0.0' },
  };
  const advisories = Object.entries(fixes).map(([name, fixed]) => osvRecord(`TEST-${name}`, { name, fixed }));
  const { root, analyse, services } = await dependenciesOf(
    { 'package.json': json(manifest) },
    { advisories },
  );
  const settings = {
    registry,
    cache: join(await tempFolder(), 'cache'),
    audit: 'false',
    fund: 'false',
    update_notifier: 'false',
    noproxy: '127.0.0.1',
  };
  const env = Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [`npm_config_${name}`, value]),
  );
  const run = (command: string) => execa(command, { shell: true, cwd: root, env });
  const check = async () =>
    (await analyse({ settings: { lookups: { ...services.settings, publicMirrors: [registry] } } })).details;

  await run('npm install');
  published.push(...Object.entries(fixes).map(([name, version]) => release(name, version)));
  const before = await check();
  expect(before.advisories).toHaveLength(8);
  for (const command of before.upgrades.flatMap((each) => each.command ?? [])) {
    await run(command);
  }

  const after = await check();
  expect(after.advisories.map(({ id }) => id)).toEqual(['TEST-held', 'TEST-packed']);
  expect(after.upgrades.map(({ command, explanation }) => [command, explanation])).toEqual([
    [null, expect.stringContaining('parent 1.0.0 asks for held 1.0.0')],
    [null, expect.stringContaining('bundler ships with its own packed 1.0.0')],
  ]);
  const declared = after.packages.filter(({ name }) => name === 'exact' || name === 'major');
  expect(declared.map((each) => [each.dev, each.declared[0]?.range])).toEqual([
    [false, '1.1.0'],
    [true, '^2.0.0'],
  ]);
});
