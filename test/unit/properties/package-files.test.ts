// @module-tag slow
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPackageFile } from '../../../src/analyses/dependencies/projects';
import { describeManifest } from '../../../src/packages/describe-manifest';
import { inventoryJob } from '../../../src/packages/inventory-job';
import { readAllPackages } from '../../../src/packages/readers';
import { compareVersions, gapBetween, satisfies } from '../../../src/packages/versions/versions';
import { tempFolder } from '../../support/temp-folder';
import { fixture } from '../packages/npm/support';
import { plainOptions } from '../packages/options';
import { mutated, runs } from './mutate';

const PROJECTS =
  'npm-v1 npm-v3 pnpm-v5 pnpm-v9 yarn-classic yarn-berry bun-text pip-compile poetry-1 uv go cargo maven gradle nuget composer bundler';

test.each(PROJECTS.split(' '))(
  'with any file of %s mutated, the readers give a sound inventory',
  async (name) => {
    const root = await tempFolder();
    // Most of a Python lockfile is hashes, where a mutation would change nothing.
    const files = Object.entries(fixture(name)).map(
      ([path, text]) => [path, text.replace(/^ +\{ ?(file|url) = .*\n/gm, '')] as const,
    );
    const damaged = files
      .filter(([path]) => isPackageFile(path))
      .map(([path, text]) => fc.tuple(fc.constant(path), mutated(text)));
    let read = 0;
    fc.assert(
      fc.property(fc.oneof(...damaged), ([path, text]) => {
        const buffers = new Map([...files, [path, text]]);
        const local = { root, sources: [...buffers.keys()].sort(), passedOver: [], buffers };
        describeManifest(path, text);
        const { projects } = inventoryJob.output.parse(readAllPackages(local, plainOptions(root)));
        for (const { nodes, declarations } of projects) {
          const links = [...declarations, ...nodes.flatMap(({ dependencies }) => dependencies)];
          expect(links.filter(({ node }) => !nodes[node])).toEqual([]);
          expect(declarations.filter(({ file, line }) => !buffers.has(file) || line < 1)).toEqual([]);
          read += nodes.length;
        }
      }),
      runs(60),
    );
    expect(read).toBeGreaterThan(0);
  },
);

test.each([
  ['npm', ['1.2.3', '2.0.0-rc.1+b'], ['^1.2.0 || >=2.0.0-rc.1 <3', '1.x - 2']],
  ['PyPI', ['1.2.3', '1!2.0rc1.post2.dev3+local'], ['>=1.0,!=1.5.*,<2', '~=1.2', '^1.2 || ===2']],
  ['Go', ['v1.2.3', 'v0.0.0-20200101000000-abcdef123456+incompatible'], ['v1.2.0']],
  ['crates.io', ['1.2.3', '0.1.0-beta.2'], ['>=1.2, <1.5', '~1.*']],
  ['Maven', ['1.2.3.Final', '2.0-rc-1-SNAPSHOT'], ['[1.0,2.0),(3.0,]', '1.+']],
  ['NuGet', ['1.2.3.4', '2.0.0-RC.1+b'], ['[1.0,2.0)', '1.*']],
  ['Packagist', ['v1.2.3', '2.0.0-beta2'], ['^1.2 || ~2.0@beta', '1.0 - 2.*']],
  ['RubyGems', ['1.2.3', '2.0.0.rc1'], ['~> 1.2, != 1.2.4']],
] as const)(
  'mutated versions and ranges of %s are ordered one way, or not at all',
  (ecosystem, versions, ranges) => {
    const version = fc.oneof(fc.constantFrom(...versions), mutated(...versions));
    fc.assert(
      fc.property(version, version, mutated(...ranges), (a, b, range) => {
        const [there, back] = [compareVersions(ecosystem, a, b), compareVersions(ecosystem, b, a)];
        expect(there === undefined ? back : Math.sign(there) + Math.sign(back!)).toBe(
          there === undefined ? undefined : 0,
        );
        expect(gapBetween(ecosystem, a, b) === undefined).toBe(there === undefined);
        expect([true, false, null]).toContain(satisfies(ecosystem, a, range));
      }),
      runs(200),
    );
  },
);
