import { expect, test, vi } from 'vitest';
import { dismiss } from '../../../../src/analyses/security/triage/dismissals';
import { answer, GITHUB_TOKEN } from '../../../support/answers';
import { osvRecord } from '../../../support/package-services';
import { json, npmFiles, SHOP, SHOP_LOCKED, SHOP_MANIFEST } from '../../../support/shop-project';
import { dependenciesOf } from './run';

test('packages come with their way in, their imports, and what the services say', async () => {
  const { analyse, services } = await dependenciesOf(SHOP);
  const { details, findings, outcome, summary, analyzedFiles, skippedFiles } = await analyse();
  const nameAt = (position: number) => details.packages[position]?.name;
  expect([outcome, skippedFiles]).toEqual(['complete', []]);
  expect(analyzedFiles).toContain('package-lock.json');
  expect(
    details.packages.map((each) => [each.name, each.version, each.direct, each.dev, each.chain.map(nameAt)]),
  ).toEqual([
    ['@acme/billing', '1.0.0', true, false, []],
    ['checker', '3.0.0', true, true, []],
    ['old-dates', '1.0.0', true, false, []],
    ['stencil', '1.2.0', true, false, []],
    ['web-kit', '2.1.0', true, false, []],
    ['crumbs', '0.4.0', false, false, ['web-kit']],
    ['crumbs', '1.0.0', false, true, ['checker']],
    ['query-bits', '6.1.0', false, false, ['web-kit']],
  ]);
  expect(details.packages[4]).toMatchObject({
    latest: '4.0.0',
    gap: 'major',
    imports: [{ file: 'src/app.js', line: 1 }],
  });
  expect(details.packages[7]).toMatchObject({ imports: [], parents: [4] });
  expect(details).toMatchObject({
    advisoriesChecked: true,
    lookups: { advisories: { state: 'checked', answered: 7, leftOut: 1 } },
    projects: [{ manager: 'npm', packages: 8, depth: 2 }],
    duplicates: [{ name: 'crumbs', versions: ['0.4.0', '1.0.0'] }],
    unused: [],
    undeclared: [],
  });
  expect(findings.map(({ severity, ruleId, snippet }) => `${severity} ${ruleId} ${snippet}`)).toEqual([
    'critical advisory/GHSA-2222-2222-2222 "stencil": "^1.2.0",',
    'high advisory/GHSA-4444-4444-4444 "web-kit": "^2.0.0",',
    'medium advisory/GHSA-5555-5555-5555 "web-kit": "^2.0.0",',
    'medium license/conflict "old-dates": "^1.0.0",',
    'low advisory/GHSA-3333-3333-3333 "stencil": "^1.2.0",',
    'low dependency/deprecated "old-dates": "^1.0.0",',
    'info dependency/outdated "web-kit": "^2.0.0",',
  ]);
  expect(findings[0]?.description).toContain('Code that ships imports it. See `src/app.js:2`');
  expect(summary).toMatch(/4 advisories in 3 packages as of \d{4}-/);
  expect(JSON.stringify(services.requests)).not.toMatch(/acme|billing|shop|resolved/);
});

test('upgrades are grouped by the direct dependency, with the smallest version that fixes all', async () => {
  const { details } = await (await dependenciesOf(SHOP)).analyse();
  expect(details.upgrades).toMatchObject([
    { package: 3, advisories: [0, 3], target: '1.10.0', fitsRange: true, command: 'npm update stencil' },
    { package: 4, advisories: [1, 2], target: null, fitsRange: false, command: 'npm update query-bits' },
  ]);
  expect(details.upgrades[1]?.explanation).toContain(
    'web-kit 2.1.0 asks for crumbs 0.4.0, which rules out the fix',
  );
});

test('a fix that another advisory affects is passed over, and a missing fix is said', async () => {
  const twice = osvRecord('GHSA-7777-7777-7777', { name: 'stencil', fixed: '1.3.0' });
  twice.affected[0]?.ranges?.[0]?.events.push({ introduced: '2.0.0' }, { fixed: '2.4.0' });
  const advisories = [
    twice,
    osvRecord('GHSA-6666-6666-6666', { name: 'stencil', fixed: '2.1.0' }),
    osvRecord('GHSA-8888-8888-8888', { name: 'old-dates' }),
  ];
  const { details } = await (await dependenciesOf(SHOP, { advisories })).analyse();
  expect(details.upgrades).toMatchObject([
    { target: '2.4.0', fitsRange: false, command: 'npm install "stencil@^2.4.0"' },
    { target: null, command: null, explanation: expect.stringContaining('No version of old-dates fixes') },
  ]);
});

test('without a look-up the report says "not checked", and a failed one makes it partial', async () => {
  const { analyse, services } = await dependenciesOf(SHOP);
  const unasked = await analyse({ lookupConsent: undefined });
  expect(unasked).toMatchObject({ outcome: 'complete', details: { advisoriesChecked: false } });
  expect(services.requests).toEqual([]);

  services.data.intercept = () => ({ status: 403 });
  const failed = await analyse();
  expect(failed).toMatchObject({ outcome: 'partial', details: { advisoriesChecked: false } });
  expect(failed.errors[0]?.code).toBe('lookup-failed');
  for (const { summary } of [unasked, failed]) {
    expect(summary).toContain('Advisories were not checked.');
    expect(summary).not.toMatch(/no (advisor|vulnerab)/i);
  }
});

test('ranges without a lockfile are not checked', async () => {
  const { summary, details } = await (
    await dependenciesOf({ 'package.json': SHOP['package.json'] })
  ).analyse();
  expect(details.advisoriesChecked).toBe(false);
  expect(summary).toContain('Add a lockfile.');
});

test('a broken manifest is named, the rest is analysed, and fixtures stay out unless named', async () => {
  const { analyse } = await dependenciesOf({
    ...SHOP,
    'tools/package.json': '{ "dependencies": { "a"',
    'test/fixtures/cut/package.json': '{',
    'test/fixtures/old/package.json': json({ dependencies: { relic: '1.0.0' } }),
    'tests/requirements.txt': 'pytest==8.0.0\n',
  });
  const report = await analyse();
  expect(report).toMatchObject({ outcome: 'partial', details: { advisoriesChecked: false } });
  expect(report.errors).toEqual([
    { code: 'malformed', message: expect.stringContaining('tools/package.json'), file: 'tools/package.json' },
  ]);
  expect(report.notices.map(({ code }) => code)).toContain('fixtures-left-out');
  expect(report.details.advisories).toHaveLength(4);
  expect(report.details.projects.flatMap(({ manifests }) => manifests)).toEqual([
    'package.json',
    'tests/requirements.txt',
  ]);

  const named = await analyse({ scope: { paths: ['test/fixtures/old'] } });
  expect(named.details.packages.map(({ name }) => name)).toEqual(['relic']);
  expect(named.outcome).toBe('complete');
});

test('each check has its switch', async () => {
  const { analyse, services } = await dependenciesOf(SHOP);
  const without = async (check: string) => {
    const { findings } = await analyse({ settings: { dependencies: { checks: { [check]: false } } } });
    return findings.map(({ ruleId }) => ruleId).join(' ');
  };
  expect(await without('advisories')).toBe('license/conflict dependency/deprecated dependency/outdated');
  expect(services.requests.filter(({ path }) => path.startsWith('/osv'))).toEqual([]);
  expect(await without('outdated')).not.toContain('dependency/');
  expect(await without('licenses')).not.toContain('license/');
  expect((await without('transitive')).match(/GHSA-\d+/g)).toEqual(['GHSA-2222', 'GHSA-3333']);
});

test('a dismissal survives an edit, leaves the upgrade, and holds in the security scan', async () => {
  const { analyse, scan, root, write } = await dependenciesOf(SHOP);
  const [critical] = (await analyse()).findings;
  await dismiss(root, critical!, 'Templates are ours');
  const manifest = {
    private: true,
    ...SHOP_MANIFEST,
    dependencies: { ...SHOP_MANIFEST.dependencies, stencil: '~1.2.1' },
  };
  for (const [path, text] of Object.entries(
    npmFiles(manifest, { ...SHOP_LOCKED, stencil: { version: '1.2.1' } }),
  )) {
    await write(path, text);
  }
  const { details } = await analyse();
  expect(details.advisories[0]).toMatchObject({
    findingId: critical?.id,
    dismissal: { reason: 'Templates are ours' },
  });
  expect(details.upgrades.at(-1)).toMatchObject({
    advisories: [3],
    command: 'npm install "stencil@~1.10.0"',
  });
  expect((await scan()).details.bySeverity).toMatchObject({ critical: 0, high: 1 });
});

test('a token in a manifest reaches neither the report nor the model', async () => {
  const manifest = json({ dependencies: { inner: `git+https://${GITHUB_TOKEN}@github.com/acme/inner.git` } });
  const { analyse, runtime } = await dependenciesOf({ 'package.json': manifest, 'a.js': '' }, {}, [
    { text: answer() },
  ]);
  const report = await analyse();
  expect(report.details.packages).toMatchObject([{ name: 'inner', source: 'git' }]);
  expect(runtime.calls).toHaveLength(1);
  expect(JSON.stringify([report, runtime.calls])).not.toContain(GITHUB_TOKEN);
});

test('an ignored lockfile is read for the report, and tells a model nothing', async () => {
  const packages = { '': { dependencies: { inner: '^1.0.0' } }, 'node_modules/inner': { version: '1.7.3' } };
  const files = {
    'package.json': json(packages['']),
    'package-lock.json': json({ lockfileVersion: 3, packages }),
    'a.js': '',
  };
  const { analyse, runtime, write } = await dependenciesOf(files, {}, [{ text: answer() }]);
  await analyse();
  expect(runtime.prompts).toEqual([expect.stringContaining('1.7.3')]);
  await write('.geminiignore', 'package-lock.json');
  expect(await analyse()).toMatchObject({
    details: { packages: [{ version: '1.7.3' }] },
    notices: [{ code: 'not-attached' }],
  });
  expect(runtime.calls).toHaveLength(1);
});

test('without a model, a secret stays hidden in a manifest and in a quoted import', async () => {
  const password = 'kQ7vTz92mXw4Lr8p';
  const { analyse } = await dependenciesOf({
    '.env': `REGISTRY_PASSWORD=${password}\n`,
    'package.json': json({
      dependencies: {
        inner: `git+https://${GITHUB_TOKEN}@github.com/acme/inner.git`,
        outer: `https://example.com/${password}/outer.tgz`,
      },
    }),
    'a.js': `import 'stray'; const token = '${GITHUB_TOKEN}';\n`,
  });
  const report = await analyse({ settings: { runtime: 'none' } });
  expect(report.findings.find(({ file }) => file === 'a.js')?.snippet).toContain("import 'stray'");
  expect(JSON.stringify(report)).toContain('/outer.tgz');
  expect(JSON.stringify(report)).not.toMatch(new RegExp(`${GITHUB_TOKEN}|${password}`));
});

test('an agent’s report hides a secret that only a source file reveals', async () => {
  const password = 'kQ7vTz92mXw4Lr8p';
  const { analyse } = await dependenciesOf({
    'package.json': json({ dependencies: { outer: `https://example.com/${password}/outer.tgz` } }),
    'a.js': `const password = '${password}';\n`,
  });
  const report = JSON.stringify(await analyse({ settings: { runtime: 'none' }, forAgent: true }));
  expect(report).toContain('/outer.tgz');
  expect(report).not.toContain(password);
});

test('after a no, a dependency check asks again and a security scan does not', async () => {
  const { analyse, scan } = await dependenciesOf(SHOP);
  const lookupConsent = vi.fn(async () => false);
  await analyse({ lookupConsent });
  await scan({ lookupConsent });
  expect(lookupConsent).toHaveBeenCalledTimes(1);
  await analyse({ lookupConsent });
  expect(lookupConsent).toHaveBeenCalledTimes(2);
});

test('what the model adds to the facts is rejected, wherever it says it', async () => {
  const reply = answer(
    [
      {
        severity: 'high',
        category: 'dependencies',
        title: 'CVE-2099-7777',
        description: 'Bad.',
        file: 'package.json',
        line: 5,
        snippet: '"web-kit": "^2.0.0"',
        remediation: '',
      },
    ],
    {
      summary: 'Fix ghsa-9999-9999-9999 first.',
      recommendations: [
        { priority: 'high', title: 'Fix CVE-2099-0001', description: 'Install stencil@1.10.0.', files: [] },
        { priority: 'high', title: 'Move on', description: 'Install phantom@2.0.0.', files: [] },
      ],
      details: {
        upgrades: [
          {
            package: 'web-kit',
            breakingRisk: 'High',
            reason: 'Two majors.',
            advisories: ['GHSA-4444-4444-4444'],
          },
          {
            package: 'stencil@1.2.0',
            breakingRisk: 'low',
            reason: 'In range.',
            advisories: ['CVE-2099-0001'],
          },
          { package: 'checker', breakingRisk: 'low', reason: '', advisories: ['CVE-2099-0002'] },
          { package: 'old-dates', breakingRisk: 'low', reason: 'See CVE-2099-0003.' },
          { package: 'phantom', breakingRisk: 'low', reason: '' },
        ],
        alternatives: [
          { package: 'old-dates', alternative: 'Intl', reason: 'Built in.' },
          { package: 'ghost', alternative: 'Intl', reason: '' },
        ],
      },
    },
  );
  const report = await (await dependenciesOf(SHOP, undefined, [{ text: reply }])).analyse();
  expect(report.details.advice).toMatchObject({
    upgrades: [
      { package: 4, breakingRisk: 'high', advisories: ['GHSA-4444-4444-4444'] },
      { package: 3, advisories: ['GHSA-2222-2222-2222'] },
    ],
    alternatives: [{ package: 2, alternative: 'Intl' }],
  });
  expect(report.recommendations.map(({ title }) => title)).toEqual(['Fix CVE-2099-0001']);
  expect(report.rejected.map(({ reason }) => reason)).toEqual(Array(7).fill('not-in-facts'));
  expect(JSON.stringify({ ...report, rejected: [] })).not.toMatch(
    /9999-9999|2099-(7777|0002|0003)|phantom|ghost/,
  );
});
