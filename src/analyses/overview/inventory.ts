import { posix } from 'node:path';
import { plural } from '../../base/format';
import { paced, pacedFilter } from '../../platform/paced';
import type { EntryPoint } from '../../project/entry-points';
import type { ProjectFiles } from '../../project/project-files';
import { folderSizes, languageShares } from '../../project/sizes';
import { detectTechnologies, type Role, type Technology } from '../../project/technologies';
import type { OverviewDetails, OverviewItem } from '../../report/details/overview';
import { languageOf } from '../../workspace/languages';

const MAX_ITEMS = 15;
const MAX_FOLDERS = 30;
const MAX_FILES_AN_ITEM = 3;
const CONFIGURATION = /(^|\/)(\.env[^/]*|(config|settings|application)([.-]\w+)*\.\w+)$|^config\/[^/]+$/;

/** What the project is made of: sizes, technologies and entry points. */
export async function takeInventory(
  project: ProjectFiles,
  entryPoints: readonly EntryPoint[],
  packages: number,
): Promise<Partial<OverviewDetails>> {
  const { base, sizes, code, own, manifests } = project;
  const technologies = await paced(() => detectTechnologies(manifests, own));
  const withRole = (...roles: Role[]): OverviewItem[] =>
    technologies
      .filter(({ role }) => roles.includes(role))
      .map(({ name, role, files }) => item(name, role, files));
  const languages = await paced(() => languageShares(code));
  const folders = await paced(() => folderSizes(sizes, base, MAX_FOLDERS));
  const tests = await pacedFilter(
    code.map(({ path }) => path),
    (path) => project.roles.isTest(path),
  );
  const settings = await pacedFilter(
    own,
    (path) => CONFIGURATION.test(path) && languageOf(path).kind !== 'prose',
  );

  return {
    projectType: projectType(languages[0]?.name, technologies, packages),
    totals: { files: sizes.length, lines: sizes.reduce((sum, file) => sum + file.lines, 0) },
    languages,
    sizes: code.map(({ path, lines, language }) => ({ file: path, lines, language })),
    folders: folders.map((folder) => ({ ...folder, purpose: '' })),
    stack: withRole('Web framework', 'User interface', 'Data access', 'Build tool'),
    entryPoints: entryPoints
      .slice(0, MAX_ITEMS)
      .map(({ file, reason }) => item(posix.basename(file), reason, [file])),
    conventions: withRole('Linter or formatter'),
    testing: [...withRole('Test framework'), ...counted('Test code', tests)],
    integrations: withRole('Database', 'Messaging', 'Service'),
    configuration: [...counted('Settings', settings), ...withRole('Deployment or CI')],
  };
}

function item(name: string, description: string, files: readonly string[]): OverviewItem {
  const nearestFirst = files
    .map((file) => ({ file, depth: file.split('/').length }))
    .sort((a, b) => a.depth - b.depth)
    .map(({ file }) => file);
  return { name, description, files: nearestFirst.slice(0, MAX_FILES_AN_ITEM), origin: 'measured' };
}

function projectType(language: string | undefined, technologies: Technology[], packages: number): string {
  const frameworks = technologies
    .filter(({ role }) => role === 'Web framework' || role === 'User interface')
    .slice(0, 3)
    .map(({ name }) => name);
  const kind = packages > 2 ? `monorepo of ${packages} packages` : 'project';
  const using = frameworks.length > 0 ? ` using ${new Intl.ListFormat('en').format(frameworks)}` : '';
  return language ? `${language} ${kind}${using}` : 'No source code';
}

function counted(name: string, files: readonly string[]): OverviewItem[] {
  return files.length > 0 ? [item(name, plural(files.length, 'file'), files)] : [];
}
