import { describe, expect, test } from 'vitest';
import type { PackageProject } from '../../../../src/packages/inventory-types';
import { declared, edgesOf, fixture, lines, read } from './support';

const versionsOf = ({ nodes }: PackageProject) =>
  nodes.map(({ name, version }) => `${name} ${version}`).sort();
const sourcesIn = ({ nodes }: PackageProject) =>
  Object.fromEntries(nodes.map(({ name, source }) => [name, source]));

describe('Composer', () => {
  const { 'composer.lock': _lock, ...installed } = fixture('composer');

  test.each([
    ['the lockfile', fixture('composer'), 'composer.lock'],
    ['installed.json', { ...installed, '.gitignore': 'vendor/\n' }, null],
  ])('%s gives what Composer shows, without the platform or what is replaced', async (_, files, lockfile) => {
    const { projects, project, faults } = await read(files);
    expect([projects.length, faults]).toEqual([1, []]);
    expect(versionsOf(project)).toEqual(files['listing.txt'].trim().replace(/ +/g, ' ').split(/ ?\n/));
    expect(project).toMatchObject({ lockfile, isComplete: true, license: 'MIT', ownNames: ['acme/shop'] });
    expect(declared(project)).toEqual([
      'composer.json:7 acme/parent@v1.0.0 ^1.0 production',
      'composer.json:9 acme/fits@v1.0.0 ~1.0 production',
      'composer.json:10 acme/exact@v1.0.0 1.0.0 production',
      'composer.json:13 acme/major@v1.0.0 ^1.0 development',
    ]);
    expect(edgesOf(project)).toHaveLength(4);
    expect(project.nodes.filter(({ dev }) => dev).map(({ name }) => name)).toEqual([
      'acme/major',
      'acme/tool',
    ]);
    expect(project.nodes.slice(1, 3)).toMatchObject([
      { license: 'MIT OR GPL-2.0-only' },
      { deprecated: 'Use acme/fits instead.' },
    ]);
  });

  test('only a release from Packagist is public beside other repositories', async () => {
    const packagist = { 'notification-url': 'https://packagist.org/downloads/' };
    const packages = Object.entries({
      open: packagist,
      branch: { ...packagist, version: '6.4.x-dev' },
      paid: { 'notification-url': 'https://repo.packagist.com/corp/downloads/' },
      satis: {},
      fork: { source: { type: 'git', url: 'git@github.com:corp/fork.git' } },
      near: { dist: { type: 'path', url: 'packages/near' } },
    }).map(([name, rest]) => ({ name: `a/${name}`, version: '1.0.0', require: [], ...rest }));
    const repositories = [
      { type: 'composer', url: 'https://corp.example' },
      { type: 'vcs', url: 'https://github.com/corp/fork' },
    ];
    const { projects, project } = await read({
      'composer.json': JSON.stringify({ repositories, require: { 'a/open': '^2.0' } }),
      'composer.lock': JSON.stringify({ packages }),
      'packages/near/composer.json': '{"require":{"a/open":"*"}}',
    });
    expect(projects).toHaveLength(1);
    expect(sourcesIn(project)).toEqual({
      'a/open': 'registry',
      'a/branch': 'git',
      'a/paid': 'private',
      'a/satis': 'private',
      'a/fork': 'git',
      'a/near': 'path',
    });
    expect(project.limits[0]).toBe('composer.lock is out of date: it does not lock a/open as declared.');
  });

  test('without a lockfile, a repository withholds what it may serve', async () => {
    const require = { 'corp/pay': '1.0.0', 'A/Open': '^1.0' };
    const repositories = {
      corp: { type: 'composer', url: 'https://corp.example', only: ['corp/*'] },
      'packagist.org': false,
    };
    const { project } = await read({ 'composer.json': JSON.stringify({ require, repositories }) });
    expect(project.nodes).toMatchObject([
      { version: '1.0.0', source: 'private' },
      { name: 'a/open', version: null, source: 'registry' },
    ]);
    const withSettings = await read({
      'composer.json': JSON.stringify({ require }),
      'no-home/.composer/config.json': '{"repositories":[{"type":"composer","url":"https://corp.example"}]}',
    });
    expect(Object.values(sourcesIn(withSettings.project))).toEqual(['private', 'private']);
  });
});

describe('Bundler', () => {
  test('the lockfile gives what Bundler lists, with each gem once for all platforms', async () => {
    const files = fixture('bundler');
    const { projects, project, faults } = await read(files);
    const listed = [...files['listing.txt'].matchAll(/\* (\S+) \(([\d.]+)/g)].map(
      ([, name, version]) => `${name} ${version}`,
    );
    expect([projects.length, faults]).toEqual([1, []]);
    expect(versionsOf(project)).toEqual(listed.filter((each) => !each.startsWith('shop')));
    expect(project).toMatchObject({ isComplete: true, license: 'MIT', ownNames: ['shop'] });
    expect(sourcesIn(project)).toMatchObject({ forked: 'git', engine: 'path', loose: 'registry' });
    expect(edgesOf(project)).toContain('engine > loose');
    expect(
      project.declarations.map(
        ({ file, line, name, range, kind }) => `${file}:${line} ${name} ${range} ${kind}`,
      ),
    ).toEqual([
      'Gemfile:5 fits ~> 1.0 production',
      'Gemfile:6 exact 1.0.0 production',
      'Gemfile:7 forked  production',
      'Gemfile:8 engine  production',
      'Gemfile:11 major >= 1.0, < 2 development',
      'shop.gemspec:7 parent ~> 1.0 production',
      'shop.gemspec:8 tool  development',
    ]);
  });

  test('a Gemfile is read in its many spellings, and never run', async () => {
    const { project } = await read({
      'gems.rb': lines(
        'source "https://rubygems.org"',
        'git_source(:corp) { |name| "https://git.example/#{name}.git" }',
        "version = '7.0.1'",
        "gem('rails', version) # gem 'comment'",
        '=begin',
        "gem 'hidden'",
        '=end',
        "gem 'wrapped',",
        "    ['>= 1', '< 3'],",
        '    :group => [:development, :test]',
        "gem 'staged', groups: %i[test staging], require: /it's/ === RUBY_PLATFORM",
        "group(:test) { gem 'braces' }",
        'group :development do',
        "  if ENV['A'] then gem 'maybe' else gem 'other' end",
        "  platforms :mri do gem 'nested', '= 2.0' unless ENV['B'] end",
        'end',
        "gem 'after'; gem 'ours', corp: 'a/b'",
        "source 'https://gems.corp.example' do",
        "  gem 'paid', '1.0'",
        'end',
        '%w[a b].each { |name| gem "rspec-#{name}" }',
        "eval_gemfile 'more/Gemfile.shared'",
      ),
      'more/Gemfile.shared': "gem 'shared', path: '../common'",
    });
    expect(
      project.declarations.map(({ node, name, line, kind }) => {
        const { version, source } = project.nodes[node];
        return [line, name, version, kind === 'development' && 'dev', source !== 'registry' && source]
          .filter(Boolean)
          .join(' ');
      }),
    ).toEqual([
      '4 rails 7.0.1',
      '8 wrapped dev',
      '11 staged',
      '12 braces dev',
      '14 maybe dev',
      '14 other dev',
      '15 nested 2.0 dev',
      '17 after',
      '17 ours git',
      '19 paid 1.0 private',
      '1 shared path',
    ]);
    expect(project.limits.at(-1)).toContain('Gems whose names are computed');
  });

  const lock = (remotes: string) =>
    lines('GEM', remotes, '  specs:', '    rack (2.0.0)', '', 'DEPENDENCIES', '  rack', '  tzinfo-data');
  const PUBLIC = '  remote: https://rubygems.org/';

  test('the lockfile knows a computed gem, and only a gem that it should have makes it stale', async () => {
    const Gemfile = lines(
      'gem name',
      "gem 'tzinfo-data', platforms: :windows",
      "gem 'pg' if ENV['PG']",
      "gem 'added'",
    );
    const { project } = await read({ Gemfile, 'Gemfile.lock': lock(PUBLIC) });
    expect(project.declarations).toMatchObject([
      { name: 'added' },
      { name: 'rack', file: 'Gemfile.lock', line: 7 },
    ]);
    expect(project.limits).toEqual(['Gemfile.lock is out of date: it does not lock added as declared.']);
  });

  test.each<[string, Record<string, string>]>([
    ['a second server', { 'Gemfile.lock': lock(`${PUBLIC}\n  remote: https://me:hunter@corp.example/`) }],
    [
      'a mirror',
      {
        'Gemfile.lock': lock(PUBLIC),
        '.bundle/config': '---\nBUNDLE_MIRROR__HTTPS://RUBYGEMS__ORG/: "https://corp.example"\n',
      },
    ],
  ])('%s withholds what it may serve', async (_, files) => {
    const { nodes } = (await read(files)).project;
    expect(nodes).toMatchObject([
      { source: 'private', mayComeFrom: expect.stringMatching(/^corp\.example \(/) },
    ]);
  });

  test('an installed gem gives its licence, and a lockfile that is cut off is a fault', async () => {
    const { project } = await read(
      {
        'Gemfile.lock': lock(PUBLIC),
        'vendor/bundle/ruby/3.1.0/specifications/rack-2.0.0.gemspec':
          'Gem::Specification.new do |s|\n  s.licenses = ["MIT".freeze]\nend\n',
      },
      true,
    );
    expect(project.nodes).toMatchObject([{ license: 'MIT' }]);
    expect((await read({ 'Gemfile.lock': lock(PUBLIC).slice(0, 63) })).faults).toMatchObject([
      { file: 'Gemfile.lock' },
    ]);
  });
});
