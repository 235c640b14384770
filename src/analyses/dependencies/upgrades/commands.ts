import { posix } from 'node:path';
import type { Declaration, PackageManager } from '../../../packages/inventory-types';
import { isGoLibrary, type Use } from '../package-tree';

/** Means the same in sh, cmd and PowerShell. */
const BARE_WORD = /^[\w@./-][\w@./:=+-]*$/;
/** Means the same in all three inside double quotes. */
const QUOTABLE_WORD = /^[\w@./:=+,~^<>-]+$/;
/** Starts with no dash, so it cannot pass for a flag. */
const OPERAND = /^[\w@][\w@./:+~-]*$/;

export interface Bump {
  use: Use;
  version: string;
}

type Words = string[] | undefined;

/** Changes the manifest so that it asks for `version`. Null where no safe command does that. */
export function setVersionCommand(
  { use, version }: Bump,
  declaration: Declaration | undefined,
): string | null {
  const operands = [use.node.name, version, declaration?.name, declaration?.group];
  const isSafe = operands.every((word) => word === undefined || OPERAND.test(word));
  return isSafe && declaration?.editIn === undefined
    ? commandOf(setVersionWords({ use, version }, declaration))
    : null;
}

/** Changes the entry that overrides the package's version. Null where no safe command does that. */
export function setOverrideCommand({ use, version }: Bump): string | null {
  const { name, pin } = use.node;
  // npm reads a dot in the name as a further level.
  if (
    use.project.manager !== 'npm' ||
    pin?.key === undefined ||
    name.includes('.') ||
    !OPERAND.test(name) ||
    !OPERAND.test(version)
  ) {
    return null;
  }
  return commandOf(['npm', 'pkg', 'set', `${pin.key}=${/^[~^]/.exec(pin.range)?.[0] ?? ''}${version}`]);
}

/** Moves packages within their ranges, in the lockfile alone. `entrance` is or brings in each of them. */
export function refreshCommand(entrance: Use, bumps: readonly Bump[]): string | null {
  const operands = bumps.flatMap(({ use, version }) => [use.node.name, use.node.version ?? '', version]);
  if (![entrance.node.name, ...operands].every((word) => OPERAND.test(word))) {
    return null;
  }
  const { manager } = entrance.project;
  if (manager === 'cargo') {
    return bumps
      .map(
        ({ use: { node }, version }) =>
          `cargo update --package ${node.name}@${node.version} --precise ${version}`,
      )
      .join(' && ');
  }
  return commandOf(refreshWords(manager, entrance, bumps));
}

/** In a workspace's member, Yarn 1's `upgrade` refreshes nothing, and moves a package to `dependencies`. */
export function isOfYarnMember({ project }: Use, declaration: Declaration | undefined): boolean {
  return (
    project.manager === 'yarn-classic' &&
    declaration !== undefined &&
    declaration.file !== project.manifests[0]
  );
}

function refreshWords(manager: PackageManager, entrance: Use, bumps: readonly Bump[]): Words {
  const names = [...new Set(bumps.map(({ use }) => use.node.name))];
  switch (manager) {
    case 'pnpm':
      // In a workspace it otherwise leaves transitive packages as they are.
      return ['pnpm', 'update', ...(entrance.project.manifests.length > 1 ? ['--recursive'] : []), ...names];
    case 'npm':
    case 'poetry':
    case 'pdm':
      return [manager, 'update', ...names];
    case 'yarn-classic':
      // It ignores the name of a transitive package, but resolves all below a direct one again.
      return entrance.declarations.some((each) => !isOfYarnMember(entrance, each)) ||
        entrance.declarations.length === 0
        ? ['yarn', 'upgrade', entrance.node.name]
        : undefined;
    case 'yarn-berry':
      return ['yarn', 'up', '--recursive', ...names];
    case 'bun':
      // It would add a transitive package to the manifest.
      return bumps.every(({ use }) => use.direct) ? ['bun', 'update', ...names] : undefined;
    case 'uv':
      return ['uv', 'lock', ...names.flatMap((name) => ['--upgrade-package', name])];
    case 'pipenv':
      // Given a transitive package's name, it would add that to the Pipfile.
      return ['pipenv', 'lock'];
    case 'gradle':
      return ['./gradlew', 'dependencies', '--update-locks', names.join(',')];
    case 'composer':
      return ['composer', 'update', ...names, '--with-dependencies'];
    case 'bundler':
      return ['bundle', 'update', ...names];
    default:
      return undefined;
  }
}

function setVersionWords({ use, version }: Bump, declaration: Declaration | undefined): Words {
  const { name } = use.node;
  const { name: written = name, range = '', kind = 'production', group } = declaration ?? {};
  const operator = /[~^]/.exec(range)?.[0] ?? '';
  const npmSpec = `${written === name ? '' : `${written}@npm:`}${name}@${operator}${version}`;
  const isExact = operator === '' && /(^|@)\d+\.\d+\.\d+\S*$/.test(range);
  const pythonBound = operator === '^' && use.project.manager === 'poetry' ? '@^' : '>=';
  const pythonSpec = `${name}${/^(==|\d)/.test(range) ? '==' : pythonBound}${version}`;
  switch (use.project.manager) {
    case 'npm':
      return ['npm', 'install', ...(isExact ? ['--save-exact'] : []), npmSpec];
    case 'pnpm':
      return ['pnpm', 'update', npmSpec];
    case 'yarn-classic':
      return isOfYarnMember(use, declaration)
        ? ['yarn', 'add', ...(SECTION_FLAGS[kind] ?? []), npmSpec]
        : ['yarn', 'upgrade', npmSpec];
    case 'yarn-berry':
      return ['yarn', 'up', npmSpec];
    case 'bun':
      return ['bun', 'add', ...(SECTION_FLAGS[kind] ?? []), npmSpec];
    case 'pip':
      return ['python', '-m', 'pip', 'install', `${name}==${version}`];
    case 'poetry':
    case 'uv':
      return kind === 'build'
        ? undefined
        : [use.project.manager, 'add', ...groupFlags(kind, group), pythonSpec];
    case 'pdm':
      return [
        'pdm',
        'add',
        ...(kind === 'development' ? ['--dev'] : []),
        ...(group ? ['--group', group] : []),
        pythonSpec,
      ];
    case 'pipenv':
      return ['pipenv', 'install', ...(group ? ['--categories', group] : []), pythonSpec];
    case 'go':
      return ['go', 'get', version.replace(/^v?/, isGoLibrary(use) ? 'toolchain@go' : `${name}@v`)];
    case 'cargo': {
      const rename = written === name ? [] : ['--rename', written];
      const flags = [...(CARGO_FLAGS[kind] ?? []), ...rename, ...(group ? ['--target', group] : [])];
      return ['cargo', 'add', ...flags, `${name}@${/^[=~]/.exec(range)?.[0] ?? ''}${version}`];
    }
    case 'maven':
      return [
        'mvn',
        ...topPomFlags(use, declaration),
        'versions:use-dep-version',
        `-Dincludes=${name}`,
        `-DdepVersion=${version}`,
        '-DprocessProperties=true',
        '-DgenerateBackupPoms=false',
      ];
    case 'composer': {
      const spec = `${name}:${/^=*v?\d[^*|, ]*$/.test(range) ? '' : '^'}${version.replace(/^v/, '')}`;
      return [
        'composer',
        'require',
        ...(kind === 'development' ? ['--dev'] : []),
        spec,
        '--with-all-dependencies',
      ];
    }
    case 'bundler':
      return use.project.lockfile === null ? undefined : ['bundle', 'update', name];
    case 'dotnet':
      return ['dotnet', 'add', ...(group ? [group] : []), 'package', name, '--version', version];
    case 'nuget':
    case 'pylock':
    case 'gradle':
      return undefined;
  }
}

type Flags = Partial<Record<Declaration['kind'], string[]>>;
const SECTION_FLAGS: Flags = { development: ['--dev'], optional: ['--optional'], peer: ['--peer'] };
const CARGO_FLAGS: Flags = { development: ['--dev'], build: ['--build'] };

/** A module's version is often set in its parent, which only a run of the whole build changes. */
function topPomFlags({ project }: Use, declaration: Declaration | undefined): string[] {
  const [top] = project.manifests;
  return top === undefined || declaration === undefined || declaration.file === top
    ? []
    : ['--file', posix.relative(posix.dirname(`/${declaration.file}`), `/${top}`)];
}

function groupFlags(kind: Declaration['kind'], group: string | undefined): string[] {
  if (kind === 'optional' && group !== undefined) {
    return ['--optional', group];
  }
  return kind === 'development' ? ['--group', group ?? 'dev'] : [];
}

function commandOf(words: Words): string | null {
  if (!words?.every((word) => QUOTABLE_WORD.test(word))) {
    return null;
  }
  // PowerShell splits a bare flag at its first dot.
  return words.map((word) => (BARE_WORD.test(word) && !/^-.*\./.test(word) ? word : `"${word}"`)).join(' ');
}
