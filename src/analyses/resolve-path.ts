import { posix } from 'node:path';

/** Nearly every path is its own canonical form, and a project has thousands. */
const PLAIN_PATH = /^[\w@-][\w.@-]*(?:\/[\w@-][\w.@-]*)*$/;

/** Matches the paths that a model writes to those that exist. */
export class PathResolver {
  private readonly files = new Map<string, string>();
  private readonly folders = new Map<string, string>();
  private readonly root: string;

  constructor(root: string, paths: readonly string[]) {
    this.root = `${canonical(root)}/`;
    const seen = new Set(['.']);
    for (const path of paths) {
      this.files.set(canonical(path), path);
      for (let folder = posix.dirname(path); !seen.has(folder); folder = posix.dirname(folder)) {
        seen.add(folder);
        this.folders.set(canonical(folder), folder);
      }
    }
  }

  file(written: string): string | undefined {
    return this.files.get(this.relative(written));
  }

  /** For a path that lacks its first folders, if that leaves no doubt. */
  onlyEndingIn(written: string): string | undefined {
    const end = `/${this.relative(written)}`;
    const [first, second] = [...this.files].filter(([path]) => path.endsWith(end));
    return second ? undefined : first?.[1];
  }

  /** Without a trailing slash; the root is the empty string. */
  folder(written: string): string | undefined {
    const path = this.relative(written);
    return path === '.' || path === '' ? '' : this.folders.get(path);
  }

  /** Those that exist, once each. Folders end in `/`. */
  existing(written: readonly string[]): string[] {
    const found = written.map((path) => {
      const folder = this.folder(path);
      return folder ? `${folder}/` : this.file(path);
    });
    return [...new Set(found.filter((path) => path !== undefined))];
  }

  private relative(written: string): string {
    const path = canonical(written.trim());
    return `${path}/`.startsWith(this.root) ? path.slice(this.root.length) : path;
  }
}

/** A model may write accents composed where the disk has them decomposed, and either kind of slash. */
function canonical(path: string): string {
  if (PLAIN_PATH.test(path)) {
    return path;
  }
  return posix.normalize(path.replaceAll('\\', '/')).replace(/\/$/, '').normalize('NFC');
}
