import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, InputError, messageOf } from '../../base/errors';
import { formatCount } from '../../base/format';
import { isInside } from '../../platform/paths';
import type { SkippedFile } from '../../report/skip';
import type { Discovery, DiscoveryRequest } from '../jobs';
import { byMaskedName, maskedPath } from '../masked-names';
import { CopiedCode } from '../roles/copied';
import { excludeMatcher } from './exclude';
import { fileSkipReason, folderSkipReason } from './file-kinds';
import { type IgnoreRules, inheritedRules } from './ignore-rules';
import { TrackedFiles } from './tracked';

type EntryKind = 'file' | 'folder' | 'link' | 'other';
type Entries = Map<string, EntryKind>;
type Skip = Omit<SkippedFile, 'file'>;

const VERSION_CONTROL = new Set(['.git', '.hg', '.svn', '.jj']);

/** Lists a root's files. Blocks. */
export function discover(request: DiscoveryRequest): Discovery {
  try {
    const { rules, repository, isPrivate } = inheritedRules(request.root, request.globalIgnoreFile);
    const walk = new Walk(request);
    walk.visit({ path: '', realPath: '', siblings: [], isIgnored: isPrivate }, rules);
    return { ...walk.result(), inRepository: repository !== undefined };
  } catch (error) {
    if (error instanceof InputError) {
      throw error;
    }
    throw new InputError(`Cannot list the files of ${request.root}: ${messageOf(error)}`);
  }
}

/** Its paths are empty for the root, and otherwise end in `/`. They differ if a name holds a secret. */
interface Folder {
  path: string;
  realPath: string;
  siblings: readonly string[];
  /** Then only what git tracks counts. */
  isIgnored: boolean;
}

class Walk {
  private readonly paths: string[] = [];
  private readonly skipped: SkippedFile[] = [];
  private readonly submodules = new Set<string>();
  private readonly isExcluded: (path: string) => boolean;
  private readonly unsaved: Map<string, Entries>;
  private readonly tracked: TrackedFiles;
  private readonly copied: CopiedCode;

  constructor(private readonly request: DiscoveryRequest) {
    this.isExcluded = excludeMatcher(request.exclude);
    this.unsaved = entriesByFolder(request.unsaved);
    this.tracked = new TrackedFiles(request.tracked);
    this.copied = new CopiedCode(request.root, readdirSync(request.root));
  }

  result(): Pick<Discovery, 'paths' | 'skipped'> {
    const paths = this.paths.sort();
    const copies = this.copied.among(paths, this.skipped);
    const absent = this.tracked
      .notCheckedOut(this.request.root)
      .filter((path) => !this.isExcluded(path) && !fileSkipReason(path));
    return {
      paths: paths.filter((path) => !copies.has(path)),
      skipped: [
        ...this.skipped,
        ...[...copies].map((file): SkippedFile => ({ file, reason: 'vendored' })),
        ...absent.map(
          (path): SkippedFile => ({ file: maskedPath(path), reason: 'missing', detail: 'A sparse checkout' }),
        ),
      ],
    };
  }

  visit(folder: Folder, inherited: IgnoreRules): void {
    const absolute = join(this.request.root, folder.realPath);
    let entries: Entries;
    let rules: IgnoreRules;
    try {
      entries = this.list(folder.realPath, absolute);
      const skip = folder.path === '' ? undefined : this.folderSkip(folder, [...entries.keys()]);
      if (skip) {
        this.skipped.push({ file: folder.path, ...skip });
        return;
      }
      rules = inherited.withFilesIn(absolute, (name) => entries.has(name));
      if (entries.get('.gitmodules') === 'file') {
        this.noteSubmodules(folder, absolute);
      }
    } catch (error) {
      if (folder.path === '') {
        throw error;
      }
      // Without its ignore files, nothing in the folder is known to be safe to read.
      this.skipped.push({
        file: folder.path,
        reason: 'unreadable',
        detail: codeOf(error) ?? messageOf(error),
      });
      return;
    }
    const siblings = [...entries.keys()].filter((name) => !VERSION_CONTROL.has(name));
    for (const [shown, name] of byMaskedName(siblings)) {
      const kind = entries.get(name) ?? 'other';
      const slash = kind === 'folder' ? '/' : '';
      const path = folder.path + shown + slash;
      const realPath = folder.realPath + name + slash;
      const isIgnored = folder.isIgnored || rules.ignores(name + slash);
      const skip: Skip | undefined =
        isIgnored && !this.tracked.has(realPath) ? { reason: 'ignored' } : this.skipOf(realPath, name, kind);
      if (skip) {
        this.skipped.push({ file: path, ...skip });
      } else if (kind === 'folder') {
        this.visit({ path, realPath, siblings, isIgnored }, rules.inside(name + slash));
      } else {
        this.add(path);
      }
    }
  }

  private list(folder: string, absolute: string): Entries {
    const entries: Entries = new Map(this.unsaved.get(folder));
    if (entries.size === 0 || existsSync(absolute)) {
      for (const entry of readdirSync(absolute, { withFileTypes: true })) {
        entries.set(entry.name, kindOf(entry, absolute));
      }
    }
    return entries;
  }

  private noteSubmodules({ realPath }: Folder, absolute: string): void {
    const text = readFileSync(join(absolute, '.gitmodules'), 'utf8');
    for (const [, path] of text.matchAll(/^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]*[^\s"])/gm)) {
      this.submodules.add(`${realPath}${path}/`);
    }
  }

  private folderSkip({ realPath, siblings }: Folder, names: readonly string[]): Skip | undefined {
    if (names.length === 0 && this.submodules.has(realPath)) {
      return { reason: 'missing', detail: 'A submodule' };
    }
    const reason = this.copied.folderReason(realPath, names, siblings);
    return reason && { reason };
  }

  private skipOf(path: string, name: string, kind: EntryKind): Skip | undefined {
    if (this.isExcluded(path)) {
      return { reason: 'excluded' };
    }
    if (kind === 'link') {
      return this.linkSkip(path);
    }
    if (kind === 'other') {
      return { reason: 'not-a-file' };
    }
    const reason = kind === 'folder' ? folderSkipReason(name) : fileSkipReason(name);
    return reason && { reason };
  }

  private linkSkip(path: string): Skip {
    try {
      const target = realpathSync.native(join(this.request.root, path));
      return { reason: isInside(this.request.root, target) ? 'link' : 'link-outside-root' };
    } catch (error) {
      return { reason: 'link', detail: `It leads nowhere (${codeOf(error) ?? messageOf(error)})` };
    }
  }

  private add(path: string): void {
    const { root, maxFiles } = this.request;
    if (this.paths.push(path) > maxFiles) {
      throw new InputError(
        `${root} has more than ${formatCount(maxFiles)} files, which is the limit. ` +
          'Choose a smaller folder as the root, or exclude some folders.',
      );
    }
  }
}

function kindOf(listed: Dirent, folder: string): EntryKind {
  // On Windows a listing calls every reparse point a link, OneDrive's files too. `lstat` tells them apart.
  const entry = listed.isSymbolicLink()
    ? (lstatSync(join(folder, listed.name), { throwIfNoEntry: false }) ?? listed)
    : listed;
  if (entry.isSymbolicLink()) {
    return 'link';
  }
  if (entry.isDirectory()) {
    return 'folder';
  }
  return entry.isFile() ? 'file' : 'other';
}

/** Leaves out paths that are not plain and relative: they name nothing under the root. */
function entriesByFolder(paths: readonly string[]): Map<string, Entries> {
  const folders = new Map<string, Entries>();
  for (const path of paths) {
    const names = path.split('/');
    if (names.some((name) => name === '' || name === '.' || name === '..')) {
      continue;
    }
    let folder = '';
    for (const [index, name] of names.entries()) {
      const entries: Entries = folders.get(folder) ?? new Map();
      folders.set(folder, entries.set(name, index === names.length - 1 ? 'file' : 'folder'));
      folder += `${name}/`;
    }
  }
  return folders;
}
