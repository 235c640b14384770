import { join } from 'node:path';
import type { PackageNode } from '../inventory-types';
import type { Machine } from '../machine';
import { isOpenRegistry, type Mirrors } from '../mirrors';
import type { Registry } from '../private-registries';
import { type Gemspec, parseGemspec } from './gemfile';

const PUBLIC_SERVERS = [
  'rubygems.org',
  'www.rubygems.org',
  'index.rubygems.org',
  'gems.ruby-china.com',
  'gem.coop',
];
const MIRROR = /^BUNDLE_MIRROR__(?:ALL|(?:HTTPS?:\/\/)?RUBYGEMS__ORG\/?)$/i;
/** Anything else could lead out of the folder. */
const FILE_NAME = /^\w[\w.-]*$/;

interface Setting {
  name: string;
  value: string;
  place: string;
}

export function isPublicServer(address: string, mirrors: Mirrors): boolean {
  // Bundler once had symbols for rubygems.org.
  return (
    /^(?:rubygems|gemcutter|rubyforge)$/.test(address) || isOpenRegistry(address, PUBLIC_SERVERS, mirrors)
  );
}

/** The lockfile names rubygems.org even where the settings put another server in its place. */
export function mirrorsOf(machine: Machine, folder: string): Registry[] {
  return settingsOf(machine, folder)
    .filter(({ name }) => MIRROR.test(name))
    .map(({ value, place }) => ({ address: value, place }));
}

/** From the specifications of installed gems, which RubyGems writes with plain values. */
export function addLicenses(nodes: readonly PackageNode[], machine: Machine, folder: string): void {
  const path =
    settingsOf(machine, folder).find(({ name }) => name === 'BUNDLE_PATH')?.value ?? 'vendor/bundle';
  const bundle = machine.pathOf(/^[~/]|^\w:/.test(path) ? path : folder + path);
  const homes = [
    ...machine.namesIn(join(bundle, 'ruby')).map((version) => join(bundle, 'ruby', version)),
    ...machine.under('GEM_HOME'),
  ];
  for (const home of homes.map((each) => join(each, 'specifications'))) {
    const names = machine.namesIn(home);
    for (const node of nodes.filter(({ name }) => FILE_NAME.test(name))) {
      const id = `${node.name}-${node.version}`;
      const file = names.find((name) => name === `${id}.gemspec` || name.startsWith(`${id}-`));
      node.license ??= file && machine.read(join(home, file), parseInstalled)?.license;
    }
  }
}

function parseInstalled(text: string): Gemspec {
  return parseGemspec('', text);
}

/** The project's first, then the environment's and the user's. */
function settingsOf(machine: Machine, folder: string): Setting[] {
  const inFile = (path: string): Setting[] =>
    (machine.read(path, parseConfig) ?? []).map(([name, value]) => ({
      name,
      value,
      place: machine.placeOf(path),
    }));
  const user = [...machine.under('BUNDLE_USER_CONFIG'), ...machine.under('BUNDLE_USER_HOME', 'config')];
  return [
    ...inFile(machine.under('BUNDLE_APP_CONFIG', 'config')[0] ?? machine.pathOf(`${folder}.bundle/config`)),
    ...machine.variables(/^BUNDLE_/).map(([name, value]) => ({ name, value, place: name })),
    ...inFile(user[0] ?? machine.inHome('.bundle', 'config')),
  ];
}

/** Bundler itself reads it by lines, and not as YAML. */
function parseConfig(text: string): [name: string, value: string][] {
  return [...text.matchAll(/^"?(BUNDLE_[^\s"]+)"?: +['"]?([^'"\n]*)/gm)].map(([, name = '', value = '']) => [
    name,
    value.trim(),
  ]);
}
