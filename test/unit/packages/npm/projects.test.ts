import { mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../../../support/temp-folder';
import { fixture, idOf, inventoryAt, inventoryOf, sourcesOf } from './support';

const json = (value: unknown) => JSON.stringify(value, null, 2);
const manifest = (dependencies: Record<string, string>, more = {}) => json({ dependencies, ...more });

describe('a manifest without a lockfile', () => {
  it('gives a version only where it is pinned, and tells the sources apart', async () => {
    const { project } = await inventoryOf({
      'package.json': manifest({
        '//': 'a comment',
        ranged: '^1.2.0',
        pinned: '=1.10.0',
        tilde: '~1.2.0',
        alias: 'npm:@real/name@2.0.0',
        short: 'owner/repo#main',
        ssh: 'git+ssh://git@example.com/a/b.git',
        archive: 'https://example.com/a.tgz',
        near: '../near',
        linked: 'link:./linked',
        jsr: 'jsr:^1.0.0',
      }),
      'esm/package.json': json({ type: 'module' }),
      'node_modules/inner/package.json': manifest({ hidden: '1.0.0' }),
    });
    expect(project.nodes.map((node) => `${idOf(node)} ${node.source}`)).toEqual([
      'ranged@null registry',
      'pinned@1.10.0 registry',
      'tilde@null registry',
      '@real/name@2.0.0 registry',
      'short@null git',
      'ssh@null git',
      'archive@null url',
      'near@null path',
      'linked@null path',
      'jsr@null url',
    ]);
    expect(project.limits).toEqual([expect.stringContaining('package.json has no lockfile')]);
  });

  it('says that bun.lockb is binary', async () => {
    const { project } = await inventoryOf({
      'package.json': manifest({ ms: '^2' }),
      'bun.lockb': new Uint8Array(4),
    });
    expect(project).toMatchObject({
      manager: 'bun',
      limits: [expect.stringContaining('bun.lockb is binary')],
    });
  });

  it('groups members, honours exclusions and resolves named catalogues', async () => {
    const { projects } = await inventoryOf({
      'pnpm-workspace.yaml': "packages: ['./apps/**', '!apps/old']\ncatalogs:\n  next:\n    ms: 1.10\n",
      'apps/a/package.json': manifest({ b: 'workspace:^', ms: 'catalog:next' }, { name: 'a' }),
      'apps/deep/b/package.json': json({ name: 'b' }),
      'apps/old/package.json': manifest({ once: '1' }),
    });
    expect(projects).toMatchObject([
      { manager: 'pnpm', ownNames: ['a', 'b'], declarations: [{ name: 'ms', range: '1.10' }] },
      { manifests: ['apps/old/package.json'] },
    ]);
  });
});

describe('faults', () => {
  it.each([
    ['', 'it is empty'],
    ['{ "dependencies": { "a": "1" }', 'it ends too early (close brace expected on line 1)'],
    ['{ "a": 1\n "b": 2 }', 'it is not valid JSON (comma expected on line 2)'],
    ['{ "dependencies": ["a"] }', '"dependencies" does not have the expected form'],
  ])('names the cause for the manifest %j, and reads the rest', async (text, cause) => {
    const { faults, project } = await inventoryOf({
      ...fixture('npm-v3'),
      'packages/lib/package.json': text,
    });
    expect(faults).toEqual([{ file: 'packages/lib/package.json', cause: expect.stringContaining(cause) }]);
    expect(project.nodes.map(idOf)).toContain('once@1.4.0');
    expect(project.nodes.map(({ name }) => name)).not.toContain('@shop/lib');
  });

  it.each(['npm-v3', 'pnpm-v9', 'yarn-classic', 'yarn-berry', 'bun-text'])(
    'says that %s is out of date',
    async (name) => {
      const files = fixture(name);
      const edited = files['package.json']!.replace('"debug"', '// new\n"added": "^1.0.0", "debug"');
      const { project } = await inventoryOf({ ...files, 'package.json': edited });
      expect(project.nodes.map(idOf)).toContain('added@null');
      expect(project.limits).toContainEqual(
        expect.stringContaining('out of date or cut off: it lacks added.'),
      );
    },
  );
});

describe('lockfiles', () => {
  it('keeps the locked version when its catalogue is gone, and says so', async () => {
    const { project } = await inventoryOf({ ...fixture('pnpm-v9'), 'pnpm-workspace.yaml': '' });
    expect(project.nodes.map(idOf)).toContain('wrappy@1.0.2');
    expect(project.limits).toContain('No catalogue gives the range of wrappy.');
  });

  it("gives a member's peer the version that the root installs", async () => {
    const files = fixture('pnpm-v9');
    const lib = files['packages/lib/package.json']!.replace(
      '"react": "^18.0.0"',
      '"debug": "^4", "absent": "^1"',
    );
    const { project } = await inventoryOf({ ...files, 'packages/lib/package.json': lib });
    const peers = project.declarations.filter(({ kind }) => kind === 'peer');
    expect(peers.map(({ node }) => idOf(project.nodes[node]!))).toEqual(['debug@4.3.4', 'absent@null']);
  });

  it('prefers the one of the named package manager, and says so', async () => {
    const files = { ...fixture('yarn-classic'), ...fixture('npm-v3') };
    expect((await inventoryOf(files)).project.lockfile).toBe('yarn.lock');
    const named = files['package.json']!.replace('{', '{"packageManager": "npm@10.9.2",');
    const { project } = await inventoryOf({ ...files, 'package.json': named });
    expect(project.limits).toEqual([expect.stringContaining('package-lock.json was chosen over yarn.lock')]);
  });

  it("counts the packages of pnpm's first document as development", async () => {
    const files = fixture('pnpm-v9');
    const tools = `---\nlockfileVersion: '9.0'\nimporters:\n  .:\n    configDependencies: {}\npackages:\n  pnpm@11.0.0:\n    resolution: {integrity: x}\nsnapshots:\n  pnpm@11.0.0: {}\n---\n`;
    const { project } = await inventoryOf({ ...files, 'pnpm-lock.yaml': tools + files['pnpm-lock.yaml'] });
    expect(project.nodes.slice(0, -1)).toEqual((await inventoryOf(files)).project.nodes);
    expect(project.nodes.at(-1)).toMatchObject({ name: 'pnpm', version: '11.0.0', dev: true });
  });

  it("follows Berry's resolutions and patches", async () => {
    const entry = (key: string, version: string, resolution: string, more = '') =>
      `"${key}":\n  version: ${version}\n  resolution: "${resolution}"\n${more}`;
    const patch = 'b@patch:b@npm%3A2.0.0#~/b.patch';
    const { project, faults } = await inventoryOf({
      'package.json': manifest(
        { a: '^1.0.0' },
        { resolutions: { 'b@npm:^3.0.0': '3.1.0', 'a@1.0.0/b@npm:^1.0.0': patch.slice(2) } },
      ),
      'yarn.lock': [
        '__metadata:\n  version: 8\n',
        entry('a@npm:^1.0.0', '1.0.0', 'a@npm:1.0.0', '  dependencies:\n    b: "npm:^1.0.0"\n'),
        entry('b@npm:2.0.0', '2.0.0', 'b@npm:2.0.0'),
        entry(patch, '2.0.0', `${patch}::version=2.0.0&hash=1`),
        entry('root@workspace:.', '0.0.0-use.local', 'root@workspace:.'),
      ].join('\n'),
    });
    expect(faults).toEqual([]);
    expect(project.nodes).toMatchObject([
      { name: 'a', dependencies: [{ node: 1, range: '^1.0.0' }] },
      { name: 'b', version: '2.0.0', source: 'registry' },
    ]);
  });
});

describe('private packages', () => {
  const base = { 'web/package.json': manifest({ '@corp/ui': '1.0.0', ms: '2.1.3' }) };

  it.each([
    ['.npmrc', '; registry=https://npm.example.com\n@corp:registry = https://npm.example.com/', 'registry'],
    ['web/.yarnrc', '"@corp:registry" "https://npm.example.com"', 'registry'],
    ['.yarnrc.yml', 'npmScopes:\n  corp:\n    npmRegistryServer: https://npm.example.com\n', 'registry'],
    ['bunfig.toml', '[install.scopes]\ncorp = { url = "https://npm.example.com" }', 'registry'],
    ['.npmrc', 'registry=https://registry.npmmirror.com\n@corp:registry=${CORP}', 'registry'],
    ['.npmrc', 'registry=https://proxy.example.com/npm/', 'private'],
    ['.npmrc', 'registry=https://registry.npmjs.org.example.com/', 'private'],
    ['.yarnrc.yml', 'npmScopes: [unclosed', 'private'],
  ])('%s with %j', async (path, text, ms) => {
    const { project } = await inventoryOf({ ...base, [path]: text });
    expect(sourcesOf(project)).toEqual({ '@corp/ui': 'private', ms });
    expect(project.limits).toContainEqual(expect.stringContaining('count as private'));
  });

  it('goes by the address in the lockfile where there is one', async () => {
    const addresses = {
      open: 'https://registry.npmjs.org/open/-/open-1.0.0.tgz',
      inner: 'https://npm.example.com/inner/-/inner-1.0.0.tgz',
      '@corp/hub': 'https://npm.pkg.github.com/download/@corp/hub/1.0.0/abc',
      cloned: 'git+ssh://git@github.com/a/b.git#abc',
      fetched: 'https://example.com/fetched.tgz',
    };
    const entries = Object.entries(addresses).map(([name, resolved]) => [
      `node_modules/${name}`,
      { version: '1.0.0', resolved },
    ]);
    const { project } = await inventoryOf({
      '.npmrc': 'registry=https://proxy.example.com/',
      'package-lock.json': json({ lockfileVersion: 3, packages: Object.fromEntries(entries) }),
    });
    expect(Object.values(sourcesOf(project))).toEqual(['registry', 'private', 'private', 'git', 'url']);
  });
});

describe('installed packages', () => {
  const old = json({
    name: 'ms',
    version: '2.0.0',
    licenses: [{ type: 'MIT' }, { type: 'ISC' }],
    deprecated: 'Old',
  });
  const nested = json({ name: 'ms', version: '2.1.2', license: { type: 'BSD-2-Clause' } });

  it.each([
    ['yarn-classic', 'node_modules/ms', 'node_modules/ms/node_modules/ms'],
    ['pnpm-v9', 'node_modules/.pnpm/ms@2.0.0/node_modules/ms', 'node_modules/.pnpm/ms@2.1.2/node_modules/ms'],
  ])('give licence, deprecation and own size in the layout of %s', async (name, first, second) => {
    const files = {
      ...fixture(name),
      [`${first}/package.json`]: old,
      [`${first}/lib/index.js`]: '12345',
      [`${second}/package.json`]: nested,
      'node_modules/broken/package.json': '{',
    };
    const { project, faults } = await inventoryOf(files, true);
    const byId = Object.fromEntries(project.nodes.map((node) => [idOf(node), node]));
    expect(byId['ms@2.0.0']).toMatchObject({
      license: 'MIT OR ISC',
      deprecated: 'Old',
      installedBytes: old.length + 5,
    });
    expect(byId['ms@2.1.2']).toMatchObject({ license: 'BSD-2-Clause', installedBytes: nested.length });
    expect(byId['ms@2.1.3']!.installedBytes).toBeUndefined();
    expect(faults).toEqual([]);
    expect(project.limits).toContainEqual(expect.stringContaining('Part of node_modules could not be read'));
    expect((await inventoryOf(files)).project.nodes.filter((node) => node.installedBytes)).toEqual([]);
  });

  it('are not reached through a link', async () => {
    const outside = await tempFolder({ 'package.json': old });
    const root = await tempFolder({ 'package.json': manifest({ ms: '2.0.0' }) });
    await mkdir(join(root, 'node_modules'));
    await symlink(outside, join(root, 'node_modules/ms'), 'junction');
    expect(inventoryAt(root, true).project.nodes[0]!.license).toBeUndefined();
  });
});
