import { expect, onTestFinished, test, vi } from 'vitest';
import { settingsSchema } from '../../../src/config/settings';
import { projectWith } from '../../support/executor';
import { json, npmFiles } from '../../support/shop-project';
import { tempFolder } from '../../support/temp-folder';

const rule = (language: string, call: string, versions: object) =>
  `language: ${language}\nmisuses:\n  - ${JSON.stringify({ rule: 'weak-hash', call, versions })}\n`;
const JS = "require('acme').sum('x');\n";
const RULES = {
  '.pollux/rules/js.yml': rule('javascript', 'acme.sum', { acme: '<4 || >=6 <6.2' }),
  '.pollux/rules/py.yml': rule('python', 'acme.digest', { Acme_Sum: '<=5.3' }),
  '.pollux/rules/java.yml': rule('java', 'org.acme.Sums.of', { 'org.acme:sums': '<2' }),
  '.pollux/rules/go.yml': rule('go', 'example.com/acme.Sum', { 'example.com/acme': '<1.2' }),
};
const locked = (version: string) => npmFiles({ dependencies: { acme: '*' } }, { acme: { version } });
const asked = (range: string) => ({ 'package.json': json({ dependencies: { acme: range } }) });
const python = (line: string) => ({ 'requirements.txt': line, 'a.py': "import acme\nacme.digest('x')\n" });
const java = (version: string) => ({
  'pom.xml': `<project><groupId>a</groupId><artifactId>b${version}</artifactId><version>1</version><dependencies><dependency>
<groupId>org.acme</groupId><artifactId>sums</artifactId><version>${version}</version></dependency></dependencies></project>`,
  'A.java': 'import org.acme.Sums;\nclass A { void f() { Sums.of("x"); } }\n',
});
const go = (version: string) => ({
  'go.mod': `module a${version}\nrequire example.com/acme ${version}\n`,
  'a.go': 'package a\nimport "example.com/acme"\nfunc f() { acme.Sum("x") }\n',
});

test('a finding is dropped only where the nearest files rule its versions out', async () => {
  const folders = {
    'kept-old': { ...locked('3.14.1'), 'a.js': JS },
    'kept-alternative': { ...locked('6.1.0'), 'a.js': JS },
    'kept-unknown': { 'a.js': JS },
    'kept-may-be-old': { ...asked('^3.0.0'), 'a.js': JS },
    'kept-other-ecosystem': { 'requirements.txt': 'acme==5.0\n', 'a.js': JS },
    'kept-python': python('acme-sum==5.3\n'),
    'kept-python-floor': python('acme-sum>=5.3\n'),
    'kept-java': java('1.33'),
    'kept-go': go('v1.1.9'),
    new: { ...locked('4.0.0'), 'src/a.js': JS },
    'new/kept-nearer': { ...locked('3.0.0'), 'a.js': JS },
    floor: { ...asked('^6.2.0'), 'a.js': JS },
    'direct-wins': {
      ...npmFiles(
        { dependencies: { acme: '^4.1.0', tool: '1' } },
        {
          acme: { version: '4.1.0' },
          tool: { version: '1.0.0', dependencies: { acme: '3' } },
          'tool/node_modules/acme': { version: '3.1.0' },
        },
      ),
      'a.js': JS,
    },
    python: python('acme-sum>=6,<7\n'),
    java: java('2.0'),
    go: go('v1.2.0'),
  };
  const files = Object.entries(folders).flatMap(([folder, inside]) =>
    Object.entries(inside).map(([path, text]) => [`${folder}/${path}`, text]),
  );
  const { findings, errors } = await (await projectWith({ ...RULES, ...Object.fromEntries(files) })).run();
  expect(errors).toEqual([]);
  expect(findings.map(({ file }) => file.replace(/\/[^/]+$/, '')).sort()).toEqual(
    Object.keys(folders)
      .filter((folder) => folder.includes('kept'))
      .sort(),
  );
});

test('a version that a missing POM may set neither drops a finding nor leaves it sure', async () => {
  const id = (name: string) =>
    `<groupId>org.acme</groupId><artifactId>${name}</artifactId><version>2</version>`;
  const needs = (name: string) => `<dependencies><dependency>${id(name)}</dependency></dependencies>`;
  const project = await projectWith({
    ...RULES,
    ...java('2'),
    'pom.xml': `<project><parent>${id('base')}</parent><artifactId>app</artifactId>${needs('kit')}</project>`,
  });
  const confidencesWith = async (poms: Record<string, string>) => {
    const home = await tempFolder(
      Object.fromEntries(
        Object.entries(poms).map(([name, body]) => [
          `.m2/repository/org/acme/${name}/2/${name}-2.pom`,
          `<project>${id(name)}${body}</project>`,
        ]),
      ),
    );
    vi.stubEnv('HOME', home);
    vi.stubEnv('USERPROFILE', home);
    const { findings } = await project.run({ settings: { cache: { enabled: false } } });
    return findings.map(({ confidence, description }) => [
      confidence,
      description.includes('dependency:resolve'),
    ]);
  };
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await confidencesWith({})).toEqual([['medium', true]]);
  expect(await confidencesWith({ kit: needs('sums'), sums: '' })).toEqual([['medium', true]]);
  expect(await confidencesWith({ kit: needs('sums'), sums: '', base: '' })).toEqual([]);
});

test.each([
  ['3.0.0', 1],
  ['4.0.0', 0],
])('with version %s, a call that is being typed has %i findings', async (version, count) => {
  const project = await projectWith({ ...RULES, ...locked(version), 'a.js': "require('acme');\n" });
  const check = (whileTyping: boolean, buffers = new Map<string, string>()) =>
    project.executor().checkFiles({
      root: project.root,
      settings: settingsSchema.parse({}),
      trusted: false,
      files: ['a.js'],
      buffers,
      whileTyping,
    });
  await check(false);
  expect((await check(true, new Map([['a.js', JS]]))).findings).toHaveLength(count);
});

test('a file’s versions hold for its rules, a text there is only for the reader, and a bad range is named', async () => {
  const file = (versions: string, name: string) =>
    `language: javascript\nversions: ${versions}\nmisuses: [{ rule: weak-hash, call: acme.${name} }]\n`;
  const project = await projectWith({
    ...locked('4.0.0'),
    '.pollux/rules/a.yml': file('{ acme: "<4" }', 'a'),
    '.pollux/rules/b.yml': file('up to 3', 'b'),
    '.pollux/rules/c.yml': file('{ acme: "^3" }', 'c'),
    'a.js': "const acme = require('acme');\nacme.a(1);\nacme.b(1);\n",
  });
  expect(await project.run()).toMatchObject({
    findings: [{ line: 3 }],
    errors: [{ message: expect.stringContaining('must be like <4') }],
  });
});
