import { posix } from 'node:path';
import * as z from 'zod';
import { parseJsonc } from '../platform/jsonc';
import { readTomlOrEmpty } from '../platform/toml';
import type { Ecosystem } from '../report/details/dependencies';

/** What a package says about itself. */
export interface Manifest {
  file: string;
  /** Empty for the root; otherwise it ends in `/`. */
  folder: string;
  ecosystem: Ecosystem;
  name?: string;
  description?: string;
  /** Names only, development dependencies included. */
  dependencies: string[];
  /** Paths from the root that it names as programs or as its main module. They may not exist. */
  entries: { path: string; role: 'command' | 'main' }[];
}

type Content = Partial<Omit<Manifest, 'file' | 'folder'>> & { ecosystem: Ecosystem };

const text = z.string().optional().catch(undefined);
const table = z.record(z.string(), z.unknown()).catch({});
const list = z.array(z.unknown()).catch([]);

const READERS: [RegExp, (content: string) => Content][] = [
  [/^package\.json$/, readPackageJson],
  [/^pyproject\.toml$/, readPyproject],
  [/^requirements.*\.txt$/, readRequirements],
  [/^go\.mod$/, readGoMod],
  [/^pom\.xml$/, readPom],
  [/^build\.gradle(\.kts)?$/, readGradle],
  [/^Cargo\.toml$/, readCargo],
];

export function isManifest(path: string): boolean {
  return READERS.some(([name]) => name.test(posix.basename(path)));
}

/** Reads as much as it can: a damaged manifest still shows that a package is there. */
export function readManifest(file: string, content: string): Manifest | undefined {
  const name = posix.basename(file);
  const read = READERS.find(([pattern]) => pattern.test(name))?.[1];
  if (!read) {
    return undefined;
  }
  const folder = file.slice(0, -name.length);
  const { dependencies = [], entries = [], ...rest } = read(content);
  return {
    ...rest,
    file,
    folder,
    dependencies: [...new Set(dependencies)],
    entries: entries.map(({ path, role }) => ({ path: posix.join(folder, path), role })),
  };
}

function readPackageJson(content: string): Content {
  const json = table.parse(parseJsonc(content).value);
  const bins = typeof json.bin === 'string' ? [json.bin] : Object.values(table.parse(json.bin));
  const started = text.parse(table.parse(json.scripts).start)?.match(/[\w./-]+\.[cm]?[jt]s\b/)?.[0];
  return {
    ecosystem: 'npm',
    name: text.parse(json.name),
    description: text.parse(json.description),
    dependencies: [json.dependencies, json.devDependencies, json.peerDependencies].flatMap(keysOf),
    entries: [
      ...strings([...bins, started]).map((path) => ({ path, role: 'command' as const })),
      ...strings([json.main, json.module]).map((path) => ({ path, role: 'main' as const })),
    ],
  };
}

function readPyproject(content: string): Content {
  const toml = readTomlOrEmpty(content);
  const project = table.parse(toml.project);
  const poetry = table.parse(table.parse(toml.tool).poetry);
  const groups = [project['optional-dependencies'], toml['dependency-groups']].flatMap((group) =>
    Object.values(table.parse(group)),
  );
  const requirements = strings([project.dependencies, ...groups].flatMap((group) => list.parse(group)));
  const poetryGroups = Object.values(table.parse(poetry.group)).map(
    (group) => table.parse(group).dependencies,
  );
  return {
    ecosystem: 'PyPI',
    name: text.parse(project.name ?? poetry.name),
    description: text.parse(project.description ?? poetry.description),
    dependencies: [
      ...requirementNames(requirements),
      ...requirementNames([poetry.dependencies, ...poetryGroups].flatMap(keysOf)),
    ],
  };
}

function readRequirements(content: string): Content {
  return { ecosystem: 'PyPI', dependencies: requirementNames(content.split(/\r\n?|\n/)) };
}

function readGoMod(content: string): Content {
  const direct = content.replace(/^.*\/\/\s*indirect.*$/gm, '');
  return {
    ecosystem: 'Go',
    name: captures(content, /^module\s+"?([^\s"]+)/gm)[0],
    dependencies: captures(direct, /^[ \t]*(?:require[ \t]+)?([\w.~/-]+)[ \t]+v\d/gm),
  };
}

function readPom(content: string): Content {
  const uncommented = content.replace(/<!--[\s\S]*?-->/g, '');
  const [own = ''] = uncommented.replace(/<parent>[\s\S]*?<\/parent>/, '').split(/<(?:dependenc|build)/);
  const artifact = /<artifactId>\s*([^<\s]+)/g;
  const name = captures(own, artifact)[0];
  return {
    ecosystem: 'Maven',
    name,
    description: captures(own, /<description>([^<]*)/g)[0]?.trim(),
    dependencies: captures(uncommented, artifact).filter((dependency) => dependency !== name),
  };
}

function readGradle(content: string): Content {
  return { ecosystem: 'Maven', dependencies: captures(content, /['"][\w.-]+:([\w.-]+)[:'"]/g) };
}

function readCargo(content: string): Content {
  const toml = readTomlOrEmpty(content);
  const crate = table.parse(toml.package);
  return {
    ecosystem: 'crates.io',
    name: text.parse(crate.name),
    description: text.parse(crate.description),
    dependencies: [toml.dependencies, toml['dev-dependencies']].flatMap(keysOf),
  };
}

function requirementNames(requirements: readonly string[]): string[] {
  const names = requirements.map((line) => line.match(/^\s*([A-Za-z0-9][\w.-]*)/)?.[1]);
  return strings(names).map((name) => name.toLowerCase().replace(/[._]+/g, '-'));
}

function keysOf(value: unknown): string[] {
  return Object.keys(table.parse(value));
}

function strings(values: readonly unknown[]): string[] {
  return values.filter((value) => typeof value === 'string');
}

function captures(content: string, pattern: RegExp): string[] {
  return strings([...content.matchAll(pattern)].map((match) => match[1]));
}
