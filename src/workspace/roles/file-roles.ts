import { remember } from '../../base/collections';
import { pacedEach, pacedFilter, pacedGroupBy } from '../../platform/paced';
import { foldersAbove } from '../../platform/paths';
import { languageOf } from '../languages';
import { ASSET_FOLDER, isManifest, VENDOR_FOLDER } from './places';
import { type RoleSigns, shows } from './role-signs';

/** `example` covers documentation. Generated files, and copies that say what they are, are in no snapshot. */
export type FileRole = 'own' | 'test' | 'example' | 'copied';

/** What the files' content shows. Without it, roles go by layout alone. */
export interface RoleEvidence {
  /** Imports that are there at run time. */
  loads: readonly { from: string; to: string }[];
  /** Those of `FileRoles.doubtful` that declare tests. */
  declareTests: ReadonlySet<string>;
  /** The files that manifests start. */
  entryPoints: readonly string[];
}

const NO_EVIDENCE: RoleEvidence = { loads: [], declareTests: new Set(), entryPoints: [] };

const TEST_NAME = /(?:^|[/._-])(?:tests?|specs?)\.\w+$|(?:^|\/)test[_-][^/]*$|[a-z](?:Tests?|IT|Spec)\.\w+$/;
const TEST_FOLDER =
  /^(?:tests?|specs?|e2e|cypress|(?:unit|e2e|integration|acceptance)[_-]?tests?|(?:test[_-]?)?fixtures?)$/i;
const TEST_HELPER = /(?:^|[/._-])(?:test\w*|mocks?|fakes?|stubs?|fixtures?)[/._-]/i;
const TEST_DOUBLE = /[/._-](?:mock|fake|stub)s?[._-][^/]*$/i;
const EXAMPLE_FOLDER = /^(?:docs?|docs_src|documentation|examples?|samples?|tutorials?)$/i;
const PROSE = /\.(?:mdx?|rst|adoc)$/i;

/** Empty, or ending in `/`. */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

function nameOf(folder: string): string {
  return folder.slice(folder.lastIndexOf('/', folder.length - 2) + 1, -1);
}

function roleWithoutHint(path: string): FileRole {
  return PROSE.test(path) ? 'example' : 'own';
}

/**
 * The role of each file, for every analysis. A word in a path is only a hint: it counts where a project's layout or
 * the files' content bears it out, and never for code that the application loads.
 */
export class FileRoles {
  private readonly paths: ReadonlySet<string>;
  /** Folders, each empty or ending in `/`. */
  private readonly projects = new Set(['']);
  private readonly holdTests = new Set<string>();
  private readonly holdCode = new Set<string>();
  /** For each folder: it and those above it whose names hint at a role, outermost first. */
  private readonly hinting = new Map<string, string[]>();
  private readonly roles = new Map<string, FileRole>();

  private constructor(
    paths: readonly string[],
    private readonly signs: readonly RoleSigns[],
    private readonly evidence: RoleEvidence = NO_EVIDENCE,
  ) {
    this.paths = new Set(paths);
  }

  static async from(
    paths: readonly string[],
    signs: readonly RoleSigns[],
    evidence?: RoleEvidence,
  ): Promise<FileRoles> {
    const roles = new FileRoles(paths, signs, evidence);
    await pacedEach(paths, (path) => roles.place(path));
    await roles.findTestHelpers();
    await roles.findApplication();
    return roles;
  }

  /** In one step, so only for a worker or for few paths. */
  static byLayoutOf(paths: readonly string[], signs: readonly RoleSigns[]): FileRoles {
    const roles = new FileRoles(paths, signs);
    for (const path of paths) {
      roles.place(path);
    }
    return roles;
  }

  /** Also for a path that is gone, and for a folder with a trailing `/`. */
  of(path: string): FileRole {
    return remember(this.roles, path, () => this.byLayout(path));
  }

  isOwn(path: string): boolean {
    return this.of(path) === 'own';
  }

  isTest(path: string): boolean {
    return this.of(path) === 'test';
  }

  withRole(role: FileRole): string[] {
    return [...this.paths].filter((path) => this.of(path) === role);
  }

  /** The files whose path hints at tests, where only their content can tell. */
  get doubtful(): string[] {
    const isHinted = (path: string): boolean =>
      TEST_NAME.test(path) ||
      this.hintingAbove(folderOf(path)).some((folder) => TEST_FOLDER.test(nameOf(folder)));
    return [...this.paths].filter(
      (path) => this.isOwn(path) && isHinted(path) && languageOf(path).kind === 'code',
    );
  }

  private place(path: string): void {
    const folder = folderOf(path);
    if (isManifest(path.slice(folder.length))) {
      this.projects.add(folder);
    }
    const hinting = this.hintingAbove(folder);
    const isTest = this.isSurelyTest(path);
    if (isTest || hinting.length === 0) {
      this.roles.set(path, isTest ? 'test' : roleWithoutHint(path));
    }
    for (const above of hinting.length > 0 && (isTest || languageOf(path).kind === 'code') ? hinting : []) {
      this.holdCode.add(above);
      if (isTest) {
        this.holdTests.add(above);
      }
    }
  }

  private hintingAbove(folder: string): string[] {
    return remember(this.hinting, folder, () => {
      const above = folder === '' ? [] : this.hintingAbove(folderOf(folder.slice(0, -1)));
      const name = nameOf(folder);
      return [TEST_FOLDER, EXAMPLE_FOLDER, VENDOR_FOLDER].some((hint) => hint.test(name))
        ? [...above, folder]
        : above;
    });
  }

  private isSurelyTest(path: string): boolean {
    return (
      shows(this.signs, 'testBuild', path) ||
      shows(this.signs, 'runnerName', path) ||
      this.evidence.declareTests.has(path)
    );
  }

  private byLayout(path: string): FileRole {
    if (this.isSurelyTest(path)) {
      return 'test';
    }
    for (const folder of this.hintingAbove(folderOf(path))) {
      const role = this.roleOfFolder(folder, path);
      if (role) {
        return role;
      }
    }
    return roleWithoutHint(path);
  }

  private roleOfFolder(folder: string, path: string): FileRole | undefined {
    const parent = folderOf(folder.slice(0, -1));
    const name = nameOf(folder);
    const isTop = this.projects.has(parent);
    const isApp = (): boolean =>
      this.signs.some(({ appFiles = [] }) => appFiles.some((file) => this.paths.has(folder + file)));
    if (TEST_FOLDER.test(name)) {
      const isBesideSource =
        isTop || (parent.endsWith('src/') && this.projects.has(parent.slice(0, -'src/'.length)));
      const isRouted = [path, ...foldersAbove(parent)].some((part) => shows(this.signs, 'routed', part));
      const isData = /fixture/i.test(name) && !this.holdCode.has(folder);
      const isBorneOut =
        isData ||
        TEST_DOUBLE.test(path) ||
        (this.holdTests.has(folder) && !isRouted && !shows(this.signs, 'productBuild', folder));
      return isBesideSource || isBorneOut ? 'test' : undefined;
    }
    if (EXAMPLE_FOLDER.test(name)) {
      return isTop && !isApp() ? 'example' : undefined;
    }
    const isAmongAssets = ASSET_FOLDER.test(parent.split('/').at(-2) ?? '');
    return VENDOR_FOLDER.test(name) && (isTop || isAmongAssets) && !isApp() ? 'copied' : undefined;
  }

  /** A helper that only tests load is theirs, and so is what only such helpers load. */
  private async findTestHelpers(): Promise<void> {
    const loaders = await pacedGroupBy(this.evidence.loads, ({ to }) => to);
    const helpers = await pacedFilter(
      loaders.keys(),
      (path) => TEST_HELPER.test(path) && !shows(this.signs, 'productBuild', path),
    );
    for (let isSettled = false; !isSettled; ) {
      const next = await pacedFilter(
        helpers,
        (path) => this.isOwn(path) && (loaders.get(path) ?? []).every(({ from }) => this.isTest(from)),
      );
      for (const path of next) {
        this.roles.set(path, 'test');
      }
      isSettled = next.length === 0;
    }
  }

  private async findApplication(): Promise<void> {
    const targets = await pacedGroupBy(this.evidence.loads, ({ from }) => from);
    const loaders = await pacedFilter(
      targets.keys(),
      (path) => this.isOwn(path) && !shows(this.signs, 'toolConfiguration', path),
    );
    const application = new Set([...loaders, ...this.evidence.entryPoints]);
    await pacedEach(application, (path) => {
      this.roles.set(path, 'own');
      for (const { to } of targets.get(path) ?? []) {
        if (!application.has(to) && !shows(this.signs, 'testBuild', to)) {
          application.add(to);
        }
      }
    });
  }
}
