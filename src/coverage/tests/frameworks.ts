import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import type { Language } from '../../code/language';
import { LANGUAGES } from '../../languages/registry';
import type { Manifest } from '../../packages/manifests';
import { pacedFlatMap } from '../../platform/paced';
import type { TestSuite } from '../../report/details/coverage';

interface Project {
  manifests: readonly Manifest[];
  importsOf: (path: string) => readonly string[];
  exists: (path: string) => boolean;
}

interface Package {
  language: Language;
  manifest: Pick<Manifest, 'file' | 'folder' | 'dependencies'>;
  files: string[];
}

const NO_MANIFEST: Package['manifest'] = { file: '', folder: '', dependencies: [] };

/** What tests the packages that hold `files`, and for each package a command that measures its coverage. */
export async function findFrameworks(
  files: readonly string[],
  { manifests, importsOf, exists }: Project,
): Promise<Pick<TestSuite, 'frameworks' | 'commands'>> {
  const conventions = await LANGUAGES.conventions();
  const found = new Set<string>();
  const commands: TestSuite['commands'] = [];
  for (const { language, manifest, files: inside } of await packagesOf(files, manifests)) {
    const testing = conventions.get(language)?.testing;
    if (!testing) {
      continue;
    }
    const { file, folder, dependencies } = manifest;
    const names = [...new Set([...dependencies, ...inside.flatMap(importsOf)])];
    const frameworks = testing.frameworks
      .filter(([, sign]) => names.some((name) => sign.test(name)))
      .map(([name]) => name);
    for (const name of frameworks) {
      found.add(name);
    }
    const has = (name: string): boolean => exists(folder + name);
    commands.push({
      folder: folder.replace(/\/$/, ''),
      command: testing.coverageCommand({ manifestName: posix.basename(file), dependencies, frameworks, has }),
    });
  }
  const known = [...conventions.values()].flatMap(({ testing }) => testing?.frameworks ?? []);
  return {
    frameworks: [...new Set(known.map(([name]) => name))].filter((name) => found.has(name)),
    commands,
  };
}

/** Groups files under the nearest manifest of their language. */
async function packagesOf(files: readonly string[], manifests: readonly Manifest[]): Promise<Package[]> {
  // A `requirements.txt` among the tests does not make their folder a package.
  const candidates = manifests
    .filter(({ file }) => !/(^|\/)(tests?|requirements)\/[^/]*\.txt$/.test(file))
    .sort((a, b) => b.folder.length - a.folder.length);
  const placed = await pacedFlatMap(files, (path) => {
    const language = LANGUAGES.of(path);
    const manifest = candidates.find(
      ({ ecosystem, folder }) => ecosystem === language?.ecosystem && path.startsWith(folder),
    );
    return language ? [{ path, language, manifest: manifest ?? NO_MANIFEST }] : [];
  });
  const groups = groupBy(placed, ({ language, manifest }) => `${manifest.folder} ${language.ecosystem}`);
  return [...groups.keys()].sort().flatMap((key) => {
    const group = groups.get(key) ?? [];
    const paths = group.map(({ path }) => path);
    return group.slice(0, 1).map(({ language, manifest }) => ({ language, manifest, files: paths }));
  });
}
