import * as z from 'zod';
import { parseJson } from '../npm/syntax';
import { licenseSchema, linksSchema, mapOf } from './composer-json';

const originSchema = z.object({ type: z.string().nullish(), url: z.string().nullish() }).nullish();
const namespacesSchema = mapOf(z.unknown()).transform(Object.keys);

const packageSchema = z.object({
  name: z.string().transform((name) => name.toLowerCase()),
  version: z.string(),
  type: z.string().default('library'),
  source: originSchema,
  dist: originSchema,
  'notification-url': z.string().nullish(),
  require: linksSchema,
  replace: linksSchema,
  provide: linksSchema,
  suggest: namespacesSchema.catch([]),
  license: licenseSchema,
  /** The package to use in its place, if there is one. */
  abandoned: z.union([z.boolean(), z.string()]).nullish(),
  bin: z.unknown().optional(),
  extra: namespacesSchema.catch([]),
  autoload: z
    .looseObject({ 'psr-4': namespacesSchema, 'psr-0': namespacesSchema })
    .catch({ 'psr-4': [], 'psr-0': [] }),
});
export type LockedPackage = z.infer<typeof packageSchema>;

const packagesSchema = z.array(packageSchema);
const lockSchema = z.object({ packages: packagesSchema, 'packages-dev': packagesSchema.nullish() });
/** Composer 1 wrote only the list. */
const installedSchema = z.union([
  packagesSchema.transform((packages) => ({ packages, 'dev-package-names': undefined })),
  z.object({ packages: packagesSchema, 'dev-package-names': z.array(z.string()).optional() }),
]);

export interface ComposerLock {
  packages: LockedPackage[];
  /** Undefined if the file does not say. */
  devNames: ReadonlySet<string> | undefined;
}

export function parseComposerLock(text: string): ComposerLock {
  const lock = lockSchema.parse(parseJson(text));
  const dev = lock['packages-dev'] ?? [];
  return { packages: [...lock.packages, ...dev], devNames: new Set(dev.map(({ name }) => name)) };
}

export function parseInstalled(text: string): ComposerLock {
  const { packages, 'dev-package-names': dev } = installedSchema.parse(parseJson(text));
  return { packages, devNames: dev && new Set(dev) };
}
