import { join } from 'node:path';
import { isInside } from '../../platform/paths';
import type { PackageManager } from '../inventory-types';
import type { Machine } from '../machine';
import type { Registry } from '../private-registries';
import type { ScopedRegistry } from './registries';
import {
  DEFAULT_REGISTRY,
  parseBunfig,
  parsePnpmWorkspace,
  parseRc,
  parseYarnrc,
  type ToolSettings,
  UNREADABLE,
} from './tool-settings';

/** One tool's own variables and files. Within it, the first that names a default registry decides. */
interface Chain {
  readBy: readonly PackageManager[];
  /** The first group is the scope, if there is one. */
  variables: RegExp;
  files(machine: Machine, folder: string): [paths: string[], parse: (text: string) => ToolSettings][];
}

const CHAINS: readonly Chain[] = [
  {
    readBy: ['npm', 'pnpm', 'yarn-classic', 'bun'],
    variables: /^npm_config_(?:(@[^:]+):)?registry$/i,
    files: (machine, folder) => [
      [[...machine.upFrom(folder, '.npmrc'), userNpmrc(machine), ...globalNpmrcs(machine)], parseRc],
    ],
  },
  {
    readBy: ['pnpm'],
    variables: /^pnpm_config_(?:(@[^:]+):)?registry$/i,
    files: (machine, folder) => [
      [
        [...machine.upFrom(folder, 'pnpm-workspace.yaml'), ...pnpmFiles(machine, 'config.yaml')],
        parsePnpmWorkspace,
      ],
      [[...pnpmFiles(machine, 'rc'), ...pnpmFiles(machine, 'auth.ini')], parseRc],
    ],
  },
  {
    readBy: ['yarn-classic'],
    variables: /^yarn_(?:(@[^:]+):)?registry$/i,
    files: (machine, folder) => [
      [
        [
          ...machine.upFrom(folder, '.yarnrc'),
          machine.inHome('.yarnrc'),
          ...prefixes(machine).map((prefix) => join(prefix, 'etc', 'yarnrc')),
          // Where it keeps root's, whatever the home folder is. It counts among the system's files.
          ...(machine.variable('PREFIX') ? [] : ['/usr/local/share/.yarnrc']),
        ],
        parseRc,
      ],
    ],
  },
  {
    readBy: ['yarn-berry'],
    variables: /^yarn_npm_registry_server$/i,
    files: (machine, folder) => {
      const name = machine.variable('YARN_RC_FILENAME') ?? '.yarnrc.yml';
      return [[[...machine.upFrom(folder, name), machine.inHome(name)], parseYarnrc]];
    },
  },
  {
    readBy: ['bun'],
    variables: /^bun_config_registry$/i,
    files: (machine, folder) => [
      [
        [
          ...machine.upFrom(folder, 'bunfig.toml'),
          ...machine.under('XDG_CONFIG_HOME', '.bunfig.toml'),
          machine.inHome('.bunfig.toml'),
        ],
        parseBunfig,
      ],
      [machine.under('XDG_CONFIG_HOME', '.npmrc'), parseRc],
    ],
  },
];

/**
 * The registries that an install in `folder` may use. A scope's counts whichever tool it is set for, as does all that
 * the repository sets. `manager` is undefined if no lockfile says which tool installs.
 */
export function configuredRegistries(
  machine: Machine,
  folder: string,
  manager: PackageManager | undefined,
): ScopedRegistry[] {
  return CHAINS.flatMap((chain) => {
    const all = registriesOf(chain, machine, folder);
    const general = all.find(({ scope }) => scope === DEFAULT_REGISTRY);
    const applies = manager === undefined || chain.readBy.includes(manager) || general?.isOwn;
    return all.filter((each) => each.scope !== DEFAULT_REGISTRY || (applies && each === general));
  });
}

/** What the tools' files for `folder` say, as far as they can be read. */
export function toolSettingsFor(machine: Machine, folder: string): ToolSettings[] {
  return CHAINS.flatMap((chain) => chain.files(machine, folder)).flatMap(([paths, parse]) =>
    paths.flatMap((path) => machine.read(path, parse) ?? []),
  );
}

function registriesOf(
  chain: Chain,
  machine: Machine,
  folder: string,
): (ScopedRegistry & { isOwn?: boolean })[] {
  const fromVariables = machine.variables(chain.variables).map(([place, address]) => ({
    scope: chain.variables.exec(place)?.[1] ?? DEFAULT_REGISTRY,
    address,
    place,
  }));
  const fromFiles = chain.files(machine, folder).flatMap(([paths, parse]) =>
    paths.flatMap((path) => {
      const settings = machine.read(path, parse);
      if (settings === undefined) {
        return [];
      }
      const [place, isOwn] = [machine.placeOf(path), isInside(machine.root, path)];
      // Within a file, the last line wins.
      return ((settings ?? UNREADABLE).registries ?? [])
        .flatMap(([scope, address]) => (address === undefined ? [] : { scope, address, place, isOwn }))
        .reverse();
    }),
  );
  // `npm run` sets its variable to what it has found, which need not be what this folder has.
  const isInherited = ({ address }: Registry): boolean =>
    /^https:\/\/registry\.(?:npmjs\.org|yarnpkg\.com)\/?$/.test(address);
  return [...fromVariables.filter((each) => !isInherited(each)), ...fromFiles];
}

function userNpmrc(machine: Machine): string {
  return machine.under('npm_config_userconfig')[0] ?? machine.inHome('.npmrc');
}

function globalNpmrcs(machine: Machine): string[] {
  const user = machine.read(userNpmrc(machine), parseRc);
  const named = machine.variable('npm_config_globalconfig') ?? user?.globalconfig;
  if (named) {
    return [machine.pathOf(named)];
  }
  const prefix = machine.variable('npm_config_prefix') ?? user?.prefix;
  const folders = prefix
    ? [machine.pathOf(prefix)]
    : [...prefixes(machine), ...machine.under('APPDATA', 'npm')];
  // The last is Debian's.
  return [...folders.map((each) => join(each, 'etc', 'npmrc')), '/etc/npmrc'];
}

function prefixes(machine: Machine): string[] {
  return machine.variable('PREFIX') ? machine.under('PREFIX') : machine.prefixesOf('node');
}

function pnpmFiles(machine: Machine, name: string): string[] {
  return [
    machine.inConfigHome('pnpm', name),
    machine.inHome('Library', 'Preferences', 'pnpm', name),
    ...machine.under('LOCALAPPDATA', 'pnpm', 'config', name),
  ];
}
