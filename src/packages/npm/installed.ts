import { type Dirent, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { codeOf } from '../../base/errors';
import { FileFault } from '../../base/file-fault';
import { looseText } from '../../code/imports/loose-schemas';
import { type LocalFiles, readLocal } from '../../workspace/local-files';
import type { PackageNode } from '../inventory-types';
import { peersOf } from './lock';
import { licenseSchema } from './manifest';
import { parseJson, rangesSchema } from './syntax';

/** Where pnpm, Bun and Yarn keep the real folders that `node_modules` links to. */
const STORES = new Set(['.pnpm', '.bun', '.store']);

const metadataSchema = z.object({
  name: z.string(),
  version: z.string(),
  license: licenseSchema,
  licenses: licenseSchema,
  deprecated: looseText,
  peerDependencies: rangesSchema.catch(undefined),
});
type Metadata = z.infer<typeof metadataSchema>;

/** The packages on disk, in any manager's layout. No link to a folder is followed. */
export class InstalledPackages {
  /** Folders and manifests that could not be read. */
  unreadable = 0;
  private readonly byId = new Map<string, Metadata & { folder: string }>();

  constructor(
    private readonly local: LocalFiles,
    folders: readonly string[],
  ) {
    for (const folder of folders) {
      this.visitModulesIn(folder);
    }
  }

  get peers(): string[] {
    return peersOf(this.byId.values());
  }

  /** Only the very version counts: another one may have another licence. */
  describe(node: PackageNode): void {
    const found = this.byId.get(`${node.name}@${node.version}`);
    if (found) {
      node.license ??= found.license ?? found.licenses;
      node.deprecated ??= found.deprecated;
      node.installedBytes = this.sizeOf(found.folder);
    }
  }

  private visitModulesIn(parent: string): void {
    const modules = `${parent}node_modules`;
    if (!this.onDisk(modules, (path) => lstatSync(path, { throwIfNoEntry: false }))?.isDirectory()) {
      return;
    }
    for (const name of this.foldersIn(modules)) {
      const folder = `${modules}/${name}/`;
      if (STORES.has(name)) {
        for (const slot of this.foldersIn(folder)) {
          this.visitModulesIn(`${folder}${slot}/`);
          this.addPackage(`${folder}${slot}/package/`);
        }
      } else if (name.startsWith('@')) {
        for (const scoped of this.foldersIn(folder)) {
          this.addPackage(`${folder}${scoped}/`);
        }
      } else if (!name.startsWith('.')) {
        this.addPackage(folder);
      }
    }
  }

  private addPackage(folder: string): void {
    const metadata = this.metadataIn(folder);
    if (metadata && !this.byId.has(`${metadata.name}@${metadata.version}`)) {
      this.byId.set(`${metadata.name}@${metadata.version}`, { ...metadata, folder });
    }
    this.visitModulesIn(folder);
  }

  private metadataIn(folder: string): Metadata | undefined {
    try {
      const text = readLocal(this.local, `${folder}package.json`);
      return text === undefined ? undefined : metadataSchema.safeParse(parseJson(text)).data;
    } catch (error) {
      if (!(error instanceof FileFault)) {
        throw error;
      }
      this.unreadable++;
      return undefined;
    }
  }

  private sizeOf(folder: string): number {
    let bytes = 0;
    for (const entry of this.entriesIn(folder)) {
      if (entry.isFile()) {
        bytes += this.onDisk(folder + entry.name, (path) => lstatSync(path).size) ?? 0;
      } else if (entry.isDirectory() && entry.name !== 'node_modules') {
        bytes += this.sizeOf(`${folder}${entry.name}/`);
      }
    }
    return bytes;
  }

  private foldersIn(folder: string): string[] {
    return this.entriesIn(folder).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []));
  }

  private entriesIn(folder: string): Dirent[] {
    return this.onDisk(folder, (path) => readdirSync(path, { withFileTypes: true })) ?? [];
  }

  private onDisk<Result>(path: string, look: (absolute: string) => Result): Result | undefined {
    try {
      return look(join(this.local.root, path));
    } catch (error) {
      if (codeOf(error) === undefined) {
        throw error;
      }
      this.unreadable++;
      return undefined;
    }
  }
}
