import { posix } from 'node:path';
import { isTestOrDocsPath, isTestPath } from '../../facts/file-roles';
import { languageOf } from '../../facts/languages';
import { findEntryPoints } from '../../facts/project/entry-points';
import { type Manifest, readManifest } from '../../facts/project/manifests';
import { countLines, folderSizes, languageShares } from '../../facts/project/sizes';
import { detectTechnologies, type Role, type Technology } from '../../facts/project/technologies';
import type { OverviewDetails, OverviewItem } from '../../report/details/overview';
import { plural } from '../../report/wording';
import type { Masker, SourceFile } from '../../workspace/snapshot-types';

const MAX_ITEMS = 15;
const MAX_FOLDERS = 30;
const MAX_FILES_AN_ITEM = 3;
const CONFIGURATION = /(^|\/)(\.env[^/]*|(config|settings|application)([.-]\w+)*\.\w+)$|^config\/[^/]+$/;

export const EMPTY_OVERVIEW: OverviewDetails = {
  projectType: '',
  totals: { files: 0, lines: 0 },
  languages: [],
  folders: [],
  dataFlow: '',
  stack: [],
  components: [],
  entryPoints: [],
  conventions: [],
  patterns: [],
  testing: [],
  integrations: [],
  configuration: [],
  features: [],
};

/** The overview as far as code can tell it. `base` is the folder in scope, empty or ending in `/`. */
export function measureOverview(files: readonly SourceFile[], base: string, masker: Masker): OverviewDetails {
  const sizes = files.map(({ path, text }) => ({ path, lines: countLines(text) }));
  const own = files.filter((file) => !isTestOrDocsPath(file.path.slice(base.length)));
  const ownPaths = own.map((file) => file.path);
  const manifests = own.flatMap(({ path }) => readManifest(path, masker.file(path) ?? '') ?? []);
  const technologies = detectTechnologies(manifests, ownPaths);
  const withRole = (...roles: Role[]): OverviewItem[] =>
    technologies
      .filter(({ role }) => roles.includes(role))
      .map(({ name, role, files }) => item(name, role, files));
  const languages = languageShares(sizes);

  return {
    ...EMPTY_OVERVIEW,
    projectType: projectType(languages[0]?.name, technologies, manifests),
    totals: { files: sizes.length, lines: sizes.reduce((sum, file) => sum + file.lines, 0) },
    languages,
    folders: folderSizes(sizes, base, MAX_FOLDERS).map((folder) => ({ ...folder, purpose: '' })),
    stack: withRole('Web framework', 'User interface', 'Data access', 'Build tool'),
    entryPoints: findEntryPoints(own, manifests)
      .slice(0, MAX_ITEMS)
      .map(({ file, reason }) => item(posix.basename(file), reason, [file])),
    conventions: withRole('Linter or formatter'),
    testing: [...withRole('Test framework'), ...testFiles(files)],
    integrations: withRole('Database', 'Messaging', 'Service'),
    configuration: [...configurationFiles(ownPaths), ...withRole('Deployment or CI')],
  };
}

function item(name: string, description: string, files: readonly string[]): OverviewItem {
  const nearestFirst = files.toSorted((a, b) => a.split('/').length - b.split('/').length);
  return { name, description, files: nearestFirst.slice(0, MAX_FILES_AN_ITEM), origin: 'measured' };
}

function projectType(
  language: string | undefined,
  technologies: Technology[],
  manifests: Manifest[],
): string {
  const packages = new Set(manifests.filter(({ name }) => name).map(({ folder }) => folder)).size;
  const frameworks = technologies
    .filter(({ role }) => role === 'Web framework' || role === 'User interface')
    .slice(0, 3)
    .map(({ name }) => name);
  const kind = packages > 2 ? `monorepo of ${packages} packages` : 'project';
  const using = frameworks.length > 0 ? ` using ${new Intl.ListFormat('en').format(frameworks)}` : '';
  return language ? `${language} ${kind}${using}` : 'No source code';
}

function testFiles(files: readonly SourceFile[]): OverviewItem[] {
  const tests = files.filter(({ path }) => languageOf(path).kind === 'code' && isTestPath(path));
  return tests.length > 0
    ? [
        item(
          'Test code',
          plural(tests.length, 'file'),
          tests.map(({ path }) => path),
        ),
      ]
    : [];
}

function configurationFiles(paths: readonly string[]): OverviewItem[] {
  const files = paths.filter((path) => CONFIGURATION.test(path) && languageOf(path).kind !== 'prose');
  return files.length > 0 ? [item('Settings', plural(files.length, 'file'), files)] : [];
}
