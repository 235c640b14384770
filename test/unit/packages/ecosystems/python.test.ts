import { expect, test } from 'vitest';
import { declared, edgesOf, fixture, idsOf, lines, read, sourcesOf } from './support';

test('reads every form of a requirement line', async () => {
  const { project, faults } = await read({
    'requirements.txt': lines(
      '# a comment \\',
      'Zope.Interface [test] == 5.4 ; python_version < "3.12"  # why',
      'six==1.16.0 \\',
      '    --hash=sha256:aa \\',
      '    --hash=sha256:bb',
      'idna>=2, <4',
      'attrs==22.*',
      'kit @ https://user:hunter2@files.example/kit.zip#sha256=aa',
      '-e git+https://git.example/tool.git@v1#egg=tool',
      './wheels/my_lib-1.0-py3-none-any.whl',
      '-e .',
      '../sibling',
      '--require-hashes',
    ),
  });
  expect(faults).toEqual([]);
  expect(declared(project).slice(0, 4)).toEqual([
    'requirements.txt:2 zope-interface@5.4 ==5.4 production',
    'requirements.txt:3 six@1.16.0 ==1.16.0 production',
    'requirements.txt:6 idna@null >=2,<4 production',
    'requirements.txt:7 attrs@null ==22.* production',
  ]);
  expect(sourcesOf(project)).toMatchObject({ kit: 'url', tool: 'git', 'my-lib': 'path' });
  expect(project.limits.at(-1)).toContain('requirements.txt:12.');
  expect(JSON.stringify(project)).not.toContain('hunter2');
});

test('follows includes once, takes versions from constraints, and names what is missing', async () => {
  const { projects, project, faults } = await read({
    'requirements/base.txt': lines('-c ../pins.txt', '-rdev.txt', 'idna', '-r ../../outside.txt'),
    'requirements/dev.txt': lines('--requirement=base.txt', 'pytest'),
    'pins.txt': lines('idna==3.4', 'unasked==1.0'),
  });
  expect(projects).toHaveLength(1);
  expect(declared(project)).toEqual([
    'requirements/base.txt:3 idna@3.4 production',
    'requirements/dev.txt:2 pytest@null development',
  ]);
  expect(project.nodes).toHaveLength(2);
  expect(faults).toEqual([
    { file: 'requirements/base.txt', cause: expect.stringContaining('line 4 includes') },
  ]);
});

test.each([
  ['dev-requirements.txt', 'development'],
  ['requirements_test.txt', 'development'],
  ['docs/requirements.txt', 'development'],
  ['requirements-latest.txt', 'production'],
  ['dev-portal/requirements.txt', 'production'],
])('%s is for %s', async (file, kind) => {
  expect((await read({ [file]: 'six\n' })).project.declarations).toMatchObject([{ kind }]);
});

test.each([
  ['-i https://pypi.org/simple', 'registry'],
  ['--index-url=https://pypi.org.corp.example/simple', 'private'],
  ['--extra-index-url https://corp.example/simple', 'private'],
  ['--trusted-host corp.example -i https://corp.example/simple', 'private'],
  ['--find-links ./wheels', 'private'],
])('after %s a package is from: %s', async (option, six) => {
  const { project } = await read({ 'requirements.txt': lines('six==1.16.0', option) });
  expect(sourcesOf(project)).toEqual({ six });
});

test('reads "via" on one line, on several, and after the pin', async () => {
  const { project } = await read({
    'requirements.txt': lines(
      'a==1',
      '    # via shop (pyproject.toml)',
      'b==1  # via a, c',
      'c==1 \\',
      '    --hash=sha256:aa',
      '    # via',
      '    #   -c pins.txt',
      '    #   a',
      '# via b',
    ),
  });
  expect(edgesOf(project)).toEqual(['a > b', 'a > c', 'c > b']);
  expect(declared(project)).toEqual(['requirements.txt:1 a@1 ==1 production']);
});

test('takes sources from an unlocked pyproject.toml', async () => {
  const { project } = await read({
    'pyproject.toml': lines(
      '[project]',
      'name = "shop"',
      'dependencies = [ # "six"',
      '  "inner", "fork",',
      '  "six; os_name == \\"nt\\"", "shop[all]",',
      ']',
      '[tool.uv]',
      'sources = { inner = { index = "corp" }, fork.git = "https://git.example/fork" }',
      'index = [{ name = "corp", url = "https://corp.example", explicit = true }]',
    ),
  });
  expect(sourcesOf(project)).toEqual({ inner: 'private', fork: 'git', six: 'registry' });
  expect(project.declarations[2]).toMatchObject({ line: 5, column: 4, endColumn: 7 });
});

test('says when a lockfile is out of date, and keeps its other registries private', async () => {
  const files = fixture('uv');
  const { project, projects } = await read({
    ...files,
    'requirements.txt': files['listing.txt']!,
    'pyproject.toml': files['pyproject.toml']!.replace('"Jinja2==3.1.2"', '"Jinja2>=3.2", "new==1.0"'),
    'uv.lock': files['uv.lock']!.replace('https://pypi.org/simple', 'https://corp.example/simple'),
  });
  expect(project.limits.at(-1)).toBe('uv.lock is out of date: it does not lock Jinja2, new as declared.');
  expect(idsOf(project)).toEqual(expect.arrayContaining(['jinja2@3.1.2', 'new@1.0']));
  expect(projects.map(sourcesOf)).toMatchObject(Array(2).fill({ certifi: 'private', idna: 'registry' }));
});

test("an unlocked member of a workspace inherits its root's sources", async () => {
  const { project } = await read({
    'pyproject.toml': lines('[tool.uv]', 'workspace.members = ["*"]', 'sources.core.workspace = true'),
    'app/pyproject.toml': 'project.dependencies = ["core", "six"]',
  });
  expect(sourcesOf(project)).toEqual({ core: 'path', six: 'registry' });
});

test.each(['.venv/lib/python3.11', 'env/Lib'])('reads installed metadata from %s', async (library) => {
  const files = Object.fromEntries(
    Object.entries(fixture('pip-installed')).map(([path, text]) => [
      path.replace('metadata', `${library}/site-packages`),
      text,
    ]),
  );
  files[`${library.split('/')[0]}/pyvenv.cfg`] = '';
  const { project } = await read(files, true);
  expect(project.nodes).toMatchObject([
    { name: 'tally-report', license: 'BSD-3-Clause', importNames: ['report'] },
    { name: 'tally-core', license: 'MIT License', importNames: ['tally_core'], installedBytes: 221 },
  ]);
  expect(edgesOf(project)).toEqual(['tally-report > tally-core']);
  expect((await read(files, false)).project.nodes[0]).not.toHaveProperty('license');

  const other = await read({ ...files, 'requirements.txt': 'tally-report==3.0' }, true);
  expect(other.project.nodes[0]!.importNames).toEqual(['report']);
  expect(other.project.nodes[0]).not.toHaveProperty('license');
});

test('an entry with more than a version is marked, since the tool’s command would drop the rest', async () => {
  const { projects } = await read({
    'a/pyproject.toml':
      '[project]\nname = "a"\ndependencies = ["plain", "extra[fast]", "marked; os_name == \'nt\'"]\n[tool.poetry]\n',
    'b/pyproject.toml':
      '[tool.poetry.dependencies]\nplain = { version = "1" }\nextra = { version = "1", extras = ["fast"] }\n',
  });
  expect(
    projects.map(({ declarations }) => declarations.flatMap(({ name, editIn }) => (editIn ? name : []))),
  ).toEqual([['extra', 'marked'], ['extra']]);
});
