import { expect, test } from 'vitest';
import type { PackageVersion } from '../../../../src/packages/lookups/lookup-types';
import { type OsvRecord, osvRecord } from '../../../support/package-services';
import { npm, servicesWith } from './harness';

const V3 = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H';
const V4 = 'CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:N/VI:N/VA:H/SC:N/SI:N/SA:N';
const vectors = (...scores: string[]) => scores.map((score) => ({ type: `CVSS_V${score[5]}`, score }));

async function advisoriesOf(advisories: OsvRecord[], entry: PackageVersion = npm('a')) {
  const { answers, state } = await (await servicesWith({ advisories })).open().advisories([entry]);
  expect(state.state).toBe('checked');
  return answers[0]!;
}

function withEvents(id: string, events: object[]): OsvRecord {
  const affected = [
    { package: { ecosystem: 'npm' as const, name: 'a' }, ranges: [{ type: 'SEMVER', events }] },
  ];
  return { ...osvRecord(id, { name: 'a' }), affected };
}

test('aliases are merged, also through a third id, while related and withdrawn records are not', async () => {
  const about = { ecosystem: 'PyPI', name: 'My-Lib', fixed: '2.0' } as const;
  const found = await advisoriesOf(
    [
      osvRecord('PYSEC-1', { ...about, aliases: ['CVE-1'] }),
      osvRecord('GHSA-a', { ...about, aliases: ['CVE-1'], database_specific: { cwe_ids: ['CWE-79'] } }),
      osvRecord('PYSEC-2', { ...about, related: ['CVE-1'], summary: undefined, details: 'Two\nlines.' }),
      osvRecord('GHSA-gone', { ...about, withdrawn: '2025-02-01T00:00:00Z' }),
    ],
    { ecosystem: 'PyPI', name: 'my_lib', version: '1.0' },
  );
  expect(found).toMatchObject([
    { id: 'GHSA-a', aliases: ['CVE-1', 'PYSEC-1'], cwe: 79, fixedIn: '2.0' },
    { id: 'PYSEC-2', aliases: [], summary: 'Two lines.' },
  ]);
});

test.each([
  [{ severity: vectors(V3) }, 'critical', 9.8],
  [{ severity: vectors('CVSS:3.0/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N') }, 'medium', 6.1],
  [{ severity: vectors(V3, V4) }, 'high', 8.7],
  [{ severity: vectors('CVSS:4.0/AV:Q', V3) }, 'critical', 9.8],
  [{ severity: vectors('CVSS:3.1/AV:N'), database_specific: { severity: 'MODERATE' } }, 'medium', null],
  [{ database_specific: { severity: { odd: true } } }, null, null],
])('%j is rated %s', async (fields, severity, score) => {
  expect(await advisoriesOf([osvRecord('GHSA-a', { name: 'a', ...fields })])).toMatchObject([
    { severity, score },
  ]);
});

test('of aliases that disagree, the worst score counts', async () => {
  const found = await advisoriesOf([
    osvRecord('GHSA-a', { name: 'a', severity: vectors(V4) }),
    osvRecord('GHSA-b', { name: 'a', severity: vectors(V3), aliases: ['GHSA-a'] }),
  ]);
  expect(found).toMatchObject([{ id: 'GHSA-a', score: 9.8 }]);
});

test('a malicious package is critical, and has no fix', async () => {
  const found = await advisoriesOf([osvRecord('MAL-2025-1', { name: 'a' })]);
  expect(found).toMatchObject([{ severity: 'critical', fixedIn: null }]);
});

test('the smallest fix is on the version’s own line, and is outside every range', async () => {
  const lines = withEvents('GHSA-a', [
    { introduced: '0' },
    { fixed: '0.9.0' },
    { introduced: '1.0.0' },
    { fixed: '1.2.0' },
    { introduced: '2.0.0' },
    { last_affected: '2.1.0' },
  ]);
  const [alone] = await advisoriesOf([lines]);
  expect(alone!.fixedIn).toBe('1.2.0');
  const versions = ['0.0.0-a', '0.9.0', '1.1.9', '1.2.0', '2.1.0', '2.1.1'];
  expect(versions.filter((version) => alone!.affects(version))).toEqual(['0.0.0-a', '1.1.9', '2.1.0']);

  const wider = osvRecord('X-1', { name: 'a', introduced: '1.0.0', fixed: '1.10.0', aliases: ['GHSA-a'] });
  expect(await advisoriesOf([lines, wider])).toMatchObject([{ fixedIn: '1.10.0' }]);
});

test('Go’s versions keep their v, which OSV leaves out', async () => {
  const module = { ecosystem: 'Go', name: 'golang.org/x/net' } as const;
  const found = await advisoriesOf([osvRecord('GO-1', { ...module, fixed: '0.17.0' })], {
    ...module,
    version: 'v0.1.0',
  });
  expect(found).toMatchObject([{ fixedIn: 'v0.17.0' }]);
});

test('private packages, and names or versions that are addresses, are never sent', async () => {
  const osv = await servicesWith();
  const privatePackages = ['@acme/*', 'com.acme', 'acme_*', 'git.acme.dev/*', '@Inner'];
  const lookups = osv.open({ settings: { dependencies: { privatePackages } } });
  const packages: PackageVersion[] = [
    npm('@acme/ui'),
    npm('@inner/acme'),
    npm('left-pad', 'https://user:word@acme.dev/a.tgz'),
    npm('https://acme.dev/a'),
    { ecosystem: 'Maven', name: 'com.acme:core', version: '1' },
    { ecosystem: 'PyPI', name: 'acme-tools', version: '1' },
    { ecosystem: 'Go', name: 'git.acme.dev/team/lib/v2', version: 'v2.0.0' },
    npm('@types/node'),
  ];
  const { answers, state } = await lookups.advisories(packages);
  await lookups.registry(packages.map((entry) => ({ ...entry, wantsLatest: true })));
  expect(answers).toEqual([...Array(7).fill(undefined), []]);
  expect(state).toMatchObject({ state: 'checked', answered: 1, leftOut: 7 });
  expect(JSON.stringify(osv.requests)).not.toContain('acme');
  expect(JSON.parse(osv.requests[0]!.body)).toEqual({
    queries: [{ package: { ecosystem: 'npm', name: '@types/node' }, version: '1.0.0' }],
  });
});

test('a NuGet package has its advisories in any letter case', async () => {
  const published = ['Newtonsoft.Json', 'Microsoft.AspNetCore.Mvc', 'log4net', 'jQuery', 'ICSharpCode.Zip'];
  const written = ['newtonsoft.JSON', 'microsoft.aspnetcore.mvc', 'Log4Net', 'JQuery', 'ICSharpCode.Zip'];
  const advisories = published.map((name, index) => osvRecord(`GHSA-${index}`, { ecosystem: 'NuGet', name }));
  const { answers } = await (await servicesWith({ advisories }))
    .open()
    .advisories(written.map((name) => ({ ecosystem: 'NuGet', name, version: '1.0.0' })));
  expect(answers.map((found) => found?.map(({ id }) => id))).toEqual(advisories.map(({ id }) => [id]));
});
