// @module-tag slow
import { describe, expect, test, vi } from 'vitest';
import { startBranch } from '../../../support/branch';
import { json, SHOP } from '../../../support/shop-project';
import { tempFolder } from '../../../support/temp-folder';
import { dependenciesOf } from './run';

const codesOf = (problems: { code: string }[]) => problems.map(({ code }) => code);

describe.each(['analyse', 'scan'] as const)('%s', (kind) => {
  test.each<[string, Record<string, string>, object?]>([
    ['there is no lockfile', { 'package.json': json({ dependencies: { left: '^1.0.0' } }) }],
    [
      'all may be private',
      {
        'package.json': json({ dependencies: { left: '1.0.0' } }),
        '.npmrc': 'registry=https://corp.example',
      },
    ],
    ['all are called private', SHOP, { dependencies: { privatePackages: ['*'] } }],
    ['no file can be read', { 'mix.lock': '{}' }],
    ['look-ups are off', SHOP, { lookups: { enabled: false } }],
  ])('look-ups that were asked for fail if %s', async (_name, files, settings) => {
    const project = await dependenciesOf(files);
    const report = await project[kind]({ settings });
    expect([report.outcome, project.services.requests]).toEqual(['partial', []]);
    expect(codesOf(report.errors)).toContain('nothing-looked-up');
    const unasked = await project[kind]({ settings, lookupConsent: undefined });
    expect(codesOf(unasked.errors)).not.toContain('nothing-looked-up');
  });

  test.each([
    { 'a.js': '' },
    { 'package.json': json({ name: 'a' }) },
    { 'package.json': json({ dependencies: { near: 'file:../near' } }) },
  ])('with no outside package there is nothing to miss: %j', async (files) => {
    expect((await (await dependenciesOf(files))[kind]()).outcome).toBe('complete');
  });

  test('names the manifests that it cannot read, and checks the rest', async () => {
    const project = await dependenciesOf({
      ...SHOP,
      'api/paket.lock': '',
      'bun.lockb': '\0',
      'web/bun.lockb': '\0',
      Podfile: '',
      'Podfile.lock': '',
      'py/requirements.lock': '',
      'py/setup.cfg': '[flake8]\n',
      'py/environment.yml': 'dependencies:\n- numpy\n',
      'config/environment.yml': 'name: production\n',
      'test/fixtures/elm.json': '{}',
    });
    const { outcome, notices } = await project[kind]();
    const unread = notices.filter(
      ({ code, message }) => code === 'not-covered' && message.includes('packages'),
    );
    expect(outcome).toBe('complete');
    expect(unread.map(({ message }) => message.replace(/.* in (\d .*?) files? .*: /, '$1: ')).sort()).toEqual(
      [
        '1 Bun: web/bun.lockb.',
        '1 Paket: api/paket.lock.',
        '1 Rye: py/requirements.lock.',
        '1 conda: py/environment.yml.',
        '2 CocoaPods: Podfile, Podfile.lock.',
      ],
    );
  });

  test('withholds what the user’s own registry may serve, and says so without its token', async () => {
    const project = await dependenciesOf({ ...SHOP, 'requirements.txt': 'acme-plan==1.0\n' });
    const home = await tempFolder({
      '.pip/pip.conf': '[global]\nindex-url = https://me:hunter@corp.example/hunter/simple\n',
    });
    vi.stubEnv('HOME', home);
    vi.stubEnv('USERPROFILE', home);
    vi.stubEnv('PIP_CONFIG_FILE', '~/.pip/pip.conf');
    const report = await project[kind]();
    expect(report.notices).toContainEqual({
      code: 'packages-withheld',
      message: 'Not looked up: 1 package that may be private, from corp.example (~/.pip/pip.conf).',
      remedy: expect.stringContaining('lookups.publicPackages'),
    });
    expect(JSON.stringify(report)).not.toContain('hunter');
    expect(JSON.stringify(project.services.requests)).not.toContain('acme');

    await project[kind]({
      settings: { lookups: { ...project.services.settings, publicPackages: ['Acme_Plan'] } },
    });
    expect(JSON.stringify(project.services.requests)).toContain('acme-plan');
  });
});

test('a scan names an unread manifest only if it looks packages up, and in a review only if that changed', async () => {
  const { scan, root, write } = await dependenciesOf({ ...SHOP, 'elm.json': '{}' });
  const namesIt = async (overrides: Parameters<typeof scan>[0]) =>
    JSON.stringify((await scan(overrides)).notices).includes('elm.json');
  expect(await namesIt({ lookupConsent: undefined })).toBe(false);
  startBranch(root);
  expect(await namesIt({ since: 'trunk' })).toBe(false);
  await write('elm.json', '{"require":{}}');
  expect(await namesIt({ since: 'trunk' })).toBe(true);
});

test.each([
  [
    'dependencies',
    '/osv/',
    { packages: Array(8).fill({}), lookups: { advisories: { reason: 'The look-up was cancelled.' } } },
  ],
  [
    'dependencies',
    '/deps/',
    { packages: Array(8).fill({}), advisoriesChecked: true, advisories: Array(4).fill({}) },
  ],
  ['security', '/osv/', { advisories: { reason: 'The look-up was cancelled.' } }],
] as const)('%s keeps what it has when it is cancelled while %s hangs', async (type, path, details) => {
  const { start, services } = await dependenciesOf(SHOP);
  const run = start({ type, lookupConsent: 'given', settings: { lookups: services.settings } });
  services.data.intercept = (request) => {
    if (!request.path.startsWith(path)) {
      return undefined;
    }
    run.cancel();
    return 'hang';
  };
  expect((await run.result).report).toMatchObject({ outcome: 'cancelled', errors: [], details });
});
