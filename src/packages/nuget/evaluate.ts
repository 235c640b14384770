// The part of MSBuild's evaluation that decides packages: imports, properties and conditions.
import { basename, dirname, parse, resolve, sep } from 'node:path';
import { allOf, holds, type Surroundings, type Verdict } from './conditions';
import { type Item, listOf, type MsBuildFile, type Property } from './msbuild-file';

export interface Source extends MsBuildFile {
  /** Absolute. */
  path: string;
  /** From the root. Undefined if it lies above. */
  file: string | undefined;
}

export interface Sources {
  at(path: string): Source | undefined;
  /** In the folder, or the nearest above it. */
  above(folder: string, name: string): Source | undefined;
}

export interface EvaluatedItem extends Item {
  source: Source;
  /** The fields before their properties were filled in. */
  written: Item['fields'];
  /** A condition could not be decided. */
  isDoubtful: boolean;
}

const REFERENCE = /\$\((\w+)(?:\.(StartsWith|EndsWith|Contains)\(['`]([^'`]*)['`]\))?\)/gi;
const SEARCH_ABOVE = /\$\(\[MSBuild\]::Get(Path|DirectoryName)OfFileAbove\(([^(),]*)(?:,([^(),]*))?\)\)/gi;
/** Properties that double each other would fill the memory. */
const MAX_VALUE_LENGTH = 10_000;

/** One project, for one target framework if it is given. */
export class Evaluation {
  readonly items: EvaluatedItem[];
  /** The project's own file first. */
  readonly sources = new Set<Source>();
  private readonly values = new Map<string, { value: string; source?: Source }>();
  private readonly pending: { item: Item; source: Source; isSure: boolean }[] = [];

  constructor(
    project: Source,
    private readonly all: Sources,
    private readonly given: Readonly<Record<string, string>>,
  ) {
    const folder = dirname(project.path);
    const reserved = {
      MSBuildProjectName: parse(project.path).name,
      MSBuildProjectExtension: parse(project.path).ext,
      MSBuildProjectFile: basename(project.path),
      MSBuildProjectDirectory: folder,
    };
    for (const [name, value] of Object.entries({ ...reserved, ...given })) {
      this.values.set(name.toLowerCase(), { value });
    }
    this.sources.add(project);
    this.import(all.above(folder, 'Directory.Build.props'), true);
    const central = this.property('DirectoryPackagesPropsPath');
    this.import(
      central ? all.at(pathFrom(folder, central)) : all.above(folder, 'Directory.Packages.props'),
      true,
    );
    this.read(project, true);
    this.import(all.above(folder, 'Directory.Build.targets'), true);
    // Items see the last value of each property, wherever they stand.
    this.items = this.pending.flatMap(({ item, source, isSure }) => {
      const verdict = this.decide(item.conditions, source, folder);
      const fields = new Map([...item.fields].map(([key, value]) => [key, this.expand(value, source)]));
      const isDoubtful = !isSure || verdict === undefined;
      return verdict === false ? [] : { ...item, fields, written: item.fields, source, isDoubtful };
    });
  }

  property(name: string): string | undefined {
    return this.values.get(name.toLowerCase())?.value;
  }

  isOn(name: string): boolean {
    return this.property(name)?.toLowerCase() === 'true';
  }

  /** The file that gave a property its value. */
  sourceOf(name: string): Source | undefined {
    return this.values.get(name.toLowerCase())?.source;
  }

  private import(source: Source | undefined, isSure: boolean): void {
    if (source && !this.sources.has(source)) {
      this.sources.add(source);
      this.read(source, isSure);
    }
  }

  private read(source: Source, isSure: boolean): void {
    const folder = dirname(source.path);
    for (const entry of source.entries) {
      const verdict = entry.kind === 'item' || this.decide(entry.conditions, source, folder);
      if (entry.kind === 'item') {
        this.pending.push({ item: entry, source, isSure });
      } else if (entry.kind === 'property') {
        this.set(entry, source, allOf([verdict, isSure || undefined]));
      } else if (verdict !== false) {
        for (const path of listOf(this.expand(entry.path, source))) {
          this.import(this.all.at(pathFrom(folder, path)), isSure && verdict === true);
        }
      }
    }
  }

  /** A doubtful value is better than none, but replaces none. A switch stays off in doubt. */
  private set({ name, value }: Property, source: Source, verdict: Verdict): void {
    const isDefault = verdict === undefined && this.property(name) === undefined && !/^true$/i.test(value);
    if ((verdict || isDefault) && !(name === 'TargetFramework' && name in this.given)) {
      this.values.set(name.toLowerCase(), { value: this.expand(value, source), source });
    }
  }

  private decide(conditions: readonly string[], source: Source, folder: string): Verdict {
    const around: Surroundings = {
      expand: (text) => this.expand(text, source),
      exists: (path) => this.all.at(pathFrom(folder, path)) !== undefined,
    };
    return allOf(conditions.map((condition) => holds(condition, around)));
  }

  private expand(text: string, source: Source): string {
    const folder = dirname(source.path);
    const own = new Map([
      ['msbuildthisfiledirectory', folder + sep],
      ['msbuildthisfile', basename(source.path)],
    ]);
    return text
      .replace(REFERENCE, (whole, name: string, method: string | undefined, part: string) => {
        const value = own.get(name.toLowerCase()) ?? this.property(name);
        return value === undefined ? whole : method ? String(passes(value, method, part)) : value;
      })
      .replace(SEARCH_ABOVE, (_, wanted: string, first: string, second = '.') => {
        const isPath = wanted.toLowerCase() === 'path';
        const [one = '', other = ''] = [first, String(second)].map((each) =>
          each.replace(/['`"]/g, '').trim(),
        );
        const found = this.all.above(pathFrom(folder, isPath ? other : one), isPath ? one : other)?.path;
        return found === undefined ? '' : isPath ? found : dirname(found);
      })
      .slice(0, MAX_VALUE_LENGTH);
  }
}

function passes(value: string, method: string, part: string): boolean {
  return /^s/i.test(method)
    ? value.startsWith(part)
    : /^e/i.test(method)
      ? value.endsWith(part)
      : value.includes(part);
}

/** Projects write backslashes on every system. */
export function pathFrom(folder: string, written: string): string {
  return resolve(folder, written.replaceAll('\\', '/'));
}
