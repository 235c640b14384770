import * as z from 'zod';
import { FileFault } from '../base/file-fault';
import { LineMap } from '../base/line-map';
import type { Location } from '../report/finding';
import { type LocalFiles, readLocal } from '../workspace/local-files';
import { withUnixLineEnds } from '../workspace/text';
import type { Inventory } from './inventory-types';

/** Empty for the root, and otherwise ending in `/`. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** One reader's way to its files. It collects their faults, so that one bad file never hides another. */
export class ProjectFiles {
  readonly faults: Inventory['faults'] = [];
  private readonly pathsByName = new Map<string, string[]>();

  /** Lockfiles are passed over as generated. A folder such as `node_modules/` is one entry, and is not entered. */
  constructor(readonly local: LocalFiles) {
    for (const path of new Set([...local.sources, ...local.passedOver])) {
      const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
      if (name !== '') {
        const paths = this.pathsByName.get(name) ?? [];
        paths.push(path);
        this.pathsByName.set(name, paths);
      }
    }
  }

  /** Sorted paths. A string matches a whole name in any letter case; a pattern sees the name in lower case. */
  named(name: string | RegExp): string[] {
    if (typeof name === 'string') {
      return [...(this.pathsByName.get(name.toLowerCase()) ?? [])].sort();
    }
    return [...this.pathsByName].flatMap(([each, paths]) => (name.test(each) ? paths : [])).sort();
  }

  /** The path of a folder's file, as it is spelt on disk. The exact spelling wins. */
  inFolder(folder: string, name: string): string | undefined {
    const paths = this.pathsByName.get(name.toLowerCase()) ?? [];
    return paths.includes(folder + name) ? folder + name : paths.find((path) => folderOf(path) === folder);
  }

  /**
   * Undefined if the file is missing or has a fault. `parse` gets `\n` line endings, and reports a fault by
   * throwing a `FileFault` or zod's error.
   */
  read<Parsed>(path: string, parse: (text: string) => Parsed): Parsed | undefined {
    return this.attempt(path, () => {
      const text = readLocal(this.local, path);
      return text === undefined ? undefined : parse(withUnixLineEnds(text));
    });
  }

  /** For what a build or an install left behind, which the manifest can stand in for. */
  readIfSound<Parsed>(path: string, parse: (text: string) => Parsed): Parsed | undefined {
    const count = this.faults.length;
    const parsed = this.read(path, parse);
    this.faults.length = count;
    return parsed;
  }

  /** Records a fault of `work` against the file, and then gives undefined. */
  attempt<Result>(path: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.addFault(path, causeOf(error));
      return undefined;
    }
  }

  addFault(file: string, cause: string): void {
    if (!this.faults.some((fault) => fault.file === file && fault.cause === cause)) {
      this.faults.push({ file, cause });
    }
  }
}

/** Any other error is a defect of ours, and is thrown on. */
function causeOf(error: unknown): string {
  if (error instanceof FileFault) {
    return error.message;
  }
  if (error instanceof z.ZodError) {
    const [issue] = error.issues;
    const place = issue?.path.length ? `"${issue.path.join('.')}"` : 'its content';
    return `${place} does not have the expected form (${issue?.message})`;
  }
  throw error;
}

export type Locator = (offset: number, length: number) => Location;

/** Turns offsets in a file's text into locations. */
export function locatorOf(file: string, text: string): Locator {
  const lines = new LineMap(text);
  return (offset, length) => ({ file, ...lines.rangeOf(offset, offset + length) });
}
