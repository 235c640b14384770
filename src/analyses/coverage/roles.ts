import picomatch from 'picomatch';
import { LANGUAGES } from '../../languages/registry';
import { foldersAbove } from '../../platform/paths';
import type { Problem } from '../../report/report';
import type { FileRoles } from '../../workspace/roles/file-roles';

/** Files that only a build tool loads, in any language. */
const TOOLING = /(^|\/)(\.[^/]+\/|\.[^/]+$|[^/]*\.(config|conf|stories)\.\w+$)/i;
const TEST_TOOLS = /(^|\/)(testing|test[_-]?(utils?|helpers?|support))[/.]/i;
const SAMPLE_DATA = /(^|\/)(fixtures?|__fixtures__|testdata)\//i;

/** Tells tests from the code that they should cover. */
export class Roles {
  private readonly folders: { pattern: string; holds: (path: string) => boolean }[];

  constructor(
    private readonly files: FileRoles,
    testFolders: readonly string[],
  ) {
    this.folders = testFolders
      .map((written) => written.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, ''))
      .filter((pattern) => pattern !== '')
      .map((pattern) => {
        // As with `exclude`, a name without a slash matches at any depth.
        const glob = pattern.includes('/') ? pattern : `**/${pattern}`;
        return {
          pattern,
          holds: picomatch([glob, `${glob}/**`], { dot: true, nonegate: true, windows: false }),
        };
      });
  }

  /** A test or a helper of tests. */
  isTest(path: string): boolean {
    return this.isConfigured(path) || this.files.isTest(path);
  }

  /** Code that may assert for tests, though it can also ship. */
  isTestTool(path: string): boolean {
    return TEST_TOOLS.test(path);
  }

  /** What looks like a test in here is another test's input. */
  isSampleData(path: string): boolean {
    return SAMPLE_DATA.test(path);
  }

  isProduct(path: string): boolean {
    return (
      !this.isConfigured(path) &&
      this.files.isOwn(path) &&
      !TOOLING.test(path) &&
      !LANGUAGES.pathIs(path, 'declarations', 'tooling')
    );
  }

  /** The topmost configured folder above a file, with a trailing `/`. */
  folderOf(path: string): string | undefined {
    return foldersAbove(path).find((folder) => this.isConfigured(folder.slice(0, -1)));
  }

  emptyFolders(paths: readonly string[]): Problem[] {
    return this.folders
      .filter(({ holds }) => !paths.some((path) => holds(path)))
      .map(({ pattern }) => ({
        code: 'empty-test-folder',
        message: `"${pattern}" in coverage.testFolders matches no file.`,
      }));
  }

  private isConfigured(path: string): boolean {
    return this.folders.some(({ holds }) => holds(path));
  }
}
