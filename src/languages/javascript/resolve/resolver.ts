import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { firstOf, remember } from '../../../base/collections';
import { below, foldersUp, follow, ROOT } from '../../../code/imports/folders';
import {
  IGNORED,
  type Importer,
  type Resolver,
  type ResolverInput,
  type Target,
  UNRESOLVED,
} from '../../../code/imports/resolver';
import type { ImportStatement } from '../../../code/index/file-facts';
import { isPage } from '../embedded-scripts';
import { ModuleFiles, type Preference } from './module-files';
import { Packages, splitSpecifier } from './packages';
import { mappedTargets, matchPattern } from './subpath-patterns';
import { type TsConfig, TsConfigs } from './ts-configs';

const RELATIVE = /^\.\.?([/\\]|$)/;
const FOLDER_ONLY = /(^|\/)\.{0,2}$/;
const SCHEME = /^[a-z][\w+.-]*:/i;
const PACKAGE_NAME = /^(@[\w.~-]+\/)?\w[\w.~-]*$/;
/** Modules that SvelteKit and React Router write at build time. */
const FRAMEWORK_MODULE = /^\$(app|env|service-worker)(\/|$)|^\.\/(\$types|\+types\/)/;
/** Aliases that frameworks set in files that are code, or that are written at build time. */
const USUAL_ALIASES: Record<string, string[]> = {
  $lib: ['src/lib'],
  '$lib/*': ['src/lib/*'],
  '@/*': ['src/*', 'app/*', '*'],
  '~/*': ['src/*', 'app/*', '*'],
};

/** All that a result depends on, besides the specifier. */
interface Site {
  folder: string;
  config: TsConfig | undefined;
  preference: Preference;
  condition: 'import' | 'require';
  /** By specifier. */
  results: Map<string, Target>;
}

/** A bare name means the same throughout a package, so far more files can share its result. */
interface Sites {
  inFolder: Site;
  inPackage: Site;
}

export async function createJavaScriptResolver(input: ResolverInput): Promise<Resolver> {
  const packages = await Packages.read(input);
  const configs = await TsConfigs.read(input, packages);
  return new JavaScriptResolver(packages, configs, new ModuleFiles(input.tree, packages, configs));
}

class JavaScriptResolver implements Resolver {
  private readonly sites = new Map<string, Site>();
  private current: { importer: Importer; sites: Map<string, Sites> } | undefined;

  constructor(
    private readonly packages: Packages,
    private readonly configs: TsConfigs,
    private readonly files: ModuleFiles,
  ) {}

  edgeKind({ deferred }: ImportStatement): 'dynamic' | undefined {
    return deferred ? 'dynamic' : undefined;
  }

  resolve({ specifier, kind, typeOnly }: ImportStatement, importer: Importer): Target[] {
    const condition = kind === 'require' ? 'require' : 'import';
    const sites = this.sitesOf(importer, typeOnly ? 'types' : condition);
    if (isPage(importer.path)) {
      return [this.fromPage(specifier, sites.inFolder)];
    }
    const written = kind === 'reference' && !RELATIVE.test(specifier) ? `./${specifier}` : specifier;
    const site = written.startsWith('.') || written.includes('!') ? sites.inFolder : sites.inPackage;
    return [remember(site.results, written, () => this.targetOf(written, site))];
  }

  /** A server or an import map decides what a page's addresses mean, so one that leads to no file is no fault. */
  private fromPage(address: string, site: Site): Target {
    if (SCHEME.test(address)) {
      return withScheme(address);
    }
    const path = address.replace(/\?.*/s, '');
    const bases = path.startsWith('/') ? foldersUp(site.folder) : [site.folder];
    return this.inFolders(bases, [`./${path}`], 'javascript') ?? IGNORED;
  }

  private sitesOf(importer: Importer, use: 'import' | 'require' | 'types'): Sites {
    if (this.current?.importer !== importer) {
      this.current = { importer, sites: new Map() };
    }
    return remember(this.current.sites, use, () => {
      const config = this.configs.governing(importer.path);
      const preference = use === 'types' ? use : preferenceOf(importer.path);
      const condition = use === 'require' ? use : 'import';
      const siteAt = (folder: string): Site =>
        remember(this.sites, [folder, config?.path, preference, condition].join('\0'), () => ({
          folder,
          config,
          preference,
          condition,
          results: new Map(),
        }));
      const folder = posix.dirname(importer.path);
      return { inFolder: siteAt(folder), inPackage: siteAt(this.packages.scopeOf(folder)) };
    });
  }

  private targetOf(written: string, site: Site): Target {
    // Bundlers allow loaders before a specifier and a query after it.
    const specifier = written.slice(written.lastIndexOf('!') + 1).replace(/\?.*/s, '');
    const fallback = FRAMEWORK_MODULE.test(specifier) ? IGNORED : undefined;
    if (RELATIVE.test(specifier)) {
      return this.relative(specifier, site) ?? fallback ?? UNRESOLVED;
    }
    return this.aliased(specifier, site) ?? fallback ?? this.bare(specifier, site);
  }

  private relative(specifier: string, { folder, config, preference }: Site): Target | undefined {
    const path = follow(folder, specifier);
    const target = this.files.first([FOLDER_ONLY.test(specifier) ? `${path}/` : path], preference);
    if (target) {
      return target;
    }
    const rootDirs = config?.rootDirs ?? [];
    const rest = firstOf(rootDirs, (root) => below(root, path));
    return rest === undefined ? undefined : this.inFolders(rootDirs, [rest], preference);
  }

  private aliased(specifier: string, { config, preference }: Site): Target | undefined {
    const match = config && matchPattern(config.paths, specifier);
    const paths = match ? (config.paths[match.key] ?? []).map(match.fill) : [];
    if (config?.baseUrl !== undefined && !isBuiltin(specifier)) {
      paths.push(follow(config.baseUrl, specifier));
    }
    const installable = paths.filter((path) => !/(^|\/)node_modules\//.test(path));
    const target = this.files.first(installable, preference);
    // A skipped folder such as `vendor` holds anything, so it must not swallow the names of packages.
    return target?.kind === 'file' || (match && match.key !== '*') ? target : undefined;
  }

  private bare(specifier: string, site: Site): Target {
    if (isBuiltin(specifier)) {
      return IGNORED;
    }
    if (SCHEME.test(specifier)) {
      return withScheme(specifier);
    }
    if (specifier.startsWith('#')) {
      return this.subpathImport(specifier, site) ?? UNRESOLVED;
    }
    const { name, subpath } = splitSpecifier(specifier);
    if (!PACKAGE_NAME.test(name)) {
      return this.byConvention(specifier, site) ?? UNRESOLVED;
    }
    const linked = this.packages.linked(name, site.folder);
    if (!linked) {
      return this.isBrokenAlias(specifier, name, site) ? UNRESOLVED : { kind: 'external', name };
    }
    const ways = linked.exports ? mappedTargets(linked.exports, subpath, conditionsOf(site)) : [subpath];
    const fallback = subpath === '.' && ways.length > 0 ? ['.'] : [];
    const paths = [...ways, ...fallback].map((way) => follow(linked.folder, way) + (way === '.' ? '/' : ''));
    return this.files.first(paths, site.preference) ?? UNRESOLVED;
  }

  /** TypeScript goes on to packages when `paths` finds nothing, so a declared dependency is not at fault. */
  private isBrokenAlias(specifier: string, name: string, { config, folder }: Site): boolean {
    const key = config && matchPattern(config.paths, specifier)?.key;
    if (!config || key === undefined || key === '*') {
      return false;
    }
    const intoPackages = config.paths[key]?.some((path) => path.includes('node_modules/'));
    return !intoPackages && !this.packages.isDeclared(name, folder);
  }

  private subpathImport(specifier: string, site: Site): Target | undefined {
    const own = this.packages.around(site.folder);
    return firstOf(mappedTargets(own?.imports, specifier, conditionsOf(site)), (way) => {
      if (RELATIVE.test(way)) {
        return this.files.first([follow(own?.folder ?? ROOT, way)], site.preference);
      }
      return way.startsWith('#') ? undefined : this.bare(way, site);
    });
  }

  private byConvention(specifier: string, { folder, config, preference }: Site): Target | undefined {
    const project = this.packages.around(folder)?.folder ?? ROOT;
    if (specifier.startsWith('/')) {
      return this.inFolders([project, follow(project, 'public')], [`.${specifier}`], preference);
    }
    const isConfigured = config && matchPattern(config.paths, specifier);
    const match = isConfigured ? undefined : matchPattern(USUAL_ALIASES, specifier);
    return match && this.inFolders([project], (USUAL_ALIASES[match.key] ?? []).map(match.fill), preference);
  }

  private inFolders(folders: string[], ways: string[], preference: Preference): Target | undefined {
    const paths = folders.flatMap((folder) => ways.map((way) => follow(folder, way)));
    return this.files.first(paths, preference);
  }
}

function preferenceOf(importer: string): Preference {
  if (/\.d\.[cm]?ts$/.test(importer)) {
    return 'types';
  }
  return /\.[cm]?jsx?$|(^|\/)[^./]+$/.test(importer) ? 'javascript' : 'typescript';
}

function conditionsOf({ condition, preference }: Site): Set<string> {
  return new Set([condition, 'source', 'node', 'default', ...(preference === 'types' ? ['types'] : [])]);
}

/** An address is named by its host alone, since the rest can hold a token. Other schemes are a runtime's own. */
function withScheme(specifier: string): Target {
  const name =
    specifier.match(/^(?:npm|jsr):\/?((?:@[\w.-]+\/)?[\w.-]+)/)?.[1] ??
    (/^https?:/.test(specifier) && URL.canParse(specifier) ? new URL(specifier).hostname : undefined);
  return name ? { kind: 'external', name } : IGNORED;
}
