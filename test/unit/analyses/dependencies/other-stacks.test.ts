// @module-tag slow
import { expect, test } from 'vitest';
import { purlOf } from '../../../../src/analyses/dependencies/sbom/contents';
import { startBranch } from '../../../support/branch';
import { osvRecord } from '../../../support/package-services';
import { fixture } from '../../packages/npm/support';
import { dependenciesOf } from './run';

const FIXES = { fits: '1.1.0', exact: '1.1.0', major: '2.0.0', loose: '1.1.0', held: '1.1.0' };
const STACKS = {
  nuget: { ecosystem: 'NuGet', nameOf: (name: string) => `Acme.${name[0].toUpperCase()}${name.slice(1)}` },
  composer: { ecosystem: 'Packagist', nameOf: (name: string) => `acme/${name}` },
  bundler: { ecosystem: 'RubyGems', nameOf: (name: string) => name },
} as const;

function projectOf(tool: keyof typeof STACKS, fixes: Record<string, string> = FIXES, introduced = '0') {
  const { ecosystem, nameOf } = STACKS[tool];
  const advisories = Object.entries(fixes).map(([name, fixed]) =>
    osvRecord(`TEST-${name}`, { ecosystem, name: nameOf(name), fixed, introduced }),
  );
  return dependenciesOf(fixture(tool), { advisories });
}

async function adviceOf(tool: keyof typeof STACKS) {
  const { analyse, services } = await projectOf(tool);
  const { details, findings, outcome } = await analyse();
  expect(outcome).toBe('complete');
  return {
    details,
    sent: services.requests,
    places: findings
      .filter(({ ruleId }) => ruleId?.startsWith('advisory/'))
      .map(({ ruleId, file, line }) => `${ruleId?.slice(14)} ${file}:${line}`)
      .sort(),
    commands: details.upgrades.map(({ command }) => command ?? 'none').sort(),
    explanations: details.upgrades.map(({ explanation }) => explanation).join('\n'),
    purl: purlOf(details.packages.find(({ name }) => /fits/i.test(name))!),
  };
}

// The real tools were given these commands.
test('NuGet: one finding and one upgrade for a version that projects share', async () => {
  const { places, commands, explanations, purl } = await adviceOf('nuget');
  expect(purl).toBe('pkg:nuget/Acme.Fits@1.0.0');
  expect(places).toEqual([
    'exact Web/Web.csproj:5',
    'fits Directory.Packages.props:7',
    'held Directory.Packages.props:6',
    'loose Directory.Packages.props:6',
    'major Directory.Packages.props:9',
  ]);
  expect(commands).toEqual([
    'dotnet add Tests/Tests.csproj package Acme.Major --version 2.0.0',
    'dotnet add Web/Web.csproj package Acme.Fits --version 1.1.0',
    'dotnet add Web/Web.csproj package Acme.Loose --version 1.1.0',
    'none',
  ]);
  expect(explanations).toContain('Acme.Parent 1.0.0 asks for Acme.Held [1.0.0]');
  expect(explanations).toContain('Its version is set by its entry in Web/Web.csproj');
});

test('Composer: deps.dev is not asked, and the report says so', async () => {
  const { commands, details, sent, purl } = await adviceOf('composer');
  expect(purl).toBe('pkg:composer/acme/fits@v1.0.0');
  expect(commands).toEqual([
    'composer require --dev "acme/major:^2.0.0" --with-all-dependencies',
    'composer require acme/exact:1.1.0 --with-all-dependencies',
    'composer update acme/fits --with-dependencies',
    'composer update acme/loose --with-dependencies',
  ]);
  expect(sent.filter(({ path }) => path.startsWith('/deps'))).toEqual([]);
  expect(details.lookups.registry).toMatchObject({
    state: 'not-checked',
    reason: 'deps.dev does not cover Packagist.',
  });
});

test('Bundler: gems from git and folders stay home, and nothing can overrule a parent', async () => {
  const { commands, explanations, sent, purl } = await adviceOf('bundler');
  expect(purl).toBe('pkg:gem/fits@1.0.0');
  expect(commands).toEqual([
    'bundle update exact',
    'bundle update fits',
    'bundle update loose',
    'bundle update major',
    'none',
  ]);
  expect(explanations).toMatch(/Look for a newer parent that allows it\.$/m);
  expect(explanations).toContain('Change the version in Gemfile by hand, and then run the command.');
  expect(JSON.stringify(sent)).toContain('RUBYGEMS');
  expect(JSON.stringify(sent)).not.toMatch(/forked|engine|shop/);
});

test.each([
  ['nuget', 'Directory.Build.props', /1\.0(?=<\/Parent)/, 'parent'],
  ['nuget', 'Web/packages.lock.json', /(?<=Loose": \{[^}]*"resolved": ")1\.0/, 'loose'],
  ['composer', 'composer.lock', /(?<=loose",\s+"version": "v)1\.0/, 'loose'],
  ['bundler', 'Gemfile.lock', /(?<=held \()1\.0/, 'held'],
] as const)('in a review of %s, a bump in %s brings a new advisory', async (tool, file, version, name) => {
  const { root, write, scan } = await projectOf(tool, { [name]: '1.6.0' }, '1.5.0');
  startBranch(root);
  await write(file, fixture(tool)[file].replace(version, '1.5'));
  expect((await scan({ since: 'trunk' })).findings).toMatchObject([
    { ruleId: `advisory/TEST-${name}`, change: 'new' },
  ]);
});

test('in C#, an import in a test does not show that a package stays out of what ships', async () => {
  const { analyse, write } = await projectOf('nuget');
  await write('Web/Shop.cs', 'using Acme.Exact.Text;\nclass Shop {}\n');
  await write('Tests/ShopTests.cs', 'using Acme.Major;\nclass ShopTests {}\n');
  const states = async () =>
    Object.fromEntries((await analyse()).details.advisories.map(({ id, reach }) => [id, reach?.state]));
  expect(await states()).toMatchObject({ 'TEST-exact': 'imported', 'TEST-major': 'not-shipped' });
  await write('Web/Shop.cs', 'class Shop {}\n');
  await write('Tests/ShopTests.cs', 'using Acme.Exact;\nclass ShopTests {}\n');
  expect(await states()).toMatchObject({ 'TEST-exact': 'unknown' });
});
