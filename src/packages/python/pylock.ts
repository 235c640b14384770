import * as z from 'zod';
import { FileFault } from '../../base/file-fault';
import { readToml } from '../../platform/toml';
import type { PackageSource } from '../../report/details/dependencies';
import { isOpenRegistry, type Mirrors } from '../mirrors';
import { PackageList } from '../package-list';
import type { PythonLock } from './lock';
import { linkRequirements } from './pdm-lock';
import { isPublicIndex, normalName } from './requirement';

const PUBLIC_FILES = ['files.pythonhosted.org'];

const name = z.string().transform(normalName);
const text = z.string().optional();
const fileSchema = z.object({ url: text, path: text });
const packageSchema = z.object({
  name,
  version: text,
  index: text,
  vcs: z.object({}).optional(),
  directory: fileSchema.optional(),
  archive: fileSchema.optional(),
  sdist: fileSchema.optional(),
  wheels: z.array(fileSchema).default([]),
  dependencies: z.array(z.object({ name, version: text })).optional(),
  tool: z.object({ pdm: z.object({ dependencies: z.array(z.string()).optional() }).optional() }).optional(),
});
type Locked = z.infer<typeof packageSchema>;

const lockSchema = z.object({ 'lock-version': z.string(), packages: z.array(packageSchema) });

/** PEP 751. The graph is optional, and PDM keeps it in a table of its own. */
export function parsePylock(source: string, mirrors: Mirrors): PythonLock {
  const { 'lock-version': format, packages } = lockSchema.parse(readToml(source));
  if (!/^1(?:\.|$)/.test(format)) {
    throw new FileFault('its lock-version is not 1');
  }
  const own = packages.find(({ directory }) => /^\.[/\\]?$/.test(directory?.path ?? ''));
  const list = new PackageList();
  const entries = packages
    .filter((locked) => locked !== own)
    .map((locked) => ({
      locked,
      node: list.add({
        name: locked.name,
        version: locked.version ?? null,
        source: sourceOf(locked, mirrors),
      }),
    }));
  for (const { node, locked } of entries) {
    linkRequirements(list, node, locked.tool?.pdm?.dependencies ?? []);
    for (const edge of locked.dependencies ?? []) {
      for (const target of list
        .named(edge.name)
        .filter(({ version }) => (edge.version ?? version) === version)) {
        list.link(node, target);
      }
    }
  }
  return {
    list,
    members: [{ name: own?.name, folder: '.' }],
    lacksGraph: !packages.some(({ dependencies, tool }) => dependencies ?? tool?.pdm?.dependencies),
    ofUnknownIndex: entries.filter(({ locked }) => addressOf(locked) === undefined).map(({ node }) => node),
  };
}

function addressOf({ index, sdist, wheels }: Locked): string | undefined {
  return index ?? [sdist, ...wheels].find((file) => file?.url)?.url;
}

function sourceOf(locked: Locked, mirrors: Mirrors): PackageSource {
  const { vcs, directory, archive } = locked;
  if (vcs || directory || archive) {
    return vcs ? 'git' : archive?.url ? 'url' : 'path';
  }
  const address = addressOf(locked);
  return address === undefined ||
    isPublicIndex(address, mirrors) ||
    isOpenRegistry(address, PUBLIC_FILES, mirrors)
    ? 'registry'
    : 'private';
}
