import { describe, expect, test } from 'vitest';
import { declared, edgesOf, fixture, idsOf, reached, read } from './support';

const listed = (text: string, pattern: RegExp) =>
  [...new Set([...text.matchAll(pattern)].map(([, name, version]) => `${name}@${version}`))].sort();

const PINS = /^([\w-]+)(?:\[.*\])?==([^\s;]+)/gm;
const POETRY = /^(\S+) +\(!\) (\S+)/gm;
const LISTINGS: [string, string, RegExp][] = [
  ['uv', 'listing.txt', PINS],
  ['pipenv', 'listing.txt', PINS],
  ['pdm', 'listing.txt', PINS],
  ['pylock-uv', 'listing.txt', PINS],
  ['pylock-pdm', 'listing.txt', PINS],
  ['poetry-1', 'listing.txt', POETRY],
  ['poetry-2', 'listing.txt', POETRY],
  ['pip-compile', 'requirements.txt', PINS],
  ['pip-freeze', 'listing.json', /"name": "(.+?)", "version": "(.+?)"/g],
  ['go', 'listing.txt', /^(\S+) (\S+)/gm],
  ['cargo', 'listing.txt', /^(\S+) v(\S+)/gm],
  // Without a local repository: the direct ones, and what a module has through another.
  ['maven', 'listing.txt', /^(?:[+\\]- (?!com\.example)|.*- (?=\S+commons-text))(\S+):jar:([^:]+)/gm],
  ['gradle', 'listing.txt', /--- ([\w.-]+:[\w.-]+):(?:.* -> )?(\d\S*)/g],
];

describe.each(LISTINGS)('%s', (name, listing, pattern) => {
  const files = fixture(name);
  const changed = (change: (text: string) => string | Uint8Array) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));

  test('has the packages that the tool lists', async () => {
    const { projects, project, faults } = await read(files);
    expect(faults).toEqual([]);
    expect(projects).toHaveLength(1);
    expect(idsOf(project).filter((id) => !id.startsWith('stdlib@'))).toEqual(
      listed(files[listing]!.toLowerCase(), pattern),
    );
    expect(project.limits.join()).not.toContain('out of date');
    // PDM's export leaves out the edges of extras.
    if (project.hasGraph && name !== 'pylock-pdm') {
      expect(reached(project, () => true)).toEqual(idsOf(project));
    }
  });

  test('locates each declaration on its name', async () => {
    const { declarations } = (await read(files)).project;
    expect(declarations).not.toEqual([]);
    for (const { file, line, column, endColumn, name: written } of declarations.filter(
      (each) => each.name !== 'stdlib',
    )) {
      const text = files[file]!.split('\n')[line - 1]!.slice(column - 1, endColumn - 1);
      expect([written, written.split(':')[1]]).toContain(text);
    }
  });

  test('is the same with a BOM, CRLF or UTF-16', async () => {
    const expected = await read(files);
    const windows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    expect(await read(changed(windows))).toEqual(expected);
    expect(await read(changed((text) => Buffer.from(windows(text), 'utf16le')))).toEqual(expected);
  });

  test('is the same with file names in upper case', async () => {
    const upper = Object.entries(files).map(([path, text]) => [
      path.replace(/[^/]+$/, (last) => last.toUpperCase()),
      text,
    ]);
    const { project } = await read(Object.fromEntries(upper));
    const expected = (await read(files)).project;
    expect(project.nodes).toEqual(expected.nodes);
    expect(declared(project).join().toLowerCase()).toBe(declared(expected).join().toLowerCase());
  });
});

describe.each([
  ['uv', 'uv.lock', 'wheels = ['],
  ['uv', 'uv.lock', 'requires-python = ">=3.11"\n'],
  ['uv', 'pyproject.toml', '"requests'],
  ['poetry-2', 'poetry.lock', 'name = "six"\nversion = "1.17.0"\n'],
  ['pip-freeze', 'requirements.txt', 'MarkupSafe=='],
  ['go', 'go.mod', 'logrus v1.9.0\n'],
  ['cargo', 'Cargo.lock', 'name = "autocfg"\nversion = "1.5.2"\n'],
  ['cargo', 'Cargo.toml', 'smallvec = "=1'],
  ['maven', 'core/pom.xml', '<artifactId>jun'],
  ['gradle', 'app/gradle.lockfile', 'junit:4.12=testCompile'],
  ['gradle', 'gradle/libs.versions.toml', 'junit = "junit:'],
  ['gradle', 'app/build.gradle.kts', 'compileOnly('],
])('a damaged %s %s', (name, file, lastWords) => {
  const files = { ...fixture(name), 'other/requirements.txt': 'blinker==1.6.2\n' };
  const text = fixture(name)[file]!;

  test.each([
    [/cut off/, text.slice(0, text.indexOf(lastWords) + lastWords.length)],
    [/merge conflict at line 2$/, text.replace('\n', '\n<<<<<<< HEAD\n=======\n>>>>>>> main\n')],
  ])('is named with the cause %s, and the rest is read', async (cause, damaged) => {
    const { projects, faults } = await read({ ...files, [file]: damaged });
    expect(faults).toEqual([{ file, cause: expect.stringMatching(cause) }]);
    expect(projects.flatMap(idsOf)).toContain('blinker@1.6.2');
    if (file.includes('lock')) {
      const fallback = projects.find(({ manager }) => manager !== 'pip')!;
      expect(fallback.declarations).not.toEqual([]);
      expect(fallback.limits.join()).toContain('no usable');
    }
  });
});

test('uv: members, extras and groups', async () => {
  const { project } = await read(fixture('uv'));
  expect(project).toMatchObject({ manager: 'uv', ownNames: ['shop', 'shop-core'], license: 'MIT' });
  expect(declared(project)).toEqual([
    'pyproject.toml:6 jinja2@3.1.2 ==3.1.2 production',
    'pyproject.toml:6 requests@2.31.0 >=2.28,<2.32 production',
    'pyproject.toml:9 pyyaml@6.0.5 >=6 optional yaml',
    'pyproject.toml:12 iniconfig@2.3.1 development test',
    'pyproject.toml:13 pluggy@1.7.0 >=1 development dev',
    'libs/core/pyproject.toml:5 python-dateutil@2.9.0.post0 ~=2.8 production',
  ]);
  expect(edgesOf(project)).toContain('requests > pysocks');
});

test('Poetry: its own tables', async () => {
  const { project } = await read(fixture('poetry-1'));
  expect(project).toMatchObject({ manager: 'poetry', ownNames: ['ledger'], license: 'Apache-2.0' });
  expect(declared(project)).toEqual([
    'pyproject.toml:10 jinja2@3.1.2 3.1.2 production',
    'pyproject.toml:11 python-dateutil@2.9.0.post0 ^2.8 optional',
    'pyproject.toml:17 iniconfig@2.3.1 development test',
  ]);
});

test('a compiled file gives the graph, and its input the declarations', async () => {
  const { project } = await read(fixture('pip-compile'));
  expect(declared(project)).toEqual([
    'requirements.in:1 jinja2@3.1.2 ==3.1.2 production',
    'requirements.in:2 python-dateutil@4.0.0 >=2.8 production',
  ]);
  expect(edgesOf(project)).toEqual(['jinja2 > markupsafe', 'python-dateutil > tzdata']);
  expect(project.limits).toEqual([]);
});

test('Pipenv, PDM and pylock: groups, extras and what nothing declares', async () => {
  const pipenv = (await read(fixture('pipenv'))).project;
  expect(declared(pipenv)).toEqual([
    'Pipfile:7 jinja2@3.1.2 ==3.1.2 production',
    'Pipfile:8 python-dateutil@4.0.0 >=2.8 production',
    'Pipfile:11 iniconfig@2.3.1 development dev-packages',
    'Pipfile:14 idna@3.22 ~=3.7 development docs',
  ]);
  expect(pipenv.nodes.filter(({ dev }) => dev).map(({ name }) => name)).toEqual(['iniconfig', 'idna']);
  expect(edgesOf((await read(fixture('pdm'))).project)).toEqual([
    'jinja2 > babel',
    'jinja2 > markupsafe',
    'python-dateutil > tzdata',
  ]);
  const { nodes } = (await read(fixture('pylock-uv'))).project;
  expect(nodes.filter(({ indirect }) => indirect).map(({ name }) => name)).toEqual([
    'babel',
    'markupsafe',
    'tzdata',
  ]);
  const { project } = await read({ Pipfile: fixture('pipenv').Pipfile! });
  expect(project).toMatchObject({ manager: 'pipenv', isComplete: false, nodes: { length: 4 } });
});

test.each([
  ['pipenv', /pypi\.org/g, {}],
  ['pipenv', /pypi\.org/g, { 'Pipfile.lock': '' }],
  ['pylock-uv', /pypi\.org/g, {}],
  ['pylock-pdm', /files\.pythonhosted\.org/g, {}],
  ['pdm', /pypi\.org/g, { 'pdm.toml': '[pypi.corp]\nurl = "https://corp.example/simple"\n' }],
])('%s: what may come from a company’s index is private', async (name, host, more) => {
  const files = Object.entries(fixture(name)).map(([path, text]) => [
    path,
    text.replace(host, 'corp.example'),
  ]);
  const { project } = await read({ ...Object.fromEntries(files), ...more });
  expect(new Set(project.nodes.map(({ source }) => source))).toEqual(new Set(['private']));
});

test('Go: a replacement, a tool and an indirect module', async () => {
  const { project } = await read(fixture('go'));
  expect(declared(project)).toEqual([
    'go.mod:6 github.com/google/uuid@v1.6.0 v1.5.0 production',
    'go.mod:7 github.com/sirupsen/logrus@v1.9.0 v1.9.0 production',
    expect.stringMatching(/^go.mod:11 golang.org\/x\/example\/hello@.* development tool$/),
    'go.mod:3 stdlib@v1.26.8 1.26.8 production',
  ]);
  expect(project.nodes.filter(({ indirect }) => indirect)).toMatchObject([{ name: 'golang.org/x/sys' }]);
});

test('Cargo: inherited, renamed and targeted crates', async () => {
  const { project } = await read(fixture('cargo'));
  expect(project).toMatchObject({ ownNames: ['tally', 'tally-core'], license: 'MIT OR Apache-2.0' });
  expect(declared(project)).toEqual([
    'crates/cli/Cargo.toml:8 either@1.19.0 1 optional',
    'crates/cli/Cargo.toml:10 aho-corasick@1.1.5 1.1 production',
    'crates/cli/Cargo.toml:17 fastrand@2.5.0 2 development',
    'crates/cli/Cargo.toml:14 libc@0.2.192 0.2 production cfg(unix)',
    'crates/core/Cargo.toml:8 smallvec@1.6.0 =1.6.0 production',
    'crates/core/Cargo.toml:9 itoa@1.0.19 1 production',
    'crates/core/Cargo.toml:10 itoa@0.4.8 0.4 production',
    'crates/core/Cargo.toml:13 autocfg@1.5.2 1 build',
  ]);
});

test("Maven: a child's properties win, and management gives version and scope", async () => {
  expect(declared((await read(fixture('maven'))).project).sort()).toEqual([
    'core/pom.xml:15 org.apache.commons:commons-text@1.10.0 1.10.0 production compile',
    'core/pom.xml:15 org.apache.commons:commons-text@1.9 1.9 production compile',
    'core/pom.xml:19 junit:junit@4.12 4.12 development test',
    'pom.xml:37 org.slf4j:slf4j-api@1.7.30 1.7.30 production compile',
    'pom.xml:37 org.slf4j:slf4j-api@1.7.36 1.7.36 production compile',
    'web/pom.xml:20 javax.servlet:javax.servlet-api@4.0.1 4.0.1 production provided',
  ]);
});

test('Gradle: what only tests use, and what nothing declares', async () => {
  const { nodes } = (await read(fixture('gradle'))).project;
  const namesOf = (flag: 'dev' | 'indirect') => nodes.filter((node) => node[flag]).map(({ name }) => name);
  expect(namesOf('dev')).toEqual(['junit:junit', 'org.hamcrest:hamcrest-core']);
  expect(namesOf('indirect')).toEqual(['org.apache.commons:commons-lang3', 'org.hamcrest:hamcrest-core']);
});
