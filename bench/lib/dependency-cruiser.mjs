import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { measure } from './measure.mjs';
import { npmPeer } from './peers.mjs';

// With TypeScript 7 it reads no TypeScript file, and still succeeds.
const PACKAGES = ['dependency-cruiser@17.4.3', 'typescript@6.0.3'];

/** What its `--init` chooses for TypeScript, so that type-only imports count. There are no rules to slow it. */
const OPTIONS = {
  tsPreCompilationDeps: true,
  enhancedResolveOptions: {
    exportsFields: ['exports'],
    conditionNames: ['import', 'require', 'node', 'default', 'types'],
    mainFields: ['main', 'types', 'typings'],
  },
};

/** Returns a function that cruises `files`, which are relative to `root`. */
export async function installDependencyCruiser(bench) {
  const cli = join(await npmPeer(...PACKAGES), 'dependency-cruiser/bin/dependency-cruise.mjs');
  const config = join(await bench.tempFolder(), 'config.json');
  await writeFile(config, JSON.stringify({ options: OPTIONS }));

  return async function cruise(root, files) {
    const tsConfig = existsSync(join(root, 'tsconfig.json')) ? ['--ts-config', 'tsconfig.json'] : [];
    const args = [cli, '--config', config, ...tsConfig, '--output-type', 'json', ...files];
    const { stdout, usage } = await measure(process.execPath, args, { cwd: root });
    const imports = JSON.parse(stdout).modules.flatMap(({ source, dependencies }) =>
      dependencies
        .filter(({ coreModule }) => !coreModule)
        .map(({ module, resolved, couldNotResolve }) => ({
          from: source,
          specifier: module,
          to: couldNotResolve ? undefined : resolved,
        })),
    );
    if (!imports.some(({ from, to }) => to && from.endsWith('.ts'))) {
      throw new Error(`dependency-cruiser found no import in any TypeScript file of ${root}.`);
    }
    return { imports, usage };
  };
}
