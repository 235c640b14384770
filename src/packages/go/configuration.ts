import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import picomatch from 'picomatch';
import type { PackageNode } from '../inventory-types';
import type { Machine } from '../machine';
import { isOpenRegistry, type Mirrors } from '../mirrors';
import { type Registry, withhold } from '../private-registries';

const PRIVATE_PATTERNS = ['GOPRIVATE', 'GONOPROXY', 'GONOSUMDB', 'GOINSECURE'];
const PUBLIC_PROXIES = ['proxy.golang.org', 'goproxy.io', 'goproxy.cn', 'proxy.golang.com.cn'];
/** Hosts on which only an open-source project itself publishes. */
const PUBLIC_PATH =
  /^(?:(?:golang|google\.golang|go\.mongodb|modernc|gonum)\.org|gopkg\.in|(?:sigs\.)?k8s\.io|cloud\.google\.com|go\.uber\.org|go\.(?:opentelemetry|opencensus|etcd)\.io|go\.yaml\.in|gorm\.io|filippo\.io)(?:\/|$)/;

/** Marks the modules that the go command's settings call private, or that may come from a company's proxy. */
export function markPrivateModules(nodes: readonly PackageNode[], machine: Machine, mirrors: Mirrors): void {
  const files = environmentFiles(machine);
  /** The one that holds comes first. */
  const valuesOf = (name: string): Registry[] =>
    [
      { address: machine.variable(name) ?? '', place: name },
      ...files.map((path) => ({
        address: machine.read(path, parseEnvironment)?.get(name) ?? '',
        place: `${name} in ${machine.placeOf(path)}`,
      })),
    ].filter(({ address }) => address !== '');
  const itemsOf = (value: Registry | undefined, separator: RegExp): Registry[] =>
    value?.address
      .split(separator)
      .map((item) => ({ address: item.trim().replace(/\/$/, ''), place: value.place }))
      .filter(({ address }) => !['', 'none', 'direct', 'off'].includes(address)) ?? [];

  const patterns = PRIVATE_PATTERNS.flatMap(valuesOf).flatMap((value) => itemsOf(value, /,/));
  const named = patterns.filter(({ address }) => address !== '*').map(({ address }) => address);
  const isNamed = picomatch(
    named.flatMap((glob) => [glob, `${glob}/**`]),
    { nocase: true, nonegate: true, dot: true },
  );
  const cache = moduleCache(machine, (name) => valuesOf(name)[0]?.address);
  for (const node of nodes.filter(({ source }) => source === 'registry')) {
    if (isNamed(node.name)) {
      node.source = 'private';
    } else if (PUBLIC_PATH.test(node.name) || isInChecksumDatabase(cache, node)) {
      node.isPublic = true;
    }
  }

  // The go command itself tells the public checksum database of every module that the patterns leave.
  const isRestPublic =
    named.length > 0 && (valuesOf('GOSUMDB')[0]?.address ?? 'sum.golang.org').startsWith('sum.golang.');
  const proxies = itemsOf(valuesOf('GOPROXY')[0], /[,|]/)
    .map(({ address, place }) => ({
      address: address.includes('://') ? address : `https://${address}`,
      place,
    }))
    .filter(({ address }) => !isOpenRegistry(address, PUBLIC_PROXIES, mirrors));
  const unreadable = files.filter((path) => machine.read(path, parseEnvironment) === null);
  withhold(nodes, [
    ...(isRestPublic ? [] : proxies),
    ...patterns.filter(({ address }) => address === '*'),
    ...unreadable.map((path) => ({ address: '', place: machine.placeOf(path) })),
  ]);
}

/** What `go env -w` writes, then the toolchain's defaults. */
function environmentFiles(machine: Machine): string[] {
  const usual = machine.isWindows
    ? machine.under('APPDATA', 'go', 'env')
    : [
        machine.isMac
          ? machine.inHome('Library', 'Application Support', 'go', 'env')
          : machine.inConfigHome('go', 'env'),
      ];
  const named = machine.variable('GOENV');
  const roots = machine.variable('GOROOT') ? machine.under('GOROOT') : machine.prefixesOf('go');
  return [
    ...(named === undefined ? usual : named === 'off' ? [] : machine.under('GOENV')),
    ...roots.map((root) => join(root, 'go.env')),
  ];
}

function parseEnvironment(text: string): Map<string, string> {
  return new Map(
    [...text.matchAll(/^([A-Z]\w*)=(.*)/gm)].map(([, name = '', value = '']) => [name, value.trim()]),
  );
}

function moduleCache(machine: Machine, setting: (name: string) => string | undefined): string {
  const workspace = setting('GOPATH')?.split(delimiter)[0] ?? machine.inHome('go');
  return setting('GOMODCACHE') ?? join(workspace, 'pkg', 'mod');
}

/** The go command keeps the public database's answers, with `!` before each capital that it has lowered. */
function isInChecksumDatabase(cache: string, { name, version }: PackageNode): boolean {
  const file = `${name}@${version}`.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`);
  return !file.includes('..') && existsSync(join(cache, 'cache/download/sumdb/sum.golang.org/lookup', file));
}
