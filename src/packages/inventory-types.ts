import type { Ecosystem, PackageSource } from '../report/details/dependencies';
import type { Location } from '../report/finding';
import type { LocalFiles } from '../workspace/local-files';
import type { PublishedPoms } from './jvm/published-pom';
import type { Environment } from './machine';
import type { Mirrors } from './mirrors';

export const PACKAGE_MANAGERS = [
  'npm',
  'pnpm',
  'yarn-classic',
  'yarn-berry',
  'bun',
  'pip',
  'poetry',
  'uv',
  'pipenv',
  'pdm',
  'pylock',
  'go',
  'cargo',
  'maven',
  'gradle',
  'dotnet',
  'nuget',
  'composer',
  'bundler',
] as const;
export type PackageManager = (typeof PACKAGE_MANAGERS)[number];

/** OSV's name for Go's standard library. */
export const GO_LIBRARY = 'stdlib';

/** One version of one outside package. The project's own workspace members are not packages. */
export interface PackageNode {
  /** The registry's name, not an alias: PEP 503 for PyPI, `group:artifact` for Maven. */
  name: string;
  /** Null if the files give only a range. Go's keep their `v`. */
  version: string | null;
  source: PackageSource;
  /** Set if it is `private` only because it may come from this registry, which is described for a report. */
  mayComeFrom?: string | undefined;
  /** Something shows that it is on the public registry, which is more than that nothing speaks against it. */
  isPublic?: boolean | undefined;
  /**
   * `node` is a position in the project's `nodes`. `range` is what this package asks for, where the lockfile says.
   * `fixedBy` names the package whose archive holds that copy, or a lockfile for it.
   */
  dependencies: { node: number; range?: string; fixedBy?: string }[];
  /** What sets its version, whatever its parents ask for. */
  pin?: Pin | undefined;
  /** What the files state outright, for formats whose graph cannot tell. */
  dev?: boolean;
  indirect?: boolean;
  license?: string | undefined;
  deprecated?: string;
  /** Its own files on disk, if it is installed. */
  installedBytes?: number;
  /** Python's top-level modules, from installed metadata; PHP's namespaces; the files that a Gemfile requires. */
  importNames?: string[];
  /** Metadata shows that it can be of use with no import, as a peer, a plugin, a program or a driver can. */
  needsNoImport?: boolean;
  /** It exists to bring in other packages, so that code may use those without asking for them. */
  isBundle?: boolean;
}

export interface Pin {
  /** For a sentence, such as `"overrides" in package.json`. */
  by: string;
  range: string;
  /** Its path in `package.json`, if one entry there holds for the whole tree. */
  key?: string;
}

/** A manifest's request for a package. The location covers its name. */
export interface Declaration extends Location {
  node: number;
  /** As the manifest and imports write it, which may be an alias. */
  name: string;
  /** As written, with properties and catalogues resolved. Empty if any version will do. */
  range: string;
  kind: 'production' | 'development' | 'optional' | 'peer' | 'build';
  /** The extra, group, scope, section or .NET project, if a command has to name it. */
  group?: string;
  /** The file in which to change its version, if the tool's command would drop a part of the entry. */
  editIn?: string | undefined;
}

/** One lockfile with its manifests, or a manifest that has none. */
export interface PackageProject {
  ecosystem: Ecosystem;
  manager: PackageManager;
  manifests: string[];
  lockfile: string | null;
  /** The names of the project's own packages. */
  ownNames: string[];
  /** As its first manifest states it. */
  license: string | null;
  nodes: PackageNode[];
  declarations: Declaration[];
  /** False if the files do not say which package brings in which. */
  hasGraph: boolean;
  /** False if packages may be installed that `nodes` lacks. `limits` says why. */
  isComplete: boolean;
  /** Sentences on what these files cannot tell. */
  limits: string[];
  /** Maven's POMs that were not found, and may be named to a look-up service. */
  wantedPoms?: { name: string; version: string }[] | undefined;
}

export interface Inventory {
  projects: PackageProject[];
  /** Files that could not be used. `cause` is a `FileFault`'s message. */
  faults: { file: string; cause: string }[];
}

/** Reads one ecosystem's files. It runs in a worker, and one bad file never hides another. */
export type EcosystemReader = (files: LocalFiles, options: InventoryOptions) => Inventory;

export interface InventoryOptions {
  /** Also read licences, sizes and module names from installed packages. */
  installed: boolean;
  /** Packages from these count as public. */
  mirrors: Mirrors;
  /** Globs of names that count as public, whichever registry may serve them. */
  publicPackages: readonly string[];
  environment: Environment;
  /** What was looked up after an earlier reading. With it, only Maven's and Gradle's files are read. */
  publishedPoms?: PublishedPoms | undefined;
}
