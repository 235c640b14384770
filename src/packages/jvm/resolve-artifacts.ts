import { type EffectivePom, keyOf, type Poms } from './effective-pom';
import { type Fields, nameOf, type PomDependency } from './pom';

/** Real projects have some hundreds. */
const MAX_ARTIFACTS = 5000;

/** One artifact on a module's class path. */
export interface Artifact extends PomDependency {
  /** The nearest artifact that asks for it. Undefined for a direct one. */
  parent: Artifact | undefined;
  children: Artifact[];
  /** The file whose dependency management gives its version. */
  managedIn?: string | undefined;
  /** Undefined if its POM was not found. */
  model?: EffectivePom | undefined;
}

export function scopeOf(fields: Fields): string {
  return fields.get('scope')?.toLowerCase() || 'compile';
}

/** Maven's mediation: the nearest wins, then the first, and the module's management overrules both. */
export function resolveArtifacts(module: EffectivePom, poms: Poms): Artifact[] {
  const chosen = new Map<string, Artifact>(
    module.dependencies.map((each) => [keyOf(each.fields), { ...each, parent: undefined, children: [] }]),
  );
  for (const artifact of chosen.values()) {
    const pom =
      scopeOf(artifact.fields) === 'system' || chosen.size > MAX_ARTIFACTS
        ? undefined
        : poms.find(artifact.fields);
    artifact.model = pom && poms.effectiveOf(pom);
    for (const dependency of artifact.model?.dependencies ?? []) {
      if (isPassedOn(dependency, artifact.exclusions) && nameOf(dependency.fields) !== module.name) {
        const key = keyOf(dependency.fields);
        const child = chosen.get(key) ?? below(artifact, dependency, module.managed.get(key));
        chosen.set(key, child);
        artifact.children.push(child);
      }
    }
  }
  return [...chosen.values()];
}

/** What is needed outside tests. A scope of `test` in the module's own files wins over what others ask for. */
export function shippedAmong(artifacts: readonly Artifact[]): Set<Artifact> {
  const ships = ({ fields }: Artifact): boolean => scopeOf(fields) !== 'test';
  const shipped = new Set(artifacts.filter((each) => !each.parent && ships(each)));
  for (const { children } of shipped) {
    for (const child of children.filter(ships)) {
      shipped.add(child);
    }
  }
  return shipped;
}

function isPassedOn({ fields }: PomDependency, exclusions: readonly string[]): boolean {
  const [group, artifact] = nameOf(fields).split(':');
  const isExcluded = [`${group}:${artifact}`, `${group}:*`, `*:${artifact}`, '*:*'].some((name) =>
    exclusions.includes(name),
  );
  return !isExcluded && fields.get('optional') !== 'true' && !['test', 'provided'].includes(scopeOf(fields));
}

function below(
  parent: Artifact,
  { fields, exclusions, location }: PomDependency,
  managed: PomDependency | undefined,
): Artifact {
  const overruled = [...(managed?.fields ?? [])].filter(([name]) => name === 'version' || name === 'scope');
  return {
    fields: new Map([...fields, ...overruled]),
    exclusions: [...parent.exclusions, ...exclusions, ...(managed?.exclusions ?? [])],
    location,
    parent,
    children: [],
    managedIn: managed?.fields.has('version') ? managed.location.file : undefined,
  };
}
