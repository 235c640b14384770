import { remember } from '../../../base/collections';
import { readBlobs } from '../../../workspace/changes/blobs';
import { type GitOptions, runGit } from '../../../workspace/git';
import { DISMISSED_PATH } from './dismissal-file';

const MAX_FILE_BYTES = 16 * 2 ** 20;
/** In `git blame --line-porcelain`: a line's commit, and after the commit's details the line itself. */
const BLAMED_LINE = /^([\da-f]{40,64}) [\s\S]*?^\t(.*)$/gm;

/** The project as it was when an entry was written. Git is asked only about entries that no id settles. */
export class DismissalHistory {
  private commits: Promise<Map<string, string>> | undefined;
  private readonly trees = new Map<string, Promise<Map<string, string> | undefined>>();
  private readonly texts = new Map<string, Promise<string | undefined>>();

  constructor(
    private readonly root: string,
    private readonly options: GitOptions,
    private readonly path = DISMISSED_PATH,
  ) {}

  /** The same for another file of entries. */
  of(path: string): DismissalHistory {
    return new DismissalHistory(this.root, this.options, path);
  }

  /** The files of that time, with the ids of their contents. Undefined without a history. */
  async filesAt(entryId: string): Promise<ReadonlyMap<string, string> | undefined> {
    this.commits ??= this.blame();
    const commit = (await this.commits).get(entryId) ?? 'HEAD';
    return remember(this.trees, commit, async () => {
      const listing = await this.output(['ls-tree', '-r', '-z', commit]);
      const entries = [...(listing ?? '').matchAll(/blob (\w+)\t([^\0]*)/g)];
      return listing === undefined ? undefined : new Map(entries.map(([, id = '', path = '']) => [path, id]));
    });
  }

  /** Not masked. Undefined for an entry that is not committed yet: it means the text as it is now. */
  async textAt(entryId: string, path: string): Promise<string | undefined> {
    const blob = (await this.filesAt(entryId))?.get(path);
    if (blob === undefined || !(await this.commits)?.has(entryId)) {
      return undefined;
    }
    return remember(this.texts, blob, async () =>
      (await readBlobs(this.root, [blob], MAX_FILE_BYTES, this.options)).get(blob),
    );
  }

  /** The commit that wrote each id. */
  private async blame(): Promise<Map<string, string>> {
    const blamed = (await this.output(['blame', '--line-porcelain', '-w', '-M', '--', this.path])) ?? '';
    return new Map(
      [...blamed.matchAll(BLAMED_LINE)]
        .filter(([, commit = '']) => /[^0]/.test(commit))
        .flatMap(([, commit = '', line = '']) =>
          [...line.matchAll(/"(?:id|valueId)"\s*:\s*"(\w+)"/g)].map(([, id = '']): [string, string] => [
            id,
            commit,
          ]),
        ),
    );
  }

  private async output(command: Parameters<typeof runGit>[1]): Promise<string | undefined> {
    const result = await runGit(this.root, command, this.options);
    return result?.exitCode === 0 ? result.stdout : undefined;
  }
}
