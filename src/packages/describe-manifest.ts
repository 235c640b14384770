import { posix, win32 } from 'node:path';
import * as z from 'zod';
import { FileFault } from '../base/file-fault';
import type { Ecosystem } from '../report/details/dependencies';
import { withUnixLineEnds } from '../workspace/text';
import { parseGemfile, parseGemspec } from './bundler/gemfile';
import { parseCargoManifest } from './cargo/cargo-manifest';
import { parseComposerJson } from './composer/composer-json';
import { parseGoFile } from './go/go-mod';
import { parseCatalog, parseCatalogPlugins } from './jvm/gradle-catalog';
import { parseScript, pluginsIn, usesIn } from './jvm/gradle-script';
import { parsePom } from './jvm/pom';
import { formatOf, type Manifest, type ManifestFormat } from './manifests';
import { entriesOf } from './npm/entries';
import { manifestFields, requestsIn } from './npm/manifest';
import { listOf, parseMsBuildFile } from './nuget/msbuild-file';
import { parsePackagesConfig } from './nuget/packages-config';
import { folderOf } from './project-files';
import { parsePyproject } from './python/pyproject';
import { parseRequirementsFile } from './python/requirements-file';

type Content = Partial<Pick<Manifest, 'name' | 'description' | 'dependencies' | 'entries'>>;

/** The texts of the version catalogs that a Gradle script can use, by their paths. */
type Catalogs = ReadonlyMap<string, string>;

/** The same parsers as the inventory's. */
const READERS: Record<
  ManifestFormat,
  [Ecosystem, (file: string, text: string, catalogs: Catalogs) => Content]
> = {
  npm: [
    'npm',
    (_, text) => {
      const manifest = manifestFields(text);
      const { name, description } = manifest;
      return {
        name,
        description,
        dependencies: requestsIn(manifest).map((request) => request.name),
        entries: entriesOf(manifest),
      };
    },
  ],
  pyproject: [
    'PyPI',
    (file, text) => {
      const { name, description, requests } = parsePyproject(file, text, []);
      return { name, description, dependencies: requests.map(({ id }) => id.name) };
    },
  ],
  requirements: [
    'PyPI',
    (file, text) => ({ dependencies: parseRequirementsFile(file, text).entries.map(({ id }) => id.name) }),
  ],
  go: [
    'Go',
    (file, text) => {
      const { module, requires } = parseGoFile(file, text);
      return {
        name: module,
        dependencies: requires.filter(({ indirect }) => !indirect).map(({ path }) => path),
      };
    },
  ],
  maven: [
    'Maven',
    (file, text) => {
      const { fields, parent, dependencies, managed } = parsePom(file, text);
      const named = [parent, ...[...dependencies, ...managed].map((each) => each.fields)];
      return {
        name: fields.get('artifactId'),
        description: fields.get('description'),
        dependencies: named.flatMap((each) => each?.get('artifactId') ?? []),
      };
    },
  ],
  gradle: ['Maven', describeScript],
  cargo: [
    'crates.io',
    (file, text) => {
      const { package: crate, requests } = parseCargoManifest(file, text);
      return {
        name: crate?.name,
        description: crate?.description,
        dependencies: requests.map(({ wish }) => wish.name),
      };
    },
  ],
  msbuild: ['NuGet', describeProject],
  'packages-config': [
    'NuGet',
    (file, text) => ({ dependencies: parsePackagesConfig(file, text).map(({ name }) => name) }),
  ],
  composer: [
    'Packagist',
    (file, text) => {
      const { name, description, requests, bin } = parseComposerJson(file, text);
      return {
        name,
        description,
        dependencies: requests.map((request) => request.name),
        entries: bin.map((path) => ({ path, role: 'command' })),
      };
    },
  ],
  gemfile: [
    'RubyGems',
    (file, text) => ({ dependencies: parseGemfile(file, text).requests.map(({ wish }) => wish.name) }),
  ],
  gemspec: [
    'RubyGems',
    (file, text) => {
      const { name, summary, requests, executables } = parseGemspec(file, text);
      return {
        name: name ?? posix.parse(file).name,
        description: summary,
        dependencies: requests.map(({ wish }) => wish.name),
        entries: executables.map((path) => ({ path, role: 'command' })),
      };
    },
  ],
};

function describeScript(file: string, text: string, catalogs: Catalogs): Content {
  const merged = <Value>(parse: (path: string, source: string) => Map<string, Value>): Map<string, Value> =>
    new Map(
      [...catalogs].flatMap(([path, source]) => [
        ...(unlessDamaged(() => parse(path, withUnixLineEnds(source))) ?? []),
      ]),
    );
  const script = parseScript(text);
  const uses = usesIn(file, script, new Map(), merged(parseCatalog));
  return {
    dependencies: [
      ...uses.map(({ library }) => library.name.replace(/.*:/, '')),
      ...pluginsIn(script, merged(parseCatalogPlugins)),
    ],
  };
}

/** Projects name each other by their files. */
function describeProject(file: string, text: string): Content {
  const { sdks, entries } = parseMsBuildFile(file, text);
  const named = entries
    .filter((entry) => entry.kind === 'item')
    .flatMap(({ type, fields }) =>
      listOf(fields.get('include')).map((name) =>
        type === 'projectreference' ? win32.parse(name).name : name.replace(/,.*/s, ''),
      ),
    );
  const description = entries
    .filter((entry) => entry.kind === 'property')
    .find(({ name, value }) => name === 'Description' && !value.includes('$('));
  return { name: posix.parse(file).name, description: description?.value, dependencies: [...sdks, ...named] };
}

/** A damaged manifest still shows that a package is there. */
export function describeManifest(
  file: string,
  text: string,
  catalogs: Catalogs = new Map(),
): Manifest | undefined {
  const format = formatOf(file);
  if (!format) {
    return undefined;
  }
  const [ecosystem, read] = READERS[format];
  const folder = folderOf(file);
  const {
    dependencies = [],
    entries = [],
    ...rest
  } = unlessDamaged(() => read(file, withUnixLineEnds(text), catalogs)) ?? {};
  return {
    ...rest,
    file,
    folder,
    ecosystem,
    dependencies: [...new Set(dependencies)],
    entries: entries.map(({ path, role }) => ({ path: posix.join(folder, path), role })),
  };
}

/** It is the inventory that names the fault. */
function unlessDamaged<Parsed>(parse: () => Parsed): Parsed | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof FileFault || error instanceof z.ZodError) {
      return undefined;
    }
    throw error;
  }
}
