import { posix } from 'node:path';
import { plural } from '../../base/format';
import { LANGUAGES } from '../../languages/registry';
import { readInventory } from '../../packages/inventory';
import type { Inventory, InventoryOptions, PackageProject } from '../../packages/inventory-types';
import type { PublishedPoms } from '../../packages/jvm/published-pom';
import { privateNamesOf } from '../../packages/private-registries';
import { tellingTextOf, unreadKindOf } from '../../packages/unread-files';
import { pacedFlatMap } from '../../platform/paced';
import { compareText } from '../../report/finding';
import type { Problem, Scope } from '../../report/report';
import type { SkippedFile } from '../../report/skip';
import { FileRoles } from '../../workspace/roles/file-roles';
import { maskText } from '../../workspace/secrets/mask';
import type { AnalysisContext } from '../analysis';
import { coversFile } from '../scope';
import { withPublishedPoms } from './published-poms';

const PACKAGE_FILE = new RegExp(
  String.raw`(^|/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|(yarn|bun|poetry|uv|pdm|pipfile|cargo)\.lock|pipfile` +
    String.raw`|(pyproject|pylock(\.[^./]+)?|cargo|[^/]*\.versions)\.toml|([^/]*requirements[^/]*|requirements/[^/]+)\.(txt|in)` +
    String.raw`|go\.mod|pom\.xml|[^/]*\.lockfile|build\.gradle(\.kts)?` +
    String.raw`|[^/]+\.((cs|fs|vb)proj|props|targets|gemspec)|packages\.(config|([^/]+\.)?lock\.json)` +
    String.raw`|composer\.(json|lock)|composer/installed\.json|gemfile(\.lock)?|gems\.(rb|locked))$`,
  'i',
);
/** A manifest right inside one of these installs the tools that run the tests. */
const TEST_SUITE = /(^|\/)(tests?|specs?|e2e|cypress)(\/requirements)?$/i;
const FIXTURES = /(^|\/)(fixtures?|__fixtures__|testdata)\//i;

export interface UnreadFile {
  file: string;
  kind: string;
}

export interface ScopedInventory {
  projects: PackageProject[];
  /** Of every project, in the scope or not: `ecosystem name`. */
  privateNames: ReadonlySet<string>;
  unfinished: SkippedFile[];
  /** Manifests and lockfiles of kinds that have no reader. */
  unread: UnreadFile[];
  notices: Problem[];
  /** Of the look-up of Maven's POMs. */
  errors: Problem[];
}

/** By its name, a manifest or a lockfile, whether or not Pollux can read it. */
export function isPackageFile(path: string): boolean {
  return PACKAGE_FILE.test(path) || unreadKindOf(path) !== undefined;
}

export function filesOf({ manifests, lockfile }: PackageProject): string[] {
  return lockfile === null ? manifests : [...manifests, lockfile];
}

/** Empty for the root. */
export function folderOf(path: string): string {
  return posix.dirname(path).replace(/^\.$/, '');
}

/** The projects with a file in the scope. Test fixtures count only if the scope points at them. */
export async function readProjects(
  context: AnalysisContext,
  scope: Scope,
  options: Pick<InventoryOptions, 'installed'>,
): Promise<ScopedInventory> {
  const { pool, localFiles, settings, signal } = context;
  const { publicMirrors: mirrors, publicPackages } = settings.lookups;
  const read = (publishedPoms?: PublishedPoms): Promise<Inventory> =>
    readInventory(pool, localFiles, { ...options, mirrors, publicPackages, publishedPoms }, signal);
  const first = await read();
  const layout = await FileRoles.from(localFiles.sources, LANGUAGES.roleSigns);
  const isFixture = (file: string): boolean =>
    layout.isTest(file) && (FIXTURES.test(file) || !TEST_SUITE.test(folderOf(file)));
  const named = scope.paths.filter((path) => layout.isTest(`${path}/`));
  const isWanted = (file: string): boolean =>
    !isFixture(file) || (named.length > 0 && coversFile({ paths: named }, file));

  const isInScope = (project: PackageProject): boolean =>
    filesOf(project).some((file) => coversFile(scope, file));
  const { inventory, errors } = await withPublishedPoms(context, first, {
    read,
    isWanted: (project) => isInScope(project) && filesOf(project).some(isWanted),
  });
  const inScope = inventory.projects.filter(isInScope);
  const projects = inScope.filter((project) => filesOf(project).some(isWanted));
  const fixtures = inScope.filter((project) => !projects.includes(project) && project.nodes.length > 0);
  const concernsScope = (file: string): boolean =>
    coversFile(scope, file) ||
    scope.paths.some((path) => isPackageFile(path) && folderOf(path) === folderOf(file));
  return {
    projects,
    privateNames: new Set(inventory.projects.flatMap(privateNamesOf)),
    unfinished: inventory.faults
      .filter(({ file }) => concernsScope(file) && isWanted(file))
      .map(({ file, cause }) => ({ file, reason: 'malformed', detail: maskText(cause) })),
    unread: await findUnread(
      context,
      inventory.projects,
      (file) => coversFile(scope, file) && isWanted(file),
    ),
    notices: fixtureNotices(fixtures),
    errors,
  };
}

async function findUnread(
  { snapshot, localFiles }: AnalysisContext,
  projects: readonly PackageProject[],
  isWanted: (file: string) => boolean,
): Promise<UnreadFile[]> {
  // Discovery leaves it out as binary, and it matters only where there is no lockfile of text.
  const binaryLocks = snapshot
    .skipped()
    .map(({ file }) => file)
    .filter((file) => unreadKindOf(file) === 'Bun');
  const locked = new Set(
    projects.flatMap(({ ecosystem, lockfile }) =>
      ecosystem === 'npm' && lockfile ? folderOf(lockfile) : [],
    ),
  );
  const paths = [...new Set([...localFiles.sources, ...localFiles.passedOver, ...binaryLocks])];
  const named = await pacedFlatMap(paths, (file) => {
    const kind = unreadKindOf(file);
    return kind && isWanted(file) && !(kind === 'Bun' && locked.has(folderOf(file))) ? [{ file, kind }] : [];
  });
  const doubtful = named.filter(({ kind }) => tellingTextOf(kind)).map(({ file }) => file);
  const texts = new Map((await snapshot.readMany(doubtful)).map(({ path, text }) => [path, text]));
  return named
    .filter(({ file, kind }) => !texts.has(file) || tellingTextOf(kind)?.test(texts.get(file) ?? ''))
    .sort((a, b) => compareText(a.file, b.file));
}

function fixtureNotices(fixtures: readonly PackageProject[]): Problem[] {
  const [example] = fixtures.flatMap(filesOf);
  if (example === undefined) {
    return [];
  }
  return [
    {
      code: 'fixtures-left-out',
      message: `Left out: ${plural(fixtures.length, 'project')} among test fixtures, such as ${example}.`,
      remedy: 'To analyse one, name its folder.',
    },
  ];
}
