import {
  type Declaration,
  GO_LIBRARY,
  type PackageNode,
  type PackageProject,
} from '../../packages/inventory-types';
import type { Scope } from '../../report/report';
import { coversFile } from '../scope';

/** A package as one project has it. Null stands for unknown. */
export interface Use {
  project: PackageProject;
  node: PackageNode;
  declarations: Declaration[];
  direct: boolean | null;
  dev: boolean | null;
  children: Use[];
  /** `range` is what the parent asks for, where the lockfile says. */
  parents: { parent: Use; range: string | undefined; fixedBy: string | undefined }[];
  /** The shortest way to it, from a direct dependency to its parent. */
  chain: Use[];
}

/** The project's packages. A scope inside a monorepo keeps only what its own manifests bring in. */
export function treeOf(project: PackageProject, scope: Scope): Use[] {
  const all = project.nodes.map(
    (node): Use => ({
      project,
      node,
      declarations: [],
      direct: null,
      dev: null,
      children: [],
      parents: [],
      chain: [],
    }),
  );
  for (const use of all) {
    use.children = use.node.dependencies.flatMap(({ node }) => all[node] ?? []);
  }
  const isWhole =
    (project.lockfile !== null && coversFile(scope, project.lockfile)) ||
    // A .NET project's files all describe that one project, so each stands for the whole.
    project.ecosystem === 'NuGet' ||
    project.manifests.every((file) => coversFile(scope, file));
  for (const declaration of project.declarations.filter(({ file }) => isWhole || coversFile(scope, file))) {
    all[declaration.node]?.declarations.push(declaration);
  }

  const declared = all.filter(({ declarations }) => declarations.length > 0);
  const reached = reachedFrom(declared);
  const uses = isWhole || (!project.hasGraph && project.lockfile !== null) ? all : [...reached];
  const shipped = reachedFrom(declared.filter(isDeclaredForProduction));
  for (const use of uses) {
    use.direct = directnessOf(use);
    use.dev = use.node.dev ?? (reached.has(use) ? !shipped.has(use) : null);
    for (const { node, range, fixedBy } of use.node.dependencies) {
      all[node]?.parents.push({ parent: use, range, fixedBy });
    }
  }
  linkChains(uses.filter(({ direct }) => direct));
  return uses;
}

/** The starts, and all that they bring in. */
export function reachedFrom(starts: readonly Use[]): Set<Use> {
  const reached = new Set(starts);
  for (const use of reached) {
    for (const child of use.children) {
      reached.add(child);
    }
  }
  return reached;
}

/** The direct dependency that brings it in, or else the package itself. */
export function entranceOf(use: Use): Use {
  return use.chain[0] ?? use;
}

export function isGoLibrary({ project, node }: Use): boolean {
  return project.ecosystem === 'Go' && node.name === GO_LIBRARY;
}

export function labelOf({ name, version }: { name: string; version: string | null }): string {
  return version === null ? name : `${name} ${version}`;
}

function isDeclaredForProduction({ declarations }: Use): boolean {
  return declarations.some(({ kind }) => kind !== 'development');
}

function directnessOf({ node, declarations, project }: Use): boolean | null {
  if (node.indirect) {
    return false;
  }
  if (declarations.length > 0) {
    return true;
  }
  return project.hasGraph && project.declarations.length > 0 ? false : null;
}

/** Breadth first, with production first, so that of two equally short ways the one that ships is shown. */
function linkChains(direct: readonly Use[]): void {
  const seen = new Set(direct.toSorted((a, b) => Number(a.dev) - Number(b.dev)));
  for (const use of seen) {
    for (const child of use.children) {
      if (!seen.has(child)) {
        child.chain = [...use.chain, use];
        seen.add(child);
      }
    }
  }
}
