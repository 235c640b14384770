import * as z from 'zod/mini';
import { dismissalSchema, locationSchema, severitySchema } from '../finding';

/** OSV's names. */
export const ecosystemSchema = z.enum([
  'npm',
  'PyPI',
  'Go',
  'crates.io',
  'Maven',
  'NuGet',
  'Packagist',
  'RubyGems',
]);
export type Ecosystem = z.infer<typeof ecosystemSchema>;

/** Only `registry` packages are looked up. `private` came from a registry that is not the public one. */
export const packageSourceSchema = z.enum(['registry', 'private', 'git', 'url', 'path']);
export type PackageSource = z.infer<typeof packageSourceSchema>;

export const versionGapSchema = z.enum(['none', 'patch', 'minor', 'major']);
export type VersionGap = z.infer<typeof versionGapSchema>;

export const licenseKindSchema = z.enum([
  'permissive',
  'weak-copyleft',
  'copyleft',
  'network-copyleft',
  'proprietary',
  'unknown',
]);
export type LicenseKind = z.infer<typeof licenseKindSchema>;

const placeSchema = z.object({ file: z.string(), line: z.int() });

/** One version of one package, however many projects use it. Null stands for unknown. */
export const packageSchema = z.object({
  ecosystem: ecosystemSchema,
  name: z.string(),
  version: z.nullable(z.string()),
  direct: z.nullable(z.boolean()),
  /** True if only development needs it. */
  dev: z.nullable(z.boolean()),
  /** An SPDX expression where it can be read as one. */
  license: z.nullable(z.string()),
  licenseKind: licenseKindSchema,
  source: packageSourceSchema,
  /** Where manifests ask for it. `range` is as written. */
  declared: z.array(z.object({ ...locationSchema.shape, range: z.string() })),
  /** The shortest way to it, as positions in `packages`: from a direct dependency to its parent. */
  chain: z.array(z.int()),
  /** Every package that depends on it, as positions in `packages`. */
  parents: z.array(z.int()),
  latest: z.optional(z.string()),
  gap: z.optional(versionGapSchema),
  /** The publisher's reason, which may be empty. */
  deprecated: z.optional(z.string()),
  installedBytes: z.optional(z.int()),
  /** The first few places that import it. Null if imports cannot be matched to this package. */
  imports: z.nullable(z.array(placeSchema)),
});
export type Package = z.infer<typeof packageSchema>;

/** What this code does with the affected part. No state says that it never runs: other packages' code is not read. */
export const reachSchema = z.object({
  state: z.enum([
    'called',
    'possibly-called',
    'no-call-found',
    'imported',
    'not-shipped',
    'no-import-found',
    'unknown',
  ]),
  /** Plain text. */
  explanation: z.string(),
  /** The first few calls or imports. */
  places: z.array(placeSchema),
});
export type Reach = z.infer<typeof reachSchema>;

/** One advisory, for one package that it affects. */
export const advisorySchema = z.object({
  id: z.string(),
  aliases: z.array(z.string()),
  /** A position in `packages`. */
  package: z.int(),
  /** Plain text, untrusted. */
  summary: z.string(),
  /** Null if the advisory has no rating. */
  severity: z.nullable(severitySchema),
  score: z.nullable(z.number()),
  /** The smallest later version without it, if there is one. */
  fixedIn: z.nullable(z.string()),
  /** Where it names no fix, but the last version that it affects. */
  lastAffected: z.optional(z.string()),
  /** The package itself is malicious. It then has no `reach`, since installing it is enough. */
  malware: z.optional(z.literal(true)),
  reach: z.optional(reachSchema),
  url: z.string(),
  findingId: z.string(),
  /** All its findings, one for each project. `findingId` is the first that is not dismissed. */
  findingIds: z.optional(z.array(z.string())),
  dismissal: z.optional(dismissalSchema),
});
export type Advisory = z.infer<typeof advisorySchema>;

/** What to do about one direct dependency, or about a package whose way in is unknown. */
export const upgradeSchema = z.object({
  /** A position in `packages`. */
  package: z.int(),
  manifest: z.string(),
  /** Positions in `advisories`: its own, and those of what it brings in. */
  advisories: z.array(z.int()),
  /** The way from this dependency to each affected package, as positions in `packages`, with both ends. */
  chains: z.optional(z.array(z.array(z.int()))),
  /** The smallest version that fixes its own advisories. Null if it has none, or they have no fix. */
  target: z.nullable(z.string()),
  /** Whether the declared ranges already allow the fixes. Null if that cannot be told. */
  fitsRange: z.nullable(z.boolean()),
  /** To be run in the manifest's folder. */
  command: z.nullable(z.string()),
  /** Plain text: what the command does, or what to do in its place. */
  explanation: z.string(),
});
export type Upgrade = z.infer<typeof upgradeSchema>;

/** How far one service answered. */
export const lookupStateSchema = z.object({
  state: z.enum(['checked', 'partly', 'not-checked']),
  /** Why it is not `checked`, with the remedy. */
  reason: z.optional(z.string()),
  /** Packages that were answered for, and those left out as private, local or of unknown version. */
  answered: z.int(),
  leftOut: z.int(),
  /** When the oldest reply that was used was fetched. */
  asOf: z.optional(z.string()),
});
export type LookupState = z.infer<typeof lookupStateSchema>;

export const dependenciesDetailsSchema = z.object({
  /** One for each lockfile, or for a manifest that has none. */
  projects: z.array(
    z.object({
      ecosystem: ecosystemSchema,
      manager: z.string(),
      manifests: z.array(z.string()),
      lockfile: z.nullable(z.string()),
      license: z.nullable(z.string()),
      packages: z.int(),
      /** The longest of the shortest chains; a direct dependency is at 1. */
      depth: z.nullable(z.int()),
      /** Sentences on what these files cannot tell. */
      limits: z.array(z.string()),
    }),
  ),
  packages: z.array(packageSchema),
  /** Sentences on why `packages` may lack a package or a version. Empty if it is complete. */
  gaps: z.optional(z.array(z.string())),
  checks: z.object({
    advisories: z.boolean(),
    outdated: z.boolean(),
    licenses: z.boolean(),
    transitive: z.boolean(),
  }),
  /** True only if OSV answered for every package that could be asked about. */
  advisoriesChecked: z.boolean(),
  lookups: z.object({ advisories: lookupStateSchema, registry: lookupStateSchema }),
  advisories: z.array(advisorySchema),
  /** Most urgent first, by code's own order. */
  upgrades: z.array(upgradeSchema),
  /** Largest group first. `packages` are positions. */
  licenses: z.array(
    z.object({
      license: z.nullable(z.string()),
      kind: licenseKindSchema,
      packages: z.array(z.int()),
      problem: z.optional(z.enum(['denied', 'not-allowed', 'conflict'])),
    }),
  ),
  duplicates: z.array(
    z.object({ ecosystem: ecosystemSchema, name: z.string(), versions: z.array(z.string()) }),
  ),
  /** Null if nothing is installed. */
  installedBytes: z.nullable(z.int()),
  /** Large packages that browser code imports. `bytes` includes what they bring in. */
  heavy: z.array(z.object({ package: z.int(), bytes: z.int(), importedBy: z.array(placeSchema) })),
  unused: z.array(z.object({ name: z.string(), manifest: z.string() })),
  undeclared: z.array(z.object({ name: z.string(), manifest: z.string(), importedBy: z.array(placeSchema) })),
  /** The model's opinion, in its order. Texts are Markdown, untrusted. */
  advice: z.object({
    upgrades: z.array(
      z.object({
        package: z.int(),
        breakingRisk: z.enum(['low', 'medium', 'high']),
        reason: z.string(),
        advisories: z.array(z.string()),
      }),
    ),
    alternatives: z.array(z.object({ package: z.int(), alternative: z.string(), reason: z.string() })),
  }),
});
export type DependenciesDetails = z.infer<typeof dependenciesDetailsSchema>;
