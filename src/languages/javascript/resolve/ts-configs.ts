import { posix } from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod';
import { firstOf, remember } from '../../../base/collections';
import { below, childOf, foldersUp, follow } from '../../../code/imports/folders';
import { looseTable, looseText, looseTexts, readLooseJson } from '../../../code/imports/loose-schemas';
import type { ResolverInput } from '../../../code/imports/resolver';
import { paced } from '../../../platform/paced';
import { type Packages, splitSpecifier } from './packages';
import { mappedTargets } from './subpath-patterns';

const CONFIG_NAMES = ['tsconfig.json', 'jsconfig.json'];
const CONFIG_CONDITIONS = new Set(['types', 'require', 'node', 'default']);
const CONFIG_DIR = /^\$\{configDir\}/;

const configFileSchema = z
  .object({
    extends: looseTexts,
    files: looseTexts,
    include: looseTexts,
    exclude: looseTexts,
    references: z
      .array(z.object({ path: looseText }).catch({}))
      .optional()
      .catch(undefined),
    compilerOptions: z
      .object({
        baseUrl: looseText,
        outDir: looseText,
        rootDir: looseText,
        rootDirs: looseTexts,
        paths: looseTable,
      })
      .optional()
      .catch(undefined),
  })
  .catch({});
type ConfigFile = z.infer<typeof configFileSchema>;

/** A config joined with those it extends. Paths are from the root. */
export interface TsConfig {
  path: string;
  baseUrl?: string;
  outDir?: string;
  rootDir?: string;
  rootDirs: string[];
  /** Keys are patterns; the targets are paths, perhaps with a `*`. */
  paths: Record<string, string[]>;
  references: string[];
  /** It has no files of its own, only references. */
  isSolution: boolean;
  covers(file: string): boolean;
}

/** A config file and the folder that its paths are relative to. */
type Layer = ConfigFile & { folder: string };

export class TsConfigs {
  private readonly layers = new Map<string, Layer>();
  private readonly configs = new Map<string, TsConfig>();
  private readonly candidates = new Map<string, TsConfig[]>();

  private constructor(
    private readonly input: ResolverInput,
    private readonly packages: Packages,
  ) {}

  static async read(input: ResolverInput, packages: Packages): Promise<TsConfigs> {
    const all = new TsConfigs(input, packages);
    const paths = new Set(input.tree.named(...CONFIG_NAMES));
    await input.snapshot.readMany([...paths]);
    // The set grows as references are found.
    for (const path of paths) {
      input.signal.throwIfAborted();
      const config = joinLayers(path, await all.chainOf(path, new Set()));
      all.configs.set(path, config);
      for (const reference of config.references) {
        paths.add(reference);
      }
    }
    return all;
  }

  /** As in the editor: the first config up the tree that covers the file, or refers to one that does. */
  governing(file: string): TsConfig | undefined {
    const candidates = this.around(posix.dirname(file));
    return (
      candidates.find((config) => config.covers(file)) ??
      // A file that no config lists is reached through imports.
      candidates.find(({ path, isSolution }) => !isSolution && below(posix.dirname(path), file)) ??
      candidates[0]
    );
  }

  /** The configs in and above a folder, each followed by those it refers to. */
  around(folder: string): TsConfig[] {
    return remember(this.candidates, folder, () => {
      const own = CONFIG_NAMES.flatMap((name) => this.configs.get(childOf(folder, name)) ?? []);
      const referred = own.flatMap(({ references }) =>
        references.flatMap((path) => this.configs.get(path) ?? []),
      );
      const [, parent] = foldersUp(folder);
      return [...new Set([...own, ...referred, ...(parent ? this.around(parent) : [])])];
    });
  }

  /** The file, then what it extends, strongest first. A base that is not installed is passed over. */
  private async chainOf(path: string, seen: Set<string>): Promise<Layer[]> {
    if (seen.has(path)) {
      return [];
    }
    seen.add(path);
    const layer = this.layers.get(path) ?? (await this.readLayer(path));
    const chain = [layer];
    for (const specifier of (layer.extends ?? []).toReversed()) {
      const base = this.baseOf(specifier, layer.folder);
      chain.push(...(base ? await this.chainOf(base, seen) : []));
    }
    return chain;
  }

  private async readLayer(path: string): Promise<Layer> {
    const text = (await this.input.snapshot.read(path))?.text ?? '';
    const file = await paced(() => configFileSchema.parse(readLooseJson(text)));
    const layer = { ...file, folder: posix.dirname(path) };
    this.layers.set(path, layer);
    return layer;
  }

  private baseOf(specifier: string, folder: string): string | undefined {
    const paths = specifier.startsWith('.') ? [follow(folder, specifier)] : this.inPackage(specifier, folder);
    return paths
      .flatMap((path) => [path, `${path}.json`, childOf(path, 'tsconfig.json')])
      .find((path) => this.input.tree.has(path));
  }

  private inPackage(specifier: string, folder: string): string[] {
    const { name, subpath } = splitSpecifier(specifier);
    const linked = this.packages.linked(name, folder);
    if (!linked) {
      return [];
    }
    const ways = [...mappedTargets(linked.exports, subpath, CONFIG_CONDITIONS), subpath];
    return ways.map((way) => follow(linked.folder, way));
  }
}

function joinLayers(path: string, chain: readonly Layer[]): TsConfig {
  const folder = posix.dirname(path);
  function locate(from: string, way: string): string {
    return CONFIG_DIR.test(way) ? follow(folder, way.replace(CONFIG_DIR, '.')) : follow(from, way);
  }
  function setting(pick: (layer: Layer) => string | string[] | undefined): string[] | undefined {
    return firstOf(chain, (layer) => looseTexts.parse(pick(layer))?.map((way) => locate(layer.folder, way)));
  }

  const baseUrl = setting((layer) => layer.compilerOptions?.baseUrl)?.[0];
  const withPaths = chain.find((layer) => layer.compilerOptions?.paths);
  const paths = Object.entries(withPaths?.compilerOptions?.paths ?? {}).map(([pattern, targets]) => {
    const from = baseUrl ?? withPaths?.folder ?? folder;
    return [pattern, (looseTexts.parse(targets) ?? []).map((way) => locate(from, way))] as const;
  });
  const files = setting((layer) => layer.files);
  const included = setting((layer) => layer.include) ?? (files ? [] : [folder]);
  const includes = included.map(patternTest);
  const excludes = (setting((layer) => layer.exclude) ?? []).map(patternTest);
  return {
    path,
    baseUrl,
    outDir: setting((layer) => layer.compilerOptions?.outDir)?.[0],
    rootDir: setting((layer) => layer.compilerOptions?.rootDir)?.[0],
    rootDirs: setting((layer) => layer.compilerOptions?.rootDirs) ?? [],
    paths: Object.fromEntries(paths),
    references: (chain[0]?.references ?? []).map(({ path: way = '.' }) =>
      follow(folder, way.endsWith('.json') ? way : `${way}/tsconfig.json`),
    ),
    isSolution: included.length === 0 && !files?.length,
    covers: (file) =>
      files?.includes(file) || (includes.some((test) => test(file)) && !excludes.some((test) => test(file))),
  };
}

function patternTest(pattern: string): (file: string) => boolean {
  const plain = pattern.replace(/\/\*\*(\/\*)?$/, '');
  if (!/[*?]/.test(plain)) {
    return (file) => below(plain, file) !== undefined;
  }
  return picomatch([pattern, `${pattern}/**`], { dot: true, windows: false, noext: true, nobracket: true });
}
