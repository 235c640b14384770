import { distinctBy, groupBy, remember } from '../../base/collections';
import { folderAt } from '../manifest-folders';
import { folderOf } from '../project-files';
import { interpolate } from './coordinates';
import type { OutsidePoms } from './outside-poms';
import { type Fields, nameOf, type Pom, type PomDependency } from './pom';

/** A pom with what it inherits, and with its properties resolved. */
export interface EffectivePom {
  name: string;
  license: string | undefined;
  /** `managedIn` is the file that gives the version, if the dependency itself does not. */
  dependencies: (PomDependency & { managedIn?: string | undefined })[];
  managed: Map<string, PomDependency>;
  /** Parents and imported BOMs that were not found. */
  missing: Fields[];
}

/** The repository's poms, and those outside it that they lead to. */
export class Poms {
  private readonly byName: Map<string, Pom[]>;
  private readonly effective = new Map<Pom, EffectivePom>();

  constructor(
    all: readonly Pom[],
    private readonly outside?: OutsidePoms,
  ) {
    this.byName = groupBy(all, (pom) => nameOf(coordinatesOf(pom)));
  }

  /** The pom, then its parents as far as they are found. */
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
      const resolved = all.map((each) => ({ ...each, fields: resolve(each.fields) }));
      return distinctBy(resolved, ({ fields }) => keyOf(fields));
    };
    const managed = inherited('managed');
    const missingParent = lineage.at(-1)?.parent;
    const result: EffectivePom = {
      name: nameOf(resolve(coordinatesOf(pom))),
      license: lineage.find(({ license }) => license)?.license,
      dependencies: [],
      managed: new Map(managed.map((each) => [keyOf(each.fields), each])),
      missing: missingParent ? [resolve(missingParent)] : [],
    };
    // Set first, so that BOMs which import each other come to an end.
    this.effective.set(pom, result);
    for (const { fields: bom } of managed.filter(({ fields }) => fields.get('scope') === 'import')) {
      this.importInto(result, bom);
    }
    result.dependencies = inherited('dependencies').map(({ fields, exclusions, location }) => {
      const defaults = result.managed.get(keyOf(fields));
      return {
        // Management does not make a dependency optional.
        fields: new Map([
          ...[...(defaults?.fields ?? [])].filter(([name]) => name !== 'optional'),
          ...fields,
        ]),
        exclusions: exclusions.length > 0 ? exclusions : (defaults?.exclusions ?? []),
        location,
        managedIn: fields.has('version') ? undefined : defaults?.location.file,
      };
    });
    return result;
  }

  find(reference: Fields): Pom | undefined {
    return this.matching(reference)[0] ?? this.outside?.find(reference);
  }

  private importInto(result: EffectivePom, bom: Fields): void {
    const pom = this.find(bom);
    const imported = pom && this.effectiveOf(pom);
    result.missing = [...new Set([...result.missing, ...(imported?.missing ?? [bom])])];
    for (const [key, entry] of imported?.managed ?? []) {
      remember(result.managed, key, () => entry);
    }
  }

  private parentOf({ file, parent }: Pom): Pom | undefined {
    const way = (parent?.get('relativePath') ?? '..').replace(/[^/\\]*\.xml$/i, '');
    const choices = parent ? this.matching(parent) : [];
    return (
      choices.find((pom) => folderOf(pom.file) === folderAt(folderOf(file), way)) ??
      (parent && this.find(parent))
    );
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

export function keyOf(fields: Fields): string {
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
