import { posix } from 'node:path';
import { remember } from '../base/collections';
import { FileFault } from '../base/file-fault';
import { directivesOf } from '../platform/go-mod';
import { type LocalFiles, readLocal } from '../workspace/local-files';

/** With `/`, and without a URL's scheme. A Windows path becomes `/C:/…`. */
export function plainPath(written: string): string {
  const path = written.trim().replaceAll('\\', '/');
  const local = /^file:\//i.test(path) ? unescapeUrl(path.slice('file:'.length)) : path;
  return posix.normalize(local.replace(/^(?=[a-z]:\/)/i, '/')).normalize();
}

function unescapeUrl(path: string): string {
  return path.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

export function foldCase(path: string): string {
  return path.normalize().toLowerCase();
}

/** The snapshot's files by how their paths end, in any letter case. */
export class SourceIndex {
  /** Ends in `/`. */
  readonly root: string;
  private readonly byName = new Map<string, string[]>();
  private readonly byEnding = new Map<string, string[]>();
  private readonly byPath = new Map<string, string[]>();
  private goModules: Map<string, string[]> | undefined;

  constructor(private readonly files: LocalFiles) {
    this.root = plainPath(`${files.root}/`);
    for (const file of files.sources) {
      append(this.byName, foldCase(posix.basename(file)), file);
    }
  }

  at(path: string): readonly string[] {
    return this.lookUp(this.byPath, path);
  }

  endingIn(ending: string): readonly string[] {
    return this.lookUp(this.byEnding, ending);
  }

  /** The absolute paths that a Go import path stands for, by the innermost module that holds it. */
  inGoModules(path: string): string[] {
    this.goModules ??= this.readGoModules();
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      const folders = this.goModules.get(path.slice(0, end));
      if (folders) {
        return folders.map((folder) => this.root + folder + path.slice(end + 1));
      }
    }
    return [];
  }

  /** Files are indexed by name, on demand, since most are in no report. */
  private lookUp(table: Map<string, string[]>, path: string): readonly string[] {
    const key = foldCase(path);
    const name = key.slice(key.lastIndexOf('/') + 1);
    for (const file of this.byName.get(name) ?? []) {
      const parts = foldCase(file).split('/');
      append(this.byPath, parts.join('/'), file);
      for (const start of parts.keys()) {
        append(this.byEnding, parts.slice(start).join('/'), file);
      }
    }
    this.byName.delete(name);
    return table.get(key) ?? [];
  }

  private readGoModules(): Map<string, string[]> {
    const modules = new Map<string, string[]>();
    for (const file of this.endingIn('go.mod')) {
      const name = this.moduleName(file);
      if (name) {
        append(modules, name, file.slice(0, -'go.mod'.length));
      }
    }
    return modules;
  }

  private moduleName(goMod: string): string | undefined {
    try {
      const { directives } = directivesOf(readLocal(this.files, goMod) ?? '');
      return directives.find(({ verb }) => verb === 'module')?.words[0];
    } catch (error) {
      // The module's files are then mapped by their endings, or listed as unmapped.
      if (error instanceof FileFault) {
        return undefined;
      }
      throw error;
    }
  }
}

function append(table: Map<string, string[]>, key: string, value: string): void {
  remember(table, key, () => []).push(value);
}
