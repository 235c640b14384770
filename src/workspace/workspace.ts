import { realpath, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { includesSorted } from '../base/collections';
import { codeOf, InputError, messageOf } from '../base/errors';
import { relativeTo } from '../platform/paths';
import type { WorkerPool } from '../platform/workers/pool';
import { isPrivate } from '../report/skip';
import type { SavePlace } from '../store/saved-work';
import { excludedBy } from './changes/skip-rules';
import { ignoresPath, repositoryOf } from './discovery/ignore-rules';
import { addsToListing } from './discovery/tracked';
import { FileRecords } from './file-records';
import { type GitCommand, type GitOptions, headCommit, runGit } from './git';
import { discoverJob, ignoredSecretsJob, type KnownSecrets } from './jobs';
import { LazySnapshot, type SnapshotSource } from './lazy-snapshot';
import { hasMaskedName, maskedPath } from './masked-names';
import { Maskers } from './secrets/masker';
import { SecretScanner } from './secrets/scanner';
import { SharedTexts } from './shared-texts';
import type { Snapshot, SnapshotOptions } from './snapshot-types';

export const MAX_FILES = 200_000;
const DISCOVERY_DEADLINE_MS = 120_000;

type GitQuery = readonly [GitCommand, ...string[]];
const GLOBAL_IGNORE_FILE: GitQuery = ['config', '--path', 'core.excludesFile'];
const TRACKED_FILES: GitQuery = ['ls-files', '-t', '-z'];

/** One root folder. Keep it for as long as the folder is open: it remembers what it has scanned. */
export class Workspace {
  /** Absolute. */
  readonly root: string;
  private readonly scanner: SecretScanner;
  private readonly records: FileRecords;
  private readonly maskers = new Maskers();
  /** The latest listings, without and with the ignored files that git tracks. */
  private readonly listed: Record<'shared' | 'local', readonly string[]> = { shared: [], local: [] };
  private readonly texts = new SharedTexts();
  private readonly gitAnswers = new Map<GitQuery, string | undefined>();

  /** With a `cache`, what it remembers outlives the process. */
  constructor(
    root: string,
    private readonly pool: WorkerPool,
    cache?: Omit<SavePlace, 'root'>,
  ) {
    this.root = resolve(root);
    this.records = new FileRecords(
      (path) => includesSorted(this.listed.shared, path) || includesSorted(this.listed.local, path),
      cache && { ...cache, root },
    );
    this.scanner = new SecretScanner(pool, this.records);
  }

  /** Resolves when what it remembers is on disk, or could not be written. */
  flush(): Promise<void> {
    return this.records.flush();
  }

  async snapshot(given: SnapshotOptions): Promise<Snapshot> {
    const { exclude, signal } = given;
    const unsaved = [...(given.buffers ?? [])];
    const options = { ...given, buffers: new Map(unsaved.map(([path, text]) => [maskedPath(path), text])) };
    const root = await realFolder(this.root);
    const globalIgnoreFile = (await this.askGit(root, GLOBAL_IGNORE_FILE, options))?.trim() || undefined;
    const request = {
      root,
      exclude,
      unsaved: unsaved.map(([path]) => path).filter((path) => !hasMaskedName(path)),
      maxFiles: MAX_FILES,
      globalIgnoreFile: globalIgnoreFile && resolve(root, globalIgnoreFile),
    };
    const limits = { signal, deadlineMs: DISCOVERY_DEADLINE_MS };
    const [discovery] = await Promise.all([this.pool.run(discoverJob, request, limits), this.records.load()]);
    this.listed.shared = discovery.paths;
    const isExcluded = excludedBy(exclude);
    let secrets: Promise<KnownSecrets[]> | undefined;
    const source: SnapshotSource = {
      root: this.root,
      commit: discovery.inRepository ? await headCommit(root, options) : null,
      options,
      scanner: this.scanner,
      maskers: this.maskers,
      records: this.records,
      texts: this.texts,
      isPrivate: (path) => {
        const absolute = resolve(root, path);
        const inner = relativeTo(root, absolute);
        const base = inner === undefined ? (repositoryOf(root) ?? dirname(absolute)) : root;
        const way = relativeTo(base, absolute);
        return (
          isExcluded(inner ?? '') || (way !== undefined && ignoresPath(base, way, request.globalIgnoreFile))
        );
      },
      discoverTracked: async () => {
        const tracked = discovery.inRepository ? await this.askGit(root, TRACKED_FILES, options) : undefined;
        const isWider = tracked !== undefined && addsToListing(tracked, discovery.skipped);
        const wider = isWider ? await this.pool.run(discoverJob, { ...request, tracked }, limits) : undefined;
        this.listed.local = wider?.paths ?? [];
        return wider;
      },
      ignoredSecrets: () => {
        const paths = discovery.skipped.filter(isPrivate).map(({ file }) => join(root, file));
        secrets ??= this.pool.run(ignoredSecretsJob, { root, paths }, limits);
        return secrets;
      },
    };
    return new LazySnapshot(source, discovery);
  }

  /** A snapshot that may not start git, such as one for a check while typing, takes its last answer. */
  private async askGit(root: string, command: GitQuery, options: GitOptions): Promise<string | undefined> {
    if (options.mayStartProcesses) {
      const result = await runGit(root, command, options);
      this.gitAnswers.set(command, result?.exitCode === 0 ? result.stdout : undefined);
    }
    return this.gitAnswers.get(command);
  }
}

async function realFolder(root: string): Promise<string> {
  const stats = await stat(root).catch((error: unknown) => {
    const isMissing = codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
    throw new InputError(
      isMissing
        ? `The folder ${root} does not exist.`
        : `Cannot open the folder ${root}: ${messageOf(error)}`,
    );
  });
  if (!stats.isDirectory()) {
    throw new InputError(`${root} is a file, but the root must be a folder.`);
  }
  return realpath(root);
}
