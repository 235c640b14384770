import { expect, test } from 'vitest';
import { compareVersions, gapBetween, satisfies } from '../../../../src/packages/versions/versions';

test.each([
  ['npm', '1.0.0-alpha 1.0.0-alpha.2 1.0.0-alpha.10 1.0.0 1.2 1.9.0 1.10.0'],
  ['crates.io', '0.9.0+wasi-snapshot 0.10.0 1.0.0-rc.1 1.0.0'],
  ['Go', 'v0.0.0-20190101000000-abcdef123456 0.0.0-20200101000000-123456abcdef v0.1.0 v2.0.0+incompatible'],
  ['PyPI', '1.0.dev1 1.0a1 1.0rc1 1.0 1.0.post1 1.10 2024.1 1!0.1'],
  ['Maven', '1-alpha-1 1-b2 1-M3 1-RC1 1-SNAPSHOT 1 1-sp 1-jre 1-1 1.0.1 1.9.Final 1.10 2.9.10 2.9.10.8'],
  [
    'NuGet',
    '1.0.0-1 1.0.0-alpha 1.0.0-Alpha.2 1.0.0-alpha.10 1.0.0-alpha10 1.0.0-alpha2 1.0 1.0.0.1 1.02.3 1.10',
  ],
  ['Packagist', '1.0.0-dev 1.0.0-alpha2 1.0.0-a10 1.0.0-beta1 1.0.0-RC1 v1.0 1.0.0-p1 1.0.0.1 1.10.0'],
  ['RubyGems', '1.0.a 1.0.0.beta.2 1.0.0.beta10 1.0.0-rc1 1.0.0.rc1 1 1.0.0.1 1.10'],
] as const)('%s versions are in order', (ecosystem, ascending) => {
  const versions = ascending.split(' ');
  for (const [i, a] of versions.entries()) {
    const row = versions.map((b) => compareVersions(ecosystem, a, b));
    expect(row, a).toEqual(versions.map((_, j) => Math.sign(i - j)));
  }
});

test.each([
  ['Maven', '5.3.0.RELEASE', '5.3', 0],
  ['Maven', '1.0-cr1', '1.0-RC1', 0],
  ['PyPI', '1.0', '1.0.0', 0],
  ['npm', 'latest', '1.0.0', undefined],
  ['PyPI', '1.0', 'main', undefined],
  ['Maven', '1.+', '1.0', undefined],
] as const)('%s: %s against %s is %s', (ecosystem, a, b, order) => {
  expect(compareVersions(ecosystem, a, b)).toBe(order);
});

test.each([
  ['npm', '^1.2.0', '1.9.0', '2.0.0'],
  ['npm', 'npm:@a/b@~1.2.0', '1.2.9', '1.3.0'],
  ['npm', '1.2.3', '1.2.3', '1.2.4'],
  ['crates.io', '0.8', '0.8.5', '0.9.0'],
  ['crates.io', '1.2.*', '1.2.5', '1.3.0'],
  ['crates.io', '>= 1.2, < 1.5', '1.4.0', '1.5.0'],
  ['crates.io', '=1.2.3', '1.2.3', '1.2.4'],
  ['PyPI', '>=2, <3, !=2.1.*', '2.2', '2.1.4'],
  ['PyPI', '~=1.4.2', '1.4.9', '1.5'],
  ['PyPI', '(>=1.0) ; python_version < "3.9"', '1.0', '0.9'],
  ['PyPI', '^0.2.3', '0.2.9', '0.3.0'],
  ['PyPI', '^1.2 || ~3.1', '3.1.5', '3.2'],
  ['PyPI', '1.2.*', '1.2.7', '1.3'],
  ['Maven', '[1.0,2.0)', '1.0', '2.0'],
  ['Maven', '(,1.0],[1.2,)', '1.2', '1.1'],
  ['Maven', ']1.0,2.0[', '1.5', '1.0'],
  ['Maven', '[1.5]', '1.5.0', '1.5.1'],
  ['Maven', '1.5', '1.5', '1.6'],
  ['Maven', '1.+', '1.9', '10.0'],
  ['Go', 'v1.2.0', 'v1.3.0', 'v1.1.0'],
  ['NuGet', '1.0', '9.0.0', '1.0.0-rc.1'],
  ['NuGet', '(1.0, 2.0]', '2.0.0', '1.0.0'],
  ['NuGet', '[1.0]', '1.0.0', '1.0.1'],
  ['NuGet', '6.*', '6.9.0', '7.0.0'],
  ['Packagist', '^0.3 || ~1.2', 'v1.9.0', '0.4.0'],
  ['Packagist', '~1.2.3', '1.2.9', '1.3.0'],
  ['Packagist', '1.0 - 2.0', '2.0.5', '2.1.0'],
  ['Packagist', '>= 1.0, <2@beta', '1.0.0-beta1', '2.0.0-beta1'],
  ['Packagist', '1.2.*', '1.2.9', '1.3.0'],
  ['RubyGems', '~> 1.2, >= 1.2.9', '1.10', '2.0.0.pre'],
  ['RubyGems', '~> 1.2.3, != 1.2.5', '1.2.9', '1.2.5'],
] as const)('%s range %s allows %s and not %s', (ecosystem, range, inside, outside) => {
  expect([satisfies(ecosystem, inside, range), satisfies(ecosystem, outside, range)]).toEqual([true, false]);
});

test.each(['npm', 'PyPI', 'Go', 'crates.io', 'Maven'] as const)(
  '%s: no range, and no readable one',
  (ecosystem) => {
    expect(satisfies(ecosystem, '1.2.3', '')).toBe(true);
    expect(satisfies(ecosystem, '1.2.3', 'git+https://example.com/a.git')).toBeNull();
    expect(satisfies(ecosystem, '1.2.3', '>=')).toBeNull();
    expect(satisfies(ecosystem, '?', '1.2.3')).toBeNull();
  },
);

test.each([
  ['npm', '1.2.3', '2.0.0', 'major'],
  ['npm', '1.2.3', '1.3.0', 'minor'],
  ['npm', '0.2.3', '0.3.0', 'major'],
  ['npm', '0.2.3', '0.2.4', 'patch'],
  ['crates.io', '0.0.3', '0.0.4', 'major'],
  ['PyPI', '0.2', '0.3', 'minor'],
  ['Go', 'v0.2.0', 'v0.3.0', 'minor'],
  ['Maven', '2.9.10', '2.9.10.8', 'patch'],
  ['npm', '2.0.0', '1.0.0', 'none'],
  ['npm', 'next', '1.0.0', undefined],
] as const)('%s: from %s to %s is %s', (ecosystem, from, to, gap) => {
  expect(gapBetween(ecosystem, from, to)).toBe(gap);
});

test('a long version that is none is refused without backtracking', () => {
  expect(satisfies('Packagist', `1.0-beta${'1'.repeat(80)}!`, '^1.0')).toBeNull();
});
