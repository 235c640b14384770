import { parse as parseToml, TomlError } from 'smol-toml';
import * as z from 'zod';
import { refuseMergeConflict } from '../../base/file-fault';
import { folderOf, type ProjectFiles } from '../project-files';
import { type Catalogs, catalogsShape } from './manifest';
import { orBlank, parseYaml, rangesSchema, syntaxFault } from './syntax';

/** The key, beside those such as `@scope`, of the registry for everything else. */
export const DEFAULT_REGISTRY = 'default';

type Registries = [scope: string, url: string | undefined][];

/** What one of the package managers' own files says. Tokens in them are never kept. */
export interface ToolSettings extends Catalogs {
  registries: Registries;
  /** pnpm's workspace. */
  memberGlobs?: string[];
  /** Where an `.npmrc` says that the global one is. */
  prefix?: string | undefined;
  globalconfig?: string | undefined;
  /** It signs in to npm's own registry. */
  hasToken?: boolean;
  /** The one that `npm login --scope` or `npm init` is to use. */
  scope?: string | undefined;
}

const url = z.string().optional();
const isGiven = z
  .unknown()
  .optional()
  .transform((value) => value !== undefined);
/** A scope with a token of its own has restricted packages, even on npm's registry. */
const RESTRICTED = '';

const pnpmSchema = z.object({
  packages: orBlank(z.array(z.string())),
  registry: url,
  overrides: z.unknown().optional(),
  registries: rangesSchema.catch({ [DEFAULT_REGISTRY]: '' }),
  ...catalogsShape,
});

const yarnSchema = z.object({
  npmRegistryServer: url,
  npmAuthToken: isGiven,
  npmScopes: orBlank(z.record(z.string(), z.object({ npmRegistryServer: url, npmAuthToken: isGiven }))),
  ...catalogsShape,
});

// A registry with only a token is the public one.
const bunRegistry = z.union([z.string(), z.object({ url }).transform((registry) => registry.url)]);
const bunSchema = z.object({
  install: z
    .object({ registry: bunRegistry.optional(), scopes: z.record(z.string(), bunRegistry).optional() })
    .optional(),
});

export const scopeKey = (scope: string): string => (scope.startsWith('@') ? scope : `@${scope}`);

/** `.npmrc` has `key=value` lines, and Yarn 1's `.yarnrc` has `"key" "value"`. */
export function parseRc(text: string): ToolSettings {
  refuseMergeConflict(text);
  const lines = text.matchAll(/^[ \t]*["']?(?:--)?(?:(@[^:\s]+):)?registry["']?[ \t=]+["']?([^\s"';]*)/gim);
  const pathIn = (key: string): string | undefined =>
    new RegExp(`^[ \\t]*${key}[ \\t]*=[ \\t]*"?([^"\\n]+)`, 'm')
      .exec(text)?.[1]
      ?.trim()
      .replace(/^\$\{HOME\}/, '~');
  return {
    registries: [...lines].map(([, scope = DEFAULT_REGISTRY, address]) => [scope, address]),
    prefix: pathIn('prefix'),
    globalconfig: pathIn('globalconfig'),
    hasToken: /^[ \t]*"?(?:\/\/registry\.(?:npmjs\.org|yarnpkg\.com)\/?:)?_auth/m.test(text),
    scope: pathIn('scope'),
  };
}

export function parsePnpmWorkspace(text: string): ToolSettings {
  const { packages, registry, registries, overrides, ...catalogs } = pnpmSchema.parse(
    parseYaml(text)[0] || {},
  );
  return {
    ...catalogs,
    pnpmOverrides: overrides,
    memberGlobs: packages ?? [],
    registries: [[DEFAULT_REGISTRY, registry], ...Object.entries(registries ?? {})],
  };
}

export function parseYarnrc(text: string): ToolSettings {
  const { npmRegistryServer, npmAuthToken, npmScopes, ...catalogs } = yarnSchema.parse(
    parseYaml(text)[0] || {},
  );
  const scopes: Registries = Object.entries(npmScopes ?? {}).map(([scope, each]) => [
    scopeKey(scope),
    each.npmRegistryServer ?? (each.npmAuthToken ? RESTRICTED : undefined),
  ]);
  return {
    ...catalogs,
    registries: [[DEFAULT_REGISTRY, npmRegistryServer], ...scopes],
    hasToken: npmAuthToken,
  };
}

export function parseBunfig(text: string): ToolSettings {
  refuseMergeConflict(text);
  try {
    const { install } = bunSchema.parse(parseToml(text));
    const scopes: Registries = Object.entries(install?.scopes ?? {}).map(([scope, address]) => [
      scopeKey(scope),
      address ?? RESTRICTED,
    ]);
    return { registries: [[DEFAULT_REGISTRY, install?.registry], ...scopes] };
  } catch (error) {
    throw error instanceof TomlError ? syntaxFault('TOML', text, error.line) : error;
  }
}

const PARSERS = {
  'pnpm-workspace.yaml': parsePnpmWorkspace,
  '.yarnrc.yml': parseYarnrc,
  '.yarnrc': parseRc,
  '.npmrc': parseRc,
  'bunfig.toml': parseBunfig,
};

/** A file that cannot be read might have named a private registry. */
export const UNREADABLE: ToolSettings = { registries: [[DEFAULT_REGISTRY, '']] };

/** By folder. */
export function readToolSettings(files: ProjectFiles): Map<string, ToolSettings[]> {
  const byFolder = new Map<string, ToolSettings[]>();
  for (const [name, parse] of Object.entries(PARSERS)) {
    for (const path of files.named(name)) {
      const folder = folderOf(path);
      byFolder.set(folder, [...(byFolder.get(folder) ?? []), files.read(path, parse) ?? UNREADABLE]);
    }
  }
  return byFolder;
}
