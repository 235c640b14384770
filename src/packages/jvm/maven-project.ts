import type { Location } from '../../report/finding';
import type { Declaration, PackageNode, PackageProject } from '../inventory-types';
import { limitAbout, PackageList } from '../package-list';
import { exactVersion, PRIVATE_LIMIT, sourceOfArtifact } from './coordinates';
import type { Poms } from './effective-pom';
import { type Fields, nameOf, type Pom } from './pom';
import { type Artifact, resolveArtifacts, scopeOf, shippedAmong } from './resolve-artifacts';

const REMEDY = 'Run "mvn dependency:resolve" once, or allow look-ups.';

export interface MavenProject {
  project: PackageProject;
  /** What was not found: the modules' own parents and BOMs, their packages' POMs, and the parents and BOMs of those. */
  missing: { own: Fields[]; packages: PackageNode[]; inherited: Fields[] };
}

/** The modules of one build, with all that they bring in. */
export function mavenProject(members: readonly Pom[], poms: Poms): MavenProject {
  const models = members.map((pom) => poms.effectiveOf(pom));
  const gatherer = new Gatherer(
    new Set(models.map(({ name }) => name)),
    new Set(
      members.flatMap((pom) =>
        poms
          .lineageOf(pom)
          .filter(({ isOutside }) => !isOutside)
          .map(({ file }) => file),
      ),
    ),
  );
  for (const pom of members) {
    const top = poms.lineageOf(pom).findLast(({ isOutside }) => !isOutside);
    gatherer.add(resolveArtifacts(poms.effectiveOf(pom), poms), top?.parentLocation);
  }
  const { list, ownNames } = gatherer;
  list.markUndeclaredIndirect();
  const missing = {
    own: models.flatMap((model) => model.missing),
    packages: [...gatherer.unresolved],
    inherited: gatherer.inherited,
  };
  const unresolved = [...missing.packages.map(({ name }) => name), ...missing.inherited.map(nameOf)];
  const project: PackageProject = {
    ecosystem: 'Maven',
    manager: 'maven',
    manifests: members.map(({ file }) => file),
    lockfile: null,
    ownNames: [...ownNames],
    license: members[0]
      ? (poms.lineageOf(members[0]).find(({ license, isOutside }) => license && !isOutside)?.license ?? null)
      : null,
    nodes: list.nodes,
    declarations: list.declarations,
    hasGraph: unresolved.length === 0,
    isComplete: unresolved.length + missing.own.length === 0,
    limits: [
      'Build plugins are not listed.',
      PRIVATE_LIMIT,
      ...limitAbout(
        missing.own.map(nameOf),
        (names) =>
          `Versions and dependencies set by a parent or BOM that was not found are not known: ${names}.`,
      ),
      ...limitAbout(
        unresolved,
        (names) => `No POM was found for ${names}, so transitive packages are missing. ${REMEDY}`,
      ),
      ...limitAbout(
        members.flatMap(({ idleProfiles }) => idleProfiles),
        (names) => `Profiles that are not active by default are left out: ${names}.`,
      ),
    ],
  };
  return { project, missing };
}

/** Makes one graph of the modules' class paths. */
class Gatherer {
  readonly list = new PackageList();
  readonly unresolved = new Set<PackageNode>();
  readonly inherited: Fields[] = [];
  private readonly ownGroups: string[];

  constructor(
    readonly ownNames: ReadonlySet<string>,
    private readonly ownFiles: ReadonlySet<string>,
  ) {
    this.ownGroups = [...new Set([...ownNames].map((name) => name.replace(/:.*/, '')))];
  }

  /** What a parent outside the repository declares is placed at `parentLocation`. */
  add(artifacts: readonly Artifact[], parentLocation: Location | undefined): void {
    const shipped = shippedAmong(artifacts);
    const outside = artifacts.filter(({ fields }) => !this.ownNames.has(nameOf(fields)));
    const nodes = new Map(outside.map((artifact) => [artifact, this.nodeOf(artifact)]));
    for (const [artifact, node] of nodes) {
      const { fields, location, parent, children } = artifact;
      node.dev = (node.dev ?? true) && !shipped.has(artifact);
      for (const child of children.flatMap((each) => nodes.get(each) ?? [])) {
        this.list.link(node, child);
      }
      const place = this.ownFiles.has(location.file) ? location : parentLocation;
      // Another module's dependency is a direct one too, though this module may manage it to another version.
      if (place && (!parent || (!nodes.has(parent) && this.ownFiles.has(location.file)))) {
        const range = fields.get('version') ?? '';
        this.list.declare(node, {
          ...place,
          name: node.name,
          range,
          kind: kindOf(fields),
          group: scopeOf(fields),
        });
      }
    }
  }

  private nodeOf({ fields, model, managedIn }: Artifact): PackageNode {
    const name = nameOf(fields);
    const range = fields.get('version') ?? '';
    const version = exactVersion(range);
    const source = scopeOf(fields) === 'system' ? 'path' : sourceOfArtifact(name, version, this.ownGroups);
    const node = this.list.add({ name, version, source });
    if (model?.license !== undefined) {
      node.license = model.license;
    }
    if (managedIn !== undefined && !this.ownFiles.has(managedIn)) {
      node.pin ??= { by: managedIn, range };
    }
    if (!model && source !== 'path') {
      this.unresolved.add(node);
    }
    this.inherited.push(...(model?.missing ?? []));
    return node;
  }
}

function kindOf(fields: Fields): Declaration['kind'] {
  if (scopeOf(fields) === 'test') {
    return 'development';
  }
  return fields.get('optional') === 'true' ? 'optional' : 'production';
}
