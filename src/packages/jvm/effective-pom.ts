import { distinctBy, groupBy } from '../../base/collections';
import { folderAt } from '../manifest-folders';
import { folderOf } from '../project-files';
import { interpolate } from './coordinates';
import type { Fields, Pom, PomDependency } from './pom';

/** A pom with what it inherits, and with its properties resolved. */
export interface EffectivePom {
  name: string;
  license: string | undefined;
  dependencies: PomDependency[];
  managed: Map<string, Fields>;
  /** Parents and imported BOMs that are not in the repository. */
  outside: string[];
}

export function nameOf(fields: Fields): string {
  return `${fields.get('groupId') ?? ''}:${fields.get('artifactId') ?? ''}`;
}

/** The repository's poms. Nothing is fetched. */
export class Poms {
  private readonly byName: Map<string, Pom[]>;
  private readonly effective = new Map<Pom, EffectivePom>();

  constructor(all: readonly Pom[]) {
    this.byName = groupBy(all, (pom) => nameOf(coordinatesOf(pom)));
  }

  /** The pom, then its parents as far as the repository has them. */
  lineageOf(pom: Pom): Pom[] {
    const lineage: Pom[] = [];
    for (let next: Pom | undefined = pom; next && !lineage.includes(next); next = this.parentOf(next)) {
      lineage.push(next);
    }
    return lineage;
  }

  effectiveOf(pom: Pom): EffectivePom {
    const known = this.effective.get(pom);
    if (known) {
      return known;
    }
    const lineage = this.lineageOf(pom);
    const resolve = resolverOf(pom, lineage);
    const inherited = (section: 'dependencies' | 'managed'): PomDependency[] => {
      const all = lineage.toReversed().flatMap((each) => each[section]);
      const resolved = all.map(({ fields, location }) => ({ fields: resolve(fields), location }));
      return distinctBy(resolved, ({ fields }) => keyOf(fields));
    };
    const managed = inherited('managed').map(({ fields }) => fields);
    const outsideParent = lineage.at(-1)?.parent;
    const result: EffectivePom = {
      name: nameOf(resolve(coordinatesOf(pom))),
      license: lineage.find(({ license }) => license)?.license,
      dependencies: [],
      managed: new Map(managed.map((fields) => [keyOf(fields), fields])),
      outside: outsideParent ? [nameOf(outsideParent)] : [],
    };
    // Set first, so that BOMs which import each other come to an end.
    this.effective.set(pom, result);
    for (const bom of managed.filter((fields) => fields.get('scope') === 'import')) {
      this.importInto(result, bom);
    }
    result.dependencies = inherited('dependencies').map(({ fields, location }) => ({
      fields: new Map([...(result.managed.get(keyOf(fields)) ?? []), ...fields]),
      location,
    }));
    return result;
  }

  private importInto(result: EffectivePom, bom: Fields): void {
    const [pom] = this.matching(bom);
    const imported = pom && this.effectiveOf(pom);
    result.outside = [...new Set([...result.outside, ...(imported?.outside ?? [nameOf(bom)])])];
    result.managed = new Map([...(imported?.managed ?? []), ...result.managed]);
  }

  private parentOf({ file, parent }: Pom): Pom | undefined {
    const way = (parent?.get('relativePath') ?? '..').replace(/[^/\\]*\.xml$/i, '');
    const choices = parent ? this.matching(parent) : [];
    return choices.find((pom) => folderOf(pom.file) === folderAt(folderOf(file), way)) ?? choices[0];
  }

  private matching(reference: Fields): Pom[] {
    const wanted = reference.get('version') ?? '';
    return (this.byName.get(nameOf(reference)) ?? []).filter((pom) => {
      const version = coordinatesOf(pom).get('version') ?? '';
      return wanted === '' || version === wanted || /[$[(]/.test(version + wanted);
    });
  }
}

function coordinatesOf({ parent, fields }: Pom): Fields {
  return new Map([...(parent ?? []), ...fields]);
}

function keyOf(fields: Fields): string {
  return [nameOf(fields), fields.get('type') ?? 'jar', fields.get('classifier') ?? ''].join(':');
}

/** A child's property wins, even in what its parent declares. */
function resolverOf(pom: Pom, lineage: Pom[]): (fields: Fields) => Fields {
  const own = coordinatesOf(pom);
  const lookUp = (name: string): string | undefined => {
    const [, ofParent, field = ''] = /^(?:project\.|pom\.|(?=parent\.))(parent\.)?(\w+)$/.exec(name) ?? [];
    return (
      (ofParent ? pom.parent : own)?.get(field) ??
      lineage.find(({ properties }) => properties.has(name))?.properties.get(name)
    );
  };
  return (fields) => new Map([...fields].map(([name, value]) => [name, interpolate(value, lookUp)]));
}
