import { expect, test } from 'vitest';
import { settingsSchema } from '../../../../src/config/settings';
import { isMirror } from '../../../../src/packages/mirrors';
import { json } from '../../../support/shop-project';
import { dependenciesOf } from './run';

const INDEX = 'https://proxy.example.com/open/simple';
const PROJECTS = {
  'web/.npmrc':
    'registry=https://proxy.example.com/open/npm/\n@acme:registry=https://proxy.example.com/open/npm/\n',
  'web/package.json': json({ dependencies: { left: '1.0.0', '@acme/inner': '1.0.0' } }),
  'pip/requirements.txt': `--index-url "${INDEX}"\nflask==3.0.0\n`,
  'uv/uv.lock': `version = 1\n[[package]]\nname = "app"\nsource = { virtual = "." }\ndependencies = [{ name = "click" }]\n[[package]]\nname = "click"\nversion = "8.0.0"\nsource = { registry = "${INDEX}" }\n`,
  'rust/Cargo.toml': '[package]\nname = "app"\n',
  'rust/Cargo.lock': `[[package]]\nname = "app"\nversion = "0.1.0"\ndependencies = ["log"]\n[[package]]\nname = "log"\nversion = "0.4.0"\nsource = "sparse+${INDEX}/"\n`,
};

test('packages behind a proxy are looked up once the user names it as a mirror, but for a private scope', async () => {
  const { analyse, services } = await dependenciesOf(PROJECTS);
  expect((await analyse()).details.lookups.advisories).toMatchObject({
    state: 'not-checked',
    reason: expect.stringContaining('lookups.publicMirrors'),
  });

  const lookups = { ...services.settings, publicMirrors: ['Proxy.example.com/open'] };
  const { details } = await analyse({ settings: { lookups } });
  expect(Object.fromEntries(details.packages.map(({ name, source }) => [name, source]))).toEqual({
    '@acme/inner': 'private',
    left: 'registry',
    flask: 'registry',
    click: 'registry',
    log: 'registry',
  });
  expect(details.lookups.advisories).toMatchObject({ state: 'checked', answered: 4, leftOut: 1 });
});

test.each([
  ['https://user:word@example.com/npm/a.tgz', 'example.com', true],
  ['https://example.com/npm', 'https://example.com:443/npm/', true],
  ['https://example.com/npm-own/', 'example.com/npm', false],
  ['https://example.com:8443/', 'example.com', false],
  ['https://own.example.com/', 'example.com', false],
  ['../wheels', 'example.com', false],
])('%s is served by the mirror %s: %s', (address, mirror, expected) => {
  expect(isMirror(address, [mirror])).toBe(expected);
});

test('a pattern is refused as a mirror', () => {
  expect(() => settingsSchema.parse({ lookups: { publicMirrors: ['*.example.com'] } })).toThrow(
    'is not a host',
  );
});
