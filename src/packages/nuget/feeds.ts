import { join } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../../base/json';
import { walkXml } from '../../platform/xml';
import type { PackageNode } from '../inventory-types';
import type { Machine } from '../machine';
import { isOpenRegistry, type Mirrors } from '../mirrors';
import { type Registry, withhold } from '../private-registries';

const PUBLIC_FEEDS = [
  'api.nuget.org',
  'www.nuget.org',
  'nuget.org',
  'nuget.cdn.azure.cn',
  'pkgs.dev.azure.com/dnceng/public',
];
/** What Visual Studio and the SDK bring along, which is all from nuget.org. */
const BUNDLED_FEED = /Microsoft SDKs[/\\]NuGetPackages|NuGetFallbackFolder|library-packs/i;
const CONFIG_NAMES = ['nuget.config', 'NuGet.config', 'NuGet.Config'];
/** Anything else could lead out of the packages folder. */
const PATH_PART = /^\w[\w.+-]*$/;

/** An element of a section. For a mapping, `key` is the feed and `value` one pattern. */
interface Setting {
  section: string;
  action: string;
  key: string;
  value: string;
}

interface Feed extends Registry {
  key: string;
}

export function isPublicFeed(address: string, mirrors: Mirrors): boolean {
  return isOpenRegistry(address, PUBLIC_FEEDS, mirrors);
}

/** Takes spelling, licence and origin from the packages that are on this machine, and withholds what may be private. */
export function addMachineFacts(
  nodes: readonly PackageNode[],
  { folder, extraFeeds }: { folder: string; extraFeeds: readonly Registry[] },
  machine: Machine,
  mirrors: Mirrors,
): void {
  const isClosed = ({ address }: Registry): boolean =>
    !isPublicFeed(address, mirrors) && !BUNDLED_FEED.test(address);
  const home = machine.under('NUGET_PACKAGES')[0] ?? machine.inHome('.nuget', 'packages');
  for (const node of nodes.filter(
    ({ name, version }) => PATH_PART.test(name) && PATH_PART.test(version ?? ''),
  )) {
    const id = node.name.toLowerCase();
    const installed = join(home, id, node.version?.toLowerCase() ?? '');
    const nuspec = machine.read(join(installed, `${id}.nuspec`), parseNuspec);
    // OSV matches the publisher's letter case, which a project need not keep.
    node.name = nuspec?.id.toLowerCase() === id ? nuspec.id : node.name;
    node.license = nuspec?.license || undefined;
    const address = machine.read(join(installed, '.nupkg.metadata'), parseOrigin);
    if (address) {
      const origin = { address, place: 'NuGet’s packages folder' };
      node.isPublic = !isClosed(origin);
      withhold([node], [origin]);
    }
  }
  withhold(nodes, [...feedsOf(machine, folder), ...extraFeeds].filter(isClosed));
}

/** The user's files first, and then each folder's down to the project. A later one can clear what came before. */
function feedsOf(machine: Machine, folder: string): Registry[] {
  const homes = [
    ...machine.under('APPDATA', 'NuGet'),
    machine.inHome('.nuget', 'NuGet'),
    machine.inConfigHome('NuGet'),
  ];
  const added = [
    ...machine.under('NUGET_COMMON_APPLICATION_DATA', 'NuGet', 'Config'),
    ...machine.variables(/^ProgramFiles\(x86\)$/i).map(([, path]) => join(path, 'NuGet', 'Config')),
    machine.isMac ? '/Library/Application Support/NuGet/Config' : '/etc/opt/NuGet/Config',
    ...homes.map((home) => join(home, 'config')),
  ].flatMap((each) =>
    machine.namesIn(each).flatMap((name) => (/\.config$/i.test(name) ? join(each, name) : [])),
  );
  const paths = [
    ...added,
    ...homes.flatMap((home) => CONFIG_NAMES.map((name) => join(home, name))),
    ...machine.upFrom(folder, ...CONFIG_NAMES).reverse(),
  ];
  const files = paths.map((path) => ({
    place: machine.placeOf(path),
    settings: machine.read(path, parseConfig),
  }));
  const inForce = (section: string): Feed[] => {
    let feeds: Feed[] = [];
    for (const { place, settings } of files) {
      for (const { action, key, value } of (settings ?? []).filter((each) => each.section === section)) {
        feeds = feeds.filter((feed) => action === 'package' || (action !== 'clear' && feed.key !== key));
        feeds.push(...(action === 'add' || action === 'package' ? [{ key, address: value, place }] : []));
      }
    }
    return feeds;
  };
  const disabled = inForce('disabledpackagesources').filter(({ address }) => !/^false$/i.test(address));
  const patterns = inForce('packagesourcemapping');
  return [
    ...inForce('packagesources')
      .filter(({ key }) => !disabled.some((each) => each.key === key))
      .map((feed) => ({
        ...feed,
        serves: (name: string) => isMappedTo(feed.key, name.toLowerCase(), patterns),
      })),
    ...files.filter(({ settings }) => settings === null).map(({ place }) => ({ address: '', place })),
  ];
}

/** Only the feeds with the most specific pattern are asked. With no match, or no mapping, any may have it. */
function isMappedTo(key: string, name: string, patterns: readonly Feed[]): boolean {
  const fits = patterns.map(({ address }) => {
    const pattern = address.toLowerCase();
    const matchesStart = pattern.endsWith('*') && name.startsWith(pattern.slice(0, -1));
    return pattern === name ? Infinity : matchesStart ? pattern.length : 0;
  });
  const best = fits.reduce((most, fit) => Math.max(most, fit), 0);
  return best === 0 || patterns.some((each, index) => each.key === key && fits[index] === best);
}

/** Credentials are in a section of their own, which is never asked for. */
function parseConfig(text: string): Setting[] {
  const settings: Setting[] = [];
  const open: string[] = [];
  let lastKey = '';
  walkXml(text, {
    open(tag, { key, value, pattern }) {
      open.push(tag.toLowerCase());
      lastKey = key?.toLowerCase() ?? lastKey;
      if (open.length > 2) {
        settings.push({
          section: open[1] ?? '',
          action: tag.toLowerCase(),
          key: lastKey,
          value: (pattern ?? value ?? '').trim(),
        });
      }
    },
    close: () => void open.pop(),
  });
  return settings;
}

function parseNuspec(text: string): { id: string; license: string } {
  const found = { id: '', license: '' };
  let field: keyof typeof found | undefined;
  walkXml(text, {
    open(tag, { type }) {
      field = tag === 'id' || (tag === 'license' && type === 'expression') ? tag : undefined;
    },
    text(piece) {
      if (field) {
        found[field] ||= piece.trim();
      }
    },
  });
  return found;
}

function parseOrigin(text: string): string | undefined {
  return z.object({ source: z.string().nullish() }).parse(parseJson(text)).source ?? undefined;
}
