import { expect, test } from 'vitest';
import { fixture, idsOf, lines, read, sourcesOf } from './support';

test('a Go workspace has own modules, and its replacements win', async () => {
  const { project } = await read({
    'go.work': lines('use (', '\t./app', '\t./lib', ')', 'replace a.example/x => fork.example/x v1.2.0'),
    'lib/go.mod': 'module example.com/lib\n',
    'app/go.mod': lines(
      'module "example.com/app" // the program',
      'go 1.16',
      'require example.com/lib v0.0.0',
      'require(',
      '\ta.example/x v1.0.0',
      '\ta.example/near v1.0.0',
      '\ta.example/bad v1.0.0',
      '\ta.example/kept v2.0.0+incompatible// indirect; for a.example/x',
      ')',
      'replace a.example/x => a.example/x v1.1.0',
      'replace a.example/near => ../../near',
      'replace a.example/kept v1.0.0 => a.example/kept v1.0.1',
      'exclude a.example/bad v1.0.0',
      'retract [v1.0.0, v1.0.5]',
    ),
  });
  expect(project.ownNames).toEqual(['example.com/app', 'example.com/lib']);
  expect(project.nodes).toMatchObject([
    { name: 'fork.example/x', version: 'v1.2.0' },
    { name: 'a.example/near', version: null, source: 'path' },
    { name: 'a.example/bad', version: null },
    { name: 'a.example/kept', version: 'v2.0.0+incompatible', indirect: true },
    { name: 'stdlib', version: 'v1.16.0' },
  ]);
  expect(project.declarations[0]!.name).toBe('a.example/x');
  expect(project.limits.join()).toMatch(/Before Go 1\.17.*a\.example\/bad is excluded/);
});

test('with no Cargo.lock only pins have versions, and an excluded crate stands alone', async () => {
  const { projects, project } = await read({
    'Cargo.toml': lines(
      'package.name = "app"',
      'workspace.exclude = ["fuzz"]',
      '[dependencies]',
      'open = "1.2.3"',
      'pinned = "=1.2.3"',
      'inner = { version = "1", registry = "corp" }',
      'fork = { git = "https://git.example/fork" }',
    ),
    'fuzz/Cargo.toml': 'package.name = "fuzz"\n',
  });
  expect(projects.map(({ ownNames }) => ownNames)).toEqual([['app'], ['fuzz']]);
  expect(idsOf(project)).toEqual(['fork@null', 'inner@null', 'open@null', 'pinned@1.2.3']);
  expect(sourcesOf(project)).toMatchObject({ inner: 'private', fork: 'git', open: 'registry' });
  expect(project.limits).toEqual([expect.stringContaining('no usable Cargo.lock')]);
});

test('says when Cargo.lock lacks a member', async () => {
  const { project } = await read({ ...fixture('cargo'), 'crates/new/Cargo.toml': 'package.name = "new"' });
  expect(project.limits.at(-1)).toBe('Cargo.lock is out of date: it does not lock new as declared.');
});
