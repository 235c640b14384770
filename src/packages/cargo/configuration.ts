import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { readToml } from '../../platform/toml';
import type { PackageNode } from '../inventory-types';
import type { Machine } from '../machine';
import { isOpenRegistry, type Mirrors } from '../mirrors';
import { type Registry, withhold } from '../private-registries';

const PUBLIC_INDEXES = ['index.crates.io', 'github.com/rust-lang/crates.io-index', 'rsproxy.cn'];
const NAMES = ['config', 'config.toml'];

const text = z.string().optional();
const configSchema = z.object({
  source: z.record(z.string(), z.object({ 'replace-with': text, registry: text })).default({}),
  registries: z.record(z.string(), z.object({ index: text })).default({}),
});

/** Cargo.lock names crates.io even where the configuration puts another registry in its place. */
export function markReplacedCrates(
  nodes: readonly PackageNode[],
  machine: Machine,
  folder: string,
  mirrors: Mirrors,
): void {
  const home = machine.under('CARGO_HOME')[0] ?? machine.inHome('.cargo');
  const paths = [
    ...machine.upFrom(folder, ...NAMES.map((name) => join('.cargo', name))),
    ...NAMES.map((name) => join(home, name)),
  ];
  const registries = replacementsIn(machine, paths).filter(
    ({ address }) => !isOpenRegistry(address.replace(/^sparse\+/, ''), PUBLIC_INDEXES, mirrors),
  );
  const cache = join(home, 'registry', 'cache');
  const fromCratesIo = machine.namesIn(cache).filter((name) => name.startsWith('index.crates.io-'));
  const wasDownloaded = ({ name, version }: PackageNode): boolean =>
    fromCratesIo.some((each) => existsSync(join(cache, each, `${name}-${version}.crate`)));
  withhold(registries.length > 0 ? nodes.filter((node) => !wasDownloaded(node)) : [], registries);
}

/** Follows `replace-with` from crates.io. Of each key, the nearest file decides. A folder of copies is no registry. */
function replacementsIn(machine: Machine, paths: readonly string[]): Registry[] {
  const files = paths.map((path) => ({
    place: machine.placeOf(path),
    config: machine.read(path, parseConfig),
  }));
  const seen = new Set(['crates-io']);
  let last = 'crates-io';
  for (const name of seen) {
    last = name;
    seen.add(files.map(({ config }) => config?.source[name]?.['replace-with']).find(Boolean) ?? name);
  }
  const variable = `CARGO_REGISTRIES_${last.replace(/\W/g, '_').toUpperCase()}_INDEX`;
  const found = [
    { address: machine.variable(variable), place: variable },
    ...files.map(({ place, config }) => ({
      address: config?.source[last]?.registry ?? config?.registries[last]?.index,
      place,
    })),
  ].flatMap(({ address, place }) => (address === undefined ? [] : { address, place }));
  const unreadable = files
    .filter(({ config }) => config === null)
    .map(({ place }) => ({ address: '', place }));
  return [...found.slice(0, 1), ...unreadable];
}

function parseConfig(source: string): z.infer<typeof configSchema> {
  return configSchema.parse(readToml(source));
}
