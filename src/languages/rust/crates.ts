import { posix } from 'node:path';
import * as z from 'zod';
import { firstOf, remember } from '../../base/collections';
import { childOf, foldersUp, follow } from '../../code/imports/folders';
import { looseText } from '../../code/imports/loose-schemas';
import { IGNORED, type ResolverInput, type Target } from '../../code/imports/resolver';
import { pacedEach } from '../../platform/paced';
import { readTomlOrEmpty } from '../../platform/toml';

const dependencies = z
  .record(
    z.string(),
    z.object({ package: looseText, path: looseText, workspace: z.boolean().optional() }).catch({}),
  )
  .catch({});
const tables = { dependencies, 'dev-dependencies': dependencies, 'build-dependencies': dependencies };
const manifestSchema = z.object({
  ...tables,
  package: z.object({ name: looseText }).catch({}),
  lib: z.object({ name: looseText, path: looseText }).catch({}),
  target: z.record(z.string(), z.object(tables)).catch({}),
  workspace: z.object({ dependencies }).catch({ dependencies: {} }),
});
type Manifest = z.infer<typeof manifestSchema>;

/** The crates that the code in each folder can name, as its `Cargo.toml` says. */
export class Crates {
  private readonly manifests = new Map<string, Manifest>();
  private readonly byPackage = new Map<string, Map<string, Target>>();

  private constructor(private readonly tree: ResolverInput['tree']) {}

  static async read({ snapshot, tree, signal }: ResolverInput): Promise<Crates> {
    const crates = new Crates(tree);
    await pacedEach(
      await snapshot.readMany(tree.named('Cargo.toml')),
      ({ path, text }) =>
        crates.manifests.set(posix.dirname(path), manifestSchema.parse(readTomlOrEmpty(text))),
      signal,
    );
    return crates;
  }

  /** By the name in code: a library's root file, or a package from outside. Undefined without a manifest. */
  seenFrom(file: string): ReadonlyMap<string, Target> | undefined {
    return firstOf(foldersUp(posix.dirname(file)), (folder) => {
      const manifest = this.manifests.get(folder);
      return manifest && remember(this.byPackage, folder, () => this.cratesOf(folder, manifest));
    });
  }

  private cratesOf(folder: string, manifest: Manifest): Map<string, Target> {
    const crates = new Map<string, Target>();
    const add = (name: string, target: Target): unknown => crates.set(name.replaceAll('-', '_'), target);
    add(manifest.lib.name ?? manifest.package.name ?? '', this.libraryIn(folder));
    const declared = [manifest, ...Object.values(manifest.target)].flatMap((it) =>
      Object.entries({ ...it['build-dependencies'], ...it['dev-dependencies'], ...it.dependencies }),
    );
    for (const [key, own] of declared) {
      const inherited = firstOf(own.workspace ? foldersUp(folder) : [], (above) => {
        const shared = this.manifests.get(above)?.workspace.dependencies[key];
        return shared && { ...shared, base: above };
      });
      const { package: name, path, base } = inherited ?? { ...own, base: folder };
      const place = path === undefined ? undefined : follow(base, path);
      const local = place === undefined ? undefined : this.manifests.get(place);
      if (place !== undefined && local) {
        add(name ? key : (local.lib.name ?? key), this.libraryIn(place));
      } else {
        add(key, { kind: 'external', name: name ?? key });
      }
    }
    return crates;
  }

  private libraryIn(folder: string): Target {
    const way = this.manifests.get(folder)?.lib.path;
    const path = way === undefined ? childOf(folder, 'src/lib.rs') : follow(folder, way);
    return this.tree.has(path) ? { kind: 'file', path } : IGNORED;
  }
}
