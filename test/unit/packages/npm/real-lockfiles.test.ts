// @module-tag slow
import { describe, expect, it } from 'vitest';
import { fixture, idOf, inventoryOf, reached } from './support';

describe.each([
  ['npm-v1', 'npm', 'package-lock.json'],
  ['npm-v2', 'npm', 'package-lock.json'],
  ['npm-v3', 'npm', 'package-lock.json'],
  ['pnpm-v5', 'pnpm', 'pnpm-lock.yaml'],
  ['pnpm-v6', 'pnpm', 'pnpm-lock.yaml'],
  ['pnpm-v9', 'pnpm', 'pnpm-lock.yaml'],
  ['yarn-classic', 'yarn-classic', 'yarn.lock'],
  ['yarn-berry', 'yarn-berry', 'yarn.lock'],
  ['bun-text', 'bun', 'bun.lock'],
])('%s', (name, manager, lockfile) => {
  const files = fixture(name);
  const lock = files[lockfile]!;
  const listing = JSON.parse(files['listing.json']!);
  const isMonorepo = 'packages/app/package.json' in files;

  it("has the tool's own packages, in all and in production", async () => {
    const { project, faults } = await inventoryOf(files);
    expect(faults).toEqual([]);
    expect(project).toMatchObject({ manager, lockfile, license: 'MIT', hasGraph: true });
    expect(
      project.nodes
        .filter(({ source }) => source === 'registry')
        .map(idOf)
        .sort(),
    ).toEqual(listing.all);
    expect(reached(project, () => true)).toEqual(listing.all);
    expect(reached(project, ({ kind }) => kind !== 'development' && kind !== 'peer')).toEqual(
      listing.production,
    );
    expect(project.nodes.filter(({ source }) => source !== 'registry')).toMatchObject([
      { name: 'local', source: 'path' },
    ]);
    expect(project.limits.join()).not.toMatch(/out of date|private/);
  });

  it('leads each declaration to the version that its manifest gets', async () => {
    const { project } = await inventoryOf(files);
    const lines = project.declarations
      .filter((each) => each.name !== 'local')
      .map(
        ({ file, kind, name, range, node }) =>
          `${file} ${kind} ${name} ${range} ${idOf(project.nodes[node]!)}`,
      );
    expect(lines).toEqual([
      'package.json production debug 4.3.4 debug@4.3.4',
      'package.json production ms 2.0.0 ms@2.0.0',
      'package.json production odd 3.0.1 is-odd@3.0.1',
      'package.json development @types/debug 4.1.12 @types/debug@4.1.12',
      'package.json development is-even 1.0.0 is-even@1.0.0',
      'package.json optional left-pad 1.3.0 left-pad@1.3.0',
      ...(isMonorepo
        ? [
            'packages/app/package.json production ms 2.1.3 ms@2.1.3',
            'packages/app/package.json production react 18.2.0 react@18.2.0',
            'packages/app/package.json production use-sync-external-store 1.2.0 use-sync-external-store@1.2.0',
            'packages/lib/package.json production wrappy 1.0.2 wrappy@1.0.2',
            'packages/lib/package.json development once 1.4.0 once@1.4.0',
            'packages/lib/package.json development react 18.2.0 react@18.2.0',
            'packages/lib/package.json peer react ^18.0.0 react@18.2.0',
          ]
        : []),
    ]);
    const debug = project.nodes.find((node) => node.name === 'debug')!;
    expect(debug.dependencies.map(({ node }) => idOf(project.nodes[node]!))).toEqual(['ms@2.1.2']);
    for (const { file, line, column, endColumn, name } of project.declarations) {
      expect(files[file]!.split('\n')[line - 1]!.slice(column - 1, endColumn - 1)).toBe(name);
    }
  });

  it.each([
    ['a BOM and CRLF', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['no last line break', (text: string) => text.trimEnd()],
  ])('reads the same with %s', async (_, change) => {
    const changed = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, change(text)]));
    expect(await inventoryOf(changed)).toEqual(await inventoryOf(files));
  });

  it('finds its lockfile in another letter case, and when it is ignored', async () => {
    const { [lockfile]: _, ...rest } = files;
    const upper = lockfile.toUpperCase();
    const { project } = await inventoryOf({ ...rest, [upper]: lock, '.gitignore': upper });
    expect(project.lockfile).toBe(upper);
    expect(reached(project, () => true)).toEqual(listing.all);
  });

  it('names a merge conflict, and still reads the manifests', async () => {
    const lines = lock.split('\n');
    lines.splice(9, 0, '<<<<<<< HEAD', '=======', '>>>>>>> other');
    const { project, faults } = await inventoryOf({ ...files, [lockfile]: lines.join('\n') });
    expect(faults).toEqual([{ file: lockfile, cause: 'it has an unresolved merge conflict at line 10' }]);
    expect(project).toMatchObject({ lockfile: null, hasGraph: false });
    expect(project.nodes.map(idOf)).toEqual(expect.arrayContaining(['debug@4.3.4', 'is-odd@3.0.1']));
    expect(project.nodes.map((node) => node.name)).not.toContain('@shop/lib');
    expect(project.limits[0]).toContain(`${lockfile} could not be used`);
  });

  it.each([0.3, 0.5, 0.7, 0.9])('never passes for whole when cut at %d of its length', async (share) => {
    const end = Math.floor(lock.length * share);
    for (const cut of [lock.slice(0, end), lock.slice(0, lock.lastIndexOf('\n', end) + 1)]) {
      const { project, faults } = await inventoryOf({ ...files, [lockfile]: cut });
      // Yarn 1 has no closing mark: a cut that takes only direct dependencies looks like an old lockfile.
      const limits = manager === 'yarn-classic' ? project.limits : [];
      const told = [...faults.map(({ file, cause }) => `${file}: ${cause}`), ...limits];
      expect(told[0]).toMatch(new RegExp(`^${lockfile}.*(ends too early|cut off)`));
      expect(project.nodes.map(idOf)).toContain('debug@4.3.4');
    }
  });
});
