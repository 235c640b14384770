import { type Dirent, existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, InputError, messageOf } from '../../report/errors';
import type { SkippedFile } from '../../report/skip';
import type { Discovery, DiscoveryRequest } from '../jobs';
import { isInside } from '../paths';
import { excludeMatcher } from './exclude';
import { fileSkipReason, folderSkipReason } from './file-kinds';
import { IgnoreRules, inheritedRules } from './ignore-rules';

type EntryKind = 'file' | 'folder' | 'link' | 'other';
type Entries = Map<string, EntryKind>;
type Skip = Omit<SkippedFile, 'file'>;

const VERSION_CONTROL = new Set(['.git', '.hg', '.svn', '.jj']);

/** Lists a root's files. It never asks git, so the answer is the same with and without it. Blocks. */
export function discover(request: DiscoveryRequest): Discovery {
  try {
    const inherited = inheritedRules(request.root);
    const walk = new Walk(request);
    walk.visit('', inherited ?? new IgnoreRules());
    return { paths: walk.paths.sort(), skipped: walk.skipped, inRepository: inherited !== undefined };
  } catch (error) {
    if (error instanceof InputError) {
      throw error;
    }
    throw new InputError(`Cannot list the files of ${request.root}: ${messageOf(error)}`);
  }
}

/** Here a folder's path is empty for the root, and otherwise ends in `/`. */
class Walk {
  readonly paths: string[] = [];
  readonly skipped: SkippedFile[] = [];
  private readonly isExcluded: (path: string) => boolean;
  private readonly unsaved: Map<string, Entries>;

  constructor(private readonly request: DiscoveryRequest) {
    this.isExcluded = excludeMatcher(request.exclude);
    this.unsaved = entriesByFolder(request.unsaved);
  }

  visit(folder: string, inherited: IgnoreRules): void {
    const absolute = join(this.request.root, folder);
    let entries: Entries;
    let rules: IgnoreRules;
    try {
      entries = this.list(folder, absolute);
      if (folder !== '' && entries.has('pyvenv.cfg')) {
        this.skipped.push({ file: folder, reason: 'vendored' });
        return;
      }
      rules = inherited.withFilesIn(absolute, (name) => entries.has(name));
    } catch (error) {
      if (folder === '') {
        throw error;
      }
      // Without its ignore files, nothing in the folder is known to be safe to read.
      this.skipped.push({ file: folder, reason: 'unreadable', detail: codeOf(error) ?? messageOf(error) });
      return;
    }
    for (const [name, kind] of entries) {
      if (VERSION_CONTROL.has(name)) {
        continue;
      }
      const entry = kind === 'folder' ? `${name}/` : name;
      const path = folder + entry;
      const skip: Skip | undefined = rules.ignores(entry)
        ? { reason: 'ignored' }
        : this.skipOf(path, name, kind);
      if (skip) {
        this.skipped.push({ file: path, ...skip });
      } else if (kind === 'folder') {
        this.visit(path, rules.inside(entry));
      } else {
        this.add(path);
      }
    }
  }

  private list(folder: string, absolute: string): Entries {
    const entries: Entries = new Map(this.unsaved.get(folder));
    if (entries.size === 0 || existsSync(absolute)) {
      for (const entry of readdirSync(absolute, { withFileTypes: true })) {
        entries.set(entry.name, kindOf(entry));
      }
    }
    return entries;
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
        `${root} has more than ${maxFiles.toLocaleString('en-US')} files, which is the limit. ` +
          'Choose a smaller folder as the root, or exclude some folders.',
      );
    }
  }
}

function kindOf(entry: Dirent): EntryKind {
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
