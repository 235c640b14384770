import { posix } from 'node:path';
import { plural } from '../../base/format';
import type { ImportGraph } from '../../code/imports/import-graph-types';
import { paced, pacedFilter } from '../../platform/paced';
import { type EntryPoint, withoutHelpers } from '../../project/entry-points';
import { type FoundPart, startsOf, toPart } from '../../project/parts/find-parts';
import { headlineOf } from '../../project/parts/headline';
import { isAside } from '../../project/places';
import type { ProjectFiles } from '../../project/project-files';
import { folderSizes, languageShares } from '../../project/sizes';
import {
  imagesIn,
  mergeTechnologies,
  type Technology,
  technologiesNamedIn,
  technologiesShownBy,
} from '../../project/technologies';
import type { Role } from '../../project/technology-table';
import type { OverviewDetails, OverviewItem } from '../../report/details/overview';
import { languageOf } from '../../workspace/languages';

const MAX_ITEMS = 15;
const MAX_FOLDERS = 30;
const MAX_FILES_AN_ITEM = 3;
const CONFIGURATION =
  /(^|\/)(\.env[^/]*|(config|(app)?settings)([.-]\w+)*\.\w+|application(-\w+)*\.(properties|ya?ml|conf))$|^config\/[^/]+$/;
/** Such as `.vscode/settings.json`. */
const OF_A_TOOL = /(^|\/)\.[^/]+\//;

interface Findings {
  entryPoints: readonly EntryPoint[];
  parts: readonly FoundPart[];
  external: ImportGraph['external'];
}

/** What the project is made of: sizes, technologies and entry points. */
export async function takeInventory(
  project: ProjectFiles,
  findings: Findings,
): Promise<Partial<OverviewDetails>> {
  const { base, sizes, code, own } = project;
  const { parts } = findings;
  const technologies = await technologiesOf(project, findings);
  // Those of the main part come first. What its libraries offer is no way into an application.
  const ofParts = parts.filter(({ kind }) => kind !== 'library' || parts[0]?.kind === kind).flatMap(startsOf);
  const others = withoutHelpers(findings.entryPoints).filter(
    ({ role }) => role !== 'module' || ofParts.length === 0,
  );
  const entryPoints = [...new Set([...ofParts, ...others])];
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
    (path) =>
      CONFIGURATION.test(path) &&
      languageOf(path).kind !== 'prose' &&
      !OF_A_TOOL.test(path.slice(base.length)),
  );

  return {
    projectType: headlineOf(parts) ?? (languages[0] ? `${languages[0].name} project` : 'No source code'),
    parts: parts.map(toPart),
    totals: { files: sizes.length, lines: sizes.reduce((sum, file) => sum + file.lines, 0) },
    languages,
    sizes: code.map(({ path, lines, language }) => ({ file: path, lines, language })),
    folders: folders.map((folder) => ({ ...folder, purpose: '' })),
    stack: withRole(
      'Web framework',
      'User interface',
      'Styling',
      'Data access',
      'Background jobs',
      'Build tool',
    ),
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

/** Neither a helper's manifest nor its imports say what the project is built with. */
async function technologiesOf(
  { base, own, manifests, masker }: ProjectFiles,
  { parts, external }: Findings,
): Promise<Technology[]> {
  const textOf = (path: string): string | undefined => masker.file(path);
  const isCentral = ({ file }: { file: string }): boolean =>
    !isAside(file.slice(base.length)) || parts.some((part) => part.manifests.includes(file));
  const owned = new Set(own);
  const declared = await paced(() =>
    technologiesNamedIn([...manifests.filter(isCentral), ...imagesIn(own, textOf)]),
  );
  const imports = external.filter((use) => owned.has(use.file) && isCentral(use));
  const imported = await paced(() =>
    technologiesNamedIn(imports.map(({ file, name }) => ({ file, dependencies: [name] }))),
  );
  const undeclared = imported.filter(({ name }) => !declared.some((other) => other.name === name));
  const shown = await paced(() => technologiesShownBy(own, base, textOf));
  return mergeTechnologies([...declared, ...undeclared, ...shown]);
}

function counted(name: string, files: readonly string[]): OverviewItem[] {
  return files.length > 0 ? [item(name, plural(files.length, 'file'), files)] : [];
}
