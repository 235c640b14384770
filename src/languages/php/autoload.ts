import { posix } from 'node:path';
import * as z from 'zod';
import { follow } from '../../code/imports/folders';
import { looseTexts, readLooseJson } from '../../code/imports/loose-schemas';
import type { ResolverInput } from '../../code/imports/resolver';

const prefixes = z.record(z.string(), looseTexts).catch({});
const section = z.object({ 'psr-4': prefixes, 'psr-0': prefixes }).catch({ 'psr-4': {}, 'psr-0': {} });
const manifestSchema = z.object({ autoload: section, 'autoload-dev': section });

interface Root {
  prefix: string;
  folder: string;
  isPsr0: boolean;
}

/** Where Composer looks for a class. What its `classmap` and `files` hold is found by its declarations. */
export class Autoload {
  private constructor(private readonly roots: readonly Root[]) {}

  static async read({ snapshot, tree }: ResolverInput): Promise<Autoload> {
    const manifests = await snapshot.readMany(tree.named('composer.json'));
    return new Autoload(manifests.flatMap(({ path, text }) => rootsOf(posix.dirname(path), text)));
  }

  /** The files that it would try. */
  pathsOf(name: string): { path: string; prefix: string }[] {
    return this.roots
      .filter(({ prefix }) => name.startsWith(prefix))
      .map(({ prefix, folder, isPsr0 }) => {
        const way = isPsr0 ? name.replace(/_(?!.*\\)/g, '/') : name.slice(prefix.length);
        return { prefix, path: follow(folder, `${way}.php`) };
      });
  }
}

function rootsOf(home: string, text: string): Root[] {
  const sections = Object.values(manifestSchema.safeParse(readLooseJson(text)).data ?? {});
  return sections.flatMap((standards) =>
    Object.entries(standards).flatMap(([standard, table]) =>
      Object.entries(table).flatMap(([prefix, folders = []]) =>
        folders.map((folder) => ({ prefix, folder: follow(home, folder), isPsr0: standard === 'psr-0' })),
      ),
    ),
  );
}
