import type { Ecosystem, LookupState } from '../../report/details/dependencies';
import type { Severity } from '../../report/finding';
import type { Problem } from '../../report/report';
import type { PublishedPom } from '../jvm/published-pom';

/** A package from a public registry. */
export interface PackageVersion {
  ecosystem: Ecosystem;
  name: string;
  version: string;
}

/** A function, or without a `name` a whole module, that an advisory names. */
export interface AffectedCode {
  /** What an import names: a Go package's path, or else the first part of a qualified name. */
  module: string;
  /** The parts after that, such as a type and its method. */
  name: string[];
}

/** An advisory for one version of one package, with its aliases merged into it. */
export interface KnownAdvisory {
  id: string;
  aliases: string[];
  summary: string;
  severity: Severity | null;
  score: number | null;
  cwe?: number;
  /** The smallest later version that it does not affect. */
  fixedIn: string | null;
  /** Where no version fixes it, the end of the range that holds this version. */
  lastAffected?: string | undefined;
  isMalware?: boolean;
  code?: AffectedCode[];
  /** The same for another version of the package. */
  fixAfter?(version: string): string | null;
  /** True for a version of the same package that it affects. */
  affects(version: string): boolean;
}

export interface RegistryFacts {
  /** Only if it was asked for. */
  latest?: string;
  license?: string;
  /** The reason, which may be empty. */
  deprecated?: string;
}

export interface LookedUp<T> {
  /** In the order asked. Undefined where there is no answer, which is not the same as an empty one. */
  answers: (T | undefined)[];
  /** `leftOut` counts the packages that the settings call private. */
  state: LookupState;
  /** Set if the service was asked and failed. Being off or declined is no failure. */
  failure?: Problem;
}

/** One run's way to OSV and deps.dev. It asks for consent at most once, and rejects only when cancelled. */
export interface PackageLookups {
  /** The user asked this very run to look packages up, so it fails if it checks none. */
  required: boolean;
  /** Why no advisory can be had, if that is certain whatever the packages are. It asks nobody. */
  refusal(): Promise<{ message: string; remedy?: string } | undefined>;
  advisories(packages: readonly PackageVersion[]): Promise<LookedUp<KnownAdvisory[]>>;
  registry(
    packages: readonly (PackageVersion & { wantsLatest: boolean })[],
  ): Promise<LookedUp<RegistryFacts>>;
  /** Maven's POMs. A question for consent also shows `later`, which the run goes on to ask about. */
  poms(
    packages: readonly PackageVersion[],
    later: readonly PackageVersion[],
  ): Promise<LookedUp<PublishedPom | null>>;
}

/** The two services, without what only a run knows. */
export type ServiceLookups = Omit<PackageLookups, 'required' | 'refusal'>;

/** What the user is asked to allow. */
export interface LookupOffer {
  /** Each service that a yes covers, with its address. */
  destinations: string[];
  packages: PackageVersion[];
}
